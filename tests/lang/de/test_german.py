"""German as written, from sparse features."""

import pytest

from treeorder import Realizer
from treeorder.grammar.features import Agreement


@pytest.fixture(scope="module")
def german():
    return Realizer.load("de")


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(det der) (amod neu) Termin", "Der neue Termin"),
        ("(det ein) (amod neu) Termin", "Ein neuer Termin"),
        ("(det ein) (amod teuer) Zimmer", "Ein teures Zimmer"),
        ("(det kein) (amod frei) Platz Number=Plur", "Keine freien Plätze"),
        ("(det die) (amod frei) Zimmer", "Die freien Zimmer"),
        ("(case mit) (amod kalt) Wasser", "Mit kaltem Wasser"),
        ("(case mit) (det:poss euer) Kind Number=Plur", "Mit euren Kindern"),
        ("(case für) (det der) Kunde", "Für den Kunden"),
        ("(case wegen) (det der) (amod hoch) Preis", "Wegen des hohen Preises"),
        ("(det der) Name (nmod (det der) Hotel)", "Der Name des Hotels"),
        ("(nmod:poss Anna) Auto", "Annas Auto"),
        ("(det ein) Angestellter", "Ein Angestellter"),
        ("(det der) Angestellter", "Der Angestellte"),
        ("(det der) (amod gut Degree=Sup) Angebot", "Das beste Angebot"),
        ("(det ein) (amod groß Degree=Cmp) Tisch", "Ein größerer Tisch"),
        ("(det der) (amod buchen) Flug", "Der gebuchte Flug"),
        ("(det ein) (amod rosa) Hemd", "Ein rosa Hemd"),
        ("(det alle) (det:poss mein) (amod alt) Buch", "Alle meine alten Bücher"),
        ("(det derselbe) Karte", "Dieselbe Karte"),
        ("(amod gut) Tag !", "Guten Tag!"),
        ("(det viel) Dank !", "Vielen Dank!"),
        ('(det der) "Lampe"', "Die Lampe"),
        ("(nummod 1) (amod frei) Platz", "1 freier Platz"),
        ("(nummod 2) (amod frei) Platz", "2 freie Plätze"),
        ("(case in) (nummod 3) Tag", "In 3 Tagen"),
        ("(nummod 20) Euro", "20 Euro"),
        ("(case um) (nummod 8) Uhr", "Um 8 Uhr"),
        ("Gleis (nummod 12)", "Gleis 12"),
        ("(nummod 2) Zimmer\\ mit\\ Aussicht", "2 Zimmer mit Aussicht"),
        ("(nummod 2) Karte\\ für\\ das\\ Konzert", "2 Karten für das Konzert"),
        ("(case mit) (det ein) grüner\\ Tee", "Mit einem grünen Tee"),
        ("(nummod 2) Bio-Apfel", "2 Bio-Äpfel"),
        ("(det der) Buchungsbestätigungsnummer", "Die Buchungsbestätigungsnummer"),
        ("(nummod 2) Kundenparkhaus", "2 Kundenparkhäuser"),
        ("(case zu) (det der) Bahnhof", "Zum Bahnhof"),
        ("(case zu) (det der) Post", "Zur Post"),
        ("(case zu) (det der) Gleis Number=Plur", "Zu den Gleisen"),
        ("(case zu) Haus", "Zu Hause"),
    ],
)
def test_noun_phrases(write_in, tree, text):
    surface = write_in("de", tree)
    assert (surface.text, surface.warnings) == (text, [])


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nsubj du) fahren", "Du fährst"),
        ("(nsubj ihr) wissen Tense=Past", "Ihr wusstet"),
        ("(nsubj er) lassen (obj ich)", "Er lässt mich"),
        ("(nsubj Anna (conj (cc und) ich)) warten", "Anna und ich warten"),
        (
            "(nsubj (det der) Bus (conj (cc oder) (det der) Zug Number=Plur)) kommen",
            "Der Bus oder die Züge kommen",
        ),
        ("(nsubj ich) helfen (obj du)", "Ich helfe dir"),
        ("(nsubj ich) geben (iobj sie) (obj (det der) Schlüssel)", "Ich gebe ihr den Schlüssel"),
        ("(nsubj du) freuen (obj sich)", "Du freust dich"),
        ("(nsubj wir) gehen (obl (case in) (det der) Kino)", "Wir gehen ins Kino"),
        ("(nsubj wir) sitzen (obl (case in) (det der) Kino)", "Wir sitzen im Kino"),
        ("(nsubj wir) warten (obl (case auf) (det der) Bus)", "Wir warten auf den Bus"),
        ("(nsubj das) (cop sein) (det:poss Ihr) Ticket Number=Plur", "Das sind Ihre Tickets"),
        ("(nsubj es) (cop sein) voll Tense=Past", "Es war voll"),
        ("(nsubj ich) (aux haben) (obj es) reservieren", "Ich habe es reserviert"),
        ("(nsubj er) (aux sein) ankommen", "Er ist angekommen"),
        ("(nsubj ich) (aux werden) anrufen", "Ich werde anrufen"),
        ("(nsubj ich) (aux möchten) zahlen", "Ich möchte zahlen"),
        ("(nsubj ich) (aux können) helfen Mood=Cnd", "Ich könnte helfen"),
        ("(nsubj:pass es) (aux sein) senden (aux:pass werden)", "Es ist gesendet worden"),
        ("(nsubj:pass es) (aux müssen) prüfen (aux:pass werden)", "Es muss geprüft werden"),
        ("nehmen Mood=Imp (obj (det der) Bus)", "Nimm den Bus"),
        ("(cop sein) (nsubj Sie) pünktlich Mood=Imp", "Seien Sie pünktlich"),
        ("(nsubj er) kommen Tense=Past (conj (cc und) zahlen)", "Er kam und zahlte"),
        ("(nsubj ich) anrufen (obj Sie) (advmod morgen) .", "Ich rufe Sie morgen an."),
        ("(nsubj ich) rufen (obj Sie) (compound:prt an) .", "Ich rufe Sie an."),
        ("(nsubj ich) anrufen (conj (cc und) fragen)", "Ich rufe an und frage"),
        ("(nsubj er) herunterladen (obj es)", "Er lädt es herunter"),
        ("(nsubj er) übersetzen (obj es)", "Er übersetzt es"),
        ("(nsubj ich) (aux haben) (compound:prt an) rufen", "Ich habe angerufen"),
        ("(mark wenn) (nsubj er) anrufen", "Wenn er anruft"),
        ("(nsubj ich) versuchen (xcomp , (obj Sie) (mark zu) anrufen)", "Ich versuche, Sie anzurufen"),
        ("(nsubj ich) versuchen (xcomp , (obj Sie) anrufen)", "Ich versuche, Sie anzurufen"),
        (
            "(case in) (det der) Hotel (acl , (obj der) (nsubj Sie) kennen)",
            "In dem Hotel, das Sie kennen",
        ),
    ],
)
def test_clauses(write_in, tree, text):
    surface = write_in("de", tree)
    assert (surface.text, surface.warnings) == (text, [])


