"""The three networks in PyTorch. `graphs.py` writes the same computation as ONNX."""

from functools import cache

import torch
from torch import Tensor, nn
from torch.nn import functional

from treeorder.order.features import LEMMA
from treeorder.order.groups import ROLES
from treeorder.order.levels import LONGEST_PATH
from treeorder_export.order.batches import Batch, Members
from treeorder_export.recipe import Architecture


class Dropout(nn.Module):
    """As `nn.Dropout`, but it cuts each mask from one long random strip: sampling is slow on a CPU."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or not self.rate:
            return values
        strip = _strip(self.rate, 1 << max(values.numel().bit_length() + 1, 21))
        start = int(torch.randint(len(strip) - values.numel(), ()))
        return values * strip[start : start + values.numel()].view(values.shape)


@cache
def _strip(rate: float, length: int) -> Tensor:
    return torch.rand(length, generator=torch.Generator().manual_seed(0)).ge_(rate).div_(1 - rate)


class Encoder(nn.Module):
    """Embeddings, and each token's context.

    The paper's context is a bidirectional Tree-LSTM: child-sum upwards, then an LSTM down from the root.
    A convolution sees only the head and two levels of dependents, but it does all tokens in one step.
    """

    pieces: Tensor

    def __init__(self, labels: int, pieces: Tensor, model: Architecture, dropout: float) -> None:
        super().__init__()
        width, inner = model.width, model.tree_width
        self.convolution = model.tree_lstm and model.convolution
        self.tree_lstm = model.tree_lstm and not model.convolution
        self.labels = nn.Parameter(torch.randn(1 + labels, width) * 0.05)
        self.register_buffer("pieces", functional.pad(pieces, (0, 0, 1, 0)))
        self.from_pieces = nn.Linear(pieces.shape[1], width, bias=False)
        nn.init.normal_(self.from_pieces.weight, std=0.05 / pieces.shape[1] ** 0.5)
        self.norm = nn.LayerNorm(width)
        if self.convolution:
            self.message, self.phrase = nn.Linear(width, inner), nn.Linear(width + inner, inner)
        else:
            self.up, self.down = nn.LSTMCell(width, inner), nn.LSTMCell(inner, inner)
        self.views = nn.Linear(width + inner * (3 if self.convolution else 2 * self.tree_lstm), 2 * width)
        self.crossing = nn.Linear(self.views.in_features, 1)
        nn.init.constant_(self.crossing.bias, -4.0)
        self.dropout = Dropout(dropout)

    def table(self) -> Tensor:
        """[rows, width]: one table for serving, with the pieces' projection folded in."""
        return torch.cat([self.labels[:1] * 0, self.labels[1:], self.from_pieces(self.pieces[1:])])

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The views [2 * tokens, width], and the log-odds that each token's arc crosses [tokens]."""
        labels = functional.embedding_bag(batch.rows[:, LEMMA:], self.labels, mode="sum", padding_idx=0)
        pieces = self.pieces[(batch.rows[:, :LEMMA] - len(self.labels) + 1).clamp(min=0)].sum(1)
        states = self.dropout(self.norm(labels + self.from_pieces(pieces)))  # [tokens, width]
        if self.convolution:
            states = self._convolve(states, batch.heads)
        elif self.tree_lstm:
            up = self._upwards(states, batch)
            down = self._downwards(up, batch)
            states = torch.cat([states, self.dropout(torch.cat([up, down], 1))], 1)
        return self.views(states).view(2 * len(states), -1), self.crossing(states)[:, 0]

    def _convolve(self, words: Tensor, heads: Tensor) -> Tensor:
        """A word, its phrase, that phrase summed with its dependents' phrases, and its head's phrase."""
        messages = self.message(words).relu()
        below = messages.index_add(0, heads, messages)
        phrases = self.dropout(self.phrase(torch.cat([words, below], 1)).relu())
        around = phrases.index_add(0, heads, phrases), phrases.index_select(0, heads)
        return torch.cat([words, phrases, *around], 1)

    def _upwards(self, inputs: Tensor, batch: Batch) -> Tensor:
        """A token's previous state is the sum of its dependents' states."""
        levels = _input_gates(self.up, inputs).split(batch.level_sizes)
        states = [_step(self.up, levels[-1], None)]
        for gates, parents in zip(levels[-2::-1], batch.parents[:0:-1], strict=True):
            summed = gates.new_zeros(len(gates), states[-1].shape[1]).index_add_(0, parents, states[-1])
            states.append(_step(self.up, gates, summed))
        return torch.cat(states[::-1])[:, : self.up.hidden_size]

    def _downwards(self, inputs: Tensor, batch: Batch) -> Tensor:
        """For each token, the state after reading from the root down to its head."""
        levels = _input_gates(self.down, inputs).split(batch.level_sizes)
        states = _step(self.down, levels[0], None)
        above = [states]
        for depth in range(1, len(levels)):
            above.append(states.index_select(0, batch.parents[depth]))
            if depth + 1 < len(levels):
                states = _step(self.down, levels[depth], above[-1] if depth % LONGEST_PATH else None)
        return torch.cat(above)[:, : self.down.hidden_size]


def _input_gates(lstm: nn.LSTMCell, inputs: Tensor) -> Tensor:
    return functional.linear(inputs, lstm.weight_ih, lstm.bias_ih + lstm.bias_hh)


