"""Requests and trees from JSON, brackets, CoNLL-U and streams."""
