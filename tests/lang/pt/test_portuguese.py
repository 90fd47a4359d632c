"""Portuguese as written: agreement from sparse features, contractions and clitics."""

import pytest


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(case em) (det o) casa", "Na casa"),
        ("(case a) (det o) banco", "Ao banco"),
        ("(case a) (det o) praia Number=Plur", "Às praias"),
        ("(case por) (det o) porta", "Pela porta"),
        ("(case de) (det este) cidade", "Desta cidade"),
        ("(case de) ele PRON", "Dele"),
        ('(case de) "O Globo"', "De O Globo"),
    ],
)
def test_contractions(write_in, tree, text):
    assert write_in("pt", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("enviar VERB VerbForm=Inf (obj ele)", "Enviá-lo"),
        ("enviar VERB Person=3 Number=Plur (obj ele)", "Enviam-no"),
        ("enviar VERB Tense=Fut Person=1 Number=Sing (iobj ele)", "Enviar-lhe-ei"),
        ("(advmod não) (obj eu) ouvir VERB Person=3", "Não me ouve"),
    ],
)
def test_clitics(write_in, tree, text):
    assert write_in("pt", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nsubj (nummod dois) mala) (cop estar) pronto", "Duas malas estão prontas"),
        ("(nsubj nós) fazer VERB Tense=Past", "Nós fizemos"),
        ("(det o) (det meu) cartão Number=Plur", "Os meus cartões"),
        ("(nsubj:pass (det o) conta) (aux:pass ser Tense=Past) abrir VERB", "A conta foi aberta"),
    ],
)
def test_agreement_from_sparse_features(write_in, tree, text):
    assert write_in("pt", tree).text == text
