"""What completion is to say of a clause, as read from its words and their features."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, Self

from treeorder.complete.editable import CONFLICTING, INEXPRESSIBLE, EditableTree, Node
from treeorder.errors import TreeOrderError, quote
from treeorder.grammar.clauses import Clause
from treeorder.words.meaning import FUNCTION_TAGS, slip_in
from treeorder.words.sentence import MISSING_WORD, word_set

# What an auxiliary is for.
FUTURE, MODAL, PERFECT, PROGRESSIVE = "future", "modal", "perfect", "progressive"
PASSIVE, COPULA = "passive", "copula"
# A clause is finite, or has no tense of its own ("to go"), or is a bare participle or a fragment.
FINITE, NONFINITE, REDUCED = range(3)

_VALUES = {
    "Aspect": word_set("Imp Perf Prog"),
    "Mood": word_set("Ind Cnd Imp Sub Int"),
    "Polarity": word_set("Neg Pos"),
    "Tense": word_set("Pres Past Fut Imp Pqp"),
    "Voice": word_set("Act Pass Mid"),
}
OF_CLAUSES = frozenset(_VALUES)
MAIN_CLAUSES = word_set("root conj parataxis")
PARTS = word_set("nsubj csubj expl aux cop")
_MAY_TURN = word_set("root ccomp advcl parataxis")
_OF_VERBS = word_set("xcomp ccomp aux")


class ClausePlan:
    """A predicate, and what is to be said of it. `mood` and `tense` are "" if nothing states them.

    `parent` is the clause of the first conjunct. `auxiliaries` are those that were sent, the copula among
    them, and `chain` has those and the added ones by their roles.
    `must_ask` says that a feature asks the question: a "?" alone may close one that is asked by its tone.
    """

    # Whether `Aspect` says which kind of verb a lemma is, rather than asking for an auxiliary.
    has_lexical_aspect: ClassVar[bool] = False

    def __init__(self, tree: EditableTree, head: Node, parent: Self | None = None) -> None:
        self.tree, self.vocabulary, self.lists = tree, tree.vocabulary, tree.lists
        self.head, self.parent, self.is_verb = head, parent, True
        self.subject: Node | None = None
        self.auxiliaries: Sequence[Node] = ()
        self.chain: dict[str, Node] = {}
        self.form, self.mood, self.tense = FINITE, "", ""
        self.asks = self.must_ask = self.negated = self.perfect = self.progressive = self.passive = False
        # Whether its object was made its subject, and whether it has gained a word.
        self.is_turned = self.is_extended = False
        # The words that were sent and make it negative, its "not", and the "to" added before its infinitive.
        self.denials: Sequence[Node] = ()
        self.negation: Node | None = None
        self.marker: Node | None = None

    def verbs(self) -> list[Node]:
        """Returns the auxiliaries in order, and then the head if it is a verb."""
        chain = self.chain
        verbs = [chain[role] for role in self.lists.table["forms_after"] if role in chain] if chain else []
        return [*verbs, self.head] if self.is_verb else verbs

    def first_verb(self) -> Node:
        """Returns the head, if the clause has no verb."""
        return self.verbs()[0] if self.chain else self.head

    # Its words

    def read_words(self) -> bool:
        """Returns whether they make a clause that can be completed."""
        head, nodes = self.head, self.tree.nodes
        if PARTS.isdisjoint(head.dependents):
            self.is_verb = self._has_verb()
            return self.is_verb or self._is_bare_predicate()
        parts = Clause(self.tree.sent, head.place)
        if parts.auxiliaries:
            self.auxiliaries = [nodes[at] for at in parts.auxiliaries if self.is_in_chain(nodes[at])]
        if (subject := max(parts.subject, parts.outer_subject)) >= 0:
            self.subject = nodes[subject]
        elif parts.expletives:  # The "it" of "it rains" counts, but not the "se" of "se vende".
            dummies = (nodes[at] for at in parts.expletives if "Reflex" not in nodes[at].feats)
            self.subject = next((node for node in dummies if node.deprel in ("expl", "expl:subj")), None)
        has_copula = "cop" in head.dependents and any(node.relation == "cop" for node in self.auxiliaries)
        self.is_verb = not has_copula and self._has_verb()
        # Where two clauses share a head, the tree does not say whose each word is.
        return not self.auxiliaries or parts.outer_subject < 0

    def is_in_chain(self, auxiliary: Node) -> bool:
        return True

    def _has_verb(self) -> bool:
        head = self.head
        if not head.upos and ("Degree" in head.feats or "Definite" in head.feats):
            # These features will go, so the tag must say what they said.
            self.tree.restate(head, upos="ADJ" if "Degree" in head.feats else "NOUN" if head.key else "PROPN")
        if head.upos:
            return head.upos in ("VERB", "AUX")
        if "det" in head.dependents or "nummod" in head.dependents:
            return False
        return "obj" in head.dependents or self.seems_verb(head)

    def seems_verb(self, head: Node) -> bool:
        """For an untagged head that has no copula, article or object."""
        if not head.key.endswith(self.vocabulary.infinitives) or head.all("case", "amod"):
            return False
        tag = self.tag_of(head)
        return tag in ("VERB", "AUX", "") or (tag != "ADJ" and not _OF_VERBS.isdisjoint(head.dependents))

    def tag_of(self, node: Node) -> str:
        """Returns an untagged word's likeliest part of speech, or "" if the lexicon lacks it."""
        return ""

    def _is_bare_predicate(self) -> bool:
        """With no verb and no subject: "be careful", "not available", "and is happy"."""
        head, parent = self.head, self.parent
        if head.upos in FUNCTION_TAGS or "VerbForm" in head.feats:
            return False
        if not OF_CLAUSES.isdisjoint(head.feats) or parent is None:
            return not OF_CLAUSES.isdisjoint(head.feats) or ("Person" in head.feats and head.head is None)
        if parent.is_verb:
            # In a treebank, which states its agreement, it stands for an elided clause.
            is_sparse = "Number" not in head.feats and head.feats.get("Degree") != "Pos"
            return head.upos == "ADJ" and is_sparse and parent.form == FINITE and not parent.auxiliaries
        # As a bare conjunct, it would be denied too: "is not cheap and is good".
        return parent.negated and head.find("cc", {self.vocabulary.words["and"].lemma}) is not None

    # Its features

    def read_features(self) -> None:
        tree, head = self.tree, self.head
        # On "nobody" or "never", Polarity=Neg says what the word is.
        if head.feats and (head.text not in self.vocabulary.negative or head.upos in ("NOUN", "VERB")):
            self._take_in(head)
        for auxiliary in self.auxiliaries:
            self._take_in(auxiliary)
        if self.mood in ("Imp", "Cnd"):
            self._fit_to_mood()
        if self.subject and self.subject.deprel.endswith(":pass"):
            if head.feats.get("Voice") == "Act" and "expl" not in head.dependents:  # "il se vend"
                tree.warn(CONFLICTING, head, "has Voice=Act, but its subject is an nsubj:pass")
            # A finite modal hands its passive subject on: "devem ser tomadas".
            self.passive |= head.feats.get("VerbForm") != "Fin" or "xcomp" not in head.dependents
        if self.negated or "Polarity" in head.feats or "conj" in head.dependents:
            self.denials = self.find_denials()
            if self.denials and head.feats.get("Polarity") == "Pos":
                tree.warn(CONFLICTING, head, "has Polarity=Pos, but its clause has a negative word")

    def find_denials(self) -> list[Node]:
        return self.tree.denials(self.head)

    def _take_in(self, node: Node) -> None:
        """Reads the head or an auxiliary, and warns of what cannot be met."""
        aspects, moods, polarities, tenses, voices, unknown = _values_in(node.feats.pairs)
        for name in unknown:
            self._drop_unknown(node, name)
        self.negated |= "Neg" in polarities
        self.passive |= "Pass" in voices
        self.perfect |= "Perf" in aspects and not self.has_lexical_aspect
        self.progressive |= "Prog" in aspects
        for mood in moods:
            if mood == "Int":
                self.asks = self.must_ask = True
            elif self.mood not in ("", mood):
                self.tree.warn(CONFLICTING, node, f"has Mood={mood}, but its clause has Mood={self.mood}")
            else:
                self.mood = mood
        for tense in tenses:
            self.tense = self.tense or tense
            if tense != self.tense:
                self.tree.warn(CONFLICTING, node, f"has Tense={tense}, but its clause has Tense={self.tense}")
                self.tree.restate(node, add=f"Tense={self.tense}" * (len(tenses) > 1))

    def _drop_unknown(self, node: Node, name: str) -> None:
        if slip := slip_in(node.token):
            raise TreeOrderError(MISSING_WORD, slip, node.token.id)
        stated, known = quote(f"{name}={node.feats[name]}"), sorted(_VALUES[name])
        self.tree.warn(INEXPRESSIBLE, node, f"has {stated}; the language shows only {', '.join(known)}")
        kept = ",".join(value for value in node.feats[name].split(",") if value in known)
        self.tree.restate(node, name, kept and f"{name}={kept}")

    def _fit_to_mood(self) -> None:
        """Fits the other features to a command or a conditional, which look ahead anyway."""
        tree, head, mood = self.tree, self.head, self.mood
        if mood == "Imp" and self.must_ask:
            tree.warn(CONFLICTING, head, "has Mood=Imp and Mood=Int; a command cannot be a question")
            self.asks = self.must_ask = False
        if mood == "Imp" and (self.perfect or self.tense not in ("", "Pres", "Fut")):
            tree.refuse(head, "has Mood=Imp, but a command has no past or perfect: drop one feature")
        if self.tense == "Fut":
            tree.warn(CONFLICTING, head, f"has Mood={mood}, which rules out Tense={self.tense}")
            for node in (head, *self.auxiliaries):
                tree.restate(node, "Tense")
            self.tense = ""
        if mood == "Cnd" and self.tense == "Past":
            self.tense, self.perfect = "", True

    # Its form

    def read_form(self) -> None:
        head, parent = self.head, self.parent
        for auxiliary in self.auxiliaries:
            self.chain.setdefault(self._role_of(auxiliary), auxiliary)
        if (form := self._stated_form()) is None:
            form = parent.form if parent and not self.subject else self.usual_form()
            if form == REDUCED and self.auxiliaries:
                form = FINITE if head.relation in MAIN_CLAUSES else NONFINITE
            # The object of an active tree is the subject to be: "because the road was closed".
            elif form == REDUCED and self.passive and "obj" in head.dependents and head.relation in _MAY_TURN:
                form = FINITE
        self.form = form
        if form == REDUCED and self.progressive and self.is_verb and "VerbForm" not in head.feats:
            self.tree.restate(head, "Aspect", "VerbForm=Ger")  # "checking", "being checked"
            self.form = NONFINITE if self.passive or self.perfect else REDUCED
            self.progressive = self.perfect

    def _role_of(self, auxiliary: Node) -> str:
        """One "be" may have any of three roles, and takes the first that is wanted and free."""
        if auxiliary.relation == "cop" or auxiliary.deprel == "aux:pass":
            return COPULA if auxiliary.relation == "cop" else PASSIVE
        text, dependents, shown_by = auxiliary.text, self.head.dependents, self.vocabulary.shown_by
        is_progressive = text in shown_by["Aspect=Prog"]
        if is_progressive and self.progressive and PROGRESSIVE not in self.chain:
            return PROGRESSIVE
        # Siblings are sorted, so an aux:pass is late among them.
        is_free = "cop" not in dependents and dependents["aux"][-1].deprel != "aux:pass"
        if is_free and (self.passive or not self.is_verb) and text in shown_by["Voice=Pass"]:
            return PASSIVE if self.is_verb else COPULA
        if FUTURE in self.lists.table["forms_after"] and text in shown_by["Tense=Fut"]:
            return FUTURE
        return PERFECT if text in shown_by["Aspect=Perf"] else PROGRESSIVE if is_progressive else MODAL

    def _stated_form(self) -> int | None:
        """Returns None where the clause's features leave its form open."""
        head, form = self.head, self.head.feats.get("VerbForm")
        if self.auxiliaries:
            stated = [node.feats.get("VerbForm") for node in self.auxiliaries]
            return FINITE if "Fin" in stated else None if None in stated else NONFINITE
        if not self.is_verb:
            is_fragment = "orphan" in head.dependents or not (self.subject or self.parent)
            is_asked_for = self.mood or self.tense or self.perfect or "Person" in head.feats
            return REDUCED if is_fragment and not is_asked_for else None
        if form is None or form == "Fin" or (head.relation == "root" and self.subject):
            return FINITE if form else None
        is_gerund = form == "Ger" or head.feats.get("Tense") == "Pres"
        needs_chain = is_gerund and (self.perfect or self.passive)  # "having left", "being checked"
        return NONFINITE if form == "Inf" or needs_chain else REDUCED

    def usual_form(self) -> int:
        """Returns `FINITE`, `NONFINITE` or `REDUCED`, for a clause whose features leave that open."""
        head = self.head
        if head.relation == "xcomp":
            return NONFINITE if self.is_verb or self.chain else REDUCED
        if self.subject or self.mood or "Person" in head.feats or head.deprel == "acl:relcl":
            return FINITE
        if "mark" in head.dependents:
            words = {word.text for mark in head.all("mark") for word in (mark, *mark.all("fixed"))}
            is_governed = head.find("mark", self.infinitive_marks())
            return NONFINITE if is_governed and self.lists.finite_marks.isdisjoint(words) else FINITE
        if head.relation in MAIN_CLAUSES or head.relation == "ccomp":
            return FINITE
        return NONFINITE if self.perfect or self.chain or head.relation == "csubj" else REDUCED

    def infinitive_marks(self) -> frozenset[str]:
        return self.lists.infinitive_marks


@lru_cache(maxsize=2048)
def _values_in(pairs: tuple[str, ...]) -> list[list[str]]:
    """Returns the known values of each feature of a clause, and then the features that have others."""
    stated = {name: values.split(",") for name, _, values in (pair.partition("=") for pair in pairs)}
    if "VerbForm=Part" in pairs:  # Its tense is its own, not the clause's.
        stated.pop("Tense", None)
    known = [[value for value in stated.get(name, ()) if value in _VALUES[name]] for name in _VALUES]
    return [*known, [name for name in _VALUES if not _VALUES[name].issuperset(stated.get(name, ()))]]
