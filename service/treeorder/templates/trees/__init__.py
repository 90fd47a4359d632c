"""Templates that are bracket trees: their syntax, filling them, and realizing the filled sentences."""
