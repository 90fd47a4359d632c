"""German tables: nouns from Wiktionary, verbs and adjectives from LanguageTool's dictionary."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from treeorder.lang.de import German
from treeorder.words.any_language import AnyLanguage
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder_export.lang.de.sources import CREDITS, read_adjectives, read_nouns, read_verbs
from treeorder_export.lang.fusional.learning import Usage, embedded_lessons, learn_government
from treeorder_export.lang.fusional.packing import pack
from treeorder_export.treebank import Reference
from treeorder_export.words import any_language
from treeorder_export.words.evidence import Lessons
from treeorder_export.words.recipe import WordsRecipe


def learn(references: Sequence[Reference], language: type[German], recipe: WordsRecipe) -> Lessons:
    if not recipe.outside_lexicons:
        lessons = any_language.learn(references, AnyLanguage, recipe)
        lessons.language_code = {"name": "generic", "tables": 1}
        return lessons
    if recipe.repack_lexicon:
        usage, folder = Usage(references), Path(recipe.node_modules)
        paradigms = chain(read_verbs(folder, usage), read_adjectives(folder), read_nouns(usage))
        lessons = Lessons(Tables(lists=pack(paradigms)), [], list(CREDITS))
    else:
        lessons = embedded_lessons("de", list(CREDITS))
    learn_government(
        references, language(lessons.tables, UserLexicon()).government, lessons.tables, _shown_case
    )
    return lessons


def _shown_case(draft: Draft, index: int) -> str:
    """A bare noun does not show its case, so its label is only a guess."""
    shows = draft.tags[index] == "PRON" or draft.child(index, "det") >= 0
    return draft.tokens[index].feats.get("Case", "") if shows else ""
