"""More training trees: a UD parser for English, and the pipeline that harvests its trusted parses."""
