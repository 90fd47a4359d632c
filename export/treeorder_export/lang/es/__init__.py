"""Training for Spanish."""
