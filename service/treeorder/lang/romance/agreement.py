"""The gender, number and person of every word in a tree, stated or inferred."""

import re
from collections.abc import Callable

from treeorder.lang.romance.grammar import DEFAULT, ORDINAL, Agreement, Grammar
from treeorder.lang.romance.roles import is_dummy_subject
from treeorder.tree.model import Features
from treeorder.words.sentence import Draft, word_set

_NOMINAL_TAGS = word_set("NOUN PROPN PRON NUM SYM X")
_MODIFIERS = word_set("det amod nummod")
_CLAUSE_PARTS = word_set("nsubj cop aux")
_SHARING_A_SUBJECT = word_set("conj xcomp advcl")
_GENDERS, _NUMBERS, _PERSONS = word_set("Masc Fem"), word_set("Sing Plur"), word_set("1 2 3")
_OF_NUMBERS = word_set("conj nummod nmod compound")
_CLOCK, _HOUR = re.compile(r"[0-2]?\d(?::[0-5]\d|h(?:[0-5]\d)?)"), re.compile(r"1?\d|2[0-4]")
_ONE_O_CLOCK = re.compile(r"0?1(?:[:h]\d*)?")
_AT = word_set("a")
_ALTERNATIVES = word_set("ou o u")
_SMALL_COUNT = re.compile(r"[-−]?([01])(?:[.,](\d{1,2}))?")

# From a noun or a phrase, and whether it is a name: its gender, its number or "", and if the gender is sure.
NominalReader = Callable[[str, bool], tuple[str, str, bool]]


