"""Training objectives for the scorer and the swap model."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from treeorder.order.exact import Tour, best_tours
from treeorder.order.greedy import greedy_tour
from treeorder.order.groups import flatten
from treeorder_export.order.batches import Batch, Members
from treeorder_export.order.network import Network
from treeorder_export.recipe import Recipe

_PROJECTIVE_SHARE = 0.1
_OFF_PATH_WEIGHT = 0.1
_SEARCH_STEPS = 200


def batch_loss(network: Network, batch: Batch, recipe: Recipe) -> Tensor:
    """Summed over the batch's trees."""
    views, crossing = network.encoder(batch)
    loss = functional.binary_cross_entropy_with_logits(crossing, batch.crossing, reduction="sum")
    scores = {scope: network.biaffine(views, members) for scope, members in batch.members.items()}
    for scope, members in batch.members.items():
        loss = loss + tour_loss(scores[scope], members, recipe.training.objective)
    if "subtree" not in scores:
        return loss

    # Serving runs the swap model only where the gate opens, so training shows it mostly such sentences.
    wanted = ((crossing.detach().sigmoid() > recipe.decoding.swap_gate) | (batch.crossing > 0)).numpy()
    sampled = (torch.rand(len(batch.examples)) < _PROJECTIVE_SHARE).tolist()
    inputs = _swap_inputs(batch, scores["subtree"].detach(), recipe.training.swap_orders)
    chosen = [
        (torch.from_numpy(place[order]).long(), torch.from_numpy(example.positions[order]))
        for example, place, order, anyway in zip(batch.examples, batch.places, inputs, sampled, strict=True)
        if anyway or wanted[place].any()
    ]
    if chosen:
        lengths = torch.tensor([len(order) for order, _ in chosen])
        logits = network.swap(views, pad_sequence([order for order, _ in chosen]), lengths)
        loss = loss + swap_loss(logits, pad_sequence([gold for _, gold in chosen], True, padding_value=-1))
    return loss


def _swap_inputs(batch: Batch, scores: Tensor, kind: str) -> list[list[int]]:
    """The orders that the swap model learns to sort. Dropout keeps mistakes in the predicted ones."""
    if kind == "gold":
        return [example.projective for example in batch.examples]
    if kind == "random":
        return [torch.randperm(len(example.heads)).tolist() for example in batch.examples]
    tours = _best_tours(scores, batch.members["subtree"])
    return [
        flatten({group[0]: [group[member - 1] for member in next(tours)] for group in example.groups})
        for example in batch.examples
    ]


def tour_loss(scores: Tensor, members: Members, objective: str) -> Tensor:
    """Each gold arc against the others in its row and its column, or the gold tour against the best."""
    gold = functional.one_hot(members.successors, scores.shape[1]) * members.present[:, :, None]
    if objective == "cross_entropy":
        return -((scores.log_softmax(2) + scores.log_softmax(1)) * gold).sum() / 2
    if objective == "path":
        rival = _best_arcs((scores + 1 - gold).detach(), members)
        return ((scores + 1 - gold) * rival - scores * gold).sum((1, 2)).relu().sum()
    # Σ max(0, 1 + s(i, j') − s(i, j)), as in the paper's equation 8.
    sides = {"row": (2,), "column": (1,), "both": (1, 2)}[objective]
    margins = [(1 + scores - (scores * gold).sum(side, keepdim=True)).relu() for side in sides]
    return (torch.stack(margins) * (1 - gold) * (members.mask == 0)).sum()


def _best_arcs(scores: Tensor, members: Members) -> Tensor:
    arcs = np.zeros(scores.shape, np.float32)
    for group, tour in enumerate(_best_tours(scores, members)):
        arcs[group, [0, *tour], [*tour, 0]] = 1
    return torch.from_numpy(arcs)


def _best_tours(scores: Tensor, members: Members) -> Iterator[Tour]:
    for costs, size in zip(-scores.numpy(), members.present.sum(1).tolist(), strict=True):
        block, free = costs[:size, :size], [0] * size
        found = best_tours(block.tolist(), free, steps=_SEARCH_STEPS)[0] if size < _SEARCH_STEPS else []
        yield found[0][1] if found else greedy_tour(block, free)


def swap_loss(logits: Tensor, positions: Tensor) -> Tensor:
    """`positions` is [sentences, longest]: each word's gold place, -1 for padding.

    The oracle swaps a word back past every word that should follow it, and then shifts. Those
    configurations count in full, and the ones that only a mistake reaches count a little.
    """
    top, front = positions[:, :, None], positions[:, None]
    pairs = torch.ones_like(logits, dtype=torch.bool).triu(1) & (front >= 0)
    swaps = pairs & (top > front)
    stays = torch.where(pairs & ~swaps, top, -1)
    shifts = (stays == stays.amax(1, keepdim=True)) & (stays >= 0)
    weights = torch.where(swaps | shifts, 1.0, _OFF_PATH_WEIGHT) * pairs
    # A phrase that moves far is one decision, however many swaps it takes.
    weights = weights / torch.where(swaps, (swaps.sum((1, 2), keepdim=True) / 4).clamp(min=1).sqrt(), 1.0)
    return functional.binary_cross_entropy_with_logits(logits, swaps.float(), weights, reduction="sum")
