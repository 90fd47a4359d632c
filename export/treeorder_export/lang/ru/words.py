"""Russian tables: paradigms from the OpenCorpora dictionary."""

from collections.abc import Sequence

from treeorder.lang.ru import Russian
from treeorder.lang.ru.first_tables import FirstRussian
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder_export.lang.fusional.learning import Usage, embedded_lessons, learn_government
from treeorder_export.lang.fusional.packing import pack
from treeorder_export.lang.ru.sources import CREDIT, read_paradigms
from treeorder_export.treebank import Reference
from treeorder_export.words import any_language
from treeorder_export.words.evidence import Lessons
from treeorder_export.words.recipe import WordsRecipe


def learn(references: Sequence[Reference], language: type[Russian], recipe: WordsRecipe) -> Lessons:
    if not recipe.outside_lexicons:
        lessons = any_language.learn(references, FirstRussian, recipe)
        lessons.language_code = {"name": "ru", "tables": 1}
        return lessons
    if recipe.repack_lexicon:
        lessons = Lessons(Tables(lists=pack(read_paradigms(Usage(references)))), [], [CREDIT])
    else:
        lessons = embedded_lessons("ru", [CREDIT])
    learn_government(
        references, language(lessons.tables, UserLexicon()).government, lessons.tables, _own_case
    )
    return lessons


def _own_case(draft: Draft, index: int) -> str:
    """Not a genitive that a count or a negation asks for."""
    case = draft.tokens[index].feats.get("Case", "")
    is_negated = case == "Gen" and draft.has_child(draft.heads[index], "advmod", frozenset({"не"}))
    return "" if is_negated or draft.child(index, "nummod") >= 0 else case
