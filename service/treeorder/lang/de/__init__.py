"""German: case, agreement and verb forms from sparse features, with forms from a packed lexicon."""

import re
from collections.abc import Mapping
from typing import ClassVar

from treeorder.grammar.phrases import PhraseReading
from treeorder.lang.de import forms
from treeorder.lang.de.agreement import GermanGrammar
from treeorder.lang.de.clauses import MODALS, read_clauses
from treeorder.lang.de.conventions import sentence_rules, verb_second
from treeorder.lang.de.inflection import inflect
from treeorder.lang.de.joining import contract, place_particles
from treeorder.lang.de.nominals import Nominals
from treeorder.lang.de.nouns import read_phrase
from treeorder.lang.de.tags import guess_tag
from treeorder.lang.de.verbs import choose_verb_cells
from treeorder.lang.fusional.cells import open_spelt_counts
from treeorder.lang.fusional.government import Government
from treeorder.lang.fusional.lexicon import Lexicon
from treeorder.tree.model import Convention
from treeorder.words.language import Language
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists


class German(Language):
    conventions: ClassVar[Mapping[str, Convention]] = {"root": sentence_rules}
    choices = staticmethod(verb_second)
    agreement: GermanGrammar

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        self.lexicon = Lexicon(tables, word_lists(__file__).sequence("corrections"))
        self.government = Government(word_lists(__file__, "government"), tables)
        self.agreement = GermanGrammar(self, self.lexicon, self.government)

    def choose_cells(self, draft: Draft) -> None:
        open_spelt_counts(draft)
        clauses = read_clauses(draft.tree)
        for index, tag in enumerate(draft.tags):
            tag = draft.tags[index] = tag or guess_tag(draft, index, self.lexicon, clauses)
            degree = draft.feats[index].get("Degree") if tag == "ADV" else None
            if degree in ("Cmp", "Sup") and draft.keys[index]:
                draft.cells[index] = f"ADV|Degree={degree}"
        resolver = draft.resolve(self.agreement)
        Nominals(draft, resolver, self.lexicon).choose_cells(self.government)
        choose_verb_cells(draft, clauses, resolver)

    def expresses(self, draft: Draft, index: int, feature: str) -> bool | None:
        """Only a subjunctive that differs from the past shows a condition: "käme", but not "kaufte"."""
        name, _, degree = feature.partition("=")
        if feature == "Mood=Cnd":
            verbs = (index, *draft.dependents(index, "aux", "cop"))
            return any(_is_subjunctive(draft.keys[verb], draft.words[verb]) for verb in verbs) or None
        is_graded = name == "Degree" and forms.has_degree(self.lexicon, draft.keys[index], degree)
        return is_graded or None

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        return inflect(self.lexicon, draft, index, cell)

    def join(self, draft: Draft, contractions: str) -> None:
        """The usual contractions are grammar. Only "always" adds those of speech, such as "fürs"."""
        _space_low_quotes(draft)
        place_particles(draft, self.lexicon, read_clauses(draft.tree))
        contract(draft, contractions == "always")

    def read_phrase(self, text: str) -> PhraseReading:
        return read_phrase(self.lexicon, text).reading()


def _is_subjunctive(lemma: str, form: str) -> bool:
    has_umlaut = re.search("[äöü]", form) and not re.search("[äöü]", lemma)
    return bool(has_umlaut) or (lemma in MODALS and form != lemma)


def _space_low_quotes(draft: Draft) -> None:
    """After „ the mark “ closes."""
    is_open = False
    for index in draft.order if "„" in draft.keys else ():
        key = draft.keys[index]
        if key == "“" and is_open:
            draft.joined.add(index)
            if draft.relations[draft.next(index)] != "punct":
                draft.joined.discard(draft.next(index))
        is_open = key == "„" or (is_open and key != "“")


LANGUAGE = German
