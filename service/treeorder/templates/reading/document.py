"""A YAML 1.2 file as nodes, which keep their lines, with `<<` merged and the work of aliases bounded."""

import math
import re
from contextlib import suppress
from typing import Any

from yaml import MappingNode, MarkedYAMLError, Node, ScalarNode, SequenceNode
from yaml.reader import ReaderError

from treeorder.errors import TreeOrderError, quote
from treeorder.templates.reading.nodes import NodeLoader, kind_of, line_of, spelt_kind
from treeorder.templates.reading.source import File, Mistake, located

QUOTING = "put a tree in quotes, or on the lines below a |"

Entries = dict[str, tuple[Node, Node]]

_DEEPEST = 32
# Following an alias costs what its target does: a price for each node, and one for each character.
_NODE_PRICE = 100
_ALLOWANCE = 2_000_000
# What copying from a web page leaves behind, and YAML reports as something else.
_PASTED = re.compile(r"^(```|\xa0| *+(-|(- +)?[\w./-]++:)\xa0)", re.MULTILINE)
# Files joined with cat have byte order marks inside. Every file is read as YAML 1.2, whatever it says.
_IGNORED = re.compile(r"^\ufeff?%YAML 1\.\d+|^\ufeff", re.MULTILINE)
# libyaml refuses an emoji that a tool has spelt as two escapes, and a tab at the start of a block.
# Characters that Unicode keeps for a program's own use stand in for such a backslash and such a tab.
_BACKSLASH, _TAB = "\ufdd0", "\ufdd1"
_HALF = re.compile(r"(\\\\)|\\(?=u[dD][89a-fA-F][0-9a-fA-F]{2})")
_FIRST_TAB = re.compile(r"( [|>][-+]?(?: +#.*)?(?: *\n)+ +)\t")
# It also wants a space after the colon of {key:}.
_NO_VALUE = re.compile(r":(?=[],}])")
_NO_BREAK_SPACE = "a no-break space; type a plain one"
_LARGEST = 10**18
# A number loses its spelling. That matters in a phone number or a code, and wherever a user sees it.
_PADDED = re.compile(r"[+0][0-9]")
_SHOWN_KEYS = ("title", "subtitle", "payload")


