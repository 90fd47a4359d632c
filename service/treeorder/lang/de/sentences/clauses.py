"""Finds each German clause's finite verb by position, and whether a phrase is its subject."""

from collections.abc import Sequence
from typing import NamedTuple

from treeorder.grammar.features import Agreement
from treeorder.grammar.sentences.by_case import IN_PHRASES, Clause, up_to_joiner
from treeorder.grammar.sentences.nodes import NOUNS, VERBS, Node, first_of
from treeorder.grammar.sentences.repair import words_after, words_before
from treeorder.lang.de.clauses import QUESTIONS, SUBORDINATING
from treeorder.lang.de.function_words import find_determiner
from treeorder.lang.de.nouns import MEASURES, numbers_of
from treeorder.lang.de.sentences.phrases import GermanPhrases, is_attribute
from treeorder.lang.de.sentences.written import LISTS, NUMBERS, is_before_noun, is_greeting
from treeorder.lang.fusional.cells import GENDERS

_INTRANSITIVE = LISTS.linking | LISTS.intransitive


class _Predicate(NamedTuple):
    """`number` is the finite verb's, or "" if that is in no third person. `main` is the main verb's lemma."""

    verb: Node
    number: str
    main: str
    is_passive: bool


class GermanClauses(GermanPhrases):
    def retag(self, words: Sequence[Node]) -> None:
        super().retag(words)
        for word in reversed(words):
            self.written.retag(word)
        for word in words:
            if self._is_relative(word):
                word.tag = "PRON"
            elif word.key in self.prepositions and word.tag == "ADV":
                word.tag = "ADP"
            elif find_determiner(word.key) and word.tag not in (*VERBS, "NOUN", "ADV"):
                word.tag = _determiner_tag(word)
        for word in words:
            if word.tag in VERBS:
                other = "Part" if self.written.is_participle(word) else "Inf"
                word.retag(word.tag, VerbForm="Fin" if self._is_finite(word) else other)

    def _is_relative(self, word: Node) -> bool:
        """Before a noun or a slot it may be an article, as in "Hallo Anna, der {device} läuft"."""
        comma = word.before.before if word.before.tag == "ADP" else word.before
        clause = up_to_joiner(words_after(word)) if comma.key == "," and word.key in LISTS.relatives else []
        if not (clause and self._may_be_finite(clause[-1])):
            return False
        is_likely = comma.before.tag in ("NOUN", *VERBS) and (word.tag == "PRON" or word.after.is_number)
        return is_likely or word.after.tag not in IN_PHRASES or word.after.tag == "DET"

    def _may_be_finite(self, word: Node) -> bool:
        is_tagged = word.feats.get("VerbForm") == "Fin" and not self.written.is_participle(word)
        is_shown = is_tagged or word.key in LISTS.auxiliaries or bool(self.written.third_persons(word))
        return word.tag in VERBS and word.before.key != "zu" and is_shown

    def _is_finite(self, verb: Node) -> bool:
        """A clause has one such verb, which is its last if it is subordinate, and otherwise its first."""
        before, after = words_before(verb), up_to_joiner(words_after(verb))
        if not self._may_be_finite(verb):
            return False
        if _opens_subclause(before):
            return not any(word.tag in VERBS and word.before.key != "zu" for word in after)
        return not any(word.is_finite for word in up_to_joiner(before)) and self._is_second(
            verb, first_of(after)
        )

    def _is_second(self, verb: Node, following: Node) -> bool:
        """A form that is also an infinitive or a participle needs evidence: "{n} Dateien löschen"."""
        lemma, is_participle = self.written.third_persons(verb).get(""), self.written.is_participle(verb)
        if not (is_participle or lemma == verb.key):
            return True
        if verb.before.tag in VERBS:
            return False
        if verb.key in LISTS.auxiliaries or (lemma in _INTRANSITIVE and not is_participle):
            return bool(following) or lemma in LISTS.linking or not self.is_measure(verb.before)
        if not following or following.key in ("/", "&") or following.tag in VERBS or _opens_zu(following):
            return False
        return following.tag != "ADP" or (verb.sentence[-1].key in (".", "!") and not is_participle)

    def precedes_verb(self, word: Node) -> bool:
        return super().precedes_verb(word) or word.verb_form in ("Inf", "Part")

    def shares_subject(self, first: Node, second: Node) -> bool:
        """After "und dann wird" comes a subject of its own."""
        rest = up_to_joiner(words_after(second))
        is_placed = second.before.tag == "CCONJ" or not rest
        return is_placed and all(word.key != "es" for word in rest) and super().shares_subject(first, second)

    def role(self, clause: Clause) -> str:
        group, noun = clause.group, clause.group.noun
        if is_attribute(group):
            return "nmod"
        if is_greeting(noun.before) and not words_after(noun):
            return "vocative"
        if not clause.verbs:
            return "obj" if any(map(self._governs, clause.words)) else "dislocated"
        predicate = self._predicate(clause)
        later = [word for word in clause.words if word.place > noun.place]
        if _is_object_of_zu(noun, later, predicate):
            return "obl"
        rivals = {word.tag for word in clause.words if self._is_rival(word, clause, predicate)}
        named = noun.follows[0] if noun.follows else noun
        agrees = predicate.number in (self.written.numbers(named) or NUMBERS) or named.endings
        is_extent = self.is_measure(noun) and any(word.key in LISTS.extents for word in later)
        if agrees and not (rivals or is_extent or self._is_elliptic(clause, predicate)):
            return "dislocated" if self._leaves_verb(clause, predicate) else "nsubj"
        # In "die viele Nachrichten gesendet haben", either may be the subject.
        if agrees and noun.tag == "PRON" and "PRON" not in rivals:
            return "dep"
        return "obl" if self.is_measure(noun) else _other_role(clause, predicate, bool(rivals))

    def _governs(self, word: Node) -> bool:
        """Whether a word of a fragment is an infinitive or a command, which a tagger may take for a noun."""
        is_command = not word.before and word.key.endswith("e") and self.written.verbs(word)
        is_either = word.tag in VERBS and self.written.third_persons(word).get("") == word.key  # "verlassen"
        return bool(is_command) or is_either or word.verb_form == "Inf"

    def _predicate(self, clause: Clause) -> _Predicate:
        verb, persons = clause.verbs[0], self.written.third_persons(clause.verbs[0])
        number = next((number for number in NUMBERS if persons.get(number) == verb.key), "")
        rest = [word for word in clause.words if word is not verb and word.written.islower()]
        infinitives = (word for word in rest if word.verb_form == "Inf" and word.before.key != "zu")
        main = next((word.key for word in infinitives if word.key.endswith("n")), persons.get("", verb.lemma))
        has_participle = any(word.key != "gewesen" and self.written.is_participle(word) for word in rest)
        return _Predicate(verb, number, main, has_participle and main in ("werden", "sein"))

    def _leaves_verb(self, clause: Clause, predicate: _Predicate) -> bool:
        """Whether a nominative leaves its verb alone: "{n} Euro ist viel", "das war 2 Tage später"."""
        group, noun, after = clause.group, clause.group.noun, clause.group.last.after
        is_date = group.first is noun and noun.format.startswith(("date", "time"))
        is_part = noun.lemma in self.grammar.table.quantities and after.tag == "NOUN"
        is_degree = (
            noun.format in ("duration", "unit") and after.tag in ("ADJ", "ADV") and after.key != "übrig"
        )
        is_sum = (noun.key in MEASURES or is_degree) and predicate.number == "Sing"
        return is_date or is_part or is_sum or group.first.before.key in ("als", "wie")

    def _is_elliptic(self, clause: Clause, predicate: _Predicate) -> bool:
        """Returns whether a verb that opens its clause has left out its subject: "Enthält {n} Dateien"."""
        verb, number, main, _ = predicate
        if verb is not clause.words[0] or verb.place > clause.group.first.place:
            return False
        if verb.before.tag == "CCONJ" or (self.is_measure(clause.group.noun) and main not in LISTS.remaining):
            return number == "Sing" or verb.before.tag == "CCONJ"
        asks = any(word.key == "?" for word in verb.sentence)
        return not (asks or verb.before.key == "," or (main in _INTRANSITIVE and number == "Plur"))

    def _is_rival(self, word: Node, clause: Clause, predicate: _Predicate) -> bool:
        """Returns whether another word is as likely to be the subject as the phrase is."""
        first, noun, start = clause.group.first, clause.group.noun, _phrase_start(word)
        if start.before.tag == "ADP" or start.before.key in ("als", "wie"):
            return False
        if word.tag == "PRON" or word.key == "es":
            return self._is_subject_pronoun(word, clause, predicate)
        if self.is_measure(word) or predicate.number not in self._as_subject(word, start):
            return False
        is_transitive = predicate.main not in _INTRANSITIVE
        if word.place < first.place or (noun.tag == "PRON" and is_transitive):
            return True
        if noun.slot and first is noun and not (noun.slot.each or is_transitive) and start.tag in ("NUM", ""):
            return start is not word  # "{day} sind 3 Termine frei"
        # "{n} Nutzer wurde die Rolle zugewiesen", "{n} Minute dauert die Fahrt", "{n} Datei hat der Chef"
        is_shown = self.is_measure(noun) or (predicate.number == "Sing" and self.written.is_masculine(word))
        return start.tag == "DET" and (_takes_dative(predicate) or (is_transitive and is_shown))

    def _is_subject_pronoun(self, word: Node, clause: Clause, predicate: _Predicate) -> bool:
        noun, main, is_first = clause.group.noun, predicate.main, word.place < clause.group.first.place
        if word.key not in ("es", "das", "dies"):
            is_nominative = find_determiner(word.key) is not None and not word.key.endswith(("em", "en"))
            return word.key in LISTS.subjects or (is_nominative and is_first)
        # "Es dauert" and "das kostet", but "es fehlen", "es befindet sich" and "das sind".
        has_no_object = main in _INTRANSITIVE or any(other.key == "sich" for other in clause.words)
        is_placeholder = main in LISTS.linking if self.is_measure(noun) else has_no_object
        is_likely = not is_placeholder and (is_first or self.is_measure(noun) or noun.tag == "PRON")
        return predicate.number == "Sing" and (is_likely or (main in LISTS.dative and word.key != "es"))

    def _as_subject(self, word: Node, start: Node) -> set[str]:
        """Returns the numbers in which a noun with its determiner is a nominative."""
        # A name or a title may have any form: "Scannen hat …", "„Meine Fotos“ enthält …".
        is_first = (
            not word.before
            and word.tag in ("VERB", "ADV", "ADJ", "X")
            and word.after.key in LISTS.auxiliaries
        )
        is_name = is_first and (
            word.verb_form == "Inf" or (word.relation == "nsubj" and word.verb_form != "Part")
        )
        if is_name or (word.tag == "NOUN" and word.after.key in ('"', "“")):
            return {"Sing"} | self.written.numbers(word)
        is_label = any(other.tag == "NOUN" for other in start.up_to(word)[:-1])
        if (
            word.tag not in ("", *NOUNS)
            or word.format
            or is_label
            or (word.is_number and is_before_noun(word))
        ):
            return set()
        nouns, determiner = self.written.nouns(word), find_determiner(start.key)
        kinds = [(noun.tag_among(GENDERS), numbers_of(noun, word.key, ("Nom",))) for noun in nouns]
        return {
            number
            for gender, numbers in kinds or [(gender, {*NUMBERS}) for gender in GENDERS]
            for number in numbers
            if determiner is None or determiner.form(Agreement("Nom", gender, number)) == start.key
        }


