"""From the text of a templates file or a Rasa domain to its variants, each with its line."""
