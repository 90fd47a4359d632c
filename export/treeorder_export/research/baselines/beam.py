"""The beam-search decoder that Yu et al. (ACL 2020) compare with, over our Tree-LSTM.

An LSTM reads a group's order so far and points to the next member, so its history is unlimited
where the travelling salesman's is one word.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from treeorder.order.groups import Group
from treeorder.order.precedence import lift, reconcile
from treeorder_export.order.batches import Batch
from treeorder_export.order.network import Dropout, Encoder
from treeorder_export.research.baselines.inputs import Arrangement, Input
from treeorder_export.research.baselines.recipe import BaselineRecipe

_NEVER = -1e4


class Groups(NamedTuple):
    """Groups in a padded grid. Member 0 is the head."""

    keys: Tensor  # [groups, widest, hidden]
    present: Tensor  # [groups, widest]


class BeamDecoder(nn.Module):
    def __init__(self, labels: int, recipe: BaselineRecipe) -> None:
        super().__init__()
        width, hidden = recipe.model.width, recipe.baseline.hidden
        self.encoder = Encoder(labels, torch.zeros(0, 1), recipe.model, recipe.training.dropout)
        self.members = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, hidden), nn.ReLU())
        self.start = nn.Linear(hidden, hidden)
        self.history = nn.LSTM(hidden, hidden, batch_first=True)
        self.query = nn.Sequential(nn.Linear(2 * hidden, hidden), nn.ReLU(), nn.Linear(hidden, hidden))
        self.dropout = Dropout(recipe.training.dropout / 2)

    def encode(self, batch: Batch) -> Tensor:
        """[2 * tokens, hidden]: each token as a dependent and as a head."""
        return self.dropout(self.members(self.encoder(batch)[0]))  # type: ignore[no-any-return]

    def log_probabilities(
        self, views: Tensor, places: Sequence[np.ndarray], answers: Sequence[Arrangement]
    ) -> Tensor:
        """One for each answer. `places` says where each one's tokens are in the batch."""
        orders = [
            (number, head, [2 * place[token] + (token == head) for token in order])
            for number, (place, answer) in enumerate(zip(places, answers, strict=True))
            for head, order in answer.items()
        ]
        totals = torch.zeros(len(answers))
        # Most groups are small, and a few wide ones would make them all pay for padding.
        for wide in (False, True):
            chosen = [entry for entry in orders if (len(entry[2]) > 4) == wide]
            if chosen:
                heads = views[[2 * places[number][head] + 1 for number, head, _ in chosen], :]
                scores = self._follow(_grid(views, [order for *_, order in chosen]), heads)
                totals = totals.index_add(0, torch.tensor([number for number, *_ in chosen]), scores)
        return totals

    def _follow(self, groups: Groups, heads: Tensor) -> Tensor:
        """[groups]: the log-probability of taking each group's members in the order of the grid."""
        keys, present = groups
        hidden = self.history(torch.cat([self.start(heads)[:, None], keys[:, :-2]], 1))[0]
        left = present[:, None].expand(-1, hidden.shape[1], -1).triu()  # [groups, steps, widest]
        return (self._point(keys, hidden, left).diagonal(dim1=1, dim2=2) * present[:, :-1]).sum(1)

    def _point(self, keys: Tensor, hidden: Tensor, left: Tensor) -> Tensor:
        """[groups, any, widest]: the log-probability that each member that is `left` comes next."""
        waiting = left.float() @ keys / left.sum(2, keepdim=True).clamp(min=1).sqrt()
        queries = self.query(torch.cat([hidden, waiting], 2))
        return torch.baddbmm(~left * _NEVER, queries, keys.mT, alpha=keys.shape[2] ** -0.5).log_softmax(2)

    def loss(
        self,
        inputs: Sequence[Input],
        batch: Batch,
        answers: Sequence[Arrangement],
        random: np.random.Generator,
    ) -> Tensor:
        return -self.log_probabilities(self.encode(batch), batch.places, answers).sum()

    def search(self, item: Input, views: Tensor, width: int) -> Arrangement:
        """The best order of each group that meets the tree's constraints. All groups advance together."""
        groups = sorted(item.example.groups, key=len, reverse=True)
        if not groups:
            return {}
        keys, present = _grid(views, [[2 * group[0] + 1, *(2 * t for t in group[1:])] for group in groups])
        before = _precedence(item, groups)
        fed, left, totals = self.start(keys[:, :1]), present[:, None], torch.zeros(len(groups), 1)
        hidden = cell = torch.zeros_like(fed)  # [groups, beam, hidden]
        paths = torch.zeros(len(groups), 1, 0, dtype=torch.long)
        found: Arrangement = {}
        for step in range(1, len(groups[0])):
            state = hidden.flatten(0, 1), cell.flatten(0, 1)
            stepped = torch.lstm_cell(fed.flatten(0, 1), state, *self.history.parameters())
            hidden, cell = (part.view_as(fed) for part in stepped)
            barred = ~left | (left.float() @ before[: len(left)] > 0)
            scores = (
                (totals[:, :, None] + self._point(keys, hidden, left)).masked_fill(barred, -inf).flatten(1)
            )
            totals, choices = scores.topk(min(width, int(scores.isfinite().sum(1).max())))
            rows, members = torch.arange(len(left))[:, None], choices % keys.shape[1]
            parents = rows, choices // keys.shape[1]
            paths = torch.cat([paths[parents], members[:, :, None]], 2)
            left = left[parents].scatter(2, members[:, :, None], False)

            going = sum(len(group) > step + 1 for group in groups)
            for group, path in zip(groups[going:], paths[going:, 0].tolist(), strict=False):
                last = set(range(len(group))).difference(path)
                found[group[0]] = [group[member] for member in (*path, *last)]
            fed, hidden, cell, keys, left, totals, paths = (
                part[:going]
                for part in (keys[rows, members], hidden[parents], cell[parents], keys, left, totals, paths)
            )
        return dict(sorted(found.items()))


def _grid(views: Tensor, groups: Sequence[Sequence[int]]) -> Groups:
    sizes = np.array([len(group) for group in groups])
    present = np.arange(sizes.max()) < sizes[:, None]
    cells = np.zeros(present.shape, np.int64)
    cells[present] = [view for group in groups for view in group]
    keys = views.index_select(0, torch.from_numpy(cells.ravel())).unflatten(0, cells.shape)
    return Groups(keys, torch.from_numpy(present))


def _precedence(item: Input, groups: Sequence[Group]) -> Tensor:
    """[groups, widest, widest]: 1 where the row's member must come before the column's."""
    before = np.zeros((len(groups), len(groups[0]), len(groups[0])), np.float32)
    lifted = lift(item.tree, item.tree.constraints)
    for pairs, group in zip(before, groups, strict=True):
        for earlier, later in reconcile([lifted.get(group[0], [])]):
            pairs[group.index(earlier), group.index(later)] = 1
    return torch.from_numpy(before)
