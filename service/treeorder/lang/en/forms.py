"""English paradigm cells, and finding a form in the lexicon."""

import re

from treeorder.errors import quote
from treeorder.words.edits import match_case
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["forms"]

PLURAL = "Number=Plur"
THIRD_SINGULAR = "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
PAST = "Tense=Past|VerbForm=Fin"
PAST_PARTICIPLE = "Tense=Past|VerbForm=Part"
PRESENT_PARTICIPLE = "Tense=Pres|VerbForm=Part"
COMPARATIVE = "Degree=Cmp"
SUPERLATIVE = "Degree=Sup"
ABBREVIATED = "Abbr=Yes"
VERB_CELLS = (THIRD_SINGULAR, PAST, PAST_PARTICIPLE, PRESENT_PARTICIPLE)

_DEGREE_WORDS = {COMPARATIVE: "more", SUPERLATIVE: "most"}
_VERB_PREFIXES = _LISTS.sequence("verb_prefixes")
_LINKS = _LISTS.words("links")
_PARTICLES = _LISTS.words("particles")
_PARTS = re.compile(r"([ -])")
_SYLLABLE = re.compile(r"[aeiouy]+(?<![^l]e$)")


def describe_cell(cell: str) -> set[str]:
    """A cell's features, with the other names that UD has for it."""
    features = {*cell.split("|")}
    if cell == PRESENT_PARTICIPLE:
        features.add("VerbForm=Ger")
    elif cell in (PAST, THIRD_SINGULAR):
        features.add("Mood=Ind")
    elif cell == PLURAL:
        features.add("NOUN")
    elif not cell:
        features |= {"Number=Sing", "Degree=Pos", "VerbForm=Inf"}
    return features


class Forms:
    def __init__(self, tables: Tables) -> None:
        self._forms = {cell: tables.forms.get(cell, {}) for cell in (PLURAL, *VERB_CELLS, *_DEGREE_WORDS)}
        for cell, ending in ((COMPARATIVE, "er"), (SUPERLATIVE, "est")):
            # The outside lexicon keeps the e of some adjectives: "blueer", "freeest".
            listed = self._forms[cell]
            doubled = [key for key, form in listed.items() if key.endswith("e") and form == key + ending]
            self._forms[cell] = listed | {key: key[:-1] + ending for key in doubled}
        self._abbreviations = tables.forms.get(ABBREVIATED, {})
        # Programmers send words that are inflected already: "headphones", "sent".
        plurals = self._forms[PLURAL]
        self.plurals = {form for form in plurals.values() if form not in plurals}
        verb_forms = {form for cell in VERB_CELLS for form in self._forms[cell].values()}
        self._inflected = dict.fromkeys(VERB_CELLS, verb_forms) | {PLURAL: self.plurals}
        self._inflected |= {cell: set(self._forms[cell].values()) for cell in _DEGREE_WORDS}

    def has_comparative(self, key: str) -> bool:
        return key in self._forms[COMPARATIVE]

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        lemma, key = draft.words[index], draft.keys[index]
        if cell == ABBREVIATED:
            return match_case(self._abbreviations.get(key, key), lemma)
        if cell == PLURAL and key != lemma and (form := self._plural_of_name(draft, index)):
            return form
        form = self._forms[cell].get(key) or self._derive(key, cell)
        if form is not None:
            return form if key == lemma else match_case(form, lemma)
        if cell in _DEGREE_WORDS and not _takes_ending(key):
            word = _DEGREE_WORDS[cell]
            draft.warn(
                "missing_word", f'{quote(lemma)} has no form for {cell}: add "{word}" as advmod', index
            )
            return lemma
        return None if key[-1:].isalpha() else lemma

    def _plural_of_name(self, draft: Draft, index: int) -> str | None:
        """Acronyms and unknown names keep their spelling: "SUVs", "Kennedys"."""
        lemma, key = draft.words[index], draft.keys[index]
        if key in self.plurals or (draft.tags[index] == "PROPN" and lemma.endswith("s")):
            return None if key in self._forms[PLURAL] else lemma
        if lemma[-1].isupper() and (len(lemma) <= 3 or key not in self._forms[PLURAL]):
            return lemma + "s"
        if key.endswith("y") and key not in self._forms[PLURAL]:
            return lemma + "s"
        return None

    def _derive(self, key: str, cell: str) -> str | None:
        """A form that follows from the lexicon's other words."""
        forms = self._forms[cell]
        if key in self._inflected[cell]:
            return key
        if " " in key or "-" in key:
            parts = _PARTS.split(key)
            at = _head_part(parts, cell)
            if parts[at] in _PARTICLES and cell == PLURAL:
                return key + "s"
            if parts[at] in forms:
                return "".join([*parts[:at], forms[parts[at]], *parts[at + 1 :]])
            return key if cell == PLURAL and parts[at] in self.plurals else None
        if cell == PLURAL and key[-1:].isdigit():
            return key + "s"
        if cell in VERB_CELLS:
            for prefix in _VERB_PREFIXES:
                if key.startswith(prefix) and len(stem := key[len(prefix) :]) > 2 and stem in forms:
                    return prefix + forms[stem]
        return None


def _head_part(parts: list[str], cell: str) -> int:
    """Which part of "brother-in-law", "log in" or "credit card" inflects. Odd parts are separators."""
    if cell == PLURAL:
        for at in range(2, len(parts) - 2, 2):
            if parts[at] in _LINKS:
                return at - 2
        is_doer = parts[0].endswith("er") and parts[-1] in ("by", "up", "on")
        if len(parts) == 3 and (is_doer or parts[2] in ("general", "martial", "elect")):
            return 0
    elif parts[-1] in _PARTICLES or cell in _DEGREE_WORDS:
        return 0
    return len(parts) - 1


def _takes_ending(adjective: str) -> bool:
    """Short adjectives take -er and -est; the others take "more" and "most"."""
    syllables = len(_SYLLABLE.findall(adjective[:40]))
    short = syllables <= 1 or (syllables == 2 and adjective.endswith(("y", "le", "ow")))
    return short and not adjective.endswith(("ly", "ed"))
