"""The words that a clause gains, and their order. A language overrides what its table cannot say."""

from typing import Self

from treeorder.complete.chain import OF_FINITE_VERBS, hand_over
from treeorder.complete.editable import INEXPRESSIBLE, EditableTree, Node
from treeorder.complete.plan import (
    COPULA,
    FINITE,
    MAIN_CLAUSES,
    NONFINITE,
    OF_CLAUSES,
    PARTS,
    PASSIVE,
    PERFECT,
    PROGRESSIVE,
    REDUCED,
    ClausePlan,
)
from treeorder.complete.voice import make_passive
from treeorder.words.sentence import word_set

_CLAUSES = word_set("root ccomp xcomp advcl acl csubj parataxis")
_OF_AUXILIARIES = OF_CLAUSES - {"Polarity"}


class ClauseCompletion(ClausePlan):
    def complete(self) -> None:
        tree, head, size, edits = self.tree, self.head, len(self.tree.nodes), self.tree.edits
        self.read_features()
        self.read_form()
        if self.must_ask or self.parent or "punct" in head.dependents:
            self._read_question()
        if self.passive:
            make_passive(self, self.has_passive)
        if self.parent and not (self.subject or self.chain):
            self._follow(self.parent)
        elif head.relation == "xcomp" and self.form == NONFINITE and "mark" not in head.dependents:
            self.marker = tree.add(name, head) if (name := self.infinitive_marker()) else None
        for node in (head, *self.auxiliaries):
            if node.feats:
                self._take_features(node)
        if (self.parent or self).head.relation in ("ccomp", "csubj") and self.lacks_that():
            self.add_conjunction(self.that())
        self.add_words()
        self.is_extended = len(tree.nodes) > size
        if self.is_verb and tree.edits > edits and (self.marker or not head.upos):
            is_infinitive = self.marker and not self.chain
            tree.restate(head, add="VerbForm=Inf" if is_infinitive else "", upos=head.upos or "VERB")

    def has_passive(self) -> bool:
        """Returns whether the verb's object may become its subject."""
        return True

    def _take_features(self, node: Node) -> None:
        """Takes those that no form shows. Treebanks have none on a verb, so no model has seen them."""
        tree, feats = self.tree, node.feats
        if "Mood" in feats and ("," in feats["Mood"] or feats["Mood"] == "Int"):
            mood = self.mood or ("Ind" if self.is_verb and self.form == FINITE else "")
            tree.restate(node, "Mood", mood and "Mood=" + mood)
        if "Aspect" in feats and not (self.has_lexical_aspect and feats["Aspect"] in ("Perf", "Imp")):
            tree.restate(node, "Aspect")
        if "Polarity" in feats and (self.negated or feats["Polarity"] != "Neg"):
            tree.restate(node, "Polarity")
        if feats.get("Voice") == "Act" and feats.get("VerbForm") != "Part":
            tree.restate(node, "Voice")

    # Questions

    def _read_question(self) -> None:
        head, parent = self.head, self.parent
        if "punct" in head.dependents and any("?" in at.text or "？" in at.text for at in head.all("punct")):
            self.asks |= self.mood != "Imp" and self.form != NONFINITE and not self._asks_elsewhere()
        elif head.relation not in MAIN_CLAUSES:
            # An indirect question has the order of a statement, and no "?".
            self.asks = False
            if not self.must_ask or "mark" in head.dependents or self.tree.holds_question_word(head):
                return
            if head.relation in ("ccomp", "csubj"):
                self.add_conjunction("whether")
            else:
                message = "has Mood=Int in a subordinate clause, which needs a question word or a mark"
                self.tree.warn(INEXPRESSIBLE, head, message)
        elif parent and parent.asks and self.subject:
            self.asks, self.must_ask = True, self.must_ask or parent.must_ask

    def _asks_elsewhere(self) -> bool:
        """A root holds the "?" of a tag or of a later clause too: "you like it, don't you?"."""
        head = self.head
        if "parataxis" in head.dependents or head.find("discourse", self.lists.question_tags):
            return True
        if not self.is_verb or self.chain or self.perfect or self.progressive or self.passive:
            return False
        return any("nsubj" in node.dependents and node.all("aux", "cop") for node in head.all("conj"))

    def lacks_that(self) -> bool:
        """What is said or thought opens with "that", unless it is quoted: "creo que viene"."""
        tree, head = self.tree, self.head
        if self.form != FINITE or not (self.subject or "Person" in head.feats) or self.mood == "Imp":
            return False
        if not (that := self.vocabulary.words.get(self.that())) or "mark" in head.dependents:
            return False
        if self.parent:  # A conjunct repeats only one that was added.
            is_due = any(
                at.key == that.lemma and at.place >= tree.size for at in self.parent.head.all("mark")
            )
        else:
            marks = head.head.all("punct") if head.head else ()
            is_due = "punct" not in head.dependents and all(mark.text in ".?!¿¡" for mark in marks)
        return is_due and not self.is_opened()

    def is_opened(self) -> bool:
        """Returns whether a phrase of the clause stands where a conjunction would."""
        return self.tree.holds_question_word(self.head)

    def that(self) -> str:
        """Returns the name of the conjunction that opens a statement."""
        return "que"

    def add_conjunction(self, name: str) -> None:
        if (word := self.tree.add(name, self.head)).relation == "mark":
            self.tree.put_before(word, self.head.words("punct", "cc"))

    # Conjuncts

    def _follow(self, parent: Self) -> None:
        """A conjunct with no subject has the first one's tense, and its auxiliaries if they suit it."""
        if self.head.feats.get("VerbForm", "Fin") != "Fin":
            return
        if self.mood in ("", "Ind"):
            self.tense = self.tense or parent.tense
        if self.tense in ("", parent.tense):
            self.mood = self.mood or parent.mood
        if parent.chain and self.is_verb == parent.is_verb and "VerbForm" not in self.head.feats:
            self._share_auxiliaries(parent)

    def _share_auxiliaries(self, parent: Self) -> None:
        """As in "was packed and sent"."""
        tree, head = self.tree, self.head
        is_marked = not _OF_AUXILIARIES.isdisjoint(head.feats)
        if not is_marked:
            self.perfect, self.progressive = parent.perfect, parent.progressive
            self.passive = parent.passive and "obj" not in head.dependents
        # After auxiliaries that were sent, a tense of its own makes it finite: "did not fit and broke".
        if self._would_be_denied(parent) or (is_marked and not (self.passive or parent.is_extended)):
            return
        if self._wants() == parent._wants() and (not self.is_verb or self.may_share(parent)):
            self.form, self.progressive = REDUCED, False
            if is_marked and self.is_verb:
                forms = self.lists.mapping("forms_after")
                last = [role for role in forms if role in parent.chain][-1]
                tree.restate(head, OF_FINITE_VERBS, forms[last])
            elif is_marked:
                tree.restate(head, "Mood Tense")

    def _wants(self) -> tuple[str, str, bool, bool, bool]:
        return self.tense or "Pres", self.mood or "Ind", self.perfect, self.progressive, self.passive

    def _would_be_denied(self, parent: Self) -> bool:
        """A shared auxiliary brings its "not" along, which only "or" asks for: "does not pack or send"."""
        if not (parent.negated or any(word.relation == "advmod" for word in parent.denials)):
            return False
        alternatives = {self.vocabulary.language.conjunctions["or"], *self.vocabulary.negative}
        return self.head.feats.get("Polarity") == "Pos" or not self.head.find("cc", alternatives)

    def may_share(self, parent: Self) -> bool:
        """Returns whether a verb may lean on the first conjunct's auxiliaries, which would suit it too."""
        return not (self.negated or parent.negated)

    # Adding words

    def infinitive_marker(self) -> str:
        """Returns the name of the word that the head of an `xcomp` wants before it, if any."""
        governor = self.head.head
        if governor is None or self.first_verb().feats.get("VerbForm", "Inf") != "Inf":
            return ""
        is_bare = governor.key in self.lists.bare_with_object and "obj" in governor.dependents
        if is_bare or (self.is_verb and "case" in self.head.dependents):
            return ""
        return self.vocabulary.markers.get(governor.key) or self.usual_marker(governor)

    def usual_marker(self, governor: Node) -> str:
        """Returns the marker after a word that the table does not list."""
        return ""

    def add_words(self) -> None:
        """Fills the chain of auxiliaries, gives them their features, and adds the negation."""
        if self.tense == "Pqp" and not self.lists.table["has_pluperfect"]:
            self.tense, self.perfect = "Past", True
        if self.form != REDUCED:
            self.add_auxiliaries()
        if self.chain:
            self.inflect()
        if self.negated:
            self.negate()

    def add_auxiliaries(self) -> None:
        if not self.is_verb and PASSIVE not in self.chain:
            self.fill(COPULA)
        # "Se vende" is a passive as it stands.
        if self.passive and not self.head.find("expl", self.vocabulary.shown_by["Voice=Pass"]):
            self.fill(PASSIVE)
        if self.progressive and PROGRESSIVE in self.vocabulary.words:
            self.fill(PROGRESSIVE)
        if self.perfect:
            self.fill(PERFECT)

    def fill(self, role: str, name: str = "") -> None:
        """Adds an auxiliary, unless the clause has one in that role."""
        if role not in self.chain and (name := name or self.auxiliary_for(role)):
            self.chain[role], self.is_extended = self.tree.add(name, self.head), True

    def auxiliary_for(self, role: str) -> str:
        """Returns the word's name, which is the role's own unless the language has two, or "" for none."""
        return role

    def inflect(self) -> None:
        hand_over(self, self.tense, self.mood)

    def negate(self) -> None:
        """Adds "not", unless a negative word says it: "nadie vino", but "no vino nadie"."""
        concord, enough = self.vocabulary.language.negative_concord, self.denials
        plain = [word for word in enough if word.text == self.vocabulary.words["negation"].lemma]
        if concord == "after_verb":
            enough = [word for word in enough if word.relation not in ("obj", "iobj", "obl")]
        if not (enough := plain if concord == "always" else enough):
            self.negation = self.tree.add("negation", self.head)
        if concord != "never" and not any(word in plain for word in enough):
            self.tree.order(*(enough[:1] or (self.marker, self.negation)), self.first_verb())

    # Their order

    def arrange(self) -> None:
        """Says which of the clause's orders are grammar, once its phrases are complete."""
        tree, head, verbs = self.tree, self.head, self.verbs()
        tree.order(self.marker, *verbs)
        if not self.is_verb and tree.question_phrase(head) is not head:
            for word in filter(None, (*verbs[-1:], self.negation)):
                tree.put_before(word, tree.predicate_words(head))
        is_described = head is tree.root and not self.is_verb and "expl" not in head.dependents
        if verbs and self.form == FINITE and self.asks:
            self.ask(verbs)
        elif verbs and self.form == FINITE and (is_described or (self.is_turned and not self.must_ask)):
            tree.order(head.first("nsubj"), verbs[0])

    def ask(self, verbs: list[Node]) -> None:
        """Orders a direct question."""
        phrase = self.tree.raise_question_phrase(self.head)
        self.tree.order(phrase, verbs[0])
        if phrase and phrase is not self.subject:
            inverts = self.lists.table["inverts_questions"] and phrase is self.head
            self.tree.order(verbs[0] if inverts else phrase, self.subject)


def complete_clauses(tree: EditableTree, kind: type[ClauseCompletion]) -> dict[Node, ClauseCompletion]:
    """Returns the clauses by the heads that were sent. Heads come first, so a conjunct finds its parent."""
    clauses: dict[Node, ClauseCompletion] = {}
    parents: dict[Node | None, ClauseCompletion] = {}
    for node in tree.nodes[:]:
        parent, is_candidate = None, node.relation in _CLAUSES or not PARTS.isdisjoint(node.dependents)
        if node.relation == "conj":
            parent = parents.get(node.head)
            is_candidate |= bool(parent) or node.upos == "VERB" or not OF_CLAUSES.isdisjoint(node.feats)
        if is_candidate and (clause := kind(tree, node, parent)).read_words():
            clause.complete()
            clauses[node] = clause
            if clause.is_verb or clause.chain:
                parents[node] = parents[clause.head] = clause  # It may have gained a new head.
    return clauses
