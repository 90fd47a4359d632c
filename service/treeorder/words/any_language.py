"""A language with no module of its own: everything here is learned from its treebank."""

import unicodedata
from collections import Counter
from itertools import pairwise
from typing import ClassVar

from treeorder.bundle.packed import Paradigms, likeliest_tags
from treeorder.tree.model import Token
from treeorder.words.edits import match_case, with_capital
from treeorder.words.features import MEANINGFUL
from treeorder.words.language import Language
from treeorder.words.negation import NEGATIVE
from treeorder.words.sentence import Draft, word_set
from treeorder.words.tables import ORTHOGRAPHY, Tables
from treeorder.words.user_lexicon import UserLexicon

LONGEST_FUSION = 3
_FEWEST_INFLECTED = 10
# These say how a word was once misspelt or how it is used, not which form it has.
_IGNORED_FEATURES = ("Typo=", "ExtPos=", "Foreign=")
# Their forms are few and irregular, so the nearest known one beats a guess.
_CLOSED_CLASSES = word_set("ADP AUX CCONJ DET PART PRON SCONJ")


class AnyLanguage(Language):
    # Whether the treebank's short words may be joined to a neighbour, as its punctuation may.
    has_clitics: ClassVar[bool] = False
    # Whether a form may depend on the next word's first letter. Where none does, such evidence is chance.
    has_variants: ClassVar[bool] = True

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        self._variants = tables.maps.get("variants", {}) if self.has_variants else {}
        self._fusions = tables.maps.get("fusions", {})
        self._before, self._after = tables.maps.get("space_before", {}), tables.maps.get("space_after", {})
        self._tags = likeliest_tags(tables.tags)
        self._plain_cells = frozenset(tables.lists.get("plain_cells", ()))
        self._orthography = frozenset(tables.lists.get(ORTHOGRAPHY, ()))
        self.has_capitals = "lower_case" not in self._orthography
        self._paradigms = Paradigms(tables.forms)
        self._inflecting = _inflecting_features(tables)
        self._fusing = frozenset(run.partition(" ")[0] for run in self._fusions)

    @staticmethod
    def respell(draft: Draft) -> None:
        """Where a treebank spells its lemmas unlike its text, makes `keys` and `words` like the text."""

    @staticmethod
    def plain_form(draft: Draft, index: int, form: str) -> str:
        """Returns a treebank's lower-cased form, less what the tables should not learn."""
        return form

    @staticmethod
    def cell(draft: Draft, index: int) -> str:
        return cell_of(draft.tokens[index], draft.tags[index])

    def choose_cells(self, draft: Draft) -> None:
        self.respell(draft)
        words = [index for index, key in enumerate(draft.keys) if key]
        for index in words:
            draft.tags[index] = draft.tags[index] or self.guess_tag(draft, index)
        draft.cells = {index: self.cell(draft, index) for index in words}

    def guess_tag(self, draft: Draft, index: int) -> str:
        return self._tags.get(draft.keys[index])

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        lemma, key = draft.words[index], draft.keys[index]
        if draft.tags[index] == "PROPN" and "capitalised_names" in self._orthography and lemma.islower():
            lemma = draft.words[index] = with_capital(lemma)
        if (form := self._paradigms.form(key, cell)) is not None:
            return match_case(form, lemma)
        if cell in self._plain_cells or not _ends_in_letter(key) or "|" not in cell:
            return lemma
        stated = {*cell.split("|")} - {""}
        paradigm = [({*known.split("|")}, form) for known, form in self._paradigms.of(key)]
        # Sparse features: the commonest cell of this lemma that has them all.
        for features, form in paradigm:
            if stated <= features:
                return match_case(form, lemma)
        if paradigm and draft.tags[index] in _CLOSED_CLASSES:
            form = match_case(min(paradigm, key=lambda entry: len(entry[0] ^ stated))[1], lemma)
            if any(other != key for _, other in paradigm):
                draft.warn_guessed_form(index, form)
            return form
        return None

    def inflects(self, draft: Draft, index: int, feature: str) -> bool:
        """Asks what the treebank's words show, since a cell holds all that was stated."""
        if (draft.tags[index], feature) in self._inflecting:
            return True
        paradigm = list(self._paradigms.of(draft.keys[index]))
        others = {form for cell, form in paradigm if feature not in cell}
        if feature == NEGATIVE and draft.words[index].lower() in others:
            return False
        return any(feature in cell for cell, _ in paradigm)

    def finish(self, draft: Draft, contractions: str) -> None:
        """A form may depend on the next word's first letter, as "l'" does."""
        words = draft.words
        for index, following in pairwise(draft.order) if self._variants else ():
            variant = self._variants.get(variant_key(words[index], draft.tags[index], words[following]))
            if variant and draft.keys[index]:
                words[index] = match_case(variant, words[index])
        super().finish(draft, contractions)

    def join(self, draft: Draft, contractions: str) -> None:
        """A treebank's contractions count as required, so the option changes nothing."""
        if "unspaced" in self._orthography:
            close_up(draft)
        previous = ""
        for index in draft.order:
            word = draft.words[index].lower() if draft.keys[index] else ""
            gap = self._before.get(word, self._after.get(previous))
            if gap == "":
                draft.joined.add(index)
            elif gap:
                draft.joined.discard(index)
            previous = word
        if self._fusions:
            self._fuse(draft)

    def _fuse(self, draft: Draft) -> None:
        order = draft.order
        names = [fusion_name(draft, index) for index in order]
        for place, name in enumerate(names):
            for size in range(min(LONGEST_FUSION, len(order) - place), 1, -1) if name in self._fusing else ():
                written = self._fusions.get(" ".join(names[place : place + size]))
                if written and order[place] not in draft.fused:
                    draft.fuse(order[place : place + size], written)


