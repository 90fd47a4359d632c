"""English order rules, by the relation of the token that each starts from."""

from treeorder.lang.en.clause_order import (
    back_before_particle,
    order_clauses,
    range_from_start,
    subject_clause_first,
)
from treeorder.lang.en.noun_order import (
    hyphen_inside_modifier,
    order_adjectives,
    place_numeral,
    scale_after_degrees,
    whole_before_part,
)
from treeorder.tree.model import Convention, Pair, Tree


def _place_compound(tree: Tree, word: int) -> list[Pair]:
    return back_before_particle(tree, word) or scale_after_degrees(tree, word)


def _place_preposition(tree: Tree, word: int) -> list[Pair]:
    return range_from_start(tree, word) or whole_before_part(tree, word)


CONVENTIONS: dict[str, Convention] = {
    "root": order_clauses,
    "csubj": subject_clause_first,
    "case": _place_preposition,
    "compound": _place_compound,
    "amod": order_adjectives,
    "nummod": place_numeral,
    "punct": hyphen_inside_modifier,
}
