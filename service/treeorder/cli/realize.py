"""`treeorder linearize` and `treeorder realize`: trees from a file or a pipe, one sentence a line out."""

import argparse
import io
import re
import sys
import time
from functools import cache
from pathlib import Path
from typing import Any

import orjson

from treeorder.bundle import Bundle, find_bundles, locate_bundle
from treeorder.cli.flags import add_option_flags, given_options
from treeorder.errors import TreeOrderError
from treeorder.readers.files import open_lines
from treeorder.readers.request import language_of
from treeorder.readers.stream import read_items
from treeorder.realizer import Realizer
from treeorder.result import Result

_PROGRESS_SECONDS = 2
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")


def linearize(argv: list[str]) -> int:
    return _run("linearize", "Print the lemmas of each tree in order.", argv)


def realize(argv: list[str]) -> int:
    return _run("realize", "Print the finished sentence of each tree.", argv)


def _parse(command: str, description: str, argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        f"treeorder {command}",
        description=description,
        epilog="A bad tree gives an empty line, a message on standard error, and exit status 1 at the end.",
    )
    parser.add_argument(
        "file", nargs="?", default="-", help="JSON, JSON Lines, brackets or CoNLL-U (default: -)"
    )
    parser.add_argument("--json", action="store_true", help="print whole responses, as JSON Lines")
    parser.add_argument("--model", default="en", help="a language or a bundle's folder (default: en)")
    parser.add_argument("--quiet", action="store_true", help="print no progress and no warnings")
    parser.set_defaults(lexicon=None)
    if command == "realize":
        parser.add_argument("--lexicon", type=Path, help="a file of your own words")
    add_option_flags(parser)
    return parser.parse_args(argv)


def _run(command: str, description: str, argv: list[str]) -> int:
    args = _parse(command, description, argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    chosen = Realizer(Bundle.open(locate_bundle(args.model)), lexicon=args.lexicon)
    defaults = given_options(args)

    @cache
    def realizer_for(language: str) -> Realizer:
        embedded = find_bundles()
        return Realizer.load(language) if language != chosen.language and language in embedded else chosen

    def answer(request: dict[str, Any] | TreeOrderError) -> Result:
        if isinstance(request, TreeOrderError):
            raise request
        realizer = realizer_for(language_of(request, chosen.language))
        return (realizer.realize if command == "realize" else realizer.linearize)(defaults | request)

    name = "standard input" if args.file == "-" else args.file
    done = failed = 0
    warned: set[str] = set()
    began = reported = time.monotonic()
    try:
        with open_lines(None if args.file == "-" else Path(args.file)) as lines:
            for request, locate in read_items(lines):
                try:
                    result = answer(request)
                except TreeOrderError as error:
                    failed += 1
                    located = locate(error)
                    print(f"treeorder: {name}: {located}", file=sys.stderr)
                    print(orjson.dumps(located.to_dict()).decode() if args.json else "", flush=True)
                else:
                    text = (
                        orjson.dumps(result.to_dict()).decode()
                        if args.json
                        else _LINE_BREAK.sub(" ", result.text)
                    )
                    print(text, flush=True)
                    for notice in (
                        _first_of_their_kind(result, warned) if not (args.quiet or args.json) else ()
                    ):
                        print(f"treeorder: {name}: warning: {locate(notice)}", file=sys.stderr)
                done += 1
                if not args.quiet and time.monotonic() > reported + _PROGRESS_SECONDS:
                    reported = time.monotonic()
                    print(
                        f"treeorder: {done:,} trees, {done / (reported - began):,.0f} a second",
                        file=sys.stderr,
                    )
    except TreeOrderError as error:
        raise TreeOrderError(error.code, f"{name}: {error}") from None
    if not done:
        raise TreeOrderError("bad_file", f"{name} has no trees")
    if failed:
        print(f"treeorder: {failed:,} of {done:,} trees failed", file=sys.stderr)
    return 1 if failed else 0


def _first_of_their_kind(result: Result, warned: set[str]) -> list[TreeOrderError]:
    """Every fallback, but one warning of each code: a long file would repeat them without end."""
    notices = []
    if result.fallback:
        notices.append(
            TreeOrderError(result.fallback, f"{result.fallback}; broken constraints: {result.violated}")
        )
    for warning in result.warnings:
        if warning.code not in warned:
            warned.add(warning.code)
            notices.append(
                TreeOrderError(warning.code, f"{warning.message} (--json shows all)", warning.token)
            )
    return notices
