"""Model bundles: a folder of ONNX graphs and vocabularies, described by `manifest.json`."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from treeorder.errors import TreeOrderError, quote

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
EMBEDDED = Path(__file__).parents[1] / "models"

_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,8}([-_]([A-Za-z]{2}|[0-9]{3}|[A-Z][a-z]{3}))*")


@dataclass(frozen=True)
class Bundle:
    """A bundle whose manifest and checksums have been checked."""

    path: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, path: str | Path) -> Self:
        bundle = cls(Path(path), read_manifest(Path(path)))
        for file in bundle.manifest["files"]:
            bundle.read(file)
        return bundle

    @property
    def language(self) -> str:
        return str(self.manifest["language"])

    @property
    def name(self) -> str:
        return str(self.manifest["name"])

    def has(self, file: str) -> bool:
        return file in self.manifest["files"]

    def read(self, file: str) -> bytes:
        if not self.has(file):
            raise _refusal(self.path, f"its manifest does not list {file}")
        try:
            content = (self.path / file).read_bytes()
        except OSError as error:
            raise _refusal(self.path, f"{file} cannot be read ({error.strerror})") from error
        if checksum(content) != self.manifest["files"][file]:
            raise _refusal(self.path, f"{file} is damaged: its checksum differs from the manifest's")
        return content


def checksum(content: bytes) -> str:
    return "sha256:" + hashlib.sha256(content).hexdigest()


def read_manifest(path: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
    except OSError as error:
        raise _refusal(path, f"{MANIFEST} cannot be read ({error.strerror})") from error
    except ValueError as error:
        raise _refusal(path, f"{MANIFEST} is not JSON ({error})") from error
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format_version"), int):
        raise _refusal(path, f"{MANIFEST} has no format_version")
    if manifest["format_version"] > FORMAT_VERSION:
        found = manifest["format_version"]
        raise _refusal(path, f"it has format {found} and this release reads up to {FORMAT_VERSION}; upgrade")
    for key, kind in (("name", str), ("language", str), ("files", dict)):
        if not isinstance(manifest.get(key), kind):
            raise _refusal(path, f"{MANIFEST} has no {key}")
    for file in manifest["files"]:
        if Path(file).name != file:
            raise _refusal(path, f"{MANIFEST} lists {file!r}, which is outside the folder")
    return manifest


def find_bundles(models: str | Path | None = None) -> dict[str, Path]:
    """Bundles by language: the embedded ones, overridden by `models` (a bundle or a folder of bundles)."""
    found = _bundles_in(EMBEDDED)
    if models is not None:
        own = _bundles_in(Path(models))
        if not own:
            raise TreeOrderError("bad_bundle", f"there is no {MANIFEST} in {models} or in a folder inside it")
        found |= own
    return found


def locate_bundle(model: str | Path) -> Path:
    """The folder of an embedded language (`en`, `en-US`), or `model` itself if it is a path."""
    embedded = find_bundles()
    if isinstance(model, str) and _LANGUAGE_TAG.fullmatch(model):
        language = model.lower().replace("_", "-").partition("-")[0]
        # A bundle called en-GB in the working folder is not the embedded English.
        if language in embedded and (model == language or not (Path(model) / MANIFEST).exists()):
            return embedded[language]
        if not Path(model).exists():
            message = (
                f"{quote(model)} is neither a bundle's folder nor one of the languages {', '.join(embedded)}"
            )
            raise TreeOrderError("unknown_language", message)
    return Path(model)


def _bundles_in(folder: Path) -> dict[str, Path]:
    manifests = [folder / MANIFEST] if (folder / MANIFEST).exists() else sorted(folder.glob(f"*/{MANIFEST}"))
    found: dict[str, Path] = {}
    for manifest in manifests:
        language = read_manifest(manifest.parent)["language"]
        if language in found:
            raise _refusal(manifest.parent, f"{found[language]} is a bundle for {language!r} too")
        found[language] = manifest.parent
    return found


def _refusal(path: Path, reason: str) -> TreeOrderError:
    return TreeOrderError("bad_bundle", f"cannot load the bundle {path}: {reason}")
