from collections import Counter
from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest
import torch

from treeorder.order.groups import flatten, groups_of
from treeorder.order.precedence import broken
from treeorder.readers.request import read_request
from treeorder_export.order.batches import collate
from treeorder_export.order.vocabulary import build_vocabulary
from treeorder_export.phrasebook import generate
from treeorder_export.research.baselines.brackets import serialize, shuffled, spell, symbols_of, words_of
from treeorder_export.research.baselines.constraints import Constraint
from treeorder_export.research.baselines.inputs import arrange, in_forms, make_input
from treeorder_export.research.baselines.linearizer import Linearizer, Output, first_valid
from treeorder_export.research.baselines.recipe import load_baseline_recipe
from treeorder_export.research.baselines.search import search
from treeorder_export.treebank import read_references

LINES = "".join(generate("en", 8, 1)).splitlines()
REFERENCES = read_references(LINES)
SERIALIZED = ["seq2seq", "tree2seq", "copy", "unguided"]


def tree_of(brackets):
    return read_request({"tree": brackets}).tree


def arrangements(tree):
    groups = groups_of(tree, "subtree")
    for orders in product(*map(permutations, groups)):
        yield {group[0]: list(order) for group, order in zip(groups, orders, strict=True)}


def untrained(name, beam=3):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    sizes = {"model": {"width": 16, "tree_width": 8, "rarest": 1}, "baseline": {"hidden": 16, "beam": beam}}
    recipe = load_baseline_recipe(f"baselines/{name}", sizes)
    linearizer = Linearizer(recipe, build_vocabulary(REFERENCES, recipe.model, None)[0])
    linearizer.network.eval()
    return linearizer


def test_the_papers_example_is_written_as_it_has_it():
    tree = tree_of("[root behind [advmod badly] [cop are] [nsubj we] [obl matter [case in] [det this]]]")
    index = {token.lemma: index for index, token in enumerate(tree.tokens)}
    order = [index[word] for word in ("we", "are", "badly", "behind", "in", "this", "matter")]
    marks = serialize(arrange(tree, order))
    written = "[root [nsubj we] [cop are] [advmod badly] behind [obl [case in] [det this] matter]]"
    assert " ".join(spell(tree, marks)).replace(" ]", "]") == written
    assert words_of(marks) == order


def test_inputs_come_in_every_sibling_order():
    tree, random = tree_of("[root a [obj b] [obl c] [nsubj d]]"), np.random.default_rng(0)
    orders = {tuple(words_of(shuffled(tree, random))) for _ in range(60)}
    assert orders == {(0, *rest) for rest in permutations((1, 2, 3))}


@pytest.mark.parametrize(
    "brackets",
    [
        "[root a]",
        "[root a [obl b] [obl b] [obl c]]",
        "[root a [obl b [case c]] [obl b [case d]] [obl b]]",
        "[root a [obl b [det c] [case d]] [obl e [det c] [case f]]]",
        r"[root \] [punct \]] [obj \[obj]]",
    ],
)
def test_the_word_constraint_allows_the_projective_orders_and_nothing_else(brackets):
    tree = tree_of(brackets)
    constraint, symbols = Constraint(tree, "words"), symbols_of(tree)
    found, waiting = set(), [((), constraint.start)]
    while waiting:
        marks, state = waiting.pop()
        if state is None:
            found.add(marks)
            continue
        following = {symbols[mark] for mark in np.flatnonzero(constraint.allowed(state))}
        assert following
        waiting += [((*marks, mark), constraint.advance(state, mark)) for mark in following]
    assert found == {tuple(symbols[mark] for mark in serialize(a)) for a in arrangements(tree)}


@pytest.mark.parametrize(
    ("written", "accepted_by"),
    [
        ("[root [obj b ] a ]", {"none", "brackets", "words"}),
        ("[root [obj a ] b ]", {"none", "brackets"}),
        ("[root [obj b b ] a ]", {"none", "brackets"}),
        ("[root [obj ] a ]", {"none", "brackets"}),
        ("[root b a ]", {"none"}),
        ("[root [obj b ] [obj b ] a ]", {"none"}),
        ("[root [obj b ] a", set()),
        ("[root [obj b ] a ] ]", set()),
        ("a", set()),
    ],
)
def test_each_level_refuses_more(written, accepted_by):
    tree = tree_of("[root a [obj b]]")
    marks = [spell(tree, range(6)).index(symbol) for symbol in written.split()]
    assert {lv for lv in ("none", "brackets", "words") if Constraint(tree, lv).accepts(marks)} == accepted_by


