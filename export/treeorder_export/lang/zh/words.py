"""Learns which Chinese words have a plural or a negative form. Nothing is left to guess."""

from collections.abc import Sequence

from treeorder.lang.zh import Chinese
from treeorder_export.treebank import Reference
from treeorder_export.words import any_language
from treeorder_export.words.evidence import Lessons
from treeorder_export.words.recipe import WordsRecipe


def learn(references: Sequence[Reference], language: type[Chinese], recipe: WordsRecipe) -> Lessons:
    tables = any_language.learn(references, language, recipe).tables
    tables.forms = {
        cell: forms for cell, forms in tables.forms.items() if "Number=Plur" in cell or "Polarity=Neg" in cell
    }
    return Lessons(tables, [])
