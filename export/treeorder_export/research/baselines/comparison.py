"""The systems that a comparison names, run on each treebank's dev split. All that it computes is kept."""

import hashlib
import json
import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import Field

from treeorder.bundle import MANIFEST
from treeorder.realizer import Realizer
from treeorder_export.corpus import read_source
from treeorder_export.recipe import Settings, Source, checked, load_recipe, read_toml
from treeorder_export.research.baselines.constraints import Level
from treeorder_export.research.baselines.linearizer import Linearizer, Output, first_valid
from treeorder_export.research.baselines.recipe import load_baseline_recipe, names_a_baseline
from treeorder_export.research.baselines.reranking import Proposal, choose, propose
from treeorder_export.research.baselines.run_folder import CHECKPOINT
from treeorder_export.research.baselines.training import train_baseline
from treeorder_export.runs import train_recipe
from treeorder_export.treebank import TREEBANK_LIMITS, Reference

_WARM_UP_SENTENCES = 5

log = logging.getLogger(__name__)


class System(Settings):
    """`{treebank}` in `recipe` is each treebank's name. A `rater` is a baseline that reranks our n-best."""

    label: str
    recipe: str
    constraints: Level = "words"
    rerank: bool = False
    hints: bool = False
    rater: str | None = None
    own_weight: float = 1.0


class Published(System):
    """A paper's figure for each treebank, and the system and measure that match it."""

    measure: Literal["forms", "lemmas", "brackets"]
    figures: dict[str, float]


class Comparison(Settings):
    """`systems` has the main table's rows, with our default first."""

    treebanks: tuple[str, ...] = Field(min_length=1)
    dev_path: str = "paper/{treebank}/dev.conllu"
    systems: tuple[System, ...] = Field(min_length=1)
    published: tuple[Published, ...] = ()
    reranked: tuple[System, ...] = ()


class Outcome(NamedTuple):
    references: Sequence[Reference]
    outputs: list[Output]
    milliseconds: float  # of CPU time a sentence


def load_comparison(name: str) -> Comparison:
    return checked(Comparison, read_toml(name, Path(__file__).parent), name)


class Bench:
    """Trains what `runs` lacks. Systems that choose from the same n-best list share one pass."""

    def __init__(self, comparison: Comparison, data: Path, runs: Path) -> None:
        self.comparison, self._data, self._runs = comparison, data, runs
        self._dev: dict[str, list[Reference]] = {}

    def run(self, system: System, treebank: str) -> Outcome:
        name = system.recipe.format(treebank=treebank)
        if names_a_baseline(name):
            return self._run_baseline(name, system, treebank)
        recipe = load_recipe(name)
        bundle = self._runs / recipe.name / "bundle"
        if not (bundle / MANIFEST).exists():
            train_recipe(recipe, self._data, bundle.parent)
        realizer = Realizer.load(bundle, limits=TREEBANK_LIMITS)
        if system.rater:
            rater, file = self._baseline(system.rater.format(treebank=treebank))
            lists, spent = self._once(
                treebank, [bundle / MANIFEST, file], "", lambda r: propose(realizer, rater, r)
            )
            orders = [choose([Proposal(*entry) for entry in found], system.own_weight) for found in lists]
        else:
            orders, spent = self._once(
                treebank,
                [bundle / MANIFEST],
                f"{system.hints}",
                lambda r: realizer.linearize(r.request(system.hints)).order,
            )
        return Outcome(self._references(treebank), [Output(order) for order in orders], spent)

    def curve(self, name: str) -> list[dict[str, float]]:
        recipe = load_baseline_recipe(name)
        return list(train_baseline(recipe, self._data, self._runs / recipe.name)["curve"])

    def _run_baseline(self, name: str, system: System, treebank: str) -> Outcome:
        linearizer, file = self._baseline(name)
        level, hints = system.constraints, system.hints
        stored, spent = self._once(
            treebank, [file], f"{level} {hints}", lambda r: linearizer.decode(r, level, hints=hints)
        )
        lists = [[Output(*entry) for entry in found] for found in stored]
        outputs = [first_valid(found) if system.rerank else found[0] for found in lists]
        return Outcome(self._references(treebank), outputs, spent)

    def _baseline(self, name: str) -> tuple[Linearizer, Path]:
        recipe = load_baseline_recipe(name)
        run = self._runs / recipe.name
        return Linearizer.restore(train_baseline(recipe, self._data, run)), run / CHECKPOINT

    def _references(self, treebank: str) -> list[Reference]:
        if treebank not in self._dev:
            name = self.comparison.systems[0].recipe.format(treebank=treebank)
            recipe = load_baseline_recipe(name) if names_a_baseline(name) else load_recipe(name)
            source = Source(path=self.comparison.dev_path.format(treebank=treebank))
            self._dev[treebank] = read_source(source, recipe, self._data)
        return self._dev[treebank]

    def _once(
        self, treebank: str, models: list[Path], settings: str, answer: Callable[[Reference], object]
    ) -> tuple[list[Any], float]:
        """Each sentence's answer as JSON has it, and the mean CPU time, a sentence at a time."""
        references = self._references(treebank)
        key = hashlib.sha256(json.dumps([settings, [(r.text, r.order) for r in references]]).encode())
        for model in models:
            key.update(model.read_bytes())
        kept = self._runs / "baseline-outputs" / f"{treebank}-{key.hexdigest()[:16]}.json"
        if not kept.exists():
            log.info("%s: %s %s", treebank, " + ".join(str(model.parent) for model in models), settings)
            for reference in references[:_WARM_UP_SENTENCES]:
                answer(reference)
            began = time.process_time()
            answers = [answer(reference) for reference in references]
            spent = 1000 * (time.process_time() - began) / len(references)
            kept.parent.mkdir(exist_ok=True)
            kept.with_suffix(".part").write_text(json.dumps([answers, spent]))
            kept.with_suffix(".part").replace(kept)
        answers, spent = json.loads(kept.read_text())
        return answers, spent
