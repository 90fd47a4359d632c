import pytest

from treeorder import TreeOrderError
from treeorder.server.playground.filling import fill_typed
from treeorder.tree.limits import DEFAULT_LIMITS


@pytest.fixture
def fill(realizer):
    return lambda text, slots: fill_typed({"text": text, "slots": slots}, lambda _: realizer, DEFAULT_LIMITS)


def test_each_change_has_its_arcs(fill):
    filled = fill("You have {n} messages.", {"n": "1"})
    assert (filled["text"], filled["slots"], filled["filled"]) == ("You have 1 message.", ["n"], {"3": "n"})
    assert filled["changes"] == [
        {"token": 4, "written": "messages", "word": "message", "slot": "n", "arcs": [(4, "nummod", 3)]}
    ]


@pytest.mark.parametrize(
    ("text", "slots", "names", "faults"),
    [
        ("{a} or {b}, {a}", {"b": " "}, ["a", "b"], ["a", "b"]),
        ("{a:money=@b}", {"a": 1}, ["a", "b"], ["b"]),
        ("{a:date}", {"a": "soon"}, ["a"], ["a"]),
        ("{a:each=line}", {"a": [{}]}, ["a"], ["a"]),
    ],
)
def test_a_slot_with_no_fit_value_still_gets_its_field(fill, text, slots, names, faults):
    filled = fill(text, slots)
    assert (filled["slots"], list(filled["faults"]), filled["text"][:3]) == (names, faults, "{a}")


@pytest.mark.parametrize(
    ("text", "slots", "start"),
    [
        ("a" * 1001, {}, "the playground reads 1,000 characters at most"),
        ("{a} " * 31, {}, "the text has 31 slots"),
        ("{a}", {"a": ["b" * 100] * 100}, "the playground takes 2,000 bytes"),
        ("{a}", ["b"], "slots of the request must be an object"),
        ("Hello,\ndear {name", {}, "line 2, column 6: this { has no partner"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_refused(fill, text, slots, start):
    with pytest.raises(TreeOrderError) as refusal:
        fill(text, slots)
    assert refusal.value.message[: len(start)] == start
