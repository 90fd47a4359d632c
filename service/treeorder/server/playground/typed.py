"""The trees that were typed. Text after a tree must be a tree too, or words would go missing unseen."""

import io
import re
from itertools import islice
from typing import Any, NamedTuple

import orjson

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.brackets import CURLY_QUOTES, BracketError, split_trees
from treeorder.readers.request import read_request
from treeorder.readers.stream import Item, read_items
from treeorder.server.playground.places import Lines, Places, bracket_places, conllu_places, json_places
from treeorder.tree.limits import Limits

_FILLER = re.compile(r"^[ \t]*+(?:#.*|```[\w-]*+[ \t]*+)$", re.MULTILINE)
_BRACKETS = re.compile(r'\s*+\[(?![\s\[]*+[{"\]])')
_JSON = re.compile(r"\s*+[\[{]")
_UNOPENED = re.compile(r"\s*+(root)\s", re.IGNORECASE)
_PROSE = re.compile(r"\s*+[^\W\d]")  # No format starts with a letter.
_MOST_TREES = 30


class Typed(NamedTuple):
    request: dict[str, Any]
    places: Places


def typed_trees(text: str, lines: Lines, limits: Limits) -> tuple[list[Typed], bool]:
    """The trees to show, and whether more follow. Of JSON or CoNLL-U, only the first is shown."""
    bare = _FILLER.sub(lambda line: " " * len(line[0]), text)
    if unopened := _UNOPENED.match(bare):
        raise lines.error("bad_brackets", unopened.start(1), f"a [ is missing before {quote(unopened[1])}")
    if _PROSE.match(bare):
        message = (
            "expected a tree in brackets, JSON or CoNLL-U; to get one from a sentence, use the Sentence tab"
        )
        raise TreeOrderError("bad_request", message)
    if _BRACKETS.match(bare):
        return _brackets(bare, lines, limits)
    items = list(islice(read_items(io.StringIO(text)), 2))
    if not items:
        raise TreeOrderError("bad_request", "there is no tree here yet")
    request, locate = items[0]
    if isinstance(request, TreeOrderError):
        fault = _json_fault(bare, lines) if request.code == "bad_json" else None
        raise fault or locate(request)
    is_json = _JSON.match(bare)
    if items[1:]:
        _check_whole(items[1], "a bracket" if is_json else "a blank line", limits)
    places = json_places(bare, request, limits) if is_json else conllu_places(bare)
    return [Typed(request, places)], len(items) > 1


def _brackets(text: str, lines: Lines, limits: Limits) -> tuple[list[Typed], bool]:
    spans, trees = split_trees(text), []
    for start, end in spans[:_MOST_TREES]:
        try:
            places = bracket_places(text[start:end], limits)
        except BracketError as error:
            raise lines.error(error.code, start + error.at, error.cause) from None
        places = {id_: place._replace(at=start + place.at) for id_, place in places.items()}
        trees.append(Typed({"tree": text[start:end].strip()}, places))
    return trees, len(spans) > _MOST_TREES


def _json_fault(text: str, lines: Lines) -> TreeOrderError | None:
    """The reader counts lines from where the JSON starts, and keeps no offset."""
    try:
        orjson.loads(text)
    except orjson.JSONDecodeError as error:
        is_curly = text[error.pos : error.pos + 1] in CURLY_QUOTES
        cause = 'JSON needs straight quotes, ", not curly ones' if is_curly else error.msg
        return lines.error("bad_json", error.pos, f"cannot read the JSON: {cause}")
    return None


def _check_whole(item: Item, suspect: str, limits: Limits) -> None:
    try:
        if isinstance(item.request, TreeOrderError):
            raise item.request
        read_request(item.request, limits)
    except TreeOrderError as error:
        if error.code == "bad_conllu":
            raise
        cause = f"this is no whole tree, and no part of the first; does {suspect} end that one too soon?"
        raise item.locate(TreeOrderError(error.code, cause)) from None
