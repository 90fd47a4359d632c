import functools
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treeorder import Realizer
from treeorder.parse.model import Slot, Text
from treeorder.parse.tokeniser import MOST_WORDS
from treeorder.readers.request import read_request


@functools.cache
def parser(language):
    return Realizer.load(language).parser


def parse(text, language="en"):
    return parser(language).parse([Text(text, [Slot(*s.span()) for s in re.finditer(r"\{.+?\}", text)])])[0]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "I can't, and won’t.", "I ca n't , and wo n’t ."),
        ("en", "Dr. Lee paid $1,200.50.", "Dr. Lee paid $ 1,200.50 ."),
        ("en", "It is in the U.S. Would you come?", "It is in the U.S. | Would you come ?"),
        ("en", '"Really?" she asked. Yes!', '" Really ? " she asked . | Yes !'),
        ("en", "See **[my bill](https://x.org/a_(b))** or `help`.", "See my bill or help ."),
        ("en", "Try www.x.org/a_b?c=1, or a.b@x.org.", "Try www.x.org/a_b?c=1 , or a.b@x.org ."),
        ("en", "# Cart\n- milk\n2. eggs\n\nIt was\nwrapped", "Cart | milk | eggs | It was wrapped"),
        ("en", "Done 🎉 You won 👍🏽 twice", "Done | You won twice"),
        ("en", "<b>Type</b> <name> here", "Type < name > here"),
        ("en", "The shops here let its ill kids in.", "The shops here let its ill kids in ."),
        ("en", "2 * 3 is 6", "2 * 3 is 6"),
        ("en", "{a. B}{c}'s {n}% message(s) {x}(s)", "{a. B} {c} 's {n} % message {x}"),
        ("en", " \n\t\0\ufeff", ""),
        ("en", "", ""),
        ("fr", "« L’eau va-t-elle au lac ? » Oui.", "« L’ eau va -t-elle à le lac ? » | Oui ."),
        ("fr", "1\u202f250 lampe(s) allumé(e)s", "1\u202f250 lampe allumés"),
        ("de", "Zum Glück geht es.", "Zu dem Glück geht es ."),
        ("es", "¿Puedes llamarme del hotel?", "¿ Puedes llamar me de el hotel ?"),
        ("pt", "Vou fazê-lo na sexta-feira.", "Vou fazê lo em a sexta-feira ."),
        ("ru", "Кто-то пришёл. Кто?", "Кто-то пришёл . | Кто ?"),
    ],
)
def test_sentences_and_words(language, text, expected):
    found = " | ".join(" ".join(word.form for word in each.words) for each in parse(text, language))
    assert found == expected


@pytest.mark.parametrize(
    ("language", "text", "lemma", "number"),
    [
        ("en", "You have {n} new messages.", "message", "Plur"),
        ("en", "There is {n} seat left.", "seat", "Sing"),
        ("fr", "Vous avez {n} nouvelles lettres.", "lettre", "Plur"),
        ("es", "Tienes {n} cartas nuevas.", "carta", "Plur"),
        ("pt", "Você tem {n} cartas novas.", "carta", "Plur"),
        ("de", "Sie haben {n} neue Bücher.", "Buch", "Plur"),
        ("ru", "У вас {n} новых книг.", "книга", "Plur"),
    ],
)
def test_a_slot_of_unknown_kind_is_read_as_a_count(language, text, lemma, number):
    (words,) = (sentence.words for sentence in parse(text, language))
    (slot,) = (word for word in words if word.slot == 0)
    noun = words[slot.head - 1]
    assert (slot.deprel.partition(":")[0], noun.lemma, noun.feats["Number"]) == ("nummod", lemma, number)


def test_offsets_are_those_of_the_text_as_given():
    text = unicodedata.normalize("NFD", "Zoé's café(s)")
    words = parse(text)[0].words
    assert [(w.form, w.start, w.end) for w in words] == [("Zoé", 0, 4), ("'s", 4, 6), ("café", 7, 15)]
    assert words[0].multiword == words[1].multiword == (1, 2, "Zoé's", 0, 6)
    assert [(w.start, w.end) for w in parse("Va au lac.", "fr")[0].words[1:3]] == [(3, 5), (3, 5)]


def test_a_long_run_is_cut():
    assert [len(each.words) for each in parse("word " * (MOST_WORDS + 5))] == [MOST_WORDS, 5]


def test_batch_mates_change_nothing():
    texts = ["The bus leaves soon.", "Hi.", "A dog barked twice."]
    together, alone = parser("en").parse(texts), [parse(text) for text in texts]
    assert [[w[:9] for w in s.words] for (s,) in together] == [[w[:9] for w in s.words] for (s,) in alone]


@pytest.mark.parametrize("slots", [[Slot(1, 1)], [Slot(0, 9)], [Slot(0, 2), Slot(1, 3)]])
def test_bad_slots_are_refused(slots):
    with pytest.raises(ValueError, match="Slot"):
        parser("en").parse([Text("abc", slots)])


@settings(max_examples=150)
@given(
    st.lists(st.text(max_size=4) | st.sampled_from(["don't", " ", "*", "(s)", "{n}", ".", "İ", "](", "\n"]))
)
def test_any_text_gives_trees_of_words_in_order(parts):
    text, end = "".join(parts), 0
    for sentence in parse(text):
        tokens = [{"id": w.id, "head": w.head, "deprel": w.deprel, "lemma": w.lemma} for w in sentence.words]
        read_request({"tokens": tokens})
        for word in sentence.words:
            assert word.form and word.lemma and 0 <= word.confidence <= 1
            assert (end <= word.start or word.multiword) and word.start < word.end <= len(text)
            end = word.end
