import pickle
import shutil

import pytest

from treeorder import Limits, Realizer, Templates, TreeOrderError
from treeorder.bundle import MANIFEST, find_bundles
from treeorder.lang.en import English
from treeorder.realizers import Realizers
from treeorder.templates.compiler import compile_templates
from treeorder.templates.reading.source import File

TWO = "[root see [nsubj I] [obj {x}] [punct .]] [root leave [nsubj we Foo=Bar] [obl today] [punct .]]"


def test_a_template_answers_as_its_tree_does(fill, english):
    tree = "[root have [nsubj you] [obj message [amod new] [nummod {count}]] [punct .]]"
    ours = fill(tree, {"count": 3}, n_best=3).to_dict()
    whole = english.realize({"tree": tree.replace("{count}", '"3"'), "n_best": 3}).to_dict()
    assert ours | {"elapsed_ms": 0} == whole | {"elapsed_ms": 0}


def test_several_sentences_have_true_offsets_and_distinct_ids(fill):
    result = fill(TWO, {"x": ["😀", "Zoë"]}, n_best=4)
    assert result.text == "I see 😀 and Zoë. We leave today."
    assert len({result.text, *(other.text for other in result.alternatives)}) == 4
    for candidate in (result, *result.alternatives):
        assert sorted(candidate.order) == list(range(1, 11))
        assert [token.id for token in candidate.tokens] == candidate.order
        assert all(candidate.text[token.start : token.end] == token.word for token in candidate.tokens)
    chances = [other.confidence for other in result.alternatives]
    assert chances == sorted(chances, reverse=True)
    words = {token.id: token.word for token in result.tokens}
    assert [words[warning.token] for warning in result.warnings] == ["We"]


def test_the_language_decides_the_marks_between_items_and_sentences(fill, monkeypatch):
    monkeypatch.setattr(English, "list_comma", "、")
    monkeypatch.setattr(English, "sentence_gap", "")
    result = fill("[root {x}] [root go]", {"x": ["A", "B", "C"]})
    assert result.text.endswith("CGo")
    assert [result.text[token.start : token.end] for token in result.tokens] == [*"A、B、", "and", "C", "Go"]


def test_confidence_is_the_product_of_the_sentences(fill):
    one = "[root leave [nsubj we] [obl today]]"
    assert fill(one * 2).confidence == pytest.approx(fill(one).confidence ** 2, abs=1e-3)


def test_the_token_limit_holds_for_the_whole_reply(load):
    templates = load("t: '[root {x}] [root {x}]'", limits=Limits(tokens=5))
    assert templates.realize("t", {"slots": {"x": "A"}}).text == "A A"
    with pytest.raises(TreeOrderError, match="more than 5 tokens"):
        templates.realize("t", {"slots": {"x": ["A", "B"]}})


def test_the_seed_picks_a_variant(fill):
    variants = ["[root one]", "[root two]", "[root three]"]
    texts = [fill(variants, seed=seed).text for seed in (None, 0, 1, 2, 3, -1, 10**30)]
    assert texts == ["One", "One", "Two", "Three", "One", "Three", "Two"]


def test_a_variant_that_cannot_be_filled_gives_way(fill):
    variants = ["[root {name}]", "[root?vip welcome]", "[root hello]"]
    assert fill(variants, {"name": "Ada"}).text == "Ada"
    assert fill(variants, {"vip": True}).text == "Welcome"
    assert fill(variants).text == "Hello"


def test_options_reach_the_realizer(fill):
    assert fill("[root know [nsubj I] [aux do] [advmod not]]", contractions="always").text == "I don't know"
    assert fill(TWO, {"x": "it"}, time_limit_ms=0.001).fallback == "timeout"


def test_an_unknown_slot_is_a_warning(fill):
    (warning,) = fill("[root hello [vocative? {name}]]", {"nmae": "Ada"}).warnings
    assert (warning.code, warning.message) == ("unused_slot", 'the template t has no slot "nmae"')


@pytest.mark.parametrize(
    ("name", "body", "code", "words"),
    [
        ("other", {}, "not_found", '"other"'),
        ("t", {}, "missing_slot", '"x", which is missing'),
        ("t", [], "bad_request", "must be an object"),
        ("t", {"x": 1}, "unknown_key", "values go in slots"),
        ("t", {"tree": "[root a]"}, "unknown_key", '"tree"'),
        ("t", {"slots": [1]}, "bad_option", "slots"),
        ("t", {"seed": "1"}, "bad_option", "seed"),
        ("t", {"slots": {"x": 1}, "n_best": 0}, "bad_option", "n_best"),
        ("t", {"language": "fr"}, "unknown_language", "written in en"),
        ("quiet", {}, "empty_reply", "every sentence"),
    ],
)
def test_bad_requests(load, name, body, code, words):
    with pytest.raises(TreeOrderError, match=words) as caught:
        load("t: '[root {x}]'\nquiet: '[root? {x}]'").realize(name, body)
    assert caught.value.code == code


def test_languages(tmp_path):
    # The English model under another name; YAML would read that name as false.
    bundle = shutil.copytree(find_bundles()["en"], tmp_path / "bundle")
    manifest = (bundle / MANIFEST).read_text().replace('"language": "en"', '"language": "no"')
    (bundle / MANIFEST).write_text(manifest)
    file = tmp_path / "templates.yaml"
    file.write_text("""both:\n  no: '[root "Hei"]'\n  en-GB: '[root hi]'\nonly:\n  no: '[root {x}]'\n""")
    templates = Templates.load(file, [Realizer.load(bundle)])
    assert templates.realize("both").text == "Hi"
    assert templates.realize("both", {"language": "no-NO"}).text == "Hei"
    assert templates.realize("only", {"slots": {"x": "Takk"}}).text == "Takk"
    assert {name: templates.find(name).describe() for name in templates} == {
        "both": {"languages": ["no", "en"], "slots": []},
        "only": {"languages": ["no"], "slots": ["x"]},
    }


def test_templates_are_built_from_bytes_with_no_parsing(english, monkeypatch):
    file = File("t.yaml", "a: You have {n} seats.\nb: '[root seat [nummod {n}]]'\nc: '[rot a]'")
    catalog = compile_templates(file, None, Realizers([english]), warnings := [])
    assert [warning[:18] for warning in warnings] == ["t.yaml: line 3: c:"]
    monkeypatch.setattr(english, "parser", None)
    templates = Templates.of(pickle.loads(pickle.dumps(catalog.packed())), Realizers([english]))
    assert [templates.realize(name, {"slots": {"n": 1}}).text for name in "ab"] == [
        "You have 1 seat.",
        "1 seat",
    ]
