"""The training side of each language, in a folder named by its code."""
