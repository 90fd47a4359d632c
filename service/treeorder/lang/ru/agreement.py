"""What Russian agreement needs beyond its table: government, numerals, the neuter verb, and names."""

from collections.abc import Sequence

from treeorder.grammar.features import SURE, UNKNOWN, Agreement, agreement_named
from treeorder.grammar.links import ADJECTIVE, MODIFIERS, NUMERAL, PREDICATE, VERB, Link, Links
from treeorder.grammar.phrases import HEAD, Morphology, Numeral
from treeorder.grammar.resolver import Resolver
from treeorder.grammar.rules import Grammar
from treeorder.grammar.syntax import Syntax
from treeorder.grammar.table import Table
from treeorder.lang.fusional.cells import GENDERS, cell_of, features_of
from treeorder.lang.fusional.government import Government, governor_of
from treeorder.lang.fusional.lexicon import Lexeme, Lexicon, fold
from treeorder.lang.ru import forms
from treeorder.lang.ru.cases import EACH, MONTHS, OF_BEING, case_of
from treeorder.lang.ru.inflection import NOUN_LIKE, Inflector
from treeorder.lang.ru.phrases import read_adjective, read_phrase
from treeorder.words.edits import match_case
from treeorder.words.features import ARGUMENTS
from treeorder.words.word_lists import word_lists

_COUNTS, _NAMES = word_lists(__file__)["counts"], word_lists(__file__)["names"]
_SECOND_LOCATIVE = word_lists(__file__).word_sets("second_locative")
TELLING = word_lists(__file__)["predicates"].of_telling
_UNGOVERNED = ("Acc", "Nom", "Dat", "Ins", "Gen")
_MASCULINE, _NEUTER = agreement_named("Masc Sing 3"), agreement_named("Neut Sing 3")
_PLURAL_ONLY = "PluralOnly"
_LONGEST_NAME = 3
# Opens the variant of a slot after an ordinal, which may be the day of its month.
_AFTER_ORDINAL = "#"


