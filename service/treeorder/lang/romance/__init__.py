"""What French, Spanish and Portuguese share: agreement, then forms by rule, with learned exceptions."""

import re
from abc import abstractmethod
from collections.abc import Mapping
from itertools import pairwise
from typing import ClassVar

from treeorder.bundle.packed import PackedMap, Paradigms, likeliest_tags
from treeorder.lang.romance.agreement import Agreements
from treeorder.lang.romance.cells import INFINITIVE, NOMINAL_CELLS, PARTICIPLE, PLACES, VERB_CELLS
from treeorder.lang.romance.grammar import Agreement, Grammar
from treeorder.lang.romance.verbs import Verbs
from treeorder.words.edits import match_case
from treeorder.words.language import Language
from treeorder.words.sentence import Draft
from treeorder.words.spacing import capitalise, space_words
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists

LONGEST_ENDING = 5
_TAG_BY_RELATION = {
    **dict.fromkeys(("aux", "cop"), "AUX"),
    **{"det": "DET", "amod": "ADJ", "case": "ADP", "mark": "SCONJ", "cc": "CCONJ", "punct": "PUNCT"},
    **{"nummod": "NUM", "advmod": "ADV", "expl": "PRON", "flat": "PROPN", "discourse": "INTJ"},
}
# Units and codes never inflect: "km", "19h".
_SYMBOL = re.compile(r"^[b-df-hj-np-tv-xzµ]+$|^\d+[a-z]{1,2}(?<!er)(?<!e)$|[\W\d]$")
_MILLIONS = word_lists(__file__).sequence("millions")
_ARGUMENTS = ("nsubj", "obj", "iobj", "obl", "nmod", "appos", "vocative", "dislocated")


