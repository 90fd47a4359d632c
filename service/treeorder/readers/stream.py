"""The requests in a file of JSON, JSON Lines, brackets or CoNLL-U, read one at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, pairwise
from typing import Any, NamedTuple

from treeorder.errors import TreeOrderError
from treeorder.readers.brackets import ROOT
from treeorder.readers.conllu import Block, has_hint, read_sentence, split_blocks
from treeorder.readers.json_body import parse_json
from treeorder.readers.parsers import is_sentence, sentences_in
from treeorder.readers.shared_task import recognise_shared_task
from treeorder.tree.limits import DEFAULT_LIMITS

# Both pass over an escaped quote. Tried as the start of a string, each would scan the rest of the line.
_JSON_MARKS = re.compile(r'\\.|"(?:[^"\\]|\\.)*+"|[\[\]{}]')
_BRACKET_MARKS = re.compile(r'\\.|"(?:[^"\\]|\\.)*+"|[\[\]]')
_JSON_ARRAY = re.compile(r'\[\s*+(?:\[\s*+)?[{"\]]')
_FENCE = re.compile(r"```[\w-]*\s*")  # around text that was copied from Markdown

Lines = Iterator[tuple[int, str]]


class Item(NamedTuple):
    """A request, or why it could not be read. `locate` adds the place in the file to an error about it."""

    request: dict[str, Any] | TreeOrderError
    locate: Callable[[TreeOrderError], TreeOrderError]


# Reads one item when it is called, which another process may do.
Unread = Callable[[], Item]


def read_items(lines: Iterable[str]) -> Iterator[Item]:
    """The first line that is not blank or a comment decides the format. A bad item spoils no other."""
    return (read() for read in split_items(lines))


def split_items(lines: Iterable[str], *, shared_task: bool = False, whole: bool = True) -> Iterator[Unread]:
    """With `shared_task`, CoNLL-U that has no lemmas in column 3 is taken to have them in column 2.

    Unless the input is `whole`, a tree in brackets is given without waiting for the line after it.
    """
    rest = ("\n" if _FENCE.fullmatch(line) else line for line in lines)
    opening: list[str] = []
    start = ""
    for line in rest:
        opening.append(line)
        if not _is_filler(line):
            start += line.lstrip("\ufeff").strip()
            if start not in ("[", "[["):
                break
    everything = chain(opening, rest)
    if start.startswith("{") or _JSON_ARRAY.match(start):
        yield from _json_items(enumerate(everything, 1))
    elif start.startswith("["):
        runs = _balanced(enumerate(everything, 1), _BRACKET_MARKS, "[root")
        for number, text in _rejoined(runs) if whole else runs:
            yield partial(_item, {"tree": text}, f"line {number}")
    else:
        blocks = split_blocks(everything)
        first, shared_task = ([], True) if shared_task else recognise_shared_task(blocks, whole)
        for block in chain(first, blocks):
            shared_task = shared_task or any(has_hint(line) for _, line in block if line[0] != "#")
            yield partial(_conllu_item, block, shared_task)


def _conllu_item(block: Block, shared_task: bool) -> Item:
    try:
        sentence = read_sentence(block)
    except TreeOrderError as error:
        return Item(error, lambda located: located)
    return Item({"tokens": sentence.tokens(shared_task=shared_task)}, sentence.locate)


def _json_items(lines: Lines) -> Iterator[Unread]:
    for number, text in _balanced(lines, _JSON_MARKS, '{"'):
        place = f"line {number}"
        try:
            value = parse_json(text)
        except TreeOrderError as error:
            value = error
        if isinstance(value, dict) and list(value) == ["requests"]:
            value = value["requests"]
        elif isinstance(value, dict) and isinstance(value.get("sentences"), list):
            value = sentences_in(value)
        if isinstance(value, list | Iterator) and not is_sentence(value):
            for count, request in enumerate(value, 1):
                yield partial(_item, request, f"{place}, item {count}")
        else:
            yield partial(_item, value, place)


def _item(value: object, place: str) -> Item:
    if is_sentence(value):
        value = {"tokens": value}
    if isinstance(value, dict | TreeOrderError):
        return Item(value, partial(_at, place))
    error = TreeOrderError("bad_request", "a request must be an object with tokens or tree")
    return Item(error, partial(_at, place))


def _balanced(lines: Lines, marks: re.Pattern[str], opener: str) -> Lines:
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
        depth += _opened(line, marks)
        if depth <= 0:
            yield first, "".join(held)
            held = []
    if held:
        yield first, "".join(held)


def _rejoined(runs: Lines) -> Lines:
    """A ] too many ends a tree early, and its last ] then closes nothing. Together they are one bad tree."""
    held: list[tuple[int, str]] = []
    try:
        for number, text in runs:
            is_root = ROOT.match(text) is not None
            if is_root or len(held) > DEFAULT_LIMITS.tokens:
                yield from held
                held = []
            if not (is_root or held):
                yield number, text
                continue
            held.append((number, text))
            if not is_root and _opened(text, _BRACKET_MARKS) < 0:
                yield held[0][0], _on_their_lines(held)
                held = []
    except TreeOrderError:  # The trees before a line that cannot be read are still answered.
        yield from held
        raise
    yield from held


def _on_their_lines(runs: list[tuple[int, str]]) -> str:
    padded = (part + "\n" * (end - start - part.count("\n")) for (start, part), (end, _) in pairwise(runs))
    return "".join(padded) + runs[-1][1]


def _opened(text: str, marks: re.Pattern[str]) -> int:
    found = marks.findall(text)
    return found.count("[") + found.count("{") - found.count("]") - found.count("}")


def _is_filler(line: str) -> bool:
    return line.lstrip("\ufeff \t\r\n")[:1] in ("", "#")


def _at(place: str, error: TreeOrderError) -> TreeOrderError:
    return TreeOrderError(error.code, f"{place}: {error.message}", error.token)
