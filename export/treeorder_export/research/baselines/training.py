"""Trains a baseline. Its run folder holds a checkpoint, from which it resumes and is scored."""

import logging
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from treeorder.errors import TreeOrderError
from treeorder_export.corpus import read_corpus
from treeorder_export.fitting import rate_share, write_checkpoint
from treeorder_export.metrics import bleu
from treeorder_export.order.batches import collate
from treeorder_export.order.vocabulary import build_vocabulary
from treeorder_export.research.baselines.inputs import Arrangement, Input, arrange, in_forms, make_input
from treeorder_export.research.baselines.linearizer import Linearizer, first_valid, read_checkpoint
from treeorder_export.research.baselines.recipe import BaselineRecipe
from treeorder_export.research.baselines.run_folder import CHECKPOINT, holds_a_baseline
from treeorder_export.research.baselines.scoring import spell_out
from treeorder_export.treebank import Reference

_TOKENS_A_SENTENCE = 16
_WARM_UP = 0.05

log = logging.getLogger(__name__)


class Lesson(NamedTuple):
    item: Input
    answer: Arrangement


def train_baseline(recipe: BaselineRecipe, data: Path, run: Path) -> dict[str, Any]:
    """The last checkpoint. Its `curve` has each epoch's loss, dev BLEU, and CPU seconds so far."""
    stored = read_checkpoint(run) if holds_a_baseline(run) else {}
    if stored and BaselineRecipe.model_validate(stored["recipe"]) != recipe:
        raise TreeOrderError("bad_run", f"{run} holds a run of another recipe; choose another folder")
    curve = stored.get("curve", [])
    if len(curve) == recipe.training.epochs:
        return stored

    corpus = read_corpus(recipe, data)
    trees = [in_forms(r) if recipe.serialized else r for source in corpus.train for r in source]
    if all(len(reference.order) < 2 for reference in trees):
        raise TreeOrderError("bad_file", "the training data has no sentence of two words or more")
    log.info("%s: %d training sentences", recipe.name, len(trees))
    run.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(recipe.seed)
    if stored:
        log.info("resuming after epoch %d", len(curve))
        linearizer = Linearizer.restore(stored)
    else:
        linearizer = Linearizer(recipe, build_vocabulary(trees, recipe.model, None)[0])
    network = linearizer.network
    optimizer = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=recipe.training.weight_decay, fused=True
    )
    if stored:
        optimizer.load_state_dict(stored["optimizer"])
    lessons = [
        Lesson(make_input(r.tree, linearizer.vocabulary), arrange(r.tree, r.order))
        for r in trees
        if recipe.serialized or len(r.order) > 1
    ]
    sample = random.Random(0).sample(corpus.dev, min(len(corpus.dev), recipe.baseline.curve_sentences))

    for epoch in range(len(curve), recipe.training.epochs):
        began = time.process_time() - (curve[-1]["seconds"] if curve else 0)
        loss = _train_epoch(linearizer, optimizer, lessons, epoch)
        curve.append({"loss": loss, "seconds": time.process_time() - began})
        curve[-1]["bleu"] = _sample_bleu(linearizer, sample)
        stored = {
            "recipe": recipe.model_dump(),
            "vocabulary": linearizer.vocabulary.stored,
            "network": network.state_dict(),
            "optimizer": optimizer.state_dict(),
            "curve": curve,
        }
        write_checkpoint(run / CHECKPOINT, stored)
        report = "loss {loss:.4f}, BLEU {bleu:.2f} on the dev sample, {seconds:.0f} CPU s".format(**curve[-1])
        log.info("epoch %d of %d: %s", epoch + 1, recipe.training.epochs, report)
    return stored


def _train_epoch(
    linearizer: Linearizer, optimizer: torch.optim.Optimizer, lessons: list[Lesson], epoch: int
) -> float:
    network, schedule = linearizer.network.train(), linearizer.recipe.training
    # Seeded by epoch, so that a resumed run equals an unbroken one, and each epoch has new sibling orders.
    generator = np.random.default_rng([linearizer.recipe.seed, epoch])
    torch.manual_seed(int(generator.integers(2**31)))
    batches = _batches(lessons, schedule.batch_sentences * _TOKENS_A_SENTENCE, generator)
    total = 0.0
    for step, chosen in enumerate(batches):
        done = (epoch + (step + 0.5) / len(batches)) / schedule.epochs
        rate = schedule.learning_rate * rate_share(done, _WARM_UP)
        optimizer.param_groups[0]["lr"] = rate
        inputs, answers = zip(*chosen, strict=True)
        batch = collate([item.example for item in inputs], (schedule, generator))
        loss = network.loss(inputs, batch, answers, generator)
        optimizer.zero_grad()
        (loss / len(batch.rows)).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimizer.step()
        total += loss.item()
    return total / sum(len(lesson.item.tree.tokens) for lesson in lessons)


def _batches(lessons: list[Lesson], tokens: int, generator: np.random.Generator) -> list[list[Lesson]]:
    """Batches of about `tokens` tokens, from sentences of like length."""
    lengths = np.array([len(lesson.item.tree.tokens) for lesson in lessons])
    order = np.argsort(lengths + 2 * generator.random(len(lessons)))
    parts = np.split(order, np.flatnonzero(np.diff(np.cumsum(lengths[order]) // tokens)) + 1)
    return [[lessons[at] for at in parts[part]] for part in generator.permutation(len(parts))]


def _sample_bleu(linearizer: Linearizer, sample: Sequence[Reference]) -> float:
    """As the tree-to-tree paper decodes: no hints, its check of brackets, and reranking."""
    linearizer.network.eval()
    outputs = [first_valid(linearizer.decode(reference, "brackets")) for reference in sample]
    return bleu(*spell_out(sample, outputs, forms=linearizer.recipe.serialized))
