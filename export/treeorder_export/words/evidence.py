"""What every language's training takes from a treebank."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from treeorder.tree.model import Token
from treeorder.words.tables import Tables

Credit = dict[str, str]


class Example(NamedTuple):
    """In lower case."""

    lemma: str
    cell: str
    form: str


@dataclass
class Lessons:
    """A language's tables, the examples for its guesser, and credits for any outside data."""

    tables: Tables
    examples: list[Example]
    credits: list[Credit] = field(default_factory=list)
    # For the manifest, if the tables are for other code than the language's own.
    language_code: dict[str, str | int] | None = None


def is_standard(token: Token) -> bool:
    """Whether the token's written form is one to learn from."""
    return token.lemma != "_" and "Typo" not in token.feats and "Style" not in token.feats


def commonest(counts: Counter[str]) -> str:
    """Ties go by spelling, so the order of the sentences does not matter."""
    return min(counts, key=lambda item: (-counts[item], item))


def group_by_tags(tags: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = defaultdict(list)
    for lemma in sorted(tags):
        groups[" ".join(tags[lemma])].append(lemma)
    return dict(groups)


def rank_tags(tokens: Iterable[Token]) -> dict[str, list[str]]:
    """Each lower-cased lemma's parts of speech, the commonest first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for token in tokens:
        if token.upos and is_standard(token):
            counts[token.lemma.lower()][token.upos] += 1
    return {lemma: sorted(seen, key=lambda tag: (-seen[tag], tag)) for lemma, seen in counts.items()}
