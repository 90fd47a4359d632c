import pytest

from treeorder import TreeOrderError
from treeorder.realizers import Realizers
from treeorder.server.playground.filling import fill_typed
from treeorder.templates.inline import Filler

REALIZERS = Realizers()
FILLER = Filler(REALIZERS)


def fill(text, slots, language="en"):
    return fill_typed({"text": text, "slots": slots, "language": language}, REALIZERS, FILLER)


def test_each_change_has_its_arcs():
    filled = fill("You have {n} messages.", {"n": "1"})
    assert (filled["text"], filled["slots"], filled["filled"]) == ("You have 1 message.", ["n"], {"3": "n"})
    assert filled["changes"] == [
        {"token": 4, "written": "messages", "word": "message", "slot": "n", "arcs": [(4, "nummod", 3)]}
    ]


@pytest.mark.parametrize(
    ("language", "text", "typed", "said"),
    [
        ("en", "It costs ${n}.", "12.50", "It costs $12.50."),
        ("en", "Install Python {n} first.", "3.10", "Install Python 3.10 first."),
        ("en", "Call {n} now.", "007", "Call 007 now."),
        ("en", "Call {n} now.", "555 0199", "Call 555 0199 now."),
        (
            "en",
            "Order {n} has shipped.",
            "12345678901234567890123",
            "Order 12345678901234567890123 has shipped.",
        ),
        ("en", "They cost {n}.", "[1.50, 2.00]", "They cost 1.50 and 2.00."),
        ("en", "We have {n} seat.", "1,000", "We have 1,000 seats."),
        ("en", "We have {n} seats.", " 1 ", "We have 1 seat."),
        ("en", "It says {n}.", "[draft]", "It says [draft]."),
        ("en", "It says {n}.", "[1] Ana, Raj", "It says [1] Ana, Raj."),
        ("en", "It costs {order.n:money=USD}.", "1,234.5", "It costs $1,234.50."),
        ("de", "Es gibt {n} Plätze.", "1.000", "Es gibt 1.000 Plätze."),
        ("de", "Es gibt {n:number} Plätze.", "1.000", "Es gibt 1.000 Plätze."),
        ("de", "Version {n} ist da.", "3.10", "Version 3.10 ist da."),
        ("de", "Es kostet {n}.", "12,50", "Es kostet 12,50."),
        ("de", "Es ist {n:percent} voll.", "0.125", "Es ist 12,5\xa0% voll."),
        ("pt", "Temos {n} lugares.", "1.000", "Temos 1.000 lugares."),
        ("fr", "Il reste {n} heures.", "1,5", "Il reste 1,5 heure."),
        ("fr", "Il reste {n} place.", "1 000", "Il reste 1\u202f000 places."),
    ],
)
def test_a_typed_value_is_said_as_typed(language, text, typed, said):
    assert fill(text, {"n": typed, "order.n": typed}, language)["text"] == said


def test_a_number_with_separators_gets_a_note():
    assert fill("Es gibt {n} Plätze.", {"n": "1.000"}, "de")["notes"] == [
        "A program would send 1.000 as 1000. To get the separators, write {n:number}."
    ]


@pytest.mark.parametrize(
    ("text", "slots", "names", "faulty", "fault"),
    [
        ("{a} or {b}, {a}", {"a": "x", "b": " "}, ["a", "b"], ["b"], "is empty"),
        ("{a:money=@b}", {"a": "1"}, ["a", "b"], ["b"], "is missing"),
        ("{a:date}", {"a": "soon"}, ["a"], ["a"], 'is "soon"'),
        ("{a}", {"a": "['Ana', 'Raj']"}, ["a"], ["a"], 'double quotes, as in ["Ana", "Raj"]'),
        ("{a}", {"a": "('Ana', 'Raj')"}, ["a"], ["a"], "double quotes"),
        ("{a}", {"a": "[Ana, Raj]"}, ["a"], ["a"], "double quotes"),
        ("{a}", {"a": "[“Ana”]"}, ["a"], ["a"], "double quotes"),
        ("{a}", {"a": "{text: Ana}"}, ["a"], ["a"], "double quotes"),
        ("{a}", {"a": "[1,NaN]"}, ["a"], ["a"], "item 2 of"),
        ("{a}", {"a": "[" * 990 + "1,2" + "]" * 990}, ["a"], ["a"], 'the slot "a"'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_slot_with_no_fit_value_still_gets_its_field(text, slots, names, faulty, fault):
    filled = fill(text, slots)
    assert (filled["slots"], filled["faulty"]) == (names, faulty)
    assert fault in filled["fault"]


@pytest.mark.parametrize(
    ("text", "slots", "start"),
    [
        ("a" * 1001, {}, "the playground reads 1,000 characters at most"),
        ("{a} " * 31, {}, "the text has 31 slots"),
        ("{a}", {"a": "b" * 2001}, "the playground takes 2,000 characters"),
        ("{a}", ["b"], "slots of the request must be an object"),
        ("Hello,\ndear {name", {}, "line 2, column 6: this { has no partner"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_refused(text, slots, start):
    with pytest.raises(TreeOrderError) as refusal:
        fill(text, slots)
    assert refusal.value.message[: len(start)] == start
