"""Finds a tree's clauses, and completes each by the rules of its language."""

from abc import ABC, abstractmethod

from treeorder.complete.chain import Chains
from treeorder.complete.clause import FINITE, NONFINITE, OF_CLAUSES, REDUCED, Clause, has_question_mark
from treeorder.complete.growth import CONFLICTING, INEXPRESSIBLE, Entry, Growth, Node
from treeorder.complete.vocabulary import Vocabulary
from treeorder.complete.voice import Voice
from treeorder.words.meaning import FUNCTION_TAGS
from treeorder.words.sentence import word_set

_CLAUSES = word_set("root conj ccomp xcomp advcl acl csubj parataxis")
_MAIN_CLAUSES = word_set("root conj parataxis")
_MAY_TURN = word_set("root ccomp advcl parataxis")
_PARTS = word_set("nsubj csubj expl aux cop")
_OF_AUXILIARIES = OF_CLAUSES - {"Polarity"}
_ASPECT = word_set("Aspect")
_MOOD, _VOICE, _SHOWN_BY_WORDS = word_set("Mood"), word_set("Voice"), word_set("Aspect Polarity")


class ClauseRules(ABC):
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.words = vocabulary, vocabulary.words
        self.chains = Chains(vocabulary)
        self._voice = Voice(vocabulary)
        self._question_tags = vocabulary.lists.words("question_tags")

    @abstractmethod
    def is_verb(self, node: Node) -> bool:
        """For an untagged word where a clause may stand, that has no copula and no article."""

    @abstractmethod
    def form_of(self, clause: Clause) -> int:
        """For a clause whose features leave it open: `FINITE`, `NONFINITE` or `REDUCED`."""

    @abstractmethod
    def infinitive_marker(self, clause: Clause) -> Entry | None:
        """The word that the head of an `xcomp` wants before it."""

    @abstractmethod
    def add_words(self, growth: Growth, clause: Clause) -> None:
        """Fills the chain of auxiliaries, gives them their features, and adds the negation."""

    @abstractmethod
    def arrange(self, growth: Growth, clause: Clause) -> None:
        """Says which of the clause's orders are grammar, once its phrases are complete."""

    def auxiliaries_of(self, head: Node) -> list[Node]:
        return head.all("aux", "cop")

    def may_share(self, clause: Clause, parent: Clause) -> bool:
        """Whether a verb may lean on the auxiliaries of the first conjunct, which would suit it too."""
        return not (clause.negated or parent.negated)

    def complete(self, growth: Growth) -> list[Clause]:
        """Heads come first, so that a conjunct finds its parent."""
        clauses: list[Clause] = []
        parents: dict[Node | None, Clause] = {}
        for node in growth.nodes[:]:
            has_parts = not _PARTS.isdisjoint(node.dependents)
            if has_parts or node.relation in _CLAUSES:
                parent = parents.get(node.head) if node.relation == "conj" else None
                if clause := self._find(growth, node, parent, has_parts):
                    self._complete(growth, clause)
                    clauses.append(clause)
                    if clause.is_verb or clause.chain:
                        parents[node] = parents[clause.head] = clause  # It may have gained a new head.
        return clauses

    def put_in_order(self, growth: Growth, clauses: list[Clause]) -> None:
        """A clause that was whole is left to the model, and so is a whole tree that asks by its "?" alone."""
        has_grown = len(growth.nodes) > growth.size
        for clause in clauses:
            if clause.has_grown or clause.turned or clause.insists or (clause.asks and has_grown):
                self.arrange(growth, clause)

    def _find(self, growth: Growth, head: Node, parent: Clause | None, has_parts: bool) -> Clause | None:
        is_bare = not (parent or has_parts or head.upos == "VERB") and OF_CLAUSES.isdisjoint(head.feats)
        if is_bare and head.relation == "conj":
            return None
        auxiliaries = self.auxiliaries_of(head) if has_parts else []
        if "cop" in head.dependents and any(node.relation == "cop" for node in auxiliaries):
            is_verb = False
        elif head.upos:
            is_verb = head.upos in ("VERB", "AUX")
        elif "Degree" in head.feats or "Definite" in head.feats:
            # These features will go, so the tag must say what they said.
            growth.restate(head, upos="ADJ" if "Degree" in head.feats else "NOUN" if head.key else "PROPN")
            is_verb = False
        else:
            is_verb = "det" not in head.dependents and "nummod" not in head.dependents and self.is_verb(head)
        if not (is_verb or has_parts or _is_bare_predicate(head, parent)):
            return None
        if auxiliaries and any(node.token.deprel.endswith(":outer") for node in head.all("nsubj", "csubj")):
            return None  # Two clauses share this head, and the tree does not say whose each word is.
        return Clause(head, is_verb, parent, auxiliaries)

    def _complete(self, growth: Growth, clause: Clause) -> None:
        head, parent, size, edits = clause.head, clause.parent, len(growth.nodes), growth.edits
        self._read(growth, clause)
        if clause.passive:
            self._voice.make_passive(growth, clause)
        if parent and not (clause.subject or clause.chain):
            self._follow(growth, clause, parent)
        elif head.relation == "xcomp" and clause.form == NONFINITE and "mark" not in head.dependents:
            marker = self.infinitive_marker(clause)
            clause.marker = marker and growth.add(marker, head)
        for node in (head, *clause.auxiliaries):
            if node.feats:
                _take_features(growth, clause, node)
        self.add_words(growth, clause)
        clause.has_grown = len(growth.nodes) > size
        if clause.is_verb and growth.edits > edits and (clause.marker or not head.upos):
            is_infinitive = clause.marker and not clause.chain
            growth.restate(head, add="VerbForm=Inf" if is_infinitive else "", upos=head.upos or "VERB")

    def _read(self, growth: Growth, clause: Clause) -> None:
        head = clause.head
        # On "nobody" or "never", Polarity=Neg says what the word is.
        is_negative_word = head.text in self.vocabulary.negative and head.upos not in ("NOUN", "VERB")
        if head.feats and not is_negative_word:
            clause.read(growth, head)
        for auxiliary in clause.auxiliaries:
            clause.read(growth, auxiliary)
        if clause.mood in ("Imp", "Cnd"):
            clause.reconcile(growth)
        if clause.subject and clause.subject.token.deprel.endswith(":pass"):
            if head.feats.get("Voice") == "Act" and "expl" not in head.dependents:  # "il se vend"
                growth.warn(CONFLICTING, head, "has Voice=Act, but its subject is an nsubj:pass")
            # A finite modal hands its passive subject on: "devem ser tomadas".
            clause.passive |= head.feats.get("VerbForm") != "Fin" or "xcomp" not in head.dependents
        if head.feats.get("Polarity") == "Pos" and self.vocabulary.denials(head):
            growth.warn(CONFLICTING, head, "has Polarity=Pos, but its clause has a negative word")
        for auxiliary in clause.auxiliaries:
            clause.chain.setdefault(self.chains.role_of(auxiliary, clause), auxiliary)
        clause.form = self._form(clause)
        if clause.form == REDUCED and clause.progressive and clause.is_verb and "VerbForm" not in head.feats:
            # "checking", "being checked"
            growth.restate(head, _ASPECT, "VerbForm=Ger")
            clause.form = NONFINITE if clause.passive or clause.perfect else REDUCED
            clause.progressive = clause.perfect
        if clause.insists or clause.parent or "punct" in head.dependents:
            self._read_question(growth, clause)

    def _form(self, clause: Clause) -> int:
        head, parent = clause.head, clause.parent
        if clause.auxiliaries:
            stated = [node.feats.get("VerbForm") for node in clause.auxiliaries]
            if "Fin" in stated or None not in stated:
                return FINITE if "Fin" in stated else NONFINITE
        elif clause.is_verb and (verb_form := head.feats.get("VerbForm")):
            if verb_form == "Fin" or (head.relation == "root" and clause.subject):
                return FINITE
            is_gerund = verb_form == "Ger" or head.feats.get("Tense") == "Pres"
            needs_chain = is_gerund and (clause.perfect or clause.passive)  # "having left", "being checked"
            return NONFINITE if verb_form == "Inf" or needs_chain else REDUCED
        elif not clause.is_verb and ("orphan" in head.dependents or not (clause.subject or parent)):
            is_asked_for = clause.mood or clause.tense or clause.perfect or "Person" in head.feats
            if not is_asked_for:
                return REDUCED
        form = parent.form if parent and not clause.subject else self.form_of(clause)
        if form == REDUCED and clause.auxiliaries:
            return FINITE if head.relation in _MAIN_CLAUSES else NONFINITE
        # The object of an active tree is the subject to be: "because the road was closed".
        is_turning = clause.passive and "obj" in head.dependents and head.relation in _MAY_TURN
        return FINITE if form == REDUCED and is_turning else form

    def _read_question(self, growth: Growth, clause: Clause) -> None:
        head, parent = clause.head, clause.parent
        if has_question_mark(head):
            may_ask = clause.mood != "Imp" and clause.form != NONFINITE
            clause.asks |= may_ask and not self._asks_elsewhere(clause)
        elif head.relation not in _MAIN_CLAUSES:
            # An indirect question has the order of a statement, and no mark.
            if clause.insists and "mark" not in head.dependents and not self.vocabulary.question_phrase(head):
                message = "has Mood=Int in a subordinate clause, which needs a question word or a mark"
                growth.warn(INEXPRESSIBLE, head, message)
            clause.asks = False
        elif parent and parent.asks and clause.subject:
            clause.asks, clause.insists = True, clause.insists or parent.insists

    def _asks_elsewhere(self, clause: Clause) -> bool:
        """A root holds the "?" of a tag or of a later clause too: "you like it, don't you?"."""
        head = clause.head
        if "parataxis" in head.dependents or head.find("discourse", self._question_tags):
            return True
        if not clause.is_verb or clause.chain or clause.perfect or clause.progressive or clause.passive:
            return False
        return any("nsubj" in node.dependents and node.all("aux", "cop") for node in head.all("conj"))

    def _follow(self, growth: Growth, clause: Clause, parent: Clause) -> None:
        """A conjunct with no subject has the first one's tense, and its auxiliaries if they suit it."""
        head = clause.head
        if head.feats.get("VerbForm", "Fin") != "Fin":
            return
        if clause.mood in ("", "Ind"):
            clause.tense = clause.tense or parent.tense
        if clause.tense in ("", parent.tense):
            clause.mood = clause.mood or parent.mood
        if not parent.chain or clause.is_verb != parent.is_verb or "VerbForm" in head.feats:
            return
        is_marked = not _OF_AUXILIARIES.isdisjoint(head.feats)
        if not is_marked:
            clause.perfect, clause.progressive = parent.perfect, parent.progressive
            clause.passive = parent.passive and "obj" not in head.dependents
        # After auxiliaries that were sent, a tense of its own makes it finite: "did not fit and broke".
        if is_marked and not (clause.passive or parent.has_grown):
            return
        if clause.is_like(parent) and (not clause.is_verb or self.may_share(clause, parent)):
            clause.form, clause.progressive = REDUCED, False
            if is_marked:
                self.chains.share(growth, clause, parent)


