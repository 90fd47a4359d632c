"""Japanese words are conjugated by their class and by what follows them."""

import pytest

from treeorder import Realizer


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("帰る VERB (aux ます AUX)", "帰ります"),
        ("変える VERB (aux ます AUX)", "変えます"),
        ("観る VERB (aux た AUX)", "観た"),
        ("しゃべる VERB (aux た AUX)", "しゃべった"),
        ("行く VERB (aux た AUX)", "行った"),
        ("来る VERB (aux ない AUX)", "来ない"),
        ("くる VERB (aux ない AUX)", "こない"),
        ("有る VERB (aux ない AUX)", "ない"),
        ("飛ぶ VERB (aux た AUX)", "飛んだ"),
        ("急ぐ VERB (mark ば SCONJ)", "急げば"),
        ("送る VERB (aux れる AUX) (aux ます AUX) (aux た AUX)", "送られました"),
        ("確認 VERB (aux 為る AUX) (aux れる AUX)", "確認される"),
        ("承る (aux ます) (aux た)", "承りました"),
        ("(advcl 着く VERB (aux た AUX) (punct 、 PUNCT)) 呼ぶ VERB", "着いたら、呼ぶ"),
    ],
)
def test_verbs(write_in, tree, text):
    assert write_in("ja", tree).text == text


@pytest.mark.parametrize(
    ("lemma", "kind", "text"),
    [
        ("飲む", "下一段-マ行", "飲めた"),
        ("飲む", "五段-マ行", "飲んだ"),
        ("乗る", "下一段-ラ行", "乗れた"),
        ("忘れる", "下一段-ラ行", "忘れた"),
        ("出る", "下一段-ダ行", "出た"),
    ],
)
def test_only_the_tag_shows_a_potential_verb(lemma, kind, text):
    tree = {"lemma": lemma, "upos": "VERB", "xpos": f"動詞-一般-{kind}"}
    tree["children"] = [{"lemma": "た", "upos": "AUX", "deprel": "aux"}]
    assert Realizer.load("ja").realize({"tree": tree}).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(compound 御 NOUN) 待つ VERB (aux 下さる AUX)", "お待ちください"),
        ("(compound 御 NOUN) 確認 VERB (aux 下さる AUX)", "ご確認ください"),
        ("(compound 御 NOUN) 電話 NOUN", "お電話"),
        ("選ぶ VERB (mark て SCONJ (fixed 下さる VERB))", "選んでください"),
        ("届く VERB (aux ます AUX) (aux ず AUX) (aux です AUX) (aux た AUX)", "届きませんでした"),
        ("行く VERB (aux ましょう AUX)", "行きましょう"),
        ("有り難い ADJ (aux 御座る AUX) (aux ます AUX)", "ありがとうございます"),
    ],
)
def test_polite_speech(write_in, tree, text):
    assert write_in("ja", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("高い ADJ (aux ない AUX) (aux た AUX)", "高くなかった"),
        ("いい ADJ (aux た AUX)", "よかった"),
        ("安い ADJ (mark ば SCONJ)", "安ければ"),
        ("(advcl 早い ADJ) 着く VERB", "早く着く"),
        ("(acl 静か ADJ (aux だ AUX)) 部屋 NOUN", "静かな部屋"),
        ("(advcl きれい ADJ (aux だ AUX)) 成る VERB", "きれいになる"),
        ("雨 NOUN (cop だ AUX) (aux た AUX)", "雨だった"),
    ],
)
def test_adjectives_and_the_copula(write_in, tree, text):
    assert write_in("ja", tree).text == text


@pytest.mark.parametrize(
    ("tree", "codes"),
    [
        ("かえる VERB (aux ます AUX)", ["guessed_inflection"]),
        ("届く VERB (aux ます AUX)", []),
        ("届く VERB Polarity=Neg (aux ます AUX)", ["missing_word"]),
    ],
)
def test_warnings(write_in, tree, codes):
    assert [warning.code for warning in write_in("ja", tree).warnings] == codes
