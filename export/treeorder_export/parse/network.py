"""A BERT encoder under a tagger and a biaffine parser (Dozat and Manning, 2017)."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import BertConfig, BertModel

from treeorder_export.parse.features import SHAPES, SUFFIXES, Batch

_ARC_WIDTH = 192
_RELATION_WIDTH = 128
_FARTHEST = 24


class Network(nn.Module):
    """The encoder sees one position a word, the mean of its pieces, which saves a fifth of the work."""

    def __init__(self, config: dict[str, Any], tags: int, relations: int) -> None:
        super().__init__()
        # So few epochs do not overfit, and dropout's random numbers are slow on a CPU.
        undropped = config | {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        self.encoder = BertModel(BertConfig(**undropped), add_pooling_layer=False)
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        width = config["hidden_size"]
        self.shapes = nn.Parameter(torch.zeros(SHAPES, width))
        self.suffixes = nn.Embedding(SUFFIXES, 32)
        self.spelling = nn.Linear(32, width, bias=False)
        nn.init.normal_(self.suffixes.weight, std=0.02)
        nn.init.zeros_(self.spelling.weight)
        self.tagger = nn.Linear(width, tags)
        self.roles = nn.Linear(width, 2 * _ARC_WIDTH + 2 * _RELATION_WIDTH)
        self.biaffine = nn.Linear(_ARC_WIDTH, _ARC_WIDTH)
        self.distances = nn.Linear(_ARC_WIDTH, 2 * _FARTHEST + 2)
        self.labeller = nn.Linear(3 * _RELATION_WIDTH, relations)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Tag scores [B, N, tags], arc scores [B, N dependents, 1 + N heads], and states for `relations`."""
        present = (batch.pieces > 0).unsqueeze(-1)  # [B, N + 2, pieces, 1]
        pieces = self.encoder.embeddings.word_embeddings(batch.pieces) * present
        words = pieces.sum(2) / present.sum(2).clamp(min=1).sqrt()
        words = words + self.shapes[batch.shapes] + self.spelling(self.suffixes(batch.suffixes))
        positions = torch.arange(words.shape[1])
        seen = positions < batch.lengths[:, None] + 2
        states = self.encoder(inputs_embeds=words, attention_mask=seen).last_hidden_state[:, :-1]

        roles = nn.functional.gelu(self.roles(states))  # [B, 1 + N, roles]
        dependents, heads = roles[:, 1:, :_ARC_WIDTH], roles[..., _ARC_WIDTH : 2 * _ARC_WIDTH]
        offsets = positions[None, :-1] - positions[1:-1, None]  # [N, 1 + N]
        buckets = offsets.clamp(-_FARTHEST, _FARTHEST) + _FARTHEST + 1
        buckets[:, 0] = 0
        arcs = self.biaffine(dependents) @ heads.transpose(1, 2) / 4
        arcs = arcs + self.distances(dependents).gather(2, buckets.expand(len(arcs), -1, -1))
        barred = (offsets == 0) | (positions[:-1] > batch.lengths[:, None, None])
        return self.tagger(states[:, 1:]), arcs.masked_fill(barred, -1e4), roles[..., 2 * _ARC_WIDTH :]

    def relations(self, states: Tensor, heads: Tensor) -> Tensor:
        """Relation scores [B, N, relations] of each word under its head [B, N]."""
        below = states[:, 1:, :_RELATION_WIDTH]
        above = states[..., _RELATION_WIDTH:].gather(1, heads[..., None].expand_as(below))
        scores: Tensor = self.labeller(torch.cat([below, above, below * above], -1))
        return scores
