"""The manual's examples give the replies beside them."""

import json
import re
from pathlib import Path

import pytest

from treeorder import Templates

PAGE = (Path(__file__).parents[3] / "docs" / "sentences.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (\w\w) \| `(.*\{(\w+).*)` \| `(.*)` \| (.*) \|$", PAGE, re.MULTILINE)


def test_every_example_is_read():
    assert len(ROWS) == len(re.findall(r"^\| \w\w \| `", PAGE, re.MULTILINE)) > 0


@pytest.fixture(scope="module")
def templates(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "templates.yaml"
    path.write_text(json.dumps({f"t{at}": {row[0]: row[1]} for at, row in enumerate(ROWS)}))
    return Templates.load(path)


@pytest.mark.parametrize("at", range(len(ROWS)))
def test_an_example(templates, at):
    language, _, slot, value, reply = ROWS[at]
    request = {"language": language, "slots": {slot: json.loads(value)}}
    assert templates.realize(f"t{at}", request).text == reply
