"""Many trees at once, and remembered orders, must answer as a single fresh call does."""

import gc

import pytest

from treeorder import Realizer, TreeOrderError

TREES = [
    "[root have [nsubj you] [obj voucher [amod unused] [nummod 3]] [punct .]]",
    "[root hello]",
    '[root meet [nsubj "Ana"] [obj "Raj"] [obl "12" [case at]] [obl "34" [case at]]]',
    "[root live [advmod where] [aux do] [nsubj you] [punct ?]]",
    "[root bark Odd=Yes [nsubj dog [det the]]]",
]


def body(result):
    return result.to_dict() | {"elapsed_ms": 0}


@pytest.mark.parametrize("method", ["realize", "linearize"])
def test_many_equal_one_by_one(realizer, method):
    requests = [{"tree": tree, "n_best": count} for tree in TREES for count in (1, 3)] * 30
    found = getattr(realizer, f"{method}_many")(requests)
    assert list(map(body, found)) == [body(getattr(realizer, method)(each)) for each in requests]


def test_a_bad_request_fails_alone(realizer):
    late = {"tree": TREES[0], "strict": True, "time_limit_ms": 1e-6}
    first, bad, slow, last = realizer.realize_many(
        [{"tree": TREES[0]}, {"tree": "["}, late, {"tree": TREES[3]}]
    )
    assert (first.text, last.text) == ("You have 3 unused vouchers.", "Where do you live?")
    assert isinstance(bad, TreeOrderError)
    assert slow.code == "timeout"
    assert realizer.realize_many([]) == []
    assert gc.isenabled()


def test_a_tree_does_not_wait_for_the_search_of_a_later_one(realizer, monkeypatch):
    searches = []  # Each takes a minute on this clock, and finds nothing.
    monkeypatch.setattr("treeorder.order.routing.route", lambda *problem, **limits: searches.append(60))
    monkeypatch.setattr("treeorder.result.monotonic", lambda: sum(searches))
    requests = [{"tree": TREES[0], "strict": True}, {"tree": TREES[0], "solver": "ortools"}]
    quick, slow = realizer.linearize_many(requests, started=[0, 0])
    assert quick.elapsed_ms == 0 < slow.elapsed_ms


@pytest.fixture(scope="module")
def remembering():
    return Realizer.load("en", cache_size=50)


@pytest.mark.parametrize("tree", [tree for tree in TREES if tree.count("[") > 1])
def test_a_repeat_is_remembered_with_its_warnings(realizer, remembering, tree):
    request = {"tree": tree, "n_best": 3}
    first, second = remembering.realize(request), remembering.realize(request)
    assert (first.cached, second.cached) == (False, True)
    assert body(second) == body(realizer.realize(request))


def test_what_decides_the_order_is_part_of_the_key(remembering):
    def tokens(head, other):
        return [
            {"id": head, "head": 0, "lemma": "sleep"},
            {"id": other, "head": head, "deprel": "nsubj", "lemma": "cat"},
        ]

    assert remembering.linearize({"tokens": tokens(1, 2)}).order == [2, 1]
    renumbered = remembering.linearize({"tokens": tokens(8, 5)})
    assert (renumbered.order, renumbered.cached) == ([5, 8], True)
    assert remembering.linearize({"tokens": tokens(1, 2), "constraints": [[1, 2]]}).order == [1, 2]


def test_a_late_answer_is_not_remembered(remembering):
    request = {"tree": "[root leave [nsubj bus [det the]] [advmod soon]]"}
    assert remembering.realize(request | {"time_limit_ms": 1e-6}).fallback == "timeout"
    assert not remembering.realize(request).cached


def test_the_cache_forgets_what_was_used_longest_ago():
    small = Realizer.load("id", cache_size=2)
    requests = [{"tree": f"[root makan [nsubj {subject}]]"} for subject in "abacab"]
    assert [small.linearize(request).cached for request in requests] == [
        False,
        False,
        True,
        False,
        True,
        False,
    ]


def test_rerank_without_a_reranker_warns():
    result = Realizer.load("id").linearize({"tree": "[root makan [nsubj saya]]", "rerank": True})
    assert (result.text, [warning.code for warning in result.warnings]) == ("saya makan", ["no_reranker"])
