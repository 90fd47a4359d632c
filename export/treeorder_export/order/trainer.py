"""The training loop. A run folder holds a checkpoint, written after every epoch, from which it resumes."""

import hashlib
import logging
import math
import time
from collections.abc import Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from treeorder.bundle import Bundle
from treeorder.errors import TreeOrderError
from treeorder.order.features import Vocabulary
from treeorder_export.fitting import rate_share, read_stored, write_checkpoint
from treeorder_export.order.batches import Example, collate, make_example
from treeorder_export.order.losses import batch_loss, tour_loss
from treeorder_export.order.network import Network
from treeorder_export.order.restore import restore
from treeorder_export.order.vocabulary import build_vocabulary
from treeorder_export.recipe import Recipe, Source
from treeorder_export.treebank import Reference

CHECKPOINT = "checkpoint.pt"
_TREES = "trees.sha256"
_TOKENS_A_SENTENCE = 16
_WARM_UP = 0.05
_PROGRESS_SECONDS = 30

log = logging.getLogger(__name__)


class Checkpoint(NamedTuple):
    recipe: Recipe
    vocabulary: Vocabulary
    network: Network
    epochs_done: int
    optimizer: dict[str, Any] | None


def load_checkpoint(run: Path) -> Checkpoint:
    stored = read_stored(run / CHECKPOINT)
    recipe, vocabulary = Recipe.model_validate(stored["recipe"]), Vocabulary(stored["vocabulary"])
    network = _network(recipe, vocabulary, stored["network"]["encoder.pieces"][1:])
    network.load_state_dict(stored["network"])
    return Checkpoint(recipe, vocabulary, network, stored["epochs_done"], stored["optimizer"])


def train_order(
    recipe: Recipe,
    sources: Sequence[Sequence[Reference]],
    dev: Sequence[Reference],
    run: Path,
    base: Bundle | None = None,
) -> None:
    """`sources` holds the trees of each of the recipe's training sources; `base` is a bundle to fine-tune."""
    sources = [trees if source.share else [] for source, trees in zip(recipe.train, sources, strict=True)]
    _, vocabulary, network, epochs_done, optimizer_state = _start(recipe, sources, run, base)
    schedule = recipe.training
    *pools, held_out = [
        [make_example(r, vocabulary, recipe.model.scopes) for r in references if len(r.order) > 1]
        for references in (*sources, dev)
    ]
    if not any(pools):
        raise TreeOrderError("bad_file", "the training data has no sentence of two words or more")
    optimizer = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True
    )
    if optimizer_state:
        optimizer.load_state_dict(optimizer_state)

    for epoch in range(epochs_done, schedule.epochs):
        began = time.monotonic()
        loss = _train_epoch(network, optimizer, recipe, pools, epoch)
        stored = {
            "recipe": recipe.model_dump(),
            "vocabulary": vocabulary.stored,
            "network": network.state_dict(),
            "optimizer": optimizer.state_dict(),
            "epochs_done": epoch + 1,
        }
        write_checkpoint(run / CHECKPOINT, stored)
        report = f"loss {loss:.4f}, dev loss {_dev_loss(network, held_out, schedule.objective):.4f}"
        log.info("epoch %d of %d: %s, %.0f s", epoch + 1, schedule.epochs, report, time.monotonic() - began)


def _start(
    recipe: Recipe, sources: Sequence[Sequence[Reference]], run: Path, base: Bundle | None
) -> Checkpoint:
    fingerprint = _fingerprint(sources)
    if (run / CHECKPOINT).exists():
        checkpoint = load_checkpoint(run)
        if checkpoint.recipe != recipe:
            raise TreeOrderError("bad_run", f"{run} holds a run of another recipe; choose another folder")
        if (run / _TREES).exists() and (run / _TREES).read_text() != fingerprint:
            message = f"the training data has changed since {run} was started; delete it or choose another"
            raise TreeOrderError("bad_run", message)
        log.info("resuming after epoch %d", checkpoint.epochs_done)
        return checkpoint
    run.mkdir(parents=True, exist_ok=True)
    (run / _TREES).write_text(fingerprint)
    torch.manual_seed(recipe.seed)
    references = [reference for source in sources for reference in source]
    vocabulary, pieces = build_vocabulary(references, recipe.model, None if base else recipe.vectors)
    if base:
        return Checkpoint(recipe, *restore(base, vocabulary, recipe), 0, None)
    return Checkpoint(recipe, vocabulary, _network(recipe, vocabulary, pieces), 0, None)


