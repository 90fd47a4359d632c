"""Writes a bundle's words files."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from treeorder.words.any_language import AnyLanguage
from treeorder.words.registry import RECORD, language_class, record_for
from treeorder.words.tables import GUESSER_FILE, TABLES_FILE
from treeorder_export.packing import seal
from treeorder_export.privacy import scrub
from treeorder_export.treebank import Reference
from treeorder_export.words import any_language
from treeorder_export.words.evidence import Credit, Lessons
from treeorder_export.words.guesser import export_guesser, train_guesser
from treeorder_export.words.recipe import WordsRecipe


def learn_tables(references: Sequence[Reference], language: str, recipe: WordsRecipe) -> Lessons:
    """By `learn` of `lang/<code>/words.py`, or else from the treebank alone."""
    own = f"treeorder_export.lang.{language}"
    has_own = language_class(language) is not AnyLanguage and find_spec(own) and find_spec(f"{own}.words")
    learner = import_module(f"{own}.words") if has_own else any_language
    lessons: Lessons = learner.learn(references, language_class(language), recipe)
    return lessons


def train_words(
    references: Sequence[Reference], language: str, recipe: WordsRecipe, folder: Path, seed: int
) -> list[Credit]:
    """Writes the files into `folder`, and returns the credits for any data from outside the treebank."""
    lessons = learn_tables(references, language, recipe)
    guesser = train_guesser(lessons.examples, lessons.tables, recipe, seed)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / TABLES_FILE).write_bytes(lessons.tables.to_bytes())
    if guesser is None:
        (folder / GUESSER_FILE).unlink(missing_ok=True)
    else:
        (folder / GUESSER_FILE).write_bytes(export_guesser(guesser))
    scrub(folder)
    seal(folder, **{RECORD: lessons.language_code or record_for(language)})
    return lessons.credits
