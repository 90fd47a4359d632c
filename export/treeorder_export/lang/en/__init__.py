"""Training for English."""
