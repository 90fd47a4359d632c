"""Words with their arcs and their order: what agreement reads, whether of a tree or of a parsed text."""

from collections.abc import Sequence, Set

from treeorder.tree.model import Features, Tree


class Syntax:
    """Lists go by token index, and a head comes before its dependents. A root's head is -1.

    `order` and `places` map between indices and positions. Rules read `keys`, the lower-cased lemmas. The key
    of a literal or of a slot is empty, so no rule can take it for syntax.
    `child(head, relation)` gives the first dependent with that base relation, or -1.
    """

    def __init__(self, tree: Tree, order: Sequence[int]) -> None:
        self.tree, self.child = tree, tree.dependent
        self.tokens, self.heads, self.children = tree.tokens, tree.heads, tree.children
        self.order = order
        self.places = places = [0] * len(order)
        for place, index in enumerate(order):
            places[index] = place
        self.keys, self.relations = list(tree.keys), list(tree.relations)
        self.words = [token.lemma for token in tree.tokens]
        self.tags = [token.upos for token in tree.tokens]
        self.feats = [token.feats for token in tree.tokens]

    def dependents(self, head: int, *relations: str) -> list[int]:
        children, own = self.children[head], self.relations
        return [child for child in children if own[child] in relations] if children else []

    def has_child(self, head: int, relation: str, keys: Set[str]) -> bool:
        return any(self.keys[c] in keys and self.relations[c] == relation for c in self.children[head])

    def served_by(self, index: int) -> int:
        """Returns the head of an auxiliary or of a copula. Any other word stands for itself."""
        return (
            self.heads[index] if self.relations[index] in ("aux", "cop") and self.heads[index] >= 0 else index
        )

    def verb_features(self, verb: int, *, is_perfect: bool = False) -> Features:
        """Returns the features of a clause's first verb, with those that are stated on the clause's head.

        Planners state the tense on the main verb, but an auxiliary shows it. After one that `is_perfect`, a
        past is the perfect itself: "has sent", not "had sent".
        """
        head, own = self.served_by(verb), self.feats[verb]
        stated = self.feats[head]
        if head == verb or not stated or "VerbForm" in own or stated.get("VerbForm", "Fin") != "Fin":
            return own
        names = ("Mood", "Tense", "Person", "Number") if self.tags[head] == "VERB" else ("Mood", "Tense")
        lent = {name: stated[name] for name in names if name in stated}
        if is_perfect and lent.get("Tense") == "Past":
            del lent["Tense"]
        return Features(lent | own)

    def key_at(self, place: int) -> str:
        """The key at a position, or "" beyond either end."""
        return self.keys[self.order[place]] if 0 <= place < len(self.order) else ""
