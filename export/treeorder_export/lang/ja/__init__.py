"""Training for Japanese."""
