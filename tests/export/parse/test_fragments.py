from random import Random

import pytest

from treeorder_export.parse.examples import Word
from treeorder_export.parse.fragments import Fragments
from treeorder_export.parse.trees import children_of, subtree

SENTENCES = {
    "en": [
        "We/PRON/3/nsubj can/AUX/3/aux close/VERB,VerbForm=Inf/0/root the/DET,PronType=Art/5/det"
        " tabs/NOUN,Number=Plur/3/obj",
        "Files/NOUN,Number=Plur/3/nsubj:pass were/AUX/3/aux:pass moved/VERB,VerbForm=Part/0/root",
    ],
    "de": [
        "Ich/PRON/4/nsubj will/AUX/4/aux Dateien/NOUN,Case=Acc,Number=Plur/4/obj"
        " löschen/VERB,VerbForm=Inf/0/root",
        "Mit/ADP/2/case Freunden/NOUN,Case=Dat,Number=Plur/0/root",
    ],
    "fr": [
        "Les/DET,PronType=Art/2/det pages/NOUN,Number=Plur/4/nsubj:pass sont/AUX/4/aux:pass"
        " lues/VERB,Number=Plur,VerbForm=Part/0/root"
    ],
    "ru": [
        "Надо/ADV/0/root удалить/VERB,VerbForm=Inf/1/csubj списки/NOUN,Case=Acc,Number=Plur/2/obj"
        " файлов/NOUN,Case=Gen,Number=Plur/3/nmod"
    ],
}


def example(text):
    fields = (word.split("/") for word in text.split())
    return [Word(form, tag.replace(",", " "), int(head), relation) for form, tag, head, relation in fields]


def made(language):
    return list(Fragments([*map(example, SENTENCES[language])], language, "NUM", Random(1)).make(500))


def shown(words):
    return " ".join(f"{'N' if w.form.isdigit() else w.form.lower()}/{w.relation}" for w in words)


@pytest.mark.parametrize(
    ("language", "wanted"),
    [
        ("en", "N/nummod files/nsubj:pass moved/root"),
        ("en", "close/root N/nummod tabs/obj ?/punct"),
        ("en", "tabs/root :/punct N/appos"),
        ("de", "N/nummod dateien/obj löschen/root"),
        ("de", "mit/case N/nummod freunden/root"),
        ("fr", "N/nummod pages/root lues/acl"),
        ("ru", "удалить/root N/nummod:gov файлов/obj"),
    ],
)
def test_sentences_are_cut_down_to_messages(language, wanted):
    assert wanted in map(shown, made(language))


@pytest.mark.parametrize("language", SENTENCES)
def test_every_fragment_is_one_tree(language):
    for words in made(language):
        children = children_of(words)
        [root] = children[0]
        assert sorted(subtree(children, root)) == list(range(1, len(words) + 1))


def test_an_english_command_is_an_imperative():
    tags = {word.tag for words in made("en") for word in words if word.form.lower() == "close"}
    assert tags == {"VERB Mood=Imp VerbForm=Fin"}


def test_a_dative_keeps_its_preposition():
    texts = [shown(words) for words in made("de")]
    assert all("mit/" in text for text in texts if "freunden" in text)


def test_sentences_without_nouns_give_nothing():
    assert not list(Fragments([example("Go/VERB/0/root")], "en", "NUM", Random(1)).make(5))
