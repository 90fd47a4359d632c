"""Spanish as written: agreement from sparse features, short forms and joined pronouns."""

import pytest


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("padre (conj (cc y) hijo)", "Padre e hijo"),
        ("agua (conj (cc y) hielo)", "Agua y hielo"),
        ('"Ana" (conj (cc y) "Inés")', "Ana e Inés"),
        ("siete (conj (cc o) ocho)", "Siete u ocho"),
    ],
)
def test_conjunctions_suit_the_next_sound(write_in, tree, text):
    assert write_in("es", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(case de) (det el) tren", "Del tren"),
        ("(case a) (det el) estación", "A la estación"),
        ("(case a) (det el) agua", "Al agua"),
        ('(case de) "El Salvador"', "De El Salvador"),
        ("(det uno) (amod bueno) día", "Un buen día"),
        ("(det uno) (amod grande) casa", "Una gran casa"),
        ("(det el) piso (amod tercero)", "El piso tercero"),
        ("(case con) yo PRON", "Conmigo"),
    ],
)
def test_contractions_and_short_forms(write_in, tree, text):
    assert write_in("es", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(punct ¿) (advmod dónde) estar VERB Person=2 Number=Sing ?", "¿Dónde estás?"),
        ("(punct ¡) hola INTJ !", "¡Hola!"),
    ],
)
def test_opening_marks_lean_right_and_pass_the_capital_on(write_in, tree, text):
    assert write_in("es", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("enviar VERB Mood=Imp (iobj yo) (obj lo PRON)", "Envíemelo"),
        ("dar VERB VerbForm=Inf (iobj él) (obj lo PRON)", "Dárselo"),
        ("(advmod no) (obj lo PRON) tocar VERB Mood=Imp Person=2 Number=Sing", "No lo toques"),
    ],
)
def test_pronouns_join_their_verb(write_in, tree, text):
    assert write_in("es", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nsubj (nummod dos) habitación) (cop estar) listo", "Dos habitaciones están listas"),
        ("(nsubj nosotros) querer VERB Tense=Past", "Nosotros quisimos"),
        ("(nsubj (det el) luz Number=Plur) (aux haber) volver VERB", "Las luces han vuelto"),
        ("(nsubj yo) poder VERB (xcomp ir)", "Yo puedo ir"),
        ("haber VERB (obj (nummod tres) vuelo)", "Hay tres vuelos"),
    ],
)
def test_agreement_from_sparse_features(write_in, tree, text):
    assert write_in("es", tree).text == text
