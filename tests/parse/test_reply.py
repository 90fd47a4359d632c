import functools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treeorder import Realizer
from treeorder.cli import main
from treeorder.errors import TreeOrderError

load = functools.cache(Realizer.load)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "What are you looking for?"),
        ("en", "I don't know, but it is not Ann’s."),
        ("en", "ok , see you at 5pm on sunday 🎉"),
        ("en", "We was at a hour-long Country show (twice)..."),
        ("fr", "J’ai parlé au chef de le faire?"),
        ("fr", "Qu'est-ce que c'est\u00a0?"),
        ("es", "¿Puedes enviármelo al hotel?"),
        ("pt", "Vou fazê-lo na sexta-feira."),
        ("de", "Ich rufe Sie am Montag an."),
        ("ru", "У вас пять новых сообщений."),
    ],
)
def test_a_pinned_tree_gives_its_sentence_back(language, text):
    (sentence,) = load(language).parse({"text": text, "pin": True})["sentences"]
    assert sentence["text"] == load(language).realize(sentence["request"]).text == text


@pytest.mark.parametrize("short", [False, True])
def test_a_full_stop_outlives_a_wrong_abbreviation(realizer, short):
    (sentence,) = realizer.parse({"text": "It leaves at 5 pm.", "short": short})["sentences"]
    assert realizer.realize({"tree": sentence["brackets"]}).text == "It leaves at 5 pm."


@settings(max_examples=60)
@given(
    st.lists(st.text(max_size=3) | st.sampled_from(["don't", " ", "a", ".", ",", "dogs", "-", "🎉"])),
    st.sampled_from([{}, {"pin": True}, {"short": True}]),
)
def test_any_text_gives_requests_and_brackets_that_are_accepted(parts, options):
    for sentence in load("en").parse({"text": "".join(parts[:15]), **options})["sentences"]:
        for request in (sentence["request"], {"tree": sentence["brackets"]}):
            assert len(load("en").realize(request).order) == len(sentence["words"])


def test_a_tree_can_be_edited(realizer):
    (sentence,) = realizer.parse({"text": "The **dog** barked.", "short": True})["sentences"]
    assert sentence["brackets"] == "[root bark Tense=Past [nsubj dog [det the]] [punct .]]"
    assert [(word["start"], word["end"]) for word in sentence["words"]] == [
        (0, 3),
        (6, 9),
        (12, 18),
        (18, 19),
    ]
    sentence["request"]["tokens"][1]["feats"]["Number"] = "Plur"
    assert realizer.realize(sentence["request"]).text == "The dogs barked."


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("Hi.", "bad_request"),
        ({}, "bad_request"),
        ({"text": 5}, "bad_option"),
        ({"text": "\ud800"}, "bad_option"),
        ({"text": "Hi.", "pin": "yes"}, "bad_option"),
        ({"text": "Hi.", "tree": "x"}, "unknown_key"),
        ({"text": "Hi.", "language": "fr"}, "unknown_language"),
        ({"text": "a" * 10_001}, "text_too_long"),
        ({"text": "a " * 61, "short": True}, "text_too_long"),
    ],
)
def test_refusals(realizer, body, code):
    with pytest.raises(TreeOrderError) as raised:
        realizer.parse(body)
    assert raised.value.code == code


@pytest.mark.parametrize("flags", [["--pin"], ["--pin", "--format=brackets"], ["--format=conllu"]])
def test_realize_takes_what_parse_prints(tmp_path, capsys, flags):
    (tmp_path / "text").write_text("The dogs barked. It rains.\n\nI saw two cats.\n")
    assert main(["parse", str(tmp_path / "text"), *flags]) == 0
    (tmp_path / "trees").write_text(capsys.readouterr().out)
    assert main(["realize", str(tmp_path / "trees")]) == 0
    assert capsys.readouterr().out == "The dogs barked.\nIt rains.\nI saw two cats.\n"


def test_a_line_that_fails_spoils_no_other(tmp_path, capsys):
    (tmp_path / "text").write_text("a" * 10_001 + "\nHello.\n")
    assert main(["parse", str(tmp_path / "text"), "--format=brackets"]) == 1
    assert capsys.readouterr() == (
        "[root hello INTJ [punct . PUNCT]]\n",
        f"treeorder: {tmp_path / 'text'}: line 1: the text has 10,001 characters; the limit is 10,000\n",
    )


def test_draft_takes_plain_text_with_slots(tmp_path, capsys):
    (tmp_path / "text").write_text("I found {n} hotels.\n")
    assert main(["draft", str(tmp_path / "text")]) == 0
    assert "[obj hotel Number=Plur [nummod {n}]]" in capsys.readouterr().out


def test_decomposed_accents_give_the_same_tree(realizer):
    composed, decomposed = (realizer.parse({"text": f"The caf{e} is open."}) for e in ("é", "e\u0301"))
    assert composed["sentences"][0]["request"] == decomposed["sentences"][0]["request"]
