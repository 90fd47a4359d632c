"""`treeorder draft`: parsed sentences in, a template file out."""

import argparse
import io
import re
import sys
from pathlib import Path

from treeorder.errors import TreeOrderError
from treeorder.readers.conllu import read_sentence, split_blocks
from treeorder.readers.files import open_lines
from treeorder.readers.request import DEFAULT_LANGUAGE
from treeorder.realizer import Realizer
from treeorder.templates.sketch import Sketch

_WORDS_IN_A_NAME = 4


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "treeorder draft",
        description="Turn parsed sentences into short templates, and check that each gives its own back.",
        epilog="The exit status is 1 if any does not; a comment above that template shows what it gives.",
    )
    parser.add_argument("file", nargs="?", default="-", help="CoNLL-U (default: -)")
    parser.add_argument("--model", default="en", help="a language or a bundle's folder (default: en)")
    parser.add_argument("--lexicon", type=Path, help="a file of your own words")
    return parser.parse_args(argv)


def draft(argv: list[str]) -> int:
    args = _parse(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    realizer = Realizer.load(args.model, lexicon=args.lexicon)
    file = "standard input" if args.file == "-" else args.file
    names: set[str] = set()
    done = faithful = 0
    try:
        with open_lines(None if args.file == "-" else Path(args.file)) as lines:
            for block in split_blocks(lines):
                done += 1
                try:
                    _print_template(block, realizer, names)
                    faithful += 1
                except TreeOrderError as error:
                    print(f"treeorder: {file}: {error}", file=sys.stderr)
    except TreeOrderError as error:
        raise TreeOrderError(error.code, f"{file}: {error}") from None
    if not done:
        raise TreeOrderError("bad_file", f"{file} has no sentences")
    print(f"treeorder: {faithful:,} of {done:,} templates give their sentence back", file=sys.stderr)
    return 0 if faithful == done else 1


def _print_template(block: list[tuple[int, str]], realizer: Realizer, names: set[str]) -> None:
    """Raises if the sentence cannot be read, or, after printing, if it does not come back."""
    sentence = read_sentence(block)
    try:
        sketch = Sketch(sentence, realizer)
    except TreeOrderError as error:
        raise sentence.locate(error) from None
    name = _new_name(sketch.text, names)
    if realizer.language == DEFAULT_LANGUAGE:
        entry = f"{name}: |\n  {sketch.brackets(2)}\n"
    else:
        entry = f"{name}:\n  {realizer.language}: |\n    {sketch.brackets(4)}\n"
    wanted = "" if sketch.faithful else f"# Wanted: {_comment(sketch.text)}\n"
    print(f"{wanted}# {_comment(sketch.said)}\n{entry}", flush=True)
    if wanted:
        raise sentence.locate(TreeOrderError("unfaithful", f"{name} gives another sentence: {sketch.said}"))


def _new_name(text: str, taken: set[str]) -> str:
    stem = "_".join(["utter", *re.findall(r"\w+", re.sub("['’]", "", text.lower()))[:_WORDS_IN_A_NAME]])[:60]
    name, number = stem, 1
    while name in taken:
        number += 1
        name = f"{stem}_{number}"
    taken.add(name)
    return name


def _comment(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
