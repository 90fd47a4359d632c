"""The caller's own words (`--lexicon FILE`): lines of lemma, form and features."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Set
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Self

from treeorder.bundle.packed import PackedMap
from treeorder.errors import TreeOrderError, quote
from treeorder.readers.files import open_lines
from treeorder.tree.labels import UPOS, normalise_features
from treeorder.words.edits import match_case
from treeorder.words.features import KNOWN_FEATURES
from treeorder.words.tables import TABLES_FILE

_ONSETS = {"Onset=Vowel": True, "Onset=Consonant": False}
_FEATURE = re.compile(r"[\w|]+=[\w|=,]+")
_HEADER = ["lemma", "form", "features"]
_EXAMPLE = "such as: octopus<TAB>octopodes<TAB>Number=Plur"
# Between a lemma's entries, and between an entry's parts. In a file, both are read as spaces.
_ENTRY, _PART = "\x1e", "\x1f"
_MOST_WARNINGS = 20


class UserLexicon:
    """A lexicon file, packed into a few strings, since every worker gets it anew at a reload."""

    def __init__(self) -> None:
        # What was read, but can never apply. Each names its line.
        self.warnings: list[str] = []
        # Whether a form is spoken with a vowel first.
        self.onsets: dict[str, bool] = {}
        # Each set of features that an entry has. The entry gives its index.
        self._features: list[frozenset[str]] = []
        # A lemma's entries, and the lemma of a noun's plural.
        self._entries = self._singulars = PackedMap({}, _digest)

    @classmethod
    def read(cls, path: Path, bundles: Iterable[Path] = ()) -> Self:
        """Reads a file. A feature must be UD's, or one that the tables of the `bundles` have."""
        rows = _Rows()
        try:
            with open_lines(path) as lines:
                # Files joined with cat have a byte order mark in the middle too.
                tidy = (unicodedata.normalize("NFC", line.lstrip("\ufeff")) for line in lines)
                for number, line in enumerate(_without_title(tidy), 1):
                    try:
                        rows.add(line, number)
                    except (ValueError, TreeOrderError) as error:
                        raise ValueError(f"line {number}: {error}") from None
        except TreeOrderError as error:
            raise TreeOrderError("bad_lexicon", f"{path}: {error}") from None
        except ValueError as error:
            raise TreeOrderError("bad_lexicon", f"{path}, {error}") from None
        lexicon = cls()
        lexicon.onsets, lexicon._features = rows.onsets, list(rows.features)
        lexicon._entries = PackedMap(rows.entries, _digest)
        lexicon._singulars = PackedMap(rows.singulars, _digest)
        causes = sorted([*rows.slips, *_unknown_features(rows.first_lines, bundles)])
        lexicon.warnings = [f"{path}, line {line}: {cause}" for line, cause in causes[:_MOST_WARNINGS]]
        return lexicon

    def __bool__(self) -> bool:
        return bool(self._features or self.onsets)

    def __contains__(self, lemma: str) -> bool:
        return lemma in self._entries

    def form(self, lemma: str, features: Set[str], inflected: bool) -> str | None:
        """The form whose features the word all has. An entry with no feature only respells the lemma."""
        own = self._entries_of(lemma)
        entries = own or self._entries_of(lemma.lower())
        for asked, form in sorted(entries, key=lambda entry: -len(entry[0])):
            if asked <= features and not (inflected and asked <= UPOS):
                return form if own else match_case(form, lemma)
        return None

    def in_number(self, noun: str, number: str) -> str | None:
        """Returns a noun as "Sing" or "Plur", if an entry gives it one plural for every use."""
        if not self._features or number not in ("Sing", "Plur"):
            return None
        if pair := self._numbers(noun):
            return pair[number == "Plur"]
        pair = self._numbers(noun.lower())
        return match_case(pair[number == "Plur"], noun) if pair else None

    def in_case(self, noun: str, number: str, case: str) -> str | None:
        """Returns `in_number` for a nominative. An entry's plural says nothing of other cases."""
        return self.in_number(noun, number) if case in ("", "Nom") else None

    def replace(self, other: Self) -> None:
        """Takes the other's entries in place: a language holds the onsets too, and is slow to build again."""
        self._features, self._entries, self._singulars = other._features, other._entries, other._singulars
        self.onsets.clear()
        self.onsets.update(other.onsets)

    def _entries_of(self, lemma: str) -> list[tuple[frozenset[str], str]]:
        parts = (entry.split(_PART) for entry in self._entries.get(lemma).split(_ENTRY)[1:])
        return [(self._features[int(index)], form) for index, form, _ in parts]

    def _numbers(self, noun: str) -> tuple[str, str] | None:
        plurals = [form for features, form in self._entries_of(noun) if _is_plural(features)]
        singular = noun if plurals else self._singulars.get(noun)
        return (singular, plurals[-1] if plurals else noun) if singular else None


