"""The choice between "a" and "an", by the sound that the next word starts with."""

import re
from collections.abc import Container

from treeorder.words.caching import cached_by_word
from treeorder.words.edits import unaccented
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["articles"]

_LOOKAHEAD = 4
_LONGEST_PIECE = 32
_VOWEL_LETTER_NAMES = frozenset("aefhilmnorsx")
_PIECE = re.compile(
    r"[0-9][0-9,]*|[A-Z]+(?![a-z])|[A-Z]+(?=s\b|[A-Z][a-z])|[A-Z]?[a-z]+|[#&@+]|[-−](?=[0-9])"
)
_SPOKEN_SYMBOLS = {"#": False, "+": False, "-": False, "−": False, "&": True, "@": True}
_CONSONANT_SOUND = re.compile(
    r"e[uw]|onc?e($|s$|self|time|off|way)|oui|u[bfklrstv][aeiou]|ukr|ug[a]|unan|uni(?![nmd]|ssu|ro)|unid[i]"
)
_VOWEL_SOUND = re.compile(r"[aeiou]|hour|hono|honest|heir|x[^aeiouy]|y[^aeiouy]")
_SAYABLE = re.compile(r"([^aeiou]|[fs][lr]|s[chkmnptw]|s[cpt]r)?[aeiouy]")


def starts_with_vowel_by_spelling(word: str) -> bool:
    """Judges a lower-case word. The bundle lists the exceptions that a pronouncing dictionary knows."""
    return _VOWEL_SOUND.match(word) is not None and _CONSONANT_SOUND.match(word) is None


class Articles:
    def __init__(self, tables: Tables, own: UserLexicon, known_words: Container[str]) -> None:
        self._own = own.onsets
        self._known_words = known_words
        self._exceptions = dict.fromkeys(tables.lists.get("vowel_onsets", ()), True)
        self._exceptions |= dict.fromkeys(tables.lists.get("consonant_onsets", ()), False)
        self._of_start = cached_by_word(self._sound_of)

    def choose(self, draft: Draft) -> None:
        keys, words = draft.keys, draft.words
        if "a" not in keys and "an" not in keys:
            return
        for place, index in enumerate(draft.order):
            if keys[index] in ("a", "an") and draft.tags[index] in ("DET", "ADP"):
                # Quotes, brackets and currency signs are not spoken first.
                for following in draft.order[place + 1 : place + 1 + _LOOKAHEAD]:
                    vowel = self.starts_with_vowel(words[following])
                    if vowel is not None:
                        words[index] = words[index][0] + "n" * vowel
                        break

    def starts_with_vowel(self, word: str) -> bool | None:
        """Returns whether a word is spoken with a vowel first, or None if it has no sound."""
        if word in self._own:
            return self._own[word]
        return self._of_start(word.lstrip()[:_LONGEST_PIECE])

    def _sound_of(self, start: str) -> bool | None:
        start = unaccented(start, "NFKD")
        match = _PIECE.search(start)
        if match is None or any(letter.isalpha() for letter in start[: match.start()]):
            return False if any(letter.isalnum() for letter in start) else None
        piece = match[0]
        if piece in self._own:
            return self._own[piece]
        if piece in _SPOKEN_SYMBOLS:
            return _SPOKEN_SYMBOLS[piece]
        if piece[0].isdigit():
            return _number_starts_with_vowel(piece)
        lowered = piece.lower()
        if self._is_spelt_out(piece, lowered):
            return lowered[0] in _VOWEL_LETTER_NAMES
        exception = self._exceptions.get(lowered)
        return starts_with_vowel_by_spelling(lowered) if exception is None else exception

    def _is_spelt_out(self, piece: str, lowered: str) -> bool:
        if len(piece) == 1:
            return True
        if not piece.isupper():
            # "mp3" and "sms", but not "Mr" or "McDonald".
            return piece.islower() and not any(letter in "aeiouy" for letter in piece)
        if lowered in _LISTS.said:
            return False
        if len(piece) == 2 or lowered in _LISTS.spelt:
            return True
        if lowered in self._known_words:
            return False
        return len(piece) == 3 or lowered[0] == "u" or _SAYABLE.match(lowered) is None


def _number_starts_with_vowel(number: str) -> bool:
    """Returns whether it starts with eight, eleven or eighteen, as in 11,000 or 1850."""
    digits = number.replace(",", "")
    leads_with_two = len(digits) % 3 == 2 or (len(digits) == 4 and "," not in number.rstrip(","))
    return digits[0] == "8" or (digits[:2] in ("11", "18") and leads_with_two)
