"""Russian word forms, from the lexicon's paradigms."""

import re

from treeorder.grammar.features import Agreement
from treeorder.lang.fusional.cells import Cell, column
from treeorder.lang.fusional.lexicon import Lexeme, Lexicon, fold
from treeorder.words.word_lists import word_lists

CASES = ("Nom", "Gen", "Dat", "Acc", "Ins", "Loc")
DIRECT = ("Nom", "Acc")
# A noun has six cells in the singular, six in the plural, and its second locative.
PLURAL, SECOND_LOCATIVE = 6, 12
# An adjective or a numeral has six for each gender and for the plural, then these.
SHORT, COMPARATIVE, SUPERLATIVE = 24, 28, 29
# A verb's cells: six persons, four pasts, two imperatives, and participles by voice and tense.
NONPAST, PAST, IMPERATIVE, CONVERB, PARTICIPLES, SHORT_PAST, SHORT_PRESENT = 1, 7, 11, 13, 14, 18, 22
SHORT_ONLY, TRANSITIVE = "Short", "Tran"

_LISTS = word_lists(__file__)
COUNTED_FORMS = _LISTS["counts"].mapping("forms")
USUALLY_SHORT = _LISTS["predicates"].words("short")
_NUMERALS = _LISTS["counts"].mapping("lemmas")
_PREFIXES = _LISTS["prefixes"].sequences()
_CYRILLIC = re.compile("[а-яё]{2}|^[а-я]$")
_VOWEL = re.compile("[аеёиоуыэюя]")
# Participles and superlatives decline as these do.
_MODELS = {"ый": "новый", "ий": "свежий"}


def can_decline(word: str) -> bool:
    """Returns whether a word is in Cyrillic, and is no abbreviation such as "СМС" or "км"."""
    is_acronym = len(word) > 1 and word.rpartition("-")[2].isupper()
    return not is_acronym and bool(_CYRILLIC.search(word[-2:].lower()) and _VOWEL.search(word.lower()))


def spell_like(text: str, model: str) -> str:
    """Returns a text with "ё" only if the model has it: most writers leave it out."""
    return text if "ё" in model.lower() else fold(text)


def find_noun(lexicon: Lexicon, lemma: str, is_name: bool, *wanted: str) -> Lexeme | None:
    for tag in ("PROPN", "NOUN") if is_name else ("NOUN", "PROPN"):
        if found := lexicon.find(lemma, tag, *wanted):
            return found
    first, hyphen, last = lemma.rpartition("-")
    if first:
        found = find_noun(lexicon, last, is_name, *wanted)
        return found and found.after(first + hyphen)
    return None if is_name else lexicon.find_prefixed(lemma, "NOUN", _PREFIXES["nouns"], *wanted)


def noun_form(noun: Lexeme, agreement: Agreement) -> str | None:
    case, is_plural = agreement.case, agreement.number == "Plur"
    # A noun that declines as an adjective has no singular after a count: "2 взрослых", "2 ванных".
    if agreement.count in ("two", "few") and not is_plural and _is_adjectival(noun):
        agreement, is_plural = agreement.but(number="Plur"), True
    if "ADJ" in noun.tags:
        return adjective_form(noun, agreement)
    if case == "Acc" and (is_plural or ("Masc" in noun.tags and not noun.lemma.endswith(("а", "я")))):
        case = "Gen" if agreement.animate else "Nom"
    form = noun.form(PLURAL * is_plural + CASES.index(case))
    # The stress has left the stem of "счета", and "счетов" follows it.
    is_unstressed = is_plural and "ё" in noun.lemma and "ё" not in (noun.form(PLURAL) or "")
    return fold(form) if form and is_unstressed else form


def _is_adjectival(noun: Lexeme) -> bool:
    return "ADJ" in noun.tags or (
        noun.lemma[-1] in "йяе" and (noun.form(PLURAL + 1) or "").endswith(("ых", "их"))
    )


def find_adjective(lexicon: Lexicon, lemma: str) -> Lexeme | None:
    """Finds an adjective by its lemma or its short form, or a numeral, a participle or a superlative."""
    lemma = _NUMERALS.get(lemma, lemma)
    if found := lexicon.find(lemma, "NUM") or lexicon.find(lemma, "ADJ"):
        return found
    for lexeme in lexicon.with_form(lemma):
        cells = lexeme.cells_of(lemma)
        if "ADJ" in lexeme.tags and SHORT in cells:
            return lexeme._replace(tags=lexeme.tags | {SHORT_ONLY})
        if "ADJ" in lexeme.tags and SUPERLATIVE in cells:
            return regular_adjective(lexicon, lemma)
    first, hyphen, last = lemma.rpartition("-")
    found = lexicon.find(last, "ADJ") if first else None
    return found.after(first + hyphen) if found else find_participle(lexicon, lemma)