def _is_bare_predicate(head: Node, parent: Clause | None) -> bool:
    """With no verb and no subject: "be careful", "not available", "and is happy"."""
    if head.upos in FUNCTION_TAGS or "VerbForm" in head.feats:
        return False
    if parent and parent.is_verb and head.upos == "ADJ" and OF_CLAUSES.isdisjoint(head.feats):
        # In a treebank, which states its agreement, it stands for an elided clause.
        is_sparse = "Number" not in head.feats and head.feats.get("Degree") != "Pos"
        return is_sparse and parent.form == FINITE and not (parent.auxiliaries or parent.chain)
    return not OF_CLAUSES.isdisjoint(head.feats) or ("Person" in head.feats and head.relation == "root")


def _take_features(growth: Growth, clause: Clause, node: Node) -> None:
    """Those that no form shows. Treebanks have none of them on a verb, so no model has seen them."""
    feats = node.feats
    if "Mood" in feats and ("," in feats["Mood"] or feats["Mood"] == "Int"):
        mood = clause.mood or ("Ind" if clause.is_verb and clause.form == FINITE else "")
        growth.restate(node, _MOOD, mood and "Mood=" + mood)
    if "Aspect" in feats or ("Polarity" in feats and (clause.negated or feats["Polarity"] != "Neg")):
        growth.restate(node, _SHOWN_BY_WORDS)
    if feats.get("Voice", "Pass") != "Pass":
        growth.restate(node, _VOICE)
