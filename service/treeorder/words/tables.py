"""What a bundle knows about words: the content of `words.json`."""

from dataclasses import dataclass, field, fields
from typing import Self

import orjson

from treeorder.bundle import Bundle
from treeorder.errors import TreeOrderError

TABLES_FILE = "words.json"
GUESSER_FILE = "guesser.onnx"
# The list of how a treebank is written: "lower_case", "unspaced", "capitalised_names". Bundles fix its key.
ORTHOGRAPHY = "habits"


@dataclass
class Tables:
    """A cell is a place in a paradigm, written as UD features. Each language names its own cells."""

    # cell -> lemma -> form
    forms: dict[str, dict[str, str]] = field(default_factory=dict)
    # Parts of speech, the likeliest first and joined by spaces -> the lemmas that have just those.
    tags: dict[str, list[str]] = field(default_factory=dict)
    # The guesser's inputs and outputs, in the order of its graph. No edits, no guesser.
    letters: str = ""
    features: list[str] = field(default_factory=list)
    edits: list[list[str]] = field(default_factory=list)
    # A language's own data, by name.
    lists: dict[str, list[str]] = field(default_factory=dict)
    maps: dict[str, dict[str, str]] = field(default_factory=dict)
    weights: dict[str, dict[str, float]] = field(default_factory=dict)

    @classmethod
    def read(cls, bundle: Bundle) -> Self:
        try:
            content = orjson.loads(bundle.read(TABLES_FILE))
            return cls(**{table.name: content[table.name] for table in fields(cls)})
        except (ValueError, KeyError, TypeError) as error:
            message = f"cannot load the bundle {bundle.path}: {TABLES_FILE} is not a words table ({error!r})"
            raise TreeOrderError("bad_bundle", message) from error

    def to_bytes(self) -> bytes:
        return orjson.dumps(vars(self), option=orjson.OPT_SORT_KEYS)
