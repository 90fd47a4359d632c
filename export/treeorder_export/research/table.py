"""A table of scores: rows of recipes and conditions, across treebanks. All that it computes is kept."""

import json
import re
from pathlib import Path
from statistics import mean
from typing import Any, Literal

from treeorder.bundle import MANIFEST, checksum
from treeorder.realizer import Realizer
from treeorder_export.corpus import read_source
from treeorder_export.evaluation import Conditions, evaluate
from treeorder_export.recipe import Settings, Source, checked, load_recipe, read_toml
from treeorder_export.runs import ensure_bundle
from treeorder_export.treebank import TREEBANK_LIMITS

TABLES = Path(__file__).parent / "tables"


class Row(Settings):
    """`{treebank}` in `recipe` is each column's name. Rows with the same `variant` share one run.

    A row with no recipe quotes `published` figures; `paper_mean` is the paper's mean over its treebanks.
    """

    label: str
    recipe: str | None = None
    variant: str = ""
    changes: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies it)
    split: Literal["dev", "test"] = "dev"
    conditions: Conditions = Conditions()
    published: tuple[float, ...] = ()
    paper_mean: float | None = None


class Table(Settings):
    """`fused` lists the treebanks whose inflected words are scored after contraction."""

    treebanks: tuple[str, ...]
    test_path: str = "paper/{treebank}/test.conllu"
    fused: tuple[str, ...] = ()
    rows: tuple[Row, ...]


def make_table(name: str, data: Path, runs: Path, *, with_test: bool) -> str:
    """Markdown: BLEU with its 95% bootstrap interval, and each row's recipe and settings."""
    table = checked(Table, read_toml(name, TABLES), name)
    quoted = any(row.paper_mean for row in table.rows)
    lines = [["", *table.treebanks, "Mean", *["The paper, 20 treebanks"] * quoted, "Settings"]]
    lines.append(["---"] * len(lines[0]))
    for row in table.rows:
        paper = [f"{row.paper_mean:.2f}" if row.paper_mean else ""] * quoted
        if row.recipe is None:
            cells = [f"{figure:.2f}" for figure in (*row.published, mean(row.published))]
            lines.append([row.label, *cells, *paper, "published"])
        elif with_test or row.split == "dev":
            scores = [_score(table, row, row.recipe, treebank, data, runs) for treebank in table.treebanks]
            cells = [
                "{:.2f} ({:.1f}–{:.1f})".format(score["bleu"], *score["bleu_interval"]) for score in scores
            ]
            settings = [row.recipe.format(treebank="*"), row.variant, row.split, *_departures(row.conditions)]
            average = f"{mean(score['bleu'] for score in scores):.2f}"
            lines.append([row.label, *cells, average, *paper, f"`{' '.join(filter(None, settings))}`"])
    return (
        "\n".join(f"| {' | '.join(line)} |" for line in lines) + f"\n\nDefaults: `{Conditions().signature()}`"
    )


def _departures(conditions: Conditions) -> list[str]:
    defaults = Conditions().signature().split("|")
    return [
        setting for setting in conditions.signature().split("|") if setting not in [*defaults, "fused:false"]
    ]


def _score(table: Table, row: Row, pattern: str, treebank: str, data: Path, runs: Path) -> dict[str, Any]:
    recipe = load_recipe(pattern.format(treebank=treebank), row.changes)
    if row.variant:
        recipe = recipe.model_copy(update={"name": f"{recipe.name}-{row.variant}"})
    bundle = ensure_bundle(recipe, data, runs)
    conditions = row.conditions.model_copy(update={"fused": row.conditions.words and treebank in table.fused})
    source = recipe.dev if row.split == "dev" else Source(path=table.test_path.format(treebank=treebank))
    version = checksum((bundle.path / MANIFEST).read_bytes())[-8:]
    # Training has scored the dev split already, under the usual conditions.
    for known in bundle.manifest["scores"]:
        if (known.get("data"), known.get("signature")) == (source.path, conditions.signature()):
            return dict(known)
    kept = runs / recipe.name / re.sub(r"\W", "-", f"{row.split}-{conditions.signature()}-{version}")
    kept = kept.with_suffix(".json")
    if not kept.exists():
        realizer = Realizer(bundle, limits=TREEBANK_LIMITS)
        kept.write_text(json.dumps(evaluate(realizer, read_source(source, recipe, data), conditions)))
    score: dict[str, Any] = json.loads(kept.read_text())
    return score
