"""What the page's two requests have in common."""

from typing import Any

from treeorder.errors import TreeOrderError


def checked_body(body: object, most_characters: int, kind: str) -> dict[str, Any]:
    """The body, once its `text`, which holds a `kind` of thing, is seen to be short enough."""
    if not (isinstance(body, dict) and isinstance(body.get("text"), str)):
        raise TreeOrderError("bad_request", "the request must be an object with text")
    if len(body["text"]) > most_characters:
        message = f"the playground reads {most_characters:,} characters at most; paste one {kind}"
        raise TreeOrderError("body_too_large", message)
    return body
