import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treeorder import TreeOrderError
from treeorder.readers.brackets import escape_lemma, parse_brackets


def test_tags_features_and_children_come_in_any_order():
    assert parse_brackets('[root go Tense=Past [obl "Gate [B]"\n[case to]] VERB Number[psor]=Sing]') == {
        "deprel": "root",
        "lemma": "go",
        "upos": "VERB",
        "feats": "Tense=Past|Number[psor]=Sing",
        "children": [
            {"deprel": "obl", "literal": "Gate [B]", "children": [{"deprel": "case", "lemma": "to"}]}
        ],
    }


@given(st.text(min_size=1))
def test_any_word_can_be_written(word):
    assert parse_brackets(f"[root {escape_lemma(word)}]")["lemma"] == word
    assert parse_brackets(f"[root {json.dumps(word)}]")["literal"] == word


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("[root go [obj it]", "1 more ]"),
        ("[root go]]", "column 10"),
        ("[root go] [root stop]", "outside"),
        ("go", "outside"),
        ("[root]", "expected a word"),
        ("[[root go]]", "expected a relation"),
        ('[root "go]', "never closed"),
        ('[root "\\q"]', "not a JSON string"),
        ("[root a\\b]", "backslash"),
        ("[root a\\ ", "column 8: a backslash"),
        ("[root Number[psor]=Sing]", "expected a word"),
        ("[root a " * 65 + "]" * 65, "64 levels"),
        ("[root {name}]", "only a template"),
        ("[root go\n  [obl New York City]]", "line 2, column 17"),
        ("[root a " * 100_000, "512"),
    ],
    ids=range(16),
)
def test_bad_brackets_say_where_and_why(text, cause):
    with pytest.raises(TreeOrderError) as refusal:
        parse_brackets(text)
    assert cause in refusal.value.message


def test_a_missing_bracket_is_placed_before_the_final_line_break():
    with pytest.raises(TreeOrderError, match="column 9: 1 more"):
        parse_brackets("[root go\n")
