"""Where one tree of a file ends and the next begins."""

import io

import pytest

from treeorder import TreeOrderError
from treeorder.readers.request import read_request
from treeorder.readers.stream import read_items, split_items


def sizes(text):
    """Each tree's number of words, or the line of its error."""
    for request, locate in read_items(io.StringIO(text)):
        try:
            yield len(read_request(request).tree.tokens)
        except TreeOrderError as error:
            yield locate(error).message.partition(":")[0]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("[root a\n  [nsubj b]]\n  [obj c]]\n[root d]\n", ["line 1", 1]),
        ("[root d]\n[ROOT a [nsubj b]]\n[obj c]\n# note\n[punct .]\n]", [1, "line 2"]),
        ("[root a\n  [nsubj b\n [det c]]]\n\n  [obj c\n [det d]]]\n", ["line 1"]),
        ("[root a]\n[nsubj b [det c]]\n  [root d]\n", [1, 2, 1]),
        ("[root a]\n[root b]]\n[root c]\n", [1, "line 2", 1]),
        ('[root a]\n[obj "]"]\nnonsense\n', [1, 1, "line 3"]),
    ],
)
def test_a_bracket_too_many_fails_its_tree_and_no_other(text, found):
    assert list(sizes(text)) == found


def test_a_tree_in_a_pipe_does_not_wait_for_the_next():
    lines = iter(["[root a\n", "  [obj b]]\n", "[root c]\n"])
    next(split_items(lines, whole=False))
    assert list(lines) == ["[root c]\n"]
