"""English order rules, by the relation or the lemma of the token that each starts from."""

from treeorder.lang.en import asides, clause_order, noun_order
from treeorder.order.conventions import conventional_pairs
from treeorder.tree.model import Convention, Pair, Tree
from treeorder.words.sentence import word_set

_BY_LEMMA: dict[str, Convention] = {
    **dict.fromkeys(clause_order.WORDS.adverbs_of_degree, clause_order.degree_after_be),
    **dict.fromkeys(noun_order.ADJECTIVE_RANKS, noun_order.order_adjectives),
    **dict.fromkeys(("up", "down", "out"), noun_order.hyphens_after_particle),
    **dict.fromkeys(word_set("i ii iii iv v vi vii viii ix x"), noun_order.numeral_after_name),
    "not": clause_order.not_before_complement,
    "back": clause_order.back_before_particle,
    "from": noun_order.range_from_start,
    "of": noun_order.whole_before_part,
    "ago": noun_order.ago_after_noun,
    "-": noun_order.hyphen_inside_modifier,
}


def _order_sentence(tree: Tree, root: int) -> list[Pair]:
    return clause_order.Clauses(tree).pairs() + conventional_pairs(tree, _BY_LEMMA, tree.keys)


CONVENTIONS: dict[str, Convention] = {
    "root": _order_sentence,
    "csubj": clause_order.subject_clause_first,
    "amod": noun_order.adjective_after_noun,
    "compound": noun_order.scale_after_degrees,
    "conj": clause_order.clause_after_clause,
    "flat": noun_order.name_in_one_piece,
    "nmod": noun_order.bare_noun_first,
    "nummod": noun_order.place_numeral,
    "vocative": asides.greeting_before_name,
}
