"""Training examples, and batches of them laid out by tree level."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from treeorder.order import features
from treeorder.order.features import Ints, Vocabulary
from treeorder.order.groups import IMPOSSIBLE, Group, flatten, groups_of, layout
from treeorder.order.precedence import ancestry
from treeorder.tree.model import Tree
from treeorder_export.recipe import Schedule
from treeorder_export.treebank import Reference


class Example(NamedTuple):
    """The tree, `rows`, `heads`, `depths` and the layout are the input; the rest is the answer."""

    tree: Tree
    rows: Ints  # [tokens, COLUMNS]
    heads: Ints
    depths: Ints
    members: dict[str, Ints]  # by scope: [4, members] view, role, group, and the member that follows
    groups: list[Group]  # the subtrees
    projective: list[int]  # the tokens in gold projective order
    positions: Ints  # the gold position of each token
    crossing: Ints  # 1 for a token whose arc is not projective


def make_example(reference: Reference, vocabulary: Vocabulary, scopes: Sequence[str]) -> Example:
    tree = reference.tree
    position = np.argsort(reference.order).tolist()
    members = {}
    for scope in scopes:
        groups = groups_of(tree, scope)
        successors: list[int] = []
        for group in groups:
            tour = [0, *sorted(range(1, len(group) + 1), key=lambda member: position[group[member - 1]])]
            following = dict(zip(tour, [*tour[1:], 0], strict=True))
            successors += [following[member] for member in range(len(tour))]
        owners = [number for number, group in enumerate(groups) for _ in range(len(group) + 1)]
        members[scope] = np.array([*layout(groups, scope), owners, successors], np.int32)
    subtrees = groups_of(tree, "subtree")
    projective = flatten({group[0]: sorted(group, key=position.__getitem__) for group in subtrees})
    sizes = level_sizes(tree)
    is_projective = tuple(projective) == reference.order
    return Example(
        tree,
        vocabulary.encode(tree, []),
        np.array(tree.heads, np.int32),
        np.repeat(np.arange(len(sizes), dtype=np.int32), sizes),
        members,
        subtrees,
        projective,
        np.array(position, np.int32),
        np.array([0] * len(position) if is_projective else _crossing(reference, position), np.int32),
    )


def _crossing(reference: Reference, position: list[int]) -> list[int]:
    """An arc crosses if it spans a word that its head does not govern."""
    heads, ancestors = reference.tree.heads, ancestry(reference.tree)
    crossing = [0]
    for token in range(1, len(heads)):
        left, right = sorted((position[token], position[heads[token]]))
        crossing.append(
            any(not ancestors[other] >> heads[token] & 1 for other in reference.order[left:right])
        )
    return crossing


class Members(NamedTuple):
    """The members of all groups, flat, and where each stands in a padded [groups, widest] grid."""

    views: Tensor
    roles: Tensor
    cells: Tensor  # [members] group * widest + number in the group
    present: Tensor  # [groups, widest]
    mask: Tensor  # [groups, widest, widest] 0 for an arc, and -IMPOSSIBLE elsewhere
    successors: Tensor  # [groups, widest]


@dataclass
class Batch:
    """Tokens of all trees sorted by depth, so that one step of the Tree-LSTM does a whole level."""

    examples: Sequence[Example]
    rows: Tensor  # [tokens, COLUMNS]
    heads: Tensor  # a root is its own head
    level_sizes: list[int]
    parents: Sequence[Tensor]  # for each level, each token's head within the level above
    places: list[Ints]  # for each example, where its tokens went
    members: dict[str, Members]
    crossing: Tensor


def collate(examples: Sequence[Example], hide: tuple[Schedule, np.random.Generator] | None = None) -> Batch:
    sizes = [len(example.heads) for example in examples]
    offsets = np.cumsum([0, *sizes])
    depths = np.concatenate([example.depths for example in examples])
    by_depth = np.argsort(depths, kind="stable")
    place = np.argsort(by_depth).astype(np.int32)
    per_level = np.bincount(depths)
    heads = np.concatenate([example.heads for example in examples]).clip(0) + np.repeat(offsets[:-1], sizes)
    parents = place[heads] - (np.cumsum(per_level) - per_level)[(depths - 1).clip(0)]
    rows = np.concatenate([example.rows for example in examples])
    if hide:
        _hide_inputs(rows, sizes, *hide)
    places = np.split(place, offsets[1:-1])
    return Batch(
        examples,
        torch.from_numpy(rows[by_depth]).long(),
        torch.from_numpy(place[heads][by_depth]).long(),
        per_level.tolist(),
        torch.from_numpy(parents[by_depth]).split(per_level.tolist()),
        places,
        {scope: _members([e.members[scope] for e in examples], places) for scope in examples[0].members},
        torch.from_numpy(np.concatenate([example.crossing for example in examples])[by_depth]).float(),
    )


def _members(layouts: list[Ints], places: list[Ints]) -> Members:
    views = np.concatenate([2 * p[m[0] // 2] + m[0] % 2 for m, p in zip(layouts, places, strict=True)])
    _, roles, _, successors = np.concatenate(layouts, axis=1)
    sizes = np.concatenate([np.bincount(members[2]) for members in layouts])
    present = np.arange(sizes.max()) < sizes[:, None]
    arcs = present[:, :, None] & present[:, None] & ~np.eye(sizes.max(), dtype=bool)
    padded = np.zeros(present.shape, np.int64)
    padded[present] = successors
    return Members(
        torch.from_numpy(views).long(),
        torch.from_numpy(roles).long(),
        torch.from_numpy(np.flatnonzero(present)),
        torch.from_numpy(present),
        torch.from_numpy(~arcs * np.float32(-IMPOSSIBLE)),
        torch.from_numpy(padded),
    )


def _hide_inputs(rows: Ints, sizes: list[int], schedule: Schedule, random: np.random.Generator) -> None:
    """Blanks what callers may leave out, and what an unseen word lacks."""

    def by_sentence(values: list[float], chance: float) -> np.ndarray:
        chosen = random.random(len(sizes)) < chance
        return np.repeat(chosen * random.choice(values, len(sizes)), sizes)

    rows[by_sentence([1.0], schedule.without_hints) > 0, features.HINT] = 0
    sparse = by_sentence([1.0], schedule.sparse)
    rows[random.random(len(rows)) < sparse * by_sentence([1.0, 1.0, 0.5], 0.7), features.UPOS] = 0
    rows[random.random(len(rows)) < sparse * by_sentence([1.0], 0.4), features.SUBTYPE] = 0
    feats = rows[:, features.FEATS : features.SIZE]
    feats[random.random(feats.shape) < (sparse * by_sentence([1.0, 0.8, 0.5], 0.9))[:, None]] = 0
    unseen = random.random(len(rows))
    rows[unseen < schedule.word_dropout, features.LEMMA] = 0
    rows[unseen < schedule.word_dropout / 2, features.STEM : features.SHAPE] = 0


def level_sizes(tree: Tree) -> list[int]:
    """How many tokens lie at each depth."""
    return list(Counter(line.bit_count() for line in ancestry(tree)).values())
