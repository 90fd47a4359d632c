"""Moves marks to the words that current UD hangs them from, which is where the scorer expects them.

Earlier releases of UD, and many callers, hang a mark from any word nearby.
"""

from treeorder.order.marks import CLOSE, COLON, COMMA, DASH, HYPHEN, MODIFIERS, OPEN, QUOTE, SET_OFF, UNQUOTE
from treeorder.order.punctuation import Punctuation
from treeorder.tree.build import assemble
from treeorder.tree.canonical import sort_siblings

# By mark, the function words that never hold it. A colon may follow "is" or "at".
_UNFIT = dict.fromkeys(",;", ("aux", "case", "cop")) | dict.fromkeys(":–—.?!", ("aux",))
_ENCLOSING = ([OPEN, CLOSE], [DASH, DASH], [HYPHEN, HYPHEN], [COLON], [DASH])
_QUOTING = ([OPEN, UNQUOTE], [QUOTE, QUOTE])
_REPORTING = frozenset({"nsubj", "aux", "obj", "iobj", "ccomp", "punct"})


def rehang(marks: Punctuation) -> Punctuation:
    """Returns `marks` itself if none moves, or if a constraint or a hint names one that would."""
    tree, moved = marks.tree, dict[int, int]()
    for host, own in marks.by_head.items():
        moved |= {m: tree.heads[host] for m in own if tree.relations[host] in _UNFIT.get(tree.keys[m], ())}
        moved |= _around_speech(marks, host) or _around_aside(marks, host) or _inside_modifier(marks, host)
    moved = {mark: head for mark, head in moved.items() if head != tree.heads[mark]}
    if not moved or any(a in moved or b in moved for a, b in tree.constraints):
        return marks
    children: list[list[int]] = [[] for _ in tree.tokens]
    for token in range(1, len(children)):
        children[moved.get(token, tree.heads[token])].append(token)
    sort_siblings(tree.tokens, 0, children, tree.constraints, tree.preferences)
    return Punctuation(assemble(tree.tokens, 0, children, tree.constraints, tree.preferences))


def _around_speech(marks: Punctuation, host: int) -> dict[int, int]:
    """A verb's quotes go to what was said, if a comma or a colon sets that off: "Ada said: “It works”"."""
    tree, kinds, own = marks.tree, marks.kinds, marks.by_head[host]
    speech = tree.dependent(host, "ccomp")
    if speech < 0 or not _REPORTING.issuperset(tree.relations_below(host)):
        return {}
    quotes = [mark for mark in own if kinds[mark] in (OPEN, QUOTE, UNQUOTE)]
    inner = [mark for mark in marks.by_head.get(speech, ()) if tree.keys[mark] not in "¡!¿?"]
    others = [kinds[mark] for mark in (*own, *inner) if mark not in quotes]
    is_quoted = sorted(map(kinds.__getitem__, quotes)) in _QUOTING and others in ([COMMA], [COLON])
    is_speech = is_quoted or (marks.final >= 0 and [tree.keys[mark] for mark in own] == [":"])
    return dict.fromkeys(own, speech) if is_speech and tree.dependent(speech, "mark") < 0 else {}


def _around_aside(marks: Punctuation, host: int) -> dict[int, int]:
    """Brackets, dashes or a colon go to the nearest aside that has no marks: "the room (a suite)"."""
    tree, kinds = marks.tree, marks.kinds
    pair = [mark for mark in marks.by_head[host] if kinds[mark] in (OPEN, CLOSE, DASH, HYPHEN, COLON)]
    if sorted(map(kinds.__getitem__, pair)) in _ENCLOSING and not (host and tree.relations[host] in SET_OFF):
        clauses = [word for word in tree.dependents(host, *SET_OFF - {"appos"}) if word not in marks.by_head]
        is_all = pair == marks.by_head[host]
        # A lone mark may end the sentence.
        if len(pair) == 1 and (host or clauses or marks.final < 0 or not is_all or ";" in tree.keys):
            return {}
        if is_all and [tree.relations[word] for word in clauses] == ["parataxis"]:
            return dict.fromkeys(pair, clauses[0])
        is_clause = not host or tree.dependent(host, "nsubj") >= 0
        for noun in (host, *(tree.dependents(host, "nsubj", "obj", "obl") if is_clause else ())):
            for aside in tree.dependents(noun, "appos"):
                # A bare name needs none, and a whole sentence may be in brackets: "(My friend Ada sings.)"
                is_plain = len(pair) == 1 or tree.dependents(aside, "det", "nummod", "amod")
                if aside not in marks.by_head and (host or is_plain):
                    return dict.fromkeys(pair, aside)
    return {}


def _inside_modifier(marks: Punctuation, host: int) -> dict[int, int]:
    """A modifier with a hyphen for each of its gaps is one word: "part-time", "up-to-date"."""
    tree = marks.tree
    own = [mark for mark in marks.by_head[host] if marks.kinds[mark] == HYPHEN]
    if not own:
        return {}
    above = [word for word in (tree.heads[tree.heads[host]], tree.heads[host], host) if word > 0 < host]
    modifiers = [word for word in above if tree.relations[word] in MODIFIERS]
    # A noun's hyphens are its modifier's, unless it has a use for them: "vice-president", "Ada - a friend".
    has_use = tree.relations[host] in MODIFIERS or tree.dependents(host, "appos", "parataxis")
    if not has_use and all(tree.children[word] for word in tree.dependents(host, "compound")):
        is_plain = not host and SET_OFF.isdisjoint(tree.relations[1:]) and "acl" not in tree.relations
        nouns = tree.dependents(host, "nsubj", "obj", "obl") if is_plain else []
        modifiers += [word for noun in (host, *nouns) for word in tree.dependents(noun, *MODIFIERS)]
    for modifier in modifiers:
        phrase = list(tree.children[modifier])
        for token in phrase:
            phrase += tree.children[token]
        hyphens = sorted({*own, *(token for token in phrase if marks.kinds.get(token) == HYPHEN)})
        words = [token for token in phrase if token not in hyphens]
        if len(words) == len(hyphens) and (len(words) > 1 or modifier not in above):
            return dict(zip(hyphens, words if len(words) > 1 else [modifier], strict=True))
    return {}
