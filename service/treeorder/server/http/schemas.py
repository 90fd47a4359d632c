"""The shapes of responses, for the OpenAPI schema. Tests hold them to what the server really sends."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from treeorder.tree.schema import RequestBody, one_of

Offset = Annotated[int, Field(ge=0, description="In code points of `text`; `end` is exclusive.")]


class Word(TypedDict):
    """One token, and its place in the text."""

    id: int
    word: str
    start: Offset
    end: Offset


class Alternative(TypedDict):
    order: Annotated[list[int], Field(description="Token ids, first word first.")]
    text: str
    tokens: list[Word]
    confidence: Annotated[
        float | None, Field(ge=0, le=1, description="The chance that a writer would choose this order.")
    ]


class Problem(TypedDict):
    code: Annotated[str, Field(description="Stable. Expect new codes in later releases.")]
    message: str
    token: Annotated[int | None, Field(description="The id of the token at fault, if there is one.")]


class Sentence(Alternative):
    """Expect new fields in later releases."""

    alternatives: list[Alternative]
    fallback: Literal["unsatisfiable", "timeout"] | None
    violated: Annotated[list[list[int]], Field(description="The constraints that the order breaks.")]
    added: Annotated[list[int], Field(description="The ids of the words that `complete` added.")]
    warnings: list[Problem]
    model: str
    elapsed_ms: float


class RichFields(TypedDict, total=False):
    buttons: list[dict[str, Any]]
    quick_replies: list[dict[str, Any]]
    image: str
    attachment: dict[str, Any]
    elements: list[dict[str, Any]]
    custom: dict[str, Any]
    id: str
    button_type: str
    allow_interruptions: bool
    metadata: Any


class TemplateReply(Sentence, RichFields):
    """With the fields that the variant has beside its text. A sentence template's `confidence` is null."""


class RasaRequest(TypedDict, total=False):
    """What Rasa posts. Other keys are ignored."""

    response: Annotated[str | None, Field(description="The template's name.")]
    template: Annotated[str | None, Field(description="Rasa 2's word for `response`.")]
    id: Annotated[str | None, Field(description="The variation that Rasa has chosen, if it has an id.")]
    arguments: Annotated[dict[str, Any] | None, Field(description="Slot values that outrank the tracker's.")]
    tracker: Annotated[dict[str, Any] | None, Field(description="Its `slots` fill the template.")]
    channel: Annotated[dict[str, Any] | None, Field(description="Its `name` chooses among variations.")]


class RasaReply(RichFields):
    text: str
    error: NotRequired[Annotated[Problem, Field(description="Why `text` is the fallback sentence.")]]


class Failure(TypedDict):
    error: Problem


@with_config(ConfigDict(extra="forbid"))
class BatchRequest(TypedDict):
    """A bad item gets its own error, and spoils no other."""

    requests: list[RequestBody]


class BatchResults(TypedDict):
    results: list[Annotated[Sentence | Failure, one_of("BatchResult")]]


class Status(TypedDict):
    status: str


class Reload(TypedDict):
    """The state of the templates, the Rasa domain and the lexicon."""

    generation: Annotated[int, Field(description="Counts the sets loaded. 0 on a server with no such files.")]
    loaded_at: str | None
    error: Annotated[str | None, Field(description="Why the last reload was refused, with file and line.")]
    warnings: Annotated[list[str], Field(description="About the set in service.")]


class Info(TypedDict):
    version: str
    languages: list[str]
    models: Annotated[
        dict[str, dict[str, Any]],
        Field(description="Each language's manifest. Its `quality` has the scores and the `preview` mark."),
    ]
    templates: Annotated[
        dict[str, dict[str, list[str]]], Field(description="Each template's `languages` and `slots`.")
    ]
    reload: Reload
    limits: dict[str, int]
    workers: int
    queue_size: int


def errors(meanings: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Failure, "description": meaning} for status, meaning in meanings.items()}
