"""What Romance agreement needs beyond its table: dummy and dropped subjects, reflexives, and participles."""

import re
from collections.abc import Sequence

from treeorder.grammar.features import SURE, UNKNOWN, Agreement, agreement_named
from treeorder.grammar.links import DETERMINER, MODIFIERS, PREDICATE, VERB, Link, Links
from treeorder.grammar.phrases import HEAD, Numeral, PhraseReading
from treeorder.grammar.resolver import Resolver
from treeorder.grammar.rules import Grammar
from treeorder.grammar.syntax import Syntax
from treeorder.lang.romance.cells import POLITE
from treeorder.lang.romance.phrases import Phrases
from treeorder.lang.romance.roles import is_dummy_subject, person_of
from treeorder.lang.romance.traits import ORDINAL

# The kinds of link that these languages add. Their `agreement.toml` describes them.
_UNDERSTOOD, _OBJECT, _PRESENTED = "understood", "object", "presented"
_VERBS, _NOMINALS = ("VERB", "AUX"), ("NOUN", "PROPN", "PRON", "NUM", "SYM", "X", "")
_THIRD, _SPEAKER = agreement_named("3"), agreement_named("1 Sing")
_CLOCK, _HOUR = re.compile(r"[0-2]?\d(?::[0-5]\d|h(?:[0-5]\d)?)"), re.compile(r"1?\d|2[0-4]")
_ONE_O_CLOCK = re.compile(r"0?1(?:[:h]\d*)?|u\w\w?")


