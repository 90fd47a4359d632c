"""The reranker in PyTorch, its training, and its ONNX graph. `treeorder.order.reranker` serves it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from treeorder.errors import TreeOrderError
from treeorder.order.groups import IMPOSSIBLE
from treeorder.order.reranker import LONGEST_RERANKED, Reading, read_orders, rivals
from treeorder_export.fitting import read_stored, write_checkpoint
from treeorder_export.graph import FLOAT, INT64, Graph, Port
from treeorder_export.order.batches import Batch, Example
from treeorder_export.order.epochs import Objective, make_optimizer, train_epoch
from treeorder_export.order.graphs import HEADS, encode, lstm_weights
from treeorder_export.order.network import Dropout, Encoder
from treeorder_export.recipe import Architecture, Recipe, Reranking

CHECKPOINT = "reranker.pt"
_RIVAL_SHARE = 0.3


class Reader(nn.Module):
    """One side's reading: what has been read and what is still to come choose the next member."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, width)
        self.opener = nn.Linear(width, width)
        self.query, self.bilinear = nn.Linear(2 * width, width), nn.Linear(width, width)
        nn.init.zeros_(self.bilinear.weight)
        self.dropout = Dropout(dropout)

    def forward(
        self, words: Tensor, members: tuple[Tensor, Tensor], orders: Tensor, starts: Tensor, rivals: Tensor
    ) -> Tensor:
        """`members` are their parts of the keys and the queries, each [k, m, width]; the result is [k]."""
        lanes = torch.arange(len(starts))[:, None]
        read = functional.pad(self.lstm(_gather(words, orders))[0], (0, 0, 0, 0, 1, 0))  # [1 + n, k, width]
        read = _gather(read.flatten(0, 1), starts * len(starts) + lanes)
        as_key, as_query = members
        keys = (as_key + _gather(self.opener(words), orders[starts, lanes])).relu()
        hidden = self.query(torch.cat([self.dropout(read), _RIVAL_SHARE * (rivals @ keys)], 2)) + as_query
        queries = self.bilinear(self.dropout(hidden.relu()))
        logits = torch.baddbmm((rivals - 1) * IMPOSSIBLE, queries, keys.transpose(1, 2))
        return -logits.log_softmax(2).diagonal(dim1=1, dim2=2).sum(1)


def _gather(table: Tensor, rows: Tensor) -> Tensor:
    return table.index_select(0, rows.flatten()).view(*rows.shape, -1)