def _step(lstm: nn.LSTMCell, gates: Tensor, previous: Tensor | None) -> Tensor:
    """A plain LSTM step, which ONNX Runtime does in one operator. A state is [tokens, hidden ⊕ cell]."""
    size = lstm.hidden_size
    if previous is not None:
        hidden, carried = previous.chunk(2, 1)
        gates = torch.addmm(gates, hidden, lstm.weight_hh.T)
    enter, forget, _, leave = gates.sigmoid().chunk(4, 1)
    cell = enter * gates[:, 2 * size : 3 * size].contiguous().tanh()
    if previous is not None:
        cell = cell + forget * carried
    return torch.cat([leave * cell.tanh(), cell], 1)


class SiblingAttention(nn.Module):
    """Each member attends to the others of its group. One head, and no more operators than that needs."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.query = nn.Linear(width, width)
        self.expand, self.contract = nn.Linear(2 * width, 2 * width), nn.Linear(2 * width, width, bias=False)
        self.dropout = Dropout(dropout)

    def forward(self, states: Tensor, members: Members) -> Tensor:
        normed = self.norm(states)
        grid, queries = _to_grid(normed, members), _to_grid(self.query(normed), members)
        affinity = torch.baddbmm(
            members.mask, queries, grid.transpose(1, 2), alpha=1 / states.shape[1] ** 0.5
        )
        others = (affinity.softmax(2) @ grid).flatten(0, 1).index_select(0, members.cells)
        change: Tensor = self.contract(self.dropout(self.expand(torch.cat([normed, others], 1)).relu()))
        return states + change


def _to_grid(flat: Tensor, members: Members) -> Tensor:
    """[members, d] to [groups, widest, d]."""
    grid = flat.new_zeros(members.present.numel(), flat.shape[1]).index_copy_(0, members.cells, flat)
    return grid.view(*members.present.shape, -1)


class Biaffine(nn.Module):
    """s(i, j) = (W x(i) + b) · x(j): how well member j follows member i.

    With no attention layer, x(i) and x(j) come from two perceptrons, as in the paper.
    """

    def __init__(self, model: Architecture, dropout: float) -> None:
        super().__init__()
        width = model.width
        self.roles = nn.Embedding(ROLES, width)
        nn.init.normal_(self.roles.weight, std=0.5)
        self.layers = nn.ModuleList(SiblingAttention(width, dropout) for _ in range(model.attention_layers))
        self.norm = nn.LayerNorm(width)
        self.sides = None if model.attention_layers else nn.Linear(width, 2 * width)
        self.bilinear = nn.Linear(width, width)
        nn.init.zeros_(self.bilinear.weight)
        self.dropout = Dropout(dropout / 2)

    def forward(self, views: Tensor, members: Members) -> Tensor:
        """[groups, widest, widest]; cells that are no arc hold about -IMPOSSIBLE."""
        states = views.index_select(0, members.views) + self.roles(members.roles)  # [members, width]
        for layer in self.layers:
            states = layer(states, members)
        sources = targets = self.norm(states)
        if self.sides:
            sources, targets = self.sides(sources).relu().chunk(2, 1)
        sources, targets = _to_grid(self.bilinear(self.dropout(sources)), members), _to_grid(targets, members)
        return torch.baddbmm(members.mask, sources, targets.transpose(1, 2), alpha=1 / states.shape[1] ** 0.5)


class SwapModel(nn.Module):
    """The log-odds of swap over shift, for every pair of a stack top and a buffer front.

    One LSTM reads the projective order from the left and one from the right. Neither is run again
    after a transition, so one call scores every configuration that the decoder can reach.
    """

    def __init__(self, model: Architecture, dropout: float) -> None:
        super().__init__()
        width = model.swap_width
        self.inputs = nn.Linear(2 * model.width, 2 * width)
        self.rightwards, self.leftwards = nn.LSTM(2 * width, width), nn.LSTM(2 * width, width)
        self.sides = nn.Linear(4 * width, 4 * width)
        self.bilinear, self.alone = nn.Linear(2 * width, 2 * width), nn.Linear(2 * width, 1)
        nn.init.zeros_(self.bilinear.weight)
        nn.init.constant_(self.alone.bias, -3.0)
        self.dropout = Dropout(dropout)

    def forward(self, views: Tensor, orders: Tensor, lengths: Tensor) -> Tensor:
        """`orders` is [longest, sentences] token numbers; the result is [sentences, top, front]."""
        tokens = views.view(len(views) // 2, -1).index_select(0, orders.flatten())
        inputs = self.dropout(self.inputs(tokens).relu()).unflatten(0, orders.shape)
        mirror = (lengths - 1 - torch.arange(len(orders))[:, None]).clamp(min=0), torch.arange(len(lengths))
        context = torch.cat(
            [inputs, self.rightwards(inputs)[0], self.leftwards(inputs[mirror])[0][mirror]], 2
        )
        top, front = self.dropout(self.sides(context).relu()).transpose(0, 1).chunk(2, 2)
        return self.bilinear(top) @ front.transpose(1, 2) + self.alone(top)  # type: ignore[no-any-return]


class Network(nn.Module):
    def __init__(self, labels: int, pieces: Tensor, model: Architecture, dropout: float = 0.0) -> None:
        super().__init__()
        self.encoder = Encoder(labels, pieces, model, dropout)
        self.biaffine = Biaffine(model, dropout)
        self.swap = SwapModel(model, dropout)
