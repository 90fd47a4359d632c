import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from graphlib import CycleError, TopologicalSorter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treeorder import TreeOrderError

# Few words, so that twins are common.
WORDS = [("nmod", "cat"), ("nmod", "dog"), ("conj", "cat"), ("punct", ","), ("obj", "what"), ("punct", "(")]
ANSWER = "[root send [aux will] [nsubj we] [obj parcel [det the]] [obl:unmarked tomorrow] [punct .]]"


@st.composite
def requests(draw):
    tokens = [{"id": 1, "head": 0, "lemma": "see"}]
    for id_ in range(2, draw(st.integers(1, 11)) + 1):
        deprel, lemma = draw(st.sampled_from(WORDS))
        tokens.append({"id": id_, "head": draw(st.integers(1, id_ - 1)), "lemma": lemma, "deprel": deprel})
    ids = st.integers(1, len(tokens))
    constraints = draw(st.lists(st.lists(ids, min_size=2, max_size=2), max_size=6))
    if draw(st.booleans()):
        rank = draw(st.permutations(range(len(tokens) + 1)))
        constraints = [sorted(pair, key=rank.__getitem__) for pair in constraints if pair[0] != pair[1]]
    options = {"swap": st.booleans(), "n_best": st.sampled_from([1, 4]), "solver": st.just("ortools")}
    return {"tokens": tokens, "constraints": constraints, **draw(st.fixed_dictionaries({}, optional=options))}


def has_cycle(constraints):
    sorter = TopologicalSorter()
    for before, after in constraints:
        sorter.add(after, before)
    try:
        sorter.prepare()
    except CycleError:
        return True
    return False


def broken(order, constraints):
    return {(a, b) for a, b in constraints if order.index(a) >= order.index(b)}


def shaped(size, head):
    return {
        "tokens": [{"id": n, "head": head(n), "lemma": f"w{n}", "deprel": "nmod"} for n in range(1, size + 1)]
    }


@settings(max_examples=400)
@given(requests(), st.booleans())
def test_every_answer_is_a_permutation_and_violated_is_true(realizer, body, late):
    result = realizer.linearize(body | ({"time_limit_ms": 1} if late else {}), started=time.monotonic() - 1)
    lemmas = {token["id"]: token["lemma"] for token in body["tokens"]}
    for candidate in (result, *result.alternatives):
        assert sorted(candidate.order) == sorted(lemmas)
        assert [candidate.text[t.start : t.end] for t in candidate.tokens] == [
            lemmas[n] for n in candidate.order
        ]
        assert has_cycle(body["constraints"]) or not broken(candidate.order, body["constraints"])
    assert sorted(map(tuple, result.violated)) == sorted(broken(result.order, body["constraints"]))
    expected = "unsatisfiable" if has_cycle(body["constraints"]) else None
    assert result.fallback == ("timeout" if late and len(lemmas) > 1 else expected)


@settings(max_examples=400)
@given(requests(), st.integers(0, 99))
def test_renumbering_and_shuffling_change_no_text(realizer, body, seed):
    chance, size = random.Random(seed), len(body["tokens"])
    ids = [0, *chance.sample(range(1, 1000), size)]
    tokens = [t | {"id": ids[t["id"]], "head": ids[t["head"]]} for t in chance.sample(body["tokens"], size)]
    constraints = [[ids[a], ids[b]] for a, b in reversed(body["constraints"])]
    results = [realizer.realize(b) for b in (body, body | {"tokens": tokens, "constraints": constraints})]
    first, second = ([(c.text, c.confidence) for c in (result, *result.alternatives)] for result in results)
    assert first == second


def test_the_response_has_the_contracts_fields(realizer):
    body = realizer.realize({"tree": "[root bark Tense=Past [nsubj dog Number=Plur [det the]]]"}).to_dict()
    assert 0.5 < body.pop("confidence") <= 1
    assert body.pop("elapsed_ms") > 0
    assert body == {
        "order": [3, 2, 1],
        "text": "The dogs barked",
        "tokens": [
            {"id": 3, "word": "The", "start": 0, "end": 3},
            {"id": 2, "word": "dogs", "start": 4, "end": 8},
            {"id": 1, "word": "barked", "start": 9, "end": 15},
        ],
        "alternatives": [],
        "fallback": None,
        "violated": [],
        "added": [],
        "warnings": [],
        "model": realizer.model,
    }


@pytest.mark.parametrize("solver", ["auto", "ortools", "gls"])
def test_each_solver_meets_constraints(realizer, solver):
    assert realizer.realize({"tree": ANSWER, "solver": solver}).text == "We will send the parcel tomorrow."
    fronted = realizer.realize({"tree": ANSWER, "solver": solver, "constraints": [[6, 3]]})
    assert fronted.text == "Tomorrow we will send the parcel."


