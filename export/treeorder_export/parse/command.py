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
    from treeorder_export.parse.examples import read_sentences
    from treeorder_export.parse.exclusion import read_excluded
    from treeorder_export.parse.recipe import load_recipe
    from treeorder_export.parse.tokens import learn_tokeniser

    # Inputs are checked before the parser's training, which is long.
    recipe = load_recipe(args.recipe)
    for corpus in recipe.corpus:
        find_files(corpus, args.text)
    names = [recipe.parser.train] if isinstance(recipe.parser.train, str) else recipe.parser.train
    treebanks = [read_sentences(locate_treebank(args.data, name)) for name in names]
    dev_path = locate_treebank(args.data, recipe.parser.dev)
    dev, tokeniser = read_sentences(dev_path), learn_tokeniser(treebanks)
    excluded = frozenset(read_excluded([dev_path, *args.exclude], tokeniser))
    for folder in (args.run, args.out):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise TreeOrderError("bad_file", f"cannot make the folder {folder}: {error.strerror}") from None

    prepare_process(args.threads)
    from treeorder.parse.pipeline import Pipeline
    from treeorder_export.parse.harvest import Harvester
    from treeorder_export.parse.labeller import choose_device, train_labeller
    from treeorder_export.parse.lemmas import learn_lemmatiser
    from treeorder_export.parse.scoring import annotate, score_by_trust
    from treeorder_export.parse.trust import Trust

    train = [sentence for treebank in treebanks for sentence in treebank]
    annotator = train_labeller(recipe, train, args.run, choose_device(args.device))
    pipeline = Pipeline(tokeniser, annotator, learn_lemmatiser(train))
    scored = annotate(pipeline, dev)
    trust = Trust([parse for _, parse in scored], recipe.keep.share)
    print(json.dumps(score_by_trust(pipeline, scored, trust, recipe.language), indent=2), flush=True)
    identity = recipe.model_dump_json(include={"language", "parser"})
    Harvester(pipeline, identity, trust, recipe.keep, excluded).harvest(recipe.corpus, args.text, args.out)
    return 0


def _arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "treeorder harvest", description="Parse text, and keep the trusted trees as training data."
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
    parser.add_argument(
        "--device", choices=["auto", "cpu", "cuda"], default="auto", help="default: a GPU if there is one"
    )
    parser.add_argument("--threads", type=int, default=1, help="for training and parsing (default: 1)")
    return parser
