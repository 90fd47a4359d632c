"""Finds bundles: the embedded ones, and the user's."""

import re
from pathlib import Path

from treeorder.bundle.manifest import MANIFEST, read_manifest, refusal
from treeorder.errors import TreeOrderError, quote

EMBEDDED = Path(__file__).parents[1] / "models"

_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,8}([-_]([A-Za-z]{2}|[0-9]{3}|[A-Z][a-z]{3}))*")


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
            raise refusal(manifest.parent, f"{found[language]} is a bundle for {language!r} too")
        found[language] = manifest.parent
    return found
