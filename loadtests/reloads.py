"""Edits the templates and the lexicon and sends SIGHUP, again and again, under steady traffic."""

import argparse
import asyncio
import json
import re
import signal
import sys
import tempfile
from collections import Counter
from pathlib import Path

import uvloop
from generator import GOOD, Client, Load, encode, percentile_ms
from launch import Running, describe, fetch, treeorder_server, verdict

# Each set has a noun of its own, whose plural only its lexicon knows.
_TREE = "pets: '[root sleep Tense=Past [nsubj set{number}x NOUN Number=Plur] [punct .]]'\n"
_SENTENCE = "other{other}: There are {{count}} seats left on train {other}.\n"
_WHOLE_SET = re.compile(rb"et\d+xim\b")


class CheckedLoad(Load):
    def _on_outcome(self, client: Client, outcome: str) -> None:
        mixed = outcome in (GOOD, "late") and not _WHOLE_SET.search(client.response)
        super()._on_outcome(client, "mixed" if mixed else outcome)


def write_set(folder: Path, number: int, others: int) -> None:
    sentences = "".join(_SENTENCE.format(other=other) for other in range(others))
    (folder / "templates.yaml").write_text(_TREE.format(number=number) + sentences)
    (folder / "words.tsv").write_text(f"set{number}x\tset{number}xim\tNumber=Plur\n")


async def reload_in_turn(server: Running, folder: Path, reloads: int, others: int) -> None:
    for number in range(1, reloads + 1):
        write_set(folder, number, others)
        server.process.send_signal(signal.SIGHUP)
        while True:
            state = json.loads((await asyncio.to_thread(fetch, server.port, "/info"))[1])["reload"]
            if state["error"]:
                raise SystemExit(state["error"])
            if state["generation"] > number:
                break
            await asyncio.sleep(0.05)


async def measure(server: Running, folder: Path, options: argparse.Namespace) -> int:
    reloading = asyncio.create_task(reload_in_turn(server, folder, options.reloads, options.templates))
    outcomes: Counter[str] = Counter()
    seconds = []
    while not reloading.done():
        load = CheckedLoad(server.port, [encode("/templates/pets", b"{}")], 100)
        await load.at_rate(options.rate, 2)
        outcomes += load.outcomes
        seconds += [each for times in load.seconds.values() for each in times]
    await reloading
    median, p99, slowest = (percentile_ms(seconds, percent) for percent in (50, 99, 100))
    print(f"{options.reloads} reloads; {dict(outcomes)}")
    print(f"median {median:.1f} ms, p99 {p99:.1f} ms, slowest {slowest:.1f} ms")
    return verdict({"no request failed, or mixed two sets": set(outcomes) <= {GOOD, "late"}})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reloads", type=int, default=100)
    parser.add_argument("--templates", type=int, default=200, help="how many the file has")
    parser.add_argument("--rate", type=float, default=300, help="requests a second")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        write_set(Path(folder), 0, options.templates)
        flags = ["--templates", f"{folder}/templates.yaml", "--lexicon", f"{folder}/words.tsv"]
        with treeorder_server(options.workers, flags=["--languages", "en", *flags]) as server:
            print(describe(server))
            return uvloop.run(measure(server, Path(folder), options))


if __name__ == "__main__":
    sys.exit(main())
