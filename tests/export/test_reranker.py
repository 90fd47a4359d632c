import numpy as np
import pytest
import torch

from treeorder.bundle import Bundle
from treeorder.order.ngrams import NGRAMS, Ngrams
from treeorder.order.reranker import RERANKER, Reranker, read_orders
from treeorder_export.order import reranker as training
from treeorder_export.order.batches import collate, make_example
from treeorder_export.order.network import Network
from treeorder_export.order.ngrams import write_ngrams
from treeorder_export.order.vocabulary import build_vocabulary
from treeorder_export.packing import seal
from treeorder_export.phrasebook import generate
from treeorder_export.recipe import Architecture, Reranking
from treeorder_export.treebank import read_references

REFERENCES = read_references("".join(generate("en", 6, 1)).splitlines())


def test_a_phrase_starts_at_its_first_word_from_either_side(ordered):
    tree, order = ordered("(nsubj (det the) dog) bark (advmod often)")
    members, _, _, starts = read_orders(tree, [order])
    names = [tree.tokens[view // 2].lemma + ("" if view % 2 else " phrase") for view in members]
    assert dict(zip(names, starts[:, 0].T.tolist(), strict=True)) == {
        "dog phrase": [0, 2],
        "the phrase": [0, 3],
        "dog": [1, 2],
        "bark": [2, 1],
        "often phrase": [3, 0],
    }


def test_the_graph_on_one_tree_equals_torch_on_a_padded_batch(tmp_path):
    torch.manual_seed(0)
    model, settings = Architecture(width=8, tree_width=4, rarest=1), Reranking(width=6)
    vocabulary, pieces = build_vocabulary(REFERENCES, model, None)
    encoder = Network(len(vocabulary.stored["labels"]), pieces, model).encoder.eval().requires_grad_(False)
    reranker = training.Reranker(encoder, model, settings).eval().requires_grad_(False)
    for parameter in reranker.parameters():
        parameter.normal_(std=0.3)
    (tmp_path / RERANKER).write_bytes(training.reranker_graph(reranker, compact=False))
    seal(tmp_path, name="test", language="en", order={"reranker": settings.model_dump()})
    served = Reranker(Bundle.open(tmp_path))

    batch = collate([make_example(reference, vocabulary, ["subtree"]) for reference in REFERENCES])
    expected = reranker(batch, training.gold_readings(batch)).tolist()
    for example, cost in zip(batch.examples, expected, strict=True):
        orders = [example.projective[::-1], example.projective]
        backwards, gold = served.costs(example.tree, example.rows, None, orders)
        assert gold == pytest.approx(cost, abs=1e-3)
        assert not np.isclose(backwards, gold)


def test_ngrams_prefer_what_was_written_and_know_no_address(tmp_path):
    written = ["have a nice day", "have a nice trip", "a day trip", "write to ann@example.org"] * 3
    write_ngrams(map(str.split, written), tmp_path / NGRAMS)
    ngrams = Ngrams(tmp_path / NGRAMS)
    seen, partly, unseen = ngrams.costs(
        ["Have", "a", "nice", "day"], [[0, 1, 2, 3], [0, 1, 3, 2], [3, 2, 1, 0]]
    )
    assert 0 < seen < partly < unseen
    known, other = (
        ngrams.costs(["write", "to", f"{name}@example.org"], [[0, 1, 2]]) for name in ("ann", "bob")
    )
    assert known == other
