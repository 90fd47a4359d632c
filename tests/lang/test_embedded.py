"""The embedded languages as a caller meets them."""

import functools
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treeorder import Realizer, Templates, TreeOrderError
from treeorder.bundle import Bundle, find_bundles
from treeorder.server.settings import Settings
from treeorder.server.worker.engine import Engine

HERE = Path(__file__).parent
OTHERS = ["ar", "de", "es", "fr", "hi", "id", "ja", "ko", "pt", "ru", "zh"]
load = functools.cache(Realizer.load)


@pytest.mark.parametrize("language", ["en", *OTHERS])
def test_a_bundle_is_labelled_by_a_test_split_as_the_manual_says(language):
    manifest = Bundle.open(find_bundles(None)[language]).manifest
    quality, manual = manifest["quality"], (HERE.parents[1] / "docs/measurements.md").read_text("utf-8")
    assert quality["preview"] == (quality["bleu_with_hints"] < 75)
    assert re.search(r"test part\)$|^\w+-test\.conllu(\.xz)?$", quality["data"])
    row = next(line for line in manual.splitlines() if line.startswith(f"| `{language}`"))
    conversation = next(score for score in manifest["scores"] if "siblings:true" in score["signature"])
    assert f"| {conversation['exact_order']:.1f} | {quality['bleu_with_hints']:.1f} |" in row
    assert ("preview" in row) == quality["preview"]


def test_info_labels_the_languages_that_were_asked_for():
    models = Engine(Settings(languages="fr,ar").setup).manifests
    assert {code: model["quality"]["preview"] for code, model in models.items()} == {"fr": False, "ar": True}


@pytest.mark.parametrize(
    ("language", "items", "text"),
    [
        ("fr", ["Lyon", "Nice", "Metz"], "Lyon, Nice et Metz"),
        ("es", ["Vigo", "Lugo", "Ibiza"], "Vigo, Lugo e Ibiza"),
        ("pt", ["Faro", "Natal", "Recife"], "Faro, Natal e Recife"),
        ("ru", ["Омск", "Тула", "Сочи"], "Омск, Тула и Сочи"),
        ("id", ["Bali", "Medan", "Solo"], "Bali, Medan, dan Solo"),
        ("hi", ["गोवा", "पुणे", "आगरा"], "गोवा, पुणे और आगरा"),
        ("ko", ["서울", "부산", "제주"], "서울, 부산 및 제주"),
        ("ar", ["دبي", "عمان", "تونس"], "دبي، عمان وتونس"),
        ("zh", ["北京", "上海", "西安"], "北京、上海和西安"),
        ("ja", ["東京", "大阪", "京都"], "東京、大阪と京都"),
    ],
)
def test_a_list_takes_the_conjunction_of_its_language(tmp_path, language, items, text):
    assert fill(tmp_path, language, "[root {places} PROPN]", {"places": items}) == text


@pytest.mark.parametrize(("language", "gap"), [("zh", ""), ("ja", ""), ("ko", " ")])
def test_the_gap_between_sentences(tmp_path, language, gap):
    assert fill(tmp_path, language, '[root "一。"] [root "二。"]', {}) == f"一。{gap}二。"


@pytest.mark.parametrize(
    ("language", "words", "start", "one", "several"),
    [
        ("es", ("tener", "usted", "mensaje", "nuevo"), "Usted tiene", "mensaje nuevo", "mensajes nuevos"),
        ("pt", ("ter", "você", "mensagem", "novo"), "Você tem", "mensagem nova", "mensagens novas"),
    ],
)
@pytest.mark.parametrize("slot", ["{n}", "{n:lemma}", "{n:lemma} NUM"])
def test_a_bare_count_comes_before_its_noun(tmp_path, language, words, start, one, several, slot):
    verb, subject, noun, adjective = words
    template = f"[root {verb} [nsubj {subject}] [obj {noun} [nummod {slot}] [amod {adjective}]] [punct .]]"
    for count, phrase in ((1, one), (2, several)):
        noun_form, adjective_form = phrase.split()
        # Both places of the adjective are good Spanish and Portuguese.
        endings = (f" {count} {noun_form} {adjective_form}.", f" {count} {adjective_form} {noun_form}.")
        text = fill(tmp_path, language, template, {"n": count})
        assert text in [start + ending for ending in endings]


@pytest.mark.parametrize(
    ("language", "tree", "text"),
    [
        ("es", "[root puerta [det el] [nummod 2]]", "La puerta 2"),
        ("pt", "[root portão [det o] [nummod 2]]", "O portão 2"),
        ("es", "[root puerta [nummod 2 lin=1]]", "Puerta 2"),
    ],
)
def test_a_number_may_still_name_a_thing(language, tree, text):
    assert load(language).realize({"tree": tree}).text == text


@pytest.mark.parametrize("language", ["zh", "ja"])
@pytest.mark.parametrize(
    ("first", "second", "gap"),
    [("Café", "Rouge", " "), ("Saint", "Étienne", " "), ("Café", "東京", ""), ("Ａ", "Ｂ", "")],
)
def test_only_words_in_latin_letters_are_spaced(language, first, second, gap):
    assert (
        load(language).realize({"tree": f'[root "{first}" [flat "{second}" lin=1]]'}).text
        == first + gap + second
    )


def fill(folder, language, template, slots):
    (folder / "t.yaml").write_text(f"t: {json.dumps({language: template})}", encoding="utf-8")
    templates = Templates.load(folder / "t.yaml", [load(language)])
    return templates.realize("t", {"language": language, "slots": slots}).text


def one_of(choices):
    return st.sampled_from(choices.split())


WORDS = """le un de à il être avoir y en er ir ar or re ír o a el él se que no haber ele ter ão
- + a+ +b 하+았+다 르+어 ㄴ 가 だ る ال َ ` он ё का dia nya 1 0,5 : ? « % É a|b"""
FEATURES = "Number=Plur Gender=Fem Person=1 Mood=Imp Tense=Fut VerbForm=Part Definite=Def Case=Acc"
TOKENS = st.fixed_dictionaries(
    {
        "deprel": one_of("nsubj obj iobj obl det amod case aux cop conj cc acl xcomp nummod punct"),
        "upos": st.just("") | one_of("NOUN VERB AUX ADJ DET PRON ADP NUM PROPN"),
        "feats": st.lists(one_of(FEATURES), max_size=3, unique=True).map("|".join),
        "head": st.integers(0, 8),
        "lemma": one_of(WORDS),
    },
    optional={"literal": st.sampled_from(["le", "é x", "가+았"])},
)


@pytest.mark.parametrize("language", OTHERS)
@settings(max_examples=60)
@given(tokens=st.lists(TOKENS, min_size=1, max_size=7))
def test_any_tree_is_written_and_literals_stay(language, tokens):
    tokens = [t | {"id": n + 1, "head": t["head"] % n + 1 if n else 0} for n, t in enumerate(tokens)]
    tokens[0]["deprel"] = "root"
    (result,) = load(language).realize_many([{"language": language, "tokens": tokens}])
    if isinstance(result, TreeOrderError):
        assert result.code in ("missing_word", "missing_case")
        return
    written = {word.id: result.text[word.start : word.end] for word in result.tokens}
    assert sorted(written) == [token["id"] for token in tokens]
    assert all(written[token["id"]] == token["literal"] for token in tokens if "literal" in token)