def find_participle(lexicon: Lexicon, lemma: str) -> Lexeme | None:
    """Finds a participle by its masculine nominative."""
    for verb in lexicon.with_form(lemma):
        cell = verb.cells_of(lemma)[-1]
        if "VERB" in verb.tags and PARTICIPLES <= cell < SHORT_PAST:
            return participle(lexicon, verb, cell)
    return None


def regular_adjective(lexicon: Lexicon, lemma: str) -> Lexeme | None:
    """Returns the long forms of a participle or a superlative."""
    suffix = "ся" * lemma.endswith("ся")
    stem, ending = lemma[: -2 - len(suffix)], lemma.removesuffix(suffix)[-2:]
    model = lexicon.find(_MODELS.get(ending, ""), "ADJ")
    if model is None:
        return None
    cut = len(model.lemma) - 2
    endings = "".join(f"{(model.form(cell) or '')[cut:]}{suffix}," for cell in range(SHORT))
    return Lexeme(stem, model.tags, endings)


def participle(lexicon: Lexicon, verb: Lexeme, cell: int) -> Lexeme | None:
    """Returns a participle as an adjective, with the verb's short forms if it is passive."""
    lemma = verb.form(cell)
    long = regular_adjective(lexicon, lemma) if lemma else None
    if long is None:
        return None
    first = {PARTICIPLES + 2: SHORT_PRESENT, PARTICIPLES + 3: SHORT_PAST}.get(cell)
    forms = [long.form(number) for number in range(SHORT)]
    forms += [verb.form(first + column) for column in range(4)] if first else []
    endings = "".join(f"{form[len(verb.stem) :] if form else '?'}," for form in forms)
    return Lexeme(verb.stem, long.tags, endings, verb.guessed)


def adjective_form(adjective: Lexeme, agreement: Agreement, short: bool = False) -> str | None:
    if short or SHORT_ONLY in adjective.tags:
        return adjective.form(SHORT + column(agreement))
    shows_animacy = agreement.case == "Acc" and agreement.animate and column(agreement) in (0, 3)
    case = "Gen" if shows_animacy else agreement.case
    return adjective.form(len(CASES) * column(agreement) + CASES.index(case))


def compound_numeral(lexicon: Lexicon, words: str, agreement: Agreement) -> str:
    """Each word of "двадцать один" declines. Of a number with thousands, only the last may."""
    parts = words.split(" ")
    numerals = [find_adjective(lexicon, part) for part in parts]
    is_plain = all(numerals)
    for at, numeral in enumerate(numerals):
        is_last = at == len(parts) - 1
        if numeral and (is_plain or (is_last and agreement.case in DIRECT)):
            wanted = agreement._replace(animate=agreement.animate and is_last)
            parts[at] = adjective_form(numeral, wanted) or parts[at]
    return " ".join(parts)


def ordinal_form(lexicon: Lexicon, lemma: str, agreement: Agreement) -> str | None:
    """Returns the form of a lemma such as "5-й": "5-я", "5-го"."""
    digits = lemma.removesuffix("-й")
    model = lexicon.find(_MODELS["ый"], "ADJ") if digits != lemma and digits.isdigit() else None
    form = model and adjective_form(model, agreement)
    return form and f"{digits}-{form[-1] if _VOWEL.match(form[-2]) else form[-2:]}"


def verb_form(lexicon: Lexicon, verb: Lexeme, feats: Cell) -> str | None:
    kind, agreement = feats["VerbForm"], feats.agreement
    if kind == "Part":
        cell = PARTICIPLES + 2 * (feats.get("Voice") == "Pass") + (feats["Tense"] == "Past")
        if cell == PARTICIPLES + 3 and "Imp" in verb.tags and "Variant" not in feats and verb.form(cell - 1):
            cell -= 1  # "Проводимый" serves for the past too: "провоженный" is hardly a word.
        adjective = participle(lexicon, verb, cell)
        return adjective and adjective_form(adjective, agreement, "Variant" in feats)
    if kind != "Fin":
        return verb.form(CONVERB if kind == "Conv" else 0)
    is_plural = agreement.number == "Plur"
    if feats["Mood"] == "Imp" and agreement.person == "2":
        return verb.form(IMPERATIVE + is_plural)
    if feats["Tense"] == "Past":
        form = verb.form(PAST + column(agreement))
    elif verb.lemma == "быть" and feats["Tense"] == "Pres":
        return "есть"
    else:
        form = verb.form(NONPAST + 3 * is_plural + int(agreement.person) - 1)
    if form and feats.get("Voice") == "Pass" and not verb.lemma.endswith(("ся", "сь")):
        return reflexive(form)
    return form


def guess_verbs(lexicon: Lexicon, lemma: str, aspect: str) -> tuple[Lexeme | None, ...]:
    """Returns an unknown verb's likely paradigms: that of the verb after its prefix, and its ending's."""
    return lexicon.find_prefixed(lemma, "VERB", _PREFIXES["verbs"], aspect), lexicon.guess(lemma, "VERB")


def reflexive(form: str) -> str:
    return form + ("сь" if _VOWEL.match(form[-1]) else "ся")
