"""French sentence templates: elision, "est-elle", a participle after its object, and "son" or "leur"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from treeorder.grammar.links import DETERMINER, PRONOUN
from treeorder.grammar.sentences.nodes import NO_WORD, Node, first_of
from treeorder.grammar.sentences.rules import Group, Reading
from treeorder.lang.fr import French
from treeorder.lang.romance.phrases import Row
from treeorder.lang.romance.sentences import RomanceRules
from treeorder.lang.romance.sentences.phrases import takes_object
from treeorder.lang.romance.sentences.written import by_row
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__, "sentences")
_SPELLING = word_lists(__file__)["spelling"]
_ADJECTIVES = _SPELLING.mapping("adjectives_before_vowel")
_BEFORE_VOWEL = {word: f"{word[:-1]}'" for word in _SPELLING.sequence("elided")}
_BEFORE_VOWEL |= _SPELLING.mapping("determiners_before_vowel") | _ADJECTIVES | _LISTS.mapping("before_vowel")
# "l'" and "mon" do not show which form they stand for.
_BEFORE_CONSONANT = {short: full for full, short in _BEFORE_VOWEL.items() if not short.endswith(("l'", "on"))}
_SUBJECTS, _STRESSED = _LISTS.sequence("subjects"), ("lui", "elle", "eux", "elles")
_PERSONAL = ("me", "m'", "te", "t'", "nous", "vous")
_POSSESSIVES = ("son", "sa", "ses", "leur", "leurs")
# A letter, a code or an address is not elided before: "de A à Z".
_NO_WORD = re.compile(r"[A-Z]\b(?!['’-])|\S{0,64}(?:\d|@|://)")


class FrenchRules(RomanceRules):
    second_form = re.compile(r"(?<=[^\W\d]{2})(?:·(?:e|es|s|ne|le))+\b")

    def __init__(self, language: French) -> None:
        super().__init__(language, _LISTS)
        self._onsets = language.onsets

    def retag(self, words: Sequence[Node]) -> None:
        """The parser may part "marque-pages" in two, and take "les dépublier" for a noun phrase."""
        for word, rest in pairwise(words):
            is_infinitive = rest.key.endswith("er") and not self.written.is_noun(rest)
            if rest.is_joined and self._ends_compound(rest) and not word.slot:
                word.key, word.written, word.end = word.key + rest.key, word.written + rest.written, rest.end
                word.retag("NOUN")
                rest.retag("ADV")
            elif (
                word.key in ("le", "la", "les") and is_infinitive and (rest.tag == "VERB" or not word.before)
            ):
                word.retag("PRON")
                rest.retag("VERB", VerbForm="Inf")
        super().retag(words)
        # Nothing but its verb shows whether "vous" is a direct object, which a participle would follow.
        for word in words:
            is_direct = word.head.lemma in self.lists.of_people and not takes_object(word.head)
            if word.relation == "obj" and word.key in _PERSONAL and not is_direct:
                word.deprel = "iobj"
            if word.is_finite and any(map(self._asks_subjunctive, word.clause_head.dependents("mark"))):
                word.retag(word.tag, Mood="Sub")

    def _ends_compound(self, rest: Node) -> bool:
        """True of the "-pages" of "marque-pages", even if the parser takes it for another "-vous"."""
        singular = self.phrases.singular_of(rest.key[1:]) if rest.key[:1] == "-" else ""
        return bool(singular) and "NOUN" in (rest.tag, self.language.tag_of(singular))

    def _asks_subjunctive(self, mark: Node) -> bool:
        """True of the "que" of "pour que" and "jusqu'à ce que", but not of "je sais bien que"."""
        before = mark.before
        is_listed = before.lemma in self.language.traits.subjunctive_marks and before.key != "bien"
        return mark.key in ("que", "qu'") and (is_listed or (before.before.key, before.key) == ("à", "ce"))

    def is_invariable(self, verb: Node, participle: Node) -> bool:
        """True of "elle s'est acheté un billet" and "je me suis permis"."""
        before = verb.before
        is_reflexive = before.key in ("se", "s'", *_PERSONAL[:4]) or before.key == before.before.key
        is_indirect = self.written.verb_of(participle.key) in self.lists.indirect
        return is_reflexive and (is_indirect or takes_object(participle))

    def earlier_verb(self, group: Group) -> Node:
        """Returns the verb of "où est le {x} ?" or "ce sont les {x}", but not of "il reste {n} places"."""
        verb = group.first.before
        is_inverted = verb.is_finite and verb.before.key in self.lists.inverting
        return verb if is_inverted and group.first.is_determiner else NO_WORD

    def relative_verb(self, pronoun: Node) -> Node:
        """ "Que" is an object, which a participle may follow: "la {x} que vous avez commandée".

        But not in "il y a {n} jours que vous avez commandé".
        """
        if pronoun.key != "qui" and pronoun.tag == "PRON":
            head = first_of(word for word in pronoun.rightwards() if word.is_finite).clause_head
            after = head.after.after if head.after.tag == "ADP" else head.after
            has_object = after.verb_form == "Inf" or head.after.tag in ("SCONJ", "DET")
            is_since = self.is_measure(pronoun.before) and not pronoun.before.dependents("det")
            pronoun.attach(head, "dep" if has_object or is_since or after.tag == "SCONJ" else "obj")
        return self.next_verb(pronoun) if pronoun.key == "qui" else NO_WORD

    def is_anaphor(self, word: Node) -> bool:
        """Not the "il" of "il faut" or "il est possible de"."""
        if word.key in _POSSESSIVES:
            return word.tag == "DET" and word.after.tag in ("NOUN", "ADJ", "VERB")
        if word.key in ("lequel", "laquelle"):
            return not word.before
        if word.key == "il":
            head = self.next_verb(word).clause_head
            after = head.skip_right(self.is_adverb)
            has_subject = after.tag in ("DET", "NOUN", "NUM", "SCONJ", "") or after.key in (
                "de",
                "d'",
                "que",
                "qu'",
            )
            if (
                not head
                or has_subject
                or word.after.key in ("y", "en")
                or head.lemma in self.lists.impersonal
            ):
                return False
        return super().is_anaphor(word)

    def pronoun_row(self, word: Node) -> Row | None:
        if word.key in _STRESSED and word.before.tag == "ADP":
            return _STRESSED
        row = self.written.pronouns.get(word.key.removeprefix("-"))
        return row and ["-" * word.key.startswith("-") + form for form in row]

    def analyse(self, word: Node, kind: str) -> Sequence[Reading]:
        if kind == PRONOUN and word.key in _POSSESSIVES and word.after:
            plural, singular = ("leurs", "ses") if word.key[-1] == "s" else ("leur", word.key)
            singular = self._of_one_owner(word.after) if singular == "leur" else singular
            return [by_row([singular, singular, plural, plural])]
        if kind == DETERMINER and word.written.lower() == "des" and word.head:
            # It is "de les" before a count, after a noun, or where the parser split it.
            is_split = word.before.start == word.start or word.before.tag == "NOUN"
            if is_split or word.head.dependents("nummod"):
                return self.written.determiner(word, self.written.determiners["du"])
        return super().analyse(word, kind)

    def _of_one_owner(self, owned: Node) -> str:
        read = self.phrases.read_phrase(f"{owned.key} {owned.after.key}")
        if self._onsets.is_vowel(owned.key, owned.lemma):
            return "son"
        return {"Masc": "son", "Fem": "sa"}.get(read.gender, "") if read.known else ""

    def verb_readings(self, verb: Node) -> list[Reading]:
        """A verb changes with the "ce" before it, and with the pronoun that repeats its subject."""
        found, before = self.written.conjugated(verb), verb.before
        if found and before.key == "ce":
            forms = [("c'" if form[0] in "eé" else "ce ") + form for form in found.row]
            return [by_row(forms, (before, verb))]
        if found and verb.after.is_joined and verb.after.key.rpartition("-")[2] in _SUBJECTS:
            pairs = zip(found.row, _SUBJECTS, strict=True)
            forms = [form + ("-" if form[-1] in "td" else "-t-") + subject for form, subject in pairs]
            return [by_row(forms, (verb, verb.after))]
        return super().verb_readings(verb)

    def variants(self, form: str) -> Sequence[str]:
        return (_BEFORE_VOWEL[form],) if form in _BEFORE_VOWEL else ()

    def depends_on_sound(self, key: str, word: Node) -> bool:
        if _BEFORE_CONSONANT.get(key, key) in _ADJECTIVES:
            is_adverb = word.key == "nouveau" and word.before.key in ("de", "à")
            return not is_adverb and word.after.tag in ("NOUN", "")
        return key == "à" or key in _BEFORE_VOWEL or key in _BEFORE_CONSONANT

    def fit(self, key: str, following: str) -> tuple[str, str]:
        key, rest = super().fit(_BEFORE_CONSONANT.get(key, key), following)
        is_vowel = key in _BEFORE_VOWEL and self._onsets.is_vowel(rest, "") and not _NO_WORD.match(rest)
        return _BEFORE_VOWEL[key] if is_vowel and (rest == following or key == "de") else key, rest


RULES = FrenchRules
