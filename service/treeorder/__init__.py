"""Surface realization: unordered dependency trees in, sentences out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from treeorder.errors import TreeOrderError
    from treeorder.realizer import Realizer
    from treeorder.result import Result
    from treeorder.templates.inline import fill
    from treeorder.templates.library import Templates
    from treeorder.tree.limits import Limits

__all__ = ["Limits", "Realizer", "Result", "Templates", "TreeOrderError", "fill"]

_HOMES = {
    "Limits": "tree.limits",
    "Realizer": "realizer",
    "Result": "result",
    "Templates": "templates.library",
    "TreeOrderError": "errors",
    "fill": "templates.inline",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the HTTP process never loads ONNX Runtime.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]
