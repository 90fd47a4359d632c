"""Every example gives what it should, with no warning, in every embedded language."""

import pytest

from treeorder.bundle import find_bundles
from treeorder.realizers import Realizers
from treeorder.server.playground.filling import fill_typed
from treeorder.server.playground.page import read_examples
from treeorder.server.playground.reading import read_typed
from treeorder.templates.inline import Filler

REALIZERS = Realizers()


def examples(kind):
    return [
        pytest.param(language, example, id=f"{language}: {example['name']}")
        for language, kinds in read_examples().items()
        for example in kinds[kind]
    ]


def test_each_language_has_both_kinds():
    kinds = {language: set(kinds) for language, kinds in read_examples().items()}
    assert kinds == {language: {"sentence", "tree"} for language in find_bundles()}


@pytest.mark.parametrize(("language", "example"), examples("sentence"))
def test_a_sentence(language, example):
    filled = fill_typed(example | {"language": language}, REALIZERS, Filler(REALIZERS))
    assert filled["text"] == example["says"]


@pytest.mark.parametrize(("language", "example"), examples("tree"))
def test_a_tree(language, example):
    (typed,) = read_typed(example | {"language": language}, REALIZERS)["trees"]
    result = REALIZERS.get(language).realize(typed["request"])
    assert (result.text, result.warnings, typed["notes"]) == (example["says"], [], [])
    assert sorted(arc["id"] for arc in typed["arcs"]) == sorted(result.order)
