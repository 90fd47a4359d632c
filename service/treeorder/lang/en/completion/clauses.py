"""The function words of an English clause, and their places: its auxiliaries, "do", "not" and "to"."""

from typing import Self

from treeorder.complete.chain import hand_over
from treeorder.complete.clauses import ClauseCompletion
from treeorder.complete.editable import INEXPRESSIBLE, Node
from treeorder.complete.plan import COPULA, FINITE, MAIN_CLAUSES, MODAL, NONFINITE, PERFECT, REDUCED
from treeorder.errors import quote
from treeorder.lang import en
from treeorder.lang.en.clause_order import WORDS as _ORDER
from treeorder.lang.en.meaning import WITHOUT_PAST
from treeorder.lang.en.pronouns import PRONOUN_LEMMAS
from treeorder.lang.en.verbs import PAST_MODALS
from treeorder.words.sentence import word_set
from treeorder.words.word_lists import word_lists

_LISTS, _VERBS = word_lists(en.__file__, "completion"), word_lists(en.__file__)["verbs"]
_BEFORE_PARTICIPLES = _VERBS.verbs_before_gerunds | _VERBS.verbs_before_results | _LISTS.before_gerunds
_MODALS, _NEGATIONS = _ORDER.modals, word_lists(en.__file__)["clitics"].negations
_WITHOUT_TO = _MODALS | (_BEFORE_PARTICIPLES - _LISTS.before_either)
_MARKS_OF_GERUNDS = _VERBS.before_gerunds - {"when", "while"}
_ALWAYS_VERBS = _MODALS | _ORDER.auxiliaries | _LISTS.verbs_as_predicates
# These invert a statement, by a rule of their own: "nor will we".
_ECHOES, _TO = _ORDER.echoes - {"so"}, word_set("to")
_OF_NOUNS, _OF_VERBS = word_set("case nmod amod"), word_set("nsubj aux xcomp ccomp")
_COMPLEMENTS, _OF_CHAINS = word_set("obj iobj ccomp xcomp"), word_set("Aspect Mood Voice")


