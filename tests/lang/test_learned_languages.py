"""The languages whose forms and spacing are mostly learned from a treebank."""

import pytest


@pytest.mark.parametrize(
    ("language", "tree", "text"),
    [
        ("zh", "(nsubj 我 PRON) 喜欢 VERB (obj 茶 NOUN) (punct 。)", "我喜欢茶。"),
        ("zh", '(nsubj 我 PRON) 用 VERB (obj "Linux" (flat "Mint")) (punct 。)', "我用Linux Mint。"),
        ("ja", "(obj 本 NOUN (case を ADP)) 書く VERB (aux ます AUX) (punct 。 PUNCT)", "本を書きます。"),
        ("ja", "(obj 本 NOUN (case を ADP)) 書く VERB (aux た AUX) (punct 。 PUNCT)", "本を書いた。"),
        ("ja", "泳ぐ VERB (aux た AUX)", "泳いだ"),
        ("ja", "読む VERB (aux た AUX)", "読んだ"),
        ("ja", "待つ VERB (aux ます AUX)", "待ちます"),
        ("ja", "調べる VERB (aux ます AUX)", "調べます"),
        ("ja", "買う VERB (aux ない AUX)", "買わない"),
        ("ja", "予約 VERB (aux 為る AUX) (aux ます AUX) (aux た AUX)", "予約しました"),
        ("ru", "(case в ADP) город NOUN Animacy=Inan Case=Loc Gender=Masc Number=Sing", "В городе"),
        ("ru", "(case у ADP) он PRON Case=Gen Gender=Masc Number=Sing Person=3", "У него"),
        (
            "ru",
            "(amod новый ADJ Case=Ins Degree=Pos Number=Plur) карта NOUN Case=Ins Gender=Fem Number=Plur",
            "Новыми картами",
        ),
        ("id", "rumah NOUN (nmod:poss dia PRON) (nmod (case di ADP) jakarta PROPN)", "Rumahnya di Jakarta"),
        ("ar", "(case بِ ADP) كِتَاب NOUN Case=Gen Definite=Def Gender=Masc Number=Sing", "بالكتاب"),
        ("ar", "كِتَاب NOUN Definite=Def (nmod مُعَلِّم NOUN Case=Gen Definite=Def)", "كتاب المعلم"),
        (
            "hi",
            "(nmod:poss भारत PROPN (case का ADP Case=Gen Gender=Fem)) सरकार NOUN Gender=Fem",
            "भारत की सरकार",
        ),
        ("hi", "लोग NOUN Gender=Masc Number=Plur (case को ADP) (punct । PUNCT)", "लोगों को।"),
    ],
)
def test_finished_text(write_in, language, tree, text):
    assert write_in(language, tree).text == text
