"""The function words that French, Spanish and Portuguese add alike."""