def _fingerprint(sources: Sequence[Sequence[Reference]]) -> str:
    digest = hashlib.sha256()
    for reference in chain.from_iterable(sources):
        words = [
            (token.lemma, token.deprel, token.upos, token.feats.pairs) for token in reference.tree.tokens
        ]
        digest.update(repr((words, reference.tree.heads, reference.order)).encode())
    return digest.hexdigest()


def _network(recipe: Recipe, vocabulary: Vocabulary, pieces: torch.Tensor) -> Network:
    return Network(len(vocabulary.stored["labels"]), pieces, recipe.model, recipe.training.dropout)


def _train_epoch(
    network: Network, optimizer: torch.optim.Optimizer, recipe: Recipe, pools: list[list[Example]], epoch: int
) -> float:
    schedule = recipe.training
    # Seeded by epoch, so that a resumed run equals an unbroken one.
    random = np.random.default_rng([recipe.seed, epoch])
    torch.manual_seed(int(random.integers(2**31)))
    examples = []
    for pool, source in zip(pools, recipe.train, strict=True):
        count = _count(pool, source, epoch)
        cycle = np.random.default_rng(recipe.seed).permutation(len(pool))
        examples += [pool[cycle[at % len(pool)]] for at in range(epoch * count, (epoch + 1) * count)]
    batches = _batches(examples, schedule.batch_sentences * _TOKENS_A_SENTENCE, random)

    # The rate follows the share of all sentences seen, since some sources stop early.
    by_epoch = [sum(map(_count, pools, recipe.train, repeat(e))) for e in range(schedule.epochs)]
    network.train()
    total, reported = 0.0, time.monotonic()
    for step, chosen in enumerate(batches):
        done = (sum(by_epoch[:epoch]) + by_epoch[epoch] * (step + 0.5) / len(batches)) / sum(by_epoch)
        rate = schedule.learning_rate * rate_share(done, _WARM_UP)
        optimizer.param_groups[0]["lr"] = rate
        batch = collate(chosen, (schedule, random))
        loss = batch_loss(network, batch, recipe)
        optimizer.zero_grad()
        (loss / len(batch.rows)).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimizer.step()
        total += loss.item()
        if time.monotonic() > reported + _PROGRESS_SECONDS:
            log.info("epoch %d: batch %d of %d", epoch + 1, step + 1, len(batches))
            reported = time.monotonic()
    return total / sum(len(example.heads) for example in examples)


def _count(pool: list[Example], source: Source, epoch: int) -> int:
    return math.ceil(len(pool) * source.share) if epoch < (source.last_epoch or math.inf) else 0


def _batches(examples: list[Example], tokens: int, random: np.random.Generator) -> list[list[Example]]:
    """Batches of about `tokens` tokens. Trees of like shape go together, to save steps and padding."""
    noise = random.random((len(examples), 2)) * 3
    depths = np.array([example.depths[-1] for example in examples]) + noise[:, 0]
    widths = np.array([np.bincount(example.heads[1:]).max() for example in examples]) + noise[:, 1]
    order = np.lexsort((widths, depths // 2))
    numbers = np.cumsum([len(examples[at].heads) for at in order]) // tokens
    batches = [
        [examples[at] for at in part] for part in np.split(order, np.flatnonzero(np.diff(numbers)) + 1)
    ]
    return [batches[at] for at in random.permutation(len(batches))]


@torch.no_grad()
def _dev_loss(network: Network, examples: list[Example], objective: str) -> float:
    if not examples:
        return math.nan
    network.eval()
    total = 0.0
    for chosen in _batches(examples, 1000, np.random.default_rng(0)):
        batch = collate(chosen)
        members = next(iter(batch.members.values()))
        total += tour_loss(network.biaffine(network.encoder(batch)[0], members), members, objective).item()
    return total / sum(len(example.heads) for example in examples)
