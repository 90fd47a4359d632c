from decimal import Decimal

import numpy as np
import pytest

from treeorder import TreeOrderError

INBOX = "[root have [nsubj you] [obj message [amod new] [nummod {count}]] [punct .]]"


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (1, "1 new message"),
        (1.0, "1 new message"),
        ("1", "1 new message"),
        ("one", "one new message"),
        (0, "0 new messages"),
        (-0.0, "0 new messages"),
        (2.5, "2.5 new messages"),
        (1e-7, "0.0000001 new messages"),
        (Decimal("2.50"), "2.50 new messages"),
        (2**63, "9223372036854775808 new messages"),
    ],
)
def test_a_count_agrees(fill, count, words):
    assert fill(INBOX, {"count": count}).text == f"You have {words}."


@pytest.mark.parametrize("option", ["", ":lemma"])
@pytest.mark.parametrize(
    "value",
    ["] [obj secret]", "{other}", 'a"b\\', "Tense=Past", "<b>x</b>", "two\nlines", "😀 é", "x" * 2000],
)
def test_a_value_is_never_syntax(fill, value, option):
    result = fill(f"[root see [nsubj I] [obj {{x{option}}} lin=+1]]", {"x": value, "other": "no"})
    assert result.text == f"I see {value}"
    assert len(result.tokens) == 3


@pytest.mark.parametrize(
    ("value", "code", "words"),
    [
        (None, "missing_slot", "is empty"),
        ("", "missing_slot", "is empty"),
        ([], "missing_slot", "is empty"),
        (True, "bad_slot", "is a boolean"),
        ({"lemma": "x", "children": []}, "bad_slot", "is an object"),
        (["a", ["b"]], "bad_slot", "item 2 of"),
        (["a", None], "bad_slot", "item 2 of"),
        (float("nan"), "bad_slot", "as a string"),
        (1e300, "bad_slot", "as a string"),
        pytest.param(10**5000, "bad_slot", "as a string", id="huge"),
        pytest.param("x" * 2001, "word_too_long", "2000", id="long"),
        (["x"] * 100_000, "too_many_tokens", "100000 items"),
        (["x"] * 300, "too_many_tokens", "512"),
    ],
)
def test_a_bad_value_is_refused_by_its_name(fill, value, code, words):
    with pytest.raises(TreeOrderError, match=words) as caught:
        fill(INBOX, {"count": value})
    assert caught.value.code == code
    assert '"count"' in caught.value.message


@pytest.mark.parametrize(
    ("language", "template", "value", "text"),
    [
        ("ru", "До {x:date}. Ждём.", "2027-05-21", "До 21 мая 2027\u202fг. Ждём."),
        ("en-CA", "Come at {x:time}.", "14:30", "Come at 2:30\u202fp.m."),
        ("en-CA", "Come at **{x:time}**.", "14:30", "Come at **2:30\u202fp.m.**"),
        ("en-CA", "<s>At <b>{x:time}</b>.</s>", "14:30", "<s>At <b>2:30\u202fp.m.</b></s>"),
        ("en-CA", "[root come [obl {x:time} lin=+1 [case at]] [punct .]]", "14:30", "Come at 2:30\u202fp.m."),
        ("de", "Sie sind {x:ordinal}.", 3, "Sie sind 3."),
        ("en", "Call {x}.", ["Bo", "Acme Inc."], "Call Bo and Acme Inc."),
        ("en", "Call {x}...", "Acme Inc.", "Call Acme Inc...."),
        ("en", "Open {x}.txt or {x}.{x}", "a.", "Open a..txt or a..a."),
        ("en", "Go to {x}.", "..", "Go to ..."),
    ],
)
def test_a_values_own_stop_ends_the_sentence(fill, language, template, value, text):
    assert fill({language[:2]: template}, {"x": value}, language=language).text == text


@pytest.mark.parametrize(
    ("values", "text"),
    [
        (
            [False, "false", " False ", "FALSE", "no", "off", "None", 0, "0", "0.0", "", None],
            "You never paid.",
        ),
        ([True, "true", "yes", 1, "2", "falsely", ["a"]], "You paid."),
    ],
)
def test_true_and_false_however_they_are_spelt(fill, values, text):
    tree = "[root pay Tense=Past [nsubj you lin=-2] [advmod?!paid never lin=-1] [punct .]]"
    assert {fill(tree, {"paid": value}).text for value in values} == {text}


