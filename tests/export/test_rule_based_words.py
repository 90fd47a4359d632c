"""What Japanese, Indonesian and Hindi learn, where rules do the rest."""

import pytest

from treeorder_export.treebank import read_references
from treeorder_export.words.recipe import WordsRecipe
from treeorder_export.words.training import learn_tables


def learned(language, word, times):
    """From sentences of one word: its form, lemma, tag and features."""
    form, lemma, tag, feats = word.split()
    lines = ["\t".join(["1", form, lemma, tag, "_", feats, "0", "root", "_", "_"]), ""] * times
    lessons = learn_tables(read_references(lines, language), language, WordsRecipe())
    assert not lessons.examples
    return {cell: forms for cell, forms in lessons.tables.forms.items() if forms}


@pytest.mark.parametrize(
    ("language", "word", "times", "forms"),
    [
        ("ja", "わから 分かる VERB _", 2, {"VERB": {"分かる": "わかる"}}),
        ("ja", "わから 分かる VERB _", 1, {}),
        ("ja", "辞める 止める VERB _", 3, {}),
        ("ja", "取れる 取る VERB _", 3, {}),
        ("id", "bangunan bangun NOUN Number=Sing", 3, {"NOUN|Number=Sing": {"bangun": "bangunan"}}),
        ("id", "perbankan bank NOUN Number=Sing", 1, {}),
        ("id", "dibatalkan batal VERB Voice=Pass", 1, {"VERB|Voice=Pass": {"batal": "dibatalkan"}}),
        ("hi", "रातें रात NOUN Gender=Fem", 2, {"NOUN|Gender=Fem": {"रात": "रात"}}),
        ("hi", "बड़े बडा ADJ _", 1, {"": {"बडा": "बड़ा"}}),
    ],
)
def test_only_what_is_well_attested_is_kept(language, word, times, forms):
    assert learned(language, word, times) == forms
