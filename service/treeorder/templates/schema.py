"""A request to a template, whose options are those of any request, and its result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from treeorder.errors import TreeOrderError, quote
from treeorder.result import Result
from treeorder.templates.tags import tidy_code
from treeorder.tree.options import Options


class TemplateRequest(Options):
    """Slot values, and the options of `/realize`. The time limit is for the whole reply."""

    slots: dict[str, Any] | None = None
    """Strings, numbers, stated values, or lists of them or of records, by name."""

    seed: int | None = None
    """Picks a variant. Default 0, the first."""

    language: str | None = None
    """Formats follow its region, as in `en-GB`. Default `en`, or else the template's first."""

    channel: str | None = None
    """Variants for this channel come first. Those for other channels are never chosen."""


class FillRequest(TemplateRequest):
    """A sentence template, its slot values, and the options of a template's request."""

    text: str
    """A sentence with slots, such as "You have {n} new messages." It is never read as a tree."""


class Call(NamedTuple):
    """A request that has been read. Only Rasa gives `state`, its tracker's slots, and a `variant`'s id."""

    slots: Mapping[str, Any]
    seed: int
    locale: str | None
    channel: str | None
    options: dict[str, Any]
    state: Mapping[str, Any] | None = None
    variant: str | None = None


@dataclass(slots=True)
class TemplateResult(Result):
    """`fields` has the variant's `buttons`, `image` and the like."""

    fields: dict[str, Any] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return Result.to_dict(self) | self.fields


_KEYS = frozenset(TemplateRequest.model_fields)
_SHAPES: dict[str, tuple[Any, str]] = {
    "slots": ((dict, Mapping), 'an object such as {"count": 1}'),
    "seed": (int, "a whole number"),
    "language": (str, "a string, such as en"),
    "channel": (str, "a string, such as slack"),
}


def read_call(request: object) -> Call:
    if not isinstance(request, dict):
        raise TreeOrderError("bad_request", 'the request must be an object such as {"slots": {"count": 1}}')
    if not _KEYS.issuperset(request):
        key = next(key for key in request if key not in _KEYS)
        keys = ", ".join(sorted(_KEYS))
        message = f"the request has the unknown key {quote(key)}; values go in slots, and the keys are {keys}"
        raise TreeOrderError("unknown_key", message)
    options = {}
    for key, value in request.items():
        if key not in _SHAPES:
            options[key] = value
        elif value is not None and (not isinstance(value, _SHAPES[key][0]) or isinstance(value, bool)):
            raise TreeOrderError("bad_option", f"{key} of the request must be {_SHAPES[key][1]}")
    slots, seed, language, channel = map(request.get, _SHAPES)
    return Call(slots or {}, seed or 0, None if language is None else tidy_code(language), channel, options)
