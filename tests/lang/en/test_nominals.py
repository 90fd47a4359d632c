"""Nouns, pronouns, demonstratives and adjectives from sparse input."""

import pytest


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nummod 1) message", "1 message"),
        ("(nummod 0) message", "0 messages"),
        ('(nummod "2") (amod new) message', "2 new messages"),
        ('(nummod "1,250") point', "1,250 points"),
        ('(nummod "1.5") mile', "1.5 miles"),
        ('(nummod "-1") degree', "-1 degree"),
        ("(nummod one) child", "One child"),
        ('(nummod "One") child', "One child"),
        ("(nummod twenty-one) day", "Twenty-one days"),
        ("(nummod (compound twenty) one) day", "Twenty one days"),
        ("(nummod one (conj (cc or) two)) day", "One or two days"),
        ('(nummod "3-5") (compound business) day', "3-5 business days"),
        (r"(nummod 3 (nmod (case \-) 5)) day", "3-5 days"),
        ('(nummod "no") message', "no messages"),
        ('(nummod "10+") photo', "10+ photos"),
        ("(det a) (compound (nummod six) - digit) code", "A six-digit code"),
        ("(det a) (compound (nummod 10) minute) walk", "A 10 minute walk"),
        ("(det a) (amod (obl:unmarked (nummod six) - year) - old) child", "A six-year-old child"),
        ("(obl:unmarked (nummod six) year) old", "Six years old"),
        ("gate (nummod 12)", "Gate 12"),
        ('(det the) (nummod "7:30") train', "The 7:30 train"),
        ('(det a) (nummod "$50") fee', "A $50 fee"),
        ("(nmod:poss your) (nummod 2024) statement", "Your 2024 statement"),
        ("(nummod 5) km", "5 km"),
        ("(nummod 20) GB", "20 GB"),
        ("(nummod 20) percent", "20 percent"),
        ("(nummod 3) March", "3 March"),
        ("(nummod 221) (compound Baker) Street", "221 Baker Street"),
        ('(nummod 2) "message"', "2 message"),
        ("(nummod 2) lemonade", "2 lemonades"),
        ("(det both) card", "Both cards"),
        ("(det a) (amod few) minute", "A few minutes"),
    ],
)
def test_counts(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nsubj he) see Tense=Past (obj she) .", "He saw her."),
        ("send (iobj we) (obj it) (obl (case with) they) .", "Send us it with them."),
        ("(case for) you (conj (cc and) I)", "For you and me"),
        ("(nsubj me) (cop be) here .", "I am here."),
        ("call (obj me) .", "Call me."),
        ("(nsubj i) agree .", "I agree."),
        ("(nmod:poss I) bag", "My bag"),
        ("(nmod:poss you Poss=Yes) bag", "Your bag"),
        ("(nmod:poss they Poss=Yes) bag", "Their bag"),
        ("(nmod:poss it (case 's)) bag", "Its bag"),
        ("(det your) bag", "Your bag"),
        ("(nmod:poss he (conj (cc or) she)) bag", "His or her bag"),
        ("(nsubj it) (cop be) your Poss=Yes .", "It is yours."),
        ("(nsubj it) (cop be) mine .", "It is mine."),
        ("call (obj her) .", "Call her."),
        ("help (obj you Reflex=Yes) .", "Help yourself."),
        ("help (obj you Reflex=Yes Number=Plur) .", "Help yourselves."),
        ("(case to) who Case=Acc", "To whom"),
        ("(nsubj it) (cop be) I Case=Nom .", "It is I."),
        ("time (acl (mark for) (nsubj I) (mark to) go)", "Time for me to go"),
        ("(case in) (det the) US", "In the US"),
        ("(det a) (compound gold) mine", "A gold mine"),
    ],
)
def test_pronoun_case(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(det this) seat Number=Plur", "These seats"),
        ("(det that) (nummod 2) seat", "Those 2 seats"),
        ("(det these) seat", "These seats"),
        ("(det this Number=Plur) seat", "These seats"),
        ('(det this) (nummod 2) "Kindles"', "These 2 Kindles"),
        ("(nsubj this) (cop be) (nmod:poss your) option Number=Plur .", "These are your options."),
        ("(nsubj that) (cop be) (nummod 5) dollar .", "That is 5 dollars."),
    ],
)
def test_demonstratives(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(det a) (amod big Degree=Cmp) room", "A bigger room"),
        ("(det the) (amod early Degree=Sup) flight", "The earliest flight"),
        ("(nsubj it) (cop be) bad Degree=Cmp .", "It is worse."),
        ("(nsubj it) work (advmod well Degree=Cmp) .", "It works better."),
        ("(nsubj it) (cop be) cheap (obl (case than) that) .", "It is cheaper than that."),
        ("(advmod more) expensive Degree=Cmp", "More expensive"),
        ("(amod little Degree=Cmp) time", "Less time"),
        ("(amod more Degree=Cmp) time", "More time"),
        ("(amod cheaper Degree=Cmp) seat Number=Plur", "Cheaper seats"),
    ],
)
def test_degree(write, tree, text):
    assert write(tree).text == text