class _Rows:
    """The lines of a file, as they are read."""

    def __init__(self) -> None:
        self.entries: dict[str, str] = {}
        self.singulars: dict[str, str] = {}
        self.onsets: dict[str, bool] = {}
        self.features: dict[frozenset[str], int] = {}
        # Where each feature is first used.
        self.first_lines: dict[str, int] = {}
        self.slips: list[tuple[int, str]] = []
        # Where the lemma, the form and the features are, if a header moves them or adds other columns.
        self._places: list[int] = []

    def add(self, line: str, number: int) -> None:
        columns = _columns(line)
        if not columns or columns[0].startswith("#"):
            return
        if _is_header(columns):
            names = [cell.lower() for cell in _cells(line, "\t")]
            is_usual = "\t" not in line or list(filter(None, names)) in (_HEADER, _HEADER[:2])
            self._places = [] if is_usual else [names.index(name) for name in _HEADER if name in names]
            return
        if self._places and "\t" in line:
            cells = _cells(line, "\t")
            columns = [cells[at] if at < len(cells) else "" for at in self._places]
        self._add_columns(columns, number)

    def _add_columns(self, columns: list[str], number: int) -> None:
        if len(columns) not in (2, 3):
            found = "1 column" if len(columns) == 1 else f"{len(columns)} columns"
            raise ValueError(f"it has {found}, not a lemma, a form and features between tabs, {_EXAMPLE}")
        lemma, form = columns[:2]
        if not (lemma and form) or _FEATURE.fullmatch(form):
            raise ValueError(f"the form is missing: write a lemma, a form and features, {_EXAMPLE}")
        if form in UPOS and form != lemma.upper():
            cause = f"{form} is read as the word's form; the form comes first, {_EXAMPLE}"
            self.slips.append((number, cause))
        features = _features(columns[2] if len(columns) == 3 else "")
        if onsets := {feature for feature in features if feature.startswith("Onset=")}:
            if (onset := min(onsets)) not in _ONSETS:
                raise ValueError(f"{quote(onset)} is neither Onset=Vowel nor Onset=Consonant")
            self.onsets[form] = _ONSETS[onset]
            features -= onsets
            if not features and form == lemma:
                return
        self._add_entry(lemma, form, features, number)

    def _add_entry(self, lemma: str, form: str, features: frozenset[str], number: int) -> None:
        if features not in self.features:
            self.features[features] = len(self.features)
            self.first_lines = dict.fromkeys(features - UPOS, number) | self.first_lines
        earlier, start = self.entries.get(lemma, ""), f"{_ENTRY}{self.features[features]}{_PART}"
        if start in earlier:
            other, line = earlier.partition(start)[2].partition(_ENTRY)[0].split(_PART)
            if other != form:
                raise ValueError(f"line {line} gives {quote(other)} for this lemma and features")
            return
        self.entries[lemma] = f"{earlier}{start}{form}{_PART}{number}"
        if _is_plural(features):
            self.singulars.setdefault(form, lemma)


def _digest(key: str) -> int:
    """Returns a hash that is the same in every process."""
    return zlib.crc32(key.encode("utf-8", "surrogatepass"))


def _is_plural(features: frozenset[str]) -> bool:
    return features - {"NOUN"} == {"Number=Plur"}


def _unknown_features(first_lines: dict[str, int], bundles: Iterable[Path]) -> Iterator[tuple[int, str]]:
    unknown = first_lines.keys() - KNOWN_FEATURES
    for file in (bundle / TABLES_FILE for bundle in bundles):
        if unknown and file.is_file():
            unknown -= set(re.findall(r"[\w\[\]]++=[\w,]++", file.read_text("utf-8")))
    for feature in unknown:
        near = "".join(f"; is it {each}?" for each in get_close_matches(feature, sorted(KNOWN_FEATURES), 1))
        yield first_lines[feature], f"no word has the feature {quote(feature)}, so the line is not used{near}"


def _without_title(lines: Iterator[str]) -> Iterator[str]:
    """A spreadsheet's title is a lone cell at the top: above the header, or with empty cells beside it."""
    top, first = [], ""
    for line in lines:
        if "\t" in line.strip() or "=" in line:
            first = line
            break
        top.append(line)
    headed = _is_header(_columns(first))
    kept = ("" if headed or line.rstrip("\n").endswith("\t\t") else line for line in top)
    return chain(kept, [first], lines)


def _columns(line: str) -> list[str]:
    line = line.strip()
    return _cells(line, "\t" if "\t" in line else None)


def _cells(line: str, between: str | None) -> list[str]:
    return [_unquote(cell.strip()) for cell in line.replace(_ENTRY, " ").replace(_PART, " ").split(between)]


def _is_header(columns: list[str]) -> bool:
    names = set(map(str.lower, columns))
    return names.issuperset(_HEADER) or names == {"lemma", "form"}


def _unquote(column: str) -> str:
    """Spreadsheets may put a cell in quotes."""
    quoted = len(column) > 1 and column[0] == column[-1] == '"'
    return column[1:-1].replace('""', '"') if quoted else column


@lru_cache(1024)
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
