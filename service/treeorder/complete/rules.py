"""The steps of completion, and what a language must say to take part."""

from abc import ABC, abstractmethod
from typing import ClassVar

from treeorder.complete.clause import (
    COPULA,
    FINITE,
    MODAL,
    NONFINITE,
    OF_CLAUSES,
    PASSIVE,
    PERFECT,
    PROGRESSIVE,
    REDUCED,
    Clause,
    has_question_mark,
)
from treeorder.complete.growth import CONFLICTING, INEXPRESSIBLE, Entry, Growth, Node
from treeorder.complete.marks import Marks
from treeorder.words.language import Language
from treeorder.words.meaning import FUNCTION_TAGS
from treeorder.words.sentence import word_set
from treeorder.words.word_lists import WordLists

_CLAUSES = word_set("root conj ccomp xcomp advcl acl csubj parataxis")
_PARTS = word_set("nsubj csubj expl aux cop")
_FUNCTIONS = word_set("aux cop det case mark cc punct expl fixed")
_TAKEN = word_set("Aspect Polarity")
_OF_FINITE_VERBS = word_set("Mood Number Person Tense VerbForm Voice")
_OF_AUXILIARIES = OF_CLAUSES - {"Polarity"}
_OF_PREDICATES = word_set("Mood Tense")
_INSIDE_PHRASES = word_set("advmod amod compound det nmod nummod")
_ARGUMENTS = ("nsubj", "obj", "iobj", "obl")
_DEEPEST_QUESTION_WORD = 8


