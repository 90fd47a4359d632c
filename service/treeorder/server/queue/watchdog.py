"""Tells a worker that is frozen or stuck from one that is only late because the machine is busy."""

from treeorder.server.queue.worker_process import Pulse

# Past its deadline a healthy worker has only greedy ordering left, which takes far less than this.
_RUNAWAY_CPU_SECONDS = 1.0
_STARVED_SECONDS = 10.0


class Watchdog:
    """Follows one request on one worker, from a grace period after its dispatch."""

    def __init__(self) -> None:
        self._last: Pulse | None = None
        self._cpu_when_overdue: float | None = None

    def verdict(self, pulse: Pulse, overdue: float) -> str | None:
        """Why the worker must be replaced, if it must. `overdue` is the seconds past deadline and grace."""
        # It takes two pulses, with a turn of the event loop between them: the answer may be waiting for us.
        still, self._last = pulse == self._last, pulse
        if still and (pulse.stopped or (overdue > 0 and not pulse.runnable)):
            return "frozen"
        if overdue <= 0:
            return None
        if self._cpu_when_overdue is None:
            self._cpu_when_overdue = pulse.cpu_seconds
            return None
        if pulse.cpu_seconds - self._cpu_when_overdue > _RUNAWAY_CPU_SECONDS or overdue > _STARVED_SECONDS:
            return "stuck"
        return None
