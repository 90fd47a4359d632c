"""Turns what was typed into a request for `/realize`, and the arcs to draw over its answer."""

import io
import re
from itertools import islice
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.readers.request import read_request
from treeorder.readers.stream import read_items
from treeorder.tree.limits import Limits

# Longer text could hold a worker past its time limit, and only the first tree is shown.
_MOST_CHARACTERS = 200_000
_PROSE = re.compile(r"[^\W\d].*", re.DOTALL)  # No format starts with a letter.


def read_typed(body: object, limits: Limits) -> dict[str, Any]:
    """`body` has the `text` in any format, and the `language` that holds unless the text names one."""
    if not (isinstance(body, dict) and isinstance(body.get("text"), str)):
        raise TreeOrderError("bad_request", "the request must be an object with text")
    if len(body["text"]) > _MOST_CHARACTERS:
        message = f"the playground reads {_MOST_CHARACTERS:,} characters at most; paste one tree"
        raise TreeOrderError("body_too_large", message)
    if _PROSE.fullmatch(body["text"].strip()):
        message = "expected a tree in brackets, JSON or CoNLL-U, such as [root bark [nsubj dog]]"
        raise TreeOrderError("bad_request", message)
    items = list(islice(read_items(io.StringIO(body["text"], newline=None)), 2))
    if not items:
        raise TreeOrderError("bad_request", "there is no tree here yet")
    request, locate = items[0]
    try:
        if isinstance(request, TreeOrderError):
            raise request
        if body.get("language"):
            request = {"language": body["language"], **request}
        tree = read_request(request, limits).tree
    except TreeOrderError as error:
        raise (error if error.code == "bad_brackets" else locate(error)) from None
    if isinstance(request.get("tree"), str):
        request["tree"] = request["tree"].strip()
    arcs = [
        {"id": token.id, "head": tree.tokens[head].id if head >= 0 else 0, "deprel": token.deprel}
        for token, head in zip(tree.tokens, tree.heads, strict=True)
    ]
    return {"request": request, "arcs": arcs, "more": len(items) > 1}
