"""A YAML file as nodes, which keep their lines, with `<<` merged and the work of aliases bounded."""

import math
import re
from collections.abc import Callable
from typing import Any

import yaml

from treeorder.errors import TreeOrderError, quote
from treeorder.templates.files import File

QUOTING = "put a tree in quotes, or on the lines below a |"

Entries = dict[str, tuple[yaml.Node, yaml.Node]]

_TAG = "tag:yaml.org,2002:"
_DEEPEST = 32
# Following an alias costs what its target does: a price for each node, and one for each character.
_NODE_PRICE = 100
_ALLOWANCE = 2_000_000
# What copying from a web page leaves behind, and YAML reports as something else.
_PASTED = re.compile(r"^(```|\xa0| *+(-|[\w./-]++:)\xa0)", re.MULTILINE)
# YAML 1.2, as Rasa reads it: the template `yes` and the language `no` are strings.
_SCALARS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "null": ("~|null|Null|NULL|", lambda _: None),
    "bool": ("true|True|TRUE|false|False|FALSE", lambda text: text.lower() == "true"),
    "int": ("[-+]?[0-9]{1,18}", int),
    "float": (r"[-+]?(?:(?:\.[0-9]+|[0-9]+\.[0-9]*)(?:[eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)", float),
    "merge": ("<<", str),
}


class _Loader(yaml.BaseLoader):
    pass


for _kind, (_pattern, _) in _SCALARS.items():
    _Loader.add_implicit_resolver(_TAG + _kind, re.compile(rf"(?:{_pattern})\Z"), None)


class Document:
    def __init__(self, file: File) -> None:
        self.name = file.name
        self._text = re.sub("(?m)^\ufeff", "", file.text)  # Files joined with cat.
        self._allowance = _ALLOWANCE + _NODE_PRICE * len(self._text)
        self.root = self._compose()

    def entries(self, mapping: yaml.Node, depth: int = 0) -> Entries:
        """A mapping's keys and values, by key. Its own outrank those that it merges, and earlier, later."""
        self._visit(mapping, depth)
        own: Entries = {}
        merged: Entries = {}
        for key, value in mapping.value:
            if key.tag == _TAG + "merge":
                for other in self.items(value):
                    if not isinstance(other, yaml.MappingNode):
                        raise self.fault(key, "<< takes a mapping or a list of them, as in <<: *shared")
                    for name, entry in self.entries(other, depth + 1).items():
                        merged.setdefault(name, entry)
                continue
            name = self.text_of(key, "a key")
            if name in own:
                raise self.fault(key, f"{quote(name)} is already on line {line_of(own[name][0])}")
            own[name] = key, value
        return merged | own

    def items(self, node: yaml.Node) -> list[yaml.Node]:
        """One value stands for a list of one."""
        self._visit(node)
        return node.value if isinstance(node, yaml.SequenceNode) else [node]

    def text_of(self, node: yaml.Node, what: str) -> str:
        self._visit(node)
        if not isinstance(node, yaml.ScalarNode):
            advice = "; put it in quotes" if getattr(node, "flow_style", False) else ""
            raise self.fault(node, f"{what} must be text{advice}")
        # Tools that write YAML spell an emoji as two escapes.
        return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def data_of(self, node: yaml.Node, depth: int = 0) -> Any:
        """As JSON would have it."""
        self._visit(node, depth)
        if isinstance(node, yaml.MappingNode):
            return {key: self.data_of(value, depth + 1) for key, (_, value) in self.entries(node).items()}
        if isinstance(node, yaml.SequenceNode):
            return [self.data_of(item, depth + 1) for item in node.value]
        text = self.text_of(node, "a value")
        pattern, convert = _SCALARS.get(node.tag.removeprefix(_TAG), ("(?s:.*)", str))
        value = convert(text) if re.fullmatch(pattern, text) else text
        return text if isinstance(value, float) and not math.isfinite(value) else value

    def written(self, node: yaml.Node) -> str:
        return self._text[node.start_mark.index : node.end_mark.index]

    def _visit(self, node: yaml.Node, depth: int = 0) -> None:
        if depth > _DEEPEST:
            raise self.fault(node, f"this is nested more than {_DEEPEST} levels deep, or holds itself")
        self._allowance -= _NODE_PRICE + len(node.value)
        if self._allowance < 0:
            raise self.fault(node, "aliases repeat so much that the file is too large when written out")

    def fault(self, where: yaml.Node | int, cause: str) -> TreeOrderError:
        line = where if isinstance(where, int) else line_of(where)
        for number, text in enumerate(self._text.split("\n")[max(line - 2, 0) : line], max(line - 1, 1)):
            if pasted := _PASTED.match(text):
                what = (
                    "a Markdown fence; remove it"
                    if "`" in pasted[0]
                    else "a no-break space; type a plain one"
                )
                line, cause = number, f"this line has {what}"
                break
        return TreeOrderError("bad_template", f"{self.name}: line {line}: {cause}")

    def _compose(self) -> yaml.Node | None:
        try:
            root: yaml.Node | None = yaml.compose(self._text, _Loader)
        except yaml.MarkedYAMLError as error:
            mark, start = error.problem_mark, error.context_mark
            context = f" ({error.context} from line {start.line + 1})" if start else ""
            shown = self._text[(start or mark).index : mark.index + 1] if mark else ""
            advice = _advice(f"{error.problem}{context}", shown.rpartition("\n")[2])
            cause = f"this is not YAML: {error.problem}{context}{advice}"
            raise self.fault(mark.line + 1 if mark else 1, cause) from None
        except yaml.reader.ReaderError as error:
            line = self._text.count("\n", 0, error.position) + 1
            raise self.fault(line, f"YAML does not allow the character U+{error.character:04X}") from None
        except (ValueError, OverflowError):
            raise self.fault(1, "an escape such as \\U00110000 in this file is no character") from None
        except RecursionError:
            raise self.fault(1, f"the YAML is nested too deeply; {QUOTING}") from None
        return root


def line_of(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def is_null(node: yaml.Node) -> bool:
    return bool(node.tag == _TAG + "null")


def _advice(problem: str, line: str) -> str:
    if "flow sequence" in problem:
        return f"; {QUOTING}"
    if "got '?'" in problem:
        return "; put a text that has a ? in quotes"
    if "\\t" in problem:
        return "; indent with spaces"
    if '"' in line:
        return "; put a text that has quotes or backslashes on the lines below a |"
    if "mapping values" in problem or "{" in line or "an alias" in problem:
        return "; put a sentence in quotes if it has a colon, or starts with a mark such as { or *"
    return ""
