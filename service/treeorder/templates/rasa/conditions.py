"""Rasa's two kinds of condition: a slot's value, and a predicate such as `slots.age < 18 and slots.alone`.

Predicates follow pypred, which Rasa uses. That library is not kept up, and writes files when it is called.
"""

import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from jinja2 import TemplateSyntaxError

from treeorder.errors import quote
from treeorder.templates.conditions import Equals, Trials
from treeorder.templates.markup import interleave
from treeorder.templates.rasa.sandbox import render, variables_of

# It stands for a value that Jinja has printed, with its number, so that no value is read as syntax.
_VALUE = re.compile("\ufdd2([0-9]+)\ufdd2")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_TOKEN = re.compile(rf"""#.*|({_NUMBER.pattern}|[\w.:;\ufdd2-]+|"[^"]*"|'[^']*'|[<>!=]=|\S)""")
_OPERAND = re.compile("""[\\w.:;\ufdd2-]|["'].""", re.DOTALL)
_SLOT = re.compile(r"""\bslots(?:(?:\[|\.get\()\s*["']|\.)([\w-]+)""")
_JINJA_MARK = re.compile(r"\{[{%#]")


class _Nothing:
    """`undefined` is what a name with no value gives. `empty` also equals whatever has no length."""

    def __bool__(self) -> bool:
        return False


_UNDEFINED, _EMPTY = _Nothing(), _Nothing()
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": _UNDEFINED, "empty": _EMPTY}


class _Scope(NamedTuple):
    slots: Mapping[str, object]
    printed: list[str]

    def filled(self, text: str, change: Callable[[str], str] = str) -> str:
        return _VALUE.sub(lambda value: change(self.printed[int(value[1])]), text)


_Term = Callable[[_Scope], Any]


class SlotIs(Equals):
    """For Rasa, strings compare without case, but "0" is not 0, "true" is not true, and "" is not null."""

    def holds(self, slots: Mapping[str, object], locale: str) -> bool:
        sent = slots.get(self.slot)
        if isinstance(sent, str) and isinstance(self.value, str):
            return sent.casefold() == self.value.casefold()
        return bool(sent == self.value)


class Predicate(NamedTuple):
    """Jinja renders it first. One that fails in any way is false."""

    written: str

    @property
    def names(self) -> tuple[str, ...]:
        """Jinja may work out a slot's name, so it reads all the `slots`."""
        return (*_SLOT.findall(self.written), *["slots"] * bool(_JINJA_MARK.search(self.written)))

    def holds(self, slots: Mapping[str, object], locale: str) -> bool:
        with suppress(Exception):
            text, printed = self.written, list[str]()
            if _JINJA_MARK.search(text):
                texts, printed = render(text, {"slots": slots})
                text = interleave(texts, (f"\ufdd2{at}\ufdd2" for at in range(len(printed))))
            return bool(_parse(text)(_Scope(slots, printed)))
        return False

    def trials(self, locale: str) -> Trials:
        tokens = _TOKEN.findall(self.written)
        numbers = [float(token) + step for step in (0, 1, -1) for token in tokens if _NUMBER.fullmatch(token)]
        texts = [token[1:-1] for token in tokens if token[1:] and token[0] in "'\""]
        whole = [int(each) if each.is_integer() else each for each in numbers]
        return {name: [*texts, *whole, True, False, "x", None] for name in _SLOT.findall(self.written)}

    def fault(self) -> str:
        """What is wrong with it whatever the slots are, or ""."""
        try:
            if _JINJA_MARK.search(self.written):
                variables_of(self.written)
                return ""
            _parse(self.written)
        except (TemplateSyntaxError, ValueError, re.error, RecursionError) as error:
            return f"never holds, since it cannot be read: {error}"
        for token in _TOKEN.findall(self.written):
            is_name = token[:1].isalpha() and token.lower() not in (*_CONSTANTS, *_KEYWORDS)
            if is_name and token.partition(".")[0] != "slots":
                return f"has {quote(token)}, which is undefined; write slots.NAME, or a text in quotes"
        return ""


