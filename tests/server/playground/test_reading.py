import json

import pytest

from treeorder import TreeOrderError
from treeorder.realizers import Realizers
from treeorder.server.playground.reading import read_typed

CONLLU = "1\t_\tbark\tVERB\t_\t_\t0\troot\t_\t_\n2\t_\tdog\tNOUN\t_\tNumber=Plur\t1\tnsubj\t_\t_\n"
FLAT = """{"tokens": [
 {"id": 7, "lemma": "bark", "head": 0},
 {"id": 3, "lemma": "dog", "head": 7, "deprel": "nsubj"}]}"""
NESTED = '{"tree": {"lemma": "bark", "children": [\n  {"feats": {}, "lemma": "dog", "deprel": "nsubj"}]}}'
BRACKETS = "[root bark\n  [nsubj dog]]"


@pytest.fixture
def read_all(realizer):
    return lambda text, **menus: read_typed({"text": text, **menus}, Realizers([realizer]))["trees"]


@pytest.fixture
def read(read_all):
    return lambda text, **menus: read_all(text, **menus)[0]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        (CONLLU, ["line 1, column 1", "line 2, column 1"]),
        (FLAT, ["line 2, column 2", "line 3, column 2"]),
        (NESTED, ["line 1, column 10", "line 2, column 3"]),
        (BRACKETS, ["line 1, column 1", "line 2, column 3"]),
        (f"```\r\n# [a note]\r\n{BRACKETS}\r\n```", ["line 3, column 1", "line 4, column 3"]),
    ],
)
def test_the_first_tree_is_read_with_its_places(read, text, places):
    one, two = read(text), read(f"{text}\n\n{text}")
    assert [(arc["deprel"], arc["place"]) for arc in one["arcs"]] == [
        ("root", places[0]),
        ("nsubj", places[1]),
    ]
    assert one["notes"] == []
    assert two == one | {
        "notes": [] if "[root" in text else ["There are several trees here; this is the first."]
    }


def test_trees_in_brackets_are_all_read(read_all):
    assert [[arc["place"] for arc in tree["arcs"]] for tree in read_all(f"{BRACKETS}\n\n [root sit]")] == [
        ["line 1, column 1", "line 2, column 3"],
        ["line 4, column 2"],
    ]
    assert [read_all("[root a]" * count)[0]["notes"] for count in (30, 31)] == [
        [],
        ["There are several trees here; these are the first 30."],
    ]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (None, "the request must be an object with text"),
        ("[" * 200_001, "the playground reads 200,000 characters at most"),
        ("# only a comment", "there is no tree"),
        ("The dogs bark.", "expected a tree in brackets"),
        ("\n root bark]", 'line 2, column 2: a [ is missing before "root"'),
        ("[root a\n det b]]", 'line 2, column 6: unexpected "b": is a [ missing before "det"?'),
        (
            '[root a X\n nmod:poss "b"]]',
            'line 2, column 2: unexpected "nmod:poss": is a [ missing before "nmod:',
        ),
        ("[root a]\n[root b [subj c]]", 'line 2, column 9: the word "c": "subj"'),
        ("[root a]\n[root b\n det c]]", 'line 3, column 6: unexpected "c"'),
        ("[root “New York”]", 'line 1, column 12: unexpected "York”": curly quotes'),
        ("[root “New York City”]", 'line 1, column 17: unexpected "City”": curly quotes'),
        ('{\n “tree”: "[root a]"}', "line 2, column 2: cannot read the JSON: JSON needs straight quotes"),
        ('# note\n\n{"tokens": [\n 1 2]}', "line 4, column 4: cannot read the JSON"),
        # What ends a tree too soon, in each format.
        (
            BRACKETS + "\n [obj it]]",
            'line 3, column 2: "[" stands outside the tree\'s brackets; is there a ] too',
        ),
        (
            NESTED + '\n, "n_best": 2}',
            "line 3: this is no whole tree, and no part of the first; does a bracket",
        ),
        (
            CONLLU.replace("\n", "\n\n"),
            "line 3: this is no whole tree, and no part of the first; does a blank",
        ),
        # A token's number is given only where the text shows it.
        (BRACKETS.replace("nsubj", "subj"), 'line 2, column 3: the word "dog": "subj"'),
        (NESTED.replace("nsubj", "subj"), 'line 2, column 3: the word "dog": "subj"'),
        (json.dumps({"tree": "[root a [subj b]]"}), 'line 1, column 2: the word "b": "subj"'),
        (FLAT.replace("nsubj", "subj"), 'line 3, column 2: token 3: "subj"'),
        (CONLLU.replace("nsubj", "subj"), 'line 2, column 1: token 2: "subj"'),
        (
            "[root a\n [obj b lin=+1]\n [obl c lin=+1]]",
            'line 3, column 2: the word "b" and the word "c" have',
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_explained(read, text, start):
    with pytest.raises(TreeOrderError) as refusal:
        read(text)
    assert refusal.value.message[: len(start)] == start


def test_one_word_in_curly_quotes_gets_a_note(read):
    assert read("[root see [obj “Paris”] [punct “]]")["notes"] == [
        'line 1, column 11: curly quotes are part of the word; use " to keep it as written'
    ]


@pytest.mark.parametrize(
    ("own", "stated", "sent"),
    [
        ({}, {}, {"contractions": "always", "complete": True}),
        ({"complete": False}, {"complete": False}, {"contractions": "always", "complete": False}),
        ({"contractions": "never"}, {"contractions": "never"}, {"contractions": "never", "complete": True}),
    ],
)
def test_the_text_outranks_the_menus(read, own, stated, sent):
    typed = read(json.dumps({"tree": "[root a]"} | own), contractions="always", complete=True)
    assert (typed["stated"], typed["request"]) == (stated, {"tree": "[root a]"} | sent)
