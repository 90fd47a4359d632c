"""Finds the server's capacity, then offers three times as much while probing `/readyz`."""

import argparse
import asyncio
import sys

import uvloop
from generator import GOOD, Load, encode, for_seconds, percentile_ms
from launch import describe, treeorder_server, verdict
from workload import dialog_bodies

_PROBE = b"GET /readyz HTTP/1.1\r\nHost: localhost\r\n\r\n"


async def measure(port: int, workers: int, seconds: float) -> int:
    requests = [encode("/realize", body) for body in dialog_bodies()]
    # With time to spare, so that no late answer makes the capacity look smaller than it is.
    patient = [encode("/realize", b'{"time_limit_ms":10000,' + body[1:]) for body in dialog_bodies()]
    full = Load(port, patient, 8 * workers)
    await full.back_to_back(for_seconds(seconds))
    capacity = full.outcomes[GOOD] / full.elapsed
    print(f"capacity: {capacity:.0f} good answers a second; {dict(full.outcomes)}")

    flood, probes = Load(port, requests, 600), Load(port, [_PROBE], 10)
    await asyncio.gather(flood.at_rate(3 * capacity, seconds), probes.at_rate(10, seconds))
    offered = (flood.outcomes.total() - flood.outcomes["unsent"]) / flood.elapsed
    goodput = flood.outcomes[GOOD] / flood.elapsed
    print(f"offered: {offered:.0f} a second, {offered / capacity:.2f} times capacity; {dict(flood.outcomes)}")
    print(f"good answers: {goodput:.0f} a second, {goodput / capacity:.0%} of capacity")
    for name, load, outcome in (
        ("good answers", flood, GOOD),
        ("429s", flood, "429"),
        ("probes", probes, GOOD),
    ):
        median, p99 = (percentile_ms(load.seconds.get(outcome, []), percent) for percent in (50, 99))
        print(f"{name}: median {median:.1f} ms, p99 {p99:.1f} ms")
    return verdict(
        {
            "the generator kept up (2.9 times capacity or more)": offered >= 2.9 * capacity,
            "good answers at least 80% of capacity": goodput >= 0.8 * capacity,
            "every other request got a 429 or a greedy answer": set(flood.outcomes)
            <= {GOOD, "429", "late", "unsent"},
            "every probe answered 200": set(probes.outcomes) == {GOOD},
        }
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="of each of the two phases")
    parser.add_argument("--workers", type=int, help="default: the server's own")
    options = parser.parse_args()
    with treeorder_server(options.workers) as server:
        print(describe(server))
        return uvloop.run(measure(server.port, len(server.process.children()), options.seconds))


if __name__ == "__main__":
    sys.exit(main())
