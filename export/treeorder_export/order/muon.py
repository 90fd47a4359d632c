"""The Muon optimizer (Jordan et al., 2024), which learns more from few trees than AdamW does.

PyTorch's own computes in bfloat16, which most CPUs emulate: one of its steps takes longer than a batch.
"""

from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_NARROWEST = 32
# Of the Newton-Schulz iteration, which brings every singular value near to 1.
_TURNS, _LINEAR, _CUBIC, _QUINTIC = 5, 3.4445, -4.775, 2.0315
# The root mean square of AdamW's steps, so that one learning rate serves both.
_STEP_SIZE = 0.2


class Muon(torch.optim.AdamW):
    """The hidden layers' matrices take orthogonal steps. All other parameters take AdamW's."""

    def __init__(self, network: nn.Module, betas: tuple[float, float], decay: float) -> None:
        self._matrices = [
            parameter
            for name, parameter in network.named_parameters()
            if "weight" in name and "pieces" not in name
            if parameter.ndim == 2 and min(parameter.shape) >= _NARROWEST
        ]
        super().__init__(network.parameters(), betas=betas, weight_decay=decay, fused=True)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        rate, decay = self.param_groups[0]["lr"], self.param_groups[0]["weight_decay"]
        for matrix in self._matrices:
            if matrix.grad is None:
                continue
            state = self.state[matrix] or {"step": torch.zeros(()), "momentum": torch.zeros_like(matrix)}
            self.state[matrix] = state
            ahead = matrix.grad.lerp(state["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)
            size = rate * _STEP_SIZE * max(matrix.shape) ** 0.5
            matrix.mul_(1 - rate * decay).sub_(_orthogonal(ahead), alpha=size)
            matrix.grad = None  # so that AdamW passes over it
        return super().step(closure)


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_TURNS):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=_CUBIC, alpha=_QUINTIC)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=_LINEAR)
    return matrix
