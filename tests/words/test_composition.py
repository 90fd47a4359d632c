"""Decomposed letters, as some keyboards and file systems send them."""

import unicodedata

import pytest

from treeorder.tree.composition import compose


def decomposed(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize(
    ("language", "tree"),
    [
        ("es", "(det el) camión Number=Plur"),
        ("pt", "(det o) opção Number=Plur"),
        ("fr", "(nsubj il) (aux avoir) céder"),
        ("ko", "가+았+다 VERB"),
        ("ja", "泳ぐ VERB (aux た AUX)"),
    ],
)
def test_a_lemma_is_read_as_composed(write_in, language, tree):
    assert write_in(language, decomposed(tree)) == write_in(language, tree)


@pytest.mark.parametrize(
    ("language", "tree", "literal", "text"),
    [
        ("ko", "{} NOUN (case 가 ADP)", "서울", "{}이"),
        ("ko", "{} NOUN (case 이 ADP)", "제주", "{}가"),
        ("fr", "(case de) {}", "Évry", "D'{}"),
        ("en", "(det a) {}", "éclair", "An {}"),
    ],
)
def test_a_literal_keeps_its_bytes_and_its_neighbours_read_it(write_in, language, tree, literal, text):
    sent = decomposed(literal)
    surface = write_in(language, tree.format(f'"{sent}"'))
    assert surface.text == text.format(sent)
    assert sent in [surface.text[start:end] for start, end in surface.spans]


def test_an_endless_run_of_marks_is_left_alone():
    word = "a" + "\u0301\u0323" * 500
    assert compose(word) == word
