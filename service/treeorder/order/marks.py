"""The kinds of punctuation mark, which of them may not touch, and when a "-" joins two words."""

from collections.abc import Sequence
from typing import Protocol

from treeorder.tree.model import Token

# EDGE is either end of the sentence, and QUOTE a quote that may open or close. OPEN and CLOSE are brackets,
# but an opening quote is an OPEN too. An UNQUOTE differs from a CLOSE in that it may follow a comma.
WORD, EDGE, COMMA, COLON, STOP, OPEN, CLOSE, QUOTE, UNQUOTE, HYPHEN, DASH = range(11)
_BRACKETS = dict(zip("([{（《¿¡", ")]}）》?!", strict=True))
_QUOTES = dict(zip("“‘„«‹「『", "”’“»›」』", strict=True)) | {"``": "''"}
CLOSER_OF = _BRACKETS | _QUOTES
KINDS = {
    mark: kind
    for kind, marks in (
        (CLOSE, _BRACKETS.values()),
        (UNQUOTE, _QUOTES.values()),
        (OPEN, CLOSER_OF),
        (COMMA, ",，、،"),
        (COLON, ":;：；؛"),
        (STOP, ".?!。？！؟।"),
        (QUOTE, ('"', "'", "''", "&quot;")),
        (HYPHEN, "-"),
        (DASH, ("—", "–", "―", "--", "——")),
    )
    for mark in marks
}
CLASHES = frozenset(
    (left, right)
    for lefts, rights in (
        ((EDGE, OPEN, COMMA, COLON), (COMMA, COLON, STOP, CLOSE)),
        ((EDGE, OPEN), (UNQUOTE, HYPHEN, DASH)),
        ((HYPHEN, DASH), (HYPHEN, DASH, COLON)),
        ((HYPHEN,), (COMMA, STOP, CLOSE)),
        ((OPEN, HYPHEN), (EDGE,)),
        ((QUOTE,), (QUOTE,)),
    )
    for left in lefts
    for right in rights
)

# A word so related to its head may be one half of a hyphenated word.
_WORD_FORMING = frozenset({"compound", "amod", "nummod", "flat", "fixed", "advmod", "case", "goeswith"})
# A phrase so related to its head may be set off by a comma or a dash.
SET_OFF = frozenset(
    {"root", "parataxis", "appos", "list", "discourse", "dislocated", "vocative", "conj", "advcl", "ccomp"}
)
MODIFIERS = frozenset({"compound", "amod", "nummod"})
_ARGUMENTS = frozenset({"nsubj", "obj", "iobj", "aux", "cop", "mark", "expl"})
_DETERMINERS = ("det", "nmod:poss")


class Arcs(Protocol):
    """A tree, or a draft of its sentence."""

    @property
    def tokens(self) -> Sequence[Token]: ...
    @property
    def heads(self) -> Sequence[int]: ...
    @property
    def relations(self) -> Sequence[str]: ...


def joins(arcs: Arcs, order: Sequence[int], place: int) -> bool:
    """Whether the "-" at a place makes one word of its neighbours. Any other is a dash."""
    if not 0 < place < len(order) - 1:
        return False
    left, mark, right = order[place - 1 : place + 2]
    heads, relations = arcs.heads, arcs.relations
    if "punct" in (relations[left], relations[right]):
        return False
    for determiner, other, before in ((left, right, place - 3), (right, left, place - 1)):
        # An owner may be a hyphenated word itself: "the city-state's".
        is_whole = heads[mark] == determiner or (heads[other] == determiner and relations[other] != "case")
        if not is_whole and arcs.tokens[determiner].deprel in _DETERMINERS:
            # Only after its preposition, inside a longer word: "state-of-the-art", but never "the-art".
            word = order[max(before, 0)]
            is_joined = determiner == right or arcs.tokens[order[place - 2]].key == "-"
            return is_joined and relations[word] == "case" and heads[word] == heads[determiner]
    return _are_related(arcs, left, mark, right)


def _are_related(arcs: Arcs, left: int, mark: int, right: int) -> bool:
    heads, relations = arcs.heads, arcs.relations
    if heads[left] == right:
        return relations[left] not in SET_OFF and (heads[mark] == left or relations[left] not in _ARGUMENTS)
    sets_off = relations[heads[mark]] in SET_OFF
    if heads[right] == left:
        return relations[right] in _WORD_FORMING or not (sets_off or relations[right] in _ARGUMENTS)
    if heads[left] == heads[right]:
        pair = relations[left], relations[right]
        return pair == ("nummod", "compound") or (not sets_off and _ARGUMENTS.isdisjoint(pair))
    return not sets_off and _are_parts(arcs, left, right)


def _are_parts(arcs: Arcs, left: int, right: int) -> bool:
    """Whether one word is related to the phrase that the other is an end of: "sister-in", "16-launched"."""
    heads, relations = arcs.heads, arcs.relations
    if relations[left] in ("flat", "nummod", "conj", "goeswith") and heads[heads[left]] == right:
        return relations[heads[left]] in _WORD_FORMING
    phrase = heads[right]
    is_inner = (
        relations[phrase] in _WORD_FORMING
        or relations[phrase] in ("nmod", "conj")
        or relations[left] in MODIFIERS
    )
    is_sibling = heads[phrase] == heads[left] and relations[left] in _WORD_FORMING
    return phrase > 0 and is_inner and (heads[phrase] == left or is_sibling)
