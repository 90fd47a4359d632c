"""Which of a word's correct forms to write: the one that today's American English uses."""

from treeorder.lang.en.forms import (
    COMPARATIVE,
    PAST,
    PAST_PARTICIPLE,
    PLURAL,
    PRESENT_PARTICIPLE,
    SUPERLATIVE,
)
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__, "preferences")
_UNCHANGING_ENDS = _LISTS.sequence("unchanging_endings")
ONSETS = dict.fromkeys(_LISTS.sequence("vowel_onsets"), True)


def preferred_forms() -> dict[str, dict[str, str]]:
    pasts = {lemma: _LISTS["pasts"].sequence(lemma) for lemma in _LISTS["pasts"].table}
    return {
        PLURAL: {noun: noun for noun in _LISTS.sequence("same_in_plural")}
        | {noun: noun + "s" for noun in _LISTS.sequence("regular_nouns")}
        | _LISTS.mapping("plurals"),
        PAST: {lemma: past for lemma, (past, _) in pasts.items()},
        PAST_PARTICIPLE: {lemma: participle for lemma, (_, participle) in pasts.items()},
        PRESENT_PARTICIPLE: _LISTS.mapping("present_participles"),
        COMPARATIVE: _LISTS.mapping("comparatives"),
        SUPERLATIVE: _LISTS.mapping("superlatives"),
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
