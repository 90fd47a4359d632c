from itertools import product

import numpy as np
import pytest

from treeorder.parse.decoder import best_tree


def is_tree(heads):
    ancestors = [0, *heads]
    for _ in range(len(heads).bit_length()):
        ancestors = [ancestors[ancestor] for ancestor in ancestors]
    return heads.count(0) == 1 and not any(ancestors)


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_it_finds_what_brute_force_finds(size):
    trees = np.array([heads for heads in product(range(size + 1), repeat=size) if is_tree(heads)])
    for arcs in np.random.default_rng(size).normal(size=(40, size, size + 1)).astype(np.float32):
        assert best_tree(arcs) == trees[arcs[np.arange(size), trees].sum(1).argmax()].tolist()


@pytest.mark.parametrize("arcs", [np.zeros((200, 201)), np.random.default_rng(0).normal(size=(200, 201))])
def test_ties_and_noise_still_give_a_tree(arcs):
    assert is_tree(best_tree(arcs))
