import random

import pytest

from treeorder import Limits, TreeOrderError
from treeorder.lang.en import English
from treeorder.readers.nested import flatten
from treeorder.templates.reading.source import File
from treeorder.templates.template_file import read_template_file
from treeorder.templates.trees.filling import Filling
from treeorder.templates.trees.syntax import read_sentences
from treeorder.templates.values import SlotValues
from treeorder.words.language import Language

FLY = "[root fly [nsubj we] [obl {x} [case to]] [punct .]]"
OPEN = "[root open [nsubj {x}] [cop be] [punct .]]"
GATE = "[root wait [obl? gate [nummod {x} lin=+1] [case at lin=-1] [nmod? {y} lin=+2 [case in]]]]"


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        (FLY, ["Rome"], "We fly to Rome."),
        (FLY, ["Rome", "Oslo"], "We fly to Rome and Oslo."),
        (FLY, ["Rome", "Oslo", "Rome"], "We fly to Rome, Oslo, and Rome."),
        (FLY, ("Rome", 66), "We fly to Rome and 66."),
        (OPEN, ["Spa"], "Spa is open."),
        (OPEN, ["Spa", "Gym"], "Spa and Gym are open."),
        (OPEN.replace("{x}", "{x:or}"), ["Spa", "Gym"], "Spa or Gym is open."),
        (OPEN, ["Spa", "or", "each"], "Spa, or, and each are open."),
        ("[root {x} [det a]]", ["hour", "unit", "egg"], "An hour, a unit, and an egg"),
        ("[root {x} [det a] [amod old]]", ["cup", "jug"], "An old cup and an old jug"),
        ("[root {x:lemma} Number=Plur]", ["box", "child"], "Boxes and children"),
        ("[root room [nmod:poss {x} [case 's]]]", ["Ann", "Bob"], "Ann and Bob's room"),
        ("[root see [nsubj I] [obj {x} lin=+1]]", ["A", "B", "C"], "I see A, B, and C"),
        ("[root {x} [advmod too lin=+1]]", ["A", "B", "C"], "A, B, and C too"),
        ("[root {x} [nmod Oslo [case in]]]", ["hotels", "bars"], "hotels and bars in Oslo"),
        ("[root seat [nummod {x:count}]]", ["1A"], "1 seat"),
        ("[root seat [nummod {x:count}]]", [], "0 seats"),
    ],
)
def test_lists(fill, template, value, text):
    assert fill(template, {"x": value}).text == text


@pytest.mark.parametrize("options", [{}, {"n_best": 20}, {"time_limit_ms": 0.001}])
def test_a_list_keeps_its_order_and_stays_whole(fill, options):
    words = ["the", "to", "and", ",", ".", "Rome", "not", "7", "it", "?"]
    chance = random.Random(1)
    for size in (3, 4, 7, 40):
        items = chance.choices(words, k=size)
        template = "[root see [nsubj we] [obj {x} [nmod Oslo [case in]] [advmod only]] [punct !]]"
        result = fill(template, {"x": items}, **options)
        for candidate in (result, *result.alternatives):
            assert f"{', '.join(items[:-1])}, and {items[-1]}" in candidate.text
        assert result.violated == []


def test_the_language_decides_how_a_list_is_joined():
    class French(Language):
        conjunctions = {"and": "et", "or": "ou"}  # noqa: RUF012

    def links(language):
        (root,) = read_sentences(next(read_template_file(File("t", "t: '[root {x}]'"), [])), Limits()).roots
        tree = Filling(root, SlotValues({"x": ["a", "b", "c"]}, "en", Limits()), language).tree
        return [token["lemma"] for token in flatten(tree, Limits()) if "lemma" in token]

    assert links(English) == [",", ",", "and"]
    assert links(French) == [",", "et"]
    assert links(Language) == [",", ","]


@pytest.mark.parametrize(
    ("slots", "text"),
    [
        ({}, "Wait"),
        ({"x": None}, "Wait"),
        ({"x": " "}, "Wait"),
        ({"x": []}, "Wait"),
        ({"y": "Hall B"}, "Wait"),
        ({"x": 0}, "Wait at gate 0"),
        ({"x": 4, "y": "Hall B"}, "Wait at gate 4 in Hall B"),
    ],
)
def test_an_optional_branch_needs_its_own_slots_alone(fill, slots, text):
    assert fill(GATE, slots).text == text


def test_a_dropped_branch_takes_its_list_with_it(fill):
    template = "[root fly [obl? {x} [case from] [nmod {y} [case in]]] [obl {z} [case to]]]"
    result = fill(template, {"x": ["A", "B"], "z": ["Rome", "Oslo"]})
    assert result.text == "Fly to Rome and Oslo"
    assert sorted(result.order) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("values", "text"),
    [([True, 1, "a", ["a"], {"a": 1}], "Yes"), ([False, None, 0, 0.0, "0", " ", [], {}], "No")],
)
def test_conditions(fill, values, text):
    assert {fill("[root?x yes] [root?!x no]", {"x": value}).text for value in values} == {text}


def test_a_negated_condition_needs_its_slot_to_be_sent(fill):
    assert fill("[root wait [advmod?x here]]").text == "Wait"
    with pytest.raises(TreeOrderError, match='"count", which is missing'):
        fill("[root seat [det?!count no]]", {"cuont": 3})
