"""A template's text with one stand-in for each slot, and its division into tokens."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from treeorder.templates.slots import Pieces, Slot

Span = tuple[int, int]

_STAND_IN = "x"
# Not `\w`, which would cut a word at each vowel sign or combining accent.
_LETTERS = r"[^\s!-/:-@\[-`{-~¡«»¿،؟।\u2010-\u2027\u3001-\u3011！（），：；？]+"
_TOKEN = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*|\S")
# HTML and SSML.
_TAG = re.compile(r"</?([A-Za-z][\w:-]*+)(?:\s[^<>]*+)?/?>")
_BREAKING_TAGS = frozenset({"br", "p", "li", "div", "tr", "td", "th", "s"})
# What a program reads must stay as it is: code, addresses and a Rasa payload.
_VERBATIM = re.compile(r"```.*?```|`[^`\n]*+`|<code>[^<]*+</code>|://\S++|\bwww\.\S++|\A/\w.*", re.DOTALL)


class Layout:
    """`readable` is `text` with its tags blanked. `spans` are those of the slots.

    `slashed` has the start and end of each second form, as in "is/are". `parsable` lacks those too.
    """

    def __init__(self, pieces: Pieces, second_form: re.Pattern[str] | None = None) -> None:
        self.text = "".join(piece if isinstance(piece, str) else _STAND_IN for piece in pieces)
        self.slots = tuple(piece for piece in pieces if isinstance(piece, Slot))
        self.spans: list[Span] = []
        end = 0
        for piece in pieces:
            start, end = end, end + (len(piece) if isinstance(piece, str) else len(_STAND_IN))
            if isinstance(piece, Slot):
                self.spans.append((start, end))
        self._edges = {edge for span in self.spans for edge in span}
        self.readable = _TAG.sub(_blank, self.text)
        self.slashed, self.parsable = dict[int, int](), self.readable
        if second_form:
            self.slashed = dict(match.span() for match in second_form.finditer(self.readable))
            self.parsable = second_form.sub(lambda match: " " * len(match[0]), self.readable)
        self._verbatim = [match.span() for match in _VERBATIM.finditer(self.text)] if self.slots else []
        written = "".join(piece for piece in pieces if isinstance(piece, str))
        self.shouts = written.isupper()
        self.apostrophe = "’" if "’" in written else "'"

    def is_verbatim(self, offset: int) -> bool:
        at = bisect_right(self._verbatim, offset, key=lambda span: span[0])
        return at > 0 and offset < self._verbatim[at - 1][1]

    def cuts_a_word(self, offset: int) -> bool:
        """Whether a boundary that the parser found lies inside a word, other than before "n't"."""
        around = self.readable[offset - 1 : offset + 2]
        is_inside = around[:2].isalpha() and len(around) > 1 and around[2:] not in ("'", "’")
        return is_inside and offset not in self._edges

    def tokens(self, whole: Sequence[Span]) -> list[Span]:
        """Each slot is one token, and so is each of the spans in `whole`, which must not overlap."""
        found: list[Span] = []
        fixed = [(0, 0), *sorted({*self.spans, *whole}), (len(self.text), len(self.text))]
        for (_, start), span in pairwise(fixed):
            found += [token.span() for token in _TOKEN.finditer(self.text, start, span[0])]
            found.append(span)
        return found[:-1]


def token_at(tokens: Sequence[Span], offset: int) -> int:
    """The place of the first token that ends after an offset."""
    return bisect_left(tokens, offset + 1, key=lambda span: span[1])


def _blank(tag: re.Match[str]) -> str:
    return ("\n" if tag[1].lower() in _BREAKING_TAGS else " ") * len(tag[0])
