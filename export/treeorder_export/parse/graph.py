"""The small parser as an ONNX graph. Matrices are stored in 8 bits, and arithmetic stays in 32."""

import numpy as np
import torch
from torch import Tensor, nn

from treeorder_export.graph import FLOAT, INT64, Graph
from treeorder_export.parse.network import ARC_WIDTH, BARRED, FARTHEST, RELATION_WIDTH, Network
from treeorder_export.parse.small_encoder import SmallEncoder


def parser_graph(network: Network, encoder: SmallEncoder) -> bytes:
    """From `rows` [B, 1 + N, features], which index the encoder's keys in sorted order, to `Scores`."""
    g = Graph("parser")
    states = _encode(g, encoder)  # [B, 1 + N, width]
    parts = g("Cast", g.constant(network.tag_parts.numpy(), np.int8), to=FLOAT)
    tags = g("MatMul", _linear(g, _words(g, states), network.tagger), parts)
    tags = g("ArgMax", g("Add", tags, _vector(g, network.tag_bias)), axis=-1, keepdims=0)

    roles = g("LeakyRelu", _linear(g, states, network.roles), alpha=0.1)
    widths = g.constant([ARC_WIDTH] * 2 + [RELATION_WIDTH] * 2)
    dependents, heads, below, above = g.several(4, "Split", roles, widths, axis=-1)
    arcs = _arcs(g, network, _words(g, dependents), heads)
    relations = g("Softmax", _relations(g, network, _words(g, below), above), axis=-1)
    outputs = [
        (tags, ("tags", INT64, 2)),
        (g("LogSoftmax", arcs, axis=-1), ("arcs", FLOAT, 3)),
        (g("ArgMax", relations, axis=-1, keepdims=0), ("relations", INT64, 3)),
        (g("ReduceMax", relations, axes=[-1], keepdims=0), ("chances", FLOAT, 3)),
    ]
    return g.serialize([("rows", INT64, 3)], outputs)


def _encode(g: Graph, encoder: SmallEncoder) -> str:
    # The table is the bulk of the model, so only the rows in use are widened.
    codes, scales = _quantised(g, encoder.table()[np.argsort(encoder.keys)])
    vectors = g("Mul", g("Cast", g("Gather", codes, "rows"), to=FLOAT), g("Gather", scales, "rows"))
    words = g("ReduceSum", vectors, g.constant([2]), keepdims=0)
    words = g("LayerNormalization", words, _vector(g, encoder.norm.weight), _vector(g, encoder.norm.bias))
    first, *others = (layer for layer in encoder.layers if isinstance(layer, nn.LSTM))
    states = _lstm(g, g("Transpose", words, perm=[1, 0, 2]), first)  # [1 + N, B, 2 hidden]
    for layer in others:
        states = g("Add", states, _lstm(g, states, layer))
    return g("Concat", g("Transpose", states, perm=[1, 0, 2]), words, axis=-1)


def _lstm(g: Graph, values: str, layer: nn.LSTM) -> str:
    def stacked(name: str) -> Tensor:
        """Both directions, with the gates in ONNX's order."""
        both = torch.stack([layer.get_parameter(f"{name}_l0{way}") for way in ("", "_reverse")])
        gates = both.chunk(4, 1)
        return torch.cat([gates[at] for at in (0, 3, 1, 2)], 1)

    weights = [_matrix(g, stacked(name)) for name in ("weight_ih", "weight_hh")]
    biases = _vector(g, torch.cat([stacked("bias_ih"), stacked("bias_hh")], 1))
    states = g("LSTM", values, *weights, biases, direction="bidirectional", hidden_size=layer.hidden_size)
    return g("Reshape", g("Transpose", states, perm=[0, 2, 1, 3]), g.constant([0, 0, -1]))


def _arcs(g: Graph, network: Network, dependents: str, heads: str) -> str:
    zero, one = g.constant(0), g.constant(1)
    arcs = g("MatMul", _linear(g, dependents, network.biaffine), g("Transpose", heads, perm=[0, 2, 1]))
    positions = g("Range", zero, g("Gather", g("Shape", heads), one), one)
    column = g("Unsqueeze", _words(g, positions, axis=0), g.constant([1]))
    offsets = g("Sub", positions, column)  # [N, 1 + N]
    near = g("Clip", offsets, g.constant(-FARTHEST), g.constant(FARTHEST))
    buckets = g("Where", g("Greater", positions, zero), g("Add", near, g.constant(FARTHEST + 1)), zero)
    distances = _linear(g, dependents, network.distances)
    distances = g("GatherElements", distances, g("Expand", buckets, g("Shape", arcs)), axis=2)
    arcs = g("Add", g("Div", arcs, g.constant(4, np.float32)), distances)
    return g("Where", g("Equal", offsets, zero), g.constant(BARRED, np.float32), arcs)


def _relations(g: Graph, network: Network, below: str, above: str) -> str:
    """Scores [B, N, 1 + N, relations] of every pair."""
    below, above = g("Unsqueeze", below, g.constant([2])), g("Unsqueeze", above, g.constant([1]))
    scores = _vector(g, network.labeller.bias)
    inputs = (below, above, g("Mul", below, above))
    for values, weight in zip(inputs, network.labeller.weight.chunk(3, 1), strict=True):
        scores = g("Add", scores, g("MatMul", values, g("Transpose", _matrix(g, weight))))
    return scores


def _words(g: Graph, values: str, axis: int = 1) -> str:
    """Without the root."""
    return g("Slice", values, g.constant([1]), g.constant([np.iinfo(np.int64).max]), g.constant([axis]))


def _linear(g: Graph, values: str, layer: nn.Linear) -> str:
    return g("Add", g("MatMul", values, g("Transpose", _matrix(g, layer.weight))), _vector(g, layer.bias))


def _vector(g: Graph, values: Tensor) -> str:
    return g.constant(values.detach().numpy(), np.float32)


def _matrix(g: Graph, weights: Tensor) -> str:
    """Widened once, at load."""
    codes, scales = _quantised(g, weights)
    return g("Mul", g("Cast", codes, to=FLOAT), scales)


def _quantised(g: Graph, weights: Tensor) -> tuple[str, str]:
    """Codes, and a scale for each row."""
    scales = (weights.detach().abs().amax(-1, keepdim=True) / 127).clamp(min=1e-6).half()
    codes = (weights.detach() / scales).round().clamp(-127, 127)
    return g.constant(codes.numpy(), np.int8), g("Cast", g.constant(scales.numpy(), np.float16), to=FLOAT)
