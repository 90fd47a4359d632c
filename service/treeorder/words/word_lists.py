"""A language's word lists, which are TOML files in its folder."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


class WordLists:
    """One table of such a file. A list is a string of words, or an array if its items hold spaces.

    Each list is an attribute too, as a set: `word in lists.modals`.
    """

    def __init__(self, table: dict[str, Any]) -> None:
        self.table = table

    def __getitem__(self, name: str) -> "WordLists":
        return WordLists(self.table[name])

    def __getattr__(self, name: str) -> frozenset[str]:
        """Python asks only at first use, since the set is then stored under its name."""
        if name == "table" or name not in self.table:
            raise AttributeError(f"there is no word list called {name!r}")
        words = vars(self)[name] = self.words(name)
        return words

    def sequence(self, name: str) -> tuple[str, ...]:
        listed = self.table[name]
        return tuple(listed.split() if isinstance(listed, str) else listed)

    def words(self, name: str) -> frozenset[str]:
        return frozenset(self.sequence(name))

    def mapping(self, name: str) -> dict[str, str]:
        return dict(self.table[name])

    def sequences(self) -> dict[str, tuple[str, ...]]:
        """This table, if its every value is a list."""
        return {name: self.sequence(name) for name in self.table}

    def word_sets(self, name: str) -> dict[str, frozenset[str]]:
        """A table whose every value is a list."""
        lists = self[name]
        return {key: lists.words(key) for key in lists.table}

    def ranks(self, name: str) -> dict[str, int]:
        """An array of lists: by each word, the place of the list that has it."""
        return {word: rank for rank, row in enumerate(self.table[name]) for word in row.split()}

    def by_word(self, name: str) -> dict[str, str]:
        """A table whose every value is a list, turned round: the name of the list that has each word."""
        return {word: key for key, words in self[name].sequences().items() for word in words}


def word_lists(module_file: str, name: str = "words") -> WordLists:
    """The file `<name>.toml` beside a module, which passes its `__file__`."""
    return _read(Path(module_file).with_name(f"{name}.toml"))


@cache
def _read(path: Path) -> WordLists:
    with path.open("rb") as file:
        return WordLists(tomllib.load(file))
