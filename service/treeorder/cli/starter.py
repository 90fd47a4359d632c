"""`treeorder starter`: prints a set of English templates to start from."""

import argparse
import sys
from importlib.resources import files


def starter(argv: list[str]) -> int:
    argparse.ArgumentParser(
        "treeorder starter",
        description="Print English templates for the usual dialog acts.",
        epilog="Make them your own: treeorder starter > templates.yaml",
    ).parse_args(argv)
    sys.stdout.write((files("treeorder.templates") / "starter.yaml").read_text("utf-8"))
    return 0
