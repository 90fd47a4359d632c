"""Training that French, Spanish and Portuguese share."""
