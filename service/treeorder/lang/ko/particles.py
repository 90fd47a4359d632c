"""A particle has two forms, and the last sound of the word before it, as read aloud, chooses."""

import re
import unicodedata
from typing import NamedTuple

from treeorder.lang.ko.hangul import FINAL_NUMBERS, final_of, is_syllable
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
# By either form: the one after a consonant, and the one after a vowel.
PAIRS: dict[str, tuple[str, str]] = {form: (a, b) for a, b in _LISTS.table["particles"] for form in (a, b)}
CLOSING_MARKS = "\"'”’)]」』》〉*_~`"
_SPOKEN = _LISTS.mapping("spoken")
_UNITS = _LISTS.mapping("units")
_ENDINGS = [(re.compile(rf"{ending}\Z"), sound, sure) for ending, sound, sure in _LISTS.table["endings"]]
_OPEN = "아"
# Only so many of a value's last letters matter.
_TAIL = 80
_LATIN_END = re.compile(r"(?:[A-Z]+|[A-Z]?[a-zà-ÿ]+)\Z")
_UNIT = re.compile(r"(\d ?)?([A-Za-z]+)\Z")
_TRILLIONS = re.compile(r"[1-9]0{12,15}\Z")
_VOWELS = frozenset("aeiouyàáâäèéêëìíîïòóôöùúûü")
_LONGEST_INITIALS = 3


class Sound(NamedTuple):
    """A syllable that ends as the word does."""

    syllable: str
    is_sure: bool = True

    def choose(self, after_consonant: str, after_vowel: str) -> str:
        final = final_of(self.syllable)
        is_open = not final or (final == FINAL_NUMBERS["ㄹ"] and after_consonant.startswith("으"))
        return after_vowel if is_open else after_consonant


def last_sound(value: str) -> Sound | None:
    """Returns a value's last sound, or None if its spelling does not tell, as with Hanja or an emoji."""
    text = unicodedata.normalize("NFKC", value[-_TAIL:]).rstrip(CLOSING_MARKS.replace(")", "") + " .!?")
    if text.endswith(")"):  # A particle goes by the word before a remark: "서울(본점)은".
        text = text.rpartition("(")[0].rstrip() or text[:-1]
    if not text:
        return None
    if is_syllable(text[-1]):
        return Sound(text[-1])
    if letters := _LATIN_END.search(text):
        unit = _UNIT.search(text)
        if unit and unit[2] in _UNITS and (unit[1] or len(unit[2]) > 1):
            return Sound(_UNITS[unit[2]])
        return _read_latin(letters[0])
    if _TRILLIONS.search(text.replace(",", "")):
        return Sound("조")
    return Sound(_SPOKEN[text[-1]]) if text[-1] in _SPOKEN else None


def _read_latin(letters: str) -> Sound:
    word = letters.lower()
    spelt = Sound(_SPOKEN.get(word[-1].upper(), _OPEN))
    if _VOWELS.isdisjoint(word) or (letters.isupper() and len(word) <= _LONGEST_INITIALS):
        return spelt
    read = next((Sound(sound, sure) for end, sound, sure in _ENDINGS if end.search(word)), Sound(_OPEN))
    if letters.isupper() and bool(final_of(spelt.syllable)) != bool(final_of(read.syllable)):
        # Capitals are read as a word if they can be: "LINE", but "UNHCR".
        return Sound((spelt if _VOWELS.isdisjoint(word[-3:]) else read).syllable, is_sure=False)
    return read
