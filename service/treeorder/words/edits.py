"""Edit rules: how a form differs from its lemma at either end. An edit always keeps the stem."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from typing import Literal, NamedTuple

# At the start of a new ending: the stem's last letter once more, as in "stopped".
DOUBLE = "\t"
_SHORTEST_BASE = 3


class EditRule(NamedTuple):
    old_start: str
    new_start: str
    old_end: str
    new_end: str

    def apply(self, lemma: str) -> str | None:
        """Returns the form, or None if the lemma does not have this edit's start and end around a stem."""
        stem = lemma[len(self.old_start) : len(lemma) - len(self.old_end)]
        fits = len(lemma) > len(self.old_start) + len(self.old_end)
        if not (fits and lemma.startswith(self.old_start) and lemma.endswith(self.old_end)):
            return None
        return self.new_start + stem + self.new_end.replace(DOUBLE, stem[-1])


def match_case(form: str, lemma: str) -> str:
    """Gives a lower-case form the capitals of the letters that it shares with its lemma: "SUVs", "Men"."""
    lowered = lemma.lower()
    if lowered == lemma:
        return form
    if form.startswith(lowered):
        return lemma + form[len(lowered) :]
    # By bisection, since a caller's word may be very long. Lower-casing "İ" shifts what follows it.
    sizes = range(1, min(len(form), len(lemma.partition("İ")[0])) + 1)
    shared = bisect_left(sizes, True, key=lambda size: not form.startswith(lowered[:size]))
    if shared == 0 and lemma[:1].isupper():
        return form[:1].upper() + form[1:]
    return lemma[:shared] + form[shared:]


def after_prefixes(word: str, prefixes: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Yields each prefix that a word starts with, and the rest, if that is long enough to be a word."""
    for prefix in prefixes if word.startswith(prefixes) else ():
        if word.startswith(prefix) and len(word) >= len(prefix) + _SHORTEST_BASE:
            yield prefix, word[len(prefix) :]


def with_capital(word: str) -> str:
    return word[0].title() + word[1:]


def unaccented(word: str, form: Literal["NFD", "NFKD"] = "NFD") -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize(form, word) if not unicodedata.combining(c))
