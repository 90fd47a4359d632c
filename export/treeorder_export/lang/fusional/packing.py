"""Packs paradigms as `treeorder.lang.fusional.lexicon` reads them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from os.path import commonprefix
from typing import NamedTuple

from treeorder.lang.fusional.lexicon import (
    LONGEST_GUESSED_END,
    NO_FORM,
    PATTERNS,
    RARE,
    STEMS,
    fold,
    stem_key,
)

_ENTRIES_A_BLOCK = 48
_FEWEST_ANALOGIES = 3


class Paradigm(NamedTuple):
    """In lower case. The first tag is the part of speech, and the first form the lemma.

    Of homonyms, the one with the highest `weight` is the usual one. Unknown lemmas of the `kinds` that it
    names are guessed by analogy with it.
    """

    tags: tuple[str, ...]
    forms: Sequence[str | None]
    weight: float = 0.0
    kinds: tuple[str, ...] = ()


def pack(paradigms: Iterable[Paradigm]) -> dict[str, list[str]]:
    homonyms: dict[tuple[str, str], list[Paradigm]] = defaultdict(list)
    for paradigm in paradigms:
        homonyms[fold(paradigm.forms[0] or ""), paradigm.tags[0]].append(paradigm)
    stems: dict[str, list[str]] = defaultdict(list)
    endings: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for (lemma, _), entries in homonyms.items():
        seen = set()
        for rank, paradigm in enumerate(sorted(entries, key=lambda entry: -entry.weight)):
            # Only its tags can ask for a rare homonym, so one with the same tags could never be chosen.
            if paradigm.tags not in seen:
                seen.add(paradigm.tags)
                stem, pattern = _split(paradigm, rare=rank > 0)
                for key in {stem_key(fold(form), len(stem)) for form in paradigm.forms if form}:
                    stems[key].append(pattern)
                for kind in paradigm.kinds if rank == 0 else ():
                    endings[kind].append((lemma, pattern))
    for kind, examples in endings.items():
        stems |= {f"{kind}-{ending}": [pattern] for ending, pattern in _analogies(examples).items()}
    counts = Counter(pattern for patterns in stems.values() for pattern in patterns)
    numbers = {
        pattern: str(number)
        for number, (pattern, _) in enumerate(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
    }
    lines = sorted(
        f" {stem}:{','.join(numbers[pattern] for pattern in dict.fromkeys(own))}"
        for stem, own in stems.items()
    )
    blocks = ["".join(lines[at : at + _ENTRIES_A_BLOCK]) for at in range(0, len(lines), _ENTRIES_A_BLOCK)]
    return {STEMS: blocks, PATTERNS: list(numbers)}


def _split(paradigm: Paradigm, rare: bool) -> tuple[str, str]:
    stem = commonprefix([form for form in paradigm.forms if form])  # noqa: RUF071 (of letters, not of folders)
    endings = [form[len(stem) :] if form else NO_FORM for form in paradigm.forms]
    while endings[-1] == NO_FORM:
        endings.pop()
    return fold(stem), f"{' '.join([*paradigm.tags, *[RARE] * rare])};{','.join(endings)},"


def _analogies(examples: list[tuple[str, str]]) -> dict[str, str]:
    """The commonest pattern by ending, where a shorter ending would give another."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for lemma, pattern in examples:
        lemma_ending = pattern.index(",") - pattern.index(";") - 1
        for size in range(min(LONGEST_GUESSED_END, len(lemma) - 1) + 1):
            # One that changes more than this ending still counts against the others.
            seen[lemma[len(lemma) - size :]][pattern if size >= lemma_ending else ""] += 1
    best: dict[str, str] = {}
    for ending in sorted(seen, key=len):
        pattern, count = next((entry for entry in seen[ending].most_common(2) if entry[0]), ("", 0))
        shorter = (best[ending[cut:]] for cut in range(1, len(ending) + 1) if ending[cut:] in best)
        if count >= max(_FEWEST_ANALOGIES, seen[ending][""] // 4) and pattern != next(shorter, ""):
            best[ending] = pattern
    return best
