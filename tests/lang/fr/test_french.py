"""French as written: agreement from sparse features, elision, contraction and hyphens."""

import pytest

from treeorder import Realizer


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(det le) hôtel", "L'hôtel"),
        ("(det le) héros", "Le héros"),
        ("(det le) héroïne", "L'héroïne"),
        ("(det le) honneur", "L'honneur"),
        ("(det le) honte", "La honte"),
        ("(det le) hausse", "La hausse"),
        ("(det le) onze NOUN", "Le onze"),
        ('(det le) "Avenue Foch"', "L'Avenue Foch"),
        ("(nsubj je) habiter VERB (advmod ici)", "J'habite ici"),
        ("(mark si) (nsubj il) venir VERB", "S'il vient"),
        ("(mark si) (nsubj elle) venir VERB", "Si elle vient"),
        ("(nsubj ce PRON) (cop être) prêt", "C'est prêt"),
    ],
)
def test_elision_minds_the_aspirated_h(write_in, tree, text):
    assert write_in("fr", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(det mon) carte", "Ma carte"),
        ("(det mon) adresse", "Mon adresse"),
        ("(det mon) hache", "Ma hache"),
        ("(det ce) avion", "Cet avion"),
        ("(det un) (amod nouveau) appel", "Un nouvel appel"),
        ("(det un) (amod nouveau) offre", "Une nouvelle offre"),
    ],
)
def test_forms_before_a_vowel(write_in, tree, text):
    assert write_in("fr", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(case de) (det le) train", "Du train"),
        ("(case à) (det le) gare Number=Plur", "Aux gares"),
        ("(case de) (det le) aéroport", "De l'aéroport"),
        ("(case à) (det le) hasard", "Au hasard"),
        ("(mark de ADP) (obj le PRON) prendre VERB VerbForm=Inf", "De le prendre"),
    ],
)
def test_prepositions_fuse_with_articles_alone(write_in, tree, text):
    assert write_in("fr", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("avoir VERB (nsubj il) (obj faim) ?", "A-t-il faim ?"),
        ("partir VERB (nsubj elle) ?", "Part-elle ?"),
        ("pouvoir VERB (nsubj je) (xcomp entrer) ?", "Puis-je entrer ?"),
        ("donner VERB Mood=Imp (obj le PRON) (iobj moi) !", "Donnez-le-moi !"),
        ("(advmod ne) (iobj moi) écrire VERB Mood=Imp (advmod pas)", "Ne m'écrivez pas"),
    ],
)
def test_hyphens_after_a_verb(write_in, tree, text):
    assert write_in("fr", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nsubj (nummod deux) valise) (cop être) lourd", "Deux valises sont lourdes"),
        (
            "(nsubj (det le) porte (conj (cc et) (det le) volet)) (cop être) ouvert",
            "La porte et le volet sont ouverts",
        ),
        ("(nsubj nous) finir VERB Tense=Fut", "Nous finirons"),
        ("(nsubj elle) (aux:tense être) partir VERB", "Elle est partie"),
        (
            "(det le) clé Number=Plur (acl:relcl (obj que) (nsubj je) (aux:tense avoir) prendre VERB)",
            "Les clés que j'ai prises",
        ),
        ("(nsubj je) (advmod ne) avoir VERB (advmod pas) (obj (det un) idée)", "Je n'ai pas d'idée"),
        ("(det un) (amod autre) journal Number=Plur", "D'autres journaux"),
    ],
)
def test_agreement_from_sparse_features(write_in, tree, text):
    assert write_in("fr", tree).text == text


def test_a_fused_pair_keeps_its_words_and_shares_a_span(write_in):
    surface = write_in("fr", "(case de) (det le) train")
    assert (surface.words, surface.spans) == (["De", "le", "train"], [(0, 2), (0, 2), (3, 8)])


def test_a_literal_is_never_elided_or_fused(write_in):
    assert write_in("fr", '(case de) (det "le") avion').text == "De le avion"


@pytest.mark.parametrize("relation", ["expl", "expl:subj", "nsubj"])
@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("avoir [expl:comp y] [obj retard [det un]] [punct .]", "Il y a un retard."),
        ("avoir [expl y] [advmod ne] [advmod pas] [obj vol [det de]] [punct .]", "Il n'y a pas de vol."),
        ("falloir [xcomp payer] [punct .]", "Il faut payer."),
        ("possible [cop être] [csubj payer [mark de]] [punct .]", "Il est possible de payer."),
    ],
)
def test_an_impersonal_subject_opens_a_statement(relation, tree, text):
    assert Realizer.load("fr").realize({"tree": f"[root {tree} [{relation} il]]"}).text == text
