"""The function words that French, Spanish and Portuguese add alike. Future and conditional are forms."""

from abc import abstractmethod

from treeorder.complete.clause import (
    COPULA,
    FINITE,
    MODAL,
    NONFINITE,
    PASSIVE,
    PERFECT,
    PROGRESSIVE,
    REDUCED,
    Clause,
)
from treeorder.complete.growth import Entry, Growth, Node
from treeorder.complete.rules import Rules
from treeorder.lang.romance import Romance
from treeorder.lang.romance.agreement import stated
from treeorder.lang.romance.grammar import DEFAULT
from treeorder.words.language import Language
from treeorder.words.sentence import word_set

_FINITE_CLAUSES = word_set("root conj ccomp parataxis")
_OF_PRONOUNS = word_set("Case Emph Gender Number Person Polite PronType")
_QUE, _GENDER, _DEGREE = word_set("que"), word_set("Gender"), word_set("Degree")


class RomanceRules(Rules):
    roles = (PERFECT, MODAL, PROGRESSIVE, PASSIVE, COPULA)

    def __init__(self, language: type[Language], grammar: Language | None) -> None:
        super().__init__(language, grammar)
        assert issubclass(language, Romance)
        lists = self.lists
        self.grammar = language.grammar
        self._language = grammar if isinstance(grammar, Romance) else None
        self._mass_nouns = lists.words("mass_nouns")
        self._never_indefinite = lists.words("never_indefinite")
        self._possessives = lists.sequence("possessives")
        self._comparatives, self._full_pronouns = (
            lists.mapping("comparatives"),
            lists.mapping("full_pronouns"),
        )
        self._bare_with_object = lists.words("bare_with_object")
        self._markers = {
            governor: self.words[name]
            for name, listed in lists.word_sets("markers").items()
            for governor in listed
        }

    @abstractmethod
    def negate(self, growth: Growth, clause: Clause) -> None: ...

    @abstractmethod
    def ask(self, growth: Growth, clause: Clause) -> None:
        """For a question that a feature asks, or that has gained a word."""

    def auxiliary_for(self, role: str, clause: Clause) -> str:
        """The name of the entry, where a role has several."""
        return role

    def tag_of(self, node: Node) -> str:
        return node.upos or (self._language.tag_of(node.key) if self._language else "")

    def is_verb(self, node: Node) -> bool:
        if not node.key:
            return "obj" in node.dependents
        if not node.key.endswith(self.grammar.infinitives) or node.all("case", "amod"):
            return False
        if self._language and self._language.lexicon.is_adjective(node.key) and self.tag_of(node) != "VERB":
            return "obj" in node.dependents
        return self.tag_of(node) in ("VERB", "AUX", "") or bool(node.all("obj", "xcomp", "ccomp", "aux"))

    def form_of(self, clause: Clause) -> int:
        head = clause.head
        if head.relation == "xcomp":
            is_gerund = head.head and self.grammar.after_auxiliary.get(head.head.key) == "Ger"
            return NONFINITE if (clause.is_verb or clause.chain) and not is_gerund else REDUCED
        if clause.subject or clause.mood or "Person" in head.feats or head.token.deprel == "acl:relcl":
            return FINITE
        marks = head.all("mark")
        if any(mark.text in self.grammar.gerund_marks for mark in marks):
            return NONFINITE
        if marks:
            has_que = any(mark.text == "que" or mark.find("fixed", _QUE) for mark in marks)
            return NONFINITE if head.find("mark", self.grammar.prepositions) and not has_que else FINITE
        if head.relation in _FINITE_CLAUSES:
            return FINITE
        return NONFINITE if clause.perfect or clause.chain or head.relation == "csubj" else REDUCED

    def infinitive_marker(self, clause: Clause) -> Entry | None:
        governor = clause.head.head
        assert governor
        if self.verbs_of(clause)[0].feats.get("VerbForm", "Inf") != "Inf" or "case" in clause.head.dependents:
            return None
        if governor.key in self._bare_with_object and "obj" in governor.dependents:
            return None
        marker = self._markers.get(governor.key)
        is_predicate = "cop" in governor.dependents and self.tag_of(governor) in ("ADJ", "")
        return marker or (self.words["de"] if is_predicate and self._takes_de(governor) else None)

    def _takes_de(self, adjective: Node) -> bool:
        """ "Estoy contento de verte", but the infinitive of "es fácil pagar" is the subject."""
        return (
            "nsubj" in adjective.dependents
            or "expl" in adjective.dependents
            or any(copula.feats.get("Person", "3") != "3" for copula in adjective.all("cop"))
        )

    def recast(self, growth: Growth, node: Node) -> None:
        super().recast(growth, node)
        if node.key in self._full_pronouns and not node.all("det"):
            growth.respell(node, self._full_pronouns[node.key])

    def add_verb_words(self, growth: Growth, clause: Clause) -> None:
        size = len(growth.nodes)
        if clause.tense == "Pqp" and not self.lists.table["has_pluperfect"]:
            clause.tense, clause.perfect = "Past", True
        if clause.form != REDUCED:
            self.add_auxiliaries(growth, clause)
        if clause.chain:
            self._inflect(growth, clause)
        if clause.negated:
            self.negate(growth, clause)
        if len(growth.nodes) > size or clause.insists or clause.turned or clause.marker:
            self._arrange(growth, clause)

    def add_auxiliaries(self, growth: Growth, clause: Clause) -> None:
        # "Se vende" is a passive as it stands.
        has_se = not clause.turned and clause.head.find("expl", self.shown_by["Voice=Pass"])
        for role, is_wanted in (
            (COPULA, not clause.is_verb and PASSIVE not in clause.chain),
            (PASSIVE, clause.passive and not has_se),
            (PROGRESSIVE, clause.progressive and PROGRESSIVE in self.words),
            (PERFECT, clause.perfect),
        ):
            if is_wanted and role not in clause.chain:
                self.fill(growth, clause, role, self.auxiliary_for(role, clause))

    def _inflect(self, growth: Growth, clause: Clause) -> None:
        head, tense, mood = clause.head, clause.tense or "Pres", clause.mood
        if tense == "Past" and (clause.perfect or clause.progressive):
            tense = "Imp"  # "avait coupé", "estaba esperando"
        # Elsewhere, the words around a clause may call for the subjunctive.
        if not mood and head.relation == "root":
            mood = "Ind"
        edits = growth.edits
        self.hand_over(growth, clause, "" if mood in ("Imp", "Cnd") else tense, mood)
        perfect = clause.chain.get(PERFECT)
        if (
            growth.edits > edits
            and perfect
            and len(clause.chain) == 1
            and perfect.key in self.grammar.perfect_auxiliaries
        ):
            growth.restate(head, _GENDER)

    def _arrange(self, growth: Growth, clause: Clause) -> None:
        head, verbs = clause.head, self.verbs_of(clause)
        if clause.marker and not clause.chain:
            growth.restate(head, add="VerbForm=Inf")
        growth.order(clause.marker, *verbs)
        if not verbs:
            return
        if not clause.is_verb and self.question_phrase(clause) is not head:
            growth.put_before(verbs[-1], [head, *head.all("det", "case", "amod", "nummod")])
            if not clause.asks and "expl" not in head.dependents:
                growth.order(head.first("nsubj"), verbs[0])
        if clause.asks and clause.form == FINITE:
            self.ask(growth, clause)
        elif clause.turned:
            growth.order(clause.subject, verbs[0])

    def indefinite_article(self, node: Node) -> Entry | None:
        if "nummod" in node.dependents or node.find("amod", self._never_indefinite):
            return None
        noun = node.text
        if self._language and " " in noun:
            start, end, *_ = self._language.read_phrase(noun)
            noun = noun[start:end]
        is_mass = noun in self._mass_nouns and node.feats.get("Number") != "Plur"
        # "De l'eau", but "une eau minérale".
        if (is_mass and "amod" not in node.dependents) or node.feats.get("Number") == "Coll":
            return self.words.get("partitive")
        return self.words["indefinite"]

    def is_determining(self, modifier: Node) -> bool:
        is_beside = modifier.text in self.beside_articles
        return super().is_determining(modifier) and "case" not in modifier.dependents and not is_beside

    def mark_possessor(self, growth: Growth, node: Node) -> None:
        noun = node.head
        assert noun
        if node.upos == "DET" or "Poss" in node.feats:
            return
        if node.text in self._possessives:
            growth.move(node, noun, "det")
        elif node.key in self.grammar.pronouns and not node.dependents:
            known = self.grammar.pronouns[node.key]
            owner = stated(node.feats, known._replace(number=known.number or DEFAULT.number))
            growth.respell(node, self._possessives[owner.slot])
            growth.restate(node, _OF_PRONOUNS, "Poss=Yes|PronType=Prs", "DET")
            growth.move(node, noun, "det")
        else:
            growth.move(node, noun, "nmod")
            growth.order(noun, growth.add(self.words["possessor"], node), node)
            self._make_definite(growth, noun)

    def _make_definite(self, growth: Growth, noun: Node) -> None:
        if "Definite" not in noun.feats and not noun.all("det", "nummod") and noun.upos in ("", "NOUN"):
            growth.restate(noun, add="Definite=Def")

    def grade(self, growth: Growth, node: Node, feature: str) -> None:
        if node.key in self._comparatives:
            growth.respell(node, self._comparatives[node.key])
            growth.restate(node, _DEGREE)
            word = node
        else:
            word = self.add_degree_word(growth, node, feature)
        if feature == "Degree=Sup":
            if node.relation == "amod" and node.head:
                self._make_definite(growth, node.head)
            if self.takes_article(growth, node, is_one_word=word is node) and "det" not in node.dependents:
                article = growth.add(self.words["definite"], node)
                growth.order(*node.all("cop")[:1], article, word)

    def takes_article(self, growth: Growth, node: Node, *, is_one_word: bool) -> bool:
        """Whether a superlative has an article of its own: "es el más barato", "el hotel más barato"."""
        if node.relation == "amod":
            growth.order(*((node, node.head) if is_one_word else (node.head, node)))
        return "cop" in node.dependents and self.tag_of(node) != "ADV"