class RussianGrammar(Grammar):
    """A slot's `variant` has its preposition, and its governor if no written word shows its case."""

    def __init__(self, morphology: Morphology, lexicon: Lexicon, government: Government) -> None:
        super().__init__(Table(word_lists(__file__, "agreement").table), morphology, ("и", "или"))
        self._lexicon, self._government = lexicon, government
        self.inflector = Inflector(lexicon, self.table.counts)

    def link(self, links: Links, index: int, found: Link | None) -> Link | None:
        """A noun keeps its own features, as does a number that is one, and an infinitive after a noun."""
        if found is None or found.kind not in MODIFIERS:
            return found
        syntax, tag = links.syntax, links.syntax.tags[index]
        is_number = tag == "NUM" and self.table.counts.of_text(syntax.keys[index]) == NOUN_LIKE
        is_infinitive = tag == "VERB" and syntax.relations[index] == "acl" and not syntax.feats[index]
        return None if is_number or is_infinitive or tag in ("NOUN", "PROPN") else found

    def category(self, syntax: Syntax, numeral: int) -> str:
        """The numbers of "5 этаж" and "5 марта" are ordinals, and ask for nothing."""
        noun = syntax.heads[numeral]
        is_singular = syntax.feats[noun].get("Number") == "Sing" and "Case" not in syntax.feats[noun]
        is_ordinal = (is_singular and not syntax.keys[numeral].isalpha()) or fold(syntax.keys[noun]) in MONTHS
        return "" if is_ordinal else super().category(syntax, numeral)

    def inherent(self, resolver: Resolver, index: int) -> Agreement:
        syntax = resolver.syntax
        tag, feats, word = syntax.tags[index], syntax.feats[index], syntax.words[index]
        if tag in ("PRON", "DET"):
            return self._of_pronoun(syntax, index)
        if tag in ("VERB", "AUX", "ADV") or (tag == "ADJ" and syntax.relations[index] not in ARGUMENTS):
            return UNKNOWN
        is_stated = "Gender" in feats and "Animacy" in feats
        if is_stated or (tag == "NUM" and self.table.counts.of_text(word) != NOUN_LIKE):
            return _MASCULINE
        stated = feats.get("Gender", ""), feats.get("Animacy", "")
        phrase = read_phrase(self._lexicon, word, word[:1].isupper(), *stated)
        found = _MASCULINE.updated(Agreement("", phrase.gender, phrase.number, "", phrase.animate))
        return found.but(
            variant=_PLURAL_ONLY * (phrase.number == "Plur"), guessed=SURE if phrase.known else index
        )

    def cases(self, resolver: Resolver, index: int) -> Sequence[str]:
        likeliest = case_of(resolver, index, self._government)
        if resolver.given is None:
            return (likeliest,)
        link = self._government.link(resolver.syntax, index)
        governed = resolver.syntax.child(index, "case") >= 0 and self._government.cases.get(link)
        return (*dict.fromkeys((likeliest, *(governed or _UNGOVERNED))),)

    def refine(self, resolver: Resolver, index: int, found: Agreement) -> Agreement:
        link = resolver.links.of[index]
        if link is None:
            return self._of_head(resolver, index, found)
        syntax = resolver.syntax
        if link.kind == NUMERAL:
            # Of the larger numbers, only 2, 3 and 4 show animacy: "двух гостей".
            is_genitive = (found.case, found.animate, found.count) == ("Acc", True, "two")
            plural = found.but(case="Gen" if is_genitive else found.case, number="Sing", animate=False)
            return found if found.count in ("", "one") else plural
        if link.kind == ADJECTIVE and found.count and syntax.places[index] > syntax.places[link.source]:
            return resolver.stating(index, self.table.counts.of_between(found))  # "5 вкладок, закрытых вчера"
        if link.kind in (VERB, PREDICATE) and _is_impersonal(resolver, link.source, found):
            return resolver.stating(index, _NEUTER.but(count=found.count))
        return found

    def _of_head(self, resolver: Resolver, noun: int, found: Agreement) -> Agreement:
        syntax, count = resolver.syntax, resolver.links.counts.get(noun, -1)
        feats = syntax.feats[noun] if resolver.given is None else {}
        if found.case == EACH:
            found = found.but(case="Dat" if found.count in ("", "one") else "Acc")
        elif feats.get("Case") == "Par":
            found = found.but(case="Gen")
        if resolver.given and noun in resolver.given and not syntax.keys[noun]:
            return found.but(variant=self._variant_of_slot(syntax, noun))
        if not found.count or count < 0:
            is_open = found.animate and resolver.given is None and "Number" not in feats
            return found.but(number="Plur") if is_open and _is_said_of_several(resolver, noun) else found
        if feats.get("Case") == "Gen" and found.count != "one":
            # That is the form which the count gives, so the case of the whole phrase is the count's.
            whole = Agreement(case_of(resolver, noun, self._government).replace(EACH, "Acc"))
            return found.but(case=resolver.stating(count, whole).case, number="Plur")
        if syntax.keys[count] in _COUNTS.vague:  # "много книг", but "много времени"
            return found.but(number=feats.get("Number") or self._usual_number(syntax.words[noun]))
        is_plural = found.count != "one" or found.variant == _PLURAL_ONLY
        return found.but(number="Plur") if is_plural and "Case" not in feats else found

    def _variant_of_slot(self, syntax: Syntax, slot: int) -> str:
        link = self._government.link(syntax, slot)
        modifiers = syntax.dependents(slot, "det", "amod", "nummod")
        if any(syntax.relations[each] == "amod" and not syntax.keys[each] for each in modifiers):
            return _AFTER_ORDINAL + link
        return link if modifiers else f"{link}>{governor_of(syntax, slot)}"

    def _usual_number(self, lemma: str) -> str:
        noun = read_phrase(self._lexicon, lemma).noun
        return (
            "Sing" if noun and (noun.lemma in _COUNTS.masses or noun.form(forms.PLURAL) is None) else "Plur"
        )

    def _of_pronoun(self, syntax: Syntax, index: int) -> Agreement:
        key = fold(syntax.keys[index])
        if key in self.table.pronouns:
            return self.table.pronouns[key].but(gender="Masc", animate=True, guessed=index)
        lexeme = self._lexicon.find(key, "PRON")
        is_everyone = syntax.keys[index] == "все" and "Gender" not in syntax.feats[index]
        number = "Plur" if is_everyone or (lexeme and "Plur" in lexeme.tags) else "Sing"
        gender = (lexeme.tag_among(GENDERS) or "Neut") if lexeme and "кто" not in key else "Masc"
        return Agreement("", gender, number, "3", is_everyone or "кто" in key)

    # Values.

    def read(self, text: str, *, is_noun: bool = False) -> Agreement:
        if gender := self._gender_of_name(text):
            # Its number stays as written, since the verb of "{name} с Олей пришли" is rightly plural.
            return Agreement(gender=gender, animate=True)
        found = super().read(text, is_noun=is_noun)
        return found.but(animate=read_phrase(self._lexicon, text).animate) if found.gender else found

    def _gender_of_name(self, text: str) -> str:
        """Returns the gender of a person's name, if its words leave no doubt. "Саша" does."""
        words, genders = text.split(" ", _LONGEST_NAME), set(GENDERS)
        if len(words) > _LONGEST_NAME or not all(map(str.istitle, words)):
            return ""
        for word in words:
            names = [each for each in self._lexicon.lexemes(word.lower()) if {"PROPN", "Anim"} <= each.tags]
            if not names and word is words[0]:
                return ""
            own = {name.tag_among(GENDERS) for name in names}
            is_surname = word is not words[0] and word.endswith(("а", "я")) and "Masc" in own
            genders &= {*GENDERS} if not own or is_surname or word.lower() in _NAMES.unisex else own
        return genders.pop() if len(genders) == 1 else ""

    def is_adjective(self, text: str) -> bool:
        """With a capital, it may be a surname."""
        return text.islower() and self._adjective(text) is not None

    def _adjective(self, key: str) -> Lexeme | None:
        """Also a short participle: "открыт"."""
        short = (each for each, cell in read_adjective(self._lexicon, key) if cell == forms.SHORT)
        found = forms.find_adjective(self._lexicon, key)
        return found or next((each._replace(tags=each.tags | {forms.SHORT_ONLY}) for each in short), None)

    def decline(self, text: str, wanted: Agreement, role: str = HEAD) -> str:
        if role in (ADJECTIVE, PREDICATE):
            return self._agreeing(text, wanted, role) if wanted.gender or wanted.number == "Plur" else text
        gender = wanted.gender or self._gender_of_name(text)
        return self._declined(text, wanted.but(gender=gender)) if role == HEAD else text

    def _agreeing(self, text: str, wanted: Agreement, role: str) -> str:
        key = text.lower()
        if (adjective := self._adjective(key)) is None:
            return text
        is_usual = fold(key) in forms.USUALLY_SHORT or forms.find_participle(self._lexicon, key)
        is_short = role == PREDICATE and bool(is_usual and adjective.form(forms.SHORT))
        form = forms.adjective_form(adjective, wanted.but(case=wanted.case or "Nom"), is_short)
        return forms.spell_like(match_case(form, text), text) if form else text

    def _declined(self, text: str, wanted: Agreement) -> str:
        is_name = text[:1].isupper() and not wanted.count
        is_person = is_name and bool(wanted.gender)
        phrase = read_phrase(self._lexicon, text, is_name, wanted.gender, "Anim" * is_person)
        if phrase.noun is None or not forms.can_decline(text[phrase.start : phrase.end]):
            return text
        key = fold(phrase.noun.lemma)
        own = Agreement("Nom", phrase.gender, phrase.number, "", phrase.animate or is_person)
        own = self._in_place(key, _MASCULINE.updated(own).updated(wanted))
        cell = noun_cell("PROPN" if is_name else "NOUN", key, own, own.variant, is_counted=bool(own.count))
        form, _ = self.inflector.noun(text, features_of(cell))
        return forms.spell_like(form, text) if form else text

    def _in_place(self, key: str, phrase: Agreement) -> Agreement:
        """Returns the features of a value's noun, which may decide its own case: "в среду", "в Москве"."""
        link, is_free, governor = phrase.variant.removeprefix(_AFTER_ORDINAL).partition(">")
        if key in MONTHS and (phrase.count or phrase.variant.startswith(_AFTER_ORDINAL)):
            return Agreement("Gen", phrase.gender, "Sing")
        is_told = link == "obj" and governor in TELLING
        is_recipient = phrase.animate and (is_told or link == "nmod:recipient")
        case = is_free and ("Dat" if is_recipient else self._government.listed(fold(governor), link, key))
        return self.table.counts.of_noun(phrase.but(case=case or phrase.case, variant=link))

    def spell(self, numeral: Numeral, wanted: Agreement, role: str) -> str:
        if not (wanted.gender or wanted.case):
            return numeral.text
        is_plural = numeral.kind == "ordinal" and wanted.number == "Plur"
        shows_animacy = wanted.animate and (wanted.gender == "Masc" or is_plural)
        case = "Gen" if wanted.case == "Acc" and shows_animacy else wanted.case
        return numeral.respell(wanted.gender or "Masc", case, "Plur" * is_plural)


