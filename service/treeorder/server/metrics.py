"""Prometheus metrics. Only the HTTP process counts; workers send their timings with each answer."""

from functools import cache

import prometheus_client
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from treeorder.server.wire import Answer

TARGET_SECONDS = 0.05
_BUCKETS = (0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, TARGET_SECONDS, 0.1, 0.25, 1, 2.5, 10)


class Metrics:
    """Label values come from our own code and bundles, never from a request."""

    def __init__(self) -> None:
        prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]
        self._registry = registry = CollectorRegistry()
        ProcessCollector(namespace="treeorder", registry=registry)

        def counter(name: str, help: str, *labels: str) -> Counter:
            return Counter(name, help, labels, "treeorder", registry=registry)

        def gauge(name: str, help: str) -> Gauge:
            return Gauge(name, help, namespace="treeorder", registry=registry)

        def histogram(name: str, help: str, *labels: str) -> Histogram:
            return Histogram(name, help, labels, "treeorder", registry=registry, buckets=_BUCKETS)

        requests = counter("requests_total", "HTTP requests answered.", "route", "status")
        seconds = histogram("request_duration_seconds", "From a request's headers to its answer.", "route")
        sentences = counter("sentences_total", "Sentences answered, alone or in a batch.", "model")
        stages = histogram("stage_duration_seconds", "Time that a sentence spent in each stage.", "stage")
        errors = counter("errors_total", "Errors answered, alone or in a batch.", "code")
        # `labels` takes a lock and checks its arguments each time, so the hot ones are cached.
        self._requests, self._request_seconds = cache(requests.labels), cache(seconds.labels)
        self._sentences, self._stage_seconds = cache(sentences.labels), cache(stages.labels)
        self._errors = cache(errors.labels)
        self._sentence_seconds = histogram(
            "sentence_duration_seconds", "From a sentence's arrival to its answer or its 504."
        )
        self._fallbacks = counter("fallbacks_total", "Sentences answered by a fallback.", "reason")
        self.worker_restarts = counter("worker_restarts_total", "Workers replaced.", "reason")
        self.retries = counter("retries_total", "Requests moved to another worker after theirs failed.")
        self.reloads = counter("reloads_total", "Reloads of the templates, domain and lexicon.", "outcome")
        self.reload_failed = gauge("reload_failed", "1 while the last reload was refused, else 0.")
        self.load_warnings = gauge("load_warnings", "Warnings about the files in service.")
        self._cache_hits = counter("cache_hits_total", "Sentences whose order a worker remembered.")
        self._cache_misses = counter("cache_misses_total", "Sentences whose order it had to work out.")
        self.log_lines_dropped = counter("log_lines_dropped_total", "Log lines lost to a stalled reader.")
        self.queue_depth = gauge("queue_depth", "Requests waiting for a worker.")
        self.workers_ready = gauge("workers_ready", "Workers with their models loaded.")
        self.workers_busy = gauge("workers_busy", "Workers in the middle of a request.")
        self.worker_memory = gauge("workers_resident_memory_bytes", "Resident memory of all workers.")

        self._timed = self._on_target = 0
        gauge("within_target_ratio", "Share of sentences answered within 50 ms, since start.").set_function(
            lambda: self._on_target / self._timed if self._timed else 1.0
        )
        # A series that first appears at 1 shows no increase, and an alert would miss the first event.
        for reason in ("timeout", "unsatisfiable"):
            self._fallbacks.labels(reason)
        for reason in ("died", "frozen", "stuck"):
            self.worker_restarts.labels(reason)
        for outcome in ("ok", "failed"):
            self.reloads.labels(outcome)
        for code in ("internal_error", "overloaded", "not_ready", "timeout"):
            self._errors(code)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests(route, status).inc()
        self._request_seconds(route).observe(seconds)

    def count_answer(self, answer: Answer, seconds: float) -> None:
        """Count a single request's answer, or one item of a batch."""
        if answer.error:
            self._errors(answer.error).inc()
        if answer.model:
            self._sentences(answer.model).inc()
            for stage, spent in (answer.stages or {}).items():
                self._stage_seconds(stage).observe(spent)
        if answer.cached is not None:
            (self._cache_hits if answer.cached else self._cache_misses).inc()
        if answer.fallback:
            self._fallbacks.labels(answer.fallback).inc()
        if answer.model or answer.status == 504:
            self._sentence_seconds.observe(seconds)
            self._timed += 1
            self._on_target += seconds <= TARGET_SECONDS

    def render(self) -> bytes:
        return prometheus_client.generate_latest(self._registry)
