"""What the training loops share: checkpoints, and the course of the learning rate."""

from pathlib import Path
from typing import Any

import torch

from treeorder.errors import TreeOrderError


def write_checkpoint(path: Path, stored: dict[str, Any]) -> None:
    """Renamed into place, so that an interrupted write leaves the last checkpoint whole."""
    part = path.with_name(f"{path.name}.part")
    torch.save(stored, part)
    part.replace(path)


def read_stored(path: Path) -> dict[str, Any]:
    try:
        stored: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
    except OSError as error:
        raise TreeOrderError("bad_run", f"cannot read {path}: {error.strerror}") from None
    return stored


def rate_share(done: float, warm_up: float) -> float:
    """Of the peak rate, with `done` of training behind: it rises until `warm_up`, then falls to zero."""
    return min(done / warm_up, (1 - done) / (1 - warm_up))
