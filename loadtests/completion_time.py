"""Times `"complete": true` beside `/realize` on the tree that completion made, on one core.

    python loadtests/completion_time.py [--language fr] [--treebank fr_gsd-ud-dev.conllu]

The trees are those of the tests, or a treebank's with their function words stripped. Both contenders get
flat tokens, no answer is cached, and they take turns on small blocks, so that a change in the machine's
speed hits them alike. Exits with 1 if the target is missed.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import Any

from treeorder import Realizer
from treeorder.readers.request import read_request
from treeorder.tree.model import Tree
from treeorder_export.stripping import stripped_request
from treeorder_export.treebank import TREEBANK_LIMITS, read_treebank

TARGET = 1.15
BLOCK = 20
CASES = Path(__file__).parents[1] / "tests" / "complete"


def as_request(tree: Tree) -> dict[str, Any]:
    tokens = [
        {"id": token.id, "head": tree.tokens[head].id if head >= 0 else 0, "deprel": token.deprel}
        | {"lemma": token.lemma, "feats": "|".join(token.feats.pairs)}
        | ({"upos": token.upos} if token.upos else {})
        | ({"literal": token.literal} if token.literal else {})
        for token, head in zip(tree.tokens, tree.heads, strict=True)
    ]
    return {"tokens": tokens}


def incomplete_trees(realizer: Realizer, treebank: Path | None, most: int) -> list[dict[str, Any]]:
    vocabulary = realizer.completer.vocabulary
    if vocabulary is None:
        sys.exit(f"{realizer.language} has no completion")
    if treebank:
        references = read_treebank(treebank, realizer.language)[:most]
        return [stripped_request(reference, vocabulary, hints=False) for reference in references]
    lines = (CASES / f"{realizer.language}.txt").read_text(encoding="utf-8").splitlines()
    return [{"tree": line.partition(" => ")[0]} for line in lines if line.startswith("[")][:most]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--language", default="en")
    parser.add_argument("--treebank", type=Path)
    parser.add_argument("--trees", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    realizer = Realizer.load(args.language, limits=TREEBANK_LIMITS)

    pairs = []
    for body in incomplete_trees(realizer, args.treebank, args.trees):
        request = read_request(body, TREEBANK_LIMITS, args.language)
        completed = realizer.completer.complete(request)
        pairs.append((as_request(request.tree) | {"complete": True}, as_request(completed.tree)))

    # Each block counts with its quickest round, which is the one that was least disturbed.
    totals = [0.0, 0.0]
    for start in range(0, len(pairs), BLOCK):
        best = [float("inf")] * 2
        for _ in range(args.rounds):
            for side in (0, 1):
                began = time.process_time()
                for pair in pairs[start : start + BLOCK]:
                    realizer.realize(pair[side])
                best[side] = min(best[side], time.process_time() - began)
        totals = [total + spent for total, spent in zip(totals, best, strict=True)]
    with_flag, without = (1000 * total / len(pairs) for total in totals)
    ratio = with_flag / without
    print(
        f"{len(pairs)} trees: {with_flag:.3f} ms with complete, {without:.3f} ms completed, ratio {ratio:.2f}"
    )
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
