"""Turns typed trees into requests for `/realize`, and the arcs to draw over the answers."""

import re
from collections.abc import Sequence
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.readers.brackets import CURLY_QUOTES
from treeorder.readers.request import read_request
from treeorder.realizers import Realizers
from treeorder.server.playground.body import checked_body
from treeorder.server.playground.places import Lines
from treeorder.server.playground.typed import Typed, typed_trees
from treeorder.tree.model import Token

# Longer text could hold a worker past its time limit.
_MOST_CHARACTERS = 200_000
_MENUS = ("language", "contractions", "complete")


def read_typed(sent: object, realizers: Realizers) -> dict[str, Any]:
    """The body has the `text` in any format, and the page's menus, which hold unless the text sets them.

    In each of the reply's `trees`, `stated` has those that it does set, and each arc has its word's `place`.
    """
    body = checked_body(sent, _MOST_CHARACTERS, "tree")
    text = re.sub("\r\n?", "\n", body["text"]).replace("\ufeff", " ")
    lines = Lines(text)
    typed, more = typed_trees(text, lines, realizers.limits)
    trees = [_read_tree(tree, body, lines, realizers) for tree in typed]
    if more:
        shown = "this is the first" if len(trees) == 1 else f"these are the first {len(trees)}"
        trees[0]["notes"].insert(0, f"There are several trees here; {shown}.")
    return {"trees": trees}


def _read_tree(typed: Typed, menus: dict[str, Any], lines: Lines, realizers: Realizers) -> dict[str, Any]:
    request, places = typed
    own = {key: value for key, value in request.items() if value is not None}
    stated = [key for key in _MENUS if key in own or (key == "language" and "lang" in own)]
    request = {key: menus[key] for key in _MENUS if key not in stated and menus.get(key)} | own
    realizer = realizers.for_request(request)
    try:
        read = read_request(request, realizers.limits)
    except TreeOrderError as error:
        raise lines.point(error, places) from None
    where = {token.id: lines.name(places[token.id].at) for token in read.tree.tokens if token.id in places}
    if read.options.complete:
        read = realizer.completer.complete(read)

    tokens = read.tree.tokens
    heads = (tokens[head].id if head >= 0 else 0 for head in read.tree.heads)
    arcs = [
        {"id": token.id, "head": head, "deprel": token.deprel, "place": where.get(token.id)}
        for token, head in zip(tokens, heads, strict=True)
    ]
    settings = read.options.model_dump(include=set(_MENUS)) | {"language": realizer.language}
    return {
        "request": request,
        "stated": {key: settings[key] for key in stated},
        "arcs": arcs,
        "notes": _on_curly_quotes(tokens, where),
    }


def _on_curly_quotes(tokens: Sequence[Token], where: dict[int, str]) -> list[str]:
    return [
        f'{where[token.id]}: curly quotes are part of the word; use " to keep it as written'
        for token in tokens
        if token.id in where and token.literal is None and token.lemma[1:] and token.lemma[0] in CURLY_QUOTES
    ]