def _equal(left: Any, right: Any) -> bool:
    if isinstance(left, _Nothing) and isinstance(right, _Nothing):
        return True
    other = right if left is _EMPTY else left if right is _EMPTY else None
    return not other if hasattr(other, "__len__") else bool(left == right)


def _ordered(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    return lambda *both: not any(isinstance(each, _Nothing) for each in both) and compare(*both)


_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    **dict.fromkeys(("=", "==", "is"), _equal),
    "!=": lambda left, right: (left is _UNDEFINED and right is _EMPTY) or not _equal(left, right),
    "<": _ordered(operator.lt),
    "<=": _ordered(operator.le),
    ">": _ordered(operator.gt),
    ">=": _ordered(operator.ge),
}
_KEYWORDS = ("and", "or", "not", "is", "contains", "matches")


@lru_cache(4096)
def _parse(text: str) -> _Term:
    tokens = [token for token in reversed(_TOKEN.findall(text)) if token]
    term = _expression(tokens)
    if tokens:
        raise ValueError(f"{quote(tokens[-1])} is unexpected")
    return term


def _take(tokens: list[str], *wanted: str) -> str:
    """The next token in lower case, if it is a wanted one. The list has the last token first."""
    return tokens.pop().lower() if tokens and tokens[-1].lower() in wanted else ""


def _expression(tokens: list[str]) -> _Term:
    """`and` and `or` rank alike, and group from the right: `a and b or c` is `a and (b or c)`."""
    left = _negation(tokens)
    if not (conjunction := _take(tokens, "and", "or")):
        return left
    right, combine = _expression(tokens), all if conjunction == "and" else any
    return lambda scope: combine(term(scope) for term in (left, right))


def _negation(tokens: list[str]) -> _Term:
    if _take(tokens, "not"):
        term = _negation(tokens)
        return lambda scope: not term(scope)
    left = _factor(tokens)
    if _take(tokens, "matches"):
        pattern = tokens.pop().strip("'\"") if tokens else "("
        re.compile(pattern)
        return lambda scope: (
            isinstance(text := left(scope), str) and bool(re.search(scope.filled(pattern, re.escape), text))
        )
    if _take(tokens, "contains"):
        if tokens and tokens[-1].lower() in ("{", "empty", "undefined"):
            raise ValueError("contains takes one value")
        item = _factor(tokens)
        return lambda scope: hasattr(whole := left(scope), "__contains__") and item(scope) in whole
    if not (name := _take(tokens, *_OPERATORS)):
        return left
    compare = _OPERATORS["!=" if name == "is" and _take(tokens, "not") else name]
    right = _factor(tokens)
    return lambda scope: compare(left(scope), right(scope))


def _factor(tokens: list[str]) -> _Term:
    if _take(tokens, "("):
        term = _expression(tokens)
        if not _take(tokens, ")"):
            raise ValueError("a ) is missing")
        return term
    if _take(tokens, "{"):
        items = []
        while not _take(tokens, "}"):
            items.append(_factor(tokens))
        return lambda scope: frozenset(item(scope) for item in items)
    if not tokens or not _OPERAND.match(tokens[-1]) or tokens[-1].lower() in _KEYWORDS:
        raise ValueError(f"{quote(tokens[-1])} is unexpected" if tokens else "it ends too soon")
    token = tokens.pop()
    return lambda scope: _operand(token, scope)


def _operand(token: str, scope: _Scope) -> Any:
    if token[0] in "'\"":
        return scope.filled(token[1:-1])
    text = scope.filled(token)
    if _NUMBER.fullmatch(text):
        return float(text)
    if text.lower() in _CONSTANTS:
        return _CONSTANTS[text.lower()]
    if _VALUE.match(token):
        return _UNDEFINED if text == "None" else text.strip('"')  # As the filter tojson leaves it.
    value: Any = {"slots": scope.slots}
    for part in token.split("."):
        if (key := scope.filled(part)) not in value:
            return _UNDEFINED
        value = value[key]
    return value
