"""Writes the bundles' credits into NOTICE, and their licences into pyproject.toml, from their manifests.

After changing an embedded bundle, run `python -m treeorder_export.notice` in the repository's root.
"""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from treeorder.bundle import find_bundles, read_manifest


class Licence(NamedTuple):
    """`spdx` is its name in a licence expression, and `terms` says where to read it."""

    spdx: str
    terms: str


_COMMONS = "https://creativecommons.org"
# Those that an embedded bundle may be under, by how a manifest starts to name them. All allow commercial use.
LICENCES = {
    "Apache-2.0": Licence("Apache-2.0", "LICENSE"),
    "BSD-2-Clause": Licence("BSD-2-Clause", "LICENSES/BSD-2-Clause.txt"),
    "CC-BY-2.0-FR": Licence("LicenseRef-CC-BY-2.0-FR", f"{_COMMONS}/licenses/by/2.0/fr/"),
    "CC-BY-2.5": Licence("CC-BY-2.5", f"{_COMMONS}/licenses/by/2.5/"),
    "CC-BY-4.0": Licence("CC-BY-4.0", f"{_COMMONS}/licenses/by/4.0/"),
    "CC-BY-SA-3.0": Licence("CC-BY-SA-3.0", f"{_COMMONS}/licenses/by-sa/3.0/"),
    "CC-BY-SA-4.0": Licence("CC-BY-SA-4.0", f"{_COMMONS}/licenses/by-sa/4.0/"),
    "CC0": Licence("CC0-1.0", f"{_COMMONS}/publicdomain/zero/1.0/"),
    "The-European-Parliament": Licence(
        "LicenseRef-European-Parliament", "https://www.europarl.europa.eu/legal-notice/en/"
    ),
    "LGPL-LR": Licence("LGPLLR", "LICENSES/LGPLLR.txt"),
    "MASC": Licence(
        "LicenseRef-MASC", "for education, research and development, commercial development included"
    ),
    "MIT": Licence("MIT", "LICENSES/MIT.txt"),
    "Public-domain": Licence("LicenseRef-Public-Domain", "no copyright applies"),
}
_CODE = LICENCES["Apache-2.0"]
_FIRST_HEADING = "Which bundle is under what\n"
_WIDTH = 110

Sources = dict[str, list[dict[str, Any]]]


def updated_files(root: Path) -> dict[Path, str]:
    """What NOTICE and pyproject.toml should hold."""
    sources = {code: read_manifest(folder)["sources"] for code, folder in find_bundles().items()}
    used = sorted({_CODE, *(_licence(source) for each in sources.values() for source in each)})
    notice, project = root / "NOTICE", root / "pyproject.toml"
    opening = notice.read_text(encoding="utf-8").partition(_FIRST_HEADING)[0]
    expression = f'license = "{" AND ".join(licence.spdx for licence in used)}"'
    return {
        notice: opening + "\n".join(_credits(sources, used)) + "\n",
        project: re.sub(r"(?m)^license = .*$", expression, project.read_text(encoding="utf-8")),
    }


def _licence(source: dict[str, Any]) -> Licence:
    written = source["licence"].replace(" ", "-")
    for name, licence in LICENCES.items():
        if written.startswith(name):
            return licence
    raise ValueError(f"{source['name']} is under {source['licence']!r}; if it may ship, add it to LICENCES")


def _credits(sources: Sources, used: list[Licence]) -> Iterator[str]:
    yield _FIRST_HEADING
    for code, each in sources.items():
        yield _wrap(", ".join(sorted({_licence(source).spdx for source in each})), f"  {code}  ")
    yield "\nThe licences\n"
    yield from (f"  {licence.spdx:<32}{licence.terms}" for licence in used)
    for code, each in sources.items():
        yield f"\nThe sources of {code}\n"
        for source in {source["name"]: source for source in each}.values():
            yield f"  {source['name']} ({_licence(source).spdx})"
            yield _wrap(source["credit"], "    ")


def _wrap(text: str, start: str) -> str:
    indent = " " * len(start)
    return textwrap.fill(text, _WIDTH, initial_indent=start, subsequent_indent=indent, break_on_hyphens=False)


if __name__ == "__main__":
    for path, content in updated_files(Path()).items():
        path.write_text(content, encoding="utf-8", newline="\n")
