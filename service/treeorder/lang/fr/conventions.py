"""French orders that the scorer cannot tell from sparse features."""

from treeorder.tree.model import Pair, Tree
from treeorder.words.sentence import word_set

_VERBAL = word_set("aux aux:tense aux:pass cop")
_BEFORE_THE_VERB = word_set("ne y en me te se le lui")


def impersonal_subject_first(tree: Tree, pronoun: int) -> list[Pair]:
    """A bare "il" opens "il n'y a pas". Training shows it mostly in questions, where it follows the verb."""
    tokens, clause = tree.tokens, tree.heads[pronoun]
    if tokens[pronoun].lemma != "il" or tokens[pronoun].feats or tokens[clause].deprel == "parataxis":
        return []
    if any(token.lemma == "?" for token in tokens):
        return []
    followers = [
        child
        for child in tree.children[clause]
        if tokens[child].deprel in _VERBAL or tokens[child].lemma in _BEFORE_THE_VERB
    ]
    return [(pronoun, follower) for follower in (clause, *followers)]
