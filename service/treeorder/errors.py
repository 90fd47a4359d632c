"""Errors and warnings, and the HTTP status of each error code."""

import json
from dataclasses import dataclass
from typing import Any

# Any other code is a bad tree or option: 422.
STATUS = {
    "bad_json": 400,
    "unauthorized": 401,
    "not_found": 404,
    "method_not_allowed": 405,
    "request_timeout": 408,
    "body_too_large": 413,
    "text_too_long": 413,
    "too_many_tokens": 413,
    "too_many_trees": 413,
    "overloaded": 429,
    "not_ready": 503,
    "timeout": 504,
}


class TreeOrderError(Exception):
    """A refusal with a stable `code`, a `message` that names the cause, and the `token` at fault, if any."""

    def __init__(self, code: str, message: str, token: int | None = None) -> None:
        super().__init__(code, message, token)
        self.code = code
        self.message = message
        self.token = token

    def __str__(self) -> str:
        return self.message

    @property
    def status(self) -> int:
        return STATUS.get(self.code, 422)

    def to_dict(self) -> dict[str, Any]:
        """The HTTP error body."""
        return {"error": {"code": self.code, "message": self.message, "token": self.token}}


@dataclass(slots=True)
class Notice:
    """A warning in a response."""

    code: str
    message: str
    token: int | None = None


def quote(value: object, longest: int = 60) -> str:
    """A caller's text as it may stand in a message: short, on one line, and valid Unicode."""
    text = value if isinstance(value, str) else repr(value)
    if len(text) > longest:
        text = text[:longest] + "…"
    return json.dumps(text, ensure_ascii=not text.isprintable())