class Document:
    # The spellings that are numbers. In a templates file, 0x1F and 1_000 are words.
    NUMBER = re.compile(r"[-+.0-9eE]+")

    def __init__(self, file: File, warnings: list[str]) -> None:
        self.name, self.warnings = file.name, warnings
        text = _HALF.sub(lambda found: found[1] or _BACKSLASH, _IGNORED.sub("", file.text))
        self.text = _FIRST_TAB.sub(rf"\1{_TAB}", text)
        self._allowance = _ALLOWANCE + _NODE_PRICE * len(self.text)
        self.root = self._compose()

    def entries(self, mapping: Node | None, depth: int = 0) -> Entries:
        """Each key and value, if it is a mapping. Its own outrank merged ones, and earlier, later."""
        if not isinstance(mapping, MappingNode):
            return {}
        self._visit(mapping, depth)
        own: Entries = {}
        merged: Entries = {}
        for key, value in mapping.value:
            if kind_of(key) == "merge":
                for other in self.items(value):
                    if not isinstance(other, MappingNode):
                        raise self.fault(key, "<< takes a mapping or a list of them, as in <<: *shared")
                    for name, entry in self.entries(other, depth + 1).items():
                        merged.setdefault(name, entry)
                continue
            name = self.text_of(key, "a key")
            if name in own:
                raise self.fault(key, f"{quote(name)} is already on line {line_of(own[name][0])}")
            own[name] = key, value
        return merged | own

    def items(self, node: Node) -> list[Node]:
        """One value stands for a list of one."""
        self._visit(node)
        return node.value if isinstance(node, SequenceNode) else [node]

    def text_of(self, node: Node, what: str) -> str:
        self._visit(node)
        if not isinstance(node, ScalarNode):
            advice = "; put it in quotes" if getattr(node, "flow_style", False) else ""
            raise self.fault(node, f"{what} must be text{advice}")
        text: str = node.value
        if text.isascii():
            return text
        if node.style == '"':
            text = re.sub(f"{_BACKSLASH}u([0-9a-fA-F]{{4}})", lambda half: chr(int(half[1], 16)), text)
        text = text.replace(_BACKSLASH, "\\").replace(_TAB, "\t")
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def data_of(self, node: Node, depth: int = 0, key: str = "") -> Any:
        """As JSON would have it. `key` is the one that the node stands under."""
        self._visit(node, depth)
        if isinstance(node, MappingNode):
            return {at: self.data_of(value, depth + 1, at) for at, (_, value) in self.entries(node).items()}
        if isinstance(node, SequenceNode):
            return [self.data_of(item, depth + 1) for item in node.value]
        text, kind = self.text_of(node, "a value"), kind_of(node)
        # A tag such as !!int may stand before anything, and counts only where the spelling suits it.
        if kind != spelt_kind(text):
            return text
        if kind in ("null", "bool"):
            return None if kind == "null" else text.lower() == "true"
        if kind in ("int", "float") and self.NUMBER.fullmatch(text):
            with suppress(ValueError):
                digits = text.replace("_", "")
                base = 10 if digits.lstrip("+-").isdecimal() else 0
                number = int(digits, base) if kind == "int" else float(digits)
                if abs(number) < (_LARGEST if kind == "int" else math.inf):
                    if str(number) != text and (key in _SHOWN_KEYS or _PADDED.match(text)):
                        self.mistake(node, f"{text} is read as the number {number}; put it in quotes")
                    return number
        return text

    def written(self, node: Node) -> str:
        return self.text[node.start_mark.index : node.end_mark.index]

    def mistake(self, node: Node, cause: str) -> None:
        self.warnings.append(Mistake(located(self.name, line_of(node), cause)))

    def warn(self, node: Node, cause: str) -> None:
        self.warnings.append(located(self.name, line_of(node), cause))

    def _visit(self, node: Node, depth: int = 0) -> None:
        if depth > _DEEPEST:
            raise self.fault(node, f"this is nested more than {_DEEPEST} levels deep, or holds itself")
        self._allowance -= _NODE_PRICE + len(node.value)
        if self._allowance < 0:
            raise self.fault(node, "aliases repeat so much that the file is too large when written out")

    def fault(self, where: Node | int, cause: str) -> TreeOrderError:
        line = where if isinstance(where, int) else line_of(where)
        for number, text in enumerate(self.text.split("\n")[max(line - 2, 0) : line], max(line - 1, 1)):
            if pasted := _PASTED.match(text):
                what = "a Markdown fence; remove it" if "`" in pasted[0] else _NO_BREAK_SPACE
                line, cause = number, f"this line has {what}"
                break
        return TreeOrderError("bad_template", located(self.name, line, cause))

    def _compose(self) -> Node | None:
        try:
            return NodeLoader(self.text).get_single_node()
        except MarkedYAMLError as error:
            mark, start = error.problem_mark, error.context_mark
            if mark and error.problem == "found unexpected ':'" and _NO_VALUE.match(self.text, mark.index):
                self.text = f"{self.text[: mark.index]}: {self.text[mark.index + 1 :]}"
                return self._compose()
            context = f" ({error.context} from line {start.line + 1})" if start else ""
            shown = self.text[(start or mark).index : mark.index + 1] if mark else ""
            advice = _advice(f"{error.problem}{context}", shown.rpartition("\n")[2])
            cause = f"this is not YAML: {error.problem}{context}{advice}"
            raise self.fault(mark.line + 1 if mark else 1, cause) from None
        except ReaderError as error:
            line = self.text.encode().count(b"\n", 0, error.position) + 1
            raise self.fault(line, f"YAML does not allow the character U+{error.character:04X}") from None
        except RecursionError:
            raise self.fault(1, f"the YAML is nested too deeply; {QUOTING}") from None


def _advice(problem: str, line: str) -> str:
    if "flow sequence" in problem:
        return f"; {QUOTING}"
    if "another document" in problem:
        return "; remove this ---"
    if "tab character" in problem or line.endswith("\t"):
        return "; indent with spaces"
    if '"' in line:
        return "; put a text that has quotes or backslashes on the lines below a |"
    if "{" in line or any(word in problem for word in ("mapping values", "alias", "anchor")):
        return "; put a sentence in quotes if it has a colon, or starts with a mark such as { or *"
    return ""
