"""`treeorder linearize` and `treeorder realize`: trees from a file or a pipe, one sentence a line out."""

import argparse
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice

from treeorder.cli.answers import Answer, Answerer, Invocation, answer_in_parallel
from treeorder.cli.flags import add_option_flags, given_options
from treeorder.cli.inputs import add_inputs, complain, open_input
from treeorder.cli.report import Report
from treeorder.errors import TreeOrderError
from treeorder.readers.stream import Unread, split_items
from treeorder.server.cpus import available_cpus

_TREES_A_BATCH = 256
# A worker takes as long to start as one process takes over this many batches.
_FEWEST_BATCHES_IN_PARALLEL = 12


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
    add_inputs(parser, "JSON, JSON Lines, brackets or CoNLL-U", lexicon=command == "realize")
    parser.add_argument("--json", action="store_true", help="print whole responses, as JSON Lines")
    parser.add_argument("--quiet", action="store_true", help="print no progress and no warnings")
    workers = "processes (default: one a core for a large file, one for a pipe)"
    parser.add_argument("--workers", type=int, metavar="N", help=workers)
    add_option_flags(parser)
    args = parser.parse_args(argv)
    if args.workers is not None and args.workers < 1:
        parser.error("--workers must be 1 or more")
    return args


def _run(command: str, description: str, argv: list[str]) -> int:
    args = _parse(command, description, argv)
    invocation = Invocation(command, args.model, args.lexicon, given_options(args), args.json)
    answerer = Answerer(invocation)
    damage: list[TreeOrderError] = []
    with open_input(args.file) as (name, lines):
        # The writer of a pipe may be waiting for each answer before it sends the next tree.
        whole = _is_whole(args.file) or (args.workers or 1) > 1
        # Forms can stand in for lemmas where nothing is inflected.
        trees = _until_damaged(split_items(lines, shared_task=command == "linearize", whole=whole), damage)
        batches = iter(lambda: list(islice(trees, _TREES_A_BATCH if whole else 1)), [])
        with closing(Report(name, quiet=args.quiet, progress=whole or not sys.stdout.isatty())) as report:
            for answers in _answers(invocation, answerer, batches, args.workers if whole else 1):
                report.add(answers)
        if damage:
            raise damage[0]
    if not report.done:
        raise TreeOrderError("bad_file", f"{name} has no trees")
    if report.failed:
        complain(f"{report.failed:,} of {report.done:,} trees failed")
    return 1 if report.failed else 0


def _is_whole(file: str) -> bool:
    """Whether the input is a file on disk, all of which can be read without waiting."""
    try:
        return stat.S_ISREG(os.stat(sys.stdin.fileno() if file == "-" else file).st_mode)
    except OSError:
        return False


def _until_damaged(trees: Iterator[Unread], damage: list[TreeOrderError]) -> Iterator[Unread]:
    """A file that is damaged half way ends there: its error waits until the trees before are answered."""
    try:
        yield from trees
    except TreeOrderError as error:
        damage.append(error)


def _answers(
    invocation: Invocation, answerer: Answerer, batches: Iterator[list[Unread]], workers: int | None
) -> Iterator[list[Answer]]:
    if workers is None:
        first = list(islice(batches, _FEWEST_BATCHES_IN_PARALLEL))
        workers = available_cpus() if len(first) == _FEWEST_BATCHES_IN_PARALLEL else 1
        batches = chain(first, batches)
    return answer_in_parallel(invocation, batches, workers) if workers > 1 else map(answerer.answer, batches)
