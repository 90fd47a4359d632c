"""Arabic has rules for the regular forms that its treebank lacks."""

import pytest


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("أَرسَل VERB Aspect=Perf Person=1 Number=Plur", "أرسلنا"),
        ("حَجَز VERB Aspect=Perf Person=1 Number=Sing", "حجزت"),
        ("أَرسَل VERB Aspect=Imp Person=1 Number=Plur", "نرسل"),
        ("اِنتَظَر VERB Aspect=Imp Person=2 Number=Sing Gender=Fem", "تنتظرين"),
        ("شَارِع NOUN Number=Sing", "شارع"),
        ("جَاهِز ADJ Gender=Fem Number=Sing", "جاهزة"),
        ("(case عَلَى ADP) هُوَ PRON Case=Gen Gender=Fem Number=Sing Person=3", "عليها"),
    ],
)
def test_regular_forms(write_in, tree, text):
    assert write_in("ar", tree).text == text


@pytest.mark.parametrize(
    ("tree", "codes"),
    [
        ("دَفع NOUN Aspect=Perf Person=3 Tense=Past", []),
        ("جَاهِز ADJ Tense=Past", ["missing_word"]),
        ("حَجَز VERB Aspect=Perf Polarity=Neg", ["missing_word"]),
    ],
)
def test_warnings(write_in, tree, codes):
    assert [warning.code for warning in write_in("ar", tree).warnings] == codes
