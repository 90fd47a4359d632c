import pytest

from treeorder.server.queue.watchdog import Watchdog
from treeorder.server.queue.worker_process import Pulse


@pytest.mark.parametrize(
    ("looks", "verdict"),
    [
        pytest.param([("stopped", 1, 0, -5), ("stopped", 1, 0, -5)], "frozen", id="stopped, with time left"),
        pytest.param([("sleeping", 1, 0, 0.1), ("sleeping", 1, 0, 0.2)], "frozen", id="deadlocked"),
        pytest.param([("running", 1, 0, 0.1), ("running", 2.2, 0, 1.3)], "runaway", id="in an endless loop"),
        pytest.param([("disk-sleep", 1, 0, 0.1), ("disk-sleep", 1, 0, 11)], "stuck", id="on a dead disk"),
        pytest.param([("running", 1, 0, 0.1), ("running", 1, 0, 3)], None, id="waiting for a CPU"),
        pytest.param([("running", 1, 0, -9), ("running", 9, 0, -1)], None, id="in a long search"),
        pytest.param([("running", 1, 0, 0.1), ("sleeping", 1, 0, 0.2)], None, id="just finished"),
        pytest.param([("sleeping", 1, 0, 0.1), ("sleeping", 1, 9, 0.2)], None, id="sending a long answer"),
    ],
)
def test_verdicts(looks, verdict):
    watchdog = Watchdog()
    verdicts = [
        watchdog.verdict(Pulse(status, cpu, (read, 0)), overdue) for status, cpu, read, overdue in looks
    ]
    assert verdicts == [None, verdict]


def test_a_runaway_is_interrupted_once_and_then_replaced():
    watchdog = Watchdog()
    verdicts = [watchdog.verdict(Pulse("running", cpu, (0, 0)), cpu) for cpu in (1, 2.1, 2.3, 2.7)]
    assert verdicts == [None, "runaway", None, "stuck"]
