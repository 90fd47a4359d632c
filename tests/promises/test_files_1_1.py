"""A bundle of format 2 and templates that 1.1.0 made, and what it said with them. Never remake them."""

import json
from pathlib import Path

import pytest

from treeorder import Realizer, Templates

FROZEN = Path(__file__).parent / "release-1.1.0"
ANSWERS = [json.loads(line) for line in (FROZEN / "answers.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="module")
def frozen():
    return Realizer.load(FROZEN / "gsw")


@pytest.fixture(scope="module")
def templates(realizer):
    return Templates.load(FROZEN / "templates.yaml", [realizer])


@pytest.mark.parametrize("answer", ANSWERS, ids=range(len(ANSWERS)))
def test_the_sentences_are_the_same(frozen, templates, answer):
    request = answer["request"]
    result = (
        templates.realize(answer["template"], request) if "template" in answer else frozen.realize(request)
    )
    assert [each.text for each in (result, *result.alternatives)] == answer["texts"]


def test_its_parser_still_reads(frozen):
    (sentence,) = frozen.parse({"text": "Der Hund wartet hier."})["sentences"]
    assert [token["head"] for token in sentence["request"]["tokens"]] == [2, 3, 0, 3, 3]
