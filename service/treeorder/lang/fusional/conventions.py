"""What the order rules of German and Russian share."""

from collections.abc import Mapping

from treeorder.tree.model import Pair, Tree

# Rules relate siblings in pairs, so a head with more than any sentence has is left to the scorer.
MOST_SIBLINGS = 16


def is_count(tree: Tree, numeral: int) -> bool:
    """With a noun that is stated to be singular, a number may be its label instead."""
    token, noun = tree.tokens[numeral], tree.tokens[tree.heads[numeral]]
    if token.deprel == "nummod:entity" or noun.upos == "PROPN":
        return False
    return token.deprel == "nummod:gov" or noun.feats.get("Number") != "Sing" or token.lemma.isalpha()


def by_rank(ranks: Mapping[int, int]) -> list[Pair]:
    """Each word before those of a higher rank."""
    return [(earlier, later) for earlier in ranks for later in ranks if ranks[earlier] < ranks[later]]
