"""What a relation alone says of a word's part of speech."""

from treeorder.words.sentence import Draft

TAG_BY_RELATION = {
    **dict.fromkeys(("aux", "cop"), "AUX"),
    **{"det": "DET", "amod": "ADJ", "nummod": "NUM", "advmod": "ADV", "expl": "PRON"},
    **{"case": "ADP", "mark": "SCONJ", "cc": "CCONJ", "punct": "PUNCT", "discourse": "INTJ"},
    **dict.fromkeys(("fixed", "goeswith"), "X"),
}
ARGUMENTS = ("nsubj", "obj", "iobj", "obl", "nmod", "appos", "vocative", "dislocated")


def has_modifier(draft: Draft, index: int) -> bool:
    return any(draft.relations[child] in ("det", "amod", "nummod") for child in draft.children[index])
