"""English orders that are all but fixed, and too rare in the treebank for the scorer to learn."""

from treeorder.tree.model import Pair, Tree
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["conventions"]

_NUMBERED = _LISTS.words("numbered")
_MONTHS = _LISTS.words("months")
_MODIFIERS = frozenset({"compound", "amod"})
_OF_STATEMENTS = frozenset({"obj", "aux", "aux:pass", "cop"})


def label_after_noun(tree: Tree, numeral: int) -> list[Pair]:
    """With a noun that is stated to be singular, 12 names a gate: it cannot count it."""
    head = tree.heads[numeral]
    noun, token = tree.tokens[head], tree.tokens[numeral]
    if noun.lemma in _MONTHS:  # Or the order of a date would change with its day.
        return [(head, numeral)]
    if noun.lemma.lower() not in _NUMBERED or noun.feats.get("Number") != "Sing":
        return []
    number = token.literal or token.lemma
    if number == "1" or number.isalpha() or not number.isalnum() or tree.children[numeral]:
        return []
    # "a 2 room", "a 12-step plan"
    counted = noun.deprel in _MODIFIERS or any(tree.tokens[c].deprel == "det" for c in tree.children[head])
    return [] if counted else [(head, numeral)]


def subject_clause_first(tree: Tree, clause: int) -> list[Pair]:
    """Unless "it" holds its place, as in "it helps to ask", or has been dropped from "good to know"."""
    head = tree.heads[clause]
    relations = {tree.tokens[child].deprel for child in tree.children[head]}
    marked = any(tree.tokens[child].deprel == "mark" for child in tree.children[clause])
    if marked or "expl" in relations or "nsubj" in relations or _OF_STATEMENTS.isdisjoint(relations):
        return []
    return [(clause, head)]


def back_before_particle(tree: Tree, particle: int) -> list[Pair]:
    """As in "turn it back on" and "log back in"."""
    tokens, verb = tree.tokens, tree.heads[particle]
    if tokens[particle].deprel != "compound:prt" or tokens[particle].lemma == "back":
        return []
    for sibling in tree.children[verb]:
        token = tokens[sibling]
        is_bare = token.literal is None and not tree.children[sibling]
        if token.lemma == "back" and is_bare and token.deprel in ("advmod", "compound:prt"):
            return [(verb, sibling), (sibling, particle)]
    return []
