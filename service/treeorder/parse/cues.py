"""The tokeniser's two questions, as features for a linear model: do two atoms join? is a token fused?"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from treeorder.parse.atoms import Atom
from treeorder.parse.features import plain, shape

Window = tuple[str, ...]
_REACH = 3
STEM = ""


class Fusion(NamedTuple):
    """A token of `before`, a stem and `after` stands for `words`. Without STEM among them, it has no stem."""

    before: str
    after: str
    words: tuple[str, ...]

    def stem(self, form: str) -> str:
        return form[len(self.before) : len(form) - len(self.after)]


class Fusions:
    def __init__(self, fusions: Iterable[Fusion]) -> None:
        self._by_last_letter: dict[str, list[Fusion]] = defaultdict(list)
        for fusion in fusions:
            self._by_last_letter[fusion.after[-1:]].append(fusion)

    def fitting(self, form: str) -> list[Fusion]:
        word = plain(form)
        return [
            fusion
            for last in (word[-1], "")
            for fusion in self._by_last_letter.get(last, ())
            if word.endswith(fusion.after)
            and word.startswith(fusion.before)
            and bool(fusion.stem(form)) == (STEM in fusion.words)
        ]


def gaps(atoms: Sequence[Atom]) -> Iterator[tuple[int, Window]]:
    """Each atom that touches the one before, with the three atoms or spaces on either side of that gap."""
    line, touching = [""] * _REACH, []
    for at, atom in enumerate(atoms):
        if at and atoms[at - 1].end < atom.start:
            line.append(" ")
        elif at and not (atom.whole or atoms[at - 1].whole):
            touching.append((at, len(line)))
        line.append("Name" if atom.whole else atom.form)
    line += [""] * _REACH
    return ((at, tuple(line[place - _REACH : place + _REACH])) for at, place in touching)


def gap_cues(window: Window) -> list[str]:
    """The gap is between c and d. Capitals are shapes."""
    (a, A), (b, B), (c, C), (d, D), (e, E), (f, F) = map(_views, window)
    cues = [
        (), (c,), (d,), (b, c), (d, e), (c, d), (C, d), (c, D), (C, D), (b, c, D), (b, c, d), (B, c, d),
        (c, d, e), (C, d, e), (B, C, D, E), (C, D, E, F), (A, B, C, D), (c, d, e, F), (C, d, e, f),
        (a, b, C, d), (c[-2:], d, E), (B, C, d, E, F),
    ]  # fmt: skip
    return ["\t".join((str(number), *cue)) for number, cue in enumerate(cues)]


def fusion_cues(fusion: Fusion, previous: str, form: str, following: str) -> list[str]:
    stem, before, after = plain(fusion.stem(form)), plain(previous), plain(following)
    own = [stem, stem[-1:], stem[-2:], stem[-3:], stem[-4:], stem[:2], f"{stem.isascii()}{stem[-1:]}"]
    around = [
        before,
        before[-1:],
        before[-2:],
        before[-3:],
        shape(previous),
        after,
        after[-2:],
        shape(following),
    ]
    name = "\t".join((fusion.before, fusion.after, *fusion.words))
    return [f"{name}\t{number}\t{cue}" for number, cue in enumerate(["", shape(form), *own, *around])]


def _views(form: str) -> tuple[str, str]:
    return _short_views(form[-40:])


@lru_cache(maxsize=4096)
def _short_views(form: str) -> tuple[str, str]:
    word = plain(form)
    return "0" * len(form) if form.isdigit() else word, shape(form) if form[:1].isalnum() else word
