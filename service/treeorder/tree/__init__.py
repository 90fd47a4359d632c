"""The checked tree, UD normalisation, and the request with its options."""
