"""Where each token stands in typed text, so that a message can point at it."""

import re
from bisect import bisect_right
from typing import Any, NamedTuple

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.brackets import bracket_tokens, node_offsets
from treeorder.tree.limits import Limits

_STRING = r'"(?:[^"\\]|\\.)*+"?'
_JSON_MARKS = re.compile(
    rf'"(?P<key>id|lemma|literal|deprel)"\s*+:\s*+(?P<value>{_STRING}|\d*+)|{_STRING}|[{{}}]'
)
_ROW = re.compile(r"^[ \t]*+(\d{1,9})[ \t]", re.MULTILINE)
_NUMBERED = re.compile(r"\b(?:tokens?|node) (\d{1,9})\b(?: and (\d{1,9})\b)?")


class Place(NamedTuple):
    """`at` is an offset. `word` names a token whose id is nowhere in the text; else it is empty."""

    at: int
    word: str = ""


Places = dict[int, Place]


class Lines:
    """Words an offset as a line and a column. The page looks for these at the start of a message."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def name(self, at: int) -> str:
        line = bisect_right(self._starts, at)
        return f"line {line}, column {at - self._starts[line - 1] + 1}"

    def error(self, code: str, at: int, cause: str) -> TreeOrderError:
        return TreeOrderError(code, f"{self.name(at)}: {cause}")

    def point(self, error: TreeOrderError, places: Places) -> TreeOrderError:
        """The same error at its token's place, with words for numbers that the reader cannot see."""

        def in_words(match: re.Match[str]) -> str:
            words = [places.get(int(id_), Place(0)).word for id_ in match.groups() if id_]
            return " and ".join(f"the word {quote(word)}" for word in words) if all(words) else match[0]

        named = _NUMBERED.search(error.message)
        place = places.get(error.token or (int(named[1]) if named else 0))
        if place is None:
            return error
        return self.error(error.code, place.at, _NUMBERED.sub(in_words, error.message, count=1))


def bracket_places(text: str, limits: Limits) -> Places:
    """Raises what reading the brackets would."""
    nodes = bracket_tokens(text, limits)
    pairs = zip(node_offsets(text), nodes, strict=True)
    return {node["id"]: Place(at, node.get("lemma") or node.get("literal", "")) for at, node in pairs}


def json_places(text: str, request: dict[str, Any], limits: Limits) -> Places:
    if isinstance(request.get("tree"), str):
        at = max(text.find('"tree"'), 0)
        return {id_: Place(at, each.word) for id_, each in bracket_places(request["tree"], limits).items()}
    objects: list[tuple[int, dict[str, str]]] = []
    path: list[dict[str, str]] = []
    for mark in _JSON_MARKS.finditer(text):
        if mark[0] == "{":
            path.append({})
            objects.append((mark.start(), path[-1]))
        elif mark[0] == "}":
            del path[-1:]
        elif mark["key"] and path:
            path[-1][mark["key"]] = mark["value"].removeprefix('"').removesuffix('"')
    tokens = [(at, keys) for at, keys in objects if keys]
    if isinstance(request.get("tree"), dict) and "id" not in request["tree"]:
        words = (Place(at, keys.get("lemma") or keys.get("literal", "")) for at, keys in tokens)
        return dict(enumerate(words, 1))
    numbered = ((keys.get("id", ""), at) for at, keys in reversed(tokens) if keys.keys() != {"id"})
    return {int(id_): Place(at) for id_, at in numbered if id_.isdecimal() and len(id_) < 20}


def conllu_places(text: str) -> Places:
    return {int(row[1]): Place(row.start(1)) for row in reversed(list(_ROW.finditer(text)))}
