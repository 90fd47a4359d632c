"""Training for Indonesian."""
