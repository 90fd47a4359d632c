"""`treeorder train --from FILE`: the recipe for a user's own CoNLL-U, made from the command line."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treeorder.bundle import Bundle, locate_bundle

if TYPE_CHECKING:
    from treeorder_export.recipe import Recipe

_OPTIONS = ("language", "start", "dev", "epochs", "name", "licence", "credit")
# Gentler than training afresh, so that the bundle keeps what it knows.
_FINE_TUNING = {"optimizer": "adamw", "epochs": 4, "learning_rate": 5e-4}


def add_treebank_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("in place of a recipe")
    group.add_argument("--from", dest="files", nargs="+", metavar="FILE", help="train on these CoNLL-U files")
    group.add_argument("--language", help="their language's code, such as sv (default: that of --start)")
    group.add_argument("--start", metavar="MODEL", help="fine-tune this embedded language, or this bundle")
    group.add_argument("--dev", metavar="FILE", help="score on this file (default: hold out part of --from)")
    group.add_argument("--epochs", type=int, help="passes over the files (default: 10, or 4 with --start)")
    group.add_argument("--name", help="the `model` of each response (default: LANGUAGE-custom)")
    group.add_argument("--licence", help="the files' licence, for /info")
    group.add_argument("--credit", help="who made the files, for /info")


def check_treebank_options(parser: argparse.ArgumentParser, args: argparse.Namespace) -> None:
    if (args.recipe is None) == (args.files is None):
        parser.error("give either a recipe or --from FILE")
    if args.recipe and (given := [name for name in _OPTIONS if getattr(args, name) is not None]):
        parser.error(f"--{given[0]} goes with --from; a recipe has its own settings")
    if args.files and not (args.language or args.start):
        parser.error("--from needs --language CODE for a new model, or --start MODEL to fine-tune one")


def recipe_for_treebank(args: argparse.Namespace) -> "Recipe":
    from treeorder_export.recipe import RECIPES, Recipe, checked, merge, read_toml

    base = Bundle.open(locate_bundle(args.start)) if args.start else None
    language = args.language or (base and base.language)
    settings = merge(
        read_toml("common/language", RECIPES),
        {"name": args.name or f"{language}-custom", "language": language, **_sources(args)},
    )
    if base:
        settings = merge(settings, {"start": args.start, "training": _FINE_TUNING})
        if base.language == language:
            # A domain's few words cannot replace the base's lexicon.
            del settings["words"]
    if args.epochs is not None:
        settings = merge(settings, {"training": {"epochs": args.epochs}})
    return checked(Recipe, settings, "the options")


def _sources(args: argparse.Namespace) -> dict[str, Any]:
    terms = {"licence": args.licence or "", "credit": args.credit or ""}
    if args.dev:
        train = [{"path": file, "name": Path(file).name, **terms} for file in args.files]
        return {"train": train, "dev": {"path": args.dev}}
    name = " + ".join(Path(file).name for file in args.files)
    return {"train": [{"pooled": args.files, "name": name, **terms}], "dev": {"pooled": args.files}}
