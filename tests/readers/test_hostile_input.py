"""Input that a quadratic reader would take hours over, and input that is merely broken."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treeorder.errors import TreeOrderError
from treeorder.readers.conllu import read_conllu
from treeorder.readers.request import read_request
from treeorder.readers.stream import read_items

MANY = 300_000


def code_of(text):
    """The first tree's error, or None."""
    try:
        for request, _ in read_items(io.StringIO(text, newline=None)):
            if isinstance(request, TreeOrderError):
                raise request
            read_request(request)
    except TreeOrderError as error:
        return error.code
    return None


@pytest.mark.parametrize(
    ("start", "part", "code"),
    [
        ('["', '\\"', "bad_json"),
        ('{"tree": "', '\\"\\\\', "bad_json"),
        ('[root "', '\\"', "bad_brackets"),
        ("[root ", "{a", "bad_brackets"),
        ("[", " ", "bad_brackets"),
        ("1", "\t_", "bad_conllu"),
        ("1\ta\ta\t_\t_\t_\t0\troot\t", "1:a|", "bad_conllu"),
    ],
)
def test_a_long_line_is_refused(start, part, code):
    assert code_of(start + part * MANY) == code


def test_a_flood_of_unknown_keys_is_counted():
    with pytest.raises(TreeOrderError, match="the request has 5,000 unknown keys"):
        read_request({"tree": "[root a]"} | dict.fromkeys(map(str, range(5000))))


COLUMN = st.sampled_from(
    ["1", "2", "0", "1-2", "1.1", "_", "", " ", "a  b", "\u3000", "²", "01", "#", "\x1c"]
)


@given(st.lists(st.tuples(st.integers(0, 9), COLUMN), max_size=4))
def test_any_row_is_read_or_refused(changes):
    columns = ["1", "a", "a", "_", "_", "_", "0", "root", "_", "_"]
    for place, column in changes:
        columns[place] = column
    try:
        [sentence] = read_conllu(["\t".join(columns)])
    except TreeOrderError as error:
        assert (error.code, error.message[:8]) == ("bad_conllu", "line 1: ")
    except ValueError:  # No sentence: the line is a comment.
        assert "".join(columns).strip().startswith("#")
    else:
        assert sentence.rows[0].deprel == (columns[7].strip(" ") or "_")
