from math import log2

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from treeorder.errors import TreeOrderError
from treeorder_export.evaluation import Conditions, evaluate
from treeorder_export.metrics import (
    bleu,
    bleu_gain_interval,
    bleu_interval,
    calibration_error,
    dist,
    edit_distance,
    nist,
)
from treeorder_export.treebank import read_references, read_treebank


def conllu(*words):
    return [f"{n}\t{w}\t{w}\t_\t_\t_\t{head}\t{rel}\t_\t_" for n, (w, head, rel) in enumerate(words, 1)]


LIST = conllu(
    ("(", 3, "punct"),
    ("fig", 3, "compound"),
    ("jam", 0, "root"),
    ("tea", 3, "conj"),
    ("rum", 4, "conj"),
    (")", 3, "punct"),
)


def test_hints_are_the_shared_tasks():
    hints = {token.lemma: token.hint for token in read_references(LIST)[0].tree.tokens}
    assert hints == {"(": -2, "fig": -1, "jam": 0, "tea": 1, ")": 2, "rum": 0}


def test_the_gold_order_reaches_no_request():
    references = [read_references(LIST, seed=seed)[0] for seed in range(5)]
    assert len({tuple(token["lemma"] for token in r.request(False)["tokens"]) for r in references}) == 5
    for reference in references:
        assert [reference.forms[index] for index in reference.order] == ["(", "fig", "jam", "tea", "rum", ")"]
        assert {key for token in reference.request(False)["tokens"] for key in token} == {
            "id",
            "head",
            "deprel",
            "lemma",
        }


def test_bleu_ignores_case_and_its_interval_agrees():
    gold, output = [list("abcdef")] * 3, [list("ABCDFE")] * 3
    expected = 100 * (1 * 10 / 16 * 7 / 13 * 4 / 10) ** 0.25
    assert bleu(gold, output) == pytest.approx(expected)
    assert bleu_interval(gold, output) == pytest.approx((expected, expected))


def test_a_gain_is_measured_on_the_same_resamples():
    gold = [list("abcdef"), list("ghijkl"), list("mnopqr")]
    mixed = [gold[0], gold[1][::-1], gold[2]]
    assert bleu_gain_interval(gold, mixed, mixed) == (0, 0)
    low, high = bleu_gain_interval(gold, mixed, gold)
    assert low == 0 < high


@pytest.mark.parametrize(
    ("gold", "output", "expected"),
    [
        (["abcd"], ["ABCD"], 2),  # each word holds two bits, and its successor none
        (["abcd"], ["abxy"], 1),
        (["ab", "ac"], ["ab", "ca"], 1.5 + 0.5),
        (["abc"], ["ab"], log2(3) / 2),  # two thirds of the length halves the score
        (["a", "b"], ["a", "b"], 1),
        (["a"], [""], 0),
    ],
)
def test_nist(gold, output, expected):
    assert nist([list(s) for s in gold], [list(s) for s in output]) == pytest.approx(expected)


def test_dist_counts_characters_over_the_whole_corpus():
    gold, output = [["The", "cat"], ["a"]], [["the", "cart"], []]
    assert dist(gold, output) == pytest.approx(100 * (1 - 2 / 9))


@given(st.text("abé ", max_size=80), st.text("abé ", max_size=80))
def test_edit_distance_agrees_with_nltk(first, second):
    assert edit_distance(first, second) == nltk.edit_distance(first, second)


def test_evaluate_gives_the_three_measures(realizer):
    references = read_references(conllu(("the", 2, "det"), ("dog", 3, "nsubj"), ("bark", 0, "root")))
    scores = evaluate(realizer, references, Conditions())
    assert (scores["exact_order"], scores["nist"], scores["dist"]) == (100, round(log2(3), 2), 100)


def test_calibration_error_weighs_each_bin():
    assert calibration_error([0.95, 0.95, 0.95, 0.25], [True, True, True, True]) == pytest.approx(0.225)


def test_a_perfect_output_scores_what_the_shared_task_gives(shared):
    forms = [
        [r.forms[i] for i in r.order] for r in read_treebank(shared / "treebanks/paper/en_ewt/test.conllu.xz")
    ]
    assert bleu(forms, forms) == pytest.approx(98.94, abs=0.005)


def test_the_embedded_model_keeps_its_dev_scores(realizer, shared):
    dev = read_treebank(shared / "treebanks/ship/en/ewt-dev.conllu.xz")
    hinted, plain = (evaluate(realizer, dev, Conditions(hints=hints)) for hints in (True, False))
    assert hinted["bleu"] >= 90.0
    assert plain["bleu"] >= 88.5
    assert max(hinted["calibration_error"], plain["calibration_error"]) <= 0.05


def test_a_treebank_without_lemmas_is_not_scored():
    lines = ["1\tShe\t_\tPRON\t_\t_\t2\tnsubj\t_\t_", "2\tleft\t_\tVERB\t_\t_\t0\troot\t_\t_"]
    with pytest.raises(TreeOrderError, match="LEMMA is _ for 2 of 2 words"):
        read_references(lines)
