"""Russian: case, agreement and counts from sparse features, with forms from a packed lexicon."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import ClassVar

from treeorder.grammar.phrases import PhraseReading
from treeorder.lang.fusional.cells import open_spelt_counts
from treeorder.lang.fusional.government import Government
from treeorder.lang.fusional.lexicon import Lexicon, fold
from treeorder.lang.ru.agreement import RussianGrammar
from treeorder.lang.ru.conventions import negations, sentence_rules
from treeorder.lang.ru.first_tables import FirstRussian
from treeorder.lang.ru.nominals import choose_nominal_cells
from treeorder.lang.ru.phrases import read_phrase
from treeorder.lang.ru.predicates import Predicates
from treeorder.lang.ru.prepositions import SHORT_FORMS, fit_preposition
from treeorder.lang.ru.tags import guess_tag
from treeorder.tree.model import Convention
from treeorder.words.language import Language
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists


class Russian(Language):
    table_versions = (2,)
    conventions: ClassVar[Mapping[str, Convention]] = {"root": sentence_rules}
    choices = staticmethod(negations)

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        self.lexicon = Lexicon(tables)
        self.government = Government(word_lists(__file__, "government"), tables)
        self.agreement: RussianGrammar = RussianGrammar(self, self.lexicon, self.government)

    def choose_cells(self, draft: Draft) -> None:
        open_spelt_counts(draft)
        for index, key in enumerate(draft.keys):
            if draft.relations[index] in ("case", "fixed"):
                draft.keys[index] = fold(SHORT_FORMS.get(key, key))
            if key in self.agreement.table.selectors and draft.child(index, "nmod") >= 0:
                draft.tags[index] = draft.tags[index] or "DET"
            draft.tags[index] = draft.tags[index] or guess_tag(draft, index, self.lexicon)
        resolver = draft.resolve(self.agreement)
        choose_nominal_cells(draft, resolver, self.government)
        Predicates(draft, self.lexicon, resolver).choose_cells()

    def expresses(self, draft: Draft, index: int, feature: str) -> bool | None:
        """Aspect is a verb's own, and nothing shows definiteness. A lemma such as "раньше" shows its own."""
        key = draft.keys[index]
        is_own = {
            "Degree=Cmp": key.endswith(("е", "ший")),
            "Degree=Sup": key.endswith("ший"),
            "Polarity=Neg": key.startswith(("не", "ни")) and not key.endswith(("ть", "ти", "ся", "й")),
        }
        is_inflected = draft.tags[index] == "VERB" and not re.search("(ть|ти|чь)(ся|сь)?$", key)
        is_shown = is_inflected if feature.startswith("Tense") else is_own.get(feature)
        return True if is_shown or feature.startswith(("Aspect", "Definite")) else None

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        return self.agreement.inflector.look_up(draft, index, cell)

    def join(self, draft: Draft, contractions: str) -> None:
        words = draft.words
        if "ё" not in "".join([token.lemma for token in draft.tokens if token.literal is None]).lower():
            for index in draft.cells:
                words[index] = fold(words[index])
        for index, following in pairwise(draft.order):
            is_preposition = draft.tags[index] == "ADP" and draft.keys[index]
            if is_preposition and not (words[index].lower() in SHORT_FORMS and draft.keys[following]):
                words[index] = fit_preposition(words[index], words[following])

    def read_phrase(self, text: str) -> PhraseReading:
        return read_phrase(self.lexicon, text).reading()


LANGUAGE = Russian
EARLIER = (FirstRussian,)