class Reranker(nn.Module):
    """Its encoder starts as the scorer's, but learns on: frozen, it would repeat the scorer's mistakes."""

    def __init__(self, scorer: Encoder, model: Architecture, settings: Reranking) -> None:
        super().__init__()
        view, width = model.width, settings.width
        convolving = model.model_copy(update={"tree_lstm": True, "convolution": True})
        self.encoder = Encoder(len(scorer.labels) - 1, scorer.pieces[1:], convolving, settings.dropout)
        own = self.encoder.state_dict()
        fitting = {k: v for k, v in scorer.state_dict().items() if k in own and own[k].shape == v.shape}
        self.encoder.load_state_dict(own | fitting)
        self.words = nn.Linear(2 * view, width)
        self.keys = nn.Linear(view + 2 * width, width)
        # A query must know nothing of the member that it should pick.
        self.queries = nn.Linear(width, width)
        self.readers = nn.ModuleList(Reader(width, settings.dropout) for _ in range(2))
        self.dropout = Dropout(settings.dropout)

    def forward(self, batch: Batch, reading: Reading) -> Tensor:
        """The cost of each of k orders. Here `members` and `owners` are [k, m], and owners below 0 pad."""
        members, owners, orders, starts = map(torch.from_numpy, reading)
        views = self.encoder(batch)[0]
        words = self.dropout(self.words(views.view(len(batch.rows), -1)).relu())
        parts = [_gather(views, members), _gather(words, members // 2), _gather(words, owners.clamp(min=0))]
        mixed = self.keys(torch.cat(parts, 2)), self.queries(parts[-1])
        still_to_come = rivals(reading.owners, reading.starts)
        costs = [
            reader(words, mixed, orders[side], starts[side], torch.from_numpy(still_to_come[side]))
            for side, reader in enumerate(self.readers)
        ]
        return torch.stack(costs).mean(0)


def gold_readings(batch: Batch) -> Reading:
    """Each example's projective gold order, padded, with its tokens numbered as in the batch."""
    readings = [read_orders(example.tree, [example.projective]) for example in batch.examples]
    count, most = len(readings), max(len(reading.members) for reading in readings)
    members, starts = np.zeros((count, most), np.int64), np.zeros((2, count, most), np.int64)
    owners = np.tile(-1 - np.arange(most), (count, 1))  # alone in its group, padding costs nothing
    orders = np.zeros((2, max(map(len, batch.places)), count), np.int64)
    for lane, (reading, place) in enumerate(zip(readings, batch.places, strict=True)):
        size = len(reading.members)
        members[lane, :size] = 2 * place[reading.members // 2] + reading.members % 2
        owners[lane, :size], starts[:, lane, :size] = place[reading.owners], reading.starts[:, 0]
        orders[:, : len(place), lane] = place[reading.orders[..., 0]]
    return Reading(members, owners, orders, starts)


def train_reranker(
    encoder: Encoder, recipe: Recipe, settings: Reranking, pools: Sequence[list[Example]], run: Path
) -> None:
    """Learns from gold orders alone."""
    torch.manual_seed(recipe.seed)
    reranker = load_reranker(encoder, recipe, run) or Reranker(encoder, recipe.model, settings)
    optimizer, done = make_optimizer(reranker, recipe), 0
    if (run / CHECKPOINT).exists():
        stored = read_stored(run / CHECKPOINT)
        optimizer.load_state_dict(stored["optimizer"])
        done = stored["epochs_done"]

    def loss(batch: Batch) -> Tensor:
        total: Tensor = reranker(batch, gold_readings(batch)).sum()
        return total

    schedule = recipe.training.model_copy(update=settings.model_dump(include={"epochs", "learning_rate"}))
    short = [[example for example in pool if len(example.heads) <= LONGEST_RERANKED] for pool in pools]
    objective = Objective("reranker", reranker, loss, by_length=True)
    for epoch in range(done, settings.epochs):
        train_epoch(objective, optimizer, recipe.model_copy(update={"training": schedule}), short, epoch)
        stored = {"network": reranker.state_dict(), "optimizer": optimizer.state_dict()}
        write_checkpoint(run / CHECKPOINT, stored | {"epochs_done": epoch + 1})


def load_reranker(encoder: Encoder, recipe: Recipe, run: Path) -> Reranker | None:
    """None if the recipe has none, or the run has not come that far."""
    if not (recipe.reranker and (run / CHECKPOINT).exists()):
        return None
    reranker = Reranker(encoder, recipe.model, recipe.reranker)
    weights = read_stored(run / CHECKPOINT)["network"]
    if weights.keys() != reranker.state_dict().keys():
        message = f"{run / CHECKPOINT} is from an earlier release; delete it, and train again"
        raise TreeOrderError("bad_run", message)
    reranker.load_state_dict(weights)
    return reranker.eval()


def reranker_graph(reranker: Reranker, compact: bool = True) -> bytes:
    """What `treeorder.order.reranker.Reranker.costs` gives it -> the cost of each order [k]."""
    g = Graph("reranker", reranker, compact)
    both_views = g.linear(encode(g, reranker.encoder), reranker.encoder.views)
    views = g("Reshape", both_views, g.constant([-1, reranker.words.in_features // 2]))
    words = g("Relu", g.linear(both_views, reranker.words))
    parts = [g("Gather", views, "members"), g("Gather", words, "words"), g("Gather", words, "owners")]
    as_key = g.linear(g("Concat", *parts, axis=1), reranker.keys)
    as_query = g.linear(parts[-1], reranker.queries)
    costs = []
    for side, reader in enumerate(reranker.readers):
        assert isinstance(reader, Reader)
        costs.append(_read(g, reader, side, words, as_key, as_query))
    flat: list[Port] = [(name, INT64, 1) for name in ("members", "words", "owners")]
    sided: list[Port] = [(name, INT64, 3) for name in ("orders", "before", "openers")]
    inputs = [*HEADS, ("rivals", FLOAT, 4), *flat, *sided]
    return g.serialize(inputs, [(g("Mean", *costs), ("costs", FLOAT, 1))])


def _read(g: Graph, reader: Reader, side: int, words: str, as_key: str, as_query: str) -> str:
    def linear(values: str, layer: nn.Linear) -> str:
        return g("Add", g("MatMul", values, g("Transpose", g.weight(layer.weight))), g.weight(layer.bias))

    def times(values: str, factor: float) -> str:
        return g("Mul", values, g.constant(factor, np.float32))

    names = ("orders", "before", "openers", "rivals")
    orders, before, openers, rivals = (g("Gather", name, g.constant(side)) for name in names)
    weights = lstm_weights(g, [reader.lstm], "_l0")
    read = g("LSTM", g("Gather", words, orders), *weights, hidden_size=reader.lstm.hidden_size)
    read = g("Gather", g("Flatten", g("Pad", read, g.constant([1, *[0] * 7])), axis=3), before)
    keys = g("Relu", g("Add", as_key, g("Gather", g.linear(words, reader.opener), openers)))
    both = g("Concat", read, times(g("MatMul", rivals, keys), _RIVAL_SHARE), axis=2)
    queries = linear(g("Relu", g("Add", linear(both, reader.query), as_query)), reader.bilinear)
    mask = times(g("Sub", rivals, g.constant(1, np.float32)), IMPOSSIBLE)
    logits = g("Add", g("MatMul", queries, g("Transpose", keys, perm=[0, 2, 1])), mask)
    return times(g("Einsum", g("LogSoftmax", logits, axis=2), equation="kmm->k"), -1)
