"""Times whole `Realizer` calls on one core, each beside its yardstick in the same run.

    python loadtests/in_process.py en_ewt-ud-dev.conllu

No answer is cached. The contenders take turns on small blocks of sentences, so that a change in the
machine's speed hits them alike. Exits with 1 if a target is missed.
"""

import argparse
import random
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from dialog_pairs import PAIRS
from ortools.constraint_solver import pywrapcp, routing_enums_pb2

from treeorder import Realizer
from treeorder_export.treebank import read_treebank

BLOCK = 50
BATCH = 256
SIZES = (12, 120, 512)
HEADS: dict[str, Callable[[int], int]] = {
    "chain": lambda token: token - 1,
    "fan": lambda token: min(token - 1, 1),
    "balanced": lambda token: token // 2,
}

Matrices = list[list[list[int]]]
Jobs = dict[str, Sequence[Callable[[], object]]]


def yardstick(matrices: Matrices) -> None:
    """OR-Tools routing alone, one model a subtree, with the paper's settings and no constraints."""
    for matrix in matrices:
        model = pywrapcp.RoutingModel(indices := pywrapcp.RoutingIndexManager(len(matrix), 1, 0))
        model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(matrix))
        search = pywrapcp.DefaultRoutingSearchParameters()
        search.first_solution_strategy = routing_enums_pb2.FirstSolutionStrategy.GLOBAL_CHEAPEST_ARC
        search.local_search_metaheuristic = routing_enums_pb2.LocalSearchMetaheuristic.GREEDY_DESCENT
        model.SolveWithParameters(search)
        del model, indices


def race(jobs: Jobs, block: int = BLOCK) -> dict[str, float]:
    """The mean milliseconds of CPU time of each contender's calls."""
    totals = dict.fromkeys(jobs, 0.0)
    count = len(next(iter(jobs.values())))
    for start in range(0, count, block):
        for name, calls in jobs.items():
            began = time.thread_time()
            for call in calls[start : start + block]:
                call()
            totals[name] += time.thread_time() - began
    return {name: 1000 * total / count for name, total in totals.items()}


def on_treebank(realizer: Realizer, path: Path, passes: int) -> bool:
    references = read_treebank(path, realizer.language) * passes
    costs = random.Random(0)
    problems = [
        [
            [[costs.randrange(10_000) for _ in range(size)] for _ in range(size)]
            for size in (len(dependents) + 2 for dependents in reference.tree.children if dependents)
        ]
        for reference in references
    ]
    hinted, plain = ([reference.request(hints) for reference in references] for hints in (True, False))
    times = race(
        {
            "yardstick": [partial(yardstick, matrices) for matrices in problems],
            "linearize, hints": [partial(realizer.linearize, request) for request in hinted],
            "linearize, no hints": [partial(realizer.linearize, request) for request in plain],
            "realize, hints": [partial(realizer.realize, request) for request in hinted],
        }
    )
    words = sum(len(reference.order) for reference in references) / len(references)
    for name, mean in times.items():
        ratio = times["yardstick"] / mean
        print(f"{name:20} {mean:.3f} ms a sentence, {1000 * mean / words:.1f} µs a token, {ratio:.1f} x")
    stages: Counter[str] = Counter()
    for request in hinted[: len(hinted) // passes]:
        stages.update(realizer.realize(request).stages)
    total = sum(stages.values())
    print("stages of realize:", ", ".join(f"{name} {share / total:.0%}" for name, share in stages.items()))
    slowest = max(times["linearize, hints"], times["linearize, no hints"])
    return in_batches(realizer, problems, hinted) and times["yardstick"] >= 7 * slowest


def in_batches(realizer: Realizer, problems: list[Matrices], requests: list[dict[str, Any]]) -> bool:
    batches = [slice(start, start + BATCH) for start in range(0, len(requests) - BATCH + 1, BATCH)]
    if not batches:
        return True
    jobs: Jobs = {
        "yardstick": [partial(yardstick, [m for tree in problems[part] for m in tree]) for part in batches],
        "linearize_many": [partial(realizer.linearize_many, requests[part]) for part in batches],
        "realize_many": [partial(realizer.realize_many, requests[part]) for part in batches],
    }
    times = race(jobs, block=1)
    for name in ("linearize_many", "realize_many"):
        ratio = times["yardstick"] / times[name]
        print(f"{name:20} {times[name] / BATCH:.3f} ms a sentence in batches of {BATCH}, {ratio:.1f} x")
    return times["yardstick"] >= 12 * times["linearize_many"]


def on_dialog(realizer: Realizer) -> bool:
    for tree, rival in PAIRS:
        ours, theirs = realizer.realize({"tree": tree}).text, rival().strip()
        if ours != theirs:
            print(f"the two differ: {ours!r} and {theirs!r}")
    times = race(
        {
            "treeorder": [partial(realizer.realize, {"tree": tree}) for tree, _ in PAIRS] * 200,
            "pyrealb": [rival for _, rival in PAIRS] * 200,
        }
    )
    ratio = times["treeorder"] / times["pyrealb"]
    print(f"dialog: {times['treeorder']:.3f} ms, pyrealb {times['pyrealb']:.3f} ms, {ratio:.2f} x its time")
    return ratio <= 1.3


def with_rerank(realizer: Realizer, path: Path) -> bool:
    references = [r for r in read_treebank(path, realizer.language) if 28 <= len(r.order) <= 32]
    requests = [reference.request(hints=False) | {"rerank": True} for reference in references]
    times = sorted(min(realizer.realize(request).elapsed_ms for _ in range(3)) for request in requests)
    if times:
        print(f"rerank, {len(times)} sentences of 28 to 32 words:", end=" ")
        print(f"median {median(times):.1f} ms, slowest {times[-1]:.1f} ms")
    return not times or times[-1] <= 10


def shaped(shape: str, size: int) -> dict[str, Any]:
    nouns = ("seat", "ticket", "train", "room", "price", "day", "city")
    tokens = [
        {"id": id_, "lemma": nouns[id_ % len(nouns)], "head": HEADS[shape](id_), "deprel": "nmod"}
        for id_ in range(1, size + 1)
    ]
    return {"tokens": tokens, "time_limit_ms": 50}


def on_shapes(realizer: Realizer) -> bool:
    """Memory is the peak of what Python and NumPy allocate; ONNX Runtime's own arena is not in it."""
    in_time = True
    for shape in HEADS:
        cells = []
        for size in SIZES:
            request = shaped(shape, size)
            results = [realizer.linearize(request) for _ in range(15)]
            elapsed = median(result.elapsed_ms for result in results)
            in_time &= elapsed <= 50
            tracemalloc.start()
            realizer.linearize(request | {"time_limit_ms": None})
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            cells.append(
                f"{size}: {elapsed:.2f} ms ({1000 * elapsed / size:.0f} µs a token), {peak // 1024} kB"
            )
        print(f"{shape:9}", "; ".join(cells))
    return in_time


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--model", default="en")
    parser.add_argument("--passes", type=int, default=2)
    args = parser.parse_args()
    realizer = Realizer.load(args.model)
    realizer.warm_up()
    met = [on_treebank(realizer, args.treebank, args.passes)]
    if realizer.language == "en":
        met += [on_dialog(realizer), with_rerank(realizer, args.treebank), on_shapes(realizer)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