class EnglishCompletion(ClauseCompletion):
    def seems_verb(self, head: Node) -> bool:
        dependents, key, feats, grammar = head.dependents, head.key, head.feats, self.vocabulary.grammar
        if "iobj" in dependents:
            return True
        if not key or head.token.lemma in PRONOUN_LEMMAS or not _OF_NOUNS.isdisjoint(dependents):
            return False
        known = grammar.tags.get(key, ()) if isinstance(grammar, en.English) else ()
        if key in _ALWAYS_VERBS:  # "The store closes", but "it is close to the beach".
            return "ADJ" not in known or not any(place.find("case", _TO) for place in head.all("obl"))
        if known and known[0] != "NOUN":
            return known[0] == "VERB" or ("VERB" in known and _is_act(head))
        # A bare singular noun is no predicate, so "ship" is the verb.
        is_clause = head.relation != "root" or bool(feats) or not _OF_VERBS.isdisjoint(dependents)
        is_noun = bool(known) and ("VERB" not in known or feats.pairs == ("Number=Plur",))
        return is_clause and not is_noun and head.token.lemma[0].islower()

    def usual_form(self) -> int:
        head, governor = self.head, self.head.head
        if head.find("mark", _TO) or head.find("aux", _TO):
            return NONFINITE
        if head.relation == "xcomp" and governor:
            # "keep trying", "have it delivered"
            is_participle = self.progressive or (self.passive and governor.key in _VERBS.verbs_before_results)
            is_bare = not self.is_verb or (is_participle and not self.infinitive_marker())
            return REDUCED if is_bare and not (self.chain or self.perfect) else NONFINITE
        if not self.subject:
            return self._form_without_subject()
        if head.find("mark", {"with", "without"}):
            return REDUCED
        return NONFINITE if head.relation == "ccomp" and governor and governor.key == "let" else FINITE

    def _form_without_subject(self) -> int:
        head = self.head
        if self.mood or self.tense == "Fut" or head.deprel == "acl:relcl":
            return FINITE
        if head.relation in MAIN_CLAUSES or head.relation == "ccomp":
            return REDUCED if (self.passive or self.progressive) and not self.tense else FINITE
        is_gerund = head.find("mark", _MARKS_OF_GERUNDS) or head.relation == "csubj"
        return NONFINITE if self.chain or self.perfect or (is_gerund and self.passive) else REDUCED

    def infinitive_marker(self) -> str:
        first = self.first_verb().feats
        is_participle = first.get("Tense") in ("Past", "Pres") and _OF_CHAINS.isdisjoint(first)
        return "" if is_participle or self.head.find("aux", _TO) else super().infinitive_marker()

    def usual_marker(self, governor: Node) -> str:
        key, feats = governor.key, governor.feats
        if key == "have":  # "have to pay", but "have them call"
            takes_one = all(map(self.tree.holds_question_word, governor.all("obj")))
        elif key in _LISTS.before_bare_verbs:  # "is going to rain", "was made to wait"
            progressive = governor.find("aux", self.vocabulary.shown_by["Aspect=Prog"])
            is_going = key == "go" and (feats.get("VerbForm") in ("Ger", "Part") or bool(progressive))
            takes_one = is_going or (feats.get("Voice") == "Pass" and key != "let")
        else:
            takes_one = key not in _WITHOUT_TO and (key, self.head.key) != ("get", "start")
        return "infinitive" if takes_one else ""

    def may_share(self, parent: Self) -> bool:
        """One auxiliary asks for all: "did she call and not pay?"."""
        return parent.asks or not self.negated

    def add_words(self) -> None:
        tree, head = self.tree, self.head
        if self.tense in ("Imp", "Pqp"):
            self.tense, self.perfect = "Past", self.perfect or self.tense == "Pqp"
            tree.restate(head, add="Tense=Past")
        if head.key in _MODALS and not head.upos and self.is_verb and (self.negated or self.must_ask):
            tree.restate(head, upos="AUX")
        if self.form != REDUCED:
            self.add_auxiliaries()
        self.negation = head.find("advmod", _NEGATIONS)
        if self.negated:
            self.negate()
        if (self.negation or self.asks) and self.form == FINITE and self._needs_do():
            self.fill(MODAL, "support")
        if self.chain:
            self.inflect()
        elif self.parent and self.parent.chain:
            self._make_finite()

    def negate(self) -> None:
        """What does not exist takes "no", where it would have no article: "there are no seats"."""
        noun = self.subject
        if noun and self.head.find("expl", {"there"}) and not self.denials and _takes_no(noun):
            self.tree.restate(noun, "Definite")
            self.tree.add_first("none", noun)
        else:
            super().negate()

    def add_auxiliaries(self) -> None:
        if self.mood == "Cnd" or self.tense == "Fut":
            self._add_modal()
        super().add_auxiliaries()

    def auxiliary_for(self, role: str) -> str:
        head, modal = self.head, self.chain.get(MODAL)
        if role == COPULA:
            return role
        if modal and modal.text == "do" and self.mood != "Imp":
            self.tree.warn(INEXPRESSIBLE, head, f'cannot be {role} after the auxiliary "do"')
        elif head.key in _MODALS and head.upos != "VERB" and _COMPLEMENTS.isdisjoint(head.dependents):
            self.tree.warn(INEXPRESSIBLE, head, f"is a modal, which has no {role}")
        else:
            return role
        return ""

    def _add_modal(self) -> None:
        """English allows one modal, so "can" has no future."""
        tree, head = self.tree, self.head
        feature, name = ("Mood=Cnd", "conditional") if self.mood == "Cnd" else ("Tense=Fut", "future")
        sent = self.chain.get(MODAL) or (head if head.key in _MODALS else None)
        if self.form == FINITE and (sent is None or sent.key == "do"):
            if sent:  # It only stood in for a modal.
                tree.respell(sent, self.vocabulary.words[name].lemma)
                self.is_extended = True
            self.fill(MODAL, name)
            return
        for node in (head, *self.auxiliaries):
            if feature in node.feats.pairs:
                tree.restate(node, "Mood Tense")
        if sent and name == "conditional" and sent.key in PAST_MODALS:
            tree.restate(sent, add="Tense=Past", upos="AUX")
        elif sent is None:
            tree.warn(INEXPRESSIBLE, head, f"has {feature}, but its clause has no tense of its own")
            self.tense = self.mood = ""
        elif sent.text not in self.vocabulary.shown_by[feature]:
            tree.refuse(head, f"has {feature}, which {quote(sent.text)} cannot show: use another verb")

    def _needs_do(self) -> bool:
        head, negation = self.head, self.negation
        is_negated = bool(negation and not (negation.dependents or head.find("advmod", {"only", "just"})))
        if self.mood == "Imp" or self._is_command():
            self.mood = "Imp"
            return is_negated
        if self.chain or _is_auxiliary(head) or self.mood == "Sub":
            return False
        # "I hope not" is whole, if its writer says that the verb is finite.
        if (is_negated and "VerbForm" not in head.feats) or (negation and self.negated):
            return True
        return self.asks and self.subject is not None and not self.tree.holds_question_word(self.subject)

    def _is_command(self) -> bool:
        if self.subject or self.tense or self.asks or self.mood or self.parent or self.chain:
            return False
        return self.head.relation != "acl" and "Person" not in self.head.feats and self.head.upos != "AUX"

    def _make_finite(self) -> None:
        """A conjunct that shares no auxiliary must not pass for its infinitive: "does not sell but rents"."""
        is_open = self.is_verb and not self.subject and "VerbForm" not in self.head.feats
        if is_open and self.form == FINITE and self.mood in ("", "Ind"):
            self.tree.restate(self.head, add=f"VerbForm=Fin|Mood=Ind|Tense={self.tense or 'Pres'}")

    def inflect(self) -> None:
        head, modal = self.head, self.chain.get(MODAL)
        if self.mood == "Imp":
            hand_over(self, "", "Imp")
        elif modal and modal.text != "do":
            # The past is not lost in "must have paid", nor in a participle.
            is_bare = PERFECT not in self.chain and "VerbForm" not in head.feats
            if is_bare and head.feats.get("Tense") == "Past" and modal.key in WITHOUT_PAST:
                message = f"has Tense=Past, which {quote(modal.key)} cannot show: use another verb"
                self.tree.refuse(head, message)
            hand_over(self, "Past" if "Past" in (self.tense, modal.feats.get("Tense")) else "", "")
        else:
            hand_over(self, self.tense or "Pres", self.mood or "Ind")

    def arrange(self) -> None:
        """The subject, the verbs, "not" and a question word each have one place."""
        tree, head, verbs = self.tree, self.head, self.verbs()
        phrase = self._fronted() if tree.holds_question_word(head) else None
        is_place = head.key in _ORDER.places and len(verbs) == 1 and not (self.negation or self.asks)
        if is_place and self.subject and self.subject.key not in _ORDER.personal:
            return  # Either is right: "here is your key", "your key is here".
        if self.form == FINITE and verbs:
            last = tree.order(*self._finite_line(verbs, phrase))
        else:
            last = tree.order(self.negation, self.marker or head.find("mark", _TO), *verbs)
        if last and not self.is_verb and phrase is not head:
            tree.put_before(last, tree.predicate_words(head))

    def _finite_line(self, verbs: list[Node], phrase: Node | None) -> list[Node | None]:
        head, negation, (first, *rest) = self.head, self.negation, verbs
        subject = head.first("expl") or self.subject
        if self.mood == "Imp" or head.find("cc", _ECHOES) or head.find("advmod", _ECHOES):
            subject = None
        if phrase is subject or not (self.asks or (phrase and head.relation == "root")):
            line = [None if phrase is subject else phrase, subject, first, negation, *rest]
        elif self.tree.options.contractions != "never":  # "Doesn't it work?"
            line = [phrase, first, negation, subject, *rest]
        else:
            line = [phrase, first, subject, negation, *rest]
        is_late = subject and subject.key == "there" and self.subject not in (subject, phrase)
        return [*line, self.subject] if is_late else line

    def _fronted(self) -> Node | None:
        """Returns the phrase that opens a question. A predicate opens an indirect one too: "where it is"."""
        tree, head, is_direct = self.tree, self.head, self.asks and self.form == FINITE
        phrase = tree.raise_question_phrase(head) if is_direct else tree.question_phrase(head)
        is_graded = head.upos in ("ADJ", "ADV") or not (head.upos or head.all("det", "nmod"))
        if phrase and phrase is not head and phrase.key == "how" and is_graded and not self.is_verb:
            return tree.order(phrase, head)  # "how old"
        return phrase if is_direct or (phrase is head and (self.asks or not self.is_verb)) else None


def _takes_no(noun: Node) -> bool:
    is_bare = noun.feats.get("Number") in ("Plur", "Coll") or noun.key in _LISTS.mass_nouns
    is_determined = noun.all("det", "nummod", "advmod", "conj") or noun.find("amod", _LISTS.quantities)
    return is_bare and not is_determined and noun.feats.get("Definite") != "Def"


def _is_act(word: Node) -> bool:
    """ "It will be clean" is as good as "it will clean", but "it readies" is not."""
    feats = word.feats
    return "Voice" in feats or "VerbForm" in feats or "Aspect=Prog" in feats.pairs or "aux" in word.dependents


def _is_auxiliary(verb: Node) -> bool:
    is_bare_do = verb.key == "do" and not verb.upos and _COMPLEMENTS.isdisjoint(verb.dependents)
    return verb.upos == "AUX" or is_bare_do or verb.key == "be" or verb.key in _MODALS
