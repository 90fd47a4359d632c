"""Time to ready on a second start, memory of each worker after some traffic, and CPU use when idle."""

import argparse
import sys
import time

import uvloop
from generator import Load, encode
from launch import cpu_seconds, describe, treeorder_server, verdict
from workload import dialog_bodies


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--idle-seconds", type=float, default=20)
    options = parser.parse_args()
    with treeorder_server():
        pass  # The first start fills the file cache and compiles bytecode.
    with treeorder_server() as server:
        workers = server.process.children()
        # One request in ten takes the OR-Tools path, which has memory of its own.
        bodies = dialog_bodies(900) + [b'{"solver":"ortools",' + body[1:] for body in dialog_bodies(100)]
        load = Load(server.port, [encode("/realize", body) for body in bodies], 2 * len(workers))
        uvloop.run(load.back_to_back(range(len(bodies))))
        largest = max(worker.memory_info().rss for worker in workers) / 1e6
        time.sleep(0.5)
        before = cpu_seconds([server.process, *workers])
        time.sleep(options.idle_seconds)
        idle = (cpu_seconds([server.process, *workers]) - before) / options.idle_seconds
        print(f"{describe(server)}; traffic: {dict(load.outcomes)}")
        print(f"ready after {server.ready_seconds:.2f} s")
        front = server.process.memory_info().rss / 1e6
        print(f"resident: largest worker {largest:.0f} MB, HTTP process {front:.0f} MB")
        print(f"idle: {idle:.2%} of one CPU, all processes together, over {options.idle_seconds:g} s")
    return verdict(
        {
            "ready within 3 s": server.ready_seconds <= 3,
            "under 220 MB a worker": largest < 220,
            "under 0.5% of a CPU when idle": idle < 0.005,
        }
    )


if __name__ == "__main__":
    sys.exit(main())
