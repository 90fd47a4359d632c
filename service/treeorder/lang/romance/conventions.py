"""Spanish and Portuguese orders that the scorer cannot tell from sparse features."""

from treeorder.tree.model import Pair, Tree
from treeorder.words.word_lists import word_lists

_BEFORE_A_COUNT = word_lists(__file__).words("before_a_count")


def count_before_noun(tree: Tree, numeral: int) -> list[Pair]:
    """The scorer tells "2 noches" from "la puerta 2" by features, so a bare numeral is taken as a count."""
    head = tree.heads[numeral]
    noun = tree.tokens[head]
    is_common = noun.upos == "NOUN" or (not noun.upos and noun.lemma.islower())
    if not is_common or "Number" in noun.feats or tree.tokens[numeral].feats:
        return []
    pairs = [(numeral, head)]
    for child in tree.children[head]:
        sibling = tree.tokens[child]
        if sibling.deprel.startswith("det"):
            return []
        if sibling.deprel == "amod" and sibling.lemma not in _BEFORE_A_COUNT:
            pairs.append((numeral, child))
    return pairs
