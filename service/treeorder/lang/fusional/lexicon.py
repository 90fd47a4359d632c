"""A whole dictionary in a few megabytes: sorted stems, each with the numbers of its patterns of endings.

The bundle's two lists are searched as they are, so opening it builds little:

- `stems` are blocks of entries such as " tisch:12,40". A key such as "NOUN-ung" has the commonest
  pattern of the lemmas that end so.
- `patterns` read "NOUN Masc;,s,,,e,": tags, then an ending for each cell. The first cell is the lemma.
"""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from treeorder.words.caching import cached_by_word
from treeorder.words.edits import after_prefixes
from treeorder.words.tables import Tables

STEMS, PATTERNS = "stems", "patterns"
NO_FORM = "?"
LONGEST_WORD = 48
# An umlaut or a suppletive form can make most of a word its ending.
_LONGEST_ENDING = 24
# A guess goes by at most so many of a lemma's last letters.
LONGEST_GUESSED_END = 6
# Of two entries with one lemma and part of speech, the one to take only if features ask for it.
RARE = "Rare"


class Lexeme(NamedTuple):
    """A word's paradigm, in lower case. `endings` has a comma after each."""

    stem: str
    tags: frozenset[str]
    endings: str
    guessed: bool = False

    @property
    def lemma(self) -> str:
        return self.stem + self.endings[: self.endings.index(",")]

    def form(self, cell: int) -> str | None:
        endings = self.endings.split(",", cell + 1)
        return None if cell >= len(endings) - 1 or endings[cell] == NO_FORM else self.stem + endings[cell]

    def cells_of(self, form: str) -> list[int]:
        ending = fold(form[len(self.stem) :])
        return [cell for cell, other in enumerate(fold(self.endings).split(",")[:-1]) if other == ending]

    def after(self, start: str) -> "Lexeme":
        """Returns the paradigm of a compound that ends in this word."""
        return self._replace(stem=start + self.stem)

    def tag_among(self, values: tuple[str, ...]) -> str:
        return next((value for value in values if value in self.tags), "")


class Lexicon:
    """Finds paradigms by lemma or by form, which come in lower case."""

    def __init__(self, tables: Tables, corrections: Iterable[str] = ()) -> None:
        """A correction is written as a pattern with whole forms, and replaces the entry that has its tags."""
        self._blocks = tables.lists.get(STEMS) or [""]
        self._patterns = tables.lists.get(PATTERNS, [])
        self._lemma_endings = {fold(each[each.index(";") + 1 : each.index(",")]) for each in self._patterns}
        self._endings = {end for each in self._patterns for end in fold(each.partition(";")[2]).split(",")}
        self._corrections: dict[str, Lexeme] = {}
        for tags, _, forms in (correction.partition(";") for correction in corrections):
            self._corrections |= dict.fromkeys(forms.split(",")[:-1], Lexeme("", _tag_set(tags), forms))
        self.lexemes = cached_by_word(lambda lemma: tuple(self._matches(lemma, is_lemma=True)))

    def find(self, lemma: str, tag: str, *wanted: str) -> Lexeme | None:
        """The entry with that part of speech which has most of the wanted tags."""
        found = [lexeme for lexeme in self.lexemes(lemma) if tag in lexeme.tags]
        if len(found) > 1:
            return max(found, key=lambda one: (len(one.tags.intersection(wanted)), RARE not in one.tags))
        return found[0] if found else None

    def find_prefixed(self, lemma: str, tag: str, prefixes: tuple[str, ...], *wanted: str) -> Lexeme | None:
        """Returns the paradigm of a word that is one of the prefixes and a known lemma."""
        bases = ((prefix, self.find(rest, tag, *wanted)) for prefix, rest in after_prefixes(lemma, prefixes))
        return next((base.after(prefix) for prefix, base in bases if base), None)

    def with_form(self, form: str) -> list[Lexeme]:
        """Every entry that has this form in some cell, the rare ones last."""
        return sorted(self._matches(form, is_lemma=False), key=lambda lexeme: RARE in lexeme.tags)

    def guess(self, lemma: str, kind: str) -> Lexeme | None:
        """Returns a paradigm by analogy with the lemmas of that kind which end as this one does."""
        for size in range(min(LONGEST_GUESSED_END, len(lemma)), -1, -1):
            for number in self._numbers(f"{kind}-{fold(lemma[len(lemma) - size :])}"):
                tags, _, endings = self._patterns[number].partition(";")
                return Lexeme(lemma[: len(lemma) - endings.index(",")], _tag_set(tags), endings, True)
        return None

    def _matches(self, word: str, is_lemma: bool) -> list[Lexeme]:
        if len(word) > LONGEST_WORD:
            return []
        folded, found, possible = fold(word), [], self._lemma_endings if is_lemma else self._endings
        for cut in range(len(word), max(len(word) - _LONGEST_ENDING, 0) - 1, -1):
            ending = folded[cut:]
            if ending not in possible:
                continue
            for number in self._numbers(stem_key(folded, cut)):
                tags, _, endings = self._patterns[number].partition(";")
                plain = fold(endings)
                if plain.startswith(f"{ending},") or (not is_lemma and f",{ending}," in plain):
                    found.append(Lexeme(word[:cut], _tag_set(tags), endings))
        if (right := self._corrections.get(word)) and (right.lemma == word or not is_lemma):
            return [right, *(each for each in found if (each.lemma, each.tags) != (right.lemma, right.tags))]
        return found

    def _numbers(self, key: str) -> list[int]:
        entry = f" {key}:"
        block = self._blocks[bisect_right(self._blocks, entry + "~") - 1]
        start = block.find(entry)
        if start < 0 or " " in key:
            return []
        return [*map(int, block[start + len(entry) :].partition(" ")[0].split(","))]


def stem_key(form: str, size: int) -> str:
    """Hundreds of irregular words share a stem of one letter or none, so a form's start is the key."""
    return form[:size] if size > 1 else "<>"[size] + form[:3]


def fold(text: str) -> str:
    """Most Russian text writes "ё" as "е"."""
    return text.replace("ё", "е")


@cache
def _tag_set(tags: str) -> frozenset[str]:
    return frozenset(tags.split())
