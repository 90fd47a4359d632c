"""The files that hold templates, read as text. Nothing here needs a model."""

import os
from pathlib import Path
from typing import NamedTuple

from treeorder.errors import TreeOrderError
from treeorder.readers.files import open_lines
from treeorder.readers.request import DEFAULT_LANGUAGE


class File(NamedTuple):
    name: str
    text: str


class Texts(NamedTuple):
    """`domain` has the file, or each YAML file of the folder, that `domain_path` names."""

    templates: File | None = None
    domain_path: str = ""
    domain: tuple[File, ...] = ()
    domain_language: str = DEFAULT_LANGUAGE


def read_texts(
    templates: str | None, rasa_domain: str | None = None, rasa_language: str | None = None
) -> Texts:
    return Texts(
        File(templates, read_text(templates)) if templates else None,
        rasa_domain or "",
        tuple(File(str(path), read_text(path)) for path in _domain_files(rasa_domain)),
        rasa_language or DEFAULT_LANGUAGE,
    )


def files_to_watch(templates: str | None, rasa_domain: str | None = None) -> list[Path]:
    """A folder is listed afresh at each call."""
    return ([Path(templates)] if templates else []) + _domain_files(rasa_domain)


def read_text(path: str | Path) -> str:
    try:
        with open_lines(Path(path)) as lines:
            return "".join(lines)
    except TreeOrderError as error:
        raise TreeOrderError("bad_template", f"{path}: {error}") from None


def _domain_files(domain: str | None) -> list[Path]:
    if not domain or not os.path.isdir(domain):
        return [Path(domain)] if domain else []
    paths, seen = [], set()
    for folder, folders, files in os.walk(domain, followlinks=True):
        seen.add(os.path.realpath(folder))
        # Hidden names are an editor's, or the copies that Kubernetes keeps behind a mounted ConfigMap.
        shown = (name for name in folders if not name.startswith("."))
        folders[:] = [name for name in shown if os.path.realpath(Path(folder, name)) not in seen]
        paths += [Path(folder, name) for name in files if name.endswith((".yml", ".yaml")) and name[0] != "."]
    return sorted(paths)
