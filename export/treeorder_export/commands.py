"""`treeorder train`, `export`, `table` and `evaluate`. Imports come late, so that `--help` is quick."""

import argparse
import json
import logging
from pathlib import Path

from treeorder.bundle import Bundle, locate_bundle
from treeorder.cli.flags import add_option_flags, given_options
from treeorder.tree.options import Options
from treeorder_export.own_treebank import add_treebank_options, check_treebank_options, recipe_for_treebank
from treeorder_export.process import prepare_process
from treeorder_export.research.baselines.command import (
    add_baseline_options,
    evaluate_if_baseline,
    train_if_baseline,
)

log = logging.getLogger(__name__)


def train(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("treeorder train", description="Train a recipe, and write its bundle.")
    parser.add_argument(
        "recipe", nargs="?", help="a TOML file, or a built-in recipe such as en or paper/en_ewt"
    )
    add_treebank_options(parser)
    parser.add_argument(
        "--run", type=Path, help="checkpoint folder, resumed if it exists (default: runs/NAME)"
    )
    with_parser = parser.add_mutually_exclusive_group()
    with_parser.add_argument("--parser", action="store_true", help="give the bundle a parser too")
    with_parser.add_argument(
        "--parser-only", action="store_true", help="train only a parser, and add it to the bundle at --out"
    )
    _add_bundle_options(parser)
    args = parser.parse_args(argv)
    check_treebank_options(parser, args)
    prepare_process(args.threads)
    if train_if_baseline(parser, args):
        return 0
    from treeorder_export.recipe import load_recipe
    from treeorder_export.runs import train_recipe

    recipe = load_recipe(args.recipe) if args.recipe else recipe_for_treebank(args)
    run = args.run or Path("runs") / recipe.name
    out = args.out or run / "bundle"
    if not args.parser_only:
        _report(train_recipe(recipe, args.data, run, out))
    if args.parser or args.parser_only:
        from treeorder_export.parse.embedding import add_parser

        add_parser(recipe, args.data, run, out)
    return 0


def export(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "treeorder export", description="Write a bundle from a run's checkpoint."
    )
    parser.add_argument("run", type=Path, help="the folder that train wrote its checkpoint to")
    _add_bundle_options(parser)
    args = parser.parse_args(argv)
    prepare_process(args.threads)
    from treeorder_export.runs import export_run

    _report(export_run(args.run, args.data, args.out))
    return 0


def table(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "treeorder table",
        description="Train a table's recipes and print their scores. Run it again to resume.",
    )
    parser.add_argument(
        "table", help="a TOML file, or a built-in table: main, decoders, objectives, ablations"
    )
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="the runs' folder (default: runs)")
    parser.add_argument("--test", action="store_true", help="score the rows that use a test split, too")
    _add_training_options(parser)
    args = parser.parse_args(argv)
    prepare_process(args.threads)
    from treeorder_export.research.table import make_table

    print(make_table(args.table, args.data, args.runs, with_test=args.test))
    return 0


def evaluate(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("treeorder evaluate", description="Score a model on a CoNLL-U treebank.")
    parser.add_argument("files", type=Path, nargs="+", help="CoNLL-U in its true order; it is shuffled first")
    parser.add_argument(
        "--pooled",
        choices=["dev", "test"],
        help="score that tenth of the files, as a pooled source splits them",
    )
    parser.add_argument(
        "--record",
        action="store_true",
        help="measure the quality that /info shows, and write it to the bundle",
    )
    parser.add_argument("--model", default="en", help="a language or a bundle's folder (default: en)")
    parser.add_argument("--words", action="store_true", help="score inflected words, not lemmas")
    parser.add_argument(
        "--fused", action="store_true", help="with --words, score du as one word, not de and le"
    )
    parser.add_argument("--no-hints", action="store_true", help="withhold the shared task's lin hints")
    parser.add_argument(
        "--conversation",
        action="store_true",
        help="give no hints but the order among conj, flat and fixed siblings; read exact_order",
    )
    parser.add_argument(
        "--inflection", action="store_true", help="score inflection alone, given the true order"
    )
    add_option_flags(parser, Options(contractions="natural"))
    parser.add_argument("--parser", action="store_true", help="score the parser: LAS, tags and lemmas")
    parser.add_argument(
        "--round-trip", action="store_true", help="parse each sentence's text, and realize it, order pinned"
    )
    add_baseline_options(parser)
    args = parser.parse_args(argv)
    if evaluate_if_baseline(parser, args):
        return 0
    from treeorder.realizer import Realizer
    from treeorder.words.writer import Writer
    from treeorder_export import corpus, evaluation
    from treeorder_export.treebank import TREEBANK_LIMITS

    bundle = Bundle.open(locate_bundle(args.model))
    if args.parser or args.round_trip:
        from treeorder_export.parse.scoring import score_files

        data = corpus.describe_data([*map(str, args.files)], args.pooled)
        scores = score_files(bundle, args.files, args.pooled, trees=args.parser, round_trip=args.round_trip)
        print(json.dumps({"data": data, "model": bundle.name, **scores}, indent=2))
        return 0
    if args.pooled:
        references = corpus.read_pooled(args.files, args.pooled, bundle.language)
    else:
        references = [r for file in args.files for r in corpus.read_whole(file, bundle.language)]
    if args.record:
        from treeorder_export.quality import record_quality

        # A manifest is published, so it names no folder.
        data = corpus.describe_data([file.name for file in args.files], args.pooled)
        scores = record_quality(bundle.path, references, data)
    elif args.inflection:
        from treeorder_export.words import score_inflection

        scores = {"model": bundle.name, **score_inflection(Writer(bundle), references)}
    else:
        conditions = evaluation.Conditions(
            words=args.words,
            fused=args.fused,
            hints=not (args.no_hints or args.conversation),
            siblings=args.conversation,
            **given_options(args),
        )
        scores = evaluation.evaluate(Realizer(bundle, limits=TREEBANK_LIMITS), references, conditions)
    print(
        json.dumps({"data": corpus.describe_data([*map(str, args.files)], args.pooled), **scores}, indent=2)
    )
    return 0


def _add_bundle_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, help="the bundle's folder (default: RUN/bundle)")
    _add_training_options(parser)


def _add_training_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data", type=Path, default=Path(), help="the folder that the recipe's paths start in"
    )
    parser.add_argument(
        "--threads", type=int, default=1, help="more than 1 rarely helps at this size (default: 1)"
    )


def _report(bundle: Bundle) -> None:
    for score in bundle.manifest["scores"]:
        log.info("dev BLEU %s (%s)", score["bleu"], score["signature"])
    print(bundle.path)
