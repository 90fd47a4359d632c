from treeorder_export.research.diagnosis import by_length, by_relation
from treeorder_export.treebank import read_references

SENTENCE = [
    "1\tbig\tbig\tADJ\t_\t_\t3\tamod\t_\t_",
    "2\tred\tred\tADJ\t_\t_\t3\tamod\t_\t_",
    "3\tvans\tvan\tNOUN\t_\t_\t4\tnsubj\t_\t_",
    "4\tleave\tleave\tVERB\t_\t_\t0\troot\t_\t_",
]


def outcome(realizer, lemmas):
    (reference,) = read_references(SENTENCE)
    ids = [next(t.id for t in reference.tree.tokens if t.lemma == lemma) for lemma in lemmas.split()]
    chain = [ids[at : at + 2] for at in range(len(ids) - 1)]
    return reference, realizer.linearize(reference.request(False) | {"constraints": chain})


def test_errors_are_counted_by_relation_and_length(realizer):
    outcomes = [outcome(realizer, "big red van leave"), outcome(realizer, "red big van leave")]
    assert by_relation(outcomes) == [("amod", 4, 2), ("nsubj", 2, 0)]
    assert [(name, count, exact) for name, count, _, exact in by_length(outcomes)] == [("1 to 5", 2, 50.0)]
