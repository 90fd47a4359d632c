"""What German and Russian share: a packed lexicon of paradigms, case government and agreement."""
