"""The shape of a request, for validation and for the OpenAPI schema."""

from typing import Annotated, Any, NotRequired

from pydantic import ConfigDict, Field, StringConstraints, with_config
from typing_extensions import TypedDict

from treeorder.tree.options import Options

_CLOSED = ConfigDict(extra="forbid", strict=True)
_LARGEST_ID = 2**63 - 1

Id = Annotated[
    Annotated[int, Field(ge=1, le=_LARGEST_ID)]
    | Annotated[str, StringConstraints(pattern=r"^0{0,18}[1-9][0-9]{0,17}$")],
    Field(union_mode="left_to_right"),
]
Head = Annotated[
    Annotated[int, Field(ge=0, le=_LARGEST_ID)] | Annotated[str, StringConstraints(pattern=r"^[0-9]{1,18}$")],
    Field(union_mode="left_to_right"),
]
Text = Annotated[str, StringConstraints(min_length=1)]
Label = Annotated[str, StringConstraints(max_length=100)]
Feats = Annotated[
    Annotated[str, StringConstraints(max_length=1000)]
    | dict[
        Label,
        Annotated[Label | Annotated[int, Field(gt=-10_000, lt=10_000)], Field(union_mode="left_to_right")],
    ],
    Field(union_mode="left_to_right"),
]


class _TokenFields(TypedDict, total=False):
    lemma: Annotated[Text | None, Field(description="The dictionary form. Needed unless `literal` is given.")]
    literal: Annotated[Text | None, Field(description="A slot value, which comes out byte for byte.")]
    deprel: Annotated[Label | None, Field(description="The UD relation to the head. Optional on the root.")]
    upos: Label | None
    feats: Annotated[Feats | None, Field(description="An object, or a CoNLL-U string such as `Tense=Past`.")]
    xpos: Label | None
    form: Annotated[Any, Field(description="Ignored, with a warning: use `literal`.")]
    deps: Annotated[Any, Field(description="Ignored.")]
    misc: Annotated[Any, Field(description="Ignored.")]


@with_config(_CLOSED)
class FlatToken(_TokenFields):
    """A token that points to its head; head 0 marks the root."""

    id: Id
    head: Head


@with_config(_CLOSED)
class NestedToken(_TokenFields):
    """A token that holds its dependents. Either every node has an `id` or none does."""

    id: NotRequired[Id]
    children: NotRequired[list["NestedToken"] | None]


class FlatRequest(Options):
    """A request once a nested `tree` has been turned into `tokens`."""

    tokens: list[FlatToken] | None = None
    """The tree as a flat list, in any order."""

    language: Label | None = None
    """Default `en`."""

    constraints: list[Annotated[list[Id], Field(min_length=2, max_length=2, strict=False)]] | None = None
    """`[a, b]`: token a comes before token b."""


class RequestBody(FlatRequest):
    """One tree, as `tokens` or as `tree`, and the options."""

    tree: NestedToken | str | None = None
    """Nested tokens, or brackets."""
