"""The `treeorder` command: finds the subcommand, and turns its errors into messages."""

import argparse
import io
import os
import sys
from importlib.metadata import EntryPoint, entry_points, version

from treeorder.cli.inputs import complain
from treeorder.errors import TreeOrderError

_GROUP = "treeorder.commands"
_BUILT_IN = {
    "serve": "treeorder.cli.serve:serve",
    "linearize": "treeorder.cli.realize:linearize",
    "realize": "treeorder.cli.realize:realize",
    "parse": "treeorder.cli.parse:parse",
    "starter": "treeorder.cli.starter:starter",
    "draft": "treeorder.cli.draft:draft",
    "check": "treeorder.cli.check:check",
}


def main(argv: list[str] | None = None) -> int:
    commands = {name: EntryPoint(name, target, _GROUP) for name, target in _BUILT_IN.items()}
    commands |= {point.name: point for point in entry_points(group=_GROUP) if point.name not in commands}
    parser = argparse.ArgumentParser(
        "treeorder",
        description="Writes sentences from templates and dependency trees.",
        epilog="treeorder COMMAND --help describes a command.",
    )
    parser.add_argument("--version", action="version", version=f"treeorder {version('treeorder')}")
    parser.add_argument("command", choices=list(commands))
    # A stream that the shell has closed is None, and print would then send errors to standard output.
    sys.stderr = sys.stderr or io.StringIO()
    sys.stdout = sys.stdout or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    argv = sys.argv[1:] if argv is None else argv
    name = parser.parse_args(argv[:1]).command
    try:
        return int(commands[name].load()(argv[1:]))
    except BrokenPipeError:  # as after `| head`; without this, the flush at exit fails again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (TreeOrderError, OSError) as error:
        complain(error)
    except ModuleNotFoundError as error:
        if name in _BUILT_IN:
            raise
        remedy = 'in a clone of the repository, run pip install ".[train]"'
        complain(f"{name} needs the train extra, and {error.name} is missing; {remedy}")
    return 1
