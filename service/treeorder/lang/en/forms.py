"""English paradigm cells, and finding a form in the lexicon."""

import re

from treeorder.bundle.packed import PackedMap
from treeorder.grammar.phrases import PhraseReading
from treeorder.lang.en.phrases import Tags, first_word, noun_head, verb_head
from treeorder.words.edits import after_prefixes, match_case
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.word_lists import word_lists

PLURAL = "Number=Plur"
THIRD_SINGULAR = "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
PAST = "Tense=Past|VerbForm=Fin"
PAST_PARTICIPLE = "Tense=Past|VerbForm=Part"
PRESENT_PARTICIPLE = "Tense=Pres|VerbForm=Part"
COMPARATIVE = "Degree=Cmp"
SUPERLATIVE = "Degree=Sup"
ABBREVIATED = "Abbr=Yes"
VERB_CELLS = (THIRD_SINGULAR, PAST, PAST_PARTICIPLE, PRESENT_PARTICIPLE)
_DEGREES = (COMPARATIVE, SUPERLATIVE)

_LISTS = word_lists(__file__)["forms"]
UNIT_SYMBOLS = _LISTS.words("unit_symbols")
_VERB_PREFIXES = _LISTS.sequence("verb_prefixes")
_CORRECTIONS: dict[str, dict[str, str]] = _LISTS.table["corrections"]
_USUAL_SINGULARS = _LISTS.mapping("usual_singulars")
_PARTICLES = word_lists(__file__)["phrases"].words("particles")
_SINGULAR_ENDINGS = ("ss", "us", "is")
_HISSING_ENDINGS = ("s", "x", "z", "sh", "ch")
_SYLLABLE = re.compile(r"[aeiouy]+(?<![^l]e$)")
_LONGEST_ACRONYM = 3
# The lengths of a compound's first part. Its last is no shorter.
_CUTS = range(3, 12)
_SHORTEST_OF_TWO_SYLLABLES = 4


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
    def __init__(self, tables: Tables, tags: Tags) -> None:
        self._tags = tags
        forms = {cell: _corrected(tables, cell) for cell in (PLURAL, *VERB_CELLS, *_DEGREES)}
        self._forms = {cell: PackedMap(listed) for cell, listed in forms.items()}
        self._abbreviations = tables.forms.get(ABBREVIATED, {})
        # Programmers send words that are inflected already: "headphones", "sent".
        singulars = {form: key for key, form in reversed(forms[PLURAL].items()) if form != key}
        self._singulars = PackedMap(singulars | _USUAL_SINGULARS)
        verbs = PackedMap({form: "+" for cell in VERB_CELLS for form in forms[cell].values()})
        self._inflected: dict[str, PackedMap | frozenset[str]] = dict.fromkeys(VERB_CELLS, verbs)
        self._inflected |= {cell: frozenset(forms[cell].values()) for cell in _DEGREES}

    def is_past_of_another(self, key: str) -> bool:
        """Returns whether a verb is another's past too, as "found" and "saw" are."""
        return key in self._inflected[PAST] and self._forms[PAST].get(key) not in ("", key)

    def has_comparative(self, key: str) -> bool:
        return key in self._forms[COMPARATIVE]

    def is_noun(self, key: str) -> bool:
        """Whether the lexicon has it as the lemma of a noun that has a plural."""
        return key in self._forms[PLURAL] and self._number(key) != "Plur"

    def is_short(self, key: str) -> bool:
        """Whether an adjective or an adverb takes -er and -est, or is such a form already."""
        if key in _LISTS.graded_by_words:
            return False
        # The lexicon allows an ending on many that writers seldom give one: "moderner", "oftener".
        is_listed = self.has_comparative(key) and (key.endswith("y") or len(key) < _SHORTEST_OF_TWO_SYLLABLES)
        is_graded = any(key in self._inflected[cell] for cell in _DEGREES)
        return is_listed or is_graded or key in _LISTS.graded_by_endings or takes_ending(key)

    def is_inflected(self, key: str, cell: str) -> bool:
        """Whether a verb or an adjective is some lemma's form for that cell."""
        return key in self._inflected[cell]

    def form(self, lemma: str, cell: str) -> str | None:
        """One word's form, with the lemma's capitals, if it follows from the lexicon."""
        key = lemma.lower()
        form = self._plural(lemma, key) if cell == PLURAL else self._conjugated(key, cell)
        return form and _with_capitals(form, lemma)

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        lemma, key = draft.words[index], draft.keys[index]
        if cell == ABBREVIATED:
            return match_case(self._abbreviations.get(key, key), lemma)
        if cell == PLURAL and draft.tags[index] == "PROPN" and _is_plural_name(lemma, key):
            return self.form(lemma, cell) or lemma
        if cell == PLURAL and key == lemma and key in self._singulars:
            return key
        if form := self._forms[cell].get(key):
            return form if key == lemma else self.form(lemma, cell)
        return self._look_up_head(draft, index, cell)

    def _look_up_head(self, draft: Draft, index: int, cell: str) -> str | None:
        """Inflects a lemma that the lexicon lacks, which may have several words."""
        lemma, key = draft.words[index], draft.keys[index]
        if cell == PLURAL:
            start, end = noun_head(lemma, self._tags)
        else:
            start, end = first_word(lemma) if cell in _DEGREES else verb_head(lemma, self._tags)
        before, head, after = lemma[:start], lemma[start:end], lemma[end:]
        if form := self.form(head, cell):
            return before + form + after
        is_long = cell in _DEGREES and not (key in _LISTS.graded_by_endings or takes_ending(key))
        if is_long or not head[-1:].isalpha():
            return lemma
        form = self._as_compound(head, cell)
        if cell == PLURAL and (before or after or (key != lemma and key.endswith(("y", "man")))):
            form = form or _regular_plural(head)
        if form:
            draft.warn_guessed_form(index, before + form + after)
        return form and before + form + after

    def read_phrase(self, text: str) -> PhraseReading:
        start, end = noun_head(text, self._tags)
        key = text[start:end].lower()
        known = key in self._singulars or key in self._forms[PLURAL] or "NOUN" in self._tags.get(key, ())
        if known or key in _LISTS.always_singular:
            number = self._number(key)
        else:
            number = "Plur" if _looks_plural(key) and text[end - 1] == "s" else "Sing"
        if number == "Sing" and (" and " in text[:start] or " & " in text[:start]):
            number = ""  # One dish, "mac and cheese", or two machines, "washer and dryer".
        return PhraseReading(start, end, number, known=known)

    def inflect_phrase(self, text: str, number: str) -> str:
        start, end = noun_head(text, self._tags)
        head = text[start:end]
        if number == "Plur":
            regular = _regular_plural(head) if head[-1:].isalpha() else head
            form = self.form(head, PLURAL) or self._as_compound(head, PLURAL) or regular
        else:
            form = self._singular(head)
        return text[:start] + form + text[end:]

    def _number(self, key: str) -> str:
        """Returns the number of a noun that the lexicon has, or "" if it may have either."""
        if key in _LISTS.always_plural:
            return "Plur"
        if key in _LISTS.always_singular:
            return "Sing"
        is_unchanging = self._forms[PLURAL].get(key) == key
        if key in _LISTS.either_number or (is_unchanging and key.endswith(("ics", "fish", "craft"))):
            return ""
        return "Plur" if key in self._singulars or (is_unchanging and _looks_plural(key)) else "Sing"

    def _plural(self, lemma: str, key: str) -> str | None:
        forms = self._forms[PLURAL]
        if key in self._singulars or key in UNIT_SYMBOLS or key in _LISTS.always_plural:
            return key
        if lemma[-1:].isupper() and (len(lemma) <= _LONGEST_ACRONYM or key not in forms):
            return key + "s"
        return forms.get(key) or (key + "s" if key in _PARTICLES or key[-1:].isdigit() else None)

    def _singular(self, word: str) -> str:
        key = word.lower()
        if key in self._singulars:
            return _with_capitals(self._singulars.get(key), word) if self._has_singular(key) else word
        if key in self._forms[PLURAL] or key in UNIT_SYMBOLS or key in _LISTS.always_plural:
            return word
        return _regular_singular(word) if _looks_plural(key) and word[-1] == "s" else word

    def _has_singular(self, key: str) -> bool:
        return self._number(key) == "Plur" and (key in _USUAL_SINGULARS or key not in _LISTS.always_plural)

    def _conjugated(self, key: str, cell: str) -> str | None:
        """Returns a verb's or an adjective's form."""
        forms = self._forms[cell]
        if form := forms.get(key):
            return form
        if key in self._inflected[cell]:
            return key
        splits = after_prefixes(key, _VERB_PREFIXES) if cell in VERB_CELLS else ()
        return next((prefix + form for prefix, base in splits if (form := forms.get(base))), None)

    def _as_compound(self, word: str, cell: str) -> str | None:
        """Guesses that an unknown word inflects as its last part: "superheroes", "breastfed"."""
        key = word.lower()
        for cut in _CUTS if cell not in _DEGREES else ():
            first, form = key[:cut], self._forms[cell].get(key[cut:])
            is_word = first in self._tags or first in _LISTS.prefixes
            if form and is_word and len(key) >= cut + _CUTS.start and not _looks_plural(key):
                return _with_capitals(first + form, word)
        return None


