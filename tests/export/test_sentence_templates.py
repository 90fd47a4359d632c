from treeorder.readers.conllu import read_conllu
from treeorder.templates.sentences import plan_sentences
from treeorder_export.research import sentence_templates as measure

ROWS = """\
1 Blue Blue PROPN _ _ 2 compound _ _
2 Air Air PROPN _ _ 3 nsubj _ _
3 has have VERB _ _ 0 root _ _
4 3 3 NUM _ _ 5 nummod _ _
5 flights flight NOUN _ Number=Plur 3 obj _ _
6 from from ADP _ _ 7 case _ _
7 gate gate NOUN _ _ 3 obl _ _
8 9 9 NUM _ _ 7 flat _ SpaceAfter=No
9 . . PUNCT _ _ 3 punct _ _
"""


def test_numbers_and_names_become_slots_and_each_is_tried(realizer):
    (sentence,) = read_conllu(ROWS.replace(" ", "\t").splitlines())
    example = measure.as_template(sentence)
    assert example.values == {"v0": "Blue Air", "v1": "3", "v2": "9"}
    ((plan, _),) = plan_sentences([example.pieces], "en", realizer)
    assert list(measure.trials(example, plan, realizer)) == [
        (measure.SAME, True, "Blue Air has 3 flights from gate 9."),
        (measure.SINGULAR, True, "Blue Air has 1 flight from gate 9."),
        (measure.NO_COUNT, True, "Blue Air has 3 flights from gate 1."),
    ]
