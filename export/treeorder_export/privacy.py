"""Keeps the personal details in a treebank out of the bundles that are trained on it.

Details are known by their shape. A name has none, so it stays, as any other word does.
`python -m treeorder_export.privacy FOLDER...` cleans bundles that an earlier release exported.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from treeorder.bundle import Bundle
from treeorder.errors import TreeOrderError
from treeorder.order.orderer import VOCABULARY
from treeorder.words.tables import TABLES_FILE
from treeorder_export.packing import seal

_PERSONAL = re.compile(
    r"""
      \w@ | @\w                        # an email address, or a handle
    | :// | www\.\w                    # a link
    | \w\w\.(?:com|org|net|edu|gov|info|biz|io|co|eu)\b
    | \w\w\.(?:au|br|ca|ch|cn|de|es|fr|id|it|jp|kr|mx|nl|pt|ru|se|uk|рф)\b
    | \d(?:[\s()./+‐-―-]{0,2}\d){4}    # five digits or more: a phone, an account, a postcode, a birthday
    """,
    re.VERBOSE | re.IGNORECASE,
)
# The guesser's alphabet has the ten digits in a row.
_ALPHABET = "letters"
# Release 1.0.0 listed every training lemma here.
_RETIRED = "seen_lemmas.txt"


def is_personal(text: str) -> bool:
    """Whether `text` holds an email address, a handle, a link or a long number."""
    return _PERSONAL.search(text) is not None


def without_personal(value: Any) -> Any:
    """JSON data, less each item and entry that is a personal detail or has one as its key."""
    if isinstance(value, dict):
        return {k: without_personal(v) for k, v in value.items() if not (is_personal(k) or _is_detail(v))}
    if isinstance(value, list):
        return [without_personal(item) for item in value if not _is_detail(item)]
    return value


def without_folders(value: Any) -> Any:
    """JSON data with each absolute path cut to its last part, since the rest may name its owner."""
    if isinstance(value, dict):
        return {without_folders(key): without_folders(item) for key, item in value.items()}
    if isinstance(value, list):
        return [without_folders(item) for item in value]
    return Path(value).name if isinstance(value, str) and Path(value).is_absolute() else value


def withhold_rows(names: list[str]) -> list[str]:
    """The names of a network's rows. One that is personal gets a name that no word can have."""
    return [f"withheld {row:,}" if is_personal(name) else name for row, name in enumerate(names)]


def scrub(folder: Path) -> None:
    """Takes personal details out of a bundle's files, its own or inherited. Seal it afterwards."""
    (folder / _RETIRED).unlink(missing_ok=True)
    for file, clean in ((VOCABULARY, _clean_vocabulary), (TABLES_FILE, _clean_tables)):
        if (path := folder / file).exists():
            stored = orjson.loads(path.read_bytes())
            if (cleaned := clean(stored)) != stored:
                path.write_bytes(orjson.dumps(cleaned))


def details_in(value: Any) -> Iterator[str]:
    """The personal details in JSON data."""
    if isinstance(value, dict):
        for key, item in value.items():
            if key != _ALPHABET:
                yield from details_in([key, item])
    elif isinstance(value, list):
        for item in value:
            yield from details_in(item)
    elif _is_detail(value):
        yield value


def _is_detail(value: object) -> bool:
    return isinstance(value, str) and is_personal(value)


def _clean_vocabulary(stored: dict[str, Any]) -> dict[str, Any]:
    rows = {name: withhold_rows(stored[name]) for name in ("labels", "pieces")}
    return {**without_personal(stored), **rows}


def _clean_tables(stored: dict[str, Any]) -> dict[str, Any]:
    """The guesser finds its features and edits by their place, so those are blanked, not dropped."""
    return {
        **without_personal(stored),
        _ALPHABET: stored[_ALPHABET],
        "features": withhold_rows(stored["features"]),
        "edits": [[""] * len(edit) if any(map(is_personal, edit)) else edit for edit in stored["edits"]],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Take personal details out of bundles, in place.")
    parser.add_argument("folders", type=Path, nargs="+")
    for folder in parser.parse_args().folders:
        try:
            Bundle.open(folder)  # Sealing would hide any damage.
        except TreeOrderError as error:
            parser.exit(1, f"{error}\n")
        scrub(folder)
        seal(folder)


if __name__ == "__main__":
    main()
