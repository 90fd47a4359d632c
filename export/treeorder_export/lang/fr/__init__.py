"""Training for French."""
