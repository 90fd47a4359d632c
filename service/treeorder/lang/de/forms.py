"""German word forms: nouns and verbs from the lexicon, the rest by rule."""

import re
from collections.abc import Mapping

from treeorder.grammar.features import Agreement
from treeorder.lang.fusional.cells import column
from treeorder.lang.fusional.lexicon import Lexeme, Lexicon
from treeorder.words.caching import cached_by_word
from treeorder.words.edits import after_prefixes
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
_VERBS, _ADJECTIVES = _LISTS["verbs"], _LISTS["adjectives"]
PARTICLES = sorted(_VERBS.particles, key=len, reverse=True)
_BEFORE_KNOWN_VERBS = tuple(sorted(_VERBS.particles | _VERBS.rare_particles, key=len, reverse=True))
_INSEPARABLE = _VERBS.sequence("inseparable")
# A lemma, and a participle with "ge" after the particle. That of "begegnet" is its stem's.
_GE_INSIDE = re.compile(r"(\w{2,}?)(?!geg)(\w)\w* \1ge\2")
_IRREGULAR = _ADJECTIVES["irregular"].sequences()
_UMLAUTS = str.maketrans("aou", "äöü")
_SHORTEST_STEM, _LAST_PART_SIZES = 3, range(4, 10)
_PLAIN_ST = re.compile("(?:fe|[usn]|ri|rei)st$")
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
    known = lexicon.find(lemma, "ADJ") or _compound_adjective(lexicon, lemma)
    if not known and ending and degree != "Cmp" and re.search(r"(?<![ae]u)(?<!i)(?<!^mehr)e[mr]$", lemma):
        return lemma[:-2] + ending  # A lemma that has an ending already: "letzter".
    stem = (known and known.form(STEM)) or re.sub(r"(?<=[ae]u)e(?=r$)|(?<=[^aeiou])e(?=l$)|e$", "", lemma)
    if degree not in ("Cmp", "Sup") or has_degree(lexicon, lemma, degree):
        return stem + ending if ending else lemma
    comparative, superlative = _degrees(lemma, stem)
    return comparative + ending if degree == "Cmp" else superlative + (ending or "en")


def _compound_adjective(lexicon: Lexicon, lemma: str) -> Lexeme | None:
    """Finds an adjective by its last part, where the rules would go wrong: "ausfallsicher", "haushoch"."""
    sizes = _LAST_PART_SIZES if lemma.endswith(("er", "em", "hoch")) else ()
    parts = ((lemma[:-size], lexicon.find(lemma[-size:], "ADJ")) for size in sizes if size < len(lemma))
    return next((last.after(start) for start, last in parts if last), None)


def _degrees(lemma: str, stem: str) -> tuple[str, ...]:
    if lemma in _ADJECTIVES.umlauting:
        lemma = stem = lemma.translate(_UMLAUTS)
    return _IRREGULAR.get(lemma) or (stem + "er", lemma + ("est" if _TAKES_EST.search(lemma) else "st"))


def has_degree(lexicon: Lexicon, lemma: str, degree: str) -> bool:
    """Treebanks give "nächst" and "weiter" as lemmas, and state their degree too."""
    if degree == "Sup":
        return lemma.endswith(("st", "ste", "zt", "ßt")) and not _PLAIN_ST.search(lemma)
    is_regular = lemma.endswith("er") and lexicon.find(lemma[:-2], "ADJ") is not None
    return is_regular or lemma in _ADJECTIVES.comparatives


@cached_by_word
def find_verb(lemma: str, lexicon: Lexicon) -> Lexeme | None:
    """Returns a verb's paradigm. An unknown verb conjugates as the known one that it ends in, or is weak."""
    listed = lexicon.find(lemma, "VERB")
    if listed and particle_of(listed):
        return listed
    for particle, rest in after_prefixes(lemma, _BEFORE_KNOWN_VERBS):
        base = lexicon.find(rest, "VERB")
        # A listed verb that loses its base's "ge" may be inseparable: "durchsucht".
        if base and not particle_of(base) and not (listed and GE in base.tags - listed.tags):
            return _separable(base.after(particle), particle)
    if not listed:
        return _guess_verb(lexicon, lemma)
    # The lexicon marks only some separable verbs. The others show it in their participle: "teilgenommen".
    split = _GE_INSIDE.match(f"{lemma} {listed.form(PARTICIPLE)}")
    return _separable(listed, split[1]) if split and split[1] not in _VERBS.never_particles else listed


def _guess_verb(lexicon: Lexicon, lemma: str) -> Lexeme | None:
    guess = lexicon.guess(lemma, "VERB")
    if guess and lemma.startswith(_INSEPARABLE):
        prefixed = lexicon.find_prefixed(lemma, "VERB", _INSEPARABLE)
        guess = prefixed if prefixed and not particle_of(prefixed) else guess
        return guess._replace(tags=guess.tags - {GE}, guessed=True)
    if not guess or lemma.endswith("ieren"):  # "Anonymisieren" has no particle.
        return guess
    particle = next((start for start in PARTICLES if lemma.startswith(start)), "")
    has_stem = len(guess.stem) >= len(particle) + _SHORTEST_STEM
    return _separable(guess, particle) if particle and has_stem else guess


def _separable(verb: Lexeme, particle: str) -> Lexeme:
    return verb._replace(tags=verb.tags | {f"{PARTICLE}{len(particle)}"})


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
