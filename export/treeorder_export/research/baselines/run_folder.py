"""Tells a baseline's run from a bundle, without loading PyTorch."""

from pathlib import Path

CHECKPOINT = "baseline.pt"


def holds_a_baseline(folder: str | Path) -> bool:
    return (Path(folder) / CHECKPOINT).is_file()
