"""The examples in the pages about templates say what the pages claim."""

import json
import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
ROW = re.compile(r"\| `(\[root .*\])` \|(?: `(\{.*\})` \|)? ([^|]+) \|$", re.MULTILINE)
ROWS = ROW.findall((DOCS / "templates.md").read_text())


def blocks(kind):
    return re.findall(rf"```{kind}\n(.*?)```", (DOCS / "templates.md").read_text(), re.DOTALL)


@pytest.mark.parametrize(("tree", "slots", "text"), ROWS)
def test_table_rows(fill, tree, slots, text):
    assert fill(tree, json.loads(slots or "{}")).text == text


def test_no_row_is_passed_over():
    pages = (DOCS / "templates.md").read_text()
    assert len(ROWS) == pages.count("| `[root ")


def test_the_files_load_and_the_python_runs(load, tmp_path, monkeypatch):
    first, second = blocks("yaml")
    assert load(second).realize("utter_ready").text == "Your order is ready. Enjoy!"
    (tmp_path / "templates.yaml").write_text(first)
    monkeypatch.chdir(tmp_path)
    (code,) = blocks("python")
    exec(code, {})