def _inflecting_features(tables: Tables) -> frozenset[tuple[str, str]]:
    """Each tag and feature that enough forms have for a new word to be expected to show it."""
    counts: Counter[tuple[str, str]] = Counter()
    for cell, forms in tables.forms.items():
        tag, *features = cell.split("|")
        if tag not in _CLOSED_CLASSES:
            for feature in MEANINGFUL.intersection(features):
                counts[tag, feature] += _negated(tables, cell) if feature == NEGATIVE else len(forms)
    return frozenset(pair for pair, count in counts.items() if count >= _FEWEST_INFLECTED)


def _negated(tables: Tables, cell: str) -> int:
    """How many more of a negative cell's forms differ from the affirmative than not.

    Some treebanks put the feature on a verb whose negation is a word of its own.
    """
    affirmatives = (cell.replace(NEGATIVE, "Polarity=Pos"), cell.replace(f"|{NEGATIVE}", ""))
    return sum(
        1 if tables.forms[other][lemma] != form else -1
        for other in affirmatives
        for lemma, form in tables.forms[cell].items()
        if lemma in tables.forms.get(other, ())
    )


def close_up(draft: Draft) -> None:
    """Takes out every space, but for those between two words in Latin letters."""
    words = draft.words
    for left, right in pairwise(draft.order):
        if not (_is_latin(words[left][-1:]) and _is_latin(words[right][:1])):
            draft.joined.add(right)


def _is_latin(letter: str) -> bool:
    return letter.isalpha() and (letter.isascii() or unicodedata.name(letter, "").startswith("LATIN"))


def _ends_in_letter(key: str) -> bool:
    """Returns whether a word ends in a letter, or in a vowel sign as in Devanagari."""
    return unicodedata.category(key[-1])[0] in "LM"


def cell_of(token: Token, tag: str) -> str:
    return "|".join([tag, *[pair for pair in token.feats.pairs if not pair.startswith(_IGNORED_FEATURES)]])


def variant_key(word: str, tag: str, following: str) -> str:
    return f"{word.lower()}/{tag} {initial_of(following)}"


def initial_of(word: str) -> str:
    return unicodedata.normalize("NFD", word[:1].lower())[:1]


def fusion_name(draft: Draft, index: int) -> str:
    """Returns a word with its relation, which tells the article "le" from the pronoun; "" for a literal."""
    return f"{draft.words[index].lower()}/{draft.relations[index]}" if draft.keys[index] else ""
