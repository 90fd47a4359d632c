"""Writes an ordered tree as a sentence."""

import logging
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from treeorder.bundle import Bundle
from treeorder.errors import Notice, TreeOrderError
from treeorder.tree.model import Tree
from treeorder.words.guesser import Guesser
from treeorder.words.language import Language
from treeorder.words.meaning import check_meaning
from treeorder.words.registry import class_of
from treeorder.words.sentence import Draft, Span
from treeorder.words.tables import GUESSER_FILE, TABLES_FILE, Tables
from treeorder.words.user_lexicon import UserLexicon

# Changes the inflected words, before they are fitted to their neighbours.
WordEdit = Callable[[Draft, Language], None]

_AGREEMENT = frozenset({"Animacy", "Gender", "Number", "Person"})


class Surface(NamedTuple):
    """A sentence. `words` and `spans` go by position in the order; a span counts code points of `text`.

    With any `refusals`, the text may say something untrue, and is fit only for scoring.
    """

    text: str
    words: list[str]
    spans: list[Span]
    warnings: list[Notice]
    refusals: list[Notice]


class Writer:
    def __init__(self, bundle: Bundle, lexicon: Path | None = None) -> None:
        self.bundle = bundle
        self.lexicon = UserLexicon() if lexicon is None else UserLexicon.read(lexicon, [bundle.path])
        for warning in self.lexicon.warnings:
            logging.getLogger(__name__).warning(warning)
        self.language: Language | None = None
        self._guesser: Guesser | None = None
        if bundle.has(TABLES_FILE):
            tables = Tables.read(bundle)
            self.language = class_of(bundle)(tables, self.lexicon)
            if tables.edits:
                self._guesser = Guesser(bundle.file(GUESSER_FILE), tables)

    def write(
        self,
        tree: Tree,
        order: Sequence[int],
        contractions: str,
        genders: Mapping[str, str] | None = None,
        edit: WordEdit | None = None,
    ) -> Surface:
        """Writes a sentence. `order` holds token indices; `contractions` is "never", "always" or "natural".

        `genders` has the speaker's under "1" and the listener's under "2".
        """
        language = self.language
        if language is None:
            message = f"the bundle {self.bundle.name} has no {TABLES_FILE}: it can linearize but not realize"
            raise TreeOrderError("cannot_realize", message)
        draft = self._inflected(language, Draft(tree, order, genders))
        if edit:
            edit(draft, language)
        check_meaning(draft, language)
        language.finish(draft, contractions)
        if "goeswith" in tree.relations:
            _join_split_words(draft)
        text, spans = draft.lay_out()
        return Surface(text, [draft.words[index] for index in order], spans, draft.warnings, draft.refusals)

    def forms(self, tree: Tree, order: Sequence[int]) -> list[str]:
        """Returns each token's form before it is fitted to its neighbours; with no tables, its lemma."""
        draft = Draft(tree, order)
        return (self._inflected(self.language, draft) if self.language else draft).words

    def _inflected(self, language: Language, draft: Draft) -> Draft:
        language.choose_cells(draft)
        if self.lexicon:
            self._use_own_forms(language, draft)
        self._inflect(language, draft)
        return draft

    def _use_own_forms(self, language: Language, draft: Draft) -> None:
        for index, token in enumerate(draft.tokens):
            if token.literal is None and (token.lemma in self.lexicon or draft.keys[index] in self.lexicon):
                cell = draft.cells.get(index, "")
                features = {*language.describe(cell), draft.tags[index]}
                # An English past has no person, yet an entry may ask for the one that the word states.
                undecided = _AGREEMENT - {feature.partition("=")[0] for feature in features}
                features.update(pair for pair in token.feats.pairs if pair.partition("=")[0] in undecided)
                form = self.lexicon.form(token.lemma, features, inflected="=" in cell)
                if form is not None:
                    draft.words[index] = form
                    draft.cells.pop(index, None)

    def _inflect(self, language: Language, draft: Draft) -> None:
        words = draft.words
        unknown = []
        for index, cell in draft.cells.items():
            form = language.look_up(draft, index, cell)
            if form is None:
                unknown.append(index)
            else:
                words[index] = form
        if unknown:
            requests = [(words[index], draft.cells[index]) for index in unknown]
            forms = self._guesser.guess(requests) if self._guesser else [lemma for lemma, _ in requests]
            for index, form in zip(unknown, forms, strict=True):
                draft.warn_guessed_form(index, form)
                words[index] = form


def _join_split_words(draft: Draft) -> None:
    """In "spel ling", the first part has the lemma of the whole word, so the others are not written."""
    for index, relation in enumerate(draft.relations):
        part, whole = draft.keys[index], draft.keys[draft.heads[index]]
        is_typo = "Typo" in draft.feats[draft.heads[index]]
        if relation == "goeswith" and part and (part == "_" or (is_typo and part in whole[1:])):
            draft.words[index] = ""
            draft.absorbed.add(index)
