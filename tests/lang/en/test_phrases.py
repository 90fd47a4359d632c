"""Lemmas of several words, and slot values read as phrases."""

import pytest

from treeorder.readers.brackets import escape_lemma

SINGULAR_AND_PLURAL = [
    ("room with a view", "rooms with a view"),
    ("mile per hour", "miles per hour"),
    ("AAA battery", "AAA batteries"),
    ("Beef Patty", "Beef Patties"),
    ("SPARE BATTERY", "SPARE BATTERIES"),
    ("train from Los Angeles", "trains from Los Angeles"),
    ("Cup Of Tea", "Cups Of Tea"),
    ("small salad without onions", "small salads without onions"),
    ("carry on bag", "carry on bags"),
    ("point-of-sale terminal", "point-of-sale terminals"),
    ("Sister-in-Law", "Sisters-in-Law"),
    ("ticket (adult)", "tickets (adult)"),
    ("coffee, black", "coffees, black"),
    ("seat available", "seats available"),
    ("table booked for two", "tables booked for two"),
    ("file that failed", "files that failed"),
    ("gin and tonic", "gin and tonics"),
    ("kilometer an hour", "kilometers an hour"),
    ("degree Celsius", "degrees Celsius"),
    ("ready to eat meal", "ready to eat meals"),
    ("all in one printer", "all in one printers"),
    ("day off", "days off"),
    ("drop off", "drop offs"),
    ("room next to the lift", "rooms next to the lift"),
    ("room facing the sea", "rooms facing the sea"),
    ("500 ml bottle", "500 ml bottles"),
    ("smart TV", "smart TVs"),
    ("child under 5", "children under 5"),
    ("wireless earbud", "wireless earbuds"),
]


@pytest.mark.parametrize(("singular", "plural"), SINGULAR_AND_PLURAL)
def test_only_the_head_changes(write, english, singular, plural):
    for lemma in (singular, plural):
        escaped = escape_lemma(lemma).replace(")", r"\)")
        assert write(f"(nummod 2) {escaped}").text == f"2 {plural}"
        assert english.language.inflect_phrase(lemma, "Plur") == plural
        assert english.language.inflect_phrase(lemma, "Sing") == singular


@pytest.mark.parametrize(
    ("text", "head", "number", "known"),
    [
        ("kitchen lights", "lights", "Plur", True),
        ("light above the stairs", "light", "Sing", True),
        ("video games", "games", "Plur", True),
        ("trousers", "trousers", "Plur", True),
        ("evening news", "news", "Sing", True),
        ("hand luggage", "luggage", "Sing", True),
        ("black sheep", "sheep", "", True),
        ("washer and dryer", "dryer", "", True),
        ("Cars", "Cars", "Plur", True),
        ("blorps", "blorps", "Plur", False),
        (" ", " ", "Sing", False),
    ],
)
def test_reading(english, text, head, number, known):
    reading = english.language.read_phrase(text)
    assert (text[reading.start : reading.end], reading.number, reading.known) == (head, number, known)


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        (r"(nsubj (det the) kitchen\ lights) (cop be) on", "The kitchen lights are on"),
        (r"(nsubj (det this) Wi-Fi\ settings) work", "These Wi-Fi settings work"),
        (r"(nsubj (det the) box\ of\ tools) (cop be) here", "The box of tools is here"),
        (r"(nsubj (det the) smart\ TVs) (cop be) on", "The smart TVs are on"),
        (r"(nsubj Little\ Women) (cop be) on", "Little Women is on"),
        (r"(nsubj kitchen\ lights Number=Sing) (cop be) on", "Kitchen lights is on"),
        (r"(nsubj it) take\ care\ of (obj you)", "It takes care of you"),
        (r"(nsubj she) fly\ to\ Rome Tense=Past", "She flew to Rome"),
        ('(nummod "half an") hour', "half an hour"),
        ('(nummod "1 more") day', "1 more day"),
        ('(nummod "one and a half") day', "one and a half days"),
    ],
)
def test_phrases_in_sentences(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize("lemma", [r"blorp\ of\ tea", "Blorpy"])
def test_a_rule_on_an_unknown_head_is_a_guess(write, lemma):
    assert [notice.code for notice in write(f"(nummod 2) {lemma}").warnings] == ["guessed_inflection"]