def _determiner_tag(word: Node) -> str:
    is_part = word.after.key in ("der", "dieser") and word.key.startswith(("ein", "kein", "jed", "welch"))
    if not word.after or word.after.tag in VERBS or word.key == "alles" or is_part:
        return "PRON"
    is_alone = word.tag == "PRON" and word.key in LISTS.alone and word.written != "Ihr"
    return "DET" if word.after.tag in IN_PHRASES and not is_alone else word.tag


def _opens_subclause(before: Sequence[Node]) -> bool:
    opener = first_of(word for word in reversed(before) if word.tag != "CCONJ")
    if opener.after.key in LISTS.auxiliaries and words_after(opener.after):
        return False  # "als würde es regnen", "die können abgeholt werden"
    pronoun = opener.after if opener.tag == "ADP" else opener
    is_pronoun = pronoun.key in QUESTIONS or (pronoun.key in LISTS.relatives and pronoun.tag == "PRON")
    is_conjunction = opener.key in SUBORDINATING - QUESTIONS and opener.tag not in ("ADP", "ADV")
    return is_conjunction or (is_pronoun and opener.before.key == ",")


def _opens_zu(word: Node) -> bool:
    return word.key == "zu" and word.after.tag in VERBS


def _is_object_of_zu(noun: Node, later: Sequence[Node], predicate: _Predicate) -> bool:
    """True in "{n} Dateien zu öffnen dauert", but not in "es sind {n} Dateien zu prüfen"."""
    is_passive = (predicate.main, predicate.number) == ("sein", "Plur")
    infinitives = filter(_opens_zu, later)
    return not is_passive and any(not noun.place < predicate.verb.place < zu.place for zu in infinitives)


def _takes_dative(predicate: _Predicate) -> bool:
    return predicate.is_passive or predicate.main in LISTS.dative


def _other_role(clause: Clause, predicate: _Predicate, has_rival: bool) -> str:
    if _takes_dative(predicate):
        return "iobj" if has_rival and not clause.is_shared else "dislocated"
    return "dislocated" if predicate.main in _INTRANSITIVE else "obj"


def _phrase_start(noun: Node) -> Node:
    tags = ("DET", "ADJ", "NUM", "X", "", *(NOUNS if noun.tag in ("", "PROPN") else ()))
    first = noun
    for word in noun.leftwards() if noun.tag != "PRON" else ():
        if first.tag == "DET" or not (word.tag in tags or word.key in '"„“'):
            break
        first = word
    return first
