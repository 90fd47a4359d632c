"""Times sentence templates: a fill beside pyrealb's making of the same sentence, and a large file's load.

    python loadtests/sentences.py

The contenders take turns, so that a change in the machine's speed hits them alike. Exits with 1 if a
target is missed.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Mapping
from itertools import islice, product
from pathlib import Path
from statistics import median
from time import perf_counter

from launch import verdict
from pyrealb import CP, NO, NP, PP, SP, VP, A, C, D, N, P, Pro, Q, S, V, loadEn

from treeorder import Templates

PAIRS: list[tuple[str, dict[str, object], Callable[[], S]]] = [
    (
        "You have {n} unused vouchers.",
        {"n": 1},
        lambda: S(Pro("I").pe(2), VP(V("have"), NP(NO(1), A("unused"), N("voucher")))),
    ),
    (
        "I found {n} hotels that allow pets.",
        {"n": 1},
        lambda: S(
            Pro("I").pe(1),
            VP(V("find").t("ps"), NP(NO(1), N("hotel"), SP(Pro("that"), VP(V("allow"), N("pet").n("p"))))),
        ),
    ),
    (
        "The {device} is ready.",
        {"device": "printers"},
        lambda: S(NP(D("the"), N("printer").n("p")), VP(V("be"), A("ready"))),
    ),
    (
        "I ordered a {item} for {name}.",
        {"item": "omelette", "name": "Ana"},
        lambda: S(Pro("I").pe(1), VP(V("order").t("ps"), NP(D("a"), N("omelette")), PP(P("for"), Q("Ana")))),
    ),
    (
        "{names} is late.",
        {"names": ["Ana", "Raj"]},
        lambda: S(CP(C("and"), Q("Ana"), Q("Raj")), VP(V("be"), A("late"))),
    ),
]
_OPENINGS = ("We found", "You have", "There are", "I moved", "Shall I book", "He sent", "I added", "We keep")
_QUALITIES = ("new", "cheap", "open", "late", "unpaid", "shared", "large", "recent", "free", "direct")
_THINGS = ("tickets", "rooms", "orders", "bills", "flights", "tables", "parcels", "seats", "cards", "files")
_ENDINGS = ("for {name} on {day}.", "that match your search.", "in {city}. Is the {item} still needed?")
_BLOCK = 50


def load(texts: Mapping[str, str]) -> tuple[Templates, float]:
    """The seconds count from nothing: they include opening the model and its parser."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "templates.yaml")
        file.write_text("".join(f"{name}: {json.dumps(text)}\n" for name, text in texts.items()))
        began = perf_counter()
        return Templates.load(file), perf_counter() - began


def race(jobs: Mapping[str, Callable[[], str]], blocks: int) -> dict[str, float]:
    """Each job's milliseconds a call, in its median block."""
    if len(texts := {job().strip() for job in jobs.values()}) > 1:
        raise SystemExit(f"the contenders do not give one sentence: {texts}")
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _, (name, job) in product(range(blocks), jobs.items()):
        began = perf_counter()
        for _ in range(_BLOCK):
            job()
        times[name].append((perf_counter() - began) / _BLOCK * 1000)
    return {name: median(each) for name, each in times.items()}


def time_pair(templates: Templates, number: int, blocks: int) -> dict[str, float]:
    _, slots, rival = PAIRS[number]
    jobs = {
        "treeorder": lambda: templates.realize(f"t{number}", {"slots": slots}).text,
        "pyrealb": lambda: str(rival().realize()),
    }
    return race(jobs, blocks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--templates", type=int, default=2000, help="at most 2,400, which are all different")
    parser.add_argument("--blocks", type=int, default=20)
    options = parser.parse_args()
    parts = islice(product(_OPENINGS, _QUALITIES, _THINGS, _ENDINGS), options.templates)
    many = {f"t{at}": f"{opening} {{n}} {' '.join(rest)}" for at, (opening, *rest) in enumerate(parts)}
    _, seconds = load(many)
    print(f"{len(many)} templates load in {seconds:.2f} s")

    loadEn()
    templates, _ = load({f"t{at}": text for at, (text, _, _) in enumerate(PAIRS)})
    print("treeorder ms  pyrealb ms")
    ours = theirs = 0.0
    for number, (text, _, _) in enumerate(PAIRS):
        times = time_pair(templates, number, options.blocks)
        print(f"{times['treeorder']:12.3f} {times['pyrealb']:11.3f}  {text}")
        ours, theirs = ours + times["treeorder"], theirs + times["pyrealb"]
    print(f"a fill is {theirs / ours:.1f} times as fast")
    return verdict(
        {
            "a fill is at least 3 times as fast as pyrealb": theirs >= 3 * ours,
            "2,000 templates load in under 5 s": len(many) >= 2000 and seconds < 5,
        }
    )


if __name__ == "__main__":
    sys.exit(main())
