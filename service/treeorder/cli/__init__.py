"""The `treeorder` command: finds the subcommand, and turns its errors into messages."""

import argparse
import io
import os
import sys
from importlib.metadata import EntryPoint, entry_points, version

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
    argv = sys.argv[1:] if argv is None else argv
    name = parser.parse_args(argv[:1]).command
    try:
        status: int = commands[name].load()(argv[1:])
    except TreeOrderError as error:
        print(f"treeorder: {error}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        if name in _BUILT_IN:
            raise
        remedy = 'in a clone of the repository, run pip install ".[train]"'
        print(
            f"treeorder: {name} needs the train extra, and {error.name} is missing; {remedy}", file=sys.stderr
        )
        return 1
    except BrokenPipeError:  # as after `| head`; without this, the flush at exit fails again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"treeorder: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status
