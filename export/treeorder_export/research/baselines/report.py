"""A comparison as Markdown tables."""

from collections.abc import Sequence
from typing import Any

from treeorder_export.metrics import bleu, bleu_gain_interval
from treeorder_export.research.baselines.comparison import Bench, Outcome, Published, System
from treeorder_export.research.baselines.recipe import names_a_baseline
from treeorder_export.research.baselines.scoring import score_outputs, spell_out

# For each of the comparison's systems, its scores on each treebank.
Scores = list[list[dict[str, Any]]]


def score_systems(bench: Bench) -> Scores:
    def scored(outcome: Outcome) -> dict[str, Any]:
        return score_outputs(outcome.references, outcome.outputs, forms=True) | {"ms": outcome.milliseconds}

    treebanks = bench.comparison.treebanks
    return [[scored(bench.run(system, t)) for t in treebanks] for system in bench.comparison.systems]


def make_report(bench: Bench, scores: Scores) -> str:
    tables = {
        "Accuracy and speed": _main(bench, scores),
        f"By length, on {bench.comparison.treebanks[0]}": _by_length(bench, scores),
        "Against the papers": _published(bench),
        "Reranking our orders": _reranked(bench),
        "Learning curves": _curves(bench),
    }
    return "\n\n".join(f"## {title}\n\n{_markdown(rows)}" for title, rows in tables.items() if len(rows) > 1)


def _main(bench: Bench, scores: Scores) -> list[list[str]]:
    rows = [
        [
            "",
            *(
                c
                for t in bench.comparison.treebanks
                for c in (f"{t} BLEU", "NIST", "DIST", "Lose or repeat", "ms")
            ),
        ]
    ]
    cells = ("{bleu:.2f}", "{nist:.2f}", "{dist:.2f}", "{lost_or_repeated:.1f}%", "{ms:.1f}")
    for system, row in zip(bench.comparison.systems, scores, strict=True):
        rows.append([system.label, *(cell.format(**score) for score in row for cell in cells)])
    return rows


def _by_length(bench: Bench, scores: Scores) -> list[list[str]]:
    bands = scores[0][0]["by_length"].items()
    rows = [["Words (sentences)", *(f"{name} ({band['sentences']})" for name, band in bands)]]
    for system, (score, *_) in zip(bench.comparison.systems, scores, strict=True):
        cells = (
            f"{band['bleu']:.1f}"
            + (f" ({band['lost_or_repeated']:.1f}%)" if band["lost_or_repeated"] else "")
            for band in score["by_length"].values()
        )
        rows.append([system.label, *cells])
    return rows


def _published(bench: Bench) -> list[list[str]]:
    def cells(row: Published, treebank: str) -> tuple[str, str]:
        references, outputs, _ = bench.run(row, treebank)
        score = score_outputs(references, outputs, forms=row.measure != "lemmas")
        here = score["bleu_with_brackets" if row.measure == "brackets" else "bleu"]
        return f"{row.figures[treebank]:.2f}" if treebank in row.figures else "", f"{here:.2f}"

    treebanks = bench.comparison.treebanks
    return [
        ["", "BLEU on", *(c for t in treebanks for c in (f"{t}, paper", "Here"))],
        *(
            [r.label, r.measure, *(c for t in treebanks for c in cells(r, t))]
            for r in bench.comparison.published
        ),
    ]


def _reranked(bench: Bench) -> list[list[str]]:
    def cells(system: System, treebank: str) -> tuple[str, str, str]:
        plain, reranked = (
            bench.run(s, treebank) for s in (system.model_copy(update={"rater": None}), system)
        )
        (gold, before), (_, after) = (
            spell_out(o.references, o.outputs, forms=True) for o in (plain, reranked)
        )
        low, high = bleu_gain_interval(gold, before, after)
        score = bleu(gold, after)
        gain = f"{score - bleu(gold, before):+.2f} ({low:+.2f} to {high:+.2f})"
        return f"{score:.2f}", gain, f"{reranked.milliseconds:.1f}"

    treebanks = bench.comparison.treebanks
    return [
        ["", *(c for t in treebanks for c in (f"{t} BLEU", "Gain", "ms"))],
        *([s.label, *(c for t in treebanks for c in cells(s, t))] for s in bench.comparison.reranked),
    ]


def _curves(bench: Bench) -> list[list[str]]:
    comparison = bench.comparison
    names = dict.fromkeys(
        s.recipe.format(treebank=t) for s in comparison.systems for t in comparison.treebanks
    )
    rows = [["Recipe", "CPU minutes", "BLEU on a dev sample after each epoch"]]
    for name in filter(names_a_baseline, names):
        curve = bench.curve(name)
        points = ", ".join(f"{point['bleu']:.1f}" for point in curve)
        rows.append([f"`{name}`", f"{curve[-1]['seconds'] / 60:.1f}", points])
    return rows


def _markdown(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))
