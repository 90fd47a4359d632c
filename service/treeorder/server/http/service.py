"""The long-lived parts of a running server, which every route may use."""

from treeorder.server.http.exchange import Exchange
from treeorder.server.logs import Log
from treeorder.server.metrics import Metrics
from treeorder.server.queue.pool import Pool
from treeorder.server.queue.reloader import Reloader
from treeorder.server.settings import Settings

_QUIET_ROUTES = ("/healthz", "/readyz", "/metrics")


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.metrics = Metrics()
        self.log = Log(settings.log_level, settings.log_format, self.metrics.log_lines_dropped.inc)
        self.pool = Pool(settings, self.metrics, self.log)
        self.reloader = Reloader(settings, self.metrics, self.log, self.pool.supervisor)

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
