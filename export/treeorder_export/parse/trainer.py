"""The parser's training loop. It writes a checkpoint after every epoch, and resumes from it."""

import logging
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from treeorder.errors import TreeOrderError
from treeorder_export.fitting import read_stored, write_checkpoint
from treeorder_export.parse.examples import Example
from treeorder_export.parse.fragments import Fragments
from treeorder_export.parse.network import Network
from treeorder_export.parse.slots import has_count, with_slots
from treeorder_export.parse.trees import without

CHECKPOINT = "parser.pt"
_WARM_UP = 0.15  # of an epoch
_WEIGHT_DECAY = 0.05
_TABLE_RATE = 2.0  # times the others': a row is seldom in a batch
_LONGEST = 100
_WITHOUT_FINAL_STOP = 0.12
_PROGRESS_SECONDS = 60
_IGNORED = -100

log = logging.getLogger(__name__)


class Course(NamedTuple):
    """`gentle_rate` is for pretrained weights. The others are as in a recipe's `[parser]`."""

    seed: int
    epochs: int
    batch_words: int
    rate: float
    slots: float = 0.0
    restart: int = 0
    gentle_rate: float = 0.0
    fragments: float = 0.0
    language: str = ""


class Portion(NamedTuple):
    """A source's sentences, and how much of them an epoch sees."""

    examples: Sequence[Example]
    share: float = 1.0


