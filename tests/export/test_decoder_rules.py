from treeorder_export.order.decoder_rules import learn_decoder_rules
from treeorder_export.treebank import read_references


def habits(*words):
    rows = (word.split() for word in words)
    lines = [f"{n}\t{w}\t{w}\t_\t_\t_\t{head}\t{rel}\t_\t_" for n, (w, head, rel) in enumerate(rows, 1)]
    return learn_decoder_rules(read_references(lines))


def test_brackets_enclose_their_head_only_if_the_treebank_says_so():
    assert habits("tram 0 root", "( 3 punct", "T2 1 appos", ") 3 punct")["enclosing"]
    assert not habits("tram 0 root", "( 1 punct", "T2 1 appos", ") 1 punct")["enclosing"]


def test_commas_that_cross_arcs_are_left_to_swap():
    for head, crossing in ((4, False), (1, True)):
        found = habits("take 0 root", "tram 1 obj", f", {head} punct", "wait 2 acl", ". 1 punct")
        assert found["swap_mends"] == crossing


def test_a_relation_is_head_first_only_if_the_treebank_says_so():
    found = habits("tea 2 conj", "milk 0 root", "please 2 flat")["head_first"]
    assert "flat" in found
    assert "conj" not in found
