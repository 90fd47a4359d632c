"""A bundle's graphs back into PyTorch, for fine-tuning."""

import json

import onnx
import torch
from onnx import numpy_helper

from treeorder.bundle import Bundle
from treeorder.order.features import Vocabulary
from treeorder.order.format1 import BIAFFINE, TREE_LSTM
from treeorder.order.orderer import VOCABULARY
from treeorder.order.scorer import SCORER, SWAP
from treeorder_export.order.graphs import SCALE, TABLE
from treeorder_export.order.network import Network
from treeorder_export.recipe import Recipe


def restore(base: Bundle, seen: Vocabulary, recipe: Recipe) -> tuple[Vocabulary, Network]:
    """The bundle's model, with an empty row for each label in `seen` that it lacks."""
    weights = {
        tensor.name: torch.tensor(numpy_helper.to_array(tensor)).float()
        for file in filter(base.has, (SCORER, TREE_LSTM, BIAFFINE, SWAP))
        for tensor in onnx.load_from_string(base.read(file)).graph.initializer
    }
    stored = json.loads(base.read(VOCABULARY))
    known = 1 + len(stored["labels"])
    stored["labels"] += sorted(set(seen.stored["labels"]) - set(stored["labels"]))

    table = weights[TABLE] * weights[SCALE]
    # The table holds the pieces already projected. They are scaled up to the size that frozen vectors have,
    # since the optimizer's steps in the projection are of a fixed size.
    scale = float(table[known:].std()) if stored["pieces"] else 1.0
    network = Network(len(stored["labels"]), table[known:] / scale, recipe.model, recipe.training.dropout)
    weights["encoder.from_pieces.weight"] = torch.eye(table.shape[1]) * scale
    weights["encoder.labels"] = torch.zeros_like(network.encoder.labels)
    weights["encoder.labels"][:known] = table[:known]
    network.load_state_dict({name: weights.get(name, value) for name, value in network.state_dict().items()})
    return Vocabulary(stored), network
