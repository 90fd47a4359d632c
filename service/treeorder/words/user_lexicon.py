"""The caller's own words (`--lexicon FILE`): lines of lemma, form and features."""

import re
import unicodedata
from collections.abc import Set
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, Self

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.files import open_lines
from treeorder.tree.labels import UPOS, normalise_features
from treeorder.words.edits import match_case

_ONSETS = {"Onset=Vowel": True, "Onset=Consonant": False}
_FEATURE = re.compile(r"[\w|]+=[\w|=,]+")
_HEADER = ["lemma", "form", "features"]
_EXAMPLE = "such as: octopus<TAB>octopodes<TAB>Number=Plur"


class Entry(NamedTuple):
    features: frozenset[str]
    form: str
    line: int


class UserLexicon:
    def __init__(self) -> None:
        # By lemma, the most specific entry first.
        self.entries: dict[str, list[Entry]] = {}
        # Whether a form is spoken with a vowel first.
        self.onsets: dict[str, bool] = {}
        # A noun's singular and plural, by either.
        self._nouns: dict[str, tuple[str, str]] = {}

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with open_lines(path) as read:
                # Files joined with cat have a byte order mark in the middle too.
                lines = [unicodedata.normalize("NFC", line.lstrip("\ufeff")) for line in read]
        except TreeOrderError as error:
            raise TreeOrderError("bad_lexicon", f"{path}: {error}") from None
        lexicon = cls()
        for number, line in enumerate(_without_title(lines), 1):
            try:
                lexicon._add(_columns(line), number)
            except ValueError as error:
                raise TreeOrderError("bad_lexicon", f"{path}, line {number}: {error}") from None
        return lexicon

    def form(self, lemma: str, features: Set[str], inflected: bool) -> str | None:
        """The form whose features the word all has. An entry with no feature only respells the lemma."""
        own = self.entries.get(lemma)
        for entry in own or self.entries.get(lemma.lower(), []):
            if entry.features <= features and not (inflected and entry.features <= UPOS):
                return entry.form if own else match_case(entry.form, lemma)
        return None

    def in_number(self, noun: str, number: str) -> str | None:
        """A noun of either number as "Sing" or "Plur", if an entry gives it one plural for every use."""
        pair = self._nouns.get(noun)
        if pair is None and noun.lower() in self._nouns:
            form = self.in_number(noun.lower(), number)
            return form and match_case(form, noun)
        return pair[number == "Plur"] if pair and number in ("Sing", "Plur") else None

    def replace(self, other: Self) -> None:
        """In place, since a language holds the onsets too, and is slow to build again."""
        self.entries, self._nouns = other.entries, other._nouns
        self.onsets.clear()
        self.onsets.update(other.onsets)

    def _add(self, columns: list[str], number: int) -> None:
        if not columns or columns[0].startswith("#") or _is_header(columns):
            return
        if len(columns) not in (2, 3):
            found = "1 column" if len(columns) == 1 else f"{len(columns)} columns"
            raise ValueError(f"it has {found}, not a lemma, a form and features, {_EXAMPLE}")
        lemma, form = columns[:2]
        if not form or _FEATURE.fullmatch(form):
            raise ValueError(f"the form is missing: write a lemma, a form and features, {_EXAMPLE}")
        features = _features(columns[2] if len(columns) == 3 else "")
        if onsets := {feature for feature in features if feature.startswith("Onset=")}:
            onset = min(onsets)
            if onset not in _ONSETS:
                raise ValueError(f"{quote(onset)} is neither Onset=Vowel nor Onset=Consonant")
            self.onsets[form] = _ONSETS[onset]
            features -= onsets
            if not features and form == lemma:
                return
        entries = self.entries.setdefault(lemma, [])
        for other in entries:
            if other.features == features and other.form != form:
                raise ValueError(f"line {other.line} gives {quote(other.form)} for this lemma and features")
        entries.append(Entry(features, form, number))
        entries.sort(key=lambda entry: -len(entry.features))
        if features - {"NOUN"} == {"Number=Plur"}:
            self._nouns[lemma] = lemma, form
            self._nouns.setdefault(form, (lemma, form))


def _without_title(lines: list[str]) -> list[str]:
    """A spreadsheet's title is a lone cell at the top: above the header, or with empty cells beside it."""
    top = list(takewhile(lambda line: "\t" not in line.strip() and "=" not in line, lines))
    table = lines[len(top) :]
    headed = bool(table) and _is_header(_columns(table[0]))
    return ["" if headed or line.rstrip("\n").endswith("\t\t") else line for line in top] + table


def _columns(line: str) -> list[str]:
    line = line.strip()
    return [_unquote(column.strip()) for column in line.split("\t" if "\t" in line else None)]


def _is_header(columns: list[str]) -> bool:
    return [column.lower() for column in columns] in (_HEADER, _HEADER[:2])


def _unquote(column: str) -> str:
    """Spreadsheets may put a cell in quotes."""
    quoted = len(column) > 1 and column[0] == column[-1] == '"'
    return column[1:-1].replace('""', '"') if quoted else column


def _features(column: str) -> frozenset[str]:
    parts = [part.strip() for part in column.split("|")]
    tags = {part.upper() for part in parts if part.upper() in UPOS}
    if len(tags) > 1:
        raise ValueError(f"it has two parts of speech, {' and '.join(sorted(tags))}")
    others = [part for part in parts if part.upper() not in UPOS and part not in ("", "_")]
    for part in others:
        if part.count("=") != 1 or len(part.split()) > 1:
            raise ValueError(f"{quote(part)} is not a UPOS tag or a Name=Value feature; join several with |")
    return frozenset(normalise_features("|".join(others))[0].pairs) | tags
