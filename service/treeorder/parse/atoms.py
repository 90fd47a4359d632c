"""Text as atoms: the runs of letters or digits, and the single marks, that no token boundary falls inside."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from treeorder.parse.model import Text

_UNSPACED_SCRIPTS = (
    "CJK",
    "HIRAGANA",
    "KATAKANA",
    "IDEOGRAPHIC",
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
    "TIBETAN",
)
_MARKUP = re.compile(
    r"""
      (?P<address> (?:https?://|www\.)[^\s<>]*(?:[^\W_]|/)
                 | (?<![\w.+-])[^\W_][\w.+-]{0,63}@[\w-]+(?:\.[\w-]+)+ )
    | ^[ \t]*+(?:\#{1,6}|>+|[-*+•])[ \t]                    # a heading, a quotation or a bullet
    | (?P<numbered> ^[ \t]*+\d{1,2}[.)][ \t] )
    | !?\[(?=[^\[\]\n]*+\]\() | \]\([^()\n]*+(?:\([^()\n]*+\)[^()\n]*+)?\)      # around a link's text
    | </?(?:[abipsu]|br|code|div|em|h[1-6]|li|[ou]l|span|strong)(?:[ /][^<>\n]*+)?>
    | (?<![\w*])\*++(?=\S) | (?<=[^\s*])\*++(?!\w) | (?<!\w)_++(?=\S) | (?<=[^\s_])_++(?!\w) | ~~
    | ^```\w* | (?<!`)`(?P<code>[^`\n]++)`(?!`)
    | (?P<thousands> (?<=\d)[\u00a0\u202f](?=\d{3}(?!\d)) )
    """,
    re.VERBOSE | re.MULTILINE,
)
# Over the kinds of `_kind`, with u for an address.
_ATOM = re.compile(r"u+|a[am]*(?:\([am]{1,4}\)[am]*)*|0+m*|[cp()]m*")
_OPTIONAL = re.compile(r"\([^\W\d]{1,4}\)")
_EMOJI = re.compile("e[em]*")


class Atom(NamedTuple):
    """`slot` indexes the text's slots. Nothing joins a `whole` atom: a slot, a link or an email address."""

    start: int
    end: int
    form: str
    whole: bool = False
    slot: int | None = None


def read_atoms(text: Text) -> Iterator[Atom]:
    """White space, Markdown's marks and emoji are in no atom."""
    kinds = _kinds(text)
    start = 0
    for number, slot in enumerate(text.slots):
        yield from _between_slots(text.text, kinds, start, slot.start)
        yield Atom(slot.start, slot.end, text.text[slot.start : slot.end], True, number)
        optional = _OPTIONAL.match(text.text, slot.end)
        start = optional.end() if optional else slot.end
    yield from _between_slots(text.text, kinds, start, len(text.text))


def emoji_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _EMOJI.finditer("".join(map(_kind, text)))]


def _between_slots(text: str, kinds: str, start: int, end: int) -> Iterator[Atom]:
    for match in _ATOM.finditer(kinds, start, end):
        form, kind = unicodedata.normalize("NFC", text[match.start() : match.end()]), match[0][0]
        yield Atom(*match.span(), _OPTIONAL.sub("", form) if kind == "a" else form, kind == "u")


def _kinds(text: Text) -> str:
    letters = list(text.text)
    for slot in text.slots:
        letters[slot.start : slot.end] = "x" * (slot.end - slot.start)
    kinds = list(map(_kind, letters))
    # "5. Mai" alone is no list.
    has_lines = "\n" in text.text.strip()
    for match in _MARKUP.finditer("".join(letters)):
        if match["code"]:
            kinds[match.start()] = kinds[match.end() - 1] = " "
        elif has_lines or not match["numbered"]:
            kind = "u" if match["address"] else "0" if match["thousands"] else " "
            kinds[match.start() : match.end()] = kind * len(match[0])
    return "".join(kinds)


@lru_cache(maxsize=8192)
def _kind(char: str) -> str:
    """a: letter; c: letter of an unspaced script; m: combining; 0: digit; e: emoji; p: other; or a space."""
    category = unicodedata.category(char)
    if char in "()":
        return char
    if category[0] == "Z" or category == "Cc" or char in "\ufeff\u200b":
        return " "
    if category[0] == "L":
        return "c" if unicodedata.name(char, "").startswith(_UNSPACED_SCRIPTS) else "a"
    if category[0] == "M" or category == "Cf":
        return "m"
    if (category == "So" and "\u2300" <= char < "\u2c00") or "\U0001f000" <= char < "\U0001fb00":
        return "e"
    return "0" if category == "Nd" else "p"
