"""The ONNX graphs against PyTorch, through the code that serves them."""

import random
from dataclasses import astuple

import numpy as np
import onnx
import onnxruntime
import pytest
import torch

from treeorder.bundle import Bundle, find_bundles
from treeorder.order.forest import ScoringJob
from treeorder.order.scorer import SCORER, SWAP, Scorer, SwapScorer
from treeorder_export.order.batches import collate, make_example
from treeorder_export.order.graphs import scorer_graph, swap_graph
from treeorder_export.order.network import Network
from treeorder_export.order.vocabulary import build_vocabulary
from treeorder_export.packing import seal
from treeorder_export.recipe import Architecture
from treeorder_export.treebank import read_references

SHAPES = {
    "pair": (2, lambda n: n - 1),
    "chain": (70, lambda n: n - 1),
    "fan": (90, lambda n: min(n - 1, 1)),
    "balanced": (100, lambda n: n // 2),
    "ragged": (120, lambda n: max(n - random.Random(n).randint(1, 4), 1) if n > 1 else 0),
    "broom": (140, lambda n: n - 1 if n < 60 else 1),
}
MODELS = {
    "default": (Architecture(width=16, tree_width=12, swap_width=8, rarest=1), False, 1e-3),
    "compact": (Architecture(width=16, tree_width=12, swap_width=8, rarest=1), True, 0.2),
    "deep": (
        Architecture(width=8, tree_width=4, attention_layers=2, scopes=("subtree", "sentence")),
        False,
        1e-3,
    ),
    "convolution": (Architecture(width=16, tree_width=12, convolution=True, rarest=1), False, 1e-2),
    "bare": (Architecture(width=8, tree_lstm=False, attention_layers=0), False, 1e-3),
}


def reference(size, head):
    rows = (f"{n}\tw\tw{n % 9}\tX\t_\tA=V{n % 4}\t{head(n)}\tdep:t{n % 5}\t_\t_" for n in range(1, size + 1))
    return read_references(rows)[0]


REFERENCES = {name: reference(*shape) for name, shape in SHAPES.items()}


@pytest.fixture(scope="module", params=MODELS)
def exported(request, tmp_path_factory):
    model, compact, tolerance = MODELS[request.param]
    torch.manual_seed(0)
    vocabulary, pieces = build_vocabulary(list(REFERENCES.values()), model, None)
    network = Network(len(vocabulary.stored["labels"]), pieces, model).eval().requires_grad_(False)
    for parameter in network.parameters():
        parameter.normal_(std=0.3)
    folder = tmp_path_factory.mktemp("graphs")
    (folder / SCORER).write_bytes(scorer_graph(network.encoder, network.biaffine, compact))
    (folder / SWAP).write_bytes(swap_graph(network.swap, compact))
    seal(folder, name="test", language="en")
    return model, vocabulary, network, Bundle.open(folder), tolerance


def job_of(tree, vocabulary, scope="subtree"):
    return ScoringJob(tree, vocabulary.encode(tree, []), scope)


@pytest.mark.parametrize("folder", find_bundles(None).values(), ids=lambda folder: folder.name)
@pytest.mark.parametrize("file", [SCORER, SWAP])
def test_an_embedded_graph_casts_and_unpacks_nothing_once_it_is_loaded(folder, file, tmp_path):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(tmp_path / file)
    onnxruntime.InferenceSession(folder / file, options)
    operators = {node.op_type for node in onnx.load(tmp_path / file).graph.node}
    assert "Gemm" in operators
    assert operators.isdisjoint({"Cast", "DequantizeLinear"})


def test_batch_mates_change_no_bit(exported):
    _, vocabulary, _, bundle, _ = exported
    draw, scorer = random.Random(0), Scorer(bundle)
    trees = [
        reference(draw.randint(2, 30), lambda n: draw.randrange(1, n) if n > 1 else 0).tree
        for _ in range(150)
    ]
    jobs = [job_of(tree, vocabulary) for tree in trees]
    for job, together in zip(jobs, scorer.score(jobs), strict=True):
        (alone,) = scorer.score([job])
        assert np.array_equal(alone.views, together.views)
        assert alone.crossing == together.crossing
        for group, first, second in zip(job.groups, alone.costs, together.costs, strict=True):
            block = np.s_[: len(group) + 1, : len(group) + 1]
            assert np.array_equal(first[block], second[block])


@pytest.mark.parametrize("shape", SHAPES)
def test_onnx_equals_torch(exported, shape):
    model, vocabulary, network, bundle, tolerance = exported
    tree, order = REFERENCES[shape].tree, list(REFERENCES[shape].order)
    # In a batch with another tree, as in training.
    batch = collate([make_example(REFERENCES[name], vocabulary, model.scopes) for name in (shape, "ragged")])
    place = torch.from_numpy(batch.places[0]).long()
    all_views, all_crossing = network.encoder(batch)

    for scope in model.scopes:
        job = job_of(tree, vocabulary, scope)
        views, crossing, all_costs, successors, least = astuple(Scorer(bundle).score([job])[0])
        np.testing.assert_allclose(
            views, all_views.unflatten(0, (-1, 2))[place].flatten(0, 1), atol=tolerance
        )
        assert crossing == pytest.approx(all_crossing[place].max().sigmoid().item(), abs=tolerance)

        scores = network.biaffine(all_views, batch.members[scope])
        for number, group in enumerate(job.groups):
            size = len(group) + 1
            block, arcs = scores[number, :size, :size], ~np.eye(size, dtype=bool)
            expected = -(block.log_softmax(0) + block.log_softmax(1)).numpy() / 2
            costs = all_costs[number][:size, :size]
            np.testing.assert_allclose(costs[arcs], expected[arcs], atol=tolerance)
            assert successors[number][:size] == costs.argmin(1).tolist()
            assert least[number][:size] == costs.min(1).tolist()

    padded = torch.cat([place[order], place[:1]])[:, None]
    expected = network.swap(all_views, padded, torch.tensor([len(order)]))[0, :-1, :-1]
    np.testing.assert_allclose(
        SwapScorer(bundle).score(views, order), expected, atol=tolerance, rtol=tolerance
    )
