"""Two kinds of table that say how a word changes: by its ending, and by patterns."""

import re
from collections.abc import Mapping


class Endings:
    """A table by word, in which "-al" stands for every word that ends so."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._table, self._longest = table, max(map(len, table), default=0)

    def find(self, word: str) -> tuple[str, str]:
        """Returns the word's own entry, or else its longest ending's, after the stem. "" is no entry."""
        if word in self._table:
            return "", self._table[word]
        for cut in range(max(len(word) - self._longest + 1, 0), len(word) + 1):
            if entry := self._table.get("-" + word[cut:]):
                return word[:cut], entry
        return "", ""

    def change(self, word: str, column: int = 0) -> str | None:
        """Returns one of the forms that an entry lists, each a whole word or a new ending: "-aux"."""
        stem, entry = self.find(word)
        return stem + entry.split()[column].removeprefix("-") if entry else None


class Rewrites:
    """A table from regular expressions to their replacements. Only the first that matches applies."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._rules = [(re.compile(pattern), replacement) for pattern, replacement in table.items()]

    def apply(self, text: str) -> str:
        for pattern, replacement in self._rules:
            if pattern.search(text):
                return pattern.sub(replacement, text, count=1)
        return text
