"""Punctuation that no writer produces.

Groups are solved one by one, so none of them sees that its first comma opens the sentence or touches
another group's comma. Such faults are found in the finished order; `mending` removes them.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from treeorder.order.marks import (
    CLASHES,
    CLOSE,
    CLOSER_OF,
    COLON,
    COMMA,
    DASH,
    EDGE,
    HYPHEN,
    KINDS,
    MODIFIERS,
    OPEN,
    QUOTE,
    SET_OFF,
    STOP,
    UNQUOTE,
    WORD,
    joins,
)
from treeorder.order.precedence import positions
from treeorder.tree.model import Pair, Tree

# The weights of faults, in nats. No writer has a clash or a stray mark; a few have an odd one.
CLASH, STRAY, ODD = 20.0, 6.0, 3.0
_NEAR = 6  # words between a function word and its head
_FUNCTION_WORDS = ("det", "case", "cop", "aux")
_MODIFIERS = (*MODIFIERS, "flat", "fixed")
# No comma stands between two phrases so related to one head, or between one and the head.
_BOUND = frozenset({*_FUNCTION_WORDS, "nsubj", "expl", "obj", "iobj", "xcomp", "mark"})
_OPENING = frozenset({OPEN, QUOTE})
_FULL_STOPS = frozenset(".。")
_LOOSE = SET_OFF | {"acl"}
_CALLS_FOR_COMMA = (*sorted(SET_OFF - {"ccomp"}), "acl", "nmod:unmarked", "punct")

Fault = tuple[float, int, int]  # its weight, the mark, and the token that the mark should not be near


class Punctuation:
    """The marks of one tree. A literal is never a mark.

    `final` is the stop that ends the sentence, or -1. `by_head` has each word's other marks.
    """

    __slots__ = ("_faultless", "_pairs", "by_head", "final", "kinds", "tree")

    def __init__(self, tree: Tree) -> None:
        self.tree, keys = tree, tree.keys
        self.kinds = kinds = {
            index: KINDS[key]
            for index, key in enumerate(keys)
            if key in KINDS and tree.tokens[index].deprel == "punct" and not tree.children[index]
        }
        stops = [mark for mark in kinds if kinds[mark] in (STOP, OPEN, QUOTE)]
        # A lone full stop ends the sentence wherever it hangs, unless it follows a label: "2. Pay".
        if len(stops) != 1 or keys[stops[0]] != "." or not keys[tree.heads[stops[0]]].isalpha():
            stops = [mark for mark in stops if kinds[mark] == STOP and not tree.heads[mark]]
        # With a twin elsewhere, the tree holds two sentences, and either stop may be the last.
        self.final = stops[0] if len(stops) == 1 == keys.count(keys[stops[0]]) else -1
        self.by_head: dict[int, list[int]] = {}
        for mark in kinds:
            if mark != self.final:
                self.by_head.setdefault(tree.heads[mark], []).append(mark)
        self._pairs = [] if _OPENING.isdisjoint(kinds.values()) else self._pair_up()
        self._faultless: Sequence[int] = ()

    def _pair_up(self) -> list[tuple[list[int], list[int]]]:
        """For each sort of bracket or quote, its openers and closers. Straight quotes are both."""
        keys = self.tree.keys
        by_key: dict[str, list[int]] = {}
        for mark in self.kinds:
            by_key.setdefault(keys[mark], []).append(mark)
        if "„" in by_key and "”" not in by_key:
            self.kinds |= dict.fromkeys(by_key.get("“", ()), UNQUOTE)
        pairs = []
        for key, marks in by_key.items():
            if self.kinds[marks[0]] == OPEN and len(closers := by_key.get(CLOSER_OF[key], [])) == len(marks):
                pairs.append((marks, closers))
            elif self.kinds[marks[0]] == QUOTE and len(marks) % 2 == 0 and "``" not in by_key:
                pairs.append((marks, marks))
        return pairs

    def enclosing(self) -> list[Pair]:
        """Paired marks under one head enclose it, or its whole phrase."""
        keys, pairs = self.tree.keys, list[Pair]()
        for head, marks in self.by_head.items():
            spans: list[Pair] = []
            for first, *twins in (list(group) for _, group in groupby(marks, keys.__getitem__)):
                if self.kinds[first] == OPEN:
                    closer = CLOSER_OF[keys[first]]
                    twins = [] if twins else [m for m in self.tree.children[head] if keys[m] == closer]
                for word in self._enclosed(head, first, *twins) if len(twins) == 1 else ():
                    pairs += ((first, word), (word, twins[0]))
                if len(twins) == 1 and self.kinds[first] in _OPENING:
                    spans.append((first, twins[0]))
                elif keys[first] == ":":
                    pairs += self._introducing(head, first)
            # Two pairs never cross. Brackets go outside quotes, and quotes outside "¿?".
            spans.sort(key=lambda span: (keys[span[0]] in "¿¡", keys[span[0]] != "("))
            for outer, inner in pairwise(spans):
                pairs += ((outer[0], inner[0]), (inner[1], outer[1]))
        return pairs

    def _introducing(self, speech: int, colon: int) -> list[Pair]:
        """The colon of what was said follows the speaker and the verb."""
        tree, verb = self.tree, self.tree.heads[speech]
        if tree.relations[speech] != "ccomp" or tree.dependents(speech, "mark", "parataxis", "appos"):
            return []
        return [(colon, speech), *((word, colon) for word in (verb, *tree.dependents(verb, "nsubj")))]

    def _enclosed(self, head: int, first: int, last: int) -> list[int]:
        """The members of a head's group that must stand between two of its marks."""
        tokens, relation, kind = self.tree.tokens, self.tree.relations[head], self.kinds[first]
        if kind in _OPENING:
            # With its article, a noun stays by its name: never "“the song” Hello".
            names = self.tree.dependents(head, "appos") if self.tree.dependent(head, "det") >= 0 else []
            return [head, *(name for name in names if not self.tree.children[name])]
        if not head or relation in ("conj", "list") or tokens[first].hint or tokens[last].hint:
            return []
        dependents = [child for child in self.tree.children[head] if child not in (first, last)]
        if kind == DASH:
            return [head, *(child for child in dependents if child not in self.kinds)]
        # Two commas set off their phrase if nothing inside it calls for a comma of its own.
        is_aside = not any(tokens[child].deprel.startswith(_CALLS_FOR_COMMA) for child in dependents)
        return [head, *dependents] if kind == COMMA and is_aside else []

    def faults(self, order: Sequence[int]) -> list[Fault]:
        kinds = self.kinds
        if (not self.by_head and self.final in (-1, order[-1])) or order == self._faultless:
            return []
        position = positions(order)
        found: list[Fault] = []
        if self._pairs:
            kinds = kinds.copy()
            found += self._match(kinds, position)
        # The kind at each place. The last serves as place -1 too.
        row = [*[WORD] * len(order), EDGE]
        for mark, kind in kinds.items():
            row[position[mark]] = kind
        for mark in kinds:
            place = position[mark]
            if mark == self.final == order[-1]:
                continue
            if not place and (EDGE, row[0]) in CLASHES:
                # Worse than a clash at the other end, where the mark has nowhere else to go.
                found.append((CLASH + ODD, mark, 0))
            elif fault := self._clash(order, row, place) or self._misplacement(order, position, mark):
                found.append(fault)
        if not found:
            self._faultless = order
        return found

    def penalty(self, order: Sequence[int]) -> float:
        return sum([weight for weight, _, _ in self.faults(order)])

    def strays(self, order: Sequence[int]) -> set[int]:
        """The marks that are part of a fault which no writer has."""
        if not (faults := self.faults(order)):
            return set()
        return {t for weight, *tokens in faults if weight >= STRAY for t in tokens if t in self.kinds}

    def _match(self, kinds: dict[int, int], position: list[int]) -> Iterator[Fault]:
        """Finds the closers that precede their openers, and says in `kinds` which straight quotes open."""
        for openers, closers in self._pairs:
            in_order = sorted(openers, key=position.__getitem__)
            if openers is closers:
                kinds |= dict.fromkeys(in_order[::2], OPEN) | dict.fromkeys(in_order[1::2], UNQUOTE)
                continue
            for opener, closer in zip(in_order, sorted(closers, key=position.__getitem__), strict=True):
                if position[closer] < position[opener] and kinds[closer] != STOP:
                    yield CLASH, closer, opener

    def _clash(self, order: Sequence[int], row: list[int], place: int) -> Fault | None:
        """The fault of a mark and what follows it."""
        mark, kind, following = order[place], row[place], row[place + 1]
        keys, after = self.tree.keys, order[place + 1] if following != EDGE else 0
        if (kind, following) in CLASHES:
            return CLASH, mark, after
        if kind == COMMA and following == UNQUOTE and row[place + 2] in (COMMA, COLON, STOP):
            return STRAY, mark, order[place + 2]
        if mark == self.final and not all(map(self._may_trail, order[place + 1 :])):
            return CLASH, mark, 0
        if kind == following == STOP and not _FULL_STOPS.isdisjoint((keys[mark], keys[after])):
            return STRAY, mark, after
        if kind == DASH and following in (COMMA, STOP, EDGE, CLOSE) and DASH not in row[:place]:
            return ODD if following == EDGE else STRAY, mark, after
        return None

    def _may_trail(self, token: int) -> bool:
        """Whether a token may follow the final stop, as a closing quote or an emoji may."""
        is_mark = self.tree.relations[token] == "punct" or self.tree.tokens[token].upos == "SYM"
        return is_mark and self.kinds.get(token) not in (COMMA, COLON, HYPHEN, DASH)

    def _misplacement(self, order: Sequence[int], position: list[int], mark: int) -> Fault | None:
        """The fault of a mark that parts words which belong together, or has nothing to part."""
        kind, place, head = self.kinds[mark], position[mark], self.tree.heads[mark]
        if kind in (OPEN, CLOSE, QUOTE, UNQUOTE) or (kind == HYPHEN and joins(self.tree, order, place)):
            return None
        is_inside = 0 < place < len(order) - 1 and self.tree.keys[mark] != ":"
        if (is_inside and self._cuts(order, position, place)) or (
            kind == HYPHEN and self._is_for_joining(head)
        ):
            return STRAY, mark, order[place - 1]
        is_parting = kind in (COMMA, HYPHEN, DASH) or self.tree.keys[mark] == ";"
        if is_parting and self._faces_away(order, position, mark):
            return ODD, mark, self.tree.heads[head]
        return None

    def _cuts(self, order: Sequence[int], position: list[int], place: int) -> bool:
        """Whether a mark parts words that belong together: "for, example", "is, free", "we, left"."""
        tree, (left, mark, right) = self.tree, order[place - 1 : place + 2]
        head, end = tree.heads[left], position[tree.heads[left]]
        if tree.relations[left] in _FUNCTION_WORDS:
            # Not if the mark has a mate, nor in "The fact is, it works".
            is_outer = any(tree.tokens[child].deprel == "nsubj:outer" for child in tree.children[head])
            is_lone = self.kinds.keys().isdisjoint(order[place + 1 : end])
            return place < end <= place + 1 + _NEAR and is_lone and not is_outer
        if tree.keys[mark] not in ",;" or left in self.kinds:  # A dash may stand for "is".
            return False
        *sides, common = path(tree, left, right)
        # A mark at the edge of its own phrase is the writer's wish, unless that is a subject pronoun,
        # or the mark is all that parts an inner clause's verb from its object.
        owner = tree.heads[mark]
        is_pronoun = tree.relations[left] == "nsubj" and tree.tokens[left].upos in ("PRON", "")
        is_object = left == common > 0 and tree.relations[owner] == "obj" and len(self.by_head[owner]) == 1
        if owner in sides and not (is_object or (is_pronoun and len(tree.children[left]) == 1)):
            return False
        return tree.relations[left] != tree.relations[right] and all(
            tree.relations[side] in _BOUND
            if tree.heads[side] == common
            else tree.relations[side] not in _LOOSE
            for side in sides
        )

    def _is_for_joining(self, head: int) -> bool:
        """Whether a "-" that hangs from this word can only be meant as a hyphen."""
        relations = self.tree.relations
        if relations[head] in SET_OFF or relations[head] == "dep":
            return False
        near = (head, self.tree.heads[head], *self.tree.children[head])
        return relations[head] in ("case", "nmod", "obj") or any(
            relations[word] in _MODIFIERS for word in near
        )

    def _faces_away(self, order: Sequence[int], position: list[int], mark: int) -> bool:
        """Whether a phrase's only comma or dash is at its far edge, and not between it and its head."""
        heads = self.tree.heads
        head = heads[mark]
        if (
            not head
            or self.tree.keys_below(head).count(self.tree.keys[mark]) > 1
            or self.tree.tokens[mark].hint
        ):
            return False
        outwards = 1 if position[head] > position[heads[head]] else -1
        if (position[mark] - position[head]) * outwards < 0:
            return False
        beyond = position[mark] + outwards
        token = order[beyond] if 0 <= beyond < len(order) else 0
        while token > head:
            token = heads[token]
        return token != head


def path(tree: Tree, a: int, b: int) -> list[int]:
    """The tokens on the path between two tokens. The last is their lowest common head."""
    tokens = []
    while a != b:
        tokens.append(max(a, b))
        a, b = min(a, b), tree.heads[max(a, b)]
    return [*tokens, a]
