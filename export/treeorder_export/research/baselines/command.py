"""The baselines' part in `treeorder train` and `treeorder evaluate`. PyTorch loads only once one is named."""

import argparse
import json
from pathlib import Path

from treeorder.tree.options import Options
from treeorder_export.research.baselines.run_folder import holds_a_baseline

_FOR_BUNDLES = (
    "record",
    "words",
    "fused",
    "inflection",
    "conversation",
    *(name for name in Options.model_fields if name != "rerank"),
)
_FOR_BRACKETS = ("constraints",)


def train_if_baseline(parser: argparse.ArgumentParser, args: argparse.Namespace) -> bool:
    from treeorder_export.research.baselines.recipe import load_baseline_recipe, names_a_baseline

    if not (args.recipe and names_a_baseline(args.recipe)):
        return False
    _refuse(parser, args, ("out",), "a baseline, which has no bundle")
    from treeorder_export.research.baselines.training import train_baseline

    recipe = load_baseline_recipe(args.recipe)
    run = args.run or Path("runs") / recipe.name
    train_baseline(recipe, args.data, run)
    print(run)
    return True


def add_baseline_options(parser: argparse.ArgumentParser) -> None:
    options = parser.add_argument_group(
        "when --model is the run folder of a tree-to-tree baseline",
        "--no-rerank takes the best tree even if it is invalid.",
    )
    options.add_argument(
        "--constraints",
        choices=["none", "brackets", "words"],
        help="what the search must keep of the input tree (default: words)",
    )


def evaluate_if_baseline(parser: argparse.ArgumentParser, args: argparse.Namespace) -> bool:
    if not holds_a_baseline(args.model):
        _refuse(parser, args, _FOR_BRACKETS, "a bundle")
        return False
    _refuse(parser, args, _FOR_BUNDLES, "a baseline")
    import torch

    from treeorder_export import corpus
    from treeorder_export.research.baselines.linearizer import Linearizer, read_checkpoint
    from treeorder_export.research.baselines.scoring import evaluate_baseline

    torch.set_num_threads(1)
    linearizer = Linearizer.restore(read_checkpoint(Path(args.model)))
    if not linearizer.recipe.serialized:
        _refuse(parser, args, (*_FOR_BRACKETS, "rerank"), "the beam decoder")
    language = linearizer.recipe.language
    if args.pooled:
        references = corpus.read_pooled(args.files, args.pooled, language)
    else:
        references = [r for file in args.files for r in corpus.read_whole(file, language)]
    scores = evaluate_baseline(
        linearizer,
        references,
        args.constraints or "words",
        rerank=args.rerank is not False,
        hints=not args.no_hints,
    )
    data = corpus.describe_data([*map(str, args.files)], args.pooled)
    print(json.dumps({"data": data, **scores}, indent=2))
    return True


def _refuse(
    parser: argparse.ArgumentParser, args: argparse.Namespace, names: tuple[str, ...], what: str
) -> None:
    for name in names:
        if (value := getattr(args, name)) != parser.get_default(name):
            parser.error(f"--{'no-' * (value is False)}{name.replace('_', '-')} does not apply to {what}")
