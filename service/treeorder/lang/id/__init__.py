"""Indonesian: particles and short pronouns are written as part of the word before them."""

from collections.abc import Mapping
from itertools import pairwise
from typing import ClassVar

from treeorder.words.any_language import AnyLanguage
from treeorder.words.sentence import Draft, word_set
from treeorder.words.word_lists import word_lists

_ENCLITICS = word_set("nya lah kah ku mu")
_SHORT_PRONOUNS = {"dia": "nya", "aku": "ku", "kamu": "mu"}


class Indonesian(AnyLanguage):
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "dan", "or": "atau"}
    function_words = word_lists(__file__)["function_words"].sequences()
    list_rest = ("{} lainnya", "{} lainnya")
    serial_comma = True

    def finish(self, draft: Draft, contractions: str) -> None:
        keys, words = draft.keys, draft.words
        for host, index in pairwise(draft.order):
            key = keys[index]
            if key in _SHORT_PRONOUNS:
                leans = draft.relations[index] != "nsubj" and words[host][-1:].isalpha()
                words[index] = _SHORT_PRONOUNS[key] if leans else draft.tokens[index].lemma
            if key and words[index] in _ENCLITICS:
                draft.joined.add(index)
        if keys[first := draft.order[0]] in _SHORT_PRONOUNS:
            words[first] = draft.tokens[first].lemma
        super().finish(draft, contractions)


LANGUAGE = Indonesian
