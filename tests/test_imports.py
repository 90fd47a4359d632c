"""Imports run one way: between modules, and between the packages of each level."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
FILES = {
    path.relative_to(ROOT / side).with_suffix("").parts: path
    for side in ("service", "export")
    for path in (ROOT / side).rglob("*.py")
}


def imports_of(module):
    """Those inside functions count too. A module is the parts of its path: `("treeorder", "__init__")`."""
    for node in ast.walk(ast.parse(FILES[module].read_bytes())):
        names = []
        if isinstance(node, ast.Import):
            names = [tuple(alias.name.split(".")) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = module[: -node.level] if node.level else ()
            start += tuple(node.module.split(".")) if node.module else ()
            names = [(*start, alias.name) for alias in node.names]
        for name in names:
            candidates = (name, (*name, "__init__"), name[:-1], (*name[:-1], "__init__"))
            yield from [candidate for candidate in candidates if candidate in FILES][:1]


IMPORTS = [(module, other) for module in FILES for other in imports_of(module) if other != module]


def test_there_is_no_circle():
    """An import ties together the two modules or packages at which the paths part."""
    graph = defaultdict(set)
    for module, other in IMPORTS:
        level = next(at for at, (a, b) in enumerate(zip(module, other, strict=False), 1) if a != b)
        graph[".".join(module[:level])].add(".".join(other[:level]))
    order = list(TopologicalSorter(graph).static_order())  # raises CycleError, which lists the circle
    assert order.index("treeorder.tree") < order.index("treeorder.realizer") < order.index("treeorder.server")


def test_the_service_never_imports_training():
    assert [pair for pair in IMPORTS if (pair[0][0], pair[1][0]) == ("treeorder", "treeorder_export")] == []
