"""`treeorder harvest`. It imports what it needs late, so that `--help` is quick."""

import argparse
import json
from pathlib import Path

from treeorder.errors import TreeOrderError
from treeorder_export.process import prepare_process


def harvest(argv: list[str]) -> int:
    args = _arguments().parse_args(argv)
    from treeorder.bundle import Bundle, locate_bundle
    from treeorder.parse.parser import GRAPH, Parser
    from treeorder.parse.pipeline import Pipeline
    from treeorder_export.corpus import locate_treebank
    from treeorder_export.parse.corpora import find_files
    from treeorder_export.parse.examples import read_sentences
    from treeorder_export.parse.exclusion import read_excluded
    from treeorder_export.parse.harvest import Harvester
    from treeorder_export.parse.recipe import BundledParser, load_recipe
    from treeorder_export.parse.scoring import annotate, score_by_trust
    from treeorder_export.parse.tokens import learn_tokeniser
    from treeorder_export.parse.trust import Trust

    # Inputs are checked before the parser's training, which is long.
    recipe = load_recipe(args.recipe)
    settings, identity = recipe.parser, recipe.model_dump_json(include={"language", "parser"})
    for corpus in recipe.corpus:
        find_files(corpus, args.text)
    dev_path = locate_treebank(args.data, settings.dev)
    dev, held = read_sentences(dev_path), [dev_path, *args.exclude]
    prepare_process(args.threads)
    if isinstance(settings, BundledParser):
        bundle = Bundle.open(locate_bundle(settings.model))
        if bundle.language != recipe.language:
            message = f"the recipe's language is {recipe.language}, but its parser's is {bundle.language}"
            raise TreeOrderError("bad_recipe", message)
        pipeline = Parser(bundle).pipeline
        identity += bundle.manifest["files"][GRAPH]
        excluded = read_excluded(held, pipeline.tokeniser)
        _make_folders(args.out)
    else:
        names = [settings.train] if isinstance(settings.train, str) else settings.train
        treebanks = [read_sentences(locate_treebank(args.data, name)) for name in names]
        tokeniser = learn_tokeniser(treebanks)
        excluded = read_excluded(held, tokeniser)
        _make_folders(args.run, args.out)
        from treeorder_export.parse.labeller import choose_device, train_labeller
        from treeorder_export.parse.lemmas import learn_lemmatiser

        train = [sentence for treebank in treebanks for sentence in treebank]
        annotator = train_labeller(recipe, train, args.run, choose_device(args.device))
        pipeline = Pipeline(tokeniser, annotator, learn_lemmatiser(train))
    scored = annotate(pipeline, dev)
    trust = Trust([parse for _, parse in scored], recipe.keep.share)
    print(json.dumps(score_by_trust(pipeline, scored, trust, recipe.language), indent=2), flush=True)
    harvester = Harvester(pipeline, identity, trust, recipe.keep, frozenset(excluded))
    harvester.harvest(recipe.corpus, args.text, args.out)
    return 0


def _make_folders(*folders: Path) -> None:
    for folder in folders:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise TreeOrderError("bad_file", f"cannot make the folder {folder}: {error.strerror}") from None


def _arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "treeorder harvest", description="Parse text, and keep the trusted trees as training data."
    )
    parser.add_argument("recipe", help="a TOML file, or a built-in recipe, such as en")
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
