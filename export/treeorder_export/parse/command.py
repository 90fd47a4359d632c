"""`treeorder harvest`. It imports what it needs late, so that `--help` is quick."""

import argparse
import json
from pathlib import Path

from treeorder.errors import TreeOrderError
from treeorder_export.process import prepare_process


def harvest(argv: list[str]) -> int:
    args = _arguments().parse_args(argv)
    from treeorder_export.corpus import locate_treebank
    from treeorder_export.parse.corpora import find_files
    from treeorder_export.parse.exclusion import read_excluded, read_sentences
    from treeorder_export.parse.recipe import load_recipe

    # Inputs are checked before the parser's training, which is long.
    recipe = load_recipe(args.recipe)
    for corpus in recipe.corpus:
        find_files(corpus, args.text)
    train_path, dev_path = (
        locate_treebank(args.data, path) for path in (recipe.parser.train, recipe.parser.dev)
    )
    train, dev = read_sentences(train_path), read_sentences(dev_path)
    excluded = frozenset(read_excluded([dev_path, *args.exclude]))
    for folder in (args.run, args.out):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise TreeOrderError("bad_file", f"cannot make the folder {folder}: {error.strerror}") from None

    prepare_process(args.threads)
    from treeorder_export.parse.harvest import Harvester
    from treeorder_export.parse.lemmas import Lemmatiser
    from treeorder_export.parse.parser import Parser
    from treeorder_export.parse.scoring import score_parser
    from treeorder_export.parse.trainer import train_parser
    from treeorder_export.parse.trust import Trust

    parser = Parser(train_parser(recipe.parser, train, args.run), recipe.keep.quantise)
    parses = parser.parse([[row.form for row in sentence.rows] for sentence in dev])
    trust, lemmatiser = Trust(parses, recipe.keep.share), Lemmatiser(train)
    print(json.dumps(score_parser(dev, parses, trust, lemmatiser), indent=2), flush=True)
    Harvester(parser, lemmatiser, trust, recipe.keep, excluded).harvest(recipe.corpus, args.text, args.out)
    return 0


def _arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "treeorder harvest", description="Parse English text, and keep the trusted trees as training data."
    )
    parser.add_argument("recipe", help="a TOML file, or the built-in recipe en")
    parser.add_argument("--data", type=Path, default=Path(), help="the folder that treebanks' paths start in")
    parser.add_argument("--text", type=Path, default=Path(), help="the folder that corpora's paths start in")
    parser.add_argument(
        "--exclude",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="sentences to leave out, besides the parser's dev set: CoNLL-U, or text with one a line",
    )
    parser.add_argument(
        "--run",
        type=Path,
        default=Path("runs/parser"),
        help="the parser's folder, loaded or resumed if it exists (default: runs/parser)",
    )
    parser.add_argument("--out", type=Path, required=True, help="the folder for the trees")
    parser.add_argument("--threads", type=int, default=1, help="for training and parsing (default: 1)")
    return parser
