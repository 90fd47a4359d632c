"""Subject-verb agreement from sparse input."""

import pytest


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nsubj I) (cop be) ready .", "I am ready."),
        ("(nsubj you) (cop be Tense=Past) late .", "You were late."),
        ("(nsubj she) fly (obl:unmarked today) .", "She flies today."),
        ("(nsubj (det the) door Number=Plur) (cop be) open .", "The doors are open."),
        ("(nsubj (det the) child Number=Plur) have (obj (det a) ticket) .", "The children have a ticket."),
        ("(nsubj (det the) price (nmod (case of) seat Number=Plur)) vary .", "The price of seats varies."),
        ("(nsubj (nmod:poss your) headphones) (cop be) ready .", "Your headphones are ready."),
        ("(nsubj (det the) news) (cop be) good .", "The news is good."),
        ("(nsubj (det the) police) (aux be) come .", "The police are coming."),
        ("(nsubj everyone) need (obj (det a) seat) .", "Everyone needs a seat."),
        ("(csubj book (advmod early)) save (obj money) .", "Booking early saves money."),
        ("(expl it) (aux be) rain .", "It is raining."),
        ("(nsubj (nummod 3) item) (aux have) ship .", "3 items have shipped."),
        ('(nsubj (nummod "1") item) (aux have) ship .', "1 item has shipped."),
        ('(nsubj "4") (cop be) available .', "4 are available."),
        ('(nsubj "1") (cop be) available .', "1 is available."),
        ("(nsubj 42) (cop be) (det the) answer .", "42 is the answer."),
        ('(nsubj "7:30") (cop be) fine .', "7:30 is fine."),
        ('(nsubj "The Beatles" Number=Plur) (aux be) play .', "The Beatles are playing."),
        ('(nsubj "You") (aux be) play .', "You are playing."),
        ('(nsubj (nummod "3") "Smart Batteries") (cop be) ready .', "3 Smart Batteries are ready."),
        ("(nsubj ours) (cop be) new .", "Ours is new."),
    ],
)
def test_simple_subjects(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ('(nsubj "Ana" (conj (cc and) I)) (cop be) ready .', "Ana and I are ready."),
        ("(nsubj cash (conj (cc or) (det a) card)) (cop be) fine .", "Cash or a card is fine."),
        (
            "(nsubj (cc:preconj neither) (det the) hub (conj (cc nor) (det the) lamp Number=Plur)) work .",
            "Neither the hub nor the lamps work.",
        ),
        (
            "(nsubj (cc:preconj either) you (conj (cc or) (nmod:poss your) guest)) have (obj it) .",
            "Either you or your guest has it.",
        ),
        ("(aux do) (nsubj you (conj (cc or) (nmod:poss your) guest)) smoke ?", "Do you or your guest smoke?"),
        (
            "(nsubj (det every) room (conj (cc and) suite)) have (obj (det a) safe) .",
            "Every room and suite has a safe.",
        ),
        (
            "(nsubj tea (conj , coffee) (conj , (cc and) juice)) (cop be) free .",
            "Tea, coffee, and juice are free.",
        ),
        (
            "(nsubj (det the) room (conj (cc as (fixed well) (fixed as)) (det the) spa)) (cop be) free .",
            "The room as well as the spa is free.",
        ),
    ],
)
def test_coordinated_subjects(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(expl there) be (nsubj (nummod 2) seat) .", "There are 2 seats."),
        ("(expl there) be Tense=Past (nsubj (det a) delay) .", "There was a delay."),
        ("(expl there) be (nsubj (det a) pool (conj (cc and) (det a) gym)) .", "There is a pool and a gym."),
        ("(expl there) (aux have) be (nsubj (amod several) attempt) .", "There have been several attempts."),
        ("be (expl there) (nsubj (det any) seat Number=Plur) ?", "Are there any seats?"),
        ("(expl there) (cop be) (nummod 2) seat .", "There are 2 seats."),
        ("(nsubj there) (cop be) (nummod 2) seat .", "There are 2 seats."),
        (
            "(expl there) seem (xcomp (mark to) be (nsubj (nummod 2) problem)) .",
            "There seem to be 2 problems.",
        ),
        ("here (cop be) (nsubj (nmod:poss your) option Number=Plur) .", "Here are your options."),
        ("what (cop be) (nsubj (nmod:poss your) hour Number=Plur) ?", "What are your hours?"),
        ("(nsubj what) (cop be) (nmod:poss your) hour Number=Plur ?", "What are your hours?"),
        ("(nsubj who) need (obj help) ?", "Who needs help?"),
        ("(obj (amod (advmod how) many) bag) (aux do) (nsubj she) have ?", "How many bags does she have?"),
    ],
)
def test_existentials_and_questions(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        (
            "(nsubj one (nmod (case of) (nmod:poss your) card)) (aux have) expire .",
            "One of your cards has expired.",
        ),
        ("(nsubj two (nmod (case of) (det the) lamp)) (cop be) on .", "Two of the lamps are on."),
        (
            "(nsubj some (nmod (case of) (det the) item Number=Plur)) (cop be) late .",
            "Some of the items are late.",
        ),
        ("(nsubj some (nmod (case of) (det the) money)) (cop be) late .", "Some of the money is late."),
        ("(nsubj all (nmod (case of) they)) work .", "All of them work."),
        (
            "(nsubj each (nmod (case of) (det the) room)) have (obj (det a) view) .",
            "Each of the rooms has a view.",
        ),
        (
            "(nsubj (det a) number (nmod (case of) flight Number=Plur)) (cop be) full .",
            "A number of flights are full.",
        ),
        (
            "(nsubj (det the) number (nmod (case of) flight Number=Plur)) (cop be) low .",
            "The number of flights is low.",
        ),
        (
            "(nsubj (det a) lot (nmod (case of) person Number=Plur)) like (obj it) .",
            "A lot of people like it.",
        ),
        ("(nsubj (nummod 20) % (nmod (case of) seat Number=Plur)) (cop be) free .", "20% of seats are free."),
        ("(nsubj both) (cop be) fine .", "Both are fine."),
    ],
)
def test_partitives(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        (
            "(det the) hotel Number=Plur (acl:relcl (nsubj that) allow (obj pet Number=Plur))",
            "The hotels that allow pets",
        ),
        (
            "(det a) lamp (acl:relcl (nsubj that) dim (conj (cc and) change (obj color)))",
            "A lamp that dims and changes color",
        ),
        ("(nummod 2) guest (acl:relcl (nsubj who) (cop be) late)", "2 guests who are late"),
        (
            "(det the) thing Number=Plur (acl:relcl (nsubj that) (cop be) problem Number=Plur)",
            "The things that are problems",
        ),
        ("(det the) item Number=Plur (acl:relcl (obj that) (nsubj she) want)", "The items that she wants"),
        (
            "(det the) guest Number=Plur (acl:relcl (nsubj (nmod:poss who) bag) (cop be) here)",
            "The guests whose bag is here",
        ),
        ("(nsubj it) work (advcl:relcl , (nsubj which) (cop be) good) .", "It works, which is good."),
    ],
)
def test_relative_clauses(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nsubj (det the) team) (cop be Number=Plur) ready .", "The team are ready."),
        ("(nsubj (det the) team) work Number=Plur .", "The team work."),
        ("(nsubj (nummod 10) minute) (cop be Number=Sing) enough .", "10 minutes is enough."),
        ("(nsubj you) (cop be Number=Sing) ready .", "You are ready."),
        ("(nummod 2) night Number=Sing", "2 night"),
        ("(mark if) (nsubj I) (cop be Mood=Sub Tense=Past) you", "If I were you"),
        ("(mark that) (nsubj he) leave Mood=Sub", "That he leave"),
    ],
)
def test_stated_features_win(write, tree, text):
    assert write(tree).text == text
