import pytest

from treeorder.cli import main

DOGS = """# text = The 3 dogs barked.
1 The the DET DT Definite=Def|PronType=Art 3 det _ _
2 3 3 NUM CD NumType=Card 3 nummod _ _
3 dogs dog NOUN NNS Number=Plur 4 nsubj _ _
4 barked bark VERB VBD Mood=Ind|Number=Plur|Person=3|Tense=Past|VerbForm=Fin 0 root _ SpaceAfter=No
5 . . PUNCT . _ 4 punct _ _

"""
AGREEING = """1 Bags bag NOUN _ Number=Plur 3 nsubj _ _
2 are be AUX _ Mood=Ind|Number=Plur|Person=3|Tense=Pres|VerbForm=Fin 3 cop _ _
3 free free ADJ _ Degree=Pos 0 root _ _
4 . . PUNCT _ _ 3 punct _ _

"""
ODD = """1 Strong strong ADJ _ _ 0 root _ _
2 thou you PRON _ Person=2 1 nsubj _ _
3-4 isn't _ _ _ _ _ _ _ _
3 is be AUX _ Number=Sing|Person=3|Tense=Pres|VerbForm=Fin 1 cop _ _
4 n't not PART _ _ 1 advmod _ _
5 [x] [x] SYM _ _ 1 dep _ SpaceAfter=No
6 ! ! PUNCT _ _ 1 punct _ _

"""


@pytest.fixture
def draft(tmp_path, capsys):
    def draft(conllu):
        (tmp_path / "in.conllu").write_text(conllu)
        return main(["draft", str(tmp_path / "in.conllu")]), *capsys.readouterr()

    return draft


def test_only_what_cannot_be_inferred_is_kept(draft):
    status, out, _ = draft(DOGS + AGREEING)
    assert status == 0
    assert out.splitlines() == [
        "# The 3 dogs barked.",
        "utter_the_3_dogs_barked: |",
        "  [root bark Tense=Past [nsubj dog [det the] [nummod 3]] [punct .]]",
        "",
        "# Bags are free.",
        "utter_bags_are_free: |",
        "  [root free [nsubj bag Number=Plur] [cop be] [punct .]]",
        "",
    ]


def test_the_output_loads_and_gives_even_odd_sentences_back(draft, load):
    status, out, _ = draft(DOGS + ODD + DOGS)
    templates = load(out)
    assert status == 0
    assert [templates.realize(name).text for name in templates] == [
        "The 3 dogs barked.",
        "Strong thou isn't [x]!",
        "The 3 dogs barked.",
    ]


def test_a_sentence_that_does_not_come_back_is_marked(draft):
    status, out, err = draft(DOGS.replace("barked.", "barked ."))
    assert status == 1
    assert out.startswith("# Wanted: The 3 dogs barked .\n# The 3 dogs barked.\n")
    assert "line 2: utter_the_3_dogs_barked gives another sentence" in err


def test_a_bad_sentence_spoils_no_other(draft):
    status, out, err = draft(DOGS.replace("nummod", "pobj") + AGREEING)
    assert status == 1
    assert "line 3: " in err and "spaCy" in err and "1 of 2" in err
    assert out.startswith("# Bags are free.")
