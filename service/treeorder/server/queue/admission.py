"""Who may join the queue. A full queue of requests that will all be late helps nobody."""

from math import inf

_SHARE_OF_LIMIT_TO_WAIT = 0.5
# Requests a worker that may wait whatever their limit: many in a burst, few while overload lasts.
_BURST, _LASTING = 16, 2
_OVERLOAD_LASTS_SECONDS = 1.0


class Admission:
    def __init__(self, queue_size: int, workers: int) -> None:
        self._queue_size = queue_size
        self._workers = workers
        self._job_seconds = 0.001
        self._last_refusal = -inf

    def observe(self, seconds: float, requests: int = 1) -> None:
        """Learn the pace: each of these requests took that long on a worker."""
        # Capped, so that one long search does not make the pool look slow for the next hundred requests.
        self._job_seconds += (min(seconds, 0.05) - self._job_seconds) * min(requests / 64, 1)

    def admits(self, waiting: int, working: int, time_limit: float, now: float, in_hand: int = 0) -> bool:
        """`in_hand` requests are with the `working` workers, and must be waited for too.

        With no worker at work there is no pace to go by, and only the queue's size counts.
        """
        spared = _LASTING if now - self._last_refusal < _OVERLOAD_LASTS_SECONDS else _BURST
        return waiting < self._queue_size and (
            waiting < spared * self._workers
            or not working
            or (waiting + in_hand) * self._job_seconds / working <= _SHARE_OF_LIMIT_TO_WAIT * time_limit
        )

    def note_refusal(self, now: float) -> None:
        self._last_refusal = now
