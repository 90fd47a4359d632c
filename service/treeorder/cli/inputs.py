"""What the commands that read a file or a pipe have in common."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from treeorder.errors import TreeOrderError
from treeorder.readers.files import open_lines


def add_inputs(parser: argparse.ArgumentParser, holds: str, *, lexicon: bool = True) -> None:
    """The file, which `holds` such a thing, the model and the lexicon."""
    parser.add_argument("file", nargs="?", default="-", help=f"{holds} (default: -)")
    parser.add_argument("--model", default="en", help="a language or a bundle's folder (default: en)")
    parser.set_defaults(lexicon=None)
    if lexicon:
        parser.add_argument("--lexicon", type=Path, help="a file of your own words")


@contextmanager
def open_input(file: str) -> Iterator[tuple[str, Iterator[str]]]:
    """The name and the lines of a file, or of standard input for "-". An error meanwhile gets that name."""
    name = "standard input" if file == "-" else file
    try:
        with open_lines(None if file == "-" else Path(file)) as lines:
            yield name, lines
    except TreeOrderError as error:
        raise TreeOrderError(error.code, f"{name}: {error}") from None


def complain(message: object) -> None:
    print(f"treeorder: {message}", file=sys.stderr)