class Agreements:
    """By token index: `own` is what a word is or agrees with; `subjects`, its clause's subject."""

    def __init__(self, draft: Draft, grammar: Grammar, read: NominalReader) -> None:
        self._draft, self._grammar, self._read = draft, grammar, read
        # The nouns on whose guessed gender some form depends.
        self.leaned_on: set[int] = set()
        count = len(draft.tokens)
        self.own = own = [DEFAULT] * count
        self.subjects: list[Agreement | None] = [None] * count
        tags, relations, keys = draft.tags, draft.relations, draft.keys
        nominal = [
            (tags[index] in _NOMINAL_TAGS or not keys[index]) and relations[index] not in _MODIFIERS
            for index in range(count)
        ]
        for index in range(count):
            if nominal[index]:
                own[index] = self._of_nominal(index)
        # Heads come before their dependents, so each word finds what it needs.
        for index, token in enumerate(draft.tokens):
            if draft.children[index] or tags[index] in ("VERB", "ADJ", "AUX"):
                self.subjects[index] = self._subject(index, nominal[index])
            if not nominal[index]:
                if tags[index] != "PUNCT" and tags[index] != "ADP":
                    own[index] = stated(token.feats, self._controller(index))
            elif keys[index] in grammar.reflexives or "Reflex" in token.feats:
                subject = self.subjects[draft.heads[index]]
                if not subject and (relations[index] == "expl" or "Reflex" in token.feats):
                    subject = self._told_by_verb(draft.heads[index])
                own[index] = stated(token.feats, subject or own[index])

    def lean_on(self, agreement: Agreement) -> None:
        """Notes that a word shows this gender."""
        if agreement.guessed_from >= 0:
            self.leaned_on.add(agreement.guessed_from)

    def _of_nominal(self, index: int) -> Agreement:
        draft = self._draft
        feats, key = draft.tokens[index].feats, draft.keys[index]
        gender, number = feats.get("Gender", ""), feats.get("Number", "")
        if draft.tags[index] == "PRON" and key:
            if key in self._grammar.relatives and (antecedent := self._antecedent(index)) >= 0:
                return stated(feats, self.own[antecedent])
            known = self._grammar.pronouns.get(key, DEFAULT)
            if key in self._grammar.honorifics:
                number = "Sing" if feats.get("Polite") == "Form" else known.number
                return stated(feats, Agreement("Masc", number, known.person, is_honorific=True))
            agreement = stated(feats, Agreement(known.gender or "Masc", known.number or "Sing", known.person))
            # Only a lemma of the third person stands for the others too.
            return agreement if known.person == "3" else agreement._replace(person=known.person)
        if gender in _GENDERS and number in _NUMBERS:
            return Agreement(gender, number, "3")
        if self._grammar.hours and self._is_time_of_day(index):
            is_one = _ONE_O_CLOCK.fullmatch(draft.words[index]) or key in self._grammar.ones
            return stated(feats, Agreement("Fem", "Sing" if is_one else "Plur", "3"))
        tag = draft.tags[index]
        own_gender, own_number, is_sure = self._read(draft.words[index], tag == "PROPN")
        if gender not in _GENDERS:
            gender = self._told_by_modifiers(index, "Gender", _GENDERS)
        if number not in _NUMBERS:
            number = self._told_by_modifiers(index, "Number", _NUMBERS) or self.counted(index)
            number = number or (own_number if key else "") or "Sing"
        is_guess = not (gender or is_sure) and tag in ("NOUN", "PROPN") and draft.words[index][:1].isalpha()
        return Agreement(gender or own_gender, number, "3", index if is_guess else -1)

    def _is_time_of_day(self, index: int) -> bool:
        """ "A las 3" and "las 14:30", but "el 3" and "al 3 de mayo"."""
        draft = self._draft
        word = draft.words[index]
        if _CLOCK.fullmatch(word):
            return True
        if not (word in self._grammar.hours or _HOUR.fullmatch(word)) or not draft.has_child(
            index, "case", _AT
        ):
            return False
        # Only a part of the day has an article: "de la tarde".
        others = (child for child in draft.children[index] if draft.relations[child] == "nmod")
        return all(draft.child(other, "det") >= 0 for other in others)

    def _told_by_modifiers(self, index: int, name: str, values: frozenset[str]) -> str:
        draft = self._draft
        for child in draft.children[index]:
            if draft.relations[child] in ("det", "amod") and draft.tokens[child].feats.get(name) in values:
                return draft.tokens[child].feats[name]
        return ""

    def counted(self, index: int) -> str:
        """The number that a word's count or determiner implies, if any."""
        draft, grammar = self._draft, self._grammar
        for child in draft.children[index]:
            relation = draft.relations[child]
            if relation == "det" and draft.keys[child] in grammar.plural_determiners:
                return "Plur"
            if relation == "nummod" and draft.places[child] < draft.places[index]:
                return "Sing" if draft.keys[index] in grammar.months else self._number_after(child)
        head = draft.heads[index]
        # Some treebanks hang the "milhões" of "30 milhões" from the 30.
        is_multiple = draft.relations[index] == "flat" and draft.tags[head] == draft.tags[index] == "NUM"
        return self._number_after(head) if is_multiple else ""

    def _number_after(self, numeral: int) -> str:
        draft, grammar = self._draft, self._grammar
        count = draft.tokens[numeral].lemma.strip().lower()
        # "1 ou 2 nuits" is plural, and "au moins 1 nuit" is not.
        has_parts = any(draft.relations[child] in _OF_NUMBERS for child in draft.children[numeral])
        if small := _SMALL_COUNT.fullmatch(count):
            value = float(f"{small[1]}.{small[2] or 0}")
            return "Sing" if (value == 1 or value < grammar.singular_below) and not has_parts else "Plur"
        return "Sing" if (count in grammar.ones and not has_parts) or ORDINAL.fullmatch(count) else "Plur"

    def _antecedent(self, pronoun: int) -> int:
        draft = self._draft
        clause = draft.heads[pronoun]
        if clause > 0 and draft.relations[clause] == "conj":
            clause = draft.heads[clause]
        return draft.heads[clause] if clause > 0 and draft.relations[clause] == "acl" else -1

    def _subject(self, index: int, is_nominal: bool) -> Agreement | None:
        draft = self._draft
        subject = dummy = -1
        is_clause = not is_nominal
        for child in draft.children[index]:
            if draft.relations[child] == "expl" and is_dummy_subject(draft, child):
                dummy = child
            elif draft.relations[child] in _CLAUSE_PARTS:
                is_clause = True
                subject = child if draft.relations[child] == "nsubj" else subject
        if subject >= 0 and dummy >= 0 and draft.keys[dummy] != "ce":
            return self._beside_dummy(subject, dummy)
        # "Ce sont les clés", but "c'est nous".
        if is_nominal and max(subject, dummy) >= 0 and draft.keys[max(subject, dummy)] == "ce":
            is_plural = self.own[index].slot == 5 and draft.child(index, "case") < 0
            return self.own[index] if is_plural else DEFAULT
        if max(subject, dummy) >= 0:
            return self._with_conjuncts(subject if subject >= 0 else dummy)
        head, relation = draft.heads[index], draft.relations[index]
        if head < 0 or not is_clause:
            return None
        if relation == "xcomp" and (controller := draft.child(head, "obj")) >= 0:
            return self._with_conjuncts(controller)
        return self.subjects[head] if relation in _SHARING_A_SUBJECT else None

    def _beside_dummy(self, subject: int, dummy: int) -> Agreement:
        """ "Il reste deux places" is impersonal, but the pronoun of "les places restent-elles" is an echo."""
        draft = self._draft
        if draft.places[dummy] < draft.places[subject]:
            return self.own[dummy]
        agreement = self._with_conjuncts(subject)
        self.own[dummy] = stated(draft.tokens[dummy].feats, agreement)
        return agreement

    def _with_conjuncts(self, index: int) -> Agreement:
        draft, own = self._draft, self.own
        conjuncts = [child for child in draft.children[index] if draft.relations[child] == "conj"]
        if not conjuncts or any(draft.has_child(conjunct, "cc", _ALTERNATIVES) for conjunct in conjuncts):
            return own[index]
        members = [own[member] for member in (index, *conjuncts)]
        gender = "Fem" if all(member.gender == "Fem" for member in members) else "Masc"
        is_settled = any(member.gender == "Masc" and member.guessed_from < 0 for member in members)
        guessed_from = -1 if is_settled else max(member.guessed_from for member in members)
        return Agreement(gender, "Plur", min(member.person for member in members), guessed_from)

    def _controller(self, index: int) -> Agreement:
        draft = self._draft
        head, relation = draft.heads[index], draft.relations[index]
        if relation in _MODIFIERS and head >= 0:
            return self.own[head]
        is_clause = draft.child(index, "nsubj") >= 0
        if head >= 0 and relation in ("acl", "conj", "flat", "fixed") and not is_clause:
            return self.own[head]
        return self.subjects[index] or self._told_by_verb(index)

    def _told_by_verb(self, index: int) -> Agreement:
        """With no subject, the finite verb tells it: "estamos listos", "tienes que registrarte"."""
        draft, grammar = self._draft, self._grammar
        while index > 0 and draft.relations[index] == "xcomp":
            index = draft.heads[index]
        auxiliary = max(draft.child(index, "cop"), draft.child(index, "aux"))
        feats = draft.tokens[index].feats
        if auxiliary >= 0 and draft.tokens[auxiliary].feats:
            feats = draft.tokens[auxiliary].feats
        is_bare = grammar.needs_subject and index == 0 and not feats and draft.tags[0] == "VERB"
        return stated(feats, grammar.polite_imperative if is_bare or feats.get("Mood") == "Imp" else DEFAULT)


def stated(feats: Features, inferred: Agreement) -> Agreement:
    if not feats:
        return inferred
    gender, number, person = feats.get("Gender", ""), feats.get("Number", ""), feats.get("Person", "")
    return Agreement(
        gender if gender in _GENDERS else inferred.gender,
        number if number in _NUMBERS else inferred.number,
        person if person in _PERSONS else inferred.person,
        -1 if gender in _GENDERS else inferred.guessed_from,
        inferred.is_honorific,
    )
