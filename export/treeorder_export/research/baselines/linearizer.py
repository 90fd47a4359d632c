"""A trained baseline: it orders a tree, or rates the orders that another system proposes."""

from collections.abc import Sequence
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, NamedTuple, Self

import numpy as np
import torch

from treeorder.errors import TreeOrderError
from treeorder.order.features import Vocabulary
from treeorder.order.groups import flatten
from treeorder.readers.request import read_request
from treeorder_export.order.batches import collate
from treeorder_export.research.baselines.beam import BeamDecoder
from treeorder_export.research.baselines.brackets import spell, words_of
from treeorder_export.research.baselines.constraints import Constraint, Level
from treeorder_export.research.baselines.inputs import Input, arrange, in_forms, make_input
from treeorder_export.research.baselines.recipe import BaselineRecipe
from treeorder_export.research.baselines.run_folder import CHECKPOINT
from treeorder_export.research.baselines.search import search
from treeorder_export.research.baselines.seq2seq import Seq2Seq
from treeorder_export.treebank import TREEBANK_LIMITS, Reference


class Output(NamedTuple):
    """`ids` may miss or repeat a word, and one token may stand for another of the same form.

    The output is `valid` if its tree is the input's, up to the order of siblings.
    """

    ids: list[int]
    valid: bool = True
    bracketed: Sequence[str] = ()


def first_valid(outputs: Sequence[Output]) -> Output:
    """The paper's reranking of an n-best list."""
    return next((output for output in outputs if output.valid), outputs[0])


def read_checkpoint(run: Path) -> dict[str, Any]:
    try:
        stored: dict[str, Any] = torch.load(run / CHECKPOINT, weights_only=True)
    except (OSError, RuntimeError, EOFError, UnpicklingError):
        raise TreeOrderError("bad_run", f"{run / CHECKPOINT} is missing or damaged") from None
    return stored


class Linearizer:
    def __init__(self, recipe: BaselineRecipe, vocabulary: Vocabulary) -> None:
        self.recipe, self.vocabulary = recipe, vocabulary
        labels = len(vocabulary.stored["labels"])
        self.network = Seq2Seq(labels, recipe) if recipe.serialized else BeamDecoder(labels, recipe)

    @classmethod
    def restore(cls, stored: dict[str, Any]) -> Self:
        linearizer = cls(BaselineRecipe.model_validate(stored["recipe"]), Vocabulary(stored["vocabulary"]))
        linearizer.network.load_state_dict(stored["network"])
        linearizer.network.eval()
        return linearizer

    @torch.inference_mode()
    def decode(self, reference: Reference, level: Level = "words", *, hints: bool = False) -> list[Output]:
        """The n-best list. `level` is for bracketed trees, and `hints` for the beam decoder."""
        item, network, width = self._read(reference, hints), self.network, self.recipe.baseline.beam
        tree, batch = item.tree, collate([item.example])
        if isinstance(network, BeamDecoder):
            order = flatten(network.search(item, network.encode(batch), width))
            return [Output([tree.tokens[index].id for index in order])]
        memory = network.encode([item], batch, np.random.default_rng(self.recipe.seed))
        exact = Constraint(tree, "words")
        return [
            Output([tree.tokens[i].id for i in words_of(marks)], exact.accepts(marks), spell(tree, marks))
            for marks in search(
                network, memory, exact if level == "words" else Constraint(tree, level), width
            )
        ]

    @torch.inference_mode()
    def rate(self, reference: Reference, orders: Sequence[Sequence[int]]) -> list[float]:
        """The log-probability of each order of token ids; if arcs cross, of its projective twin."""
        item, network = self._read(reference, hints=False), self.network
        batch, index_of = collate([item.example]), {token.id: i for i, token in enumerate(item.tree.tokens)}
        answers = [arrange(item.tree, [index_of[id_] for id_ in order]) for order in orders]
        if isinstance(network, BeamDecoder):
            return network.log_probabilities(
                network.encode(batch), batch.places * len(orders), answers
            ).tolist()
        memory = network.encode([item], batch, np.random.default_rng(self.recipe.seed))
        return network.log_probabilities(memory, answers)[0].tolist()

    def _read(self, reference: Reference, hints: bool) -> Input:
        """By way of a request, as the service reads it, so that no more of the reference gets through."""
        body = in_forms(reference).request(False) if self.recipe.serialized else reference.request(hints)
        return make_input(read_request(body, TREEBANK_LIMITS, reference.language).tree, self.vocabulary)
