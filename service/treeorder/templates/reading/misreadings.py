"""Finds what is valid YAML, but not what its author meant. Each is mended by quotes."""

import re

from yaml import Node

from treeorder.errors import quote
from treeorder.templates.reading.document import Document
from treeorder.templates.reading.nodes import is_null, is_plain, kind_of, walk
from treeorder.templates.slots import SLOT

_REMEDY = "put the whole text in quotes"
_COMMENT = re.compile(r"( +)#( *)([^\n]*)")
_COLON = re.compile(r"\s*:")
_ONLY_A_COMMENT = re.compile(r" *: +(#[^\s#][^\n]*)")
# What stands before a text and is no part of it: an anchor, or a tag that means nothing.
_SWALLOWED = re.compile(r"&\S++|!(?!(?:!(?:str|int|float|bool|null)|env_var)\s)\S*+")
_ALIAS = re.compile(r"\*([^\s,:\[\]{}]++)")
_CODE = re.compile(r"[A-Z_-]*+\d")
_FINISHED = re.compile(r"[.!?…。！？؟।][^\w,;:]*\Z")
# A key word, a payload or an address, rather than something to say.
_NAME = re.compile(r"[a-z_/][!-~]*")
_FOLDED_COMMENT = re.compile(rf" *\n( +)(#(?:\d|{SLOT.pattern})[^\n]*)")
_FOLDED_ITEM = re.compile(r"\n *- ")


def report_misreadings(document: Document, root: Node) -> None:
    in_use = {f"&{name}" for name in _ALIAS.findall(document.text)}
    for key, node in walk(root):
        if not is_plain(node):
            continue
        if (mark := _SWALLOWED.match(document.written(node))) and mark[0] not in in_use:
            # An anchor before a whole sentence may be meant, though nothing uses it yet.
            is_spare = mark[0][0] == "&" and mark[0][1:].isidentifier() and node.value[:1].isupper()
            cause = f"{quote(mark[0])} is read as YAML's own mark, and is left out of the text; {_REMEDY}"
            (document.warn if is_spare else document.mistake)(key or node, cause)
        elif cause := _lost_value(document, key, node) or _changed_value(document, key, node):
            document.mistake(key or node, f"{cause}; {_REMEDY}")
        elif kind_of(node) == "str" and not (key and key.value == "condition"):
            _report_comment(document, node)


def _lost_value(document: Document, key: Node | None, node: Node) -> str:
    if key is None or node.value or not is_null(node):
        return ""
    if not _COLON.match(document.text, key.end_mark.index):
        return f"{quote(document.written(key))} is read as a key, because of a comma or a brace before it"
    comment = _ONLY_A_COMMENT.match(document.text, key.end_mark.index)
    return f"{quote(comment[1])} is read as a comment, which leaves no value" if comment else ""


def _changed_value(document: Document, key: Node | None, node: Node) -> str:
    if key is None and _FOLDED_ITEM.search(document.written(node)):
        return "the item below is indented further, so it is read as a part of this text"
    below = _FOLDED_COMMENT.match(document.text, node.end_mark.index)
    if below and len(below[1]) >= (key.start_mark.column + 1 if key else node.start_mark.column):
        return f"{quote(below[2])} on the next line is read as a comment"
    return ""


def _report_comment(document: Document, node: Node) -> None:
    """A comment that is meant has a space after its #, and follows two spaces or a finished sentence."""
    comment = _COMMENT.match(document.text, node.end_mark.index)
    if not comment or not comment[3].strip():
        return
    text, (before, after, rest) = node.value, comment.groups()
    cause = (
        f"{quote('#' + after + rest.rstrip())} is read as a comment, which leaves {quote(text)}; "
        f"{_REMEDY}, or two spaces before a comment's # and one after it"
    )
    is_numbered, is_name = SLOT.match(rest) or _CODE.match(rest), _NAME.fullmatch(text)
    if not after:  # As in a hashtag or a number.
        if is_numbered or not (is_name or (len(before) > 1 and not rest[0].isalpha())):
            document.mistake(node, cause)
    elif len(before) == 1 and not is_name:
        if any(slot[0] not in text for slot in SLOT.finditer(rest)):
            document.mistake(node, cause)
        elif not _FINISHED.search(text):
            (document.mistake if is_numbered or _FINISHED.search(rest) else document.warn)(node, cause)
