"""Romance articles, possessives and degrees."""

from treeorder.complete.growth import Entry, Growth, Node
from treeorder.complete.phrases import DEGREE, PhraseRules
from treeorder.complete.vocabulary import Vocabulary
from treeorder.lang.romance import Romance
from treeorder.lang.romance.agreement import stated
from treeorder.words.sentence import word_set

_OF_PRONOUNS = word_set("Case Emph Gender Number Person Polite PronType")


class RomancePhrases(PhraseRules):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        assert issubclass(vocabulary.language, Romance)
        lists, self._pronouns = vocabulary.lists, vocabulary.language.grammar.pronouns
        self._never_indefinite = lists.words("never_indefinite")
        self._possessives = lists.sequence("possessives")
        self._comparatives = lists.mapping("comparatives")
        self._leading = lists.words("leading_superlatives")
        self._repeats_article: bool = lists.table["superlative_repeats_article"]

    def is_personal(self, node: Node) -> bool:
        return node.key in self._pronouns and node.upos in ("", "PRON")

    def indefinite_article(self, node: Node) -> Entry | None:
        if "nummod" in node.dependents or node.find("amod", self._never_indefinite):
            return None
        noun, number, grammar = node.text, node.feats.get("Number"), self.vocabulary.grammar
        if grammar and " " in noun:
            start, end, *_ = grammar.read_phrase(noun)
            noun = noun[start:end]
        # "De l'eau", but "une eau minérale".
        is_mass = noun in self.mass_nouns and number != "Plur" and "amod" not in node.dependents
        return self.words.get("partitive") if is_mass or number == "Coll" else self.words["indefinite"]

    def is_determining(self, modifier: Node) -> bool:
        is_beside = modifier.text in self.beside_articles or "case" in modifier.dependents
        return super().is_determining(modifier) and not is_beside

    def mark_possessor(self, growth: Growth, node: Node) -> None:
        """A pronoun becomes its possessive, and a noun follows "de"."""
        noun = node.head
        if noun is None or node.upos == "DET" or "Poss" in node.feats:
            return
        if node.text in self._possessives:
            growth.move(node, noun, "det")
        elif self.is_personal(node) and not node.dependents:
            known = self._pronouns[node.key]
            owner = stated(node.feats, known._replace(number=known.number or "Sing"))
            growth.respell(node, self._possessives[owner.slot])
            growth.restate(node, _OF_PRONOUNS, "Poss=Yes|PronType=Prs", "DET")
            growth.move(node, noun, "det")
        else:
            growth.move(node, noun, "nmod")
            growth.order(noun, growth.add(self.words["possessor"], node), node)
            _make_definite(growth, noun)

    def grade(self, growth: Growth, node: Node, feature: str) -> None:
        word = node
        if node.key in self._comparatives:
            growth.respell(node, self._comparatives[node.key])
            growth.restate(node, DEGREE)
        else:
            word = self.add_degree_word(growth, node, feature)
        if feature != "Degree=Sup":
            return
        # "Le plus grand hôtel" and "l'hôtel le plus proche", but "el hotel más cercano".
        takes_article = self._repeats_article or ("cop" in node.dependents and node.upos != "ADV")
        if node.relation == "amod" and node.head:
            leads = node.key in self._leading and not node.all("obl", "nmod", "conj")
            growth.order(*((node, node.head) if leads else (node.head, node)))
            _make_definite(growth, node.head)
            takes_article = takes_article and not leads
        if takes_article and "det" not in node.dependents:
            growth.order(growth.add(self.words["definite"], node), word)


def _make_definite(growth: Growth, noun: Node) -> None:
    is_bare = (
        "Definite" not in noun.feats and "det" not in noun.dependents and "nummod" not in noun.dependents
    )
    if is_bare and noun.upos in ("", "NOUN"):
        growth.restate(noun, add="Definite=Def")