@pytest.mark.parametrize(
    ("tree", "text", "codes"),
    [
        ("(det der) Zwompfung", "Die Zwompfung", ["guessed_gender"]),
        ("(det der) Zwompfung Gender=Fem", "Die Zwompfung", []),
        ("(nummod 2) Zwompfung", "2 Zwompfungen", ["guessed_inflection"]),
        ("(nsubj er) (aux haben) zwompfen", "Er hat gezwompft", ["guessed_inflection"]),
        ("(nsubj ich) kommen Polarity=Neg", "Ich komme", ["missing_word"]),
    ],
)
def test_a_guess_is_warned_of(write_in, tree, text, codes):
    surface = write_in("de", tree)
    assert (surface.text, [warning.code for warning in surface.warnings]) == (text, codes)


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("[root zahlen [nsubj Sie] [aux möchten] [punct ?]]", "Möchten Sie zahlen?"),
        (
            "[root helfen [obj Sie] [nsubj ich] [advmod wie] [aux können] [punct ?]]",
            "Wie kann ich Ihnen helfen?",
        ),
        ("[root finden [obj es] [nsubj ich] [aux haben] [punct .]]", "Ich habe es gefunden."),
        ("[root sehen [mark dass] [aux haben] [obj es] [nsubj er]]", "Dass er es gesehen hat"),
        ("[root Haus [amod alt] [nummod 2] [det dieser] [case in]]", "In diesen 2 alten Häusern"),
    ],
)
def test_orders_that_are_grammar(german, tree, text):
    assert german.realize({"tree": tree}).text == text


@pytest.mark.parametrize(
    ("subject", "options", "article"),
    [
        ("du", {}, "der"),
        ("du", {"listener_gender": "Fem"}, "die"),
        ("Sie", {"listener_gender": "Fem"}, "die"),
        ("ich", {"speaker_gender": "Fem"}, "die"),
        ("ich", {"listener_gender": "Fem"}, "der"),
    ],
)
def test_a_predicate_follows_the_speaker_and_the_listener(german, subject, options, article):
    tree = f"[root schnell Degree=Sup [nsubj {subject}] [cop sein] [det der]]"
    assert f"{article} schnellste" in german.realize({"tree": tree, **options}).text.lower()


def test_the_verb_is_second_whichever_phrase_is_first(german):
    tree = "[root regnen [nsubj es] [advmod morgen] [obl Berlin [case in]] [punct .]]"
    result = german.realize({"tree": tree, "constraints": [[3, 2], [3, 4]], "n_best": 5})
    assert all(each.text.startswith("Morgen regnet es") for each in (result, *result.alternatives))


def test_a_particle_is_outside_the_span_of_the_word_before_it(german):
    result = german.realize({"tree": "[root anrufen [nsubj ich] [obj Sie] [punct .]]"})
    assert result.text == "Ich rufe Sie an."
    assert [result.text[word.start : word.end] for word in result.tokens] == ["Ich", "rufe", "Sie", "."]


@pytest.mark.parametrize(
    ("text", "head", "number", "gender", "plural"),
    [
        ("Lampe", "Lampe", "Sing", "Fem", "Lampen"),
        ("Küchenlichter", "Küchenlichter", "Plur", "Neut", "Küchenlichter"),
        ("Zimmer", "Zimmer", "", "Neut", "Zimmer"),
        ("grüner Tee mit Milch", "Tee", "Sing", "Masc", "grüne Tees mit Milch"),
    ],
)
def test_a_phrase_is_read_by_its_head(german, text, head, number, gender, plural):
    reading = german.morphology.read_phrase(text)
    assert (text[reading.start : reading.end], *reading[2:]) == (head, number, gender, True)
    assert german.morphology.agreement.decline(text, Agreement("Nom", number="Plur")) == plural


def test_a_lone_ordinal_has_the_gender_of_its_article(write_in):
    assert write_in("de", "(nsubj ich) nehmen (obj (det den) zweit ADJ)").text == "Ich nehme den zweiten"
