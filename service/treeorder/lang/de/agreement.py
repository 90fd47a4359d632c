"""What German agreement needs beyond its table: case, weak endings, and what its pronouns stand for."""

from collections.abc import Sequence

from treeorder.grammar.features import SURE, UNKNOWN, Agreement
from treeorder.grammar.links import ADJECTIVE, DETERMINER, MODIFIERS, NUMERAL, PREDICATE, Link, Links
from treeorder.grammar.phrases import HEAD, Morphology, Numeral
from treeorder.grammar.resolver import Resolver
from treeorder.grammar.rules import Grammar
from treeorder.grammar.syntax import Syntax
from treeorder.grammar.table import Table
from treeorder.lang.de.forms import ADJECTIVAL, ENDING, PLURAL, WEAK, adjective_ending, adjective_form
from treeorder.lang.de.function_words import EIN, find_determiner, is_polite, of_pronoun
from treeorder.lang.de.nouns import MEASURES, nouns_by_shape, read_phrase
from treeorder.lang.fusional.cells import GENDERS
from treeorder.lang.fusional.government import Government, governor_of
from treeorder.lang.fusional.lexicon import Lexeme, Lexicon
from treeorder.words.edits import match_case
from treeorder.words.word_lists import word_lists

_NOUNS, _ADJECTIVES = word_lists(__file__)["nouns"], word_lists(__file__)["adjectives"]
_DETERMINERS = word_lists(__file__)["determiners"]
CONTAINERS, NOUN_NUMBERS = _NOUNS.containers | MEASURES, _NOUNS.numbers
_SHARING_A_CASE = ("conj", "appos", "flat", "compound", "nummod")
_DATIVE, _THIRD = Agreement("Dat"), Agreement(person="3")
_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "DET", "ADJ", "X", "SYM", ""})


