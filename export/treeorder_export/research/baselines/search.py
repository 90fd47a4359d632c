"""Beam search over a bracketed tree's marks."""

from math import inf

import numpy as np
import torch

from treeorder_export.research.baselines.constraints import Constraint, State
from treeorder_export.research.baselines.seq2seq import Memory, Seq2Seq

# A decoder that may repeat itself may never close its root, so it stops at this many times the input.
_LONGEST = 1.5


def search(network: Seq2Seq, memory: Memory, constraint: Constraint, width: int) -> list[list[int]]:
    """Up to `width` strings for one sentence, by mean log-probability. Each that ends narrows the beam."""
    size = memory.states.shape[1]
    live: list[tuple[list[int], State]] = [([], constraint.start)]
    ended: list[tuple[float, list[int]]] = []
    totals, spent = np.zeros(1, np.float32), torch.zeros(1, size)
    hidden = cell = torch.zeros(1, network.decoder.hidden_size)
    fed, every_mark = network.opening_input[None], torch.arange(size)
    weights = list(network.decoder.parameters())
    # Without guidance the marks of one symbol are the same move.
    moves = (memory.any_mark if network.guided else memory.first_mark).flatten().numpy() == 0
    for step in range(1, int(_LONGEST * size) + 1):
        hidden, cell = torch.lstm_cell(fed, (hidden, cell), *weights)
        wanted = every_mark.expand(1, len(live), -1)
        scores = network.next_marks(memory, hidden[None], fed[None], spent[None], wanted)[0][0].numpy()
        allowed = np.array([constraint.allowed(state) for _, state in live]) & moves
        scores = np.where(allowed, scores + totals[:, None], -inf).ravel()  # [live * marks]
        best = np.argsort(-scores, kind="stable")[: min(width - len(ended), allowed.sum())]
        earlier, live, kept = live, [], []
        for choice in best.tolist():
            (marks, before), mark = earlier[choice // size], choice % size
            if state := constraint.advance(before, mark):
                live.append(([*marks, mark], state))
                kept.append(choice)
            else:
                ended.append((scores[choice] / step, [*marks, mark]))
        if not live:
            break
        parents, written = (torch.from_numpy(part) for part in np.divmod(kept, size))
        totals, fed = scores[kept], memory.fed[0].index_select(0, written)
        hidden, cell = hidden.index_select(0, parents), cell.index_select(0, parents)
        spent = spent.index_select(0, parents).scatter_(1, written[:, None], 1.0)
    ended.sort(key=lambda pair: -pair[0])
    return [marks for _, marks in ended] + [marks for marks, _ in live]
