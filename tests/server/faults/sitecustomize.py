"""Put on a test server's path: its workers then obey a request's `spin_seconds`, `deaf` and `crash`.

No real tree is sure to stay slow as the solver gets faster.
"""

import os
import signal
import sys
import time

if "treeorder.server.worker.main" in sys.orig_argv:
    from treeorder.server.worker.engine import Engine

    prepare = Engine.prepare

    def misbehave_then_prepare(engine, request):
        if isinstance(request, dict):
            if request.pop("crash", False):
                os._exit(70)
            if request.pop("deaf", False):  # As in a native library.
                signal.signal(signal.SIGUSR1, signal.SIG_IGN)
            until = time.monotonic() + request.pop("spin_seconds", 0)
            while time.monotonic() < until:
                pass
        return prepare(engine, request)

    Engine.prepare = misbehave_then_prepare
