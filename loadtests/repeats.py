"""Times a stream of repeating sentences with the cache of orders and without it.

    python loadtests/repeats.py dialog/en/sgd-dev.conllu

The files hold each sentence once, so the stream draws them by Zipf's law: the nth has the weight 1/n.
"""

import argparse
import random
from functools import partial
from pathlib import Path

from in_process import race

from treeorder import Realizer
from treeorder_export.treebank import read_treebank


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("treebanks", type=Path, nargs="+")
    parser.add_argument("--model", default="en")
    parser.add_argument("--requests", type=int, default=10_000)
    parser.add_argument("--cache-size", type=int, default=1024)
    args = parser.parse_args()
    plain, caching = Realizer.load(args.model), Realizer.load(args.model, cache_size=args.cache_size)
    trees = [r.request(hints=False) for path in args.treebanks for r in read_treebank(path, plain.language)]
    weights = [1 / rank for rank in range(1, len(trees) + 1)]
    stream = random.Random(0).choices(trees, weights, k=args.requests)
    hits: list[bool] = []

    def ask(request: dict[str, object]) -> None:
        hits.append(caching.realize(request).cached)

    times = race(
        {"off": [partial(plain.realize, r) for r in stream], "on": [partial(ask, r) for r in stream]}
    )
    print(f"{len(trees)} sentences, {sum(hits) / len(hits):.0%} hits:", end=" ")
    print(
        f"{times['off']:.3f} ms without the cache, {times['on']:.3f} with, {times['off'] / times['on']:.2f} x"
    )


if __name__ == "__main__":
    main()
