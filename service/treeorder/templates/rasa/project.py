"""Where a Rasa bot keeps its domain, its `config.yml` and its trained models."""

import json
import os
import re
import tarfile
import zlib
from pathlib import Path
from typing import NamedTuple

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.request import DEFAULT_LANGUAGE
from treeorder.templates.reading.source import File, read_file
from treeorder.templates.tags import LANGUAGE_TAG, tidy_code, tidy_tag

_ARCHIVE = ".tar.gz"
# What only the files of a bot with flows say.
_FLOWS = re.compile(
    r"^flows *:|^[^#\n]*(?:\bFlowPolicy|CommandGenerator|type: *(?:from_llm|controlled)\b"
    r"|\brephrase: |template: *jinja)",
    re.MULTILINE,
)
# As `config.yml` has it, or the JSON that is made of an archive.
_LANGUAGE = re.compile(
    rf"""^(?:language| "language") *: *["']?((?:x-)?{LANGUAGE_TAG.pattern})["']?,? *(?:#|$)""", re.MULTILINE
)
# Where an archive has the domain. Rasa 3 writes the first two, and Rasa 2 the third.
_DOMAINS = ("metadata.json", "components/domain_provider/domain.yml", "core/domain.yml")


class Bot(NamedTuple):
    """A Rasa bot's files. `domain` has those that `path` names, and `model` supplies what they lack."""

    path: str
    domain: tuple[File, ...]
    model: tuple[File, ...]
    language: str
    has_flows: bool


def read_bot(domain: str | None, language: str | None, model: str | None) -> Bot:
    """The bot's language is the one given, or else the one that it is trained in."""
    config = [read_file(found)] if (found := _config_file(domain)) else []
    # Only a bot with flows has built-in responses, and an archive is slow to read.
    models = model_files(model, domain) if model or (config and _FLOWS.search(config[0].text)) else []
    if model and not models:
        raise TreeOrderError("bad_template", f"{model}: it has no trained model, and no domain file")
    own, others = (
        tuple(_read_archive(path) if path.name.endswith(_ARCHIVE) else read_file(path) for path in paths)
        for paths in (domain_files(domain), models)
    )
    trained = (file for file in (*own, *others) if file.name.endswith(_ARCHIVE))
    stated = (tidy_code(each[1]) for file in (*config, *trained) if (each := _LANGUAGE.search(file.text)))
    language = language or next(stated, DEFAULT_LANGUAGE)
    if not LANGUAGE_TAG.fullmatch(language):
        message = f"the domain's language is {quote(language)}; it must be a code such as en-GB"
        raise TreeOrderError("bad_template", message)
    has_flows = any(_FLOWS.search(file.text) for file in (*config, *own))
    return Bot(domain or model or "", own, others, tidy_tag(language), has_flows)


def domain_files(domain: str | None) -> list[Path]:
    """The file itself, or each YAML file below a folder."""
    if not domain or not os.path.isdir(domain):
        return [Path(domain)] if domain else []
    paths, seen = [], set()
    for folder, folders, files in os.walk(domain, followlinks=True):
        seen.add(os.path.realpath(folder))
        folders[:] = [
            name
            for name in folders
            if _is_the_bots(Path(folder, name)) and os.path.realpath(Path(folder, name)) not in seen
        ]
        paths += [Path(folder, name) for name in files if name.endswith((".yml", ".yaml")) and name[0] != "."]
    return sorted(paths)


def _config_file(domain: str | None) -> Path | None:
    """The project's `config.yml`, which is in the domain's folder or in the one above."""
    if not domain:
        return None
    folder = Path(os.path.abspath(domain if os.path.isdir(domain) else Path(domain).parent))
    is_inside = folder.name in ("domain", "domains") or os.path.isdir(domain)
    folders = [folder, folder.parent] if is_inside else [folder]
    return next((each / "config.yml" for each in folders if os.path.isfile(each / "config.yml")), None)


def model_files(model: str | None, domain: str | None) -> list[Path]:
    """What `model` names, or else the project's newest trained model, if it has one."""
    config = _config_file(domain)
    folder = Path(model) if model else config.parent / "models" if config else None
    archives = [path for path in folder.glob(f"*{_ARCHIVE}") if path.is_file()] if folder else []
    return sorted(archives, key=lambda path: (os.path.getmtime(path), path))[-1:] or domain_files(model)


def _read_archive(path: Path) -> File:
    """The domain that a model was trained with, Rasa's built-in responses included. Nothing is unpacked."""
    text = ""
    try:
        with tarfile.open(path, "r|gz") as archive:
            for member in archive:
                if os.path.normpath(member.name) in _DOMAINS and (file := archive.extractfile(member)):
                    if not member.name.endswith(".json"):
                        text = file.read().decode()
                    elif responses := (facts := json.load(file)).get("domain", {}).get("responses"):
                        kept = {"language": facts.get("language"), "responses": responses}
                        text = json.dumps(kept, indent=1)
                        break
    except (OSError, EOFError, ValueError, AttributeError, tarfile.TarError, zlib.error) as error:
        cause = f"cannot read it as a trained Rasa model: {getattr(error, 'strerror', None) or error}"
        raise TreeOrderError("bad_template", f"{path}: {cause}") from None
    if not text:
        raise TreeOrderError("bad_template", f"{path}: it holds no domain; is it a trained Rasa model?")
    return File(str(path), text)


def _is_the_bots(folder: Path) -> bool:
    """Hidden names are an editor's, or Kubernetes' copies. A virtual environment has Rasa's sample bots."""
    is_packages = folder.name in ("node_modules", "site-packages") or os.path.exists(folder / "pyvenv.cfg")
    return not (folder.name.startswith(".") or is_packages)
