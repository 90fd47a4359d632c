"""Each request's log line and metrics."""

import asyncio
from typing import Any

from treeorder.server.logs import Log
from treeorder.server.metrics import Metrics
from treeorder.server.wire import Answer

# The request's id, method, route, status and answer, and the seconds since its head and since its last byte.
Entry = tuple[str, str | None, str, int, Answer | None, float, float]

_QUIET_ROUTES = ("/healthz", "/readyz", "/metrics")
_SETTLE_SECONDS = 0.02


class Books:
    """Entries are made many at a time, which takes a fraction of the CPU that one at a time does."""

    def __init__(self, metrics: Metrics, log: Log) -> None:
        self._metrics = metrics
        self._log = log
        self._pending: list[Entry] = []

    def add(self, entry: Entry) -> None:
        """The route is our own pattern, never the caller's path."""
        if not self._pending:
            asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self.settle)
        self._pending.append(entry)

    def settle(self) -> None:
        entries, self._pending = self._pending, []
        for request_id, method, route, status, answer, seconds, since_arrival in entries:
            self._metrics.count_request(route, status, seconds)
            line: dict[str, Any] = {"request_id": request_id, "method": method, "route": route}
            line |= {"status": status, "duration_ms": round(seconds * 1000, 3)}
            if answer:
                self._metrics.count_answer(answer, since_arrival)
                if answer.error:
                    line["error"] = answer.error
                if answer.model:
                    line |= {"model": answer.model, "tokens": answer.tokens, "fallback": answer.fallback}
            if status != 200 or route not in _QUIET_ROUTES:
                (self._log.warning if status >= 500 else self._log.info)("request", **line)
