"""German word forms: nouns and verbs from the lexicon, the rest by rule."""

import re
from collections.abc import Mapping

from treeorder.grammar.features import Agreement
from treeorder.lang.fusional.cells import column
from treeorder.lang.fusional.lexicon import Lexeme, Lexicon
from treeorder.words.word_lists import word_lists

CASES = ("Nom", "Acc", "Dat", "Gen")
# A noun's cells are its four cases in the singular, then its plural.
PLURAL = 4
# A verb's. The participle is kept without its "ge", which the tag `GE` restores.
INFINITIVE, FIRST, SECOND, THIRD, WE, YOU_ALL, PAST, SUBJUNCTIVE, PARTICIPLE, IMPERATIVE = range(10)
# An adjective's second cell is the stem that takes endings: "dunkl".
STEM = 1
GE, PARTICLE, ADJECTIVAL = "Ge", "Particle=", "Adjectival"
# The variant of a word after a determiner that shows the case.
WEAK = "Weak"
ENDING = re.compile(r"(?<=\w\w)e[mnrs]?$")

_LISTS = word_lists(__file__)
_TABLES = {name: [*map(str.split, rows)] for name, rows in _LISTS["declension"].table.items()}
PARTICLES = sorted(_LISTS["verbs"].sequence("particles"), key=len, reverse=True)
_INSEPARABLE = _LISTS["verbs"].sequence("inseparable")
_ADJECTIVES = _LISTS["adjectives"]
_IRREGULAR = _ADJECTIVES["irregular"].sequences()
_UMLAUTS = str.maketrans("aou", "äöü")
_SHORTEST_STEM = 3
_TAKES_EST = re.compile(r"(?<!en)d$|[tsßxz]$|(?<!i)sch$|(?:eu|üh)$")


def from_table(name: str, agreement: Agreement) -> str:
    return _TABLES[name][CASES.index(agreement.case or "Nom")][column(agreement)]


def adjective_ending(agreement: Agreement) -> str:
    ending = from_table("weak" if agreement.variant == WEAK else "strong", agreement)
    return "en" if agreement.case == "Gen" and ending == "es" else ending


def noun_form(noun: Lexeme, agreement: Agreement) -> str | None:
    if ADJECTIVAL in noun.tags:
        return noun.lemma.removesuffix("r").removesuffix("s")[:-1] + adjective_ending(agreement)
    if agreement.number == "Sing" and "Plur" not in noun.tags:
        return noun.form(CASES.index(agreement.case or "Nom"))
    plural = noun.form(PLURAL)
    return plural and plural + "n" * bool(agreement.case == "Dat" and re.search("(?<!a)e$|e[lr]$", plural))


def name_in_genitive(name: str) -> str:
    return name + ("’" if name.endswith(("s", "ß", "x", "z")) else "s")


def adjective_form(lexicon: Lexicon, lemma: str, degree: str, ending: str) -> str:
    if lemma in _ADJECTIVES.invariable or not lemma[-1].isalpha():
        return lemma
    known = lexicon.find(lemma, "ADJ")
    if not known and ending and degree != "Cmp" and re.search(r"(?<![ae]u)(?<!i)(?<!^mehr)e[mr]$", lemma):
        return lemma[:-2] + ending  # A lemma that has an ending already: "letzter".
    stem = (known and known.form(STEM)) or re.sub(r"(?<=[ae]u)e(?=r$)|(?<=[^aeiou])e(?=l$)|e$", "", lemma)
    if degree not in ("Cmp", "Sup") or has_degree(lexicon, lemma, degree):
        return stem + ending if ending else lemma
    comparative, superlative = _degrees(lemma, stem)
    return comparative + ending if degree == "Cmp" else superlative + (ending or "en")


def _degrees(lemma: str, stem: str) -> tuple[str, ...]:
    if lemma in _ADJECTIVES.umlauting:
        lemma = stem = lemma.translate(_UMLAUTS)
    return _IRREGULAR.get(lemma) or (stem + "er", lemma + ("est" if _TAKES_EST.search(lemma) else "st"))


def has_degree(lexicon: Lexicon, lemma: str, degree: str) -> bool:
    """Treebanks give "nächst" and "weiter" as lemmas, and state their degree too."""
    if degree == "Sup":
        return lemma.endswith(("st", "ste", "zt", "ßt")) and not lemma.endswith(("fest", "ust", "sst", "nst"))
    is_regular = lemma.endswith("er") and lexicon.find(lemma[:-2], "ADJ") is not None
    return is_regular or lemma in _ADJECTIVES.comparatives


def find_verb(lexicon: Lexicon, lemma: str) -> Lexeme | None:
    """A particle and a known verb make a known verb. Any other is guessed to be weak."""
    if found := lexicon.find(lemma, "VERB"):
        return found
    for particle in PARTICLES:
        base = lexicon.find(lemma[len(particle) :], "VERB") if lemma.startswith(particle) else None
        if base and not particle_of(base):
            return base._replace(stem=particle + base.stem, tags=base.tags | {f"{PARTICLE}{len(particle)}"})
    guess = lexicon.guess(lemma, "VERB")
    if guess and lemma.startswith(_INSEPARABLE):
        return guess._replace(tags=guess.tags - {GE})
    particle = next((start for start in PARTICLES if lemma.startswith(start)), "")
    if guess and particle and len(guess.stem) >= len(particle) + _SHORTEST_STEM:
        return guess._replace(tags=guess.tags | {f"{PARTICLE}{len(particle)}"})
    return guess


def particle_of(verb: Lexeme) -> str:
    size = next((tag.removeprefix(PARTICLE) for tag in verb.tags if tag.startswith(PARTICLE)), "0")
    return verb.lemma[: int(size)]


def verb_form(verb: Lexeme, feats: Mapping[str, str]) -> str | None:
    """Returns a form with any particle joined to it, as at the end of a clause."""
    if feats["VerbForm"] == "Inf":
        return verb.lemma
    if feats["VerbForm"] == "Part":
        return _participle(verb, feats.get("Tense") == "Pres")
    mood, person, plural = feats["Mood"], feats["Person"], feats["Number"] == "Plur"
    if mood == "Imp" and person == "2":
        return verb.form(YOU_ALL if plural else IMPERATIVE)
    if feats["Tense"] == "Past":
        base = verb.form(SUBJUNCTIVE if mood == "Sub" else PAST)
    elif mood == "Sub" or (mood == "Imp" and verb.lemma == "sein"):
        base = "sei" if verb.lemma == "sein" else re.sub("e?n$", "e", verb.lemma)
    else:
        return verb.form((YOU_ALL if person == "2" else WE) if plural else int(person))
    return base and base + _past_ending(base, person, plural)


def _past_ending(base: str, person: str, plural: bool) -> str:
    if person != "2":
        return "" if not plural else "n" if re.search("(?<!i)e$", base) else "en"
    needs_e = re.search("[dt]$|^sei$" if plural else "[dtsßz]$", base)
    return "e" * bool(needs_e) + ("t" if plural else "st")


def _participle(verb: Lexeme, present: bool) -> str | None:
    if present:
        return verb.lemma + "d" if verb.lemma.endswith(("en", "ln", "rn")) else verb.lemma[:-1] + "end"
    form, particle = verb.form(PARTICIPLE), particle_of(verb)
    return form and (particle + "ge" + form[len(particle) :] if GE in verb.tags else form)
