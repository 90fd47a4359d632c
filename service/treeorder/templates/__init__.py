"""Named replies with slots, written as sentences or trees, or taken from a Rasa domain.

`files` reads texts from disk, and `template_file` or `rasa.domain` finds the variants in them. `compiler`
checks and plans those once, `library` keeps them, and `answering` fills one for each request. `inline` does
all that for a sentence that comes with its request.
"""
