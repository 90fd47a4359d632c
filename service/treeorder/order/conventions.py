"""Runs a language's order rules on a tree, and has the rules and the pieces that several languages share."""

from collections.abc import Mapping, Sequence

from treeorder.tree.model import Choices, Convention, Pair, Tree

# Some rules relate siblings in pairs, and leave a head with more than any sentence has to the scorer.
MOST_SIBLINGS = 16


def conventional_pairs(tree: Tree, rules: Mapping[str, Convention], labels: Sequence[str] = ()) -> list[Pair]:
    """Runs each label's rule at the first of the siblings that have it. By default, labels are relations."""
    pairs: list[Pair] = []
    heads, labels = tree.heads, labels or tree.relations
    for index, label in enumerate(labels):
        if label in rules and (label != labels[index - 1] or heads[index] != heads[index - 1]):
            pairs += rules[label](tree, index)
    return pairs


def head_first(tree: Tree, first: int) -> list[Pair]:
    head = tree.heads[first]
    return [(head, word) for word in tree.dependents(head, tree.relations[first])]


def by_rank(ranks: Mapping[int, int]) -> list[Pair]:
    """Returns the pairs that put each word before those of a higher rank."""
    return [(earlier, later) for earlier in ranks for later in ranks if ranks[earlier] < ranks[later]]


def may_count(tree: Tree, numeral: int) -> bool:
    """With a noun that is stated to be singular, a number may be its label instead."""
    token, noun = tree.tokens[numeral], tree.tokens[tree.heads[numeral]]
    if token.deprel == "nummod:entity" or noun.upos == "PROPN":
        return False
    return token.deprel == "nummod:gov" or noun.feats.get("Number") != "Sing" or token.lemma.isalpha()


def speakers_by_verbs(tree: Tree) -> Choices:
    """What was said comes before both the speaker and the verb, or after both. It never parts them."""
    choices: Choices = {}
    if "ccomp" in tree.relations:
        for clause, relation in enumerate(tree.relations):
            verb = tree.heads[clause]
            if relation == "ccomp" and (speaker := tree.dependent(verb, "nsubj")) >= 0:
                choices[verb] = [[(speaker, clause), (verb, clause)], [(clause, speaker), (clause, verb)]]
    return choices
