from datetime import date, timedelta
from decimal import Decimal

import pytest

import treeorder
from treeorder import Templates, TreeOrderError
from treeorder.realizers import Realizers
from treeorder.templates import inline


@pytest.fixture
def filler(english):
    return inline.Filler(Realizers([english], {}))


@pytest.mark.parametrize(
    ("text", "slots", "options", "said"),
    [
        ("You have {n} new messages.", {"n": 1}, {}, "You have 1 new message."),
        ("Il reste {n} places.", {"n": 1}, {"language": "fr-CA"}, "Il reste 1 place."),
        ("Pay {order.total:money=USD}.", {"order": {"total": Decimal("12.5")}}, {}, "Pay $12.50."),
        ("Due {day}.", {"day": date(2027, 3, 5)}, {"language": "en-GB"}, "Due 5 March 2027."),
        ("Wait {time}.", {"time": timedelta(minutes=1)}, {}, "Wait 1 minute."),
        ("<speak>Playing {x}.</speak>", {"x": "A & B"}, {}, "<speak>Playing A &amp; B.</speak>"),
        ("[root go [nsubj {x}]]", {"x": "{y}"}, {}, "[root go [nsubj {y}]]"),
        ("Masz {n:number} godzin.", {"n": 1.5}, {"language": "pl"}, "Masz 1,5 godzin."),
        ("{{}}" * 300, None, {}, "{}" * 300),
        ("", None, {"contractions": "always"}, ""),
    ],
    ids=lambda each: ascii(each)[:30],
)
def test_fill(text, slots, options, said):
    assert treeorder.fill(text, slots, **options) == said


@pytest.mark.parametrize(
    ("request_", "code", "words"),
    [
        ([], "bad_request", "needs a text"),
        ({"text": 3}, "bad_request", "needs a text"),
        ({"text": "Hi {name}"}, "missing_slot", 'the text needs the slot "name"'),
        ({"text": "Hi {name"}, "bad_template", "at character 4"),
        ({"text": "{x:money=QQQ}"}, "bad_template", "QQQ is none"),
        ({"text": "{x:each=line}"}, "bad_template", "needs a templates file"),
        ({"text": "Hi", "name": "Ana"}, "unknown_key", "values go in slots"),
        ({"text": "Hi", "n_best": 0}, "bad_option", "n_best"),
        ({"text": "Hi \ud83d"}, "bad_option", "surrogate"),
        ({"text": "Hi", "language": "Klingon"}, "unknown_language", "not a language's code"),
        ({"text": "Hi", "language": "en.UTF-8"}, "unknown_language", "not a language's code"),
        ({"text": "{a}" * 500, "slots": {"a": ["b" * 2000] * 500}}, "too_many_tokens", "past 1,029,120"),
        ({"text": "Hi", "language": "fr"}, "unknown_language", "is not loaded"),
        ({"text": "a" * 10_001}, "text_too_long", "the limit is 10,000"),
        ({"text": "{a}" * 513}, "text_too_long", "512 slots"),
    ],
    ids=lambda each: ascii(each)[:30],
)
def test_a_refusal_names_its_cause(filler, request_, code, words):
    with pytest.raises(TreeOrderError, match=words) as caught:
        filler.fill(request_)
    assert caught.value.code == code


def test_warnings(filler):
    result = filler.fill({"text": "Masz {n} godzin.", "language": "pl", "slots": {"n": 2, "m": 1}})
    assert [warning.code for warning in result.warnings] == ["unused_slot", "filled_as_written"]


def test_a_text_is_parsed_once_and_only_the_latest_are_kept(english, monkeypatch):
    monkeypatch.setattr(inline, "_KEPT_SHORT", 2)
    filler = inline.Filler(Realizers([english], {}))
    first = filler.parse("{n} seats", "en")
    assert filler.parse("{n} seats", "en-GB") is first
    filler.parse("{n} rooms", "en"), filler.parse("{n} beds", "en")
    assert filler.parse("{n} seats", "en") is not first


def test_templates_from_a_mapping(english):
    written = {
        "order": "You ordered {items:each=line} 😀 #1",
        "line": ("{n} {item:lemma}",),
        "price": ["Paid", {"text": "Free", "condition": {"total": {"lt": Decimal("0.01")}}}],
    }
    templates = Templates(written, [english])
    assert (
        templates.realize("order", {"slots": {"items": [{"n": 2, "item": "tea"}]}}).text
        == "You ordered 2 teas 😀 #1"
    )
    assert templates.realize("price", {"slots": {"total": 0}}).text == "Free"


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"t": "Hi {name"}, "^t: this { has no partner"),
        ({"t": print}, "must be plain data"),
        ("t.yaml", "expected names"),
    ],
)
def test_a_fault_in_a_mapping(written, words):
    with pytest.raises(TreeOrderError, match=words):
        Templates(written)
