"""What a realizer returns: the fields of the HTTP response."""

from dataclasses import dataclass, field
from time import monotonic, perf_counter
from typing import Any

from treeorder.errors import Notice


@dataclass(slots=True)
class Word:
    """One input token in the text; `start` and `end` count code points, end exclusive."""

    id: int
    word: str
    start: int
    end: int


@dataclass(slots=True)
class Candidate:
    """One order of the tokens, and its text."""

    order: list[int]
    text: str
    tokens: list[Word]
    confidence: float | None

    def to_dict(self) -> dict[str, Any]:
        return {
            "order": self.order,
            "text": self.text,
            "tokens": [{"id": t.id, "word": t.word, "start": t.start, "end": t.end} for t in self.tokens],
            "confidence": self.confidence,
        }


@dataclass(slots=True)
class Result(Candidate):
    """The best candidate, and how it was reached.

    `stages` (seconds by stage) and `cached` (the order was remembered) are not in the HTTP body.
    """

    alternatives: list[Candidate]
    fallback: str | None
    violated: list[list[int]]
    added: list[int] = field(default_factory=list, kw_only=True)
    warnings: list[Notice]
    model: str
    elapsed_ms: float
    stages: dict[str, float]
    cached: bool = False

    def to_dict(self) -> dict[str, Any]:
        """The HTTP response body."""
        body = Candidate.to_dict(self)
        body["alternatives"] = [other.to_dict() for other in self.alternatives]
        body["fallback"] = self.fallback
        body["violated"] = self.violated
        body["added"] = self.added
        body["warnings"] = [{"code": w.code, "message": w.message, "token": w.token} for w in self.warnings]
        body["model"] = self.model
        body["elapsed_ms"] = self.elapsed_ms
        return body


class Stopwatch:
    """Collects a result's `stages`. `arrived` is a `time.monotonic()`."""

    __slots__ = ("_arrived", "_last", "stages")

    def __init__(self, arrived: float | None = None) -> None:
        self.stages: dict[str, float] = {}
        self._arrived, self._last = arrived, perf_counter()

    def elapsed(self) -> float:
        """Seconds since the request arrived, or else those of its own stages."""
        return sum(self.stages.values()) if self._arrived is None else monotonic() - self._arrived

    def resume(self) -> None:
        """The time since the last lap went to other requests."""
        self._last = perf_counter()

    def lap(self, stage: str) -> None:
        now = perf_counter()
        self.stages[stage] = now - self._last
        self._last = now
