"""Put on a test server's path: its workers then compute for a request's `spin_seconds` before answering.

No real tree is sure to stay slow as the solver gets faster.
"""

import sys
import time

if "treeorder.server.worker.main" in sys.orig_argv:
    from treeorder.server.worker.operations import OPERATIONS, linearize

    def spin_then_linearize(engine, call):
        until = call.started + call.body.pop("spin_seconds", 0)
        while time.monotonic() < until:
            pass
        return linearize(engine, call)

    OPERATIONS["linearize"] = spin_then_linearize
