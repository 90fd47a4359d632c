"""Whether a French word starts with a vowel sound, which decides elision and "mon amie"."""

import re
from collections.abc import Iterable, Mapping

from treeorder.words.edits import unaccented
from treeorder.words.word_lists import word_lists

_ONSETS = word_lists(__file__)["onsets"]
_ASPIRATED = re.compile(_ONSETS.table["aspirated"], re.VERBOSE)
_NO_ELISION = re.compile(_ONSETS.table["no_elision"])
_MUTE_AFTER_ALL = _ONSETS.sequence("mute_after_all")
_FIRST_WORD = re.compile(r"\w+")


class Onsets:
    def __init__(self, aspirated: Iterable[str], own: Mapping[str, bool]) -> None:
        self._aspirated, self._own = frozenset(aspirated), own

    def is_vowel(self, word: str, lemma: str) -> bool:
        first = _FIRST_WORD.match(word)
        if first is None:
            return False
        if self._own and (told := self._own.get(word, self._own.get(first[0]))) is not None:
            return told
        plain = unaccented(first[0][:12].lower())
        if plain[:1] == "h":
            is_listed = lemma in self._aspirated or first[0].lower() in self._aspirated
            # Initials, as in "le HCR", are spelt out.
            is_initials = first[0].isupper() and plain[1:2] not in tuple("aeiouy")
            return plain.startswith(_MUTE_AFTER_ALL) or not (
                is_listed or is_initials or _ASPIRATED.match(plain)
            )
        return plain[:1] in tuple("aeiouyœæ") and not _NO_ELISION.match(plain)
