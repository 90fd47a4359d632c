"""The page at `/`, where a sentence with slots or a tree is typed and its result is seen."""
