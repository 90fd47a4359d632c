"""Edit rules, and the guesser's export."""

import numpy as np
import pytest
import torch

from treeorder.bundle.sessions import open_session
from treeorder.words.guesser import Encoder, Guesser
from treeorder.words.tables import Tables
from treeorder_export.research.compare_guessers import Seq2Seq
from treeorder_export.words import WordsRecipe
from treeorder_export.words.evidence import Example
from treeorder_export.words.guesser import export_guesser, find_edit, train_guesser

STEMS = [first + vowel + last for first in "bdklmt" for vowel in "aiu" for last in ("r", "n", "y")]
EXAMPLES = [Example(s, "Number=Plur", s[:-1] + "ies" if s[-1] == "y" else s + "s") for s in STEMS] + [
    Example(stem, "Tense=Past", "ge" + stem + "t") for stem in STEMS
]


@pytest.fixture(scope="module")
def trained():
    tables = Tables()
    return train_guesser(EXAMPLES, tables, WordsRecipe(guesser_steps=80, guesser_width=32), 0), tables


@pytest.mark.parametrize(
    ("lemma", "form", "other", "its_form"),
    [
        ("cat", "cats", "dog", "dogs"),
        ("city", "cities", "pony", "ponies"),
        ("stop", "stopped", "grab", "grabbed"),
        ("machen", "gemacht", "lachen", "gelacht"),
        ("city", "cities", "dog", None),
        ("city", "cities", "y", None),
    ],
)
def test_an_edit_carries_over_to_other_lemmas(lemma, form, other, its_form):
    edit = find_edit(lemma, form)
    assert edit.apply(lemma) == form
    assert edit.apply(other) == its_form


def test_words_with_no_stem_in_common_have_no_edit():
    assert find_edit("go", "went") is None


@pytest.mark.parametrize("lemmas", [["a"], ["x" * 2000, "東京"], STEMS])
def test_the_graph_scores_as_torch_does(trained, lemmas):
    model, tables = trained
    inputs = Encoder(tables.letters, tables.features).encode(
        [(lemma, "Number=Plur|New=Yes") for lemma in lemmas]
    )
    expected = model(torch.from_numpy(inputs["letters"]), torch.from_numpy(inputs["features"]))
    scores = open_session(export_guesser(model)).run(None, inputs)[0]
    np.testing.assert_allclose(scores, expected.detach().numpy(), atol=1e-4)


def test_the_guesser_inflects_new_lemmas_and_keeps_their_capitals(trained):
    model, tables = trained
    requests = [("Nuy", "Number=Plur"), ("nar", "Number=Plur"), ("nin", "Tense=Past")]
    assert Guesser(export_guesser(model), tables).guess(requests) == ["Nuies", "nars", "genint"]


def test_the_baseline_can_learn_its_examples():
    torch.manual_seed(0)
    examples = [EXAMPLES[0], EXAMPLES[-1]]
    model = Seq2Seq(examples, width=16)
    model.fit(examples, steps=120)
    assert model.guess([example[:2] for example in examples]) == [example.form for example in examples]