class GermanGrammar(Grammar):
    def __init__(self, morphology: Morphology, lexicon: Lexicon, government: Government) -> None:
        super().__init__(Table(word_lists(__file__, "agreement").table), morphology, ("und", "oder"))
        self._lexicon, self._government = lexicon, government
        self.shows_speakers = True  # No verb does, but "liebe {name}" and "du bist die Beste" do.

    def link(self, links: Links, index: int, found: Link | None) -> Link | None:
        syntax = links.syntax
        if found:
            # A predicate has no ending, nor has a participle after its noun, or the first word of a compound.
            is_bare = found.kind == PREDICATE or syntax.relations[index] in ("acl", "compound")
            return None if is_bare or syntax.keys[index] in NOUN_NUMBERS else found
        head, deprel = syntax.heads[index], syntax.tokens[index].deprel
        is_stray = deprel == "dep" and head >= 0 and syntax.places[index] < syntax.places[head]
        is_determiner = syntax.tags[index] == "DET" and (deprel == "nmod:poss" or is_stray)
        return Link(head, DETERMINER) if is_determiner else None

    def is_count(self, syntax: Syntax, numeral: int) -> bool:
        return super().is_count(syntax, numeral) and not tells_time(syntax, syntax.heads[numeral])

    def inherent(self, resolver: Resolver, index: int) -> Agreement:
        syntax = resolver.syntax
        if syntax.keys[index] == "sich" and syntax.heads[index] >= 0:
            return self._of_reflexive(resolver, index, syntax.heads[index])
        if syntax.tags[index] in ("PRON", "DET"):
            return of_pronoun(syntax.words[index], syntax.feats[index], self.table.plural_modifiers)
        return self._of_noun(resolver, index) if is_nominal(syntax, index) else UNKNOWN

    def cases(self, resolver: Resolver, index: int) -> Sequence[str]:
        syntax, governed = resolver.syntax, self._government.cases
        if resolver.given is None:
            return (self._case(resolver, index, self._government.link(syntax, index)),)
        # A conjunct shares the preposition of the first.
        first = syntax.heads[index] if syntax.relations[index] == "conj" else index
        link = self._government.link(syntax, first)
        cases = [self._case(resolver, first, link)]
        if is_governed := syntax.child(first, "case") >= 0 and link in governed:
            cases += [*governed[link], *["Dat"] * (cases == ["Gen"])]
        # Writers often leave a counted noun undeclined.
        if not is_governed or (syntax.keys[index] and index in resolver.links.counts):
            cases += ["Acc", "Nom", "Dat", *["Gen"] * (index in resolver.links.counts)]
        return (*dict.fromkeys(cases),)

    def refine(self, resolver: Resolver, index: int, found: Agreement) -> Agreement:
        syntax, link = resolver.syntax, resolver.links.of[index]
        if link is None:
            return self._of_head(resolver, index, found) if is_nominal(syntax, index) else found
        if link.kind not in MODIFIERS:
            return found
        determiner = find_determiner(syntax.keys[index])
        if link.kind == ADJECTIVE and determiner is None:
            return found.but(variant=resolver.phrase(link.source).variant)
        may_be_weak = determiner and (
            determiner.stem in _DETERMINERS.weak or not determiner.shows_case(_DATIVE)
        )
        return (
            found.but(variant=WEAK)
            if may_be_weak and _shows_case(syntax, link.source, found, index)
            else found
        )

    def read(self, text: str, *, is_noun: bool = False) -> Agreement:
        """Every noun has a capital, so one with no article may be a name or a title: "Koch", "Sterne"."""
        found, phrase = super().read(text, is_noun=True), read_phrase(self._lexicon, text)
        noun = phrase.noun
        if noun is None or not phrase.known or text.lower() in self.table.quantities:
            return UNKNOWN
        if found.number == "Plur" and _is_weak(noun):
            found = found.but(number="")
        if not is_noun:
            return Agreement(number="Sing") if found.number == "Sing" else UNKNOWN
        if found.number == "Plur":  # It shows no gender, so any will do.
            return found.but(gender=found.gender or "Masc")
        return found.but(gender="") if ADJECTIVAL in noun.tags or noun.lemma in _NOUNS.two_genders else found

    def decline(self, text: str, wanted: Agreement, role: str = HEAD) -> str:
        if role == ADJECTIVE and text.islower() and wanted.number:
            before, space, last = text.rpartition(" ")
            return before + space + adjective_form(self._lexicon, last or text, "", adjective_ending(wanted))
        phrase = read_phrase(self._lexicon, text, wanted.gender)
        if wanted.count and not phrase.known:
            phrase = phrase._replace(noun=next(iter(nouns_by_shape(text[phrase.start : phrase.end])), None))
        if role != HEAD or not phrase.known or (wanted.count and text.lower() in MEASURES):
            return text
        wanted = Agreement("Nom", phrase.gender or "Masc", phrase.number or "Sing").updated(wanted)
        if wanted.count:
            wanted = self.table.counts.counted(wanted, wanted.count)
        elif wanted.case != "Gen" and wanted.number == "Sing" and not wanted.variant and " " not in text:
            return text  # With no article it takes no ending, and may be a name: "mit Bauer".
        return phrase.decline(wanted) or text

    def spell(self, numeral: Numeral, wanted: Agreement, role: str) -> str:
        text, is_alone = numeral.text, role not in (ADJECTIVE, NUMERAL)
        if numeral.kind != "ordinal":
            return match_case(EIN.form(wanted), text) if numeral.amount == 1 and not is_alone else text
        return ENDING.sub(adjective_ending(wanted), text) if wanted.gender or not is_alone else text

    def _of_reflexive(self, resolver: Resolver, index: int, verb: int) -> Agreement:
        """It has the person and the number of its subject, or else those that its verb states."""
        feats, subject = resolver.syntax.feats[verb], resolver.links.subjects[verb]
        owner = Agreement(person="2" if feats.get("Mood") == "Imp" else "3").stating(feats, self.table.values)
        owner = resolver.with_conjuncts(subject, index) if subject >= 0 else owner
        return Agreement("", "Masc", owner.number or "Sing", owner.person or "3")

    def _of_noun(self, resolver: Resolver, index: int) -> Agreement:
        syntax, tag, feats = resolver.syntax, resolver.syntax.tags[index], resolver.syntax.feats[index]
        if (
            resolver.given is None
            and feats.get("Gender") in GENDERS
            and feats.get("Number") in ("Sing", "Plur")
        ):
            return _THIRD
        determiners = {syntax.keys[child] for child in syntax.dependents(index, "det")}
        hint = "Neut" if "das" in determiners else "Fem" if determiners & {"die", "eine"} else ""
        if tag in ("ADJ", "ADV"):
            hint = "Masc" if resolver.given is None and determiners & {"den", "einen"} else hint
            return Agreement("", _gender_meant(resolver, index, hint), "Sing", "3")
        phrase = read_phrase(self._lexicon, syntax.words[index], feats.get("Gender", hint))
        number = phrase.number if phrase.known and (tag == "NOUN" or determiners) else ""
        number = "Plur" if "die" in determiners and phrase.known and phrase.gender != "Fem" else number
        if "ein" in determiners and phrase.noun and _is_weak(phrase.noun):
            number = "Sing"
        guessed = SURE if hint or phrase.known else index
        return Agreement("", phrase.gender or hint or "Masc", number or "Sing", "3", guessed=guessed)

    def _of_head(self, resolver: Resolver, index: int, found: Agreement) -> Agreement:
        syntax, feats = resolver.syntax, resolver.syntax.feats[index]
        found = found if found.case else found.but(case=self.cases(resolver, index)[0])
        if not (found.gender or syntax.keys[index]):
            found = found.but(gender=_written_gender(syntax, index, found.case))
        if is_polite(syntax.words[index], feats):  # It agrees as "they" does.
            return found.but(number="Plur", person="3")
        if syntax.keys[index] in ("du", "wir"):  # Treebanks give "ich" as the lemma of "dir", but not these.
            own = of_pronoun(syntax.keys[index], feats)
            return found.but(number=own.number, person=own.person)
        if (found.count == "one" and EIN.shows_case(found)) or _shows_case(syntax, index, found):
            return found.but(variant=WEAK)
        is_open = found.case == "Gen" and (resolver.given is not None or "Case" not in feats)
        if is_open and syntax.tags[index] in ("NOUN", "") and not syntax.dependents(index, "det", "amod"):
            # No word shows the genitive in "wegen Umbau" and "innerhalb 3 Tagen".
            is_dative = found.number != "Sing" and syntax.child(index, "case") >= 0
            return found.but(case="Dat" if is_dative else "Nom")
        return found

    def _case(self, resolver: Resolver, index: int, link: str) -> str:
        syntax = resolver.syntax
        head, key = syntax.heads[index], syntax.keys[index]
        if key == "sich" and link in ("obj", "expl"):
            has_object = link == "obj" and len(syntax.dependents(head, "obj")) > 1
            return "Dat" if has_object else self._government.case(governor_of(syntax, index), "obj", key)
        is_clause = bool(resolver.links.auxiliaries(index))
        if link in ("root", "parataxis") and not is_clause and _is_wish(syntax, index):
            return "Acc"
        is_content = link == "nmod" and syntax.keys[head] in CONTAINERS and syntax.child(index, "det") < 0
        case = "" if is_content else self._government.case(governor_of(syntax, index), link, key)
        is_shared = is_content or (syntax.relations[index] in _SHARING_A_CASE and not is_clause)
        return case or (resolver.phrase(head).case if is_shared and head >= 0 else "") or "Nom"


