"""Trains the baselines, prints their tables and draws their plot."""

import argparse
import sys
from pathlib import Path

from treeorder.errors import TreeOrderError
from treeorder_export.process import prepare_process
from treeorder_export.research.baselines.comparison import Bench, load_comparison
from treeorder_export.research.baselines.report import make_report, score_systems


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        "python -m treeorder_export.research.baselines",
        description="Train the baselines and compare them with our model. Run it again to resume.",
    )
    parser.add_argument("comparison", nargs="?", default="comparison", help="a TOML file (default: our own)")
    parser.add_argument(
        "--data", type=Path, default=Path(), help="the folder that the recipes' paths start in"
    )
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="the runs' folder (default: runs)")
    parser.add_argument("--plot", type=Path, help="a PNG or SVG file to draw; it needs matplotlib")
    args = parser.parse_args(argv)
    if args.plot:  # checked now, and not after an hour's training
        if args.plot.suffix not in (".png", ".svg") or not args.plot.parent.is_dir():
            parser.error(f"--plot takes a .png or .svg file in a folder that exists, not {args.plot}")
        try:
            from treeorder_export.research.baselines.plot import draw
        except ModuleNotFoundError as error:
            parser.error(f"--plot needs {error.name}, which the bench extra installs")
    prepare_process(1)
    try:
        bench = Bench(load_comparison(args.comparison), args.data, args.runs)
        scores = score_systems(bench)
        print(make_report(bench, scores))
        if args.plot:
            draw(bench.comparison, scores, args.plot)
    except (TreeOrderError, OSError) as error:
        print(f"treeorder: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