def test_a_word_that_is_said_is_not_false(fill):
    assert fill("[root light [advmod?x {x} lin=+1]]", {"x": "off"}).text == "Light off"


def test_a_feature_takes_a_spelt_boolean(fill):
    assert fill({"en": "[root dog Definite={x}]"}, {"x": "False"}, complete=True).text.startswith("A dog")


def test_nested_slots(load):
    templates = load(
        "t:\n"
        "- {text: '{order.lines:each=line}: {order.total:money=@order.code}', condition: {order.ok: true}}\n"
        "- '[root pay [obj {order.lines.0.item.name} lin=+1] [advmod?order.late now]]'\n"
        "line: '{n} {item.name:lemma}'"
    )
    order = {"lines": [{"n": 2, "item": {"name": "tea"}}], "total": Decimal("4.5"), "code": "EUR"}
    result = templates.realize("t", {"slots": {"order": order | {"ok": True}}})
    assert (result.text, result.warnings) == ("2 teas: €4.50", [])
    assert templates.realize("t", {"slots": {"order": order}}).text == "Pay tea"


def test_a_name_with_a_dot_outranks_a_nested_one(fill):
    assert fill("{a.b}", {"a.b": "flat", "a": {"b": "nested"}}).text == "flat"


@pytest.mark.parametrize("value", [None, "text", 3, [], ["x"], {"c": 1}, {"b": None}])
def test_a_path_that_leads_nowhere_is_missing(fill, value):
    with pytest.raises(TreeOrderError, match=r'needs the slot "a\.b"'):
        fill("{a.b}", {"a": value})


@pytest.mark.parametrize(
    ("language", "template", "count", "text"),
    [
        ("en", "It has {n} seat.", "1,000", "It has 1,000 seats."),
        ("en", "It has {n} seat.", "1.5", "It has 1.5 seats."),
        ("en", "It is {n} degrees.", "-1", "It is -1 degree."),
        ("en", "It has {n} seat.", "1.2.3", "It has 1.2.3 seat."),
        ("de", "Es gibt {n} Platz.", "1.000", "Es gibt 1.000 Plätze."),
        ("fr", "Il reste {n} heures.", "1,5", "Il reste 1,5 heure."),
        ("ru", "Осталось {n} часов.", "2,5", "Осталось 2,5 часа."),
        ("ru", "У вас {n} баллов.", "1 002", "У вас 1 002 балла."),
    ],
)
def test_a_number_in_a_string_counts(fill, language, template, count, text):
    assert fill({language: template}, {"n": count}).text == text


@pytest.mark.parametrize(
    ("language", "yes", "no"),
    [("de", "Ja", " Nein"), ("fr-CA", "oui", "non"), ("ru", "да", "НЕТ"), ("pt", "sim", "na\u0303o")],
)
def test_yes_and_no_in_the_templates_language(fill, language, yes, no):
    def said(template, value):
        return fill({language[:2]: template}, {"x": value}, language=language).text

    optional = '[root "A" [dep?x "B" lin=+1]]'
    variants = [{"text": "A", "condition": {"x": False}}, {"text": "A B", "condition": {"x": True}}]
    for template in (optional, variants):
        assert (said(template, yes), said(template, no)) == ("A B", "A")


def test_a_no_is_a_word_where_it_is_said_or_foreign(fill):
    assert fill({"de": '[root "A" [dep?x {x} lin=+1]]'}, {"x": "nein"}, language="de").text == "A nein"
    assert fill('[root "A" [dep?x "B" lin=+1]]', {"x": "Non"}).text == "A B"


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("{x} seats", np.int64(1), "1 seat"),
        ("{x} seats", np.float32(0.1), "0.1 seats"),
        ("{x:number}", np.float64(2e9), "2,000,000,000"),
        ("{x.0} of {x}", np.array([1, 2]), "1 of 1 and 2"),
        ([{"text": "Overdrawn", "condition": {"x": {"lt": 0}}}, "Fine"], np.int64(-1), "Overdrawn"),
        ([{"text": "Yes", "condition": {"x": True}}, "No"], np.True_, "Yes"),
    ],
)
def test_numpys_values_are_pythons(fill, template, value, text):
    assert fill(template, {"x": value}).text == text


def test_a_refusal_names_a_type_that_json_lacks(fill):
    with pytest.raises(TreeOrderError, match="is of the type set"):
        fill("{x}", {"x": {1}})


@pytest.mark.parametrize("template", ["Hello", "[root hello]"])
def test_every_result_has_fields(fill, template):
    assert fill(template).fields == {}
