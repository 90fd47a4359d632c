"""Training for Chinese."""
