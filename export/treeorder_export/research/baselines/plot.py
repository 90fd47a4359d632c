"""BLEU against time a sentence, with a panel for each treebank."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from treeorder_export.research.baselines.comparison import Comparison
from treeorder_export.research.baselines.report import Scores

_MARKERS = {"none": "v", "brackets": "s", "words": "o"}


def draw(comparison: Comparison, scores: Scores, path: Path) -> None:
    """A colour for each recipe and a shape for each constraint. Reranking makes a mark small and solid."""
    figure = Figure(figsize=(4 + 4 * len(comparison.treebanks), 5.2), layout="constrained")
    panels = figure.subplots(1, len(comparison.treebanks), sharey=True, squeeze=False)[0]
    recipes = list(dict.fromkeys(system.recipe for system in comparison.systems))
    for column, (panel, treebank) in enumerate(zip(panels, comparison.treebanks, strict=True)):
        for system, row in zip(comparison.systems, scores, strict=True):
            colour = f"C{recipes.index(system.recipe)}"
            panel.plot(
                row[column]["ms"],
                row[column]["bleu"],
                _MARKERS[system.constraints],
                color=colour,
                markerfacecolor=colour if system.constraints == "words" or system.rerank else "none",
                markersize=6 if system.rerank else 9,
                label=system.label,
            )
        panel.set(title=f"{treebank} dev", xscale="log", xlabel="CPU milliseconds a sentence")
        panel.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        panel.xaxis.set_minor_formatter(NullFormatter())
        panel.grid(alpha=0.3, which="both")
    panels[0].set_ylabel("BLEU on gold forms, no hints")
    figure.legend(
        *panels[0].get_legend_handles_labels(), loc="outside right center", fontsize=8, frameon=False
    )
    figure.savefig(path, dpi=110)
