"""A or an, by sound."""

import json

import pytest

VOWEL_FIRST = """
apple hour honest heir herb umbrella unusual uninstalled unimportant unidentified update onerous SUV SMS MRI
FBI HTML HDMI LED NFC RSVP X-ray Xbox x-ray mp3 iPhone eBay e-mail EU ID AI ATM A+ F M3 S-Class R&D 8 80 8th
800 11 18 11th 11,000 18.5 1800s 11:30 18% $8 €11 8GB 11-hour éclair URGENT Airbnb Uber Ugly SUVs mRNA NHS
unopened unusable usher
"""
CONSONANT_FIRST = """
house hotel historic user unit unique university European euro ewe one one-time once Ukrainian utility usual
unanimous USB UK US URL UFO UPS U-turn UNESCO NASA SIM PIN VIP TV FREE SALE NEW McDonald Mr. Mrs. year
yellow 1 100 110 180 1,100 118 $180 7 -8 #8 1st 110-point xylophone 東京 Łódź unicorn ubiquitous username uni
"""


@pytest.mark.parametrize("lemma", ["a", "an"])
@pytest.mark.parametrize(
    ("word", "article"),
    [(word, "An") for word in VOWEL_FIRST.split()] + [(word, "A") for word in CONSONANT_FIRST.split()],
)
def test_the_article_follows_the_sound(write, lemma, word, article):
    assert write(f"(det {lemma}) {json.dumps(word)}").text == f"{article} {word}"


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        (r"(det a) (punct \") error (punct \")", 'An "error"'),
        ("(det a) (compound $ (nummod 80)) fee", "An $80 fee"),
        ("(det a) (amod good Degree=Cmp) offer", "A better offer"),
        ("twice (nmod (case a) hour)", "Twice an hour"),
        ('(det "a") apple', "a apple"),
        ("plan (flat A) (conj (cc or) other)", "Plan A or other"),
        ("option (det a)", "Option a"),
    ],
)
def test_the_article_looks_at_the_next_spoken_word(write, tree, text):
    assert write(tree).text == text
