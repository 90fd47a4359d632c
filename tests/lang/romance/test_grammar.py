"""Orders and forms that grammar fixes in French, Spanish and Portuguese, whatever the scorer prefers."""

import functools
import random
import unicodedata
from pathlib import Path

import pytest

from treeorder import Realizer
from treeorder.readers.request import read_request
from treeorder.words.registry import language_class

LANGUAGES = ["es", "fr", "pt"]
load = functools.cache(Realizer.load)


def cases(language):
    lines = Path(__file__).with_name(f"grammar_{language}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if not line.startswith("#")]


@pytest.mark.parametrize(
    ("language", "tree", "accepted"),
    [(language, tree, accepted) for language in LANGUAGES for tree, *accepted in cases(language)],
)
def test_sparse_trees(language, tree, accepted):
    assert load(language).realize({"tree": tree}).text in accepted


@pytest.mark.parametrize("language", LANGUAGES)
def test_settling_any_order_keeps_every_word(language):
    chance = random.Random(0)
    for written, *_ in cases(language):
        tree = read_request({"tree": written}).tree
        for _ in range(10):
            order = chance.sample(range(len(tree.tokens)), len(tree.tokens))
            assert sorted(language_class(language).settle(tree, order)) == sorted(order)


@pytest.mark.parametrize(
    ("language", "tree", "lemmas"),
    [
        (
            "fr",
            "(advmod pas) (obj en) donner (iobj lui) (advmod ne) (nsubj il) .",
            "il ne lui en donner pas .",
        ),
        ("fr", "(nsubj vous) (obj que) faire ?", "que faire vous ?"),
        ("es", "(obj lo) (aux haber) (advmod no) dar (iobj me) .", "no me lo haber dar ."),
        ("pt", "dizer (iobj me) (advmod não) .", "não me dizer ."),
    ],
)
def test_small_words_find_their_verb(ordered, language, tree, lemmas):
    tree, order = ordered(tree)
    assert (
        " ".join(tree.tokens[word].lemma for word in language_class(language).settle(tree, order)) == lemmas
    )


def test_the_caller_overrules_grammar():
    tree = "[root pleuvoir [expl:subj il lin=+1] [punct . lin=+2]]"
    assert load("fr").realize({"tree": tree}).text == "Pleut-il."


@pytest.mark.parametrize(
    ("language", "tree", "text"),
    [
        ("fr", '(det le) "héros"', "Le héros"),
        ("fr", '(det le) "école"', "L'école"),
        ("es", '(det el) "área"', "El área"),
        ("es", '(det el) "canción"', "La canción"),
        ("pt", '(case em) (det o) "estação"', "Na estação"),
    ],
)
def test_the_neighbours_of_a_decomposed_literal(write_in, language, tree, text):
    noun = tree.split('"')[1]
    decomposed = unicodedata.normalize("NFD", noun)
    assert write_in(language, tree.replace(noun, decomposed)).text == text.replace(noun, decomposed)


@pytest.mark.parametrize(
    ("language", "tree", "codes"),
    [
        ("fr", "(det le) table", []),
        ("fr", "(det le) zorglube", ["guessed_gender"]),
        ("fr", "(det le) zorglube Gender=Fem", []),
        ("fr", "(det le) zorglubation", []),
        ("fr", "(det le) orglube", []),
        ("fr", "(nummod 2) zorglube", []),
        ("fr", "(nummod 2) zorglal", ["guessed_inflection"]),
        ("fr", '(nsubj "Camille") (aux être) arriver', ["guessed_gender"]),
        ("fr", '(nsubj "Camille") (aux avoir) payer', []),
        ("fr", "(nsubj il) payer Polarity=Neg", ["missing_word"]),
        ("fr", "(nsubj il) (advmod ne) payer Polarity=Neg (advmod jamais)", []),
        ("es", "(det el) zorbe", ["guessed_gender"]),
        ("es", "(det mi) zorbe", []),
        ("es", "(nsubj yo) zorbar VERB", ["guessed_inflection"]),
        ("es", "(nsubj yo) zarbar VERB", []),
        ("es", "(nsubj yo) pagar Polarity=Neg (advmod hoy)", ["missing_word"]),
        ("es", "(nsubj yo) pagar Mood=Sub Tense=Past", []),
        ("pt", "(nummod 2) zorbão", ["guessed_inflection"]),
        ("pt", "(det o) zorbagem", []),
        ("pt", "(nsubj eu) pagar Aspect=Prog", ["missing_word"]),
    ],
)
def test_a_guess_or_a_missing_word_is_warned_of(write_in, language, tree, codes):
    assert [warning.code for warning in write_in(language, tree).warnings] == codes
