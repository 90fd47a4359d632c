"""Lexicons from outside the treebank. We read their data files and import none of their code."""

from importlib import metadata
from pathlib import Path

from treeorder.errors import TreeOrderError


def find_data_file(package: str, name: str) -> Path:
    try:
        files = metadata.files(package) or []
    except metadata.PackageNotFoundError:
        files = []
    for file in files:
        if file.match(name):
            return Path(str(file.locate()))
    message = f"{name} of the package {package} is missing: install it, or set outside_lexicons = false"
    raise TreeOrderError("missing_lexicon", message)