def _corrected(tables: Tables, cell: str) -> dict[str, str]:
    """Returns a cell's forms by lemma, without the slips of the outside lexicon."""
    listed = tables.forms.get(cell, {})
    if ending := {COMPARATIVE: "er", SUPERLATIVE: "est"}.get(cell):  # "blueer", "freeest"
        doubled = [key for key, form in listed.items() if key.endswith("e") and form == key + ending]
        return listed | {key: key[:-1] + ending for key in doubled}
    return listed | _CORRECTIONS.get(cell, {})


def _with_capitals(form: str, lemma: str) -> str:
    """An acronym's plural keeps its small s, "SUVs", but a shouted word is shouted whole: "BATTERIES"."""
    is_shouted = len(lemma) > 1 and lemma.isupper() and form != lemma.lower() + "s"
    return form.upper() if is_shouted else match_case(form, lemma)


def _is_plural_name(lemma: str, key: str) -> bool:
    """Returns whether a name is plural already, as "the Beatles" is."""
    return key != lemma and lemma.isalpha() and lemma.endswith("s")


def _looks_plural(key: str) -> bool:
    return len(key) > 2 and key[-1] == "s" and key[-2].isalpha() and not key.endswith(_SINGULAR_ENDINGS)


def _regular_plural(word: str) -> str:
    """An unknown name keeps its spelling: "Kennedys"."""
    if _looks_plural(word.lower()):
        return word
    if word.islower() and word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(_HISSING_ENDINGS) else "s")


def _regular_singular(word: str) -> str:
    return word[:-2] if word.endswith(("sses", "xes", "shes", "ches")) else word[:-1]


def takes_ending(adjective: str) -> bool:
    """Short adjectives take -er and -est; the others take "more" and "most"."""
    syllables = len(_SYLLABLE.findall(adjective[:40]))
    short = syllables <= 1 or (syllables == 2 and adjective.endswith(("y", "le", "ow")))
    return short and not adjective.endswith(("ly", "ed"))
