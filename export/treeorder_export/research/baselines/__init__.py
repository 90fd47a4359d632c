"""Other linearizers, trained on the same data and measured against ours. None of them is served."""
