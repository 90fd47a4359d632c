"""A template file's YAML, read down to the text of each variant and its place in the file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.files import open_lines
from treeorder.readers.request import DEFAULT_LANGUAGE, language_of

_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*")
_LANGUAGE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*")
# What copying from a web page leaves behind, and YAML reports as something else.
_PASTED = re.compile(r"^(```|\xa0| *(-|[\w./-]+:)\xa0)", re.MULTILINE)
_EXAMPLE = 'utter_hello: "[root hello [punct !]]"'
_QUOTING = "put a tree in quotes, or on the lines below a |"


class Source(NamedTuple):
    """One variant. `written` is how the file spells `text`, from line `line` on."""

    name: str
    language: str
    text: str
    written: str
    line: int

    def fault(self, cause: str, at: int = 0) -> TreeOrderError:
        """An error at an offset into `text`. YAML folds lines but keeps brackets, so those are counted."""
        brackets = self.text.count("[", 0, at + 1)
        before = "[".join(self.written.split("[")[:brackets])
        return _fault(self.line + before.count("\n"), f"{self.name}: {cause}")


def read_text(path: str | Path) -> str:
    try:
        with open_lines(Path(path)) as lines:
            return "".join(lines)
    except TreeOrderError as error:
        raise TreeOrderError("bad_template", f"{path}: {error}") from None


def read_sources(text: str) -> Iterator[Source]:
    text = re.sub("(?m)^\ufeff", "", text)  # Files joined with cat.
    if pasted := _PASTED.search(text):
        what = "a Markdown fence; remove it" if "`" in pasted[0] else "a no-break space; type a plain one"
        raise _fault(text.count("\n", 0, pasted.start()) + 1, f"this line has {what}")
    root = _compose(text)
    if root is None:
        raise _fault(1, f"there are no templates; one looks like {_EXAMPLE}")
    if not isinstance(root, yaml.MappingNode):
        raise _fault(_line(root), f"expected names and trees, such as {_EXAMPLE}")
    names: dict[str, int] = {}
    for key, value in root.value:
        name = _key(key)
        if not _NAME.fullmatch(name):
            raise _fault(_line(key), f"the name {quote(name)} may have only letters, digits, _, -, . and /")
        _claim(names, name, key)
        for language, variants in _by_language(name, value):
            for variant in _variants(name, variants):
                written = text[variant.start_mark.index : variant.end_mark.index]
                yield Source(name, language, variant.value, written, _line(variant))


def _compose(text: str) -> yaml.Node | None:
    # Nodes keep their lines, and the base loader leaves a name such as `yes` or the language `no` a string.
    try:
        root: yaml.Node | None = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        mark, start = error.problem_mark, error.context_mark
        line = mark.line + 1 if mark else 1
        context = f" ({error.context} from line {start.line + 1})" if start else ""
        shown = text[(start or mark).index : mark.index + 1] if mark else ""
        advice = ""
        if "flow sequence" in context:
            advice = f"; {_QUOTING}"
        elif "\\t" in str(error.problem):
            advice = "; indent with spaces"
        elif '"' in shown.rpartition("\n")[2]:
            advice = "; put a tree that has quotes or backslashes on the lines below a |"
        raise _fault(line, f"this is not YAML: {error.problem}{context}{advice}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise _fault(line, f"YAML does not allow the character U+{error.character:04X}") from None
    except RecursionError:
        raise _fault(1, f"the YAML is nested too deeply; {_QUOTING}") from None
    return root


def _by_language(name: str, node: yaml.Node) -> Iterator[tuple[str, yaml.Node]]:
    if not isinstance(node, yaml.MappingNode) or not node.value:
        yield DEFAULT_LANGUAGE, node
        return
    languages: dict[str, int] = {}
    for key, value in node.value:
        if not _LANGUAGE.fullmatch(_key(key)):
            raise _fault(_line(key), f"{name}: {quote(key.value)} is not a language, such as en")
        language = language_of({"language": key.value})
        _claim(languages, language, key)
        yield language, value


def _variants(name: str, node: yaml.Node) -> list[yaml.ScalarNode]:
    variants: list[Any] = node.value if isinstance(node, yaml.SequenceNode) else [node]
    if not variants:
        raise _fault(_line(node), f"{name}: the list of variants is empty")
    for variant in variants:
        unquoted = (
            isinstance(node, yaml.SequenceNode) and node.flow_style and not getattr(variant, "style", "")
        )
        if unquoted or isinstance(variant, yaml.SequenceNode):
            raise _fault(_line(variant), f"{name}: YAML reads bare brackets as a list; {_QUOTING}")
        if not isinstance(variant, yaml.ScalarNode):
            raise _fault(
                _line(variant), f"{name}: a variant is a tree in brackets, with no keys such as text"
            )
    return variants


def _key(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise _fault(_line(node), f"expected a name, as in {_EXAMPLE}")
    return str(node.value)


def _claim(seen: dict[str, int], key: str, node: yaml.Node) -> None:
    if key in seen:
        raise _fault(_line(node), f"{key} is already on line {seen[key]}; list its variants there")
    seen[key] = _line(node)


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def _fault(line: int, cause: str) -> TreeOrderError:
    return TreeOrderError("bad_template", f"line {line}: {cause}")
