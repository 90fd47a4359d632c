"""The auxiliaries of a Romance clause, and the words before its infinitives. The future is a form."""

from abc import abstractmethod

from treeorder.complete.clause import (
    COPULA,
    FINITE,
    NONFINITE,
    PASSIVE,
    PERFECT,
    PROGRESSIVE,
    REDUCED,
    Clause,
)
from treeorder.complete.clauses import ClauseRules
from treeorder.complete.growth import Entry, Growth, Node
from treeorder.complete.vocabulary import Vocabulary
from treeorder.lang.romance import Romance
from treeorder.words.sentence import word_set

_FINITE_CLAUSES = word_set("root conj ccomp parataxis")
_OF_VERBS = word_set("obj xcomp ccomp aux")
_QUE, _GENDER = word_set("que"), word_set("Gender")


class RomanceClauses(ClauseRules):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        assert issubclass(vocabulary.language, Romance)
        lists, self.grammar = vocabulary.lists, vocabulary.language.grammar
        self._lexicon = vocabulary.grammar.lexicon if isinstance(vocabulary.grammar, Romance) else None
        self._has_pluperfect: bool = lists.table["has_pluperfect"]
        self._bare_with_object = lists.words("bare_with_object")
        self._markers = {
            governor: self.words[name]
            for name, governors in lists.word_sets("markers").items()
            for governor in governors
        }

    @abstractmethod
    def negate(self, growth: Growth, clause: Clause) -> None: ...

    @abstractmethod
    def ask(self, growth: Growth, clause: Clause, verbs: list[Node]) -> None:
        """Orders a direct question."""

    @abstractmethod
    def auxiliary_for(self, role: str, clause: Clause) -> str:
        """The name of the entry, which is the role's own unless the language has two."""

    def tag_of(self, node: Node) -> str:
        return node.upos or (self._lexicon.tag_of(node.key) if self._lexicon else "")

    def is_verb(self, node: Node) -> bool:
        if "obj" in node.dependents:
            return True
        if not node.key.endswith(self.grammar.infinitives) or node.all("case", "amod"):
            return False
        tag = self.tag_of(node)
        if tag in ("VERB", "AUX") or not self._lexicon:
            return True
        if self._lexicon.is_adjective(node.key):
            return False
        return not (tag or self._lexicon.is_noun(node.key)) or not _OF_VERBS.isdisjoint(node.dependents)

    def form_of(self, clause: Clause) -> int:
        head, grammar = clause.head, self.grammar
        if head.relation == "xcomp":
            is_gerund = head.head and grammar.after_auxiliary.get(head.head.key) == "Ger"
            return NONFINITE if (clause.is_verb or clause.chain) and not is_gerund else REDUCED
        if clause.subject or clause.mood or "Person" in head.feats or head.token.deprel == "acl:relcl":
            return FINITE
        if marks := head.all("mark"):
            has_que = any(mark.text == "que" or mark.find("fixed", _QUE) for mark in marks)
            is_governed = head.find("mark", grammar.prepositions) or head.find("mark", grammar.gerund_marks)
            return NONFINITE if is_governed and not has_que else FINITE
        if head.relation in _FINITE_CLAUSES:
            return FINITE
        return NONFINITE if clause.perfect or clause.chain or head.relation == "csubj" else REDUCED

    def infinitive_marker(self, clause: Clause) -> Entry | None:
        governor, verbs = clause.head.head, self.chains.verbs_of(clause)
        if governor is None or not verbs or verbs[0].feats.get("VerbForm", "Inf") != "Inf":
            return None
        if clause.is_verb and "case" in clause.head.dependents:
            return None
        if governor.key in self._bare_with_object and "obj" in governor.dependents:
            return None
        return self._markers.get(governor.key) or (self.words["de"] if self._takes_de(governor) else None)

    def _takes_de(self, word: Node) -> bool:
        """An adjective does in "estoy contento de verte", but not in the impersonal "es fácil pagar"."""
        if word.upos in ("ADP", "ADV", "NOUN"):  # "avant de partir", "besoin de savoir"
            return True
        is_adjective = "Degree" in word.feats or self.tag_of(word) in ("ADJ", "")
        if not (is_adjective and "cop" in word.dependents):
            return False
        return bool(word.all("nsubj", "expl")) or word.all("cop")[0].feats.get("Person", "3") != "3"

    def add_words(self, growth: Growth, clause: Clause) -> None:
        if clause.tense == "Pqp" and not self._has_pluperfect:
            clause.tense, clause.perfect = "Past", True
        if clause.form != REDUCED:
            self.add_auxiliaries(growth, clause)
        if clause.chain:
            self._inflect(growth, clause)
        if clause.negated:
            self.negate(growth, clause)

    def add_auxiliaries(self, growth: Growth, clause: Clause) -> None:
        if not clause.is_verb and PASSIVE not in clause.chain:
            self._fill(growth, clause, COPULA)
        # "Se vende" is a passive as it stands.
        if clause.passive and not clause.head.find("expl", self.vocabulary.shown_by["Voice=Pass"]):
            self._fill(growth, clause, PASSIVE)
        if clause.progressive and PROGRESSIVE in self.words:
            self._fill(growth, clause, PROGRESSIVE)
        if clause.perfect:
            self._fill(growth, clause, PERFECT)

    def _fill(self, growth: Growth, clause: Clause, role: str) -> None:
        if role not in clause.chain:
            self.chains.fill(growth, clause, role, self.auxiliary_for(role, clause))

    def _inflect(self, growth: Growth, clause: Clause) -> None:
        head, mood = clause.head, clause.mood
        # Treebanks leave the tense off "falaram", and the tables know what that means.
        is_tenseless = self.grammar.has_tenseless_past and mood and "VerbForm" in head.feats
        tense = clause.tense or ("" if is_tenseless else "Pres")
        if tense == "Past" and (clause.perfect or clause.progressive):
            tense = "Imp"  # "avait coupé", "estaba esperando"
        # Elsewhere, the words around a clause may call for the subjunctive.
        if not mood and head.relation == "root":
            mood = "Ind"
        self.chains.hand_over(growth, clause, "" if mood in ("Imp", "Cnd") else tense, mood)
        if "Gender" in head.feats and clause.has_grown and list(clause.chain) == [PERFECT]:
            # It was the subject's gender, with which "ha llegado" does not agree.
            agrees = clause.chain[PERFECT].key not in self.grammar.perfect_auxiliaries
            growth.restate(head, frozenset() if agrees else _GENDER)

    def arrange(self, growth: Growth, clause: Clause) -> None:
        """The place of a negation and of clitics is the language's `settle` to decide, in any tree."""
        head, verbs = clause.head, self.chains.verbs_of(clause)
        growth.order(clause.marker, *verbs)
        if not clause.is_verb and self.vocabulary.question_phrase(head) is not head:
            for word in (*verbs[-1:], clause.negation):
                if word:
                    growth.put_before(word, growth.predicate_words(head))
        if not verbs or clause.form != FINITE:
            return
        if clause.asks:
            self.ask(growth, clause, verbs)
        elif clause.turned or not (clause.is_verb or "expl" in head.dependents or head.relation != "root"):
            growth.order(head.first("nsubj"), verbs[0])
