"""`treeorder parse`: text in, trees out."""

import argparse
import json

from treeorder.cli.inputs import add_inputs, complain, open_input
from treeorder.errors import TreeOrderError
from treeorder.parse.written import as_conllu, with_emoji
from treeorder.readers.conllu import write_sentence
from treeorder.realizer import Realizer


def _arguments(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "treeorder parse",
        description="Print a tree for each sentence of a text, as treeorder realize takes it.",
        epilog="A line that fails gives a message on standard error, and exit status 1 at the end.",
    )
    add_inputs(parser, "text; a line holds whole sentences")
    parser.add_argument(
        "--format", choices=["json", "brackets", "conllu"], default="json", help="default: json"
    )
    parser.add_argument("--pin", action="store_true", help="fix the order and the spacing as written")
    args = parser.parse_args(argv)
    if args.pin and args.format == "conllu":
        parser.error("--pin goes with json or brackets")
    return args


def parse(argv: list[str]) -> int:
    args = _arguments(argv)
    realizer = Realizer.load(args.model, lexicon=args.lexicon)
    realizer.parse({"text": ""})  # A model with no parser fails once, not on each line.
    done = failed = 0
    with open_input(args.file) as (file, lines):
        for number, line in enumerate(lines, 1):
            try:
                for tree in _trees(line.rstrip("\n"), realizer, args):
                    print(tree, flush=True)
                    done += 1
            except TreeOrderError as error:
                complain(f"{file}: line {number}: {error}")
                failed += 1
    if not (done or failed):
        raise TreeOrderError("bad_file", f"{file} has no sentences")
    return 1 if failed else 0


def _trees(text: str, realizer: Realizer, args: argparse.Namespace) -> list[str]:
    if args.format == "conllu" and realizer.parser:
        parsed = [as_conllu(each, text) for each in with_emoji(realizer.parser.parse([text])[0], text)]
        return [write_sentence(s.rows, s.multiwords, text=s.text or "").removesuffix("\n") for s in parsed]
    sentences = realizer.parse({"text": text, "pin": args.pin})["sentences"]
    if args.format == "brackets":
        return [sentence["brackets"] for sentence in sentences]
    return [json.dumps(sentence["request"], ensure_ascii=False) for sentence in sentences]
