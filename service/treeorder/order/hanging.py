"""Moves marks to the words that current UD hangs them from, which is where the scorer expects them.

Earlier releases of UD, and many callers, hang a mark from any word nearby.
"""

from treeorder.order.marks import CLOSE, DASH, HYPHEN, MODIFIERS, OPEN, SET_OFF
from treeorder.order.punctuation import Punctuation
from treeorder.tree.build import assemble
from treeorder.tree.canonical import sort_siblings

# By mark, the function words that never hold it. A colon may follow "is" or "at".
_UNFIT = dict.fromkeys(",;", ("aux", "case", "cop")) | dict.fromkeys(":–—.?!", ("aux",))
_ENCLOSING = ([OPEN, CLOSE], [DASH, DASH], [HYPHEN, HYPHEN])


def rehang(marks: Punctuation) -> Punctuation:
    """Returns `marks` itself if none moves, or if a constraint or a hint names one that would."""
    tree, moved = marks.tree, dict[int, int]()
    for host, own in marks.by_head.items():
        moved |= {m: tree.heads[host] for m in own if tree.relations[host] in _UNFIT.get(tree.keys[m], ())}
        moved |= _around_aside(marks, host) or _inside_modifier(marks, host)
    moved = {mark: head for mark, head in moved.items() if head != tree.heads[mark]}
    if not moved or any(a in moved or b in moved for a, b in tree.constraints):
        return marks
    children: list[list[int]] = [[] for _ in tree.tokens]
    for token in range(1, len(children)):
        children[moved.get(token, tree.heads[token])].append(token)
    sort_siblings(tree.tokens, 0, children, tree.constraints, tree.preferences)
    return Punctuation(assemble(tree.tokens, 0, children, tree.constraints, tree.preferences))


def _around_aside(marks: Punctuation, host: int) -> dict[int, int]:
    """Brackets or two dashes go to the nearest apposition that has no marks: "the room (a suite)"."""
    tree, kinds = marks.tree, marks.kinds
    pair = [mark for mark in marks.by_head[host] if kinds[mark] in (OPEN, CLOSE, DASH, HYPHEN)]
    if sorted(map(kinds.__getitem__, pair)) in _ENCLOSING and not (host and tree.relations[host] in SET_OFF):
        is_clause = not host or tree.dependent(host, "nsubj") >= 0
        for noun in (host, *(tree.dependents(host, "nsubj", "obj", "obl") if is_clause else ())):
            for aside in tree.dependents(noun, "appos"):
                # A bare name needs none, and a whole sentence may be in brackets: "(My friend Ada sings.)"
                if aside not in marks.by_head and (host or tree.dependents(aside, "det", "nummod", "amod")):
                    return dict.fromkeys(pair, aside)
    return {}


def _inside_modifier(marks: Punctuation, host: int) -> dict[int, int]:
    """A modifier with a hyphen for each of its gaps is one word: "part-time", "up-to-date"."""
    tree = marks.tree
    own = [mark for mark in marks.by_head[host] if marks.kinds[mark] == HYPHEN]
    if not own:
        return {}
    above = [word for word in (tree.heads[tree.heads[host]], tree.heads[host], host) if word > 0]
    modifiers = [word for word in above if tree.relations[word] in MODIFIERS]
    # A noun's hyphens are its modifier's, unless it has a use for them: "vice-president", "Ada - a friend".
    has_use = tree.relations[host] in MODIFIERS or tree.dependents(host, "appos", "parataxis")
    if not has_use and all(tree.children[word] for word in tree.dependents(host, "compound")):
        modifiers += tree.dependents(host, *MODIFIERS)
    for modifier in modifiers:
        phrase = list(tree.children[modifier])
        for token in phrase:
            phrase += tree.children[token]
        hyphens = sorted({*own, *(token for token in phrase if marks.kinds.get(token) == HYPHEN)})
        words = [token for token in phrase if token not in hyphens]
        if len(words) == len(hyphens) and (len(words) > 1 or modifier not in above):
            return dict(zip(hyphens, words if len(words) > 1 else [modifier], strict=True))
    return {}
