import pytest

from treeorder.errors import TreeOrderError
from treeorder.readers.conllu import Multiword, Row, read_conllu, write_sentence

LINE = "1\towls\towl\tNOUN\t_\tNumber=Plur\t0\troot\t_\t_"


@pytest.mark.parametrize("word", ["New  York", "_", "#1", "a=b|c", "\u3000", "10\u00a0000", "\u2028"])
def test_a_word_is_read_as_it_was_written(word):
    rows = [
        Row(1, word, word, "X", "_", "_", 0, "root", "_", 3),
        Row(2, "b", "b", "X", "_", "A=b", 1, "dep", "_", 4),
    ]
    multiwords = [Multiword(1, 2, "ab", "SpaceAfter=No")]
    [sentence] = read_conllu(write_sentence(rows, multiwords, text="a = b").split("\n"))
    assert sentence == (rows, multiwords, "a = b", 3)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (LINE.replace("1", "x", 1), 'line 2: the ID is "x", not a number such as 3, 3-4 or 3.1'),
        (LINE.replace("1", "_", 1), 'line 2: the ID is "_"'),
        (LINE.replace("1", "1  2", 1), 'line 2: the ID is "1  2"'),
        (LINE.replace("1", "1" * 5000, 1), 'line 2: the ID is "111'),
        (LINE.replace("0", "_"), 'line 2: the HEAD is "_", not a word\'s ID or 0; is the text parsed'),
        (LINE.replace("0", "-1"), 'line 2: the HEAD is "-1"'),
        (LINE.replace("0", "root"), 'line 2: the HEAD is "root"'),
        (LINE.replace("\tNOUN", ""), "line 2: found 9 columns; CoNLL-U has 10, separated by tabs"),
        (LINE + "\tmore", "line 2: found 11 columns"),
        ("1-2\tdu" + "\t_" * 8, "line 1: the sentence has no words"),
    ],
    ids=range(10),
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(TreeOrderError, match=message):
        list(read_conllu(["# text = owls", line]))


def test_a_sentence_without_its_text_is_written_from_its_tokens():
    lines = ["1-2 dos _ _ _ _ _ _ _ _", "1 de de ADP _ _ 3 case _ _", "2 os o DET _ _ 3 det _ _"]
    lines += ["3 dias dia NOUN _ _ 0 root _ SpaceAfter=No", "4 . . PUNCT _ _ 3 punct _ _"]
    (sentence,) = read_conllu(line.replace(" ", "\t") for line in lines)
    assert sentence.written() == "dos dias."
