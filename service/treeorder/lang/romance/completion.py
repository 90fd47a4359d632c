"""What the completion of French, Spanish and Portuguese shares. The future is a form."""

from typing import cast

from treeorder.complete.chain import hand_over
from treeorder.complete.clauses import ClauseCompletion
from treeorder.complete.editable import Node
from treeorder.complete.phrases import PhraseCompletion
from treeorder.complete.plan import COPULA, PERFECT, REDUCED
from treeorder.complete.vocabulary import Vocabulary
from treeorder.lang.romance import Romance
from treeorder.lang.romance.traits import Traits

_ACCENTS = frozenset("áéíóúâêô")


def traits_of(vocabulary: Vocabulary) -> Traits:
    return cast("type[Romance]", vocabulary.language).traits


class RomanceCompletion(ClauseCompletion):
    """The place of a negation and of clitics is the language's `settle` to decide, in any tree."""

    def infinitive_marks(self) -> frozenset[str]:
        traits = traits_of(self.vocabulary)
        return traits.prepositions | traits.gerund_marks

    def tag_of(self, node: Node) -> str:
        grammar = self.vocabulary.grammar
        if node.upos or not isinstance(grammar, Romance):
            return node.upos
        tag = grammar.lexicon.tag_of(node.key)
        if tag not in ("VERB", "AUX", "ADV") and grammar.lexicon.is_adjective(node.key):
            return "ADJ"
        return tag or "NOUN" * grammar.lexicon.is_noun(node.key)

    def usual_form(self) -> int:
        governor = self.head.head if self.head.relation == "xcomp" else None
        is_gerund = governor and traits_of(self.vocabulary).after_auxiliary.get(governor.key) == "Ger"
        return REDUCED if is_gerund else super().usual_form()

    def usual_marker(self, governor: Node) -> str:
        """An adjective takes "de" in "estoy contento de verte", but not in "es fácil pagar"."""
        if governor.upos in ("ADP", "ADV", "NOUN"):  # "avant de partir", "besoin de savoir"
            return "de"
        copula = governor.first("cop")
        if not (copula and ("Degree" in governor.feats or self.tag_of(governor) in ("ADJ", ""))):
            return ""
        is_personal = governor.all("nsubj", "expl") or copula.feats.get("Person", "3") != "3"
        return "de" if is_personal else ""

    def is_opened(self) -> bool:
        relatives = traits_of(self.vocabulary).relatives
        is_opened = super().is_opened() or any(word.key in relatives for word in self.head.words())
        return is_opened and not self.asks_above()

    def asks_above(self) -> bool:
        """Returns whether the clause's question word opens the sentence: "¿qué crees que quiere?"."""
        tree, root = self.tree, self.tree.sent.tokens[0]
        if self.head.head is not tree.nodes[0] or root.key not in traits_of(self.vocabulary).bridges:
            return False
        asks = "?" in tree.sent.keys or "Int" in root.feats.get("Mood", "")
        return asks and tree.holds_question_word(self.head) and not tree.holds_question_word(tree.nodes[0])

    def inflect(self) -> None:
        head, mood, traits = self.head, self.mood, traits_of(self.vocabulary)
        # Treebanks leave the tense off "falaram", and the tables know what that means.
        is_tenseless = traits.has_tenseless_past and mood and "VerbForm" in head.feats
        is_open = not mood and head.relation in ("advcl", "ccomp", "csubj")  # It may follow its governor's.
        tense = self.tense or ("" if is_tenseless or is_open else "Pres")
        if tense == "Past" and (self.perfect or self.progressive):
            tense = "Imp"  # "avait coupé", "estaba esperando"
        # Elsewhere, the words around a clause may call for the subjunctive.
        if not mood and head.relation == "root":
            mood = "Ind"
        hand_over(self, "" if mood in ("Imp", "Cnd") else tense, mood)
        # A gender was the subject's, with which "ha llegado" does not agree.
        is_perfect = self.is_extended and list(self.chain) == [PERFECT]
        if is_perfect and self.chain[PERFECT].key in traits.perfect_auxiliaries:
            self.tree.restate(head, "Gender")


