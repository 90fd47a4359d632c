"""Training for Hindi."""
