"""The manual's Python examples run, and its links lead somewhere."""

import json
import re
from pathlib import Path

import pytest

from treeorder import Realizer

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/completion.md"])
def test_python_examples(page):
    (example,) = re.findall(r"```python\n(.*?)```", text_of(ROOT / page), re.DOTALL)
    assert "assert" in example
    exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


TREES = text_of(ROOT / "docs/trees.md")
ROWS = re.findall(r"\| `(\[root .*\])` \| ([^|]+) \|$", TREES, re.MULTILINE)


@pytest.mark.parametrize(("tree", "text"), ROWS)
def test_a_tree_gives_the_sentence_beside_it(realizer, tree, text):
    assert realizer.realize({"tree": tree}).text == text


def test_the_other_examples_about_trees(tmp_path):
    assert len(ROWS) == TREES.count("| `[root ")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", TREES, re.DOTALL))
    (tmp_path / "lexicon").write_text(blocks["text"], encoding="utf-8")
    realizer = Realizer.load("en", lexicon=tmp_path / "lexicon")
    tree, text = re.search(r"'(.*)'.*\n# (.*)", blocks["sh"]).groups()
    assert realizer.realize({"tree": tree}).text == text
    assert realizer.realize(json.loads(blocks["json"])).text == "Zoë left"
    assert realizer.realize({"tree": "[root octopus [nummod 2]]"}).text == "2 octopodes"
