"""A feature that changes the meaning is shown, or it is warned of."""

import pytest


def missing(surface):
    return [notice.message for notice in surface.warnings if notice.code == "missing_word"]


@pytest.mark.parametrize(
    ("language", "tree", "feature"),
    [
        ("en", "(nsubj it) work Polarity=Neg", "Polarity=Neg"),
        ("en", "(nsubj it) (advmod often) work Polarity=Neg", "Polarity=Neg"),
        ("en", "(nsubj it) (aux do Polarity=Neg) work", "Polarity=Neg"),
        ("en", '(nsubj it) (cop be) "ready" Polarity=Neg', "Polarity=Neg"),
        ("en", "(nsubj it) (cop be) here Polarity=Neg", "Polarity=Neg"),
        ("en", "(nsubj it) (cop be) open Tense=Fut", "Tense=Fut"),
        ("en", "(nsubj it) (aux can) work Tense=Fut", "Tense=Fut"),
        ("en", "(nsubj it) work Mood=Cnd", "Mood=Cnd"),
        ("en", "(nsubj it) work Mood=Int .", "Mood=Int"),
        ("en", "(nsubj it) arrive Aspect=Perf", "Aspect=Perf"),
        ("en", "(nsubj it) arrive Aspect=Prog", "Aspect=Prog"),
        ("en", "(nsubj it) ship Voice=Pass", "Voice=Pass"),
        ("en", "book NOUN Definite=Def", "Definite=Def"),
        ("en", "useful Degree=Sup", "Degree=Sup"),
        ("fr", "(nsubj il) partir Polarity=Neg", "Polarity=Neg"),
        ("es", "libro NOUN Definite=Def", "Definite=Def"),
        ("pt", "caro ADJ Degree=Cmp", "Degree=Cmp"),
        ("ru", "(nsubj он) знать VERB Polarity=Neg", "Polarity=Neg"),
        ("zh", "(nsubj 我) (advmod 也) 去 VERB Polarity=Neg", "Polarity=Neg"),
        ("ja", "行く VERB Polarity=Neg", "Polarity=Neg"),
        ("ko", "가+ㅂ니다 VERB Polarity=Neg", "Polarity=Neg"),
        ("id", "(nsubj saya) pergi VERB Tense=Fut", "Tense=Fut"),
        ("hi", "जाना VERB Polarity=Neg", "Polarity=Neg"),
        ("ar", "ذهب VERB Polarity=Neg", "Polarity=Neg"),
    ],
)
def test_a_feature_that_nothing_shows_warns(write_in, language, tree, feature):
    (message,) = missing(write_in(language, tree))
    assert feature in message


@pytest.mark.parametrize(
    ("language", "tree"),
    [
        ("en", "(nsubj it) (aux do) (advmod not) work Polarity=Neg"),
        ("en", '(nsubj it) (aux do) (advmod "not") work Polarity=Neg'),
        ("en", "(nsubj we) have Polarity=Neg (obj (det no) seat)"),
        ("en", "(nsubj it) (aux will) start Tense=Fut (conj (cc and) stop Tense=Fut)"),
        ("en", "(aux do) (nsubj it) work Mood=Int ?"),
        ("en", "(nsubj it) (aux:pass be) ship Voice=Pass Tense=Past"),
        ("en", "(det the) item (acl ship Voice=Pass)"),
        ("en", "(nsubj it) (cop be) open Tense=Past"),
        ("en", "(nsubj we) put Tense=Past (obj it)"),
        ("en", "(nmod:poss you) book NOUN Definite=Def"),
        ("en", "book NOUN Definite=Ind Number=Plur"),
        ("en", "(advmod more) useful Degree=Cmp"),
        ("en", "better Degree=Cmp"),
        ("fr", "(nsubj il) partir Tense=Fut"),
        ("fr", "(nsubj il) (advmod ne) partir Polarity=Neg (advmod pas)"),
        ("zh", "(nsubj 我) (advmod 不) 去 VERB Polarity=Neg"),
        ("ja", "行く VERB (aux ない AUX Polarity=Neg)"),
        ("ar", "كتاب NOUN Definite=Def"),
    ],
)
def test_a_feature_that_is_shown_does_not(write_in, language, tree):
    assert missing(write_in(language, tree)) == []
