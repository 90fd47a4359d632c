"""The 1.0.0 spelling of `python -m treeorder_export.research.baselines`."""

from runpy import run_module

if __name__ == "__main__":
    run_module("treeorder_export.research.baselines", run_name="__main__")