class Romance(Language):
    grammar: ClassVar[Grammar]
    infinitive_endings: ClassVar[tuple[str, ...]]
    # "de le" -> "du". A treebank's multiword tokens add to these.
    contractions: ClassVar[Mapping[str, str]]

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        self._tags = likeliest_tags(tables.tags)
        self._capitalises_names = "capitalised_names" in tables.lists.get("habits", ())
        self._exceptions = Paradigms(tables.forms)
        # By lemma, or by "-" and an ending; only where a shorter ending would say otherwise.
        self._genders = PackedMap(tables.maps.get("genders", {}))
        self._contractions = {**self.contractions, **tables.maps.get("contractions", {})}

    @abstractmethod
    def conjugate(self, lemma: str, tense: str, number: int) -> str | None:
        """The form at `cells.VERB_CELLS[tense][number]`, or None to have it guessed."""

    @abstractmethod
    def decline(self, lemma: str, tag: str, column: int) -> str: ...

    @abstractmethod
    def personal_form(self, draft: Draft, index: int, agreement: Agreement) -> str | None:
        """A personal pronoun or a possessive; None for any other word."""

    @abstractmethod
    def fit(self, draft: Draft) -> None:
        """Changes words to suit their neighbours, and attaches clitics."""

    def gender_of(self, noun: str) -> str:
        """A name of several words has the gender of its first."""
        noun = noun.lower().strip().partition(" ")[0]
        if found := self._genders.get(noun):
            return found
        for size in range(LONGEST_ENDING, 0, -1):
            if found := self._genders.get("-" + noun[-size:]):
                return found
        return "Masc"

    def choose_cells(self, draft: Draft) -> None:
        tags = draft.tags
        if "" in tags:
            for index, tag in enumerate(tags):
                tags[index] = tag or self._guess_tag(draft, index)
        agreements = Agreements(draft, self.grammar, self.gender_of)
        Verbs(draft, self.grammar, agreements).choose_cells()
        for index, key in enumerate(draft.keys):
            tag = tags[index]
            if not key or tag not in NOMINAL_CELLS:
                continue
            agreement = agreements.own[index]
            if tag in ("PRON", "DET") and (form := self.personal_form(draft, index, agreement)):
                draft.words[index] = form
                continue
            column = agreement.column
            if tag == "NUM" and key.endswith(_MILLIONS):
                feats = draft.tokens[index].feats
                tag, column = "NOUN", 2 * (feats.get("Number", agreements.counted(index)) == "Plur")
            elif (
                tag == "ADJ"
                and key.endswith(self.infinitive_endings)
                and "VerbForm" in draft.tokens[index].feats
            ):
                draft.cells[index] = VERB_CELLS[PARTICIPLE][column]
                continue
            if tag == "NOUN" and column % 2:
                changes = "Gender" in draft.tokens[index].feats and self.gender_of(key) != "Fem"
                column -= not changes
            draft.cells[index] = NOMINAL_CELLS[tag][column]

    def _guess_tag(self, draft: Draft, index: int) -> str:
        key, relation = draft.keys[index], draft.relations[index]
        if relation in _TAG_BY_RELATION:
            return _TAG_BY_RELATION[relation]
        if not key or draft.words[index][0].isupper():
            return "PROPN"
        if draft.child(index, "det") >= 0 or draft.child(index, "nummod") >= 0:
            return "NOUN"
        grammar, known = self.grammar, self._tags.get(key)
        if key in grammar.pronouns or key in grammar.relatives:
            return "PRON"
        if relation == "conj" and draft.tags[draft.heads[index]] in ("NOUN", "ADJ") and known != "VERB":
            return draft.tags[draft.heads[index]]
        if draft.child(index, "cop") >= 0:
            return known if known in ("NOUN", "ADV", "ADP", "PRON") else "ADJ"
        if relation in _ARGUMENTS:
            return known if known in ("PRON", "ADV", "NUM") else "NOUN"
        if key.endswith(self.infinitive_endings) and (
            known in ("", "AUX") or draft.child(index, "nsubj") >= 0
        ):
            return "VERB"
        return known or ("ADJ" if relation == "xcomp" else "NOUN")

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        lemma, key = draft.words[index], draft.keys[index]
        if cell == "NOUN":
            return lemma
        if draft.tags[index] == "PROPN":
            return lemma[0].title() + lemma[1:] if self._capitalises_names and lemma.islower() else lemma
        if _SYMBOL.search(key) or (lemma.isupper() and draft.tags[index] in ("NOUN", "ADJ")):
            return lemma
        form = self._exceptions.form(key, cell) or self.regular(key, cell)
        return form and (lemma if form == key else match_case(form, lemma))

    def regular(self, lemma: str, cell: str) -> str | None:
        row, number = PLACES[cell]
        if row in NOMINAL_CELLS:
            return self.decline(lemma, row, number) if number else lemma
        if (row == INFINITIVE and number == 2) or not lemma.endswith(self.infinitive_endings):
            return lemma
        return self.conjugate(lemma, row, number)

    def finish(self, draft: Draft, contractions: str) -> None:
        """Every contraction is required, so the option changes nothing."""
        space_words(draft)
        self.fit(draft)
        words, fused = draft.words, draft.fused
        for first, second in pairwise(draft.order):
            if draft.tags[first] == "ADP" and may_contract(draft, first, second):
                written = self._contractions.get(f"{words[first].lower()} {words[second].lower()}")
                if written and first not in fused and second not in fused:
                    fused[first], fused[second] = written, None
        capitalise(draft)
        for index, written in fused.items():
            if written and words[index][0].isupper():
                fused[index] = written[0].title() + written[1:]


def may_contract(draft: Draft, first: int, second: int) -> bool:
    """A preposition fuses with an article or its own object, not a verb's: "du train", "de le prendre"."""
    if not (draft.keys[first] and draft.keys[second]):
        return False
    heads, relation = draft.heads, draft.relations[second]
    if relation == "det" or draft.tags[second] == "DET":
        return not (draft.relations[first] == "mark" and draft.relations[heads[second]] == "nsubj")
    is_the_one = draft.key_at(draft.places[second] + 1) == "que" and draft.relations[first] == "case"
    return heads[first] == second or relation == "fixed" or is_the_one
