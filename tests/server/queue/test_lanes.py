import json

import pytest

from treeorder.server.queue.job import Assignment, Job, Lane, Submission, weigh
from treeorder.server.queue.lanes import Lanes
from treeorder.server.settings import Settings

SMALL, UNSURE, LONG = Lane


def job(lane=SMALL, time_limit=0.05):
    return Job(b"", lane, time_limit, size=10)


def submission(lane=SMALL, time_limit=0.05, queued=0.0):
    return Submission("realize", [job(lane, time_limit)], lane, lambda: False, "", None, queued, answers=None)


def held(lane, count=1, since=0.0, time_limit=0.05):
    return Assignment([submission(lane, time_limit) for _ in range(count)], lane, since)


def lanes_with(waiting, busy, pace=0.001):
    lanes = Lanes(256, busy)
    for _ in range(10):
        lanes.observe(held(SMALL, 16), 16 * pace)
    for lane in waiting:
        lanes.add(submission(lane))
    return lanes


@pytest.mark.parametrize(
    ("operation", "body", "lane"),
    [
        ("realize", {"tree": "[root a [obj b]]", "time_limit_ms": 9000}, SMALL),
        ("realize", {"tree": "[root a" + " [obj b]" * 50 + "]"}, SMALL),
        ("realize", {"tree": "[root a" + " [obj b]" * 25 + "]", "time_limit_ms": 9000}, UNSURE),
        ("realize", {"tree": "[root a" + " [obj b]" * 200 + "]"}, UNSURE),
        ("realize", {"tree": "[root a]", "n_best": 5}, UNSURE),
        ("realize", {"tree": "[root a]", "solver": "gls"}, LONG),
        ("realize", {"tree": "x" * 300_000}, LONG),
        ("parse", {"text": "Hello."}, UNSURE),
        ("parse", {"text": "Hello. " * 200}, LONG),
        ("fill", {"text": "You have {n} new messages.", "slots": {"n": 1}}, SMALL),
        ("fill", {"text": "Hello. " * 100}, UNSURE),
        ("fill", {"text": "Hello. " * 200}, LONG),
        ("template", {"slots": {"names": ["Ada"] * 200}}, UNSURE),
        ("rasa", {"events": [{}] * 1000}, SMALL),
    ],
)
def test_a_request_s_lane(operation, body, lane):
    assert weigh(operation, json.dumps(body).encode(), Settings()).lane is lane


@pytest.mark.parametrize(
    ("pace", "waiting", "in_hand", "time_limit", "admitted"),
    [
        (0.001, 47, [1, 1], 0.05, True),
        (0.001, 49, [1, 1], 0.05, False),
        (0.001, 40, [15, 15], 0.05, False),
        (0.001, 255, [1, 1], 10, True),
        (0.001, 256, [1, 1], 10, False),
        (0.001, 100, [], 0.05, True),
        (0.02, 0, [1, 1], 0.01, True),
        (0.02, 1, [1, 1], 0.05, False),
    ],
)
def test_only_requests_that_would_be_late_are_refused(pace, waiting, in_hand, time_limit, admitted):
    lanes = lanes_with([SMALL] * waiting, [held(SMALL, count) for count in in_hand], pace)
    assert lanes.admits(job(time_limit=time_limit), 0) == admitted


def test_stalls_do_not_spoil_the_pace():
    lanes = lanes_with([SMALL] * 30, [held(SMALL), held(SMALL)], 0.0005)
    for seconds in [10, 0.0005, 0.0005, 0.0005] * 50:
        lanes.observe(held(SMALL), seconds)
    assert lanes.admits(job(), 0)


def test_waiting_long_work_does_not_count_against_a_small_request():
    assert lanes_with([LONG] * 100, [held(LONG), held(SMALL)]).admits(job(), 5)


@pytest.mark.parametrize(
    ("now", "time_limit", "admitted"), [(0.01, 0.05, True), (1, 0.05, False), (1, 9, True)]
)
def test_long_work_on_the_only_worker_turns_away_those_who_cannot_wait(now, time_limit, admitted):
    assert lanes_with([], [held(LONG)]).admits(job(time_limit=time_limit), now) == admitted


@pytest.mark.parametrize(
    ("waiting", "busy", "taken"),
    [
        ([LONG, SMALL, SMALL], [], [SMALL]),
        ([SMALL, SMALL], [LONG], [SMALL, SMALL]),
        ([LONG], [LONG], []),
        ([LONG, UNSURE], [LONG], [UNSURE]),
        ([SMALL] * 100, [], [SMALL] * 20),
    ],
)
def test_small_work_is_shared_out_and_long_work_leaves_a_worker(waiting, busy, taken):
    lanes = lanes_with(waiting, [held(lane) for lane in busy])
    assert [each.lane for each in lanes.take(workers=2, long_workers=1)] == taken


def test_other_work_gets_its_turn_but_no_small_request_waits_for_it_twice():
    lanes = lanes_with([UNSURE] * 2, [])
    for waiting in (submission(time_limit=9, queued=1), submission(queued=2), submission(queued=4)):
        lanes.add(waiting)
    lanes.observe(held(UNSURE), 3)
    turns = [[(each.lane, each.queued) for each in lanes.take(workers=2, long_workers=1)] for _ in range(3)]
    assert turns == [[(SMALL, 1)], [(SMALL, 2)], [(UNSURE, 0)]]


@pytest.mark.parametrize(
    ("waiting", "last", "asked"),
    [
        (SMALL, held(UNSURE), True),
        (SMALL, held(SMALL), True),
        (SMALL, held(SMALL, 5, time_limit=9), True),
        (SMALL, held(SMALL, 5), False),
        (SMALL, held(UNSURE, since=0.999), False),
        (UNSURE, held(UNSURE), False),
        (SMALL, held(LONG), False),
    ],
)
def test_slow_work_is_asked_to_make_way_only_for_a_small_request(waiting, last, asked):
    assert lanes_with([waiting], [held(LONG), last]).to_preempt(1) == [last] * asked
