import pytest

from treeorder import Realizer, TreeOrderError
from treeorder_export.evaluation import Conditions, evaluate
from treeorder_export.stripping import stripped_request
from treeorder_export.treebank import read_references

FINITE = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"
# Each word is its form, lemma, tag, features, head and relation.
PASSIVE = f"""The the DET _ 2 det; bill bill NOUN _ 6 nsubj:pass; had have AUX {FINITE} 6 aux;
not not PART _ 6 advmod; been be AUX Tense=Past|VerbForm=Part 6 aux:pass;
paid pay VERB Tense=Past|VerbForm=Part 0 root; . . PUNCT _ 6 punct"""
QUESTION = f"""Did do AUX {FINITE} 3 aux; she she PRON _ 3 nsubj; try try VERB VerbForm=Inf 0 root;
to to PART _ 5 mark; pay pay VERB VerbForm=Inf 3 xcomp; ? ? PUNCT _ 3 punct"""
EMPHATIC = f"She she PRON _ 3 nsubj; did do AUX {FINITE} 3 aux; pay pay VERB VerbForm=Inf 0 root"
LIST = """tea tea NOUN _ 0 root; , , PUNCT _ 3 punct; milk milk NOUN _ 1 conj; and and CCONJ _ 5 cc;
rum rum NOUN _ 1 conj"""


def references(*sentences):
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(";"), 1):
            form, lemma, tag, feats, head, deprel = word.split()
            lines.append("\t".join([str(number), form, lemma, tag, "_", feats, head, deprel, "_", "_"]))
        lines.append("")
    return read_references(lines)


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        (PASSIVE, {"bill": "Definite=Def", "pay": f"Aspect=Perf|Polarity=Neg|Voice=Pass|{FINITE}"}),
        (QUESTION, {"she": "", "try": FINITE.replace("Ind", "Int"), "pay": "VerbForm=Inf"}),
        (EMPHATIC, {"she": "", "do": FINITE, "pay": "VerbForm=Inf"}),
        (LIST, {"tea": "", ",": "", "milk": "", "rum": ""}),
    ],
)
def test_words_become_features(realizer, sentence, kept):
    request = stripped_request(references(sentence)[0], realizer.completer.vocabulary, hints=False)
    found = {token["lemma"]: {f"{k}={v}" for k, v in token["feats"].items()} for token in request["tokens"]}
    assert found == {lemma: set(filter(None, feats.split("|"))) for lemma, feats in kept.items()}


def test_their_return_is_scored(realizer):
    scores = evaluate(realizer, references(PASSIVE, QUESTION, EMPHATIC), Conditions(complete=True))
    # The third sentence gains a full stop that its writer left out.
    assert scores["function_words"] == {"stripped": 8, "added": 9, "returned": 8}
    assert (scores["exact_order"], scores["finished"]["sentences"]) == (66.67, 2)
    assert scores["finished"]["bleu"] > scores["bleu"]


def test_a_language_without_completion_is_not_scored():
    with pytest.raises(TreeOrderError, match="no completion to score"):
        evaluate(Realizer.load("id"), references(EMPHATIC), Conditions(complete=True))
