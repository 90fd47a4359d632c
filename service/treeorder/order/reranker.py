"""A second opinion on a doubtful sentence's best orders, from a text encoder that reads each whole."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from math import exp, inf
from threading import Lock
from time import monotonic, thread_time
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from treeorder.bundle import Bundle
from treeorder.bundle.sessions import RUN, open_session
from treeorder.order.alternatives import distinct, runners_up
from treeorder.order.format3 import MARGIN, NGRAMS, RERANKER, Costs, NgramJudge, Orders
from treeorder.order.mending import move_strays
from treeorder.order.plan import Option
from treeorder.order.task import Task
from treeorder.tree.model import Tree

if TYPE_CHECKING:
    from tokenizers import Tokenizer

TOKENIZER = "reranker.json"
LONGEST_RERANKED = 80
_LONGEST_WORD = 40
_MOST_PIECES_AN_ORDER = 128
# A run takes longer when the processor's cache is cold.
_TIME_RESERVE = 1.3

# By token, its form.
Spell = Callable[[Tree, Sequence[int]], Sequence[str]]


def candidates(task: Task, count: int, margin: float) -> list[Option]:
    """The plan's order and its runners-up, `count` at most, and at most `margin` dearer."""
    plan, best = task.plan, task.plan.order()
    rest = runners_up(plan, task.marks, task.solver, count - 1, margin)
    return [(plan.cost(), best), *distinct(task.job.tree, best, rest, count - 1, list)]


def word_pieces(tokenizer: "Tokenizer", forms: Sequence[str], orders: Orders) -> NDArray[np.int64]:
    """[2, orders, pieces]: each piece, and the token that it spells.

    A word is split once, and in lower case, since a capital would show its place.
    """
    # The space is how some vocabularies mark the start of a word.
    encoded = tokenizer.encode([" " + form[:_LONGEST_WORD].lower() for form in forms], is_pretokenized=True)
    by_word: dict[int | None, list[int]] = {word: [] for word in (None, *range(len(forms)))}
    for piece, word in zip(encoded.ids, encoded.word_ids, strict=True):
        by_word[word].append(piece)
    opening, closing = by_word[None][:1], by_word[None][1:]
    rows = [
        [
            *[(piece, order[0]) for piece in opening],
            *[(piece, word) for word in order for piece in by_word[word]],
            *[(piece, order[-1]) for piece in closing],
        ]
        for order in orders
    ]
    return np.array(rows, np.int64).reshape(len(orders), -1, 2).transpose(2, 0, 1)


class EncoderJudge:
    """A call reads one sentence's orders alone: 8-bit products share a scale, so batch mates would count."""

    def __init__(self, bundle: Bundle, settings: Mapping[str, float], spell: Spell) -> None:
        self._weight, self._most_pieces, self._spell = settings["weight"], int(settings["pieces"]), spell
        self._session = open_session(bundle.file(RERANKER), arena=True)
        self._seconds_a_piece = 0.0
        self._read(np.zeros((4, 32), np.int64))  # to learn how long a piece takes
        # Last, since it holds the GIL: a request that is still waiting by now has that much time to spare.
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_buffer(bundle.read(TOKENIZER))

    def mix(self, task: Task, orders: Orders, costs: Costs) -> Costs:
        """The costs of the first orders, as many as fit. A count decides that, so that load cannot."""
        pieces = word_pieces(self._tokenizer, self._spell(task.job.tree, orders[0]), orders)[0]
        if not 0 < pieces.shape[1] <= _MOST_PIECES_AN_ORDER:
            return costs
        pieces = pieces[: max(2, self._most_pieces // pieces.shape[1])]
        if task.solver.time_is_up(_TIME_RESERVE * self._seconds_a_piece * pieces.size):
            return costs
        return costs[: len(pieces)] - self._weight * self._read(pieces)

    def _read(self, pieces: NDArray[np.int64]) -> Costs:
        began = thread_time()
        scores: Costs = self._session.run(("scores",), {"pieces": pieces}, RUN)[0].astype(float)
        took = (thread_time() - began) / pieces.size
        self._seconds_a_piece += (took - self._seconds_a_piece) / 4 if self._seconds_a_piece else took
        return scores


class Reranker:
    """Its settings are those of the recipe's `[reranker]` table. Its model loads when first asked for."""

    def __init__(self, bundle: Bundle, spell: Spell) -> None:
        self._bundle, self._spell = bundle, spell
        self._judge: Future[EncoderJudge | NgramJudge] | None = None
        self._lock = Lock()
        names = [
            "below",
            "orders",
            "weight",
            *(["ngram_weight"] if bundle.has(NGRAMS) else ["pieces", "margin"]),
        ]
        try:
            settings = bundle.manifest["order"]["reranker"]
            self._settings = {"margin": MARGIN} | {name: settings[name] for name in names}
        except (KeyError, TypeError) as error:
            raise bundle.refusal(f"its manifest's order settings lack {error}") from None

    def doubts(self, task: Task) -> bool:
        job, chance = task.job, exp(-task.plan.cost())
        return (
            job.scope == "subtree" and len(job.rows) <= LONGEST_RERANKED and chance < self._settings["below"]
        )

    def rerank(self, task: Task) -> list[Option]:
        """The best orders by both models, best first. Together they stay as likely as they were."""
        options = candidates(task, int(self._settings["orders"]), self._settings["margin"])
        if len(options) == 1 or task.solver.time_is_up() or not (judge := self._loaded(task)):
            return options
        before = np.array([cost for cost, _ in options])
        # The judge reads each order as it would be written.
        orders = [
            move_strays(task.marks, order, task.required) if task.marks else order for _, order in options
        ]
        mixed = judge.mix(task, orders, before)
        mixed = mixed + np.logaddexp.reduce(-mixed) - np.logaddexp.reduce(-before[: len(mixed)])
        return [(mixed.item(at), options[at][1]) for at in mixed.argsort(kind="stable")]

    def _loaded(self, task: Task) -> EncoderJudge | NgramJudge | None:
        """It loads in a thread, so that a request whose time runs out need not wait for it."""
        with self._lock:
            if self._judge is None:
                loader = ThreadPoolExecutor(1, "reranker")
                self._judge = loader.submit(self._load)
                loader.shutdown(wait=False)
        deadline = task.solver.deadline
        try:
            return self._judge.result(None if deadline == inf else (deadline - monotonic()) / 2)
        except TimeoutError:
            task.solver.late = True
            return None

    def _load(self) -> EncoderJudge | NgramJudge:
        if self._bundle.has(NGRAMS):
            return NgramJudge(self._bundle, self._settings)
        return EncoderJudge(self._bundle, self._settings, self._spell)