class Rules(ABC):
    """`lists` is the language's `completion.toml`. Its `words` are the only ones that are ever added."""

    lists: ClassVar[WordLists]
    # The roles of auxiliaries, in the order in which they stand.
    roles: ClassVar[tuple[str, ...]]

    def __init__(self, language: type[Language], grammar: Language | None) -> None:
        """`grammar` is None for a bundle that only orders."""
        lists = self.lists
        self.words = {name: Entry.read(written) for name, written in lists.mapping("words").items()}
        self.shown_by = {feature: frozenset(words) for feature, words in language.function_words.items()}
        self.question_words = lists.words("question_words")
        self._forms_after = lists.mapping("forms_after")
        self._question_tags = lists.words("question_tags")
        self.beside_articles = lists.words("beside_articles")
        self._articles = self.shown_by["Definite=Def"] | self.shown_by["Definite=Ind"]
        self._marks = Marks(self.words, lists, language.serial_comma)

    @abstractmethod
    def is_verb(self, node: Node) -> bool:
        """For an untagged word where a clause may stand, that has no copula and no article."""

    @abstractmethod
    def form_of(self, clause: Clause) -> int:
        """For a clause whose features leave it open: `FINITE`, `NONFINITE` or `REDUCED`."""

    @abstractmethod
    def add_verb_words(self, growth: Growth, clause: Clause) -> None:
        """Adds auxiliaries to `clause.chain`, calls `hand_over`, and adds negation and question words."""

    @abstractmethod
    def infinitive_marker(self, clause: Clause) -> Entry | None:
        """The word that the head of an `xcomp` wants before it."""

    @abstractmethod
    def indefinite_article(self, node: Node) -> Entry | None: ...

    @abstractmethod
    def mark_possessor(self, growth: Growth, node: Node) -> None: ...

    @abstractmethod
    def grade(self, growth: Growth, node: Node, feature: str) -> None:
        """Shows "Degree=Cmp" or "Degree=Sup" on a word that has no degree word."""

    def can_turn(self, agent: Node | None, patient: Node) -> bool:
        """Whether an active clause can be made passive without losing a word."""
        return "case" not in patient.dependents

    def may_share(self, clause: Clause, parent: Clause) -> bool:
        """Whether a conjunct may lean on the auxiliaries of the first, which would suit it too."""
        return not (clause.negated or parent.negated)

    def recast(self, growth: Growth, node: Node) -> None:
        """An object or a subject has changed its role, so that its case no longer holds."""
        if "Case" in node.feats:
            growth.restate(node, word_set("Case"))

    def complete(self, growth: Growth) -> None:
        clauses: dict[Node, Clause] = {}
        sent = growth.nodes[:]
        # Heads first, so that a conjunct finds its parent, and a passive has its subject.
        for node in sent:
            if node.relation in _CLAUSES or not _PARTS.isdisjoint(node.dependents):
                parent = clauses.get(node.head) if node.head and node.relation == "conj" else None
                if clause := self._read_clause(growth, node, parent):
                    clauses[node] = clause
                    self._complete_clause(growth, clause)
        # Heads last, so that a possessor or a superlative can ask its noun for an article.
        for node in reversed(sent):
            if node.token.deprel == "nmod:poss" and "case" not in node.dependents:
                self.mark_possessor(growth, node)
            if node.feats and node.relation not in _FUNCTIONS:
                self._complete_word(growth, node)
        self._marks.join_lists(growth)
        self._marks.close(growth, [clause.head for clause in clauses.values() if clause.asks])

    def _read_clause(self, growth: Growth, head: Node, parent: Clause | None) -> Clause | None:
        has_parts = not _PARTS.isdisjoint(head.dependents)
        if head.relation == "conj" and not (parent or has_parts or head.upos == "VERB"):
            return None
        clause = Clause(head, self._is_verb(head), parent)
        if not (clause.is_verb or has_parts or self._is_bare_predicate(head, parent)):
            return None
        if any(node.token.deprel.endswith(":outer") for node in head.all("nsubj", "csubj")):
            return None  # Two clauses share this head, and the tree does not say whose each word is.
        if (
            clause.is_verb
            or head.upos not in ("PART", "ADV", "INTJ", "PRON")
            or head.text not in self.shown_by["Polarity=Neg"]
        ):
            clause.read(growth, head)
        auxiliaries = head.all("aux", "cop")
        for auxiliary in auxiliaries:
            clause.read(growth, auxiliary)
        clause.reconcile(growth)
        if clause.subject and clause.subject.token.deprel.endswith(":pass"):
            if head.feats.get("Voice") == "Act":
                growth.warn(CONFLICTING, head, "has Voice=Act, but its subject is an nsubj:pass")
            clause.passive = True
        for auxiliary in auxiliaries:
            clause.chain.setdefault(self._role_of(auxiliary, clause), auxiliary)
        clause.form = self._form(clause, auxiliaries)
        self._read_question(growth, clause)
        return clause

    def _is_verb(self, head: Node) -> bool:
        if "cop" in head.dependents:
            return False
        if head.upos:
            return head.upos in ("VERB", "AUX")
        if "Definite" in head.feats or "Degree" in head.feats or head.first("det") or head.first("nummod"):
            return False
        return self.is_verb(head)

    def _is_bare_predicate(self, head: Node, parent: Clause | None) -> bool:
        """With no verb and no subject: "be careful", "not available", "and is happy"."""
        if head.upos in FUNCTION_TAGS or "VerbForm" in head.feats:
            return False
        if parent and parent.is_verb and not (parent.chain or head.feats):
            return parent.form == FINITE and head.upos == "ADJ"
        return not OF_CLAUSES.isdisjoint(head.feats) or ("Person" in head.feats and head.relation == "root")

    def _role_of(self, auxiliary: Node, clause: Clause) -> str:
        """One "be" may have any of three roles, and takes the first that is wanted and free."""
        if auxiliary.relation == "cop":
            return COPULA
        if auxiliary.token.deprel == "aux:pass":
            return PASSIVE
        text, head, shown_by = auxiliary.text, clause.head, self.shown_by
        is_perfect, is_progressive = text in shown_by["Aspect=Perf"], text in shown_by["Aspect=Prog"]
        if is_progressive and clause.progressive and PROGRESSIVE not in clause.chain:
            return PROGRESSIVE
        if text in shown_by["Voice=Pass"] and not _has_last_auxiliary(head):
            if not clause.is_verb:
                return COPULA
            if clause.passive:
                return PASSIVE
        return PERFECT if is_perfect else PROGRESSIVE if is_progressive else MODAL

    def _form(self, clause: Clause, auxiliaries: list[Node]) -> int:
        head, parent = clause.head, clause.parent
        if auxiliaries:
            stated = [node.feats.get("VerbForm") for node in auxiliaries]
            if "Fin" in stated or None not in stated:
                return FINITE if "Fin" in stated else NONFINITE
        elif clause.is_verb and (form := head.feats.get("VerbForm")):
            if form == "Fin" or (head.relation == "root" and clause.subject):
                return FINITE
            return NONFINITE if form == "Inf" or (form == "Ger" and clause.perfect) else REDUCED
        elif not clause.is_verb and ("orphan" in head.dependents or not (clause.subject or parent)):
            is_asked_for = clause.mood or clause.tense or clause.perfect or "Person" in head.feats
            if not is_asked_for:
                return REDUCED
        if parent and not clause.subject:
            return parent.form
        return self.form_of(clause)

    def _read_question(self, growth: Growth, clause: Clause) -> None:
        head, parent = clause.head, clause.parent
        is_marked = has_question_mark(head)
        if head.relation not in ("root", "conj", "parataxis") and not is_marked:
            # An indirect question has the order of a statement, and no mark.
            if clause.insists and "mark" not in head.dependents and not self.question_phrase(clause):
                message = "has Mood=Int in a subordinate clause, which needs a question word or a mark"
                growth.warn(INEXPRESSIBLE, head, message)
            clause.asks = False
        elif is_marked:
            clause.asks |= clause.mood != "Imp" and not self._asks_elsewhere(clause)
        elif parent and parent.asks and clause.subject:
            clause.asks, clause.insists = True, clause.insists or parent.insists

    def _asks_elsewhere(self, clause: Clause) -> bool:
        """A root holds the "?" of a tag or of a later clause too: "you like it, don't you?"."""
        head = clause.head
        if "parataxis" in head.dependents or head.find("discourse", self._question_tags):
            return True
        return not clause.chain and any(
            "nsubj" in node.dependents and node.all("aux", "cop") for node in head.all("conj")
        )

    def _complete_clause(self, growth: Growth, clause: Clause) -> None:
        head, parent, edits = clause.head, clause.parent, growth.edits
        if clause.passive:
            self._make_passive(growth, clause)
        if parent and not (clause.subject or clause.chain):
            self._follow_parent(growth, clause, parent)
        elif head.relation == "xcomp" and clause.form == NONFINITE and "mark" not in head.dependents:
            if marker := self.infinitive_marker(clause):
                clause.marker = growth.add(marker, head)
        for node in (head, *clause.chain.values()):
            if node.feats:
                self._take_features(growth, clause, node)
        self.add_verb_words(growth, clause)
        if growth.edits > edits and clause.is_verb and not head.upos:
            growth.restate(head, upos="VERB")

    def _take_features(self, growth: Growth, clause: Clause, node: Node) -> None:
        """Those that no form shows. Treebanks have none of them on a verb, so no model has seen them."""
        feats = node.feats
        if "Int" in feats.get("Mood", ""):
            mood = clause.mood or ("Ind" if clause.is_verb and clause.form == FINITE else "")
            growth.restate(node, word_set("Mood"), mood and f"Mood={mood}")
        if not _TAKEN.isdisjoint(feats) and (clause.negated or "Polarity=Neg" not in feats.pairs):
            is_shown = clause.form == REDUCED and clause.is_verb and clause.progressive
            growth.restate(node, _TAKEN, "VerbForm=Ger" if is_shown and "VerbForm" not in feats else "")
        if feats.get("Voice", "Pass") != "Pass":
            growth.restate(node, word_set("Voice"))

    def _make_passive(self, growth: Growth, clause: Clause) -> None:
        head, subject = clause.head, clause.head.first("nsubj")
        if not clause.is_verb:
            if COPULA not in clause.chain and PASSIVE not in clause.chain and "Voice" in head.feats:
                growth.warn(INEXPRESSIBLE, head, "has Voice=Pass, but only a verb has a passive")
                growth.restate(head, word_set("Voice"))
            clause.passive = False
            return
        is_turned = "VerbForm" in head.feats and PASSIVE in clause.chain
        if is_turned or (subject and subject.token.deprel == "nsubj:pass") or "csubj" in head.dependents:
            return
        patient = head.first("obj") or head.first("iobj")
        if subject and (patient is None or any(n.token.deprel == "obl:agent" for n in head.all("obl"))):
            growth.move(subject, head, "nsubj:pass")
            return
        takes_subject = (
            clause.parent.turned if clause.parent else clause.form == FINITE or head.relation == "root"
        )
        if patient is None or not (subject or takes_subject):
            return
        if not self.can_turn(subject, patient):
            growth.warn(INEXPRESSIBLE, head, "has Voice=Pass, but its subject or object rules out a passive")
            growth.restate(head, word_set("Voice"))
            clause.passive = False
            return
        growth.move(patient, head, "nsubj:pass")
        if subject:
            growth.move(subject, head, "obl:agent")
            growth.order(growth.add(self.words["agent"], subject), subject)
            if not self._holds_question_word(subject):
                growth.order(head, subject)
        for first in (patient, subject) if subject else (patient,):
            for node in (first, *first.all("conj")):
                self.recast(growth, node)
        # What the verb agreed with is no longer its subject.
        growth.restate(head, word_set("Gender Number Person"))
        clause.subject, clause.turned = patient, True
        if head.relation == "root":
            clause.form = FINITE

    def _follow_parent(self, growth: Growth, clause: Clause, parent: Clause) -> None:
        """A conjunct with no subject has the first one's tense, and its auxiliaries if they suit it."""
        head = clause.head
        if "VerbForm" in head.feats and head.feats["VerbForm"] != "Fin":
            return
        clause.tense, clause.mood = clause.tense or parent.tense, clause.mood or parent.mood
        if not parent.chain or clause.is_verb != parent.is_verb or "VerbForm" in head.feats:
            return
        is_unmarked = _OF_AUXILIARIES.isdisjoint(head.feats)
        if is_unmarked:
            clause.perfect, clause.progressive = parent.perfect, parent.progressive
            clause.passive = parent.passive and "obj" not in head.dependents
        # After auxiliaries that were sent, a tense of its own makes it finite: "did not fit and broke".
        is_finite = not (is_unmarked or clause.passive or any(map(growth.is_added, parent.chain.values())))
        if (
            clause.is_like(parent)
            and not is_finite
            and (not clause.is_verb or self.may_share(clause, parent))
        ):
            clause.form = REDUCED
            clause.perfect = clause.progressive = False
            if not is_unmarked:
                last = max(parent.chain, key=self.roles.index)
                form = self._forms_after[last] if clause.is_verb else ""
                growth.restate(head, _OF_FINITE_VERBS if clause.is_verb else _OF_PREDICATES, form)

    def fill(self, growth: Growth, clause: Clause, role: str, name: str = "") -> None:
        """Adds an auxiliary, unless the clause has one in that role."""
        if role not in clause.chain:
            clause.chain[role] = growth.add(self.words[name or role], clause.head)

    def verbs_of(self, clause: Clause) -> list[Node]:
        """The auxiliaries in order, and then the head if it is a verb."""
        verbs = [clause.chain[role] for role in self.roles if role in clause.chain] if clause.chain else []
        return [*verbs, clause.head] if clause.is_verb else verbs

    def hand_over(self, growth: Growth, clause: Clause, tense: str, mood: str) -> None:
        """Gives tense, person and number to the first verb, and each later one the form that it needs.

        Auxiliaries that were sent, and that nothing more is asked of, stay as they are.
        """
        head, verbs = clause.head, self.verbs_of(clause)
        is_stated = not (clause.is_verb or "VerbForm" in head.feats or _OF_PREDICATES.isdisjoint(head.feats))
        is_asked = is_stated or clause.perfect or clause.progressive or clause.insists
        if not clause.chain or not (is_asked or any(map(growth.is_added, clause.chain.values()))):
            return
        stated = {**head.feats} if clause.is_verb else {}
        if not clause.is_verb and "Person" in head.feats and head.upos != "PRON":
            stated = {name: head.feats[name] for name in ("Person", "Number") if name in head.feats}
        if stated.get("VerbForm") == "Part":
            stated = {}
        for verb in verbs:
            if verb is not head and verb.feats:
                stated |= verb.feats
                break
        first = {name: stated[name] for name in ("Number", "Person", "VerbForm") if name in stated}
        if clause.form == FINITE:
            first |= {"Mood": mood, "Tense": tense, "VerbForm": "Fin"}
        form = "|".join([f"{name}={value}" for name, value in first.items() if value])
        for role in self.roles:
            if verb := clause.chain.get(role):
                growth.restate(verb, _OF_FINITE_VERBS, form, "AUX")
                form = self._forms_after.get(role, "")
        if clause.is_verb:
            growth.restate(head, _OF_FINITE_VERBS, form)
        elif "VerbForm" not in head.feats:
            growth.restate(
                head, _OF_PREDICATES | ({"Person"} if "Person" in first and head.upos != "PRON" else set())
            )

    def question_phrase(self, clause: Clause) -> Node | None:
        """The head, or the phrase of the clause or of its infinitives, that holds a question word."""
        head = clause.head
        if head.key in self.question_words or any(
            node.key in self.question_words for node in head.all("det", "nmod")
        ):
            return head
        verb: Node | None = head
        for _ in range(_DEEPEST_QUESTION_WORD):
            if verb is None:
                break
            for node in verb.all("nsubj", "obj", "iobj", "obl", "advmod", "xcomp"):
                if (
                    node.relation != "xcomp" or node.key in self.question_words
                ) and self._holds_question_word(node):
                    return node
            verb = verb.first("xcomp")
        return head if not clause.is_verb and self._holds_question_word(head) else None

    def _holds_question_word(self, phrase: Node) -> bool:
        if "acl" in phrase.dependents and phrase.key in self.question_words:
            return False  # "what you need"
        level = [phrase]
        for _ in range(_DEEPEST_QUESTION_WORD):
            if not level or any(node.key in self.question_words for node in level):
                return bool(level)
            level = [inner for node in level if node.dependents for inner in node.all(*_INSIDE_PHRASES)]
        return False

    def raise_question_phrase(self, growth: Growth, clause: Clause) -> Node | None:
        """It opens the whole clause, so it must hang from its head: "what do you want to eat?"."""
        phrase = self.question_phrase(clause)
        if phrase and phrase is not clause.head and phrase.head is not clause.head:
            growth.move(phrase, clause.head)
        return phrase

    def denials(self, head: Node) -> list[Node]:
        """The words and phrases that make a clause negative: "not", "nobody", "no seats", "no longer"."""
        negative = self.shown_by["Polarity=Neg"]
        found = []
        for node in head.all("advmod", "mark", "cc", "det", *_ARGUMENTS):
            # "La personne" is no negation, and neither is the answer "no,".
            is_other = "Definite" in node.feats or node.all("det", "nummod", "punct")
            if ((node.key if node.relation in _ARGUMENTS else node.text) in negative and not is_other) or (node.dependents and (node.find("det", negative) or node.find("cc", negative))) or (node.relation == "advmod" and node.find("advmod", negative)):
                found.append(node)
        return found

    def _complete_word(self, growth: Growth, node: Node) -> None:
        feats = node.feats
        if node.upos in ("", "ADJ", "ADV") and feats.get("Degree") in ("Cmp", "Sup"):
            feature = "Degree=" + feats["Degree"]
            shown_by = self.shown_by[feature]
            if not (node.text in shown_by or node.find("advmod", shown_by)):
                self.grade(growth, node, feature)
        definite = node.feats.get("Definite")
        if definite and node.upos not in ("DET", "ADP", "VERB", "AUX"):
            growth.restate(node, word_set("Definite"))
            if definite in ("Def", "Ind"):
                self.determine(growth, node, definite)
            else:
                growth.warn(INEXPRESSIBLE, node, "has a Definite that is neither Def nor Ind")

    def determiner_of(self, node: Node) -> Node | None:
        """The word that stands where an article would."""
        for word in node.dependents.get("det", ()):
            if word.text not in self.beside_articles and word.token.deprel != "det:predet":
                return word
        return next((word for word in node.all("nmod") if self.is_determining(word)), None)

    def is_determining(self, modifier: Node) -> bool:
        """Whether an `nmod` leaves no room for an article."""
        return modifier.token.deprel == "nmod:poss"

    def determine(self, growth: Growth, node: Node, definite: str) -> None:
        if determiner := self.determiner_of(node):
            other = "Definite=Ind" if definite == "Def" else "Definite=Def"
            is_possessed = determiner.relation == "nmod" and definite == "Ind"
            if is_possessed or determiner.text in self.shown_by[other]:
                growth.warn(CONFLICTING, node, f"has Definite={definite}, which its determiner contradicts")
            return
        # A value may bring its own: "The Hague".
        opening, space, _ = node.text.partition(" ")
        if space and opening in self._articles:
            return
        if entry := self.words["definite"] if definite == "Def" else self.indefinite_article(node):
            article = growth.add(entry, node)
            growth.order(node.first("case") if node.token.deprel != "nmod:poss" else None, article, node)
            modifiers = node.all("amod", "compound", "nummod")
            growth.put_before(
                article,
                [
                    word
                    for word in modifiers
                    if not self._holds_question_word(word) and word.key not in self.beside_articles
                ],
            )

    def add_degree_word(self, growth: Growth, node: Node, name: str) -> Node:
        word = growth.add(self.words[name], node)
        growth.order(word, node)
        negative = self.shown_by["Polarity=Neg"]
        growth.put_after(
            word, [*node.all("cop", "det"), *(n for n in node.all("advmod") if n.text in negative)]
        )
        growth.restate(
            node, word_set("Degree"), upos=node.upos or ("ADV" if node.relation == "advmod" else "ADJ")
        )
        return word


def _has_last_auxiliary(head: Node) -> bool:
    return "cop" in head.dependents or any(node.token.deprel == "aux:pass" for node in head.all("aux"))