class RomanceGrammar(Grammar):
    def __init__(self, phrases: Phrases, conjunctions: Sequence[str]) -> None:
        self._phrases, self._language, self._traits = phrases, phrases.language, phrases.language.traits
        super().__init__(self._traits.table, phrases, conjunctions)

    def subject(self, links: Links, head: int, found: int) -> int:
        syntax = links.syntax
        is_own = found >= 0 and syntax.heads[found] == head
        for dummy in links.clauses[head].expletives if head in links.clauses else ():
            # "Il reste deux places" is impersonal, but the pronoun of "les places restent-elles" is an echo.
            is_first = syntax.keys[dummy] != "ce" and syntax.places[dummy] < syntax.places[found]
            if is_dummy_subject(syntax, dummy) and (is_first or not is_own):
                return dummy
        if found < 0 or is_own or syntax.relations[head] == "xcomp":
            return found
        # A verb in another person has dropped a subject of its own: "llegó y estás listo".
        person = person_of(syntax, found, self._traits)
        return found if syntax.feats[links.first_verb(head)].get("Person", person) == person else -1

    def link(self, links: Links, index: int, found: Link | None) -> Link | None:
        syntax = links.syntax
        tag, head = syntax.tags[index], syntax.heads[index]
        if tag == "PRON":
            return found or self._of_pronoun(links, index)
        if found and found.kind == DETERMINER and syntax.tags[head] in _VERBS:
            is_relative = syntax.tokens[head].deprel == "acl:relcl"  # "la ley por la que votaron"
            return Link(syntax.heads[head], DETERMINER) if is_relative else found
        if (found and found.kind in MODIFIERS) or tag not in ("VERB", "AUX", "ADJ", "DET"):
            return found
        clause = syntax.served_by(index)
        if tag in _VERBS and self._follows_perfect(links, index, clause):
            return self._earlier_object(syntax, index)
        subject = links.subjects[clause]
        if subject < 0:
            return None if syntax.keys[index] in self.table.listeners else _understood(links, index, clause)
        return self._presented(syntax, clause) if syntax.keys[subject] == "ce" else found

    def _follows_perfect(self, links: Links, verb: int, clause: int) -> bool:
        auxiliaries = links.auxiliaries(clause)
        before = len(auxiliaries) if verb == clause else auxiliaries.index(verb)
        return before > 0 and links.syntax.keys[auxiliaries[before - 1]] in self._traits.perfect_auxiliaries

    def _of_pronoun(self, links: Links, index: int) -> Link | None:
        syntax = links.syntax
        head, is_marked = syntax.heads[index], "Reflex" in syntax.feats[index]
        is_reflexive = is_marked or syntax.keys[index] in self._traits.reflexives
        is_echo = syntax.keys[index] != "ce" and is_dummy_subject(syntax, index)
        if head < 0 or not (is_reflexive or is_echo) or links.subjects[head] == index:
            return None
        if links.subjects[head] >= 0:
            return Link(links.subjects[head], VERB)
        is_told = is_marked or syntax.relations[index] == "expl"
        return Link(links.first_verb(head), _UNDERSTOOD) if is_told else None

    def _earlier_object(self, syntax: Syntax, participle: int) -> Link | None:
        """Returns the link of French "la carte que j'ai commandée". No subject governs such a participle."""
        found = syntax.child(participle, "obj") if self._traits.agrees_with_earlier_object else -1
        is_earlier = found >= 0 and syntax.places[found] < syntax.places[participle]
        return Link(found, _OBJECT) if is_earlier and syntax.keys[found] != "en" else None

    def _presented(self, syntax: Syntax, predicate: int) -> Link | None:
        """Returns the link of the verb in "ce sont les clés". That of "c'est nous" has none."""
        is_plain = syntax.tags[predicate] in _NOMINALS and syntax.child(predicate, "case") < 0
        is_third = person_of(syntax, predicate, self._traits) == "3"
        return Link(predicate, _PRESENTED) if is_plain and is_third else None

    def is_count(self, syntax: Syntax, numeral: int) -> bool:
        is_date = syntax.keys[syntax.heads[numeral]] in self._traits.months
        return super().is_count(syntax, numeral) and not (is_date or ORDINAL.fullmatch(syntax.keys[numeral]))

    def inherent(self, resolver: Resolver, index: int) -> Agreement:
        syntax, traits = resolver.syntax, self._traits
        tag, key, feats = syntax.tags[index], syntax.keys[index], syntax.feats[index]
        if key in traits.said_of_speaker:
            return _SPEAKER
        if tag in _VERBS:
            return self._of_subjectless(resolver.links, index)
        if tag == "PRON" and key in traits.honorifics:
            return Agreement("", "", "Sing" if feats.get("Polite") == "Form" else "Plur", "2", variant=POLITE)
        if tag == "PRON" and key:
            return traits.pronouns.get(key, _THIRD)
        if key and tag not in _NOMINALS:
            return UNKNOWN
        is_stated = "Gender" in feats and "Number" in feats and resolver.given is None
        return _THIRD if is_stated else self._of_noun(syntax, index)

    def _of_noun(self, syntax: Syntax, index: int) -> Agreement:
        word, tag, key = syntax.words[index], syntax.tags[index], syntax.keys[index]
        if self._traits.hours and self._is_time_of_day(syntax, index):
            return Agreement("", "Fem", "Sing" if _ONE_O_CLOCK.fullmatch(word) else "Plur", "3")
        gender, number, is_sure = self._phrases.read_lemma(word, is_name=tag == "PROPN")
        is_guess = not is_sure and tag in ("NOUN", "PROPN") and word[:1].isalpha()
        return Agreement("", gender, (key and number) or "Sing", "3", guessed=index if is_guess else SURE)

    def _of_subjectless(self, links: Links, verb: int) -> Agreement:
        """An auxiliary has the person and the number that its main verb states."""
        syntax = links.syntax
        clause = syntax.served_by(verb)
        own = syntax.feats[clause]
        feats = syntax.feats[verb] or (own if syntax.tags[clause] in ("VERB", "ADJ") else {})
        is_bare = self._traits.needs_subject and clause == 0 and not feats and links.subjects[0] < 0
        found = self._traits.polite_imperative if is_bare or feats.get("Mood") == "Imp" else UNKNOWN
        return found.stating(feats, self.table.values)

    def _is_time_of_day(self, syntax: Syntax, index: int) -> bool:
        """True of "a las 3" and "las 14:30", but not of "el 3" or "al 3 de mayo"."""
        word = syntax.words[index]
        if not (word in self._traits.hours or _HOUR.fullmatch(word)):
            return _CLOCK.fullmatch(word) is not None
        # Only a part of the day has an article: "de la tarde".
        is_dated = any(syntax.child(other, "det") < 0 for other in syntax.dependents(index, "nmod"))
        return syntax.has_child(index, "case", {"a"}) and not is_dated

    def refine(self, resolver: Resolver, index: int, found: Agreement) -> Agreement:
        syntax, link = resolver.syntax, resolver.links.of[index]
        if link:
            is_polite = found.person == "2" and resolver.phrase(link.source).variant
            return found.but(variant=POLITE) if is_polite else found
        if syntax.tags[index] != "PRON":
            is_open = found.count and not found.number and resolver.given is None
            return found.but(number="Plur") if is_open else found
        # With the listener's gender known, "vous" is that one person.
        is_one = (
            found.variant and found.gender and syntax.feats[index].keys().isdisjoint(("Number", "Gender"))
        )
        person = person_of(syntax, index, self._traits)
        return found.but(number="Sing" if is_one else found.number, person=person)

    def is_common(self, text: str, read: PhraseReading) -> bool:
        """In "la {couleur}", "rouge" stands for another noun."""
        return super().is_common(text, read) and self._language.tag_of(text[read.start : read.end]) != "ADJ"

    def decline(self, text: str, wanted: Agreement, role: str = HEAD) -> str:
        if role == PREDICATE or role in MODIFIERS:
            return self._phrases.agree(text, wanted, is_predicate=role == PREDICATE)
        return super().decline(text, wanted, role)

    def spell(self, numeral: Numeral, wanted: Agreement, role: str) -> str:
        """A masculine number is short before its noun: "un mensaje" and "el tercer piso", but "uno"."""
        number = wanted.number if numeral.kind == "ordinal" else ""
        if wanted.gender == "Fem" or number == "Plur":
            return numeral.respell(wanted.gender, number=number)
        return numeral.respell("Masc", ending="adjective") if role in MODIFIERS else numeral.text

    def before(self, word: str, following: str) -> str:
        return self._language.shorten(word, "ADP", following)

    def write_list(self, links: Sequence[str], texts: Sequence[str]) -> str:
        fitted = links[-2].replace(word := links[-2].strip(), self.before(word, texts[-1]))
        return super().write_list((*links[:-2], fitted, links[-1]), texts)


def _understood(links: Links, word: int, clause: int) -> Link | None:
    """With no subject, the finite verb tells who is meant: "estamos listos", "tienes que registrarte"."""
    syntax, first, above = links.syntax, links.first_verb(clause), links.syntax.heads[clause]
    feats = syntax.feats[first]
    if syntax.relations[clause] == "acl" and above >= 0 and feats.get("Person", "3") == "3":
        is_finite = syntax.tokens[clause].deprel == "acl:relcl" or feats.get("VerbForm") == "Fin"
        return None if is_finite and word == first else Link(above, _UNDERSTOOD)
    if first != word:
        return Link(first, _UNDERSTOOD)
    if syntax.relations[clause] not in ("xcomp", "conj", "flat", "fixed") or above < 0 or "Person" in feats:
        return None
    return Link(above if syntax.tags[word] not in _VERBS else links.first_verb(above), _UNDERSTOOD)
