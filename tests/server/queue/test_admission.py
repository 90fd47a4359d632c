import pytest

from treeorder.server.queue.admission import Admission


def at_pace(seconds):
    admission = Admission(queue_size=256, workers=2)
    for _ in range(1000):
        admission.observe(seconds)
    return admission


@pytest.mark.parametrize(
    ("pace", "waiting", "working", "time_limit", "admitted"),
    [
        (0.001, 49, 2, 0.05, True),
        (0.001, 51, 2, 0.05, False),
        (0.001, 255, 2, 10, True),
        (0.001, 256, 2, 10, False),
        (0.001, 100, 0, 0.05, True),
        (0.02, 31, 2, 0.05, True),
        (0.02, 32, 2, 0.05, False),
    ],
)
def test_only_requests_that_would_be_late_are_refused(pace, waiting, working, time_limit, admitted):
    assert at_pace(pace).admits(waiting, working, time_limit, now=0) == admitted


def test_the_hops_that_workers_hold_are_part_of_the_wait():
    assert [at_pace(0.001).admits(40, 2, 0.05, 0, in_hand) for in_hand in (2, 30)] == [True, False]


def test_while_overload_lasts_the_queue_stays_short():
    admission = at_pace(0.02)
    admission.note_refusal(now=0.0)
    arrivals = [(10, 0.5), (3, 0.6), (10, 1.6)]
    assert [admission.admits(waiting, 2, 0.05, now) for waiting, now in arrivals] == [False, True, True]


def test_one_long_search_does_not_spoil_the_pace():
    admission = at_pace(0.0005)
    admission.observe(10)
    assert admission.admits(35, 2, 0.05, now=0)
