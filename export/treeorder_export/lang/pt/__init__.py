"""Training for Portuguese."""
