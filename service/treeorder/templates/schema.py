"""The shape of a request to a template. Its options are those of any request, and are checked there."""

from typing import Any

from treeorder.tree.options import Options


class TemplateRequest(Options):
    """Slot values, and the options of `/realize`. The time limit is for the whole reply."""

    slots: dict[str, Any] | None = None
    """Strings, numbers, or lists of them, by name."""

    seed: int | None = None
    """Picks a variant. Default 0, the first."""

    language: str | None = None
    """Default `en`, or else the template's first."""
