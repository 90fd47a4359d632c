"""Bundles, templates and a lexicon that release 1.0.0 made, and what it said with them. Never remake them."""

import json
import shutil
from pathlib import Path

import pytest

from treeorder import Realizer, Templates, TreeOrderError
from treeorder.words.any_language import AnyLanguage
from treeorder.words.registry import language_class

FROZEN = Path(__file__).parent / "release-1.0.0"
ANSWERS = [json.loads(line) for line in (FROZEN / "answers.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="module")
def realizers():
    models = {"en": "en", "de": FROZEN / "de", "ru": FROZEN / "ru"}
    return {code: Realizer.load(model, lexicon=FROZEN / "lexicon.tsv") for code, model in models.items()}


@pytest.fixture(scope="module")
def templates(realizers):
    return Templates.load(FROZEN / "templates.yaml", realizers.values())


@pytest.mark.parametrize("answer", ANSWERS, ids=range(len(ANSWERS)))
def test_the_sentences_are_the_same(realizers, templates, answer):
    request = answer["request"]
    if "template" in answer:
        assert templates.realize(answer["template"], request).text == answer["text"]
    else:
        assert realizers[request["language"]].realize(request).text == answer["text"]


@pytest.fixture
def edited(tmp_path):
    def edited(code, **fields):
        folder = shutil.copytree(FROZEN / code, tmp_path / "bundle")
        manifest = json.loads((folder / "manifest.json").read_bytes())
        (folder / "manifest.json").write_text(json.dumps(manifest | fields))
        return Realizer.load(folder)

    return edited


def test_a_renamed_bundle_is_read_by_the_code_that_wrote_it(edited, realizers):
    assert edited("ru", language="be").language_class is realizers["ru"].language_class is not AnyLanguage


@pytest.mark.parametrize(("name", "code"), [("generic", "sv"), ("zh", "zh")])
def test_the_record_outranks_the_language(edited, name, code):
    assert edited("ru", language_code={"name": name, "tables": 1}).language_class is language_class(code)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"name": "ru", "tables": 99}, "version 99 of the language code 'ru', and this release reads only"),
        ({"name": "sv", "tables": 1}, "language code 'sv', and this release has no such code"),
        ({"name": "romance", "tables": 1}, "has no such code"),
        ("ru", "language_code lacks a name or tables"),
    ],
)
def test_tables_that_no_code_reads_are_refused(edited, record, cause):
    with pytest.raises(TreeOrderError, match=cause) as caught:
        edited("ru", language_code=record)
    assert caught.value.code == "bad_bundle"
