"""The encoder that is small enough to embed: summed feature vectors under BiLSTM layers."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from treeorder.parse.features import END, START, feature_key, word_features
from treeorder_export.parse.examples import Example, learn_labels
from treeorder_export.parse.network import Encoder, Network
from treeorder_export.parse.vocabulary import Vocabulary, learn_vocabulary
from treeorder_export.recipe import ParserSettings

_WORD_DROPOUT = 0.08
_MOST_CACHED = 500_000


class SmallEncoder(Encoder):
    pretrained: Tensor  # [rows, dimensions]

    def __init__(self, vocabulary: Vocabulary, settings: ParserSettings) -> None:
        super().__init__()
        self.keys = vocabulary.keys
        self.width = 2 * settings.hidden + settings.width
        self._dropout = settings.dropout
        self._rows = {key: row for row, key in enumerate(vocabulary.keys)}
        self._cached: dict[str, list[int]] = {}
        self.register_buffer("pretrained", vocabulary.pretrained, persistent=False)
        self.projection = nn.Linear(vocabulary.pretrained.shape[1], settings.width, bias=False)
        self.features = nn.EmbeddingBag(vocabulary.learned, settings.width, mode="sum", padding_idx=0)
        with torch.no_grad():
            self.features.weight *= 0.08
        self.norm = nn.LayerNorm(settings.width)
        inputs = [settings.width, *[2 * settings.hidden] * (settings.layers - 1)]
        self.layers = nn.ModuleList(nn.LSTM(size, settings.hidden, bidirectional=True) for size in inputs)

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        # Batches hold sentences of nearly one length, so repeating END costs less than packing would.
        longest = max(map(len, sentences))
        padded = [[START, *words, *[END] * (longest - len(words))] for words in sentences]
        table = np.array([[self._word(form) for form in words] for words in padded])
        rows = (
            torch.from_numpy(table).to(self.pretrained.device).transpose(0, 1).contiguous()
        )  # [1 + N, B, F]
        if self.training:
            rows[..., 0] *= torch.rand(rows.shape[:2], device=rows.device) >= _WORD_DROPOUT
        own = (rows * (rows < self.features.num_embeddings)).flatten(0, 1)
        words = self.features(own).unflatten(0, rows.shape[:2]) + self.projection(
            self.pretrained[rows[..., 0]]
        )
        words = self._drop(self.norm(words))
        states = self.layers[0](words)[0]
        for layer in self.layers[1:]:
            states = states + layer(self._drop(states))[0]
        return torch.cat([self._drop(states), words], -1).transpose(0, 1).contiguous()

    @torch.no_grad()
    def table(self) -> Tensor:
        """Each row's whole vector [rows, width], so that serving needs no pretrained matrix."""
        table: Tensor = self.projection(self.pretrained)
        table[1 : self.features.num_embeddings] += self.features.weight[1:]
        return table

    def _word(self, form: str) -> list[int]:
        if form not in self._cached:
            if len(self._cached) > _MOST_CACHED:
                self._cached.clear()
            self._cached[form] = [self._rows.get(feature_key(each), 0) for each in word_features(form)]
        return self._cached[form]

    def _drop(self, values: Tensor) -> Tensor:
        """One mask a sentence, since random numbers are slow on a CPU."""
        return values * nn.functional.dropout(torch.ones_like(values[0]), self._dropout, self.training)


def small_network(examples: Sequence[Example], settings: ParserSettings, seed: int) -> Network:
    vocabulary = learn_vocabulary(examples, settings)
    torch.manual_seed(seed)
    return Network(SmallEncoder(vocabulary, settings), learn_labels(examples))