class IberianCompletion(RomanceCompletion):
    """Chooses between "ser" and "estar"."""

    def auxiliary_for(self, role: str) -> str:
        return "state" if role == COPULA and self._is_state(self.head, self.subject) else role

    def _is_state(self, predicate: Node, subject: Node | None) -> bool:
        """Places, and the states that things get into, take "estar". An event takes place with "ser"."""
        key, tag, lists = predicate.key, self.tag_of(predicate), self.lists
        is_event = subject is not None and subject.key in lists.events
        if preposition := predicate.first("case"):
            if preposition.text == "de":
                return key in lists.states_after_de
            is_time = key in lists.times or tag == "NUM" or predicate.text[0].isdigit()
            return preposition.text in lists.prepositions_of_state and not (is_event or is_time)
        if "Definite" in predicate.feats or predicate.all("det", "nummod") or predicate.upos == "NOUN":
            return False
        if key in lists.states:
            return not (is_event and tag == "ADV") and predicate.feats.get("Degree") != "Sup"
        # A participle, whose stress is on its ending: "cerrado", but "rápido".
        is_participle = key.endswith(("ado", "ido", "ído")) and _ACCENTS.isdisjoint(key[:-3])
        return (is_participle and key not in lists.qualities) or "VerbForm" in predicate.feats


class RomancePhrases(PhraseCompletion):
    def complete(self) -> None:
        super().complete()
        for node in self.tree.nodes[1 : self.tree.size]:
            is_bare = node.relation in ("obj", "iobj") and "case" not in node.dependents
            if is_bare and node.head and self.takes_a(node, node.head.key):
                self.tree.add_first("dative", node, "punct")
                for later in node.all("conj"):  # "au client et au chauffeur", but "a Ana y su coche"
                    is_due = node.relation == "iobj" or self.takes_a(later, node.head.key)
                    if is_due and later.upos != "VERB" and not later.all("case", "nsubj", "cop"):
                        self.tree.add_first("dative", later, "punct", "cc")

    def takes_a(self, node: Node, verb: str) -> bool:
        """An indirect object does, unless it is a clitic: "écrire au client", but "lui écrire"."""
        is_noun = node.relation == "iobj" and node.key not in ("dont", "où", "que")
        return is_noun and node.key not in traits_of(self.vocabulary).weak_words

    def is_personal(self, node: Node) -> bool:
        return node.key in traits_of(self.vocabulary).pronouns and node.upos in ("", "PRON")

    def possessive_of(self, pronoun: Node) -> str:
        known, get = traits_of(self.vocabulary).pronouns[pronoun.key], pronoun.feats.get
        name = f"{get('Person', known.person)} {get('Number', known.number or 'Sing')}"
        possessives = self.lists.mapping("possessives")
        return possessives.get(name, possessives["3 Sing"])

    def indefinite_article(self, node: Node) -> str:
        """A plural that is denied has none in "no hay plazas". French makes its own "de"."""
        is_plural = node.feats.get("Number") == "Plur" and "partitive" not in self.vocabulary.words
        verb = node.head if node.relation == "obj" else None
        is_denied = verb and verb.find("advmod", self.vocabulary.negative)
        return "" if is_plural and is_denied else super().indefinite_article(node)

    def is_determining(self, modifier: Node) -> bool:
        is_beside = modifier.text in self.lists.beside_articles or "case" in modifier.dependents
        return super().is_determining(modifier) and not is_beside

    def grade(self, node: Node, feature: str) -> Node:
        word = super().grade(node, feature)
        if feature != "Degree=Sup":
            return word
        # "Le plus grand hôtel" and "l'hôtel le plus proche", but "el hotel más cercano".
        takes_article = self.lists.table["superlative_repeats_article"]
        takes_article |= "cop" in node.dependents and node.upos != "ADV"
        if node.relation == "amod" and node.head:
            leads = node.key in self.lists.leading_superlatives and not node.all("obl", "nmod", "conj")
            self.tree.order(*((node, node.head) if leads else (node.head, node)))
            self.make_definite(node.head)
            takes_article = takes_article and not leads
        if takes_article and "det" not in node.dependents:
            self.tree.order(self.tree.add("definite", node), word)
        return word
