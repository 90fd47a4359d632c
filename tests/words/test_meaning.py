"""A feature that changes the meaning is shown, or the sentence is refused."""

import pytest

from treeorder import Realizer, TreeOrderError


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
        ("en", '(nsubj it) (advmod "today") work Polarity=Neg', "Polarity=Neg"),
        ("en", '"available" Polarity=Neg', "Polarity=Neg"),
        ("en", "(nsubj it) (advmod often ADV Polarity=Neg) work", "Polarity=Neg"),
        ("en", "(discourse no ,) (nsubj we) pay Polarity=Neg", "Polarity=Neg"),
        ("en", "(nsubj we) pay Polarity=Neg (obl (case without) delay)", "Polarity=Neg"),
        ("en", "(nsubj we) ship Polarity=Neg (obl (case at) (det no) cost)", "Polarity=Neg"),
        ("en", "(aux do) (advmod not) sit (conj (cc but) wait Polarity=Neg)", "Polarity=Neg"),
        ("en", '(nsubj it) (cop be) "ready" Tense=Fut', "Tense=Fut"),
        ("en", "(nsubj it) work Polarity=Negative", "Polarity=Neg"),
        ("en", "(nsubj it) work Polarty=Neg", "Polarity=Neg"),
        ("en", "(nsubj it) work Tense=Future", "Tense=Fut"),
        ("en", "(nsubj it) work Tense=Passt", "Tense=Past"),
        ("en", "(nsubj it) work Tense=Pst", "Tense=Past"),
        ("en", "dog Number=Plr", "Number=Plur"),
        ("en", "(nsubj we) (aux must) pay Tense=Past", "Tense=Past"),
        ("es", "(nsubj nosotros) pagar Polarity=Neg (obj nada)", "Polarity=Neg"),
        ("en", "dog Number=Plural", "Number=Plur"),
        ("de", "(nsubj ich) kaufen Mood=Cnd", "Mood=Cnd"),
        ("fr", "(nsubj (det le) personne) partir Polarity=Neg", "Polarity=Neg"),
        ("ja", "行く VERB Tense=Past", "Tense=Past"),
        ("ko", "가+ㅂ니다 VERB Tense=Past", "Tense=Past"),
        ("en", "useful Degree=Sup", "Degree=Sup"),
        ("fr", "(nsubj il) partir Polarity=Neg", "Polarity=Neg"),
        ("pt", "caro ADJ Degree=Cmp", "Degree=Cmp"),
        ("ru", "(nsubj он) знать VERB Polarity=Neg", "Polarity=Neg"),
        ("zh", "(nsubj 我) 骗 VERB Voice=Pass", "Voice=Pass"),
        ("ja", "行く VERB Polarity=Neg", "Polarity=Neg"),
        ("ko", "가+ㅂ니다 VERB Polarity=Neg", "Polarity=Neg"),
        ("hi", "जाना VERB Polarity=Neg", "Polarity=Neg"),
        ("ar", "ذهب VERB Polarity=Neg", "Polarity=Neg"),
    ],
)
def test_a_feature_that_nothing_shows_is_refused(write_in, language, tree, feature):
    (refusal,) = write_in(language, tree).refusals
    assert feature in refusal.message


@pytest.mark.parametrize(
    ("language", "tree"),
    [
        ("en", "book NOUN Definite=Def"),
        ("es", "libro NOUN Definite=Def"),
        ("id", "(nsubj saya) pergi VERB Tense=Fut"),
    ],
)
def test_a_loss_that_says_nothing_untrue_only_warns(write_in, language, tree):
    surface = write_in(language, tree)
    assert (len(missing(surface)), surface.refusals) == (1, [])


def test_a_refusal_names_the_remedy_and_spares_linearize():
    english, request = Realizer.load("en"), {"tree": "[root approve Polarity=Neg [nsubj we]]"}
    with pytest.raises(TreeOrderError, match='add the word "not", or set the option "complete"') as caught:
        english.realize(request)
    assert (caught.value.code, caught.value.status, caught.value.token) == ("missing_word", 422, 1)
    assert english.linearize(request).text == "we approve"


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
        ("en", "(aux do) (advmod not) sit (conj (cc or) wait Polarity=Neg)"),
        ("de", "(nsubj ich) kommen Mood=Cnd"),
        ("es", "(nsubj él) pagar VERB Aspect=Perf Tense=Past VerbForm=Fin"),
        ("ko", "않았다 VERB Polarity=Neg Tense=Past"),
        ("ko", "가+지+않+았+다 VERB Polarity=Neg Tense=Past"),
        ("ru", "(nsubj цена) высокий ADJ Degree=Cmp"),
        ("zh", "(nsubj 我) (advmod 也) 去 VERB Polarity=Neg"),
    ],
)
def test_a_feature_that_is_shown_does_not(write_in, language, tree):
    assert missing(write_in(language, tree)) == []


def test_a_negation_does_not_spread_over_but(write_in):
    tree = "(nsubj it) (aux do) (advmod not) sell (conj (cc but) rent)"
    assert write_in("en", tree).text == "It does not sell but rents"


def test_a_refusal_does_not_advise_completion_where_it_adds_nothing():
    with pytest.raises(TreeOrderError, match=r'add the word "not"$'):
        Realizer.load("en").realize(
            {"tree": "[root pay [nsubj we] [obj bill Polarity=Neg]]", "complete": True}
        )
