"""Where a model's order goes wrong, by relation and by sentence length, and how well it knows that.

python -m treeorder_export.research.diagnosis DEV.conllu [--model en] [--no-hints] [--plot calibration.png]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from treeorder import Realizer, Result, TreeOrderError
from treeorder.order.precedence import positions
from treeorder_export.corpus import read_whole
from treeorder_export.evaluation import Conditions, answer, gold_lemmas, has_gold_order
from treeorder_export.metrics import bleu, calibration_error, reliability
from treeorder_export.treebank import TREEBANK_LIMITS, Reference

_BANDS = ((1, 5), (6, 10), (11, 20), (21, 30), (31, TREEBANK_LIMITS.tokens))
_RELATIONS_SHOWN = 8

Outcome = tuple[Reference, Result]


class RelationErrors(NamedTuple):
    relation: str
    words: int
    misplaced: int


def by_relation(outcomes: Sequence[Outcome]) -> list[RelationErrors]:
    """A dependent is misplaced if it is on the wrong side of its head or of a sibling. Worst first."""
    words: Counter[str] = Counter()
    misplaced: Counter[str] = Counter()
    for reference, result in outcomes:
        tree = reference.tree
        index_of = {token.id: index for index, token in enumerate(tree.tokens)}
        gold = positions(reference.order)
        ours = gold if has_gold_order(reference, result) else positions([index_of[i] for i in result.order])
        for head, dependents in enumerate(tree.children):
            for word in dependents:
                relation = tree.tokens[word].deprel.partition(":")[0]
                words[relation] += 1
                misplaced[relation] += any(
                    (gold[word] < gold[other]) != (ours[word] < ours[other]) for other in (head, *dependents)
                )
    return [RelationErrors(name, words[name], count) for name, count in misplaced.most_common()]


def by_length(outcomes: Sequence[Outcome]) -> list[tuple[str, int, float, float]]:
    """For each band of lengths that has sentences: their number, BLEU and the percentage in exact order."""
    rows = []
    for shortest, longest in _BANDS:
        if band := [outcome for outcome in outcomes if shortest <= len(outcome[0].order) <= longest]:
            score = bleu([gold_lemmas(r) for r, _ in band], [[t.word for t in out.tokens] for _, out in band])
            exact = 100 * sum(has_gold_order(*outcome) for outcome in band) / len(band)
            name = f"{shortest} or more" if longest == _BANDS[-1][1] else f"{shortest} to {longest}"
            rows.append((name, len(band), score, exact))
    return rows


def plot_calibration(runs: dict[str, Sequence[Outcome]], path: Path) -> None:
    from matplotlib.figure import Figure  # the bench extra

    figure = Figure((5.2, 4.4), layout="constrained")
    axes = figure.add_subplot(xlabel="Confidence", ylabel="Share of sentences in exact order")
    axes.plot([0, 1], [0, 1], color="grey", linestyle=":")
    for name, outcomes in runs.items():
        rated = [
            (out.confidence, has_gold_order(r, out)) for r, out in outcomes if out.confidence is not None
        ]
        chances, hits = [chance for chance, _ in rated], [hit for _, hit in rated]
        _, means, shares = zip(*reliability(chances, hits), strict=True)
        axes.plot(means, shares, marker="o", label=f"{name}: error {calibration_error(chances, hits):.3f}")
    axes.legend()
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--model", default="en")
    parser.add_argument("--no-hints", action="store_true")
    parser.add_argument("--plot", type=Path, help="draw confidence against accuracy, with and without hints")
    args = parser.parse_args()
    realizer = Realizer.load(args.model, limits=TREEBANK_LIMITS)
    references = read_whole(args.treebank, realizer.language)

    def run(hints: bool) -> list[Outcome]:
        return list(zip(references, answer(realizer, references, Conditions(hints=hints)), strict=True))

    outcomes = run(not args.no_hints)
    print("| Words | Sentences | BLEU | Exact order |\n| --- | --- | --- | --- |")
    for name, sentences, score, exact in by_length(outcomes):
        print(f"| {name} | {sentences} | {score:.1f} | {exact:.1f}% |")
    print("\n| Relation | Words | Misplaced |\n| --- | --- | --- |")
    for relation, words, misplaced in by_relation(outcomes)[:_RELATIONS_SHOWN]:
        print(f"| `{relation}` | {words} | {misplaced} ({misplaced / words:.0%}) |")
    if args.plot:
        plot_calibration({"With hints": run(True), "Without": run(False)}, args.plot)


if __name__ == "__main__":
    try:
        main()
    except TreeOrderError as error:
        sys.exit(str(error))
