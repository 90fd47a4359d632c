"""The manual's examples run, its links lead somewhere, and what it names exists."""

import json
import re
import shlex
from pathlib import Path

import pytest

from treeorder import Realizer
from treeorder.bundle import find_bundles
from treeorder.cli import main
from treeorder.errors import STATUS
from treeorder.tree.options import Options

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


README = text_of(ROOT / "README.md")
API = text_of(ROOT / "docs/api.md")


def test_the_python_example():
    (example,) = re.findall(r"```python\n(.*?)```", API, re.DOTALL)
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


def test_the_readme_lists_every_page_of_the_manual():
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in README] == []


def test_the_changelogs_upgrade_finds_what_new_models_change(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    # The German bundle of release 1.0.0 infers no case, and the embedded one does.
    Path("templates.yaml").write_text('t: {de: "[root fahren [nsubj wir] [obl Zug [case mit] [det der]]]"}')
    old = shlex.quote(str(ROOT / "tests/promises/release-1.0.0/de"))
    commands = re.findall(r"^treeorder (check .*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    assert [main(shlex.split(re.sub(r"OLD_CLONE\S+", lambda _: old, line))) for line in commands] == [0, 1]
    assert "got       Wir fahren mit dem Zug\n" in capsys.readouterr().out


@pytest.mark.parametrize("page", ["docs/trees.md", "docs/languages.md", "docs/completion.md"])
def test_a_piped_tree_prints_the_line_below_it(page, tmp_path, capsys):
    example = r"^\$ echo '(.*)' \| treeorder (.*)\n(.*\n)"
    ((tree, command, shown),) = re.findall(example, text_of(ROOT / page), re.MULTILINE)
    (tmp_path / "tree").write_text(tree, encoding="utf-8")
    assert main([*command.split(), str(tmp_path / "tree")]) == 0
    assert capsys.readouterr().out == shown


def test_every_embedded_language_has_a_row():
    rows = re.findall(r"^\| `(\w+)` ", text_of(ROOT / "docs/languages.md"), re.MULTILINE)
    assert sorted(rows) == sorted(find_bundles(None))


def test_the_api_page_has_every_option_status_and_field(realizer):
    assert [name for name in Options.model_fields if f"| `{name}` |" not in API] == []
    errors = API.partition("## Errors")[2]
    assert [code for code, status in STATUS.items() if not re.search(f"{status}.*`{code}`", errors)] == []
    shown = json.loads(re.search(r"```json\n(.*?)```", API, re.DOTALL)[1])
    result = realizer.realize({"tree": "[root bark Tense=Past [nsubj dog Number=Plur [det the]]]"})
    unsteady = dict.fromkeys(["confidence", "model", "elapsed_ms"])
    assert result.to_dict() | unsteady == shown | unsteady


def test_the_map_of_the_code_names_real_paths():
    named = re.findall(r"`([\w/]+(?:/|\.py))`", text_of(ROOT / "CONTRIBUTING.md").replace("CODE", "fr"))
    folders = ("service", "export", "tests", "loadtests", "docker", "examples")
    paths = [path for name in folders for path in (ROOT / name, *(ROOT / name).rglob("*"))]
    assert named
    assert [name for name in named if not any(path.match(name) for path in paths)] == []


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
    requests = re.findall(r"```json\n(.*?)```", TREES, re.DOTALL)
    assert [realizer.realize(json.loads(request)).text for request in requests] == ["2 seats", "Zoë left"]
    assert realizer.realize({"tree": "[root octopus [nummod 2]]"}).text == "2 octopodes"
