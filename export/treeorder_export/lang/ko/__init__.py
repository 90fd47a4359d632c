"""Training for Korean."""
