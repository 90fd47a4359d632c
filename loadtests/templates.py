"""A template call against the same tree posted whole, in turns on one connection to one server."""

import argparse
import http.client
import json
import random
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from generator import percentile_ms
from launch import HOST, NO_CACHE, SERVE, describe, free_port, running, verdict

from treeorder.readers.brackets import bracket_tokens

TREE = "[root have [nsubj you] [obj message [amod new] [nummod {count}]] [punct .]]"
_BLOCKS = 20


def calls() -> dict[str, tuple[str, bytes]]:
    brackets = TREE.replace("{count}", '"3"')
    tokens = bracket_tokens(brackets)
    bodies = {
        "template": ("/templates/utter_inbox", {"slots": {"count": 3}}),
        "brackets": ("/realize", {"tree": brackets}),
        "tokens": ("/realize", {"tokens": tokens}),
    }
    return {name: (path, json.dumps(body).encode()) for name, (path, body) in bodies.items()}


def measure(port: int, rounds: int) -> dict[str, list[float]]:
    """Each round makes every call once, in a seeded order, so that none always follows another."""
    client = http.client.HTTPConnection(HOST, port, timeout=30)
    turns = list(calls().items())
    times: dict[str, list[float]] = {name: [] for name, _ in turns}
    shuffler = random.Random(0)
    texts = set()
    for _ in range(rounds):
        shuffler.shuffle(turns)
        for name, (path, body) in turns:
            began = perf_counter()
            client.request("POST", path, body, {"Content-Type": "application/json"})
            answer = client.getresponse().read()
            times[name].append(perf_counter() - began)
            texts.add(json.loads(answer).get("text"))
    if len(texts) > 1 or None in texts:
        raise SystemExit(f"the calls do not give one sentence: {texts}")
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5000)
    rounds = max(parser.parse_args().rounds, _BLOCKS)
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "templates.yaml")
        file.write_text(f'utter_inbox: "{TREE}"\n')
        with running([*SERVE, *NO_CACHE, "--port", str(port), "--templates", str(file)], port) as server:
            measure(port, 100)
            times = measure(port, rounds)
            print(f"{rounds} requests a row; {describe(server)}")
    print(f"call      median ms  p99 ms  template minus it, µs (quartiles of {_BLOCKS} blocks' medians)")
    targets = {}
    for name, seconds in times.items():
        print(f"{name:9} {percentile_ms(seconds, 50):9.3f} {percentile_ms(seconds, 99):7.2f}", end="")
        if name != "template":
            gaps = [1e6 * (ours - theirs) for ours, theirs in zip(times["template"], seconds, strict=True)]
            size = rounds // _BLOCKS
            low, _, high = quantiles(median(gaps[at * size : (at + 1) * size]) for at in range(_BLOCKS))
            print(f"  {median(gaps):+.1f} ({low:+.1f} to {high:+.1f})", end="")
            targets[f"a template call is no slower than the tree as {name}"] = median(gaps) <= 0
        print()
    return verdict(targets)


if __name__ == "__main__":
    sys.exit(main())
