"""Russian prepositions that take a longer form before some sounds: "со мной", "об этом"."""

import re

from treeorder.words.edits import match_case
from treeorder.words.word_lists import word_lists

_RULES = {
    short: (long, re.compile(start))
    for short, (long, start) in word_lists(__file__)["prepositions"].table.items()
}
SHORT_FORMS = {long: short for short, (long, _) in _RULES.items()} | {"обо": "о"}
_TAKE_OBO = re.compile("мне$|вс[её][мх]$")


def has_longer_form(preposition: str) -> bool:
    return SHORT_FORMS.get(preposition, preposition) in _RULES


def fit_preposition(word: str, following: str) -> str:
    short = SHORT_FORMS.get(word.lower(), word.lower())
    if short not in _RULES:
        return word
    long, start = _RULES[short]
    following = following[:40].lower().lstrip('«"„(').partition(" ")[0]
    if short == "о" and _TAKE_OBO.match(following):
        return match_case("обо", word)
    return match_case(long if start.match(following) else short, word)
