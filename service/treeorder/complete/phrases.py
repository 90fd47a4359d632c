"""Articles, possessors and degrees."""

from abc import ABC, abstractmethod

from treeorder.complete.growth import CONFLICTING, INEXPRESSIBLE, Entry, Growth, Node
from treeorder.complete.vocabulary import Vocabulary
from treeorder.words.sentence import word_set

DEGREE = word_set("Degree")
_DEFINITE = word_set("Definite")
_FUNCTIONS = word_set("aux cop det case mark cc punct expl fixed")


class PhraseRules(ABC):
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.words = vocabulary, vocabulary.words
        self.beside_articles = vocabulary.lists.words("beside_articles")
        self.mass_nouns = vocabulary.lists.words("mass_nouns")
        self._articles = vocabulary.shown_by["Definite=Def"] | vocabulary.shown_by["Definite=Ind"]

    @abstractmethod
    def indefinite_article(self, node: Node) -> Entry | None: ...

    @abstractmethod
    def is_personal(self, node: Node) -> bool:
        """Whether it is a personal pronoun."""

    @abstractmethod
    def mark_possessor(self, growth: Growth, node: Node) -> None: ...

    @abstractmethod
    def grade(self, growth: Growth, node: Node, feature: str) -> None:
        """Shows "Degree=Cmp" or "Degree=Sup" on a word that has no degree word."""

    def is_determining(self, modifier: Node) -> bool:
        """Whether an `nmod` leaves no room for an article."""
        return modifier.token.deprel == "nmod:poss"

    def complete(self, growth: Growth) -> None:
        """Heads come last, so that a possessor or a superlative can ask its noun for an article."""
        for node in growth.nodes[growth.size - 1 :: -1]:
            if node.token.deprel == "nmod:poss" and "case" not in node.dependents:
                self.mark_possessor(growth, node)
            if node.feats and node.relation not in _FUNCTIONS:
                if node.feats.get("Degree") in ("Cmp", "Sup") and node.upos in ("", "ADJ", "ADV"):
                    feature = "Degree=" + node.feats["Degree"]
                    shown_by = self.vocabulary.shown_by[feature]
                    if not (node.text in shown_by or node.find("advmod", shown_by)):
                        self.grade(growth, node, feature)
                if "Definite" in node.feats and node.upos != "ADP" and not self._is_article(node):
                    self._determine(growth, node, node.feats["Definite"])

    def add_degree_word(self, growth: Growth, node: Node, feature: str) -> Node:
        word = growth.add(self.words[feature], node)
        growth.order(node.first("det"), word, node)
        growth.restate(node, DEGREE, upos=node.upos or ("ADV" if node.relation == "advmod" else "ADJ"))
        return word

    def _is_article(self, node: Node) -> bool:
        """As in "os que sofrem", where it heads its phrase."""
        return node.upos == "DET" or (node.upos == "PRON" and node.text in self._articles)

    def _determine(self, growth: Growth, node: Node, definite: str) -> None:
        growth.restate(node, _DEFINITE)
        if definite not in ("Def", "Ind"):
            growth.warn(INEXPRESSIBLE, node, "has a Definite that is neither Def nor Ind")
        elif node.upos in ("VERB", "AUX") or self.is_personal(node):
            growth.warn(INEXPRESSIBLE, node, f"has Definite={definite}, but takes no article")
        elif node.dependents and (determiner := self._determiner_of(node)):
            other = self.vocabulary.shown_by["Definite=Ind" if definite == "Def" else "Definite=Def"]
            if determiner.text in other or (determiner.relation == "nmod" and definite == "Ind"):
                growth.warn(CONFLICTING, node, f"has Definite={definite}, which its determiner contradicts")
        elif " " not in node.text or node.text.partition(" ")[0] not in self._articles:  # "The Hague"
            entry = self.words["definite"] if definite == "Def" else self.indefinite_article(node)
            if node.feats.get("Number") == "Coll":
                growth.restate(node, add="Number=Sing")
            if entry:
                self._add_article(growth, node, entry)

    def _determiner_of(self, node: Node) -> Node | None:
        """The word that stands where an article would."""
        for word in node.dependents.get("det", ()):
            if word.text not in self.beside_articles and word.token.deprel != "det:predet":
                return word
        return next(filter(self.is_determining, node.dependents.get("nmod", ())), None)

    def _add_article(self, growth: Growth, node: Node, entry: Entry) -> None:
        is_bare = not node.dependents
        article = growth.add(entry, node)
        growth.order(
            None if is_bare or node.token.deprel == "nmod:poss" else node.first("case"), article, node
        )
        if not is_bare:
            for word in node.all("amod", "compound", "nummod"):
                # "all the seats", "how big a room"
                if word.key not in self.beside_articles and not self.vocabulary.holds_question_word(word):
                    growth.order(article, word)
