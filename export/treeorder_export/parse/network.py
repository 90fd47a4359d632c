"""A tagger and a biaffine parser (Dozat and Manning, 2017) over any encoder."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from treeorder.parse.annotator import Scores
from treeorder_export.parse.examples import Labels

ARC_WIDTH = 128
RELATION_WIDTH = 64
FARTHEST = 16
BARRED = -1e4


class Encoder(nn.Module):
    """Takes sentences of words to states [B, 1 + N, width], where position 0 is the root."""

    width: int

    def gentle_parameters(self) -> list[nn.Parameter]:
        """Pretrained weights, which learn at a rate of their own."""
        return []


class Network(nn.Module):
    tag_parts: Tensor  # [parts, tags]

    def __init__(self, encoder: Encoder, labels: Labels) -> None:
        super().__init__()
        self.encoder, self.labels = encoder, labels
        # A tag scores the sum of its parts, so that a rare combination of features learns from common ones.
        tags = [set(tag.split()) for tag in labels.tags]
        parts = sorted(set().union(*tags))
        self.register_buffer("tag_parts", torch.tensor([[float(p in tag) for tag in tags] for p in parts]))
        self.tagger = nn.Linear(encoder.width, len(parts))
        self.tag_bias = nn.Parameter(-torch.arange(1.0, len(tags) + 1).log())
        self.roles = nn.Linear(encoder.width, 2 * ARC_WIDTH + 2 * RELATION_WIDTH)
        self.biaffine = nn.Linear(ARC_WIDTH, ARC_WIDTH)
        self.distances = nn.Linear(ARC_WIDTH, 2 * FARTHEST + 2)
        self.labeller = nn.Linear(3 * RELATION_WIDTH, len(labels.relations))
        nn.init.zeros_(self.biaffine.weight)

    def forward(self, sentences: Sequence[Sequence[str]]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Tag scores [B, N, tags], arc scores [B, N, 1 + N heads], and the two inputs of `relations`."""
        states = self.encoder(sentences)
        tags = self.tagger(states[:, 1:]) @ self.tag_parts + self.tag_bias
        roles = nn.functional.leaky_relu(self.roles(states), 0.1)  # [B, 1 + N, roles]
        dependents, heads, below, above = roles.split([ARC_WIDTH] * 2 + [RELATION_WIDTH] * 2, -1)
        dependents = dependents[:, 1:]

        positions = torch.arange(states.shape[1], device=states.device)
        lengths = torch.tensor([len(words) for words in sentences], device=states.device)
        offsets = positions - positions[1:, None]  # [N, 1 + N]
        buckets = (offsets.clamp(-FARTHEST, FARTHEST) + FARTHEST + 1) * (positions > 0)
        arcs = self.biaffine(dependents) @ heads.transpose(1, 2) / 4
        arcs = arcs + self.distances(dependents).gather(2, buckets.expand(len(arcs), -1, -1))
        barred = (offsets == 0) | (positions > lengths[:, None, None])
        return tags, arcs.masked_fill(barred, BARRED), below[:, 1:], above

    def relations(self, below: Tensor, above: Tensor) -> Tensor:
        """Relation scores [..., relations] of dependents under heads."""
        below, above = torch.broadcast_tensors(below, above)
        scores: Tensor = self.labeller(torch.cat([below, above, below * above], -1))
        return scores

    @torch.inference_mode()
    def score(self, sentences: Sequence[Sequence[str]]) -> Scores:
        """What the exported graph gives."""
        tags, arcs, below, above = self(sentences)
        chances, relations = self.relations(below[:, :, None], above[:, None]).softmax(-1).max(-1)
        outputs = (tags.argmax(-1), arcs.log_softmax(-1), relations, chances)
        return Scores(*(output.cpu().numpy() for output in outputs))
