"""The whole pipeline, for use in process: read, complete if asked, order, write."""

import time
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from treeorder.batch import Batch
from treeorder.bundle import Bundle, locate_bundle
from treeorder.complete import Completer
from treeorder.errors import TreeOrderError, quote
from treeorder.order.orderer import Orderer
from treeorder.order.task import Task
from treeorder.parse.parser import Parser
from treeorder.parse.reply import Replier
from treeorder.parse.schema import ParseReply, TreeRequest, read_body
from treeorder.readers.request import language_of, read_request
from treeorder.result import Result, Stopwatch
from treeorder.tree.limits import DEFAULT_LIMITS, Limits
from treeorder.tree.request import Request
from treeorder.words.confidence import ASSUMED_CHANCES
from treeorder.words.language import Language
from treeorder.words.registry import class_of
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.writer import Surface, WordEdit, Writer
from treeorder.writing import Write, inflected, lemmas, result_of

_TREES_AT_ONCE = 256


class Realizer:
    """One language's model. Threads may share it. It remembers the orders of the last `cache_size` trees."""

    def __init__(
        self,
        bundle: Bundle,
        *,
        lexicon: str | Path | None = None,
        limits: Limits | None = None,
        cache_size: int = 0,
    ) -> None:
        self.language = bundle.language
        self.model = bundle.name
        self._limits = limits or DEFAULT_LIMITS
        self.language_class = class_of(bundle)
        self._writer = Writer(bundle, Path(lexicon) if lexicon else None)
        self._orderer = Orderer(bundle, self.language_class, self._writer.forms, cache_size)
        self._inflected = partial(inflected, self._writer)
        self.lexicon = self._writer.lexicon
        self._parser = Parser(bundle)
        self.parser = self._parser if Parser.offered_by(bundle) else None
        self._word_chances = ASSUMED_CHANCES | bundle.manifest.get("word_chances", {})

    @classmethod
    def load(
        cls,
        model: str | Path = "en",
        *,
        lexicon: str | Path | None = None,
        limits: Limits | None = None,
        cache_size: int = 0,
    ) -> Self:
        """`model` is an embedded language or a bundle's path; `lexicon` is a file of extra word forms."""
        return cls(Bundle.open(locate_bundle(model)), lexicon=lexicon, limits=limits, cache_size=cache_size)

    @property
    def morphology(self) -> Language | None:
        """The language's code with its tables, or None for a bundle that only orders."""
        return self._writer.language

    @cached_property
    def completer(self) -> Completer:
        """Made when first asked for, since it imports the language's rules."""
        return Completer(self.language_class, self.morphology, self._limits)

    @property
    def replier(self) -> Replier:
        """What turns a parse into requests and brackets."""
        return Replier(self.language, self.morphology is not None, self._write_as_numbered, self.realize)

    def linearize(self, request: dict[str, Any], *, started: float | None = None) -> Result:
        """The lemmas in order. `time_limit_ms` counts from `started`, a `time.monotonic()`, or from now."""
        return self._answer(request, started, lemmas)

    def realize(self, request: dict[str, Any], *, started: float | None = None) -> Result:
        """The finished sentence."""
        return self._answer(request, started, self._inflected)

    def realize_edited(self, request: dict[str, Any], edit: WordEdit, started: float) -> Result:
        """As `realize`, for a tree template, which inflects its own values."""
        return self._answer(request, started, partial(self._inflected, edit=edit))

    def parse(self, request: dict[str, Any]) -> ParseReply:
        """A tree for each sentence of the request's `text`, as a request that `realize` takes."""
        body = read_body(request)
        self._check_language(request)
        (parsed,) = self._parser.parse([body.text])
        return ParseReply(sentences=self.replier.sentences(parsed, body), model=self.model)

    def replace_lexicon(self, lexicon: UserLexicon) -> None:
        """For the server's reloads. No other thread may be in this realizer meanwhile."""
        self.lexicon.replace(lexicon)

    def linearize_many(
        self, requests: Sequence[dict[str, Any]], *, started: Sequence[float] | None = None
    ) -> list[Result | TreeOrderError]:
        """As `realize_many`, for `linearize`."""
        return self._answer_many(requests, started, lemmas)

    def realize_many(
        self, requests: Sequence[dict[str, Any]], *, started: Sequence[float] | None = None
    ) -> list[Result | TreeOrderError]:
        """For each request, what `realize` would return or raise, but quicker.

        Each `time_limit_ms` counts from the request's own `started`, or else only the time spent on it.
        """
        return self._answer_many(requests, started, self._inflected)

    def warm_up(self) -> None:
        """Pays the costs of a first call now, above all the import of OR-Tools."""
        tree = "[root a [obj b [det c]] [nsubj d] [punct .]]"
        for solver in ("auto", "ortools"):
            request = read_request({"tree": tree, "solver": solver, "scope": self._orderer.scopes[0]})
            self._orderer.order(Task(request, Stopwatch()))

    def _answer(self, body: object, started: float | None, write: Write) -> Result:
        task = self._receive(body, time.monotonic() if started is None else started)
        self._complete(task)
        self._orderer.order(task)
        return self._write(write, task)

    def _answer_many(
        self, bodies: Sequence[object], started: Sequence[float] | None, write: Write
    ) -> list[Result | TreeOrderError]:
        """The stages of `_answer`, each for all the trees of a batch before the next."""
        orderer, answers = self._orderer, []
        last_steps = orderer.solve, orderer.swap, orderer.conclude, partial(self._write, write)
        for first in range(0, len(bodies), _TREES_AT_ONCE):
            with Batch() as batch:
                for number, body in enumerate(bodies[first : first + _TREES_AT_ONCE], first):
                    batch.add(self._receive, body, started[number] if started else None)
                batch.advance(self._complete)
                batch.advance(orderer.prepare)
                orderer.score(batch.tasks())
                if started:  # All the clocks are running, so a tree must not wait for later ones' searches.
                    batch.advance(*last_steps)
                else:
                    for step in last_steps:
                        batch.advance(step)
                answers += batch.answers()
        return answers

    def _receive(self, body: object, started: float | None) -> Task:
        watch = Stopwatch(started)
        task = Task(self._read(body), watch)
        watch.lap("read")
        return task

    def _complete(self, task: Task) -> None:
        if task.request.options.complete:
            task.request = self.completer.complete(task.request)
            task.watch.lap("complete")

    def _write(self, write: Write, task: Task) -> Result:
        return result_of(task, write, self.model, self._word_chances)

    def _write_as_numbered(self, body: TreeRequest) -> Surface:
        request = self._read(body)
        tokens = request.tree.tokens
        order = sorted(range(len(tokens)), key=lambda index: tokens[index].id)
        return self._writer.write(request.tree, order, request.options.contractions)

    def _read(self, body: object) -> Request:
        self._check_language(body)
        return read_request(body, self._limits, self.language)

    def _check_language(self, body: object) -> None:
        language = language_of(body, self.language)
        if language != self.language:
            message = f"this realizer has the language {self.language}, not {quote(language)}"
            raise TreeOrderError("unknown_language", message)
