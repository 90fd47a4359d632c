"""Korean morphemes fuse into words, and particles suit the word before them."""

import pytest


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("가+았+다 VERB", "갔다"),
        ("먹+었+다 VERB", "먹었다"),
        ("가+ㅂ니다 VERB", "갑니다"),
        ("만들+ㄴ VERB", "만든"),
        ("부르+었+다 VERB", "불렀다"),
        ("기다리+었+다 VERB", "기다렸다"),
        ("(nsubj 기차+가 NOUN) 오+았+다 VERB .", "기차가 왔다."),
        ("1+1 NUM", "1+1"),
    ],
)
def test_morphemes_fuse(write_in, tree, text):
    assert write_in("ko", tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ('"서울" (case 가 ADP)', "서울이"),
        ('"제주" (case 은 ADP)', "제주는"),
        ('"서울" (case 으로 ADP)', "서울로"),
        ('"부산" (case 로 ADP)', "부산으로"),
        ('"3" (case 를 ADP)', "3을"),
        ('"a+b" (case 때문+에 ADP)', "a+b 때문에"),
    ],
)
def test_a_particle_follows_the_sound_of_a_slot(write_in, tree, text):
    assert write_in("ko", tree).text == text
