"""An encoder from the hub or a folder, such as XLM-R, to be fine-tuned."""

import warnings
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from treeorder.errors import TreeOrderError
from treeorder_export.parse.network import Encoder

_MOST_PIECES = 510


class PretrainedEncoder(Encoder):
    """A word is the mean of its pieces, and the root is the first piece of all."""

    def __init__(self, name: str) -> None:
        super().__init__()
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
            self.model = AutoModel.from_pretrained(name, dtype=torch.float32)
        except (OSError, ValueError) as error:
            raise TreeOrderError("bad_recipe", f"cannot load the encoder {name}: {error}") from None
        self.model.get_input_embeddings().requires_grad_(False)
        self.width = self.model.config.hidden_size
        self.capitals = nn.Parameter(torch.zeros(self.width))  # which an uncased model cannot see

    def gentle_parameters(self) -> list[nn.Parameter]:
        return [weights for weights in self.model.parameters() if weights.requires_grad]

    def quantise(self) -> None:
        """For parsing on a CPU, in 8 bits."""
        with warnings.catch_warnings(action="ignore"):  # torch points to a separate package
            scheme = torch.ao.quantization.per_channel_dynamic_qconfig
            self.model = torch.ao.quantization.quantize_dynamic(self.model, {nn.Linear: scheme})

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        pieces = self._tokenizer(
            [list(words) for words in sentences],
            is_split_into_words=True,
            padding=True,
            padding_side="right",
            truncation=True,
            max_length=_MOST_PIECES,
            return_tensors="pt",
        )
        longest, device = max(map(len, sentences)), self.capitals.device
        owners = torch.tensor(
            [[-1 if word is None else word for word in pieces.word_ids(at)] for at in range(len(sentences))]
        )
        pooling = (owners[:, None] == torch.arange(longest)[:, None]).float().to(device)  # [B, N, pieces]
        capitals = [
            [float(w[0].isupper()) for w in words] + [0.0] * (longest - len(words)) for words in sentences
        ]
        inputs = {key: pieces[key].to(device) for key in ("input_ids", "attention_mask")}
        states = self.model(**inputs).last_hidden_state  # [B, pieces, width]
        words = pooling @ states / pooling.sum(-1, keepdim=True).clamp(min=1)
        return torch.cat(
            [states[:, :1], words + torch.tensor(capitals, device=device)[..., None] * self.capitals], 1
        )
