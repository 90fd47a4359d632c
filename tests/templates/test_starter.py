import json
import re
from pathlib import Path

import pytest

from treeorder.cli import main

CASES = [
    json.loads(line) for line in Path(__file__).with_name("starter_cases.jsonl").read_text().splitlines()
]


@pytest.fixture
def printed(capsys):
    assert main(["starter"]) == 0
    return capsys.readouterr().out


def test_each_template_says_what_it_should(load, printed):
    templates = load(printed)
    results = [templates.realize(case["template"], case["request"]) for case in CASES]
    assert [result.text for result in results] == [case["accept"][0] for case in CASES]
    assert [warning for result in results for warning in result.warnings] == []


def test_each_template_has_a_comment_that_is_a_case(load, printed):
    shown = {name: text for text, name in re.findall(r"^# (.+)\n(\w+):", printed, re.MULTILINE)}
    assert shown.keys() == set(load(printed))
    assert set(shown.items()) <= {(case["template"], case["accept"][0]) for case in CASES}
