import re

import pytest

from treeorder.parse.mending import MendedTree
from treeorder.parse.written import from_conllu
from treeorder.readers.conllu import read_conllu

FINITE = "Mood=Ind|Number=Plur|Person=3|Tense=Past|VerbForm=Fin"
PLURAL = "Number=Plur"


def sentence(*words):
    """Each word is its form, lemma, tag, features, head and relation."""
    lines = [
        f"{id_}\t{form}\t{lemma}\t{tag}\t_\t{feats}\t{head}\t{relation}\t_\t_"
        for id_, (form, lemma, tag, feats, head, relation) in enumerate(map(str.split, words), 1)
    ]
    (read,) = read_conllu(lines)
    return read


@pytest.fixture(scope="module")
def replier(realizer):
    return realizer.replier


def sketched(words, replier):
    return replier.sketch(MendedTree(*from_conllu(words, "en"), "en"))


def counting(replier, trials):
    return replier._replace(realize=lambda body: trials.append(body) or replier.realize(body))


def test_a_number_stays_on_the_noun_and_not_on_the_words_that_agree(replier):
    words = sentence(
        f"These this DET {PLURAL}|PronType=Dem 2 det",
        f"bags bag NOUN {PLURAL} 4 nsubj",
        f"were be AUX {FINITE} 4 cop",
        "free free ADJ Degree=Pos 0 root",
    )
    sketch = sketched(words, replier)
    assert sketch.brackets(0) == "[root free [nsubj bag Number=Plur [det this]] [cop be Tense=Past]]"
    assert sketch.said == "These bags were free"


def test_hints_hold_an_odd_order_and_each_one_is_needed(replier):
    words = sentence(
        f"Barked bark VERB {FINITE} 0 root",
        f"dogs dog NOUN {PLURAL} 1 nsubj",
        "big big ADJ Degree=Pos 2 amod",
        "the the DET Definite=Def 2 det",
    )
    brackets = sketched(words, replier).brackets(0)
    assert replier.realize({"tree": brackets}).text == "Barked dogs big the"
    notes = list(re.finditer(r" \w+=[^ \]]+", brackets))
    assert len(notes) >= 4
    for note in notes:
        without = brackets[: note.start()] + brackets[note.end() :]
        assert replier.realize({"tree": without}).text != "Barked dogs big the"


def test_a_feature_that_the_sentence_does_not_show_is_left_out(replier):
    words = sentence(f"Dogs dog NOUN {PLURAL} 2 nsubj", f"barked bark VERB {FINITE}|Polarity=Neg 0 root")
    sketch = sketched(words, replier)
    assert sketch.said == replier.realize({"tree": sketch.brackets(0)}).text == "Dogs barked"


def test_the_trials_do_not_grow_with_the_number_of_notes(replier):
    words = [f"Dogs dog NOUN {PLURAL} 2 nsubj", f"barked bark VERB {FINITE} 0 root"]
    for id_ in range(3, 33, 3):
        words += [
            f"and and CCONJ _ {id_ + 2} cc",
            f"cats cat NOUN {PLURAL} {id_ + 2} nsubj",
            f"slept sleep VERB {FINITE} {id_ - 1} conj",
        ]
    trials = []
    sketch = sketched(sentence(*words), counting(replier, trials))
    assert sketch.said == "Dogs barked" + " and cats slept" * 10
    assert len(trials) < 20


def test_an_order_that_no_hint_gives_is_not_searched_for(replier):
    words = sentence(
        f"Dogs dog NOUN {PLURAL} 3 nsubj",
        "big big ADJ Degree=Pos 5 amod",
        f"chased chase VERB {FINITE} 0 root",
        "the the DET Definite=Def 1 det",
        f"cats cat NOUN {PLURAL} 3 obj",
    )
    trials = []
    sketch = sketched(words, counting(replier, trials))
    assert sketch.said == replier.realize({"tree": sketch.brackets(0)}).text == "Dogs the chased big cats"
    assert len(trials) < 10


def test_a_word_is_quoted_only_if_its_lemma_will_not_do(replier):
    words = sentence(
        f"Dogs dog NOUN {PLURAL} 2 nsubj", f"bark bark VERB {FINITE} 0 root", "lowd loud ADV _ 2 advmod"
    )
    assert sketched(words, replier).brackets(0) == '[root bark [nsubj dog Number=Plur] [advmod "lowd"]]'
