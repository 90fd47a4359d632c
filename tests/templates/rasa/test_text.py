import pytest

from treeorder import TreeOrderError


@pytest.mark.parametrize(
    ("written", "slots", "text"),
    [
        ("Hello {x}!", {"x": None}, "Hello None!"),
        ("Hello{x}!", {"x": ""}, "Hello!"),
        ("{x} {y}", {"x": True, "y": {"text": "a"}}, "True {'text': 'a'}"),
        ("{x}", {"x": {"text": "a", "number": "555"}}, "{'text': 'a', 'number': '555'}"),
        ("It costs ${x}.", {"x": 100.0}, "It costs $100.0."),
        ("Options: {x}", {"x": ["a", "b"]}, "Options: ['a', 'b']"),
        ("{x}", {"x": "y" * 5000}, "y" * 5000),
        ("{x} and {y}", {"x": "{y}", "y": 2}, "{y} and 2"),
        ("{my slot}", {"my slot": "a"}, "a"),
        ("Hi {x}, {unknown}", {"x": "a"}, "Hi {x}, {unknown}"),
        ("Hi {x} :-}", {"x": "a"}, "Hi {x} :-}"),
        ('/go{"to": "Rome"}', {}, '/go{"to": "Rome"}'),
        ('/go{{"to": "Rome"}}', {}, '/go{"to": "Rome"}'),
        ('/go{{"to": "{x}"}}', {"x": "Rome"}, '/go{"to": "Rome"}'),
        ("{{x}} is {x}", {"x": "a"}, "{{x}} is {x}"),
        # Where words agree, or the domain or the caller asks for more.
        ("You have {x} new messages.", {"x": 1.0}, "You have 1 new message."),
        ("You have {x} new messages and ${y}.", {"x": 2.0, "y": 2.0}, "You have 2 new messages and $2.0."),
        ("You have {x} new messages.", {"x": None}, "You have None new messages."),
        ("{x} is waiting for you.", {"x": ["Ana", "Raj"]}, "Ana and Raj are waiting for you."),
        ("Options: {x:and}", {"x": ["a", "b"]}, "Options: a and b"),
        ("Pay {x:money=USD}.", {"x": 2.0}, "Pay $2.00."),
        ("Hello {x}!", {"x": {"text": "Ana", "gender": "Fem"}}, "Hello Ana!"),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_text_comes_out_as_rasa_fills_it(domain, written, slots, text):
    assert domain({"a": [{"text": written}]}).realize("a", {"slots": slots}).text == text


def test_a_format_refuses_what_does_not_fit(domain):
    with pytest.raises(TreeOrderError, match="ISO 8601"):
        domain({"a": [{"text": "On {x:date}"}]}).realize("a", {"slots": {"x": "soon"}})


@pytest.mark.parametrize(
    ("written", "warning"),
    [('/go{"to": "{x}"}', '"{x}" is not filled'), ("{x:mony=USD}", "are not understood")],
)
def test_a_slot_that_will_stay_unfilled_is_a_warning(domain, caplog, written, warning):
    assert domain({"a": [{"text": written}]}).realize("a", {"slots": {"x": 1}}).text == written
    assert warning in caplog.text


def test_a_payloads_json_is_no_slot(domain):
    templates = domain({"a": [{"text": "Go?", "buttons": [{"payload": '/deny{"why":"no"}'}]}]})
    assert templates.find("a").describe()["slots"] == []


@pytest.mark.parametrize(
    ("slots", "texts"),
    [({"x": "Ana"}, {"Hi Ana!", "Hi!", "Hello!"}), ({"x": None}, {"Hi!", "Hello!"}), ({}, {"Hi!", "Hello!"})],
)
def test_a_variation_with_an_unset_slot_gives_way_to_its_equals(domain, slots, texts):
    templates = domain({"a": [{"text": "Hi {x}!"}, {"text": "Hi!"}, {"text": "Hello!"}]})
    assert {templates.realize("a", {"slots": slots, "seed": seed}).text for seed in range(3)} == texts


def test_a_variation_whose_condition_holds_is_said_even_with_an_unset_slot(domain):
    declined = {"text": "Declined: {x}", "condition": [{"type": "slot", "name": "ok", "value": False}]}
    templates = domain({"a": [declined, {"text": "Approved"}]})
    assert templates.realize("a", {"slots": {"ok": False, "x": None}}).text == "Declined: None"
