"""Articles, possessors and degrees."""

from treeorder.complete.editable import CONFLICTING, INEXPRESSIBLE, EditableTree, Node
from treeorder.words.sentence import word_set

_OF_PRONOUNS = "Case Emph Gender Number Person Polite PronType"
_FUNCTIONS = word_set("aux cop det case mark cc punct expl fixed")


class PhraseCompletion:
    """A language overrides what its table cannot say."""

    def __init__(self, tree: EditableTree) -> None:
        self.tree, self.vocabulary, self.lists = tree, tree.vocabulary, tree.lists

    def complete(self) -> None:
        """Heads come last, so that a possessor or a superlative can ask its noun for an article."""
        for node in self.tree.nodes[self.tree.size - 1 :: -1]:
            if node.deprel == "nmod:poss" and "case" not in node.dependents and "Poss" not in node.feats:
                self.mark_possessor(node)
            if "Degree" in node.feats and node.upos in ("", "ADJ", "ADV") and node.relation not in _FUNCTIONS:
                shown_by = self.vocabulary.shown_by[feature := "Degree=" + node.feats["Degree"]]
                is_shown = node.text in shown_by or node.find("advmod", shown_by)
                if feature in ("Degree=Cmp", "Degree=Sup") and not is_shown:
                    self.grade(node, feature)
            if "Definite" in node.feats and node.relation not in _FUNCTIONS:
                self._determine(node, node.feats["Definite"])

    def is_personal(self, node: Node) -> bool:
        """Returns whether it is a personal pronoun."""
        return node.key in self.lists.possessives and node.upos in ("", "PRON")

    def possessive_of(self, pronoun: Node) -> str:
        """Returns a personal pronoun's determiner. The table may tell "Sie" and "sie Plur" from "sie"."""
        lemma, possessives = pronoun.token.lemma, self.lists.mapping("possessives")
        names = (f"{lemma} {pronoun.feats.get('Number')}", lemma, pronoun.key)
        return next(possessives[name] for name in names if name in possessives)

    def mark_possessor(self, node: Node) -> None:
        """A pronoun becomes its possessive, and a noun follows what it owns."""
        tree, noun = self.tree, node.head
        if noun is None or node.upos == "DET":
            return
        if self.is_personal(node) and not node.dependents:
            tree.respell(node, self.possessive_of(node))
            tree.restate(node, _OF_PRONOUNS, "Poss=Yes|PronType=Prs", "DET")
            tree.move(node, noun, "det")
        elif node.text in self.lists.table["possessives"].values():
            tree.move(node, noun, "det")
        else:
            tree.move(node, noun, "nmod")
            preposition = tree.add("possessor", node) if "possessor" in self.vocabulary.words else None
            tree.order(noun, preposition, node)
            self.make_definite(noun)

    def grade(self, node: Node, feature: str) -> Node:
        """Shows "Degree=Cmp" or "Degree=Sup" on a word that has no degree word. Returns what shows it."""
        tree, word = self.tree, node
        if node.key in self.lists.comparatives:
            tree.respell(node, self.lists.table["comparatives"][node.key])
        else:
            tree.order(node.first("det"), word := tree.add(feature, node), node)
            tree.restate(node, upos=node.upos or ("ADV" if node.relation == "advmod" else "ADJ"))
        tree.restate(node, "Degree")
        return word

    def make_definite(self, noun: Node) -> None:
        if "Definite" not in noun.feats and not noun.all("det", "nummod") and noun.upos in ("", "NOUN"):
            self.tree.restate(noun, add="Definite=Def")

    def _determine(self, node: Node, definite: str) -> None:
        tree, articles = self.tree, self.vocabulary.articles
        if node.upos in ("ADP", "DET") or (node.upos == "PRON" and node.text in articles):
            return  # It is an article itself, as in "os que sofrem".
        tree.restate(node, "Definite")
        if definite not in ("Def", "Ind"):
            tree.warn(INEXPRESSIBLE, node, "has a Definite that is neither Def nor Ind")
        elif node.upos in ("VERB", "AUX") or self.is_personal(node):
            tree.warn(INEXPRESSIBLE, node, f"has Definite={definite}, but takes no article")
        elif node.dependents and (determiner := self._determiner_of(node)):
            other = self.vocabulary.shown_by["Definite=Ind" if definite == "Def" else "Definite=Def"]
            if determiner.text in other or (determiner.relation == "nmod" and definite == "Ind"):
                tree.warn(CONFLICTING, node, f"has Definite={definite}, which its determiner contradicts")
        elif " " not in node.text or node.text.partition(" ")[0] not in articles:  # "The Hague"
            self._add_article(node, "definite" if definite == "Def" else self.indefinite_article(node))

    def _determiner_of(self, node: Node) -> Node | None:
        """Returns the word that stands where an article would."""
        for word in node.dependents.get("det", ()):
            if word.text not in self.lists.beside_articles and word.deprel != "det:predet":
                return word
        return next(filter(self.is_determining, node.dependents.get("nmod", ())), None)

    def is_determining(self, modifier: Node) -> bool:
        """Returns whether an `nmod` leaves no room for an article."""
        return modifier.deprel == "nmod:poss"

    def indefinite_article(self, node: Node) -> str:
        """Returns the name of a word, which the language may lack."""
        noun, number, grammar = node.text, node.feats.get("Number"), self.vocabulary.grammar
        if "nummod" in node.dependents or node.find("amod", self.lists.never_indefinite):
            return ""
        if number in ("Plur", "Ptan") and not self.lists.table["has_plural_indefinite"]:
            return ""
        if grammar and " " in noun:
            start, end, *_ = grammar.read_phrase(noun)
            noun = noun[start:end]
        # "De l'eau", but "une eau minérale".
        is_mass = noun in self.lists.mass_nouns and number != "Plur" and "amod" not in node.dependents
        return "partitive" if is_mass or number == "Coll" else "indefinite"

    def _add_article(self, node: Node, name: str) -> None:
        tree = self.tree
        if node.feats.get("Number") == "Coll":
            tree.restate(node, add="Number=Sing")
        if name in self.vocabulary.words:
            preposition = None if node.deprel == "nmod:poss" else node.first("case")
            tree.order(preposition, article := tree.add(name, node), node)
            for word in node.all("amod", "compound", "nummod") if len(node.dependents) > 1 else ():
                # "all the seats", "how big a room"
                if word.key not in self.lists.beside_articles and not tree.holds_question_word(word):
                    tree.order(article, word)
