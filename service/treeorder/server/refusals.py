"""The errors that the server itself gives, as opposed to those about a tree."""

from functools import cache

from treeorder.errors import TreeOrderError
from treeorder.server.wire import Answer


def _refuse(code: str, message: str) -> Answer:
    return Answer.of_error(TreeOrderError(code, message))


@cache
def overloaded() -> Answer:
    return _refuse("overloaded", "too many requests are waiting for a worker; try again shortly")


def no_worker() -> Answer:
    return _refuse("not_ready", "no worker has its models loaded; the server's log says why")


def shutting_down() -> Answer:
    return _refuse("not_ready", "the server is shutting down")


def late_in_queue() -> Answer:
    return _refuse(
        "timeout", "the time limit ran out while the request waited for a worker, and it is strict"
    )


def queue_timeout() -> Answer:
    return _refuse("timeout", "no worker came free within the server's --queue-timeout-ms")


def stalled() -> Answer:
    return _refuse("timeout", "the request ran far past its time limit, and was stopped")


def worker_failed() -> Answer:
    return _refuse("timeout", "a worker died or fell silent on this request")


def unauthorized() -> Answer:
    return _refuse("unauthorized", "send the API key as Authorization: Bearer KEY, or as X-API-Key: KEY")


def not_found() -> Answer:
    return _refuse("not_found", "there is no such route; /docs lists them")


def method_not_allowed(allowed: str) -> Answer:
    return _refuse("method_not_allowed", f"this route takes only {allowed}")


def body_too_large(limit: int) -> Answer:
    return _refuse("body_too_large", f"the body has more than {limit} bytes, the limit")


def slow_request() -> Answer:
    return _refuse(
        "request_timeout", "the request did not arrive whole within the server's --read-timeout-ms"
    )


# No realizer gives the statuses below, so they are not in the table of `treeorder.errors`.


def bad_http(cause: str) -> Answer:
    return _refuse("bad_http", cause)._replace(status=400)


def compressed() -> Answer:
    message = "the body is compressed; send plain JSON, without Content-Encoding"
    return _refuse("unsupported_encoding", message)._replace(status=415)


def hung_up() -> Answer:
    """Only the logs and metrics see this one; 499 is nginx's custom."""
    return _refuse("client_closed", "the client hung up before its answer")._replace(status=499)


def internal_error() -> Answer:
    message = "a bug in treeorder; the server's log has the place, under this response's X-Request-ID"
    return _refuse("internal_error", message)._replace(status=500)
