"""Agreement that a planner leaves out: articles of plurals, parts of wholes, and words that count."""

import functools
from pathlib import Path

import pytest

from treeorder import Realizer

ROWS = Path(__file__).with_name("sparse_trees.txt").read_text("utf-8").splitlines()[1:]
load = functools.cache(Realizer.load)


@pytest.mark.parametrize("row", ROWS, ids=range(len(ROWS)))
def test_words_agree_without_stated_features(row):
    tree, *accepted = row[3:].split(" | ")
    assert load(row[:2]).realize({"tree": tree}).text in accepted


@pytest.mark.parametrize("rerank", [False, True])
def test_the_article_of_a_plural_keeps_its_token_and_has_no_letters(rerank):
    tree = "[root wait [nsubj guest Number=Plur [det a] [amod new]] [advmod here] [punct .]]"
    result = load("en").realize({"tree": tree, "rerank": rerank, "n_best": 2})
    assert result.text == "New guests wait here."
    assert [result.text[word.start : word.end] for word in result.tokens[:2]] == ["", "New"]
