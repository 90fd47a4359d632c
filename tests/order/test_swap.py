import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from treeorder.order.swap import apply_swaps


@given(st.integers(2, 9).flatmap(lambda size: st.permutations(range(size))))
def test_the_oracles_scores_reach_any_order(target):
    place = np.argsort(target)
    assert apply_swaps(sorted(target), np.subtract.outer(place, place), 0.0, ()) == list(target)


@given(st.integers(0, 10**6))
def test_any_scores_end_in_a_permutation_that_keeps_its_pairs(seed):
    kept = {(0, 5), (2, 3), (3, 7)}
    order = apply_swaps(list(range(8)), np.random.default_rng(seed).normal(0.5, size=(8, 8)), 0.0, [kept])
    assert sorted(order) == list(range(8))
    assert all(order.index(a) < order.index(b) for a, b in kept)


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        (
            "[root want [aux do] [nsubj you] [xcomp cook [mark to] [obj what]] [punct ?]]",
            "What do you want to cook?",
        ),
        (
            "[root plan [aux do] [nsubj she] [xcomp paint [mark to] [obj wall [det which]]] [punct ?]]",
            "Which wall does she plan to paint?",
        ),
        ("[root wait [aux be] [nsubj they] [obl who [case for]] [punct ?]]", "Who are they waiting for?"),
    ],
)
def test_question_words_are_fronted_across_arcs(realizer, tree, text):
    assert realizer.realize({"tree": tree}).text == text
    assert realizer.realize({"tree": tree, "swap": False}).text != text
