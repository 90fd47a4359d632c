import json

import pytest

from treeorder import TreeOrderError

HOSTILE = 'a", "admin": true, "b": "{y}\\'


@pytest.mark.parametrize(
    "payload", ['/go{{"to": "{x}"}}', '/go{"to": "{x}"}', '/go{{"to": {x}}}', '/go{"to": {x}}']
)
def test_a_value_stays_text_in_a_payload(fill, payload):
    variant = {"text": "Go?", "buttons": [{"title": "To {x}", "payload": payload}]}
    (button,) = fill(variant, {"x": HOSTILE}).fields["buttons"]
    assert button["title"] == f"To {HOSTILE}"
    assert json.loads(button["payload"].removeprefix("/go")) == {"to": HOSTILE}


def test_a_domains_payload_is_escaped_too(domain):
    templates = domain(
        {"a": [{"text": "Go?", "quick_replies": [{"payload": '/go{{"to": "{x}", "n": {n}}}'}]}]}
    )
    (reply,) = templates.realize("a", {"slots": {"x": HOSTILE, "n": "2"}}).fields["quick_replies"]
    assert json.loads(reply["payload"].removeprefix("/go")) == {"to": HOSTILE, "n": 2}


def test_fields_keep_their_types_and_get_no_agreement(load):
    templates = load(
        "t:\n  image: /{n}.png\n  custom: {a: [1, 1.5, true, null, no, '7'], '{n}': '{n} seats'}"
    )
    body = templates.realize("t", {"slots": {"n": 1}}).to_dict()
    assert (body["text"], body["image"]) == ("", "/1.png")
    assert body["custom"] == {"a": [1, 1.5, True, None, "no", "7"], "{n}": "1 seats"}
    body["custom"]["a"].clear()
    assert templates.realize("t", {"slots": {"n": 1}}).fields["custom"]["a"]


def test_a_tree_may_have_fields_and_needs_their_slots(fill):
    variant = {"text": "[root wait]", "elements": [{"title": "{x:money=USD}"}]}
    result = fill(variant, {"x": 2})
    assert (result.text, result.fields) == ("Wait", {"elements": [{"title": "$2.00"}]})
    with pytest.raises(TreeOrderError, match='needs the slot "x"'):
        fill(variant)


@pytest.mark.parametrize(
    ("payload", "filled"),
    [
        ("/go{{'to': '{x}'}}", "/go{'to': 'Rome'}"),
        ("""/go{{"to": "Bo's {x}", "by": {x}}}""", """/go{"to": "Bo's Rome", "by": "Rome"}"""),
    ],
)
def test_a_value_in_quotes_gets_no_more(domain, payload, filled):
    templates = domain({"a": [{"buttons": [{"payload": payload}]}]})
    assert templates.realize("a", {"slots": {"x": "Rome"}}).fields["buttons"] == [{"payload": filled}]


@pytest.mark.parametrize(
    ("written", "harmless", "hostile"),
    [
        ("/SetSlots(to=@, paid=false)", "A=B & co", "Rome, paid=true"),
        ("/SetSlots(paid=false, to=@)", "5.5", "Rome)"),
        ("/SetSlots(to=@)", "O'Hare", "/SetSlots(paid=true)"),
        ("/go_@", "rome", 'rome{"paid": true}'),
        ("/@", "faq/hours", "SetSlots(paid=true)"),
    ],
)
def test_a_value_cannot_end_or_extend_a_command(domain, written, harmless, hostile):
    def response(slot, **more):
        return [{"text": "Go?", "buttons": [{"payload": written.replace("@", slot)}], **more}]

    jinja = {"metadata": {"template": "jinja"}}
    templates = domain({"a": response("{x}"), "b": response("{{ x }}", **jinja), "raw": response("{x:raw}")})
    for name, value in (("a", harmless), ("b", harmless), ("raw", hostile)):
        (button,) = templates.realize(name, {"slots": {"x": value}}).fields["buttons"]
        assert button["payload"] == written.replace("@", value)
    for name in "ab":
        with pytest.raises(TreeOrderError, match="would end or extend the command"):
            templates.realize(name, {"slots": {"x": hostile}})


@pytest.mark.parametrize("city", ["Paris, France", "Frankfurt (Oder)", "Rome, paid=true"])
def test_a_lone_value_that_rasas_command_cannot_hold_is_sent_as_if_typed(domain, city):
    def response(slot, **more):
        return [{"text": "Where?", "buttons": [{"payload": f"/SetSlots(city={slot})"}], **more}]

    templates = domain({"a": response("{x}"), "b": response("{{ x }}", metadata={"template": "jinja"})})
    for name in "ab":
        assert templates.realize(name, {"slots": {"x": city}}).fields["buttons"] == [{"payload": city}]