def test_constraints_on_a_cycle_are_dropped_and_the_rest_kept(realizer):
    body = {"tree": ANSWER, "constraints": [[2, 3], [3, 2], [6, 3]]}
    result = realizer.realize(body)
    assert (result.text, result.fallback) == ("Tomorrow we will send the parcel.", "unsatisfiable")
    assert result.violated == [[2, 3]]
    with pytest.raises(TreeOrderError, match="cycle") as refusal:
        realizer.realize(body | {"strict": True})
    assert (refusal.value.code, refusal.value.status) == ("unsatisfiable", 422)


def test_strict_refuses_a_late_answer(realizer):
    with pytest.raises(TreeOrderError) as refusal:
        realizer.linearize({"tree": ANSWER, "strict": True, "time_limit_ms": 5}, started=time.monotonic() - 1)
    assert refusal.value.status == 504


def test_a_constraint_that_crosses_arcs_moves_the_whole_phrase(realizer):
    tree = "[root arrive Tense=Past [nsubj letter [det a] [nmod bank [case from] [det the]]] [punct .]]"
    result = realizer.realize({"tree": tree, "constraints": [[2, 1], [1, 4]], "swap": False})
    assert (result.text, result.fallback, result.confidence) == (
        "A letter arrived from the bank.",
        None,
        None,
    )


def test_written_order_is_kept_but_yields_to_constraints(realizer):
    for a, b in (("pear", "plum"), ("plum", "pear")):
        tree = f"[root fig [conj {a}] [conj {b}]]"
        assert realizer.linearize({"tree": tree}).text == f"fig {a} {b}"
        result = realizer.linearize({"tree": tree, "constraints": [[3, 2]]})
        assert (result.text, result.violated, result.fallback) == (f"fig {b} {a}", [], None)


def test_alternatives_are_distinct_ranked_and_share_one_probability(realizer):
    result = realizer.realize({"tree": ANSWER, "n_best": 20})
    chances = [candidate.confidence for candidate in (result, *result.alternatives)]
    assert len({result.text, *(other.text for other in result.alternatives)}) == len(chances) == 20
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) <= 1
    assert result.alternatives[0].text == "Tomorrow we will send the parcel."


def test_unknown_words_are_ordinary_and_unknown_labels_warn(realizer):
    result = realizer.linearize({"tree": "[root blorf Flavour=Mint [nsubj:odd zqxv [det the]]]"})
    assert result.text == "the zqxv blorf"
    assert [(w.code, w.token) for w in result.warnings] == [("unknown_feature", 1), ("unknown_subtype", 2)]


@pytest.mark.parametrize(
    ("option", "code"),
    [({"language": "xx"}, "unknown_language"), ({"scope": "sentence"}, "unsupported_scope")],
)
def test_what_the_model_lacks_is_refused(realizer, option, code):
    with pytest.raises(TreeOrderError) as refusal:
        realizer.linearize({"tree": ANSWER, **option})
    assert refusal.value.code == code


@pytest.mark.parametrize("size", [20, 512])
@pytest.mark.parametrize(
    "head", [lambda n: n - 1, lambda n: min(n - 1, 1), lambda n: n // 2, lambda n: min(n - 1, 256)]
)
def test_any_shape_up_to_the_limit(realizer, size, head):
    wanted = random.Random(0).sample(range(1, size + 1), size)
    body = shaped(size, head)
    assert sorted(realizer.realize(body).order) == sorted(wanted)
    assert (
        realizer.linearize(body | {"constraints": [wanted[at : at + 2] for at in range(size - 1)]}).order
        == wanted
    )


def test_a_subtree_too_large_to_search_says_so(realizer):
    result = realizer.linearize(shaped(100, lambda n: min(n - 1, 1)))
    assert ([(w.code, w.token) for w in result.warnings], result.confidence) == ([("large_subtree", 1)], None)


def test_threads_can_share_a_realizer(realizer):
    bodies = [shaped(size, lambda n: n // 3 or n - 1) for size in range(1, 40)]
    with ThreadPoolExecutor(4) as pool:
        assert [r.text for r in pool.map(realizer.realize, bodies)] == [
            realizer.realize(b).text for b in bodies
        ]


def test_the_realizer_loads_neither_fastapi_nor_torch():
    code = "import sys, treeorder; treeorder.Realizer.load('en').warm_up(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "onnxruntime" in modules
    assert not {"fastapi", "torch", "treeorder_export"} & {*modules}
