"""A bundle of format 3 that 1.2.0 made, and what it said with it. Never remake them."""

import json
from pathlib import Path

import pytest

from treeorder import Realizer

FROZEN = Path(__file__).parent / "release-1.2.0"
ANSWERS = [json.loads(line) for line in (FROZEN / "answers.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="module")
def frozen():
    return Realizer.load(FROZEN / "gsw")


@pytest.mark.parametrize("answer", ANSWERS, ids=range(len(ANSWERS)))
def test_the_sentences_are_the_same(frozen, answer):
    result = frozen.linearize(answer["request"])
    assert [each.text for each in (result, *result.alternatives)] == answer["texts"]


def test_they_are_the_same_in_a_batch(frozen):
    results = frozen.linearize_many([answer["request"] for answer in ANSWERS])
    assert [result.text for result in results] == [answer["texts"][0] for answer in ANSWERS]
