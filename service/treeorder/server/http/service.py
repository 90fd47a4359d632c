"""The long-lived parts of a running server, which every route may use."""

import asyncio
from time import monotonic

from treeorder.server import refusals
from treeorder.server.http.exchange import Exchange
from treeorder.server.logs import Log, describe_failure
from treeorder.server.metrics import Metrics
from treeorder.server.queue.pool import Pool
from treeorder.server.queue.reloader import Reloader
from treeorder.server.settings import Settings
from treeorder.server.wire import Answer

_QUIET_ROUTES = ("/healthz", "/readyz", "/metrics")


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.metrics = Metrics()
        self.log = Log(settings.log_level, settings.log_format, self.metrics.log_lines_dropped.inc)
        self.pool = Pool(settings, self.metrics, self.log)
        self.reloader = Reloader(settings, self.metrics, self.log, self.pool.supervisor)

    def report_bug(self, exchange: Exchange, error: Exception) -> Answer:
        self.log.error("internal_error", request_id=exchange.request_id, **describe_failure(error))
        return refusals.internal_error()

    def record_soon(self, exchange: Exchange) -> None:
        """The loop writes to the socket at the end of this turn: keep the books after that."""
        asyncio.get_running_loop().call_soon(self.record, exchange, monotonic() - exchange.began)

    def record(self, exchange: Exchange, seconds: float) -> None:
        """Give a finished request its place in the metrics and its line in the log."""
        route, status, answer = exchange.route, exchange.status, exchange.answer
        self.metrics.count_request(route, status, seconds)
        line = {
            "request_id": exchange.request_id,
            "method": exchange.method,
            "route": route,
            "status": status,
            "duration_ms": round(seconds * 1000, 3),
        }
        if answer:
            self.metrics.count_answer(answer, exchange.answer_seconds)
            if answer.error:
                line["error"] = answer.error
            if answer.model:
                line |= {"model": answer.model, "tokens": answer.tokens, "fallback": answer.fallback}
        if status != 200 or route not in _QUIET_ROUTES:
            self.log.write("warning" if status >= 500 else "info", "request", line)
