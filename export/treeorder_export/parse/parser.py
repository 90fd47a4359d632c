"""A trained parser: words in; tags, heads, relations and its confidence out."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import torch

from treeorder_export.parse.features import Features, by_length
from treeorder_export.parse.trainer import Checkpoint

_BATCH_WORDS = 600


class Parse(NamedTuple):
    """`confidence` is the mean, over the words, of the chance that head and relation are both right."""

    upos: list[str]
    feats: list[str]
    heads: list[int]
    relations: list[str]
    confidence: float


class Parser:
    def __init__(self, checkpoint: Checkpoint, quantise: bool) -> None:
        self.identity = checkpoint.recipe.model_dump_json()
        self._features = Features(checkpoint.tokenizer)
        self._tags = [tag.split("\t") for tag in checkpoint.tags]
        self._relations = checkpoint.relations
        self._network = checkpoint.network.eval()
        if quantise:
            with warnings.catch_warnings(action="ignore"):  # torch points to a separate package
                scheme = torch.ao.quantization.per_channel_dynamic_qconfig
                self._network = torch.ao.quantization.quantize_dynamic(
                    self._network, {"encoder.encoder": scheme}
                )

    @torch.inference_mode()
    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        """Each word takes its likeliest head, so arcs may cross, and a doubtful parse may be no tree."""
        parses = {}
        for chosen in by_length([len(words) for words in sentences], _BATCH_WORDS):
            tags, arcs, states = self._network(self._features.batch([sentences[at] for at in chosen]))
            head_chances, heads = arcs.softmax(-1).max(-1)  # [B, N]
            relation_chances, relations = self._network.relations(states, heads).softmax(-1).max(-1)
            columns = (tags.argmax(-1), heads, relations, head_chances * relation_chances)
            for at, *rows in zip(chosen, *(column.tolist() for column in columns), strict=True):
                tag_ids, head_ids, relation_ids, chances = (row[: len(sentences[at])] for row in rows)
                parses[at] = Parse(
                    [self._tags[tag][0] for tag in tag_ids],
                    [self._tags[tag][1] for tag in tag_ids],
                    head_ids,
                    [self._relations[relation] for relation in relation_ids],
                    sum(chances) / len(chances),
                )
        return [parses[at] for at in range(len(sentences))]
