"""Possessives and contractions."""

import pytest


@pytest.mark.parametrize(
    ("tree", "full", "contracted"),
    [
        ("(nsubj I) (cop be) here .", "I am here.", "I'm here."),
        ("(nsubj I) (cop be) (advmod not) sure .", "I am not sure.", "I'm not sure."),
        ("(nsubj it) (cop be) (advmod not) open .", "It is not open.", "It isn't open."),
        ("(nsubj we) (aux can) (advmod not) go .", "We cannot go.", "We can't go."),
        ("(nsubj we) (aux will) (advmod not) go .", "We will not go.", "We won't go."),
        ("(aux do) (advmod not) go .", "Do not go.", "Don't go."),
        ("(nsubj they) (aux have) go .", "They have gone.", "They've gone."),
        ("(nsubj she) (aux have) go .", "She has gone.", "She's gone."),
        ("(nsubj I) (aux would) (aux have) go .", "I would have gone.", "I'd have gone."),
        ("(expl there) be (nsubj (det a) fee) .", "There is a fee.", "There's a fee."),
        ("what (cop be) (nsubj (nmod:poss your) name) ?", "What is your name?", "What's your name?"),
        ("here (cop be) (nsubj (det the) bill) .", "Here is the bill.", "Here's the bill."),
        ("(discourse no) , (nsubj it) be (advmod not) .", "No, it is not.", "No, it isn't."),
        ("(discourse no) , (nsubj I) can AUX (advmod not) .", "No, I cannot.", "No, I can't."),
        ("(discourse no) , (nsubj I) can (advmod not) .", "No, I cannot.", "No, I can't."),
        ("(discourse no) , (nsubj it) do (advmod not) .", "No, it does not.", "No, it doesn't."),
        ("let (obj we) (xcomp start) .", "Let us start.", "Let's start."),
        ('(nsubj "Ana") (cop be) (advmod not) here .', "Ana is not here.", "Ana isn't here."),
    ],
)
def test_optional_contractions(write, tree, full, contracted):
    assert write(tree, "never").text == full
    assert write(tree, "always").text == contracted


@pytest.mark.parametrize("contractions", ["never", "always", "natural"])
@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(discourse yes) , (nsubj it) be .", "Yes, it is."),
        ("see (ccomp where (nsubj it) (cop be) (advmod now)) .", "See where it is now."),
        ("here (nsubj it) (cop be) .", "Here it is."),
        ("what (cop be) (nsubj it) ?", "What is it?"),
        ("(nsubj I) have (obj (det a) car) .", "I have a car."),
        ("(nsubj I) have (xcomp (mark to) go) .", "I have to go."),
        ("(nsubj you (conj (cc and) I)) (aux will) go .", "You and I will go."),
        ("(nsubj all (nmod (case of) it)) (cop be) free .", "All of it is free."),
        ("(nsubj this) (cop be) free .", "This is free."),
        ("(nsubj it) (aux may) (advmod not) go .", "It may not go."),
        ("(aux do) (nsubj you) (advmod not) agree ?", "Do you not agree?"),
        ("(nsubj cat Number=Plur) (aux can) (advmod not) (advmod only) run", "Cats can not only run"),
        ("let (obj we) (xcomp know) .", "Let us know."),
        ('(nsubj "it") (cop be) free .', "it is free."),
        ('(nsubj cat Number=Plur) (aux do) (advmod "not") go', "Cats do not go"),
        # Before the subject, the contraction is the only grammatical form.
        ("(aux do) (advmod not) (nsubj you) agree ?", "Don't you agree?"),
        ("(cop be) (advmod not) (nsubj I) late ?", "Aren't I late?"),
        ("(aux can) (advmod not) (nsubj we) go ?", "Can't we go?"),
        ("(aux will) (advmod not) (nsubj it) fit ?", "Won't it fit?"),
        ("be (advmod not) (expl there) (nsubj (det a) fee) ?", "Isn't there a fee?"),
        ("(advmod why) (cop be) (advmod not) (nsubj it) on ?", "Why isn't it on?"),
        ("nice , (parataxis be (advmod not) (nsubj it)) ?", "Nice, isn't it?"),
        # Clitics that were sent as lemmas.
        ("(nsubj I) (aux will) (advmod n't) go", "I won't go"),
        ("(nsubj I) (aux 'll) go", "I'll go"),
        ("(nmod:poss child Number=Plur (case 's)) menu", "Children's menu"),
        ("(nmod:poss guest Number=Plur (case 's)) bag Number=Plur", "Guests' bags"),
        ("(nmod:poss (nummod 2) day (case 's)) notice", "2 days' notice"),
        ("(nmod:poss boss (case ')) desk", "Boss' desk"),
        ("(nmod:poss dog (case ')) bowl", "Dog's bowl"),
        ('(nmod:poss "James" (case \'s)) seat', "James's seat"),
        ('(nmod:poss "the Smiths" Number=Plur (case \'s)) room', "the Smiths' room"),
        ("(nmod:poss \"McDonald's\" (case 's)) menu", "McDonald's menu"),
    ],
)
def test_what_grammar_settles_ignores_the_option(write, tree, text, contractions):
    assert write(tree, contractions).text == text


def test_clitics_are_words_with_their_own_spans(write):
    surface = write("(nsubj I) (aux can) (advmod not) go", "always")
    assert surface.words == ["I", "ca", "n't", "go"]
    assert surface.spans == [(0, 1), (2, 4), (4, 7), (8, 10)]


def test_natural_contractions_depend_on_the_context(write):
    casual = "(nsubj I) (aux do) (advmod not) know (ccomp (nsubj you) like (obj it)) ."
    formal = "(nsubj:pass (det the) agreement) (aux have) (advmod not) (aux:pass be) execute ."
    assert write(casual, "natural").text == "I don't know you like it."
    assert write(formal, "natural").text == "The agreement has not been executed."
