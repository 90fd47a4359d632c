"""Measures the guesser against a character sequence-to-sequence model with attention, on held-out lemmas.

python -m treeorder_export.research.compare_guessers TREEBANK --language en
"""

import argparse
import time
import zlib
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from treeorder.words.guesser import Guesser
from treeorder_export.treebank import read_treebank
from treeorder_export.words.evidence import Example
from treeorder_export.words.guesser import export_guesser, train_guesser
from treeorder_export.words.recipe import WordsRecipe
from treeorder_export.words.training import learn_tables

_PADDING, _START, _END = 0, 1, 2
_LONGEST = 24
_BATCH = 64
Guess = Callable[[Sequence[tuple[str, str]]], list[str]]


class Seq2Seq(nn.Module):
    """A bidirectional LSTM reads features and letters; an LSTM writes letters, attending to its states."""

    def __init__(self, examples: Sequence[Example], width: int = 64) -> None:
        super().__init__()
        seen = {symbol for e in examples for symbol in (*e.lemma, *e.form, *e.cell.split("|"))}
        self.symbols = ["", "", "", *sorted(seen)]
        self.numbers = {symbol: number for number, symbol in enumerate(self.symbols)}
        self.embed = nn.Embedding(len(self.symbols), width)
        self.encoder = nn.LSTM(width, width, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTM(width, 2 * width, batch_first=True)
        self.query = nn.Linear(2 * width, 2 * width)
        self.output = nn.Sequential(
            nn.Linear(4 * width, 2 * width), nn.Tanh(), nn.Linear(2 * width, len(self.symbols))
        )

    def forward(self, source: Tensor, written: Tensor) -> Tensor:
        # [batch, source] and [batch, written] -> [batch, written, symbols]
        lengths = (source != _PADDING).sum(1)
        memory = self.encoder(self.embed(source))[0]
        summary = memory[torch.arange(len(source)), lengths - 1][None]
        states = self.decoder(self.embed(written), (summary, summary))[0]
        scores = (self.query(states) @ memory.mT).masked_fill((source == _PADDING)[:, None], -1e9)
        logits: Tensor = self.output(torch.cat([states, scores.softmax(2) @ memory], 2))
        return logits

    def number(self, rows: Sequence[Sequence[str]], width: int = 0) -> Tensor:
        numbered = [[_START, *(self.numbers[s] for s in row if s in self.numbers), _END] for row in rows]
        width = max(width, *map(len, numbered))
        return torch.tensor([row + [_PADDING] * (width - len(row)) for row in numbered])

    def source(self, requests: Sequence[tuple[str, str]]) -> Tensor:
        return self.number([[*cell.split("|"), *lemma] for lemma, cell in requests], _LONGEST)

    def fit(self, examples: Sequence[Example], steps: int) -> None:
        optimiser = torch.optim.AdamW(self.parameters())
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps + 1, pct_start=0.1)
        for _ in range(steps):
            batch = [examples[n] for n in torch.randint(len(examples), (_BATCH,)).tolist()]
            target = self.number([example.form for example in batch])
            logits = self(self.source([example[:2] for example in batch]), target[:, :-1])
            optimiser.zero_grad()
            torch.autograd.backward(
                nn.functional.cross_entropy(logits.mT, target[:, 1:], ignore_index=_PADDING)
            )
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimiser.step()
            schedule.step()

    def guess(self, requests: Sequence[tuple[str, str]]) -> list[str]:
        source, written = self.source(requests), torch.full((len(requests), 1), _START)
        with torch.no_grad():
            while written.shape[1] < _LONGEST and not (written == _END).any(1).all():
                written = torch.cat([written, self(source, written)[:, -1:].argmax(2)], 1)
        rows = [[*row, _END] for row in written.tolist()]
        return ["".join(self.symbols[number] for number in row[: row.index(_END)]) for row in rows]


def report(name: str, guess: Guess, held_out: Sequence[Example], seconds: float) -> None:
    forms = [
        form
        for n in range(0, len(held_out), _BATCH)
        for form in guess([e[:2] for e in held_out[n : n + _BATCH]])
    ]
    right = sum(form == example.form for form, example in zip(forms, held_out, strict=True))
    print(f"{name}: {100 * right / len(forms):.2f}% of {len(forms)} forms; trained in {seconds:.0f} CPU s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank")
    parser.add_argument("--language", default="en")
    parser.add_argument("--steps", type=int, default=2500, help="of the sequence-to-sequence model")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    recipe = WordsRecipe()
    lessons = learn_tables(read_treebank(options.treebank, options.language), options.language, recipe)
    parts: dict[bool, list[Example]] = {True: [], False: []}
    for example in lessons.examples:
        if len(example.lemma) < _LONGEST - 8:
            parts[zlib.crc32(example.lemma.encode()) % 10 == 0].append(example)
    held_out, training = parts[True], parts[False]

    started = time.process_time()
    classifier = train_guesser(training, lessons.tables, recipe, 0)
    if classifier is None or not held_out:
        parser.error("the treebank has too few inflected words")
    guesser = Guesser(export_guesser(classifier), lessons.tables)
    report("edit classifier", guesser.guess, held_out, time.process_time() - started)

    started = time.process_time()
    seq2seq = Seq2Seq(training)
    seq2seq.fit(training, options.steps)
    report("sequence to sequence", seq2seq.guess, held_out, time.process_time() - started)


if __name__ == "__main__":
    main()
