"""The parser's training loop. It writes a checkpoint after every epoch, and resumes from it."""

import json
import logging
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from treeorder.errors import TreeOrderError
from treeorder.readers.conllu import Row, Sentence
from treeorder_export.fitting import rate_share, read_stored, write_checkpoint
from treeorder_export.parse.features import Features, by_length
from treeorder_export.parse.network import Network
from treeorder_export.parse.recipe import ParserRecipe

CHECKPOINT = "parser.pt"
_WARM_UP = 0.04
_PROGRESS_SECONDS = 30
_PADDING = -100

log = logging.getLogger(__name__)


class Checkpoint(NamedTuple):
    recipe: ParserRecipe
    config: dict[str, Any]
    tokenizer: str
    tags: list[str]
    relations: list[str]
    network: Network
    epochs_done: int
    optimizer: dict[str, Any] | None


def load_checkpoint(run: Path) -> Checkpoint:
    stored = read_stored(run / CHECKPOINT)
    network = Network(stored["config"], len(stored["tags"]), len(stored["relations"]))
    network.load_state_dict(stored["network"])
    stored.update(recipe=ParserRecipe(**stored["recipe"]), network=network)
    return Checkpoint(**stored)


def train_parser(recipe: ParserRecipe, sentences: Sequence[Sentence], run: Path) -> Checkpoint:
    checkpoint = _start(recipe, sentences, run)
    network = checkpoint.network
    groups: tuple[list[torch.Tensor], list[torch.Tensor]] = ([], [])
    for name, weights in network.named_parameters():
        if weights.requires_grad:
            groups[not name.startswith("encoder.")].append(weights)
    optimizer = torch.optim.AdamW([{"params": group} for group in groups], betas=(0.9, 0.98), fused=True)
    if checkpoint.optimizer:
        optimizer.load_state_dict(checkpoint.optimizer)

    for epoch in range(checkpoint.epochs_done, recipe.epochs):
        began = time.monotonic()
        loss = _train_epoch(checkpoint, optimizer, sentences, epoch)
        checkpoint = checkpoint._replace(epochs_done=epoch + 1, optimizer=optimizer.state_dict())
        stored = checkpoint._asdict() | {"recipe": recipe.model_dump(), "network": network.state_dict()}
        write_checkpoint(run / CHECKPOINT, stored)
        log.info(
            "epoch %d of %d: loss %.4f, %.0f s", epoch + 1, recipe.epochs, loss, time.monotonic() - began
        )
    return checkpoint


def _start(recipe: ParserRecipe, sentences: Sequence[Sentence], run: Path) -> Checkpoint:
    if (run / CHECKPOINT).exists():
        checkpoint = load_checkpoint(run)
        if checkpoint.recipe != recipe:
            raise TreeOrderError("bad_run", f"{run} holds a parser of another recipe; choose another folder")
        log.info("the parser has done %d of %d epochs", checkpoint.epochs_done, recipe.epochs)
        return checkpoint
    config = json.loads(_fetch(recipe.encoder, "config.json").read_text(encoding="utf-8"))
    tokenizer = _fetch(recipe.encoder, "tokenizer.json").read_text(encoding="utf-8")
    weights = load_file(_fetch(recipe.encoder, "model.safetensors"))
    tags = sorted({_tag(row) for sentence in sentences for row in sentence.rows})
    relations = sorted({row.deprel for sentence in sentences for row in sentence.rows})
    torch.manual_seed(recipe.seed)
    network = Network(config, len(tags), len(relations))
    named = {name.removeprefix("bert."): value for name, value in weights.items()}
    if missing := network.encoder.load_state_dict(named, strict=False).missing_keys:
        raise TreeOrderError("bad_recipe", f"{recipe.encoder} is not a BERT model: it lacks {missing[0]}")
    run.mkdir(parents=True, exist_ok=True)
    return Checkpoint(recipe, config, tokenizer, tags, relations, network, 0, None)


def _fetch(encoder: str, file: str) -> Path:
    if (Path(encoder) / file).is_file():
        return Path(encoder) / file
    try:
        return Path(hf_hub_download(encoder, file))
    except (OSError, ValueError) as error:
        raise TreeOrderError("bad_recipe", f"cannot get {file} of the encoder {encoder}: {error}") from None


def _tag(row: Row) -> str:
    return f"{row.upos}\t{row.feats}"


def _train_epoch(
    checkpoint: Checkpoint, optimizer: torch.optim.Optimizer, sentences: Sequence[Sentence], epoch: int
) -> float:
    recipe, network = checkpoint.recipe, checkpoint.network.train()
    features = Features(checkpoint.tokenizer)
    tag_ids = {tag: at for at, tag in enumerate(checkpoint.tags)}
    relation_ids = {relation: at for at, relation in enumerate(checkpoint.relations)}
    # Seeded by epoch, so that a resumed run equals an unbroken one.
    random = np.random.default_rng([recipe.seed, epoch])
    lengths = [len(sentence.rows) for sentence in sentences]
    batches = by_length(lengths, recipe.batch_words, random.permutation(len(lengths)).tolist())

    total, reported = 0.0, time.monotonic()
    for step, number in enumerate(random.permutation(len(batches))):
        done = (epoch + (step + 0.5) / len(batches)) / recipe.epochs
        for group, rate in zip(optimizer.param_groups, (recipe.encoder_rate, recipe.head_rate), strict=True):
            group["lr"] = rate * rate_share(done, _WARM_UP)
        chosen = [sentences[at].rows for at in batches[number]]
        answers = [
            torch.tensor([(tag_ids[_tag(row)], row.head, relation_ids[row.deprel]) for row in rows])
            for rows in chosen
        ]
        gold = pad_sequence(answers, batch_first=True, padding_value=_PADDING)  # [B, N, 3]
        tags, arcs, states = network(features.batch([[row.form for row in rows] for rows in chosen]))
        relations = network.relations(states, gold[..., 1].clamp(min=0))
        losses = [
            cross_entropy(scores.flatten(0, 1), gold[..., column].flatten(), reduction="sum")
            for column, scores in enumerate((tags, arcs, relations))
        ]
        loss = torch.stack(losses).sum()
        optimizer.zero_grad()
        (loss / recipe.batch_words).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimizer.step()
        total += loss.item()
        if time.monotonic() > reported + _PROGRESS_SECONDS:
            log.info("epoch %d: batch %d of %d", epoch + 1, step + 1, len(batches))
            reported = time.monotonic()
    return total / sum(lengths)