@pytest.mark.parametrize("name", SERIALIZED)
def test_even_an_untrained_network_keeps_every_word_under_the_word_constraint(name):
    linearizer = untrained(name)
    for reference in REFERENCES[:4]:
        forms = {token.id: token.lemma for token in in_forms(reference).tree.tokens}
        for output in linearizer.decode(reference, "words"):
            assert output.valid
            assert Counter(forms[id_] for id_ in output.ids) == Counter(forms.values())
    assert not linearizer.decode(max(REFERENCES, key=lambda r: len(r.order)), "none")[0].valid


@pytest.mark.parametrize("name", SERIALIZED)
@torch.no_grad()
def test_a_wide_search_ranks_strings_as_training_scores_them(name):
    linearizer, tree = untrained(name), tree_of("[root be [nsubj I] [obl you [case to]]]")
    item, answers = make_input(tree, linearizer.vocabulary), list(arrangements(tree))
    memory = linearizer.network.encode([item], collate([item.example]), np.random.default_rng(0))
    scores = linearizer.network.log_probabilities(memory, answers)[0]
    expected = [words_of(serialize(answers[at])) for at in scores.argsort(descending=True)]
    found = search(linearizer.network, memory, Constraint(tree, "words"), 5000)
    # A guided network may also close a bracket with another's mark, and such strings rank apart.
    own = [marks for marks in found if not linearizer.network.guided or marks in map(serialize, answers)]
    assert [words_of(marks) for marks in own] == expected


@pytest.mark.parametrize("name", [*SERIALIZED, "beam-en_ewt"])
@torch.no_grad()
def test_padding_changes_no_loss(name):
    linearizer = untrained(name)

    def loss(references, random):
        inputs = [make_input(reference.tree, linearizer.vocabulary) for reference in references]
        answers = [arrange(reference.tree, reference.order) for reference in references]
        return linearizer.network.loss(inputs, collate([i.example for i in inputs]), answers, random).item()

    random = np.random.default_rng(0)
    apart = sum(loss([reference], random) for reference in REFERENCES)
    assert loss(REFERENCES, np.random.default_rng(0)) == pytest.approx(apart, rel=1e-4)


@pytest.mark.parametrize("constraints", [[], [[2, 3], [3, 1], [4, 6]], [[1, 3], [3, 2], [6, 4]]])
@torch.no_grad()
def test_the_beam_decoder_agrees_with_brute_force(constraints):
    linearizer = untrained("beam-en_ewt")
    brackets = "[root be [nsubj I] [advmod not] [obl you [case to] [det the [advmod all]]]]"
    tree = read_request({"tree": brackets, "constraints": constraints}).tree
    item, network, answers = (
        make_input(tree, linearizer.vocabulary),
        linearizer.network,
        list(arrangements(tree)),
    )
    batch = collate([item.example])
    views = network.encode(batch)
    scores = network.log_probabilities(views, batch.places * len(answers), answers)
    assert scores.exp().sum() == pytest.approx(1, abs=1e-4)
    ranked = (answers[at] for at in scores.argsort(descending=True))
    assert network.search(item, views, 24) == next(
        a for a in ranked if not broken(flatten(a), tree.constraints)
    )
    assert not broken(flatten(network.search(item, views, 1)), tree.constraints)


@pytest.mark.parametrize("name", ["copy", "tree2seq", "beam-en_ewt"])
def test_neither_ids_nor_the_gold_order_reach_a_baseline(name):
    linearizer = untrained(name)

    def words(reference):
        forms = {token.id: token.lemma for token in in_forms(reference).tree.tokens}
        return [forms[id_] for id_ in linearizer.decode(reference)[0].ids]

    for reference, renumbered in zip(REFERENCES[:4], read_references(LINES, seed=7), strict=False):
        assert words(reference) == words(replace(renumbered, order=renumbered.order[::-1]))
        assert all(token.lemma == token.lemma.lower() for token in in_forms(reference).tree.tokens)


@pytest.mark.parametrize("name", [*SERIALIZED, "beam-en_ewt"])
def test_a_sentence_of_one_word(name):
    (reference,) = read_references(["1\tHi\thi\tINTJ\t_\t_\t0\troot\t_\t_"])
    assert untrained(name).decode(reference)[0].ids == [1]


def test_reranking_takes_the_first_valid_tree_or_else_the_first():
    lost, whole, later = Output([1], False), Output([1, 2]), Output([2, 1])
    assert first_valid([lost, whole, later]) == whole
    assert first_valid([lost, Output([2], False)]) == lost
