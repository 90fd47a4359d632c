"""Russian noun phrases that come as one text: "зубная щётка", "номер с видом на море"."""

import re
from itertools import islice

from treeorder.grammar.features import Agreement
from treeorder.lang.fusional.cells import GENDERS
from treeorder.lang.fusional.lexicon import RARE, Lexeme, Lexicon
from treeorder.lang.fusional.phrases import NounPhrase
from treeorder.lang.ru import forms
from treeorder.lang.ru.forms import CASES, PARTICIPLES, PLURAL, SHORT, SHORT_PAST
from treeorder.words.edits import match_case

_WORD = re.compile(r"[^\s,()«»\"]+")
_MOST_MODIFIERS = 6
_SURNAME = re.compile("(?:[иы]н|[оеё]в)а?$")
_LONG_ENDING = re.compile("(?:[ыи](?:[йехм]|ми)|[ое](?:го|му|[йме])|ая|ую)(ся)?$")


class RussianPhrase(NounPhrase):
    def decline(self, own: Agreement, modifiers: Agreement, after_count: bool = False) -> str | None:
        if after_count and (own.number, modifiers.number) == ("Sing", "Plur"):
            own = own.but(count="few")
        form = self.noun and forms.noun_form(self.noun, own)
        if not (self.noun and form):
            return None
        if after_count and (own.case, own.number) == ("Gen", "Plur"):
            form = forms.COUNTED_FORMS.get(self.noun.lemma, form)
        text = self.text[: self.start] + self.spelt_as_head(form) + self.text[self.end :]
        for start, end, adjective in reversed(self.modifiers):
            if form := forms.adjective_form(adjective, modifiers):
                text = text[:start] + match_case(form, text[start:end]) + text[end:]
        return text


def read_phrase(lexicon: Lexicon, text: str, is_name: bool = False, *wanted: str) -> RussianPhrase:
    """The head is the first word that is no adjective. `wanted` has any stated gender and animacy."""
    words = list(islice(_WORD.finditer(text), _MOST_MODIFIERS))
    if not words:
        return RussianPhrase(text, 0, len(text))
    adjectives = []
    for word in words[:-1]:
        if not (found := _nominative_adjective(lexicon, word[0].lower())):
            break
        adjectives.append((word.start(), word.end(), found[0]))
    head = words[len(adjectives)]
    is_plural = bool(adjectives) and words[0][0].endswith(("ые", "ие"))  # "Великие Луки"
    noun, number = _read_noun(lexicon, head[0], is_name and not is_plural, wanted)
    return RussianPhrase(text, head.start(), head.end(), noun, number, tuple(adjectives))


def _read_noun(
    lexicon: Lexicon, word: str, is_name: bool, wanted: tuple[str, ...]
) -> tuple[Lexeme | None, str]:
    key = word.lower()
    noun = forms.find_noun(lexicon, key, is_name, *wanted)
    gender = next((tag for tag in wanted if tag in GENDERS), "")
    if noun and is_name and gender and "Anim" in wanted and noun.tags.isdisjoint((gender, "Plur")):
        noun = None  # A woman's "Блок" does not decline.
    if noun is None and forms.can_decline(word):
        if found := _read_form(lexicon, key, is_name):
            return found
        noun = lexicon.guess(key, ("PROPN" if is_name else "NOUN") + gender)
    return noun, "" if noun is None else "Plur" if "Plur" in noun.tags else "Sing"


def _read_form(lexicon: Lexicon, key: str, is_name: bool) -> tuple[Lexeme, str] | None:
    """Reads a plural, or an adjective that stands for a noun."""
    for other in () if is_name else lexicon.with_form(key):
        if "NOUN" in other.tags and RARE not in other.tags and PLURAL in other.cells_of(key):
            return other, "Plur"
    # A surname does not decline as the possessive adjective does.
    if (is_name and _SURNAME.search(key)) or not (found := _nominative_adjective(lexicon, key)):
        return None
    adjective, tag = found[0], (*GENDERS, "Plur")[found[1] // len(CASES)]
    return adjective._replace(tags=adjective.tags | {tag}), "Plur" if tag == "Plur" else "Sing"


def _nominative_adjective(lexicon: Lexicon, form: str) -> tuple[Lexeme, int] | None:
    readings = read_adjective(lexicon, form)
    return next(((lexeme, cell) for lexeme, cell in readings if cell < SHORT and not cell % len(CASES)), None)


def read_adjective(lexicon: Lexicon, form: str) -> list[tuple[Lexeme, int]]:
    """Each adjective or participle that has this form, with the cell."""
    found = lexicon.with_form(form)
    adjectives = [lexeme for lexeme in found if "ADJ" in lexeme.tags]
    verbs = [(verb, cell) for verb in found if "VERB" in verb.tags for cell in verb.cells_of(form)]
    for verb, cell in verbs:
        long_cell = PARTICIPLES + 3 - (cell >= forms.SHORT_PRESENT)
        if cell >= SHORT_PAST and (long := forms.participle(lexicon, verb, long_cell)):
            adjectives.append(long)
    if not adjectives and (ending := _LONG_ENDING.search(form)):
        stem = form[: ending.start()]
        lemma = stem + ("ий" if stem.endswith(("щ", "ш")) else "ый") + (ending[1] or "")
        if long := forms.find_participle(lexicon, lemma):
            adjectives.append(long)
    return [(adjective, cell) for adjective in adjectives for cell in adjective.cells_of(form)]
