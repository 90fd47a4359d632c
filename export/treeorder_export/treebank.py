"""Treebank sentences as references: a shuffled, renumbered tree, and apart from it the gold answer."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.readers.conllu import Row, Sentence, read_conllu
from treeorder.readers.files import open_lines
from treeorder.readers.request import read_request
from treeorder.tree.limits import Limits
from treeorder.tree.model import Tree
from treeorder_export.commas import raise_commas
from treeorder_export.lemma_slips import KnownLemmas

_ALWAYS_HINTED = ("punct", "flat", "fixed", "compound")
_LISTED = ("conj", "flat", "fixed")
_MOST_WITHOUT_LEMMA = 0.25
TREEBANK_LIMITS = Limits(tokens=2000)


@dataclass(frozen=True, slots=True)
class Reference:
    """`order` holds indices into `tree.tokens`; `forms` and `space_after` go by the same index.

    `fused` has the indices and the written form of each multiword token.
    """

    tree: Tree
    order: tuple[int, ...]
    forms: tuple[str, ...]
    space_after: tuple[bool, ...]
    fused: tuple[tuple[tuple[int, ...], str], ...]
    text: str
    language: str

    def request(self, hints: bool) -> dict[str, Any]:
        """The tree as a caller would post it."""
        tokens = []
        for token, head in zip(self.tree.tokens, self.tree.heads, strict=True):
            feats = [*token.feats.pairs, *([f"lin={token.hint:+d}"] if hints and token.hint else [])]
            fields = {"lemma": token.lemma, "upos": token.upos, "xpos": token.xpos, "feats": "|".join(feats)}
            tokens.append(
                {
                    "id": token.id,
                    "head": self.tree.tokens[head].id if head >= 0 else 0,
                    "deprel": token.deprel,
                }
                | {key: value for key, value in fields.items() if value}
            )
        return {"language": self.language, "tokens": sorted(tokens, key=lambda token: token["id"])}

    def sibling_pairs(self) -> list[list[int]]:
        """As constraints, the order among `conj`, `flat` and `fixed` siblings, which no tree shows."""
        tokens, heads = self.tree.tokens, self.tree.heads
        last: dict[tuple[int, str], int] = {}
        pairs = []
        for index in self.order:
            kind = heads[index], tokens[index].deprel.partition(":")[0]
            if kind[1] in _LISTED:
                if kind in last:
                    pairs.append([tokens[last[kind]].id, tokens[index].id])
                last[kind] = index
        return sorted(pairs)


def read_treebank(
    path: str | Path,
    language: str = "en",
    seed: int = 0,
    raised: float = 0.0,
    known: KnownLemmas | None = None,
) -> list[Reference]:
    try:
        with open_lines(Path(path)) as lines:
            return read_references(lines, language, seed, raised, known)
    except TreeOrderError as error:
        raise TreeOrderError(error.code, f"{path}: {error.message}", error.token) from None


def read_references(
    lines: Iterable[str],
    language: str = "en",
    seed: int = 0,
    raised: float = 0.0,
    known: KnownLemmas | None = None,
) -> list[Reference]:
    """For training: `raised` is the share of sentences whose commas go a level up. `known` mends lemmas."""
    shuffler, chance = random.Random(seed), random.Random(f"commas {seed}")
    references = [
        _reference(
            raise_commas(sentence, chance) if chance.random() < raised else sentence, language, shuffler
        )
        for sentence in (map(known.mend, read_conllu(lines)) if known else read_conllu(lines))
    ]
    _check_lemmas(references)
    return references


def _check_lemmas(references: list[Reference]) -> None:
    """Words without lemmas all look alike, so any order of them would score as right."""
    lemmas = [token.lemma for reference in references for token in reference.tree.tokens]
    if (missing := lemmas.count("_")) > _MOST_WITHOUT_LEMMA * len(lemmas):
        message = f"LEMMA is _ for {missing:,} of {len(lemmas):,} words; training and scoring need lemmas"
        raise TreeOrderError("bad_conllu", message)


def _reference(sentence: Sentence, language: str, shuffler: random.Random) -> Reference:
    rows = sentence.rows
    for position, row in enumerate(rows, 1):
        if row.id != position:
            message = (
                f"line {row.line}: the ID is {row.id}, but a treebank numbers words in order: {position}"
            )
            raise TreeOrderError("bad_conllu", message)
    new_ids = [0, *shuffler.sample(range(1, len(rows) + 1), len(rows))]
    tokens = sentence.tokens(forms=False)
    hints = _hints(rows)
    renumbered = [
        token
        | {"id": new_ids[token["id"]], "head": new_ids[token["head"]] if token["head"] <= len(rows) else -1}
        | ({"feats": f"{token.get('feats', '')}|lin={hints[token['id']]}"} if token["id"] in hints else {})
        for token in tokens
    ]
    renumbered.sort(key=lambda token: token["id"])
    try:
        tree = read_request({"tokens": renumbered}, TREEBANK_LIMITS, language).tree
    except TreeOrderError as shuffled_error:
        try:  # again with the file's own ids, which the message should name
            read_request({"tokens": tokens}, TREEBANK_LIMITS, language)
        except TreeOrderError as error:
            raise sentence.locate(error) from None
        raise TreeOrderError(shuffled_error.code, f"line {sentence.line}: {shuffled_error}") from None

    index_of = {token.id: index for index, token in enumerate(tree.tokens)}
    order = tuple(index_of[new_id] for new_id in new_ids[1:])
    spaced = ["SpaceAfter=No" not in row.misc for row in rows]
    fused = []
    for first, last, form, misc in sentence.multiwords:
        if 0 < first < last <= len(rows):
            spaced[first - 1 : last] = [*[False] * (last - first), "SpaceAfter=No" not in misc]
            fused.append((order[first - 1 : last], form))
    positions = sorted(range(len(rows)), key=order.__getitem__)
    forms, space_after = tuple(rows[at].form for at in positions), tuple(spaced[at] for at in positions)
    return Reference(tree, order, forms, space_after, tuple(fused), sentence.written().strip(), language)


def _hints(rows: list[Row]) -> dict[int, int]:
    """The shared task's `lin` by word id: the signed rank among the marked dependents of a head."""
    marked: dict[int, list[int]] = {}
    conjuncts: dict[int, list[int]] = {}
    for row in rows:
        relation = row.deprel.lower().partition(":")[0]
        if row.head and relation in _ALWAYS_HINTED:
            marked.setdefault(row.head, []).append(row.id)
        elif row.head and relation == "conj":
            conjuncts.setdefault(row.head, []).append(row.id)
    for head, ids in conjuncts.items():
        if len(ids) > 1 or head in marked:
            marked.setdefault(head, []).extend(ids)
    hints: dict[int, int] = {}
    for head, ids in marked.items():
        chain = sorted([head, *ids])
        hints |= {id_: rank - chain.index(head) for rank, id_ in enumerate(chain) if id_ != head}
    return hints