class Trainer:
    def __init__(self, network: Network, portions: Sequence[Portion], course: Course) -> None:
        self._network, self._portions, self._course = network, portions, course
        self._tags = {tag: at for at, tag in enumerate(network.labels.tags)}
        self._relations = {relation: at for at, relation in enumerate(network.labels.relations)}
        self._number_tag = next((tag for tag in network.labels.tags if tag.startswith("NUM")), "NUM")
        self._optimizer = _optimizer(network, course)

    def train(self, run: Path, settings: str) -> None:
        """`settings` describes the run, so that another is not resumed in its place."""
        identity = f"{settings} {self._course.seed} {[(len(e), share) for e, share in self._portions]}"
        for epoch in range(self._resume(run, identity), self._course.epochs):
            began = time.process_time()
            loss = self._train_epoch(epoch)
            stored = {
                "identity": identity,
                "epochs_done": epoch + 1,
                "network": self._network.state_dict(),
                "optimizer": self._optimizer.state_dict(),
            }
            write_checkpoint(run / CHECKPOINT, stored)
            seconds = time.process_time() - began
            log.info(
                "parser epoch %d of %d: loss %.4f, %.0f s", epoch + 1, self._course.epochs, loss, seconds
            )
        self._network.eval()

    def _resume(self, run: Path, identity: str) -> int:
        run.mkdir(parents=True, exist_ok=True)
        if not (run / CHECKPOINT).exists():
            return 0
        stored = read_stored(run / CHECKPOINT)
        if stored.get("identity") != identity:
            message = f"{run} holds a parser of another recipe, treebank or release; choose another folder"
            raise TreeOrderError("bad_run", message)
        self._network.load_state_dict(stored["network"])
        self._optimizer.load_state_dict(stored["optimizer"])
        log.info("the parser has done %d of %d epochs", stored["epochs_done"], self._course.epochs)
        return int(stored["epochs_done"])

    def _train_epoch(self, epoch: int) -> float:
        course = self._course
        # Seeded by epoch, so that a resumed run equals an unbroken one.
        random = Random(f"{course.seed} {epoch}")
        torch.manual_seed(random.getrandbits(32))
        drawn = self._draw(epoch, random)
        examples = [self._vary(example, random) for example in drawn] + self._fragments(drawn, random)
        batches = _batches(examples, course.batch_words, random)
        self._network.train()
        end = course.restart if epoch < course.restart < course.epochs else course.epochs
        total, reported = 0.0, time.monotonic()
        for step, batch in enumerate(batches):
            share = _rate_share(epoch + (step + 0.5) / len(batches), end)
            loss = self._loss(batch)
            self._network.zero_grad()
            (loss / course.batch_words).backward()
            nn.utils.clip_grad_norm_(self._network.parameters(), 1.0, foreach=True)
            for group in self._optimizer.param_groups:
                group["lr"] = group["peak"] * share
            self._optimizer.step()
            total += loss.item()
            if time.monotonic() > reported + _PROGRESS_SECONDS:
                log.info("parser epoch %d: batch %d of %d", epoch + 1, step + 1, len(batches))
                reported = time.monotonic()
        return total / max(sum(map(len, examples)), 1)

    def _draw(self, epoch: int, random: Random) -> list[Example]:
        """Each source goes on where the last epoch left it, so that all of it is seen."""
        drawn = []
        for examples, share in self._portions:
            order = Random(self._course.seed).sample(examples, len(examples))
            size = max(round(share * len(order)), 1)
            drawn += [order[at % len(order)] for at in range(epoch * size, (epoch + 1) * size)]
        # Counts are what templates most need read rightly, so their sentences come more often.
        drawn += [e for e in drawn if random.random() < self._course.slots and len(e) < 20 and has_count(e)]
        return [example for example in drawn if len(example) <= _LONGEST]

    def _vary(self, example: Example, random: Random) -> Example:
        slots = self._course.slots
        if random.random() < slots or (has_count(example) and random.random() < slots):
            example = with_slots(example, self._number_tag, random)
        last = len(example)
        stopped = example[-1].relation == "punct" and all(word.head != last for word in example)
        if slots and stopped and last > 1 and random.random() < _WITHOUT_FINAL_STOP:
            example = without(example, {last})
        return example

    def _fragments(self, examples: Sequence[Example], random: Random) -> list[Example]:
        course = self._course
        if not course.fragments:
            return []
        fragments = Fragments(examples, course.language, self._number_tag, random)
        return [
            with_slots(each, self._number_tag, random) if random.random() < 2 * course.slots else each
            for each in fragments.make(round(course.fragments * len(examples)))
        ]

    def _loss(self, batch: Sequence[Example]) -> Tensor:
        table = np.full((len(batch), max(map(len, batch)), 3), _IGNORED)  # [B, N, (tag, head, relation)]
        for at, example in enumerate(batch):
            table[at, : len(example)] = [
                (self._tags.get(word.tag, _IGNORED), word.head, self._relations.get(word.relation, _IGNORED))
                for word in example
            ]
        tags, arcs, below, above = self._network([[word.form for word in example] for example in batch])
        gold = torch.from_numpy(table).to(tags.device)
        relations = self._network.relations(
            below, above.gather(1, gold[..., 1:2].clamp(min=0).expand_as(below))
        )
        losses = [
            cross_entropy(scores.flatten(0, 1), gold[..., column].flatten(), reduction="sum")
            for column, scores in enumerate((tags, arcs, relations))
        ]
        return torch.stack(losses).sum()


def _rate_share(done: float, epochs: int) -> float:
    """Of the peak rate, after `done` epochs: it holds through the first epoch, then falls to zero."""
    return min(done / _WARM_UP, 1, (epochs - done) / max(epochs - 1, 1 - _WARM_UP))


def _optimizer(network: Network, course: Course) -> torch.optim.Optimizer:
    gentle = network.encoder.gentle_parameters()
    tables = [module.weight for module in network.modules() if isinstance(module, nn.EmbeddingBag)]
    taken = {id(weights) for weights in (*gentle, *tables)}
    others = [w for w in network.parameters() if w.requires_grad and id(w) not in taken]
    groups = [
        {"params": gentle, "peak": course.gentle_rate},
        {"params": tables, "peak": _TABLE_RATE * course.rate, "weight_decay": _WEIGHT_DECAY},
        {"params": others, "peak": course.rate, "weight_decay": _WEIGHT_DECAY},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def _batches(examples: list[Example], words: int, random: Random) -> list[list[Example]]:
    """Of about `words` words and of like length, in a random order."""
    batches: list[list[Example]] = []
    for example in sorted(random.sample(examples, len(examples)), key=len):
        if not batches or (len(batches[-1]) + 1) * (len(example) + 1) > words:
            batches.append([])
        batches[-1].append(example)
    random.shuffle(batches)
    return batches
