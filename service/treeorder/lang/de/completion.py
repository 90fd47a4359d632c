"""German completion: "haben" or "sein", "werden", "nicht" or "kein", "zu", and "am" for a superlative."""

from treeorder.complete.chain import hand_over
from treeorder.complete.editable import Node
from treeorder.complete.phrases import PhraseCompletion
from treeorder.complete.plan import FINITE, FUTURE, MODAL, PERFECT
from treeorder.lang.de.clauses import MODALS, WITHOUT_ZU
from treeorder.lang.fusional.completion import FusionalCompletion
from treeorder.words.sentence import word_set
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__, "completion")
_WITH_SEIN, _WITH_HABEN = _LISTS.sequence("with_sein"), _LISTS.sequence("with_haben")
_OWN_SUBJUNCTIVE = MODALS | word_set("haben sein werden")


class GermanCompletion(FusionalCompletion):
    """The order rules place the verbs of any tree, so this orders only "nicht" and a new subject."""

    def usual_marker(self, governor: Node) -> str:
        return "" if governor.key in WITHOUT_ZU else "zu"

    def add_auxiliaries(self) -> None:
        is_fact = self.mood != "Cnd" and self.tense != "Fut"
        if self.perfect and is_fact and MODAL in self.chain and PERFECT not in self.chain:
            # "Konnte zahlen" is the usual way to say "hat zahlen können".
            self.perfect, self.tense, self.is_extended = False, "Past", True
        super().add_auxiliaries()
        needs_wuerde = self.mood == "Cnd" and not (self.chain or self.head.key in _OWN_SUBJUNCTIVE)
        if self.form == FINITE and (self.tense == "Fut" or needs_wuerde):
            self.fill(FUTURE)
        elif self.mood == "Cnd" and not self.chain:
            self.tree.restate(self.head, "Mood Tense", "Mood=Sub|Tense=Past")

    def auxiliary_for(self, role: str) -> str:
        head = self.head
        if role != PERFECT:
            return role
        moves = head.key.endswith(_WITH_SEIN) and not head.key.endswith(_WITH_HABEN)
        is_state = self.passive or not self.is_verb
        has_accusative = ("obj" in head.dependents or head.find("expl", {"sich"})) and self.has_passive()
        return "perfect_of_movement" if is_state or (moves and not has_accusative) else role

    def inflect(self) -> None:
        if self.mood == "Cnd":
            hand_over(self, "Past", "Sub")
        else:
            hand_over(self, "Pres" if self.tense == "Fut" else self.tense, self.mood)

    def negate(self) -> None:
        """An indefinite object or predicate takes "kein": "wir haben keine Zeit"."""
        tree, head = self.tree, self.head
        if self.denials:
            return
        if head.key in MODALS and (verb := head.first("xcomp")) and "Polarity" not in verb.feats:
            tree.restate(verb, add="Polarity=Neg")  # "kann die Buchung nicht finden"
        elif noun := next(filter(self._is_indefinite, head.all("obj") if self.is_verb else [head]), None):
            tree.restate(noun, "Definite")
            if article := noun.first("det"):
                tree.respell(article, self.vocabulary.words["none"].lemma)
            else:
                tree.put_before(tree.add("none", noun), [noun, *noun.all("amod")])
        else:
            super().negate()

    def _is_indefinite(self, noun: Node) -> bool:
        if noun.all("nummod", "case", "conj") or any(n.deprel == "nmod:poss" for n in noun.all("nmod")):
            return False
        if "det" in noun.dependents or "Definite" in noun.feats:
            return noun.feats.get("Definite") == "Ind" or noun.find("det", {"ein", "eine"}) is not None
        is_plural = noun.feats.get("Number") in ("Plur", "Coll") and noun.token.lemma[0].isupper()
        is_noun = noun.upos in ("", "NOUN") and noun.key != "sie"
        return is_noun and (is_plural or noun.key in _LISTS.mass_nouns)

    def arrange(self) -> None:
        tree, head, verbs, negation = self.tree, self.head, self.verbs(), self.negation
        if self.form == FINITE and head.relation == "root" and self.mood != "Imp" and not self.asks:
            opens = "advcl" not in head.dependents and "expl" not in head.dependents
            tree.order(self.subject if opens else None, *verbs[:1])
        if self.asks:
            tree.raise_question_phrase(head)
        if negation:
            for phrase in head.all("nsubj", "expl", "obj", "iobj"):
                words = {word.key for word in (phrase, *phrase.all("det", "amod"))}
                follows = phrase.relation == "obj" and words & _LISTS.quantities
                tree.order(*((negation, phrase) if follows else (phrase, negation)))
            tree.put_before(negation, head.all("xcomp") if self.is_verb else tree.predicate_words(head))


class GermanPhrases(PhraseCompletion):
    def mark_possessor(self, node: Node) -> None:
        """A bare name stays in front: "Annas Auto"."""
        if self.is_personal(node) or "Definite" in node.feats or node.all("det", "amod"):
            super().mark_possessor(node)

    def grade(self, node: Node, feature: str) -> Node:
        """Both degrees are forms: "der schnellste Zug", but "fährt am schnellsten"."""
        if feature == "Degree=Sup" and node.relation == "amod" and node.head:
            self.make_definite(node.head)
        elif feature == "Degree=Sup" and not node.all("det", "case"):
            self.tree.order(self.tree.add("an", node), self.tree.add("dem", node), node)
        return node


CLAUSES, PHRASES = GermanCompletion, GermanPhrases
