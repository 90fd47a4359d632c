import signal

import pytest

from treeorder.server.wire import Answer
from treeorder.server.worker.operations import FOREST_OPERATIONS, OPERATIONS
from treeorder.server.worker.responder import Responder


def echo(engine, call):
    if call.body == "stall":
        signal.raise_signal(signal.SIGUSR1)
    return Answer({"a": b"a", "b": b"b"}[call.body])


@pytest.fixture(params=["one by one", "as a forest"])
def answer(request, monkeypatch):
    previous = signal.getsignal(signal.SIGUSR1)
    responder = Responder(on_interrupt=lambda: None)
    monkeypatch.setitem(OPERATIONS, "echo", echo)
    if request.param == "as a forest":
        monkeypatch.setitem(FOREST_OPERATIONS, "echo", lambda _, calls: [echo(None, call) for call in calls])

    def answer(*words):
        rows, failures = responder.answer(None, "echo", [(b'"%s"' % word, 0.0, {}) for word in words])
        return [row and Answer(*row) for row in rows], failures

    yield answer
    signal.signal(signal.SIGUSR1, previous)


def test_a_bug_is_a_500_that_quotes_nothing_and_spoils_no_other_job(answer):
    (first, bug, last), failures = answer(b"a", b"hush", b"b")
    assert (first.body, last.body) == (b"a", b"b")
    assert (bug.status, bug.error, failures[1]["exception"]) == (500, "internal_error", "KeyError")
    assert "hush" not in str((bug, failures))


def test_an_interrupt_drops_only_the_job_in_hand(answer):
    assert answer(b"a", b"stall", b"b") == ([Answer(b"a"), None, Answer(b"b")], {})
    signal.raise_signal(signal.SIGUSR1)
    assert answer(b"a") == ([Answer(b"a")], {})
