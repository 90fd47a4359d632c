"""Words that a lexicon lacks or has wrong: compounds, prefixed verbs and names."""

import pytest

from treeorder import Realizer

_PLURAL, _PAST = "{} NOUN Number=Plur", "(nsubj he) {} VERB Tense=Past"
_CASES = {
    ("en", _PLURAL): "superhero Superheroes, fieldmouse Fieldmice, German Germans, reindeer Reindeer",
    ("en", _PAST): "breastfeed He breastfed, photoshop He photoshopped, overspend He overspent",
    ("de", "(nsubj er) {} VERB"): (
        "teilnehmen Er nimmt teil, freigeben Er gibt frei, entgegennehmen Er nimmt entgegen, "
        "wiederherstellen Er stellt wieder her, umstrukturieren Er strukturiert um, "
        "gutschreiben Er schreibt gut, begegnen Er begegnet, durchsuchen Er durchsucht, "
        "downloaden Er downloadet, anonymisieren Er anonymisiert"
    ),
    ("de", "{} VERB VerbForm=Part"): "überbuchen Überbucht, gegenüberstellen Gegenübergestellt",
    ("de", "(det ein) (amod {}) Haus"): (
        "ausfallsicher Ein ausfallsicheres Haus, haushoch Ein haushohes Haus, zweiter Ein zweites Haus"
    ),
    ("de", _PLURAL): "Rad Räder, Lastenrad Lastenräder, Laden Läden, Std Std",
    ("de", "(det der) {} NOUN Case=Gen"): "Mitarbeitende Der Mitarbeitenden, Geflüchtete Der Geflüchteten",
    ("ru", "{} NOUN Case=Gen Number=Plur"): "видеоурок Видеоуроков, фотоокно Фотоокон",
    ("ru", "(nsubj он) {} VERB"): "довзять Он довозьмет, хотеться Он хочется",
    ("ru", "(case к) {} PROPN"): "Кудыкин К Кудыкину, Салтыков-Щедрин К Салтыкову-Щедрину",
    ("fr", "(nsubj il) {} VERB"): "réouvrir Il réouvre, réacheter Il réachète, tweeter Il tweete",
    ("fr", "(det le) {} NOUN"): "webradio La webradio",
    ("fr", _PLURAL): "compte-rendu Comptes-rendus",
    ("es", "(nsubj yo) {} VERB"): "entrever Yo entreveo, asir Yo asgo, europeizar Yo europeízo",
    ("pt", "(nsubj eu) {} VERB"): "prover Eu provejo, ajuizar Eu ajuízo",
}


@pytest.mark.parametrize(
    ("language", "tree", "text"),
    [
        (language, tree.format(lemma), text)
        for (language, tree), cases in _CASES.items()
        for lemma, text in (case.split(" ", 1) for case in cases.split(", "))
    ],
)
def test_a_rare_word_has_its_form(write_in, language, tree, text):
    assert write_in(language, tree).text == text


@pytest.fixture(scope="module")
def russian():
    return Realizer.load("ru")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Пётр Ильич Чайковский", "С Петром Ильичом Чайковским"),
        ("Анна Петрова", "С Анной Петровой"),
        ("Ольга Ким", "С Ольгой Ким"),
        ("Великие Луки", "С Великими Луками"),
    ],
)
def test_each_word_of_a_russian_name_declines(russian, name, text):
    tokens = [
        {"id": 1, "lemma": "с", "deprel": "case", "head": 2},
        {"id": 2, "lemma": name, "deprel": "root", "head": 0, "feats": "Case=Ins"},
    ]
    assert russian.realize({"tokens": tokens}).text == text


def test_a_french_lemma_with_a_hyphen_joins_its_verb(write_in):
    assert write_in("fr", "donner VERB Mood=Imp (iobj -le-moi PRON)").text == "Donnez-le-moi"