def is_nominal(syntax: Syntax, index: int) -> bool:
    return syntax.tags[index] in _NOMINAL or (syntax.tags[index] == "ADV" and syntax.child(index, "det") >= 0)


def tells_time(syntax: Syntax, noun: int) -> bool:
    """Returns whether "8 Uhr" is a time, as it is unless someone has or buys that many."""
    return syntax.keys[noun] == "uhr" and syntax.relations[noun] != "obj"


def _is_weak(noun: Lexeme) -> bool:
    """Returns whether a noun's plural is a singular too, as "Kunden" is."""
    return noun.form(1) == noun.form(PLURAL) != noun.lemma


def _gender_meant(resolver: Resolver, adjective: int, stated: str) -> str:
    """An adjective that stands for a noun shows who is meant: "du bist die Beste"."""
    subject = resolver.links.subjects[adjective]
    is_personal = subject >= 0 and resolver.syntax.words[subject] in ("ich", "du", "Sie")
    is_open = not stated or resolver.given is not None
    return resolver.phrase(subject).gender if is_personal and is_open else stated or "Neut"


def _written_gender(syntax: Syntax, slot: int, case: str) -> str:
    """Returns the gender that an article gives a value with none of its own: "den {n:ordinal:words}"."""
    key = syntax.keys[article] if (article := syntax.child(slot, "det")) >= 0 else ""
    determiner = find_determiner(key)
    fitting = (each for each in GENDERS if determiner and determiner.form(Agreement(case, each)) == key)
    return next(fitting, "")


def _shows_case(syntax: Syntax, noun: int, phrase: Agreement, before: int = -1) -> bool:
    """Returns whether a determiner, before a word if one is given, shows the phrase's case."""
    for child in syntax.children[noun]:
        is_determiner = syntax.relations[child] == "det" or syntax.tokens[child].deprel == "nmod:poss"
        if is_determiner and "Rel" not in syntax.feats[child].get("PronType", ""):
            determiner = find_determiner(syntax.words[child].lower())
            is_earlier = before < 0 or syntax.places[child] < syntax.places[before]
            if determiner and is_earlier and determiner.shows_case(phrase):
                return True
    return False


def _is_wish(syntax: Syntax, noun: int) -> bool:
    """Returns whether a phrase is wished or asked for: "Guten Flug", but not "Der nächste Flug"."""
    key, words = syntax.keys[noun], {syntax.keys[child] for child in syntax.dependents(noun, "det", "amod")}
    is_wished = key in _NOUNS.wishes and "der" not in words and bool(words & _ADJECTIVES.wishing)
    return is_wished or (key in ("moment", "augenblick") and words == {"ein"})
