"""The three networks of Upasani et al. (MSR 2019), from a bracketed tree to the same tree in order.

Each writes one symbol a step: p(y) = g · generate(y) + (1 − g) · Σ attention on the marks written y.
Only `copy` has the gate g; it is 1 in the others. `generate` is a softmax over the input's own symbols.

A guided network also knows which mark it wrote: p(mark) = p(y) · the mark's share of y's attention.
The decoder reads that mark's encoding next, and attention sees which marks are spent. Its input's
brackets are labelled with their depth, their word and their head's word.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from treeorder.order.features import LEMMA, RELATION, UPOS
from treeorder_export.order.batches import Batch
from treeorder_export.order.network import Dropout, Encoder
from treeorder_export.research.baselines.brackets import PARTS, serialize, shuffled, symbols_of
from treeorder_export.research.baselines.inputs import Arrangement, Input
from treeorder_export.research.baselines.recipe import BaselineRecipe

_NEVER = -1e4
_TINY = 1e-30
_DEPTHS = 16


class Memory(NamedTuple):
    """An encoded batch. All but `symbols` and the masks are [sentences, marks, width], by mark number."""

    states: Tensor
    embedded: Tensor
    fed: Tensor  # what the decoder reads after it writes the mark
    symbols: Tensor  # [sentences, 1, marks]
    any_mark: Tensor  # [sentences, 1, marks] 0, and _NEVER for padding
    first_mark: Tensor  # likewise, 0 for the first mark of each symbol


class Seq2Seq(nn.Module):
    def __init__(self, labels: int, recipe: BaselineRecipe) -> None:
        super().__init__()
        width, hidden, kind = recipe.model.width, recipe.baseline.hidden, recipe.baseline.kind
        self.guided = recipe.baseline.guided
        self.dropout = Dropout(recipe.training.dropout)
        self.tree: Encoder | None = None
        if kind == "tree2seq":
            self.tree = Encoder(labels, torch.zeros(0, 1), recipe.model, recipe.training.dropout)
            self.labels = self.tree.labels
            self.from_encoder = nn.Linear(2 * width, PARTS * width)
        else:
            self.labels = nn.Parameter(torch.randn(1 + labels, width) * 0.05)
            self.directions = nn.ModuleList(nn.LSTM(width, hidden // 2, batch_first=True) for _ in range(2))
            self.from_encoder = nn.Linear(hidden, width)
        self.closing, self.opening_input = (nn.Parameter(torch.randn(width) * 0.05) for _ in range(2))
        self.norm = nn.LayerNorm(width)
        if self.guided:
            self.bracket_labels = nn.Linear(4 * width, PARTS * width)
            self.depths = nn.Embedding(PARTS * _DEPTHS, width)
            nn.init.normal_(self.depths.weight, std=0.5)
            self.coverage = nn.Linear(hidden + width, 1)
        self.decoder = nn.LSTM(width, hidden, batch_first=True)
        self.query, self.output = nn.Linear(hidden + width, width), nn.Linear(hidden + width, width)
        self.gate = nn.Linear(width, 1) if kind == "copy" else None

    def encode(self, inputs: Sequence[Input], batch: Batch, random: np.random.Generator) -> Memory:
        """`random` picks the order in which a sequence encoder reads siblings."""
        places = _padded(batch.places)  # [sentences, tokens]
        words, relations = (
            self.norm(functional.embedding_bag(rows, self.labels, mode="sum", padding_idx=0))
            for rows in (batch.rows[:, LEMMA:RELATION], batch.rows[:, RELATION:UPOS])
        )

        def by_mark(by_token: Tensor) -> Tensor:
            return by_token.index_select(0, places.flatten()).view(len(inputs), PARTS * places.shape[1], -1)

        embedded = source = by_mark(
            torch.cat([relations, words, self.norm(self.closing).expand_as(words)], 1)
        )
        if self.guided:
            source = source + by_mark(self._label(torch.cat([relations, words], 1), batch))
        source = self.dropout(source)
        if self.tree:
            states = source + by_mark(self.from_encoder(self.tree(batch)[0].view(len(words), -1)))
        else:
            states = source + self.from_encoder(
                self._read(source, [shuffled(i.tree, random) for i in inputs])
            )

        symbols = _padded([symbols_of(item.tree) for item in inputs])[:, None]
        marks = torch.arange(symbols.shape[2])
        padding = marks >= torch.tensor([PARTS * len(place) for place in batch.places])[:, None, None]
        fed = states if self.guided else source
        return Memory(states, embedded, fed, symbols, padding * _NEVER, (symbols != marks) * _NEVER)

    def _label(self, tokens: Tensor, batch: Batch) -> Tensor:
        """[tokens, PARTS * width]: what ties a token's marks to each other, and to its head's."""
        levels = tokens.split(batch.level_sizes)
        heads = [level.index_select(0, up) for level, up in zip(levels, batch.parents[1:], strict=False)]
        pairs = torch.cat([tokens, torch.cat([torch.zeros_like(levels[0]), *heads])], 1)
        depths = torch.arange(len(levels)).repeat_interleave(torch.tensor(batch.level_sizes))
        nesting: Tensor = self.depths(PARTS * (depths[:, None] % _DEPTHS) + torch.arange(PARTS))
        return nesting.flatten(1).add(self.bracket_labels(pairs))

    def _read(self, source: Tensor, strings: list[list[int]]) -> Tensor:
        """A bidirectional LSTM over each string. Its states are put back in the order of mark numbers."""
        sentences, longest, _ = source.shape
        sides = []
        for lstm, step in zip(self.directions, (1, -1), strict=True):
            order = torch.tensor([[*string[::step], *range(len(string), longest)] for string in strings])
            order = (order + longest * torch.arange(sentences)[:, None]).flatten()
            states = lstm(source.flatten(0, 1).index_select(0, order).view_as(source))[0]
            sides.append(states.flatten(0, 1).index_select(0, order.argsort()))
        return torch.cat(sides, 1).view(sentences, longest, -1)

    def next_marks(
        self, memory: Memory, hidden: Tensor, fed: Tensor, spent: Tensor, wanted: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The log-probability and log-attention of the `wanted` marks, which are [sentences, steps, any].

        `hidden` and `fed` are each step's decoder state and input; `spent` is [sentences, steps, marks].
        """
        scale = memory.states.shape[2] ** -0.5
        state = torch.cat([hidden, fed], 2)
        affinity = torch.baddbmm(memory.any_mark, self.query(state), memory.states.mT, alpha=scale)
        if self.guided:
            affinity = affinity + self.coverage(state) * spent
        log_attention = affinity.log_softmax(2)
        attention = log_attention.exp()
        output = self.output(torch.cat([hidden, attention @ memory.states], 2))
        generated = torch.baddbmm(memory.first_mark, output, memory.embedded.mT, alpha=scale).softmax(2)

        symbols = memory.symbols.expand_as(attention)
        asked = symbols.gather(2, wanted)
        copied = torch.zeros_like(attention).scatter_add(2, symbols, attention).gather(2, asked)
        chances = generated.gather(2, asked)
        if self.gate:
            chances = torch.lerp(copied, chances, self.gate(output).sigmoid())
        scores, attended = (chances + _TINY).log(), log_attention.gather(2, wanted)
        return scores + attended - (copied + _TINY).log() if self.guided else scores, attended

    def log_probabilities(self, memory: Memory, answers: Sequence[Arrangement]) -> tuple[Tensor, Tensor]:
        """For each answer, the sums of `next_marks`. The memory has a sentence for each, or one for all."""
        memory = Memory(*(part.expand(len(answers), -1, -1) for part in memory))
        marks = _padded([serialize(answer) for answer in answers])  # [sentences, steps]
        read = memory.fed.gather(1, marks[:, :-1, None].expand(-1, -1, memory.fed.shape[2]))
        fed = torch.cat([self.opening_input.expand(len(marks), 1, -1), read], 1)
        written = torch.zeros(*marks.shape, marks.shape[1]).scatter_(2, marks[:, :, None], 1.0)
        hidden = self.dropout(self.decoder(fed)[0])
        scores, attended = self.next_marks(
            memory, hidden, fed, written.cumsum(1) - written, marks[:, :, None]
        )
        present = memory.any_mark.mT == 0
        return (scores * present).sum((1, 2)), (attended * present).sum((1, 2))

    def loss(
        self,
        inputs: Sequence[Input],
        batch: Batch,
        answers: Sequence[Arrangement],
        random: np.random.Generator,
    ) -> Tensor:
        scores, attended = self.log_probabilities(self.encode(inputs, batch, random), answers)
        return -((scores + attended) / 2 if self.guided else scores).sum()


def _padded(rows: Sequence[Sequence[int] | np.ndarray]) -> Tensor:
    grid = np.zeros((len(rows), max(map(len, rows))), np.int64)
    for cells, row in zip(grid, rows, strict=True):
        cells[: len(row)] = row
    return torch.from_numpy(grid)
