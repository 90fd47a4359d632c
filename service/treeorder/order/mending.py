"""Two cures for faults of punctuation: another order of a group, and failing that, moving the mark alone."""

from collections.abc import Iterator, Sequence
from itertools import islice

from treeorder.order.groups import flatten
from treeorder.order.marks import CLOSE, COMMA, HYPHEN, OPEN, QUOTE, SET_OFF, STOP, UNQUOTE, joins
from treeorder.order.plan import Plan
from treeorder.order.precedence import broken
from treeorder.order.punctuation import Punctuation, path
from treeorder.tree.model import Pair

_OPTIONS_A_GROUP = 12
_MOST_MENDED = 6  # faults at a time, and groups at either end of one's path
_MOST_TRIALS = 3000  # in tokens laid out, which keeps a huge tree of commas quick
# A mark that hangs from one of these belongs to that word's phrase.
_PARTS = frozenset({"case", "det", "cop", "aux", "mark", "flat", "fixed"})
# Another word's hyphen joins one of these only as a last resort.
_MARKERS = _PARTS - {"flat"}
_PHRASES = frozenset({"obl", "acl", "advmod"})
_FARTHEST = 60  # that a mark moves, in tokens
# The gaps that a mark may move to, the best first.
_OWN_WORD, _OWN_EDGE, _CLAUSE_EDGE, _ELSEWHERE, _PHRASE_EDGE, _ANY_GAP, _OUTSIDE = range(7)
_WORST = {STOP: _CLAUSE_EDGE, COMMA: _PHRASE_EDGE}


def reorder_groups(marks: Punctuation, plan: Plan) -> list[int]:
    """For each fault, takes another order of a group near it, if that removes more than it costs."""
    order = plan.order()
    for weight, mark, other in marks.faults(order)[:_MOST_MENDED]:
        # A final stop that hangs from some inner word says nothing of that word's place.
        is_inner = mark == marks.final and marks.tree.heads[mark]
        if is_inner or (weight, mark, other) not in marks.faults(order):
            continue
        penalty, gain, best = marks.penalty(order), 0.0, None
        heads = path(marks.tree, mark, other)
        for head in sorted(plan.arrangement.keys() & {*heads[:_MOST_MENDED], *heads[-_MOST_MENDED:]}):
            for cost, group in plan.options(head, _OPTIONS_A_GROUP, weight):
                most = penalty - (cost - plan.costs[head])
                if most <= gain:
                    break
                trial = flatten(plan.arrangement | {head: group})
                if (left := marks.penalty(trial)) < penalty and most - left > gain:
                    gain, best = most - left, (head, cost, group, trial)
        if best:
            head, plan.costs[head], plan.arrangement[head], order = best
    return order


def move_strays(marks: Punctuation, order: list[int], required: Sequence[Pair]) -> list[int]:
    """Moves each stray mark to the likeliest gap in which it does no harm. The words stay as they are."""
    trials = max(_MOST_TRIALS // len(order), _MOST_MENDED)
    if marks.final in marks.strays(order) and marks.tree.heads[marks.final]:
        # It hangs from an inner word. Whatever mark it then clashes with is the one to move.
        ended = [*(token for token in order if token != marks.final), marks.final]
        order = order if broken(ended, required) else ended
    while strays := marks.strays(order):
        kept = [*required, *set(marks.tree.preferences).difference(broken(order, marks.tree.preferences))]
        for mark, trial in islice(_moves(marks, order, strays), trials):
            trials -= 1
            left = marks.strays(trial)
            if left < strays and mark not in left and not broken(trial, kept):
                order = trial
                break
        else:
            # A comma that no gap suits goes before the final stop, where it is not written.
            spare = [mark for mark in order if mark in strays and marks.kinds[mark] == COMMA]
            trial = [token for token in order if token not in spare]
            end = trial.index(marks.final) if marks.final >= 0 else len(trial)
            trial[end:end] = spare
            return order if broken(trial, kept) else trial
    return order


def _moves(marks: Punctuation, order: list[int], strays: set[int]) -> Iterator[tuple[int, list[int]]]:
    """Each stray mark with an order in which it stands elsewhere, likeliest first."""
    moves = []
    for mark in sorted(strays)[:_MOST_MENDED]:
        place = order.index(mark)
        rest = order[:place] + order[place + 1 :]
        for gap in range(max(place - _FARTHEST, 0), min(place + _FARTHEST, len(rest)) + 1):
            rank = _rank(marks, mark, rest, gap)
            if gap != place and rank <= _WORST.get(marks.kinds[mark], _OUTSIDE):
                moves.append((rank, abs(gap - place), mark, gap, rest))
    for *_, mark, gap, rest in sorted(moves):
        yield mark, [*rest[:gap], mark, *rest[gap:]]


def _rank(marks: Punctuation, mark: int, rest: list[int], gap: int) -> int:
    """How well a gap between the other tokens suits a mark."""
    tree, kind = marks.tree, marks.kinds[mark]
    if not 0 < gap < len(rest):
        return _OWN_EDGE if kind in (OPEN, CLOSE, QUOTE, UNQUOTE, STOP) else _OUTSIDE
    owner = tree.heads[mark]
    if tree.relations[owner] in _PARTS:
        owner = tree.heads[owner]
    *sides, common = path(tree, rest[gap - 1], rest[gap])
    is_own = owner in (common, *sides)
    if kind == HYPHEN and joins(tree, [*rest[max(gap - 3, 0) : gap], mark, rest[gap]], min(gap, 3)):
        if is_own:
            return _OWN_WORD
        is_marker = any(tree.relations[word] in _MARKERS for word in rest[gap - 1 : gap + 1])
        return _OUTSIDE if is_marker else _ELSEWHERE
    if owner in sides:
        return _OWN_EDGE
    relations = {tree.relations[side] for side in sides if tree.heads[side] == common}
    if relations & SET_OFF or any(tree.tokens[side].deprel in ("appos", "acl:relcl") for side in sides):
        return _CLAUSE_EDGE if is_own else _ELSEWHERE
    return _PHRASE_EDGE if relations & _PHRASES else _ANY_GAP
