"""Word tables in a tenth of a dict's memory, since every worker holds those of every language."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

_ENTRIES_A_BUCKET = 8
_FIRST_CODE = 0x21
_BETWEEN_FORMS = "\x1f"


class PackedMap:
    """Text by text, kept as a few long strings. No key or value holds a tab or a line break.

    One that is pickled needs a `digest` that is the same in every process, as `hash` is not.
    """

    def __init__(self, entries: Mapping[str, str], digest: Callable[[str], int] = hash) -> None:
        self._digest = digest
        self._size = len(entries) // _ENTRIES_A_BUCKET + 1
        buckets: list[list[str]] = [[] for _ in range(self._size)]
        for key, value in entries.items():
            buckets[digest(key) % self._size].append(f"\n{key}\t{value}")
        self._buckets = ["".join(bucket) + "\n" for bucket in buckets]

    def get(self, key: str) -> str:
        """The value, or "" for none."""
        bucket = self._buckets[self._digest(key) % self._size]
        start = bucket.find(f"\n{key}\t")
        if start < 0 or "\n" in key:
            return ""
        start += len(key) + 2
        return bucket[start : bucket.index("\n", start)]

    def __contains__(self, key: str) -> bool:
        return bool(self.get(key))

    def __iter__(self) -> Iterator[str]:
        return (entry.partition("\t")[0] for bucket in self._buckets for entry in bucket.split("\n")[1:-1])


class Paradigms:
    """A `forms` table (cell -> lemma -> form), read by lemma."""

    def __init__(self, forms: Mapping[str, Mapping[str, str]]) -> None:
        self._cells = sorted(forms, key=lambda cell: -len(forms[cell]))
        self._codes = {cell: chr(_FIRST_CODE + number) for number, cell in enumerate(self._cells)}
        records: dict[str, str] = defaultdict(str)
        for cell, code in self._codes.items():
            for lemma, form in forms[cell].items():
                records[lemma] += _BETWEEN_FORMS + code + form
        self._records = PackedMap(records)

    def form(self, lemma: str, cell: str) -> str | None:
        code = self._codes.get(cell)
        if code is None:
            return None
        _, found, rest = self._records.get(lemma).partition(_BETWEEN_FORMS + code)
        return rest.partition(_BETWEEN_FORMS)[0] if found else None

    def of(self, lemma: str) -> Iterator[tuple[str, str]]:
        """Each known cell and its form, the cell with the most lemmas first."""
        for entry in self._records.get(lemma).split(_BETWEEN_FORMS)[1:]:
            yield self._cells[ord(entry[0]) - _FIRST_CODE], entry[1:]


def likeliest_tags(tags: Mapping[str, list[str]]) -> PackedMap:
    """Each lemma's commonest part of speech, from a `tags` table."""
    return PackedMap({lemma: ranked.partition(" ")[0] for ranked, lemmas in tags.items() for lemma in lemmas})
