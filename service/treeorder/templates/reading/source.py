"""One variant of a template, as its file has it."""

from typing import Any, NamedTuple

from treeorder.errors import TreeOrderError

# What a reply may carry beside its text. Slots are filled in these,
FILLED_FIELDS = ("buttons", "quick_replies", "image", "attachment", "elements", "custom")
# and these go to Rasa's channels as they are.
KEPT_FIELDS = ("id", "button_type", "metadata")


class Condition(NamedTuple):
    """An `exact` one is Rasa's, for which "0" is not 0, and a blank is not null."""

    slot: str
    value: Any
    exact: bool = False


class Source(NamedTuple):
    """`locale` is a tag such as `en-GB`. `written` is how the file spells `text`, from line `line` on."""

    file: str
    line: int
    name: str
    locale: str
    text: str
    written: str
    fields: dict[str, Any]
    conditions: tuple[Condition, ...]
    channel: str | None
    options: dict[str, Any]

    @property
    def language(self) -> str:
        return self.locale.partition("-")[0]

    def remark(self, cause: str, at: int = 0) -> str:
        """About an offset into `text`. YAML folds lines but keeps brackets, so those are counted."""
        mark = self.text[at] if self.text[at : at + 1] in ("{", "}") else "["
        before = mark.join(self.written.split(mark)[: self.text.count(mark, 0, at + 1)])
        line = self.line + before.count("\n")
        return f"{self.file}: line {line}: {self.name}: {cause}"

    def fault(self, cause: str, at: int = 0) -> TreeOrderError:
        return TreeOrderError("bad_template", self.remark(cause, at))
