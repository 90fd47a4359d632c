"""English: infers what sparse input leaves out, then fits articles and clitics to their neighbours."""

from collections.abc import Mapping, Set
from typing import ClassVar

from treeorder.grammar.phrases import PhraseReading
from treeorder.lang.en.agreement import EnglishGrammar
from treeorder.lang.en.articles import Articles
from treeorder.lang.en.clause_order import clause_choices
from treeorder.lang.en.clitics import attach_clitics
from treeorder.lang.en.conventions import CONVENTIONS
from treeorder.lang.en.displacement import settle
from treeorder.lang.en.forms import Forms, describe_cell
from treeorder.lang.en.meaning import is_shown
from treeorder.lang.en.nominals import inflect_nominals
from treeorder.lang.en.tags import guess_tags
from treeorder.lang.en.verbs import inflect_verbs
from treeorder.tree.model import Convention
from treeorder.words.language import Language
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon


class English(Language):
    conventions: ClassVar[Mapping[str, Convention]] = CONVENTIONS
    choices = staticmethod(clause_choices)
    settle = staticmethod(settle)

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        ranked = {tuple(tags.split()): lemmas for tags, lemmas in tables.tags.items()}
        self.tags = {lemma: tags for tags, lemmas in ranked.items() for lemma in lemmas}
        self.forms = Forms(tables, self.tags)
        self.articles = Articles(tables, own, self.tags)
        self.agreement: EnglishGrammar = EnglishGrammar(self)
        self._active_verbs = frozenset(tables.lists.get("active_verbs", ()))
        self._contraction_weights = tables.weights.get("contractions", {})

    def choose_cells(self, draft: Draft) -> None:
        if "" in draft.tags:
            guess_tags(draft, self.tags)
        resolver = draft.resolve(self.agreement)
        inflect_nominals(draft, resolver, self.forms)
        inflect_verbs(draft, resolver, self._active_verbs)

    def describe(self, cell: str) -> Set[str]:
        return describe_cell(cell)

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        return self.forms.look_up(draft, index, cell)

    def expresses(self, draft: Draft, index: int, feature: str) -> bool | None:
        return is_shown(draft, index, feature, self.forms)

    def read_phrase(self, text: str) -> PhraseReading:
        return self.forms.read_phrase(text)

    def inflect_phrase(self, text: str, number: str) -> str:
        return self.forms.inflect_phrase(text, number)

    def finish(self, draft: Draft, contractions: str) -> None:
        self.articles.choose(draft)
        attach_clitics(draft, contractions, self._contraction_weights)
        super().finish(draft, contractions)


LANGUAGE = English
