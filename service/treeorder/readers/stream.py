"""The requests in a file of JSON, JSON Lines, brackets or CoNLL-U, read one at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from treeorder.errors import TreeOrderError
from treeorder.readers.conllu import Sentence, read_sentence, split_blocks
from treeorder.readers.json_body import parse_json

_JSON_MARKS = re.compile(r'"(?:[^"\\]|\\.)*+"|[\[\]{}]')
_BRACKET_MARKS = re.compile(r'\\.|"(?:[^"\\]|\\.)*+"|[\[\]]')
_JSON_ARRAY = re.compile(r'\[\s*[{"\]]')
_FENCE = re.compile(r"```[\w-]*\s*")  # around text that was copied from Markdown

Lines = Iterator[tuple[int, str]]


class Item(NamedTuple):
    """A request, or why it could not be read. `locate` adds the place in the file to an error about it."""

    request: dict[str, Any] | TreeOrderError
    locate: Callable[[TreeOrderError], TreeOrderError]


def read_items(lines: Iterable[str]) -> Iterator[Item]:
    """The first line that is not blank or a comment decides the format. A bad item spoils no other."""
    rest = ("\n" if _FENCE.fullmatch(line) else line for line in lines)
    opening: list[str] = []
    start = ""
    for line in rest:
        opening.append(line)
        if not _is_filler(line):
            start += line.strip()
            if start != "[":
                break
    everything = chain(opening, rest)
    if start.startswith("{") or _JSON_ARRAY.match(start):
        yield from _json_items(enumerate(everything, 1))
    elif start.startswith("["):
        for number, text in _balanced(enumerate(everything, 1), _BRACKET_MARKS, "[root"):
            yield Item({"tree": text}, partial(_at, f"line {number}"))
    else:
        yield from _conllu_items(everything)


def _conllu_items(lines: Iterable[str]) -> Iterator[Item]:
    for block in split_blocks(lines):
        try:
            sentence: Sentence = read_sentence(block)
        except TreeOrderError as error:
            yield Item(error, lambda located: located)
        else:
            yield Item({"tokens": sentence.tokens()}, sentence.locate)


def _json_items(lines: Lines) -> Iterator[Item]:
    for number, text in _balanced(lines, _JSON_MARKS, '{"'):
        place = f"line {number}"
        try:
            value = parse_json(text)
        except TreeOrderError as error:
            yield Item(error, partial(_at, place))
            continue
        if isinstance(value, dict) and list(value) == ["requests"]:
            value = value["requests"]
        if isinstance(value, list):
            for count, request in enumerate(value, 1):
                yield Item(_request(request), partial(_at, f"{place}, item {count}"))
        else:
            yield Item(_request(value), partial(_at, place))


def _request(value: object) -> dict[str, Any] | TreeOrderError:
    if isinstance(value, dict):
        return value
    return TreeOrderError("bad_request", "a request must be an object with tokens or tree")


def _balanced(lines: Lines, marks: re.Pattern[str], opener: str) -> Iterator[tuple[int, str]]:
    """Runs of lines whose brackets balance, with their first line's number.

    An unindented `opener` starts afresh, so that one missing bracket does not swallow the rest of the file.
    """
    held: list[str] = []
    first = depth = 0
    for number, line in lines:
        line = line.lstrip("\ufeff")
        if _is_filler(line):
            held += ["\n"] if held else []
            continue
        if held and line.startswith(opener) and not held[-1].rstrip().endswith((",", "[")):
            yield first, "".join(held)
            held = []
        if not held:
            first, depth = number, 0
        held.append(line)
        found = marks.findall(line)
        depth += found.count("[") + found.count("{") - found.count("]") - found.count("}")
        if depth <= 0:
            yield first, "".join(held)
            held = []
    if held:
        yield first, "".join(held)


def _is_filler(line: str) -> bool:
    return line.lstrip("\ufeff \t\r\n")[:1] in ("", "#")


def _at(place: str, error: TreeOrderError) -> TreeOrderError:
    return TreeOrderError(error.code, f"{place}: {error.message}", error.token)