def noun_cell(tag: str, key: str, own: Agreement, link: str, *, is_counted: bool) -> str:
    """`link` is the word's preposition, which may ask for a second locative: "в аэропорту"."""
    is_place = (own.case, own.number) == ("Loc", "Sing") and key in _SECOND_LOCATIVE.get(link, ())
    variant = "|Variant=Place" if is_place else "|Counted=Yes" * is_counted
    return cell_of(tag, own) + "|Animacy=Anim" * own.animate + variant


def _is_said_of_several(resolver: Resolver, noun: int) -> bool:
    """True of the predicate in "они врачи". "Вы" may be one person."""
    syntax, subject = resolver.syntax, resolver.links.subjects[noun]
    if subject in (-1, noun) or syntax.tags[noun] != "NOUN" or syntax.child(noun, "case") >= 0:
        return False
    several = resolver.with_conjuncts(subject, noun)
    return several.number == "Plur" and several.person != "2" and not resolver.phrase(subject).variant


def _is_impersonal(resolver: Resolver, subject: int, found: Agreement) -> bool:
    """A count that only says how many there are leaves its verb neuter: "найдено 5 товаров"."""
    syntax, phrase = resolver.syntax, resolver.phrase(subject)
    if phrase.case not in ("", "Nom") and syntax.relations[subject] == "nsubj":
        return True
    if found.count in ("", "one") or syntax.child(subject, "det") >= 0:
        return False
    head = syntax.heads[subject]
    if found.number == "Sing" or syntax.tokens[subject].deprel == "nsubj:pass":
        return True
    is_acting = phrase.animate and syntax.keys[head] not in OF_BEING
    return syntax.places[subject] > syntax.places[head] and not is_acting
