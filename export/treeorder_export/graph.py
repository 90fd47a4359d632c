"""Builds an ONNX graph by hand, since tracing would freeze a loop at the example's length."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

FLOAT, INT32, INT64, BOOL = TensorProto.FLOAT, TensorProto.INT32, TensorProto.INT64, TensorProto.BOOL
_OPSET, _IR_VERSION = 17, 8
ONNX_RUNTIME = "com.microsoft"  # The domain of its own operators.

Port = tuple[str, int, int]  # name, element type, rank


class Graph:
    """Values are names. With `compact`, weights are stored in half precision and widened at load.

    The parameters of `module` keep their PyTorch names and shapes, so that training can go on from a bundle.
    """

    def __init__(self, name: str, module: nn.Module | None = None, compact: bool = True) -> None:
        self.name, self.compact = name, compact
        self._parameters = {id(p): key for key, p in module.named_parameters()} if module else {}
        self._weights: dict[str, str] = {}
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def __call__(self, op: str, *inputs: str, **attributes: Any) -> str:
        return self.several(1, op, *inputs, **attributes)[0]

    def several(self, count: int, op: str, *inputs: str, **attributes: Any) -> list[str]:
        outputs = [f"{self.name}.{op}{len(self._nodes)}.{number}" for number in range(count)]
        self._nodes.append(helper.make_node(op, inputs, outputs, **attributes))
        return outputs

    def constant(self, values: Any, dtype: type = np.int64, name: str = "") -> str:
        name = name or f"{self.name}.constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(values, dtype), name))
        return name

    def weight(self, parameter: Tensor) -> str:
        name = self._parameters[id(parameter)]
        if name not in self._weights:
            self.constant(parameter.detach().numpy(), np.float16 if self.compact else np.float32, name)
            self._weights[name] = self("Cast", name, to=FLOAT)
        return self._weights[name]

    def linear(self, values: str, layer: nn.Linear, rows: range | None = None) -> str:
        """`rows` picks some of the layer's outputs. What involves only weights is computed once, at load."""
        weight, bias = self.weight(layer.weight), self.weight(layer.bias)
        if rows:
            weight, bias = (self("Gather", whole, self.constant(rows)) for whole in (weight, bias))
        return self("Gemm", values, weight, bias, transB=1)

    def norm(self, values: str, layer: nn.LayerNorm) -> str:
        return self("LayerNormalization", values, self.weight(layer.weight), self.weight(layer.bias))

    def finish(self, inputs: Sequence[Port], outputs: Sequence[tuple[str, Port]]) -> onnx.GraphProto:
        """`outputs` pairs each value with the port that it leaves by."""
        made = {name for node in self._nodes for name in node.output}
        renamed: dict[str, str] = {}
        for value, (port, _, _) in outputs:
            if value in made and value not in renamed:  # cheaper at run time than an Identity
                renamed[value] = port
            else:
                self._nodes.append(helper.make_node("Identity", [value], [port]))
        for node in self._nodes:
            for names in (node.input, node.output):
                names[:] = [renamed.get(name, name) for name in names]
        ports = [
            [helper.make_tensor_value_info(name, kind, [None] * rank) for name, kind, rank in side]
            for side in (inputs, [port for _, port in outputs])
        ]
        return helper.make_graph(self._nodes, self.name, ports[0], ports[1], self._constants)

    def serialize(self, inputs: Sequence[Port], outputs: Sequence[tuple[str, Port]]) -> bytes:
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(ONNX_RUNTIME, 1)]
        model = helper.make_model(self.finish(inputs, outputs), opset_imports=opsets, ir_version=_IR_VERSION)
        onnx.checker.check_model(model)
        return bytes(model.SerializeToString())
