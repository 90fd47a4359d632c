import signal

import pytest

from treeorder.server.wire import Answer, unpack
from treeorder.server.worker.main import Responder
from treeorder.server.worker.operations import OPERATIONS


@pytest.fixture
def run(monkeypatch):
    previous = signal.getsignal(signal.SIGUSR1)
    responder = Responder(None)

    def run(operation):
        monkeypatch.setitem(OPERATIONS, "trial", operation)
        (fields, failure), body = unpack(
            responder.reply_to(["trial", 0.0, {"name": "x"}], b'{"lemma": "hush"}')
        )
        return Answer(body, *fields), failure

    yield run
    signal.signal(signal.SIGUSR1, previous)


def test_a_bug_is_a_500_that_quotes_nothing(run):
    answer, failure = run(lambda engine, call: {}[call.body["lemma"]])
    assert (answer.status, answer.error, failure["exception"]) == (500, "internal_error", "KeyError")
    assert "hush" not in str((answer, failure))


def test_an_interrupt_drops_only_the_request_in_hand(run):
    answer, _ = run(lambda engine, call: signal.raise_signal(signal.SIGUSR1))
    assert answer.error == "client_closed"
    signal.raise_signal(signal.SIGUSR1)
    answer, _ = run(lambda engine, call: Answer(call.params["name"].encode()))
    assert (answer.status, answer.body) == (200, b"x")
