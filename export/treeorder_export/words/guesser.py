"""Trains the guesser, a classifier from a lemma's two ends and a cell to an edit rule, and exports it."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from treeorder.words.edits import DOUBLE, EditRule
from treeorder.words.guesser import FIRST_LETTERS, LAST_LETTERS, MOST_FEATURES, PADDING, UNKNOWN, Encoder
from treeorder.words.tables import Tables
from treeorder_export.words.evidence import Example
from treeorder_export.words.recipe import WordsRecipe

_LETTERS = FIRST_LETTERS + LAST_LETTERS
_LETTER_WIDTH = 16
_FEATURE_WIDTH = 48
_MOST_EDITS = 1500
_MOST_LETTERS = 2000
_BATCH = 256


class EditClassifier(nn.Module):
    """scores = W3 relu(W2 relu(W1 [letter vectors; sum of feature vectors]))"""

    def __init__(self, tables: Tables, width: int) -> None:
        super().__init__()
        self.letters = nn.Embedding(len(tables.letters) + UNKNOWN + 1, _LETTER_WIDTH)
        self.features = nn.Embedding(len(tables.features) + 1, _FEATURE_WIDTH, padding_idx=PADDING)
        sizes = (_LETTERS * _LETTER_WIDTH + _FEATURE_WIDTH, width, width, len(tables.edits))
        self.layers = nn.ModuleList(nn.Linear(sizes[n], sizes[n + 1]) for n in range(3))

    def forward(self, letters: Tensor, features: Tensor) -> Tensor:
        # [words, 12] and [words, 12] -> [words, edits]
        hidden = torch.cat([self.letters(letters).flatten(1), self.features(features).sum(1)], 1)
        for layer in self.layers[:-1]:
            hidden = layer(hidden).relu()
        scores: Tensor = self.layers[-1](hidden)
        return scores


def find_edit(lemma: str, form: str) -> EditRule | None:
    """The edit around the stem that the two share, or None if they share nothing ("go", "went")."""
    start = form_start = 0
    size = sum(takewhile(bool, map(str.__eq__, lemma, form)))
    longest = SequenceMatcher(None, lemma, form, autojunk=False).find_longest_match() if size < 3 else None
    if longest is not None and longest.size > max(size, 2):
        start, form_start, size = longest
    if size == 0:
        return None
    old_end, new_end = lemma[start + size :], form[form_start + size :]
    if not old_end and len(new_end) > 2 and new_end[0] == lemma[-1]:
        new_end = DOUBLE + new_end[1:]
    return EditRule(lemma[:start], form[:form_start], old_end, new_end)


def train_guesser(
    examples: Sequence[Example], tables: Tables, recipe: WordsRecipe, seed: int
) -> EditClassifier | None:
    """Fills in the guesser's vocabularies in `tables`. None if there is no edit to learn."""
    edits = [find_edit(example.lemma, example.form) for example in examples]
    counts = Counter(edit for edit in edits if edit is not None)
    common = sorted(
        (e for e in counts if counts[e] >= recipe.fewest_lemmas_an_edit), key=lambda e: (-counts[e], e)
    )
    numbers = {edit: number for number, edit in enumerate(common[:_MOST_EDITS])}
    kept = [
        (example, numbers[edit]) for example, edit in zip(examples, edits, strict=True) if edit in numbers
    ]
    if not kept:
        return None
    letters = Counter(letter for example, _ in kept for letter in example.lemma)
    tables.letters = "".join(sorted(letter for letter, _ in letters.most_common(_MOST_LETTERS)))
    tables.features = sorted({feature for example, _ in kept for feature in example.cell.split("|")})
    tables.edits = [list(edit) for edit in numbers]
    inputs = Encoder(tables.letters, tables.features).encode([example[:2] for example, _ in kept])
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        model = EditClassifier(tables, recipe.guesser_width)
        targets = torch.tensor([number for _, number in kept])
        _fit(
            model, torch.from_numpy(inputs["letters"]), torch.from_numpy(inputs["features"]), targets, recipe
        )
    return model.eval()


def _fit(
    model: EditClassifier, letters: Tensor, features: Tensor, targets: Tensor, recipe: WordsRecipe
) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=recipe.guesser_steps + 1)
    # Hiding letters teaches the unknown letter, and stops whole lemmas being learnt by heart.
    hidden_share = torch.tensor([0.3] * FIRST_LETTERS + [0.01] * 3 + [0.15] * (LAST_LETTERS - 3))
    for _ in range(recipe.guesser_steps):
        batch = torch.randint(len(targets), (_BATCH,))
        hidden = (torch.rand(_BATCH, _LETTERS) < hidden_share) & (letters[batch] != PADDING)
        scores = model(letters[batch].masked_fill(hidden, UNKNOWN), features[batch])
        optimiser.zero_grad()
        nn.functional.cross_entropy(scores, targets[batch]).backward()
        optimiser.step()
        schedule.step()


def export_guesser(model: EditClassifier) -> bytes:
    """The ONNX graph of `model.forward`, for any number of words."""
    arrays = {name: weight.detach().numpy() for name, weight in model.named_parameters()}
    arrays["axis"] = np.array([1], np.int64)
    node = helper.make_node
    nodes = [
        node("Gather", ["letters.weight", "letters"], ["letter_vectors"]),
        node("Flatten", ["letter_vectors"], ["spelling"]),
        node("Gather", ["features.weight", "features"], ["feature_vectors"]),
        node("ReduceSum", ["feature_vectors", "axis"], ["cell"], keepdims=0),
        node("Concat", ["spelling", "cell"], ["hidden0"], axis=1),
    ]
    for n in range(len(model.layers)):
        last = n == len(model.layers) - 1
        inputs = [f"hidden{n}", f"layers.{n}.weight", f"layers.{n}.bias"]
        nodes.append(node("Gemm", inputs, ["scores" if last else f"linear{n}"], transB=1))
        if not last:
            nodes.append(node("Relu", [f"linear{n}"], [f"hidden{n + 1}"]))
    graph = helper.make_graph(
        nodes,
        "guesser",
        [
            helper.make_tensor_value_info("letters", TensorProto.INT64, ["words", _LETTERS]),
            helper.make_tensor_value_info("features", TensorProto.INT64, ["words", MOST_FEATURES]),
        ],
        [helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["words", "edits"])],
        [numpy_helper.from_array(array, name) for name, array in arrays.items()],
    )
    exported: bytes = helper.make_model(
        graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8
    ).SerializeToString()
    return exported
