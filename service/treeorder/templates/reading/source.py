"""A file's text, and one variant of a template as its file has it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from treeorder.errors import TreeOrderError
from treeorder.readers.files import open_lines

# What a reply may carry beside its text, with slots in it.
FILLED_FIELDS = ("buttons", "quick_replies", "image", "attachment", "elements", "custom")


class File(NamedTuple):
    name: str
    text: str


def read_file(path: str | Path) -> File:
    try:
        with open_lines(Path(path)) as lines:
            return File(str(path), "".join(lines))
    except TreeOrderError as error:
        raise TreeOrderError("bad_template", f"{path}: {error}") from None


class Mistake(str):
    """A warning about what no author would mean. The file still opens, but `treeorder check` fails."""

    __slots__ = ()


class Condition(Protocol):
    @property
    def names(self) -> tuple[str, ...]:
        """The slots that it reads."""

    def holds(self, slots: Mapping[str, object], locale: str) -> bool: ...

    def trials(self, locale: str) -> dict[str, list[Any]]:
        """For each slot that it reads, values among which some meet it."""


class Source(NamedTuple):
    """`locale` is the text's tag, such as `en-GB`. `written` is how the file spells `text`, from `line` on.

    A Rasa variation is listed once more for each language code that its response is translated into.
    That code is `listed_under`, and the copy is `untranslated` if this variation lacks it.
    """

    file: str
    line: int
    name: str
    locale: str
    text: str
    written: str = ""
    fields: Mapping[str, Any] = {}
    conditions: tuple[Condition, ...] = ()
    channel: str | None = None
    options: Mapping[str, Any] = {}
    listed_under: str = ""
    untranslated: bool = False

    @property
    def language(self) -> str:
        return self.locale.partition("-")[0]

    def remark(self, cause: str, at: int = 0) -> str:
        """About an offset into `text`. YAML folds lines but keeps brackets, so those are counted."""
        mark = self.text[at] if self.text[at : at + 1] in ("{", "}") else "["
        before = mark.join(self.written.split(mark)[: self.text.count(mark, 0, at + 1)])
        return located(self.file, self.line + before.count("\n"), f"{self.name}: {cause}")

    def mistake(self, cause: str, at: int = 0) -> Mistake:
        return Mistake(self.remark(cause, at))

    def fault(self, cause: str, at: int = 0) -> TreeOrderError:
        return TreeOrderError("bad_template", self.remark(cause, at))


def located(file: str, line: int, cause: str) -> str:
    """Templates from a program have no file, and so no line to name."""
    return f"{file}: line {line}: {cause}" if file else cause
