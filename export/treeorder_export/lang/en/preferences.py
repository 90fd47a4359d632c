"""Which of a word's correct forms to write: the one that today's American English uses."""

from treeorder.lang.en.forms import (
    COMPARATIVE,
    PAST,
    PAST_PARTICIPLE,
    PLURAL,
    PRESENT_PARTICIPLE,
    SUPERLATIVE,
)
from treeorder.words.sentence import word_set

_SAME_IN_PLURAL = word_set(
    "aircraft spacecraft sheep deer fish salmon trout cod shrimp moose bison elk offspring series species "
    "means headquarters crossroads people police cattle staff data media percent yen yuan baht advice "
    "baggage equipment feedback furniture information luggage software hardware swine carp grouse samurai "
    "vermin personnel clergy livestock poultry"
)
_PLURALS = "person:people beef:beefs opus:opuses tuba:tubas persona:personas retina:retinas antenna:antennas"
_REGULAR_NOUNS = word_set("monday tuesday wednesday thursday friday saturday sunday euro")
_UNCHANGING_ENDS = ("s", "fish", "ese", "deer", "craft", "people")
# lemma:past:past participle
_VERBS = (
    "bid:bid:bid bide:bided:bided fit:fit:fit quit:quit:quit wed:wed:wed wake:woke:woken "
    "weave:wove:woven thrive:thrived:thrived swell:swelled:swollen forgo:forwent:forgone "
    "program:programmed:programmed reprogram:reprogrammed:reprogrammed diagram:diagrammed:diagrammed "
    "torpedo:torpedoed:torpedoed bestride:bestrode:bestridden shoe:shod:shod sync:synced:synced "
    "text:texted:texted spit:spat:spat mimic:mimicked:mimicked forecast:forecast:forecast"
)
_PRESENT_PARTICIPLES = (
    "program:programming reprogram:reprogramming diagram:diagramming sync:syncing mimic:mimicking"
)

# Whether a word starts with a vowel, where the pronouncing dictionary's first entry is not the usual one.
ONSETS = {"uber": True, "umami": True, "udon": True, "herbal": True, "homage": True}


def preferred_forms() -> dict[str, dict[str, str]]:
    verbs = [entry.split(":") for entry in _VERBS.split()]
    return {
        PLURAL: {noun: noun for noun in _SAME_IN_PLURAL}
        | {noun: noun + "s" for noun in _REGULAR_NOUNS}
        | _pairs(_PLURALS),
        PAST: {lemma: past for lemma, past, _ in verbs},
        PAST_PARTICIPLE: {lemma: participle for lemma, _, participle in verbs},
        PRESENT_PARTICIPLE: _pairs(_PRESENT_PARTICIPLES),
        COMPARATIVE: {"little": "less", "many": "more"},
        SUPERLATIVE: {"little": "least", "many": "most"},
    }


def choose_variant(lemma: str, cell: str, paradigm: dict[str, list[str]]) -> str:
    """The variant to write, of those that the outside lexicon lists in no useful order."""
    variants = paradigm[cell]
    if cell == PAST_PARTICIPLE and PAST in paradigm:
        # This column often lists only what differs from a regular past: "learnt", "focussed".
        past = choose_variant(lemma, PAST, paradigm)
        if past.endswith("ed") and not variants[0].endswith("n"):
            return past

    def faults(form: str) -> tuple[bool, ...]:
        respelt = any(form.count(mark) != lemma.count(mark) for mark in " -'.") or form[0] != lemma[0]
        uncounted = cell == PLURAL and form == lemma and not lemma.endswith(("s", "fish"))
        return respelt, uncounted, is_british(lemma, form)

    return min(variants, key=faults)


def lacks_plural(lemma: str, variants: list[str]) -> bool:
    """A mass noun is listed as its own plural, but a caller who counts one means "2 lemonades"."""
    return variants == [lemma] and not lemma.endswith(_UNCHANGING_ENDS)


def is_british(lemma: str, form: str) -> bool:
    """True of "cancelled", false of "controlled"."""
    return lemma.endswith("l") and form.startswith(lemma + "l") and not lemma.endswith(("trol", "rral"))


def _pairs(text: str) -> dict[str, str]:
    return {lemma: form for lemma, _, form in (entry.partition(":") for entry in text.split())}
