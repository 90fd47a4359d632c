"""The forms of verbs and auxiliaries from sparse input."""

import pytest


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nsubj it) (aux will) arrive .", "It will arrive."),
        ("(nsubj it) (aux have) leave .", "It has left."),
        ("(nsubj:pass it) (aux have) (aux:pass be) take .", "It has been taken."),
        ("(nsubj:pass it) (aux be) (aux:pass be) write .", "It is being written."),
        ("(nsubj it) (aux may) (aux have) (aux be) run .", "It may have been running."),
        ("(nsubj:pass they) (aux must) (aux:pass be) pay .", "They must be paid."),
        ("(nsubj it) (aux have) (cop be) cold .", "It has been cold."),
        ("(nsubj you) (aux be) (cop be) kind .", "You are being kind."),
        ("(nsubj:pass it) (aux:pass get Tense=Past) steal .", "It got stolen."),
        ("(nsubj it) (aux be) send Voice=Pass .", "It is sent."),
        ("(nsubj it) (aux be) send (obl:agent (case by) we) .", "It is sent by us."),
        ("(nsubj it) (cop be) lock VERB .", "It is locked."),
        ("(nsubj it) (aux do) (advmod not) fit .", "It does not fit."),
        ("(nsubj:pass it) (aux be) (mark to) (aux:pass be) pay .", "It is to be paid."),
        (
            "(nsubj:outer (det the) trouble) (cop be) (mark that) (nsubj they) (aux have) go .",
            "The trouble is that they have gone.",
        ),
        ("(nsubj it) (aux is) run .", "It is running."),
        ("(nsubj it) (aux has) sent (obj it) .", "It has sent it."),
    ],
)
def test_auxiliary_chains(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(aux do) (nsubj you) buy Tense=Past (obj it) ?", "Did you buy it?"),
        ("(nsubj it) (aux do) (advmod not) go Tense=Past VerbForm=Fin .", "It did not go."),
        ("(nsubj:pass they) (aux:pass be) send Tense=Past .", "They were sent."),
        ("(nsubj:pass it) (aux:pass be) send Tense=Past VerbForm=Part .", "It is sent."),
        ("(nsubj I) (aux be) wait Tense=Past .", "I was waiting."),
        ("(nsubj I) (aux have) send Tense=Past (obj it) .", "I have sent it."),
        ("(nsubj I) (aux have Tense=Past) send (obj it) .", "I had sent it."),
        ("(nsubj I) (aux can) (advmod not) find Tense=Past (obj it) .", "I could not find it."),
        ("(nsubj it) (cop be) late Tense=Past .", "It was late."),
        ("(nsubj it) (aux will) ship Tense=Fut .", "It will ship."),
    ],
)
def test_tense_on_the_main_verb(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nsubj it) beep (conj (cc and) flash) .", "It beeps and flashes."),
        ("(nsubj I) lock Tense=Past (obj it) (conj (cc and) leave) .", "I locked it and left."),
        ("(nsubj it) (aux will) beep (conj (cc and) flash) .", "It will beep and flash."),
        ("(nsubj we) (aux have) pack (conj (cc and) send (obj it)) .", "We have packed and sent it."),
        (
            "(nsubj:pass it) (aux:pass be Tense=Past) pack (conj (cc and) ship) .",
            "It was packed and shipped.",
        ),
        (
            "(nsubj:pass it) (aux:pass be) lock (conj (cc and) need (obj (det a) key)) .",
            "It is locked and needs a key.",
        ),
        ("(nsubj it) (cop be) big (conj (cc and) have (obj (det a) view)) .", "It is big and has a view."),
        ("(nsubj it) (aux have) ship (conj (cc and) (aux be) travel) .", "It has shipped and is traveling."),
        ("(nsubj it) (aux have) ship (conj (cc and) (aux will) arrive) .", "It has shipped and will arrive."),
        ("(nsubj it) (aux will) ship (conj (cc and) (cop be) free) .", "It will ship and be free."),
        ("(nsubj it) (aux have) ship (conj (cc and) (cop be) late) .", "It has shipped and is late."),
        ("(nsubj it) work (conj (cc but) (aux do) (advmod not) charge) .", "It works but does not charge."),
        (
            "(nsubj I) call Tense=Past (conj (cc and) (nsubj she) (aux be) come) .",
            "I called and she is coming.",
        ),
        ("sit (conj (cc and) (cop be) patient) .", "Sit and be patient."),
    ],
)
def test_conjoined_verbs(write, tree, text):
    assert write(tree).text == text


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(cop be) careful !", "Be careful!"),
        ("(aux do) (advmod not) worry .", "Do not worry."),
        ('(vocative "Sam") , (discourse please) try (advmod again) .', "Sam, please try again."),
        ("(nsubj everyone) stay Mood=Imp .", "Everyone stay."),
        ("(nsubj she) want (xcomp (mark to) (aux:pass be) call) .", "She wants to be called."),
        ("thank (obj you) (advcl (mark for) wait) .", "Thank you for waiting."),
        ("thanks (acl (mark for) (cop be) patient) .", "Thanks for being patient."),
        ("stretch (advcl (mark before) run) .", "Stretch before running."),
        ("call (advcl (mark if) need) .", "Call if needed."),
        ("keep (xcomp try) .", "Keep trying."),
        ("keep (obj (det the) door) (xcomp lock VERB) .", "Keep the door locked."),
        ("let (obj I) (xcomp know) .", "Let me know."),
        ("let (ccomp (nsubj he) know) .", "Let him know."),
        ("(nsubj it) help (obj you) (xcomp sleep) .", "It helps you sleep."),
        ("have (obj it) (xcomp deliver) .", "Have it delivered."),
        ("have (obj she) (xcomp call) .", "Have her call."),
        (
            "(nsubj we) look (advmod forward) (advcl (mark to) see (obj you)) .",
            "We look forward to seeing you.",
        ),
        ("(det the) (amod attach) file", "The attached file"),
        ("(nummod 2) (amod delay VERB) flight", "2 delayed flights"),
        ("(det a) (amod return) flight", "A return flight"),
        ("(det the) train (acl arrive (advmod now))", "The train arriving now"),
        ("(det the) card (acl use (advmod here))", "The card used here"),
        ("(det the) total (nmod (case include) tax)", "The total including tax"),
        ("thanks (obl (case for) wait) !", "Thanks for waiting!"),
        ("start (obl (case by) press (obj it)) .", "Start by pressing it."),
        ("(nsubj it) (cop be) (case on) hold .", "It is on hold."),
        ("(nsubj it) seem (xcomp break) .", "It seems broken."),
        ("(nsubj (det the) tour) (cop be) cancel .", "The tour is canceled."),
        ("(nsubj:pass payment) receive .", "Payment received."),
        ("(expl there) be (nsubj (nummod 2) seat) (xcomp leave) .", "There are 2 seats left."),
        ("(expl there) be (nsubj someone) (xcomp wait) .", "There is someone waiting."),
        ("(nsubj restart (obj it)) (aux may) help .", "Restarting it may help."),
        ("(nsubj I) have (obj trouble (acl connect)) .", "I have trouble connecting."),
        ("fix (obj (det the) problem (acl describe (advmod here))) .", "Fix the problem described here."),
        ("get (xcomp start) .", "Get started."),
        ("get (xcomp go) .", "Get going."),
        ("(nsubj it) (cop be) worth (xcomp try) .", "It is worth trying."),
        ("(nsubj you) (cop be) do .", "You are done."),
        ("(nsubj it) (cop be) lock .", "It is locked."),
        ("(nsubj it) (cop be) (det a) lock .", "It is a lock."),
    ],
)
def test_verbs_with_no_subject(write, tree, text):
    assert write(tree).text == text
