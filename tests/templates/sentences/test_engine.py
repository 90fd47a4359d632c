import json
import pickle
import shutil

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from treeorder import Realizer
from treeorder.bundle import locate_bundle
from treeorder.templates.sentences import explain_sentence, fill_sentence, plan_sentences, slot_roles
from treeorder.templates.sentences.languages import rules_for
from treeorder.templates.slots import SlotError, split_sentence
from treeorder.templates.values import SlotValues
from treeorder.tree.limits import DEFAULT_LIMITS


def plan_of(text, realizer, language="en"):
    return plan_sentences([split_sentence(text)], language, realizer)[0]


def values_of(plan, slots):
    return SlotValues(slots, "en", DEFAULT_LIMITS).values(plan.slots)


def test_a_change_names_its_slot_and_its_arcs(english):
    plan, _ = plan_of("There are {n} seats and a {item}.", english)
    values = values_of(plan, {"n": 1, "item": "oven"})
    words = {word.id: word.word for word in fill_sentence(plan, values, english).tokens}
    changes = [
        (
            change.written,
            words[change.token],
            change.slot,
            [(words[a], arc, words[b]) for a, arc, b in change.arcs],
        )
        for change in explain_sentence(plan, values, english)
    ]
    assert changes == [
        ("are", "is", "n", [("seat", "nummod", "1"), ("is", "nsubj", "seat")]),
        ("seats", "seat", "n", [("seat", "nummod", "1")]),
        ("a", "an", "item", [("oven", "sound", "an")]),
    ]


def test_a_plan_tells_what_each_slot_can_change(english):
    plan, _ = plan_of("The {device} is in room {room} with {n} guests and a {pet}.", english)
    assert slot_roles(plan) == {
        "device": {"phrase"},
        "room": set(),
        "n": {"count"},
        "pet": {"phrase", "sound"},
    }


def test_a_pickled_plan_is_filled_without_the_parser(english):
    plan = pickle.loads(pickle.dumps(plan_of("{n} seats are left.", english)[0]))
    worker = Realizer.load("en")
    worker.parser = None
    result = fill_sentence(plan, values_of(plan, {"n": 1}), worker)
    assert (result.text, result.confidence, result.order) == ("1 seat is left.", None, [1, 2, 3, 4, 5])


def test_a_bundle_without_a_parser_fills_as_written_and_says_so(tmp_path):
    folder = shutil.copytree(locate_bundle("en"), tmp_path / "en")
    manifest = json.loads((folder / "manifest.json").read_text())
    del manifest["parser"]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    realizer = Realizer.load(folder)
    plan, warnings = plan_of("{n} seats are left.", realizer)
    assert warnings == ["it is filled as written, since the bundle for en has no parser"]
    assert fill_sentence(plan, values_of(plan, {"n": 1}), realizer).text == "1 seats are left."
    assert plan_of("No slots here.", realizer)[1] == []


def test_a_language_without_a_bundle_is_filled_as_written():
    plan, warnings = plan_of("Je hebt {n} berichten.", None, "nl")
    assert (fill_sentence(plan, values_of(plan, {"n": 1}), None).text, warnings) == (
        "Je hebt 1 berichten.",
        [],
    )


def test_a_sentence_too_long_to_parse_is_filled_as_written(english):
    text = "It has " + "very " * 250 + "{n} seats. You have {n} cards."
    plan, warnings = plan_of(text, english)
    reply = fill_sentence(plan, values_of(plan, {"n": 1}), english).text
    assert reply.endswith("very 1 seats. You have 1 card.")
    assert warnings == ["a sentence of 200 words or more is filled as written"]


def test_a_text_that_the_rules_fail_on_is_filled_as_written(english, monkeypatch):
    monkeypatch.setattr(rules_for(english).sentences, "repair", lambda words: words[99])
    plan, warnings = plan_of("{n} seats are left.", english)
    (warning,) = warnings
    assert warning.startswith("it is filled as written, since reading it failed: IndexError")
    assert fill_sentence(plan, values_of(plan, {"n": 1}), english).text == "1 seats are left."


@pytest.mark.parametrize(
    ("order", "reply"),
    [
        ([(2, "pizza"), (1, "salad")], "2 pizzas and 1 salad are on the way."),
        ([(1, "pizza")], "1 pizza is on the way."),
        ([(3, "cup of tea")], "3 cups of tea are on the way."),
    ],
)
def test_records_are_counted_one_by_one(load, order, reply):
    templates = load('line: "{count} {item:lemma}"\nt: "{order:each=line} is on the way."')
    records = [{"count": count, "item": item} for count, item in order]
    assert templates.realize("t", {"slots": {"order": records}}).text == reply


SCRAPS = (
    "{n}|{x}|{x:lemma}|{n:words}|a|An|the|these|There's|is|are|is/are|seat|seats|item(s)|that|and|of|"
    " | | | | |\n|\t|\u00a0|.|,|?|-|'s|**|`|(|)|<b>|</b>|https://a.b/|🙂|é|e\u0301|{{|}}"
)


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(SCRAPS.split("|")), min_size=1, max_size=14).map("".join),
    st.sampled_from([0, 1, 8]),
    st.sampled_from(["oven", "lights", "Ana", " x ", "'", ["a", "b"]]),
)
def test_any_text_keeps_all_but_its_changed_words(english, text, n, x):
    try:
        pieces = split_sentence(text)
    except SlotError:
        return  # Two scraps can make a wrong slot.
    plan, warnings = plan_sentences([pieces], "en", english)[0]
    assert not any("failed" in warning for warning in warnings)
    values = values_of(plan, {"n": n, "x": x})
    result = fill_sentence(plan, values, english)
    assert all(result.text[word.start : word.end] == word.word for word in result.tokens)
    restored = result.text
    for change in reversed(explain_sentence(plan, values, english)):
        word = result.tokens[change.token - 1]
        assume(word.word)  # A dropped word takes a space with it.
        restored = restored[: word.start] + change.written + restored[word.end :]
    said = iter(values)
    assert restored == "".join(piece if isinstance(piece, str) else next(said).text for piece in pieces)
