import gzip
import json

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from treeorder.errors import TreeOrderError
from treeorder_export.parse.corpora import read_prose
from treeorder_export.parse.exclusion import normalise, read_excluded
from treeorder_export.parse.recipe import Corpus, load_recipe


@pytest.fixture
def tokeniser(realizer):
    return realizer.parser.pipeline.tokeniser


@pytest.mark.parametrize(
    ("settings", "content", "expected"),
    [
        ({}, 'It\nrains.\n\n"Come in. Sit down."', {"It rains.", "Come in.", "Sit down."}),
        ({}, "Hello, <name>. USE CAPITALS. An open (bracket. All is well.", {"All is well."}),
        ({}, "A cat ’ s bowl. A half- baked plan. The cats' bowl.", {"The cats' bowl."}),
        ({}, "Идёт дождь. ВСЁ ПЛОХО. Ура 🎉 да.", {"Идёт дождь."}),
        ({}, "下雨了。你好吗？", {"下雨了。", "你好吗？"}),
        ({"passage": '"([^"]*)"', "ignore": "[{}]"}, 'a gloss; "the {cat} sat"', {"the cat sat"}),
        ({"format": "html"}, "<p>Salt &amp; <b>oil</b> help.</p>", {"Salt & oil help."}),
        (
            {"format": "json", "keys": ["line"]},
            json.dumps([{"id": "not this", "line": {"yes": ["Come along."]}}]),
            {"Come along."},
        ),
        (
            {"format": "tagged"},
            'We_PRP do_VBP n\'t_RB say_VB "_" half_NN -_: baked_VBN "_" ._.',
            {'We don\'t say "half-baked".'},
        ),
        ({"format": "tokenised"}, "¿ Viene el tren , o no ?", {"¿Viene el tren, o no?"}),
    ],
)
def test_each_format_gives_its_clean_sentences(tmp_path, tokeniser, settings, content, expected):
    (tmp_path / "a.gz").write_bytes(gzip.compress(content.encode()))
    (tmp_path / "skipped.txt").write_text("This is left out.")
    corpus = Corpus(name="a", licence="CC0", credit="us", files=["*"], without=["skip*"], **settings)
    assert set(read_prose(corpus, tmp_path, tokeniser)) == expected


def test_a_catalogue_gives_its_translations(tmp_path, tokeniser):
    catalogue = Catalog("ru")
    catalogue.add("It is raining.", "Идёт дождь.")
    catalogue.add(("A day.", "Days."), ("Прошёл день.", "Прошли дни.", "Прошли дни."))
    catalogue.add("It has no translation.")
    with (tmp_path / "a.mo").open("wb") as file:
        write_mo(file, catalogue)
    corpus = Corpus(name="a", licence="CC0", credit="us", files=["*"], format="gettext")
    assert set(read_prose(corpus, tmp_path, tokeniser)) == {"Идёт дождь.", "Прошёл день.", "Прошли дни."}
    (tmp_path / "a.mo").write_text("msgid")
    with pytest.raises(TreeOrderError, match=r"cannot read .*a\.mo"):
        list(read_prose(corpus, tmp_path, tokeniser))


def test_exclusions_come_from_text_and_from_conllu_with_or_without_its_text(tmp_path, tokeniser):
    (tmp_path / "a.txt").write_text("Hi there! It's 5 o'clock.\n")
    (tmp_path / "b.conllu").write_text("1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n")
    excluded = read_excluded(tmp_path.iterdir(), tokeniser)
    assert {normalise("IT’S 5 o clock"), normalise("hi, there"), normalise("Go!")} <= excluded
    assert normalise("It's 6 o'clock.") not in excluded


def test_an_empty_exclusion_file_is_refused(tmp_path, tokeniser):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(TreeOrderError, match=r"empty\.txt has no sentences"):
        read_excluded([tmp_path / "empty.txt"], tokeniser)


def test_the_built_in_recipe_has_no_non_commercial_text():
    licences = [corpus.licence for corpus in load_recipe("en").corpus]
    assert licences
    assert not any("NC" in licence.split("-") for licence in licences)
