"""The shape of a request, for validation and for the OpenAPI schema."""

from typing import Annotated, Any, NotRequired

from pydantic import (
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    GetPydanticSchema,
    StringConstraints,
    WithJsonSchema,
    with_config,
)
from typing_extensions import TypedDict

from treeorder.tree.options import Options

_CLOSED = ConfigDict(extra="forbid", strict=True)
LARGEST_ID = 2**63 - 1
LONGEST_LABEL, LONGEST_FEATURES = 100, 1000


def one_of(title: str) -> GetPydanticSchema:
    """Marks a union whose members never overlap. Generated clients merge those of an `anyOf` into one."""

    def describe(core: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"title": title, "oneOf": handler(core)["anyOf"]}

    return GetPydanticSchema(get_pydantic_json_schema=describe)


_IN_TURN = Field(union_mode="left_to_right")

Id = Annotated[
    Annotated[int, Field(ge=1, le=LARGEST_ID)]
    | Annotated[str, StringConstraints(pattern=r"^0{0,18}[1-9][0-9]{0,17}$")],
    _IN_TURN,
    one_of("Id"),
]
Head = Annotated[
    Annotated[int, Field(ge=0, le=LARGEST_ID)] | Annotated[str, StringConstraints(pattern=r"^[0-9]{1,18}$")],
    _IN_TURN,
    one_of("Head"),
]
_Constraint = Annotated[list[Id], Field(min_length=2, max_length=2, strict=False)]
Text = Annotated[str, StringConstraints(min_length=1)]
Label = Annotated[str, StringConstraints(max_length=LONGEST_LABEL)]
_FeatureValue = Annotated[Label | Annotated[int, Field(gt=-10_000, lt=10_000)], _IN_TURN]
# Inside a union, generated clients empty an object that names no key, and cannot build a map of unions.
_OPEN_OBJECT = {
    "title": "FeatureObject",
    "type": "object",
    "properties": {"lin": {"title": "OrderHint", "oneOf": [{"type": "string"}, {"type": "integer"}]}},
    "additionalProperties": True,
}
_FeatureObject = Annotated[dict[Label, _FeatureValue | None], WithJsonSchema(_OPEN_OBJECT)]
Feats = Annotated[
    Annotated[str, StringConstraints(max_length=LONGEST_FEATURES)] | _FeatureObject, _IN_TURN, one_of("Feats")
]


class _TokenFields(TypedDict, total=False):
    lemma: Annotated[Text | None, Field(description="The dictionary form. Needed unless `literal` is given.")]
    literal: Annotated[Text | None, Field(description="A slot value, which comes out byte for byte.")]
    deprel: Annotated[Label | None, Field(description="The UD relation to the head. Optional on the root.")]
    upos: Label | None
    feats: Annotated[Feats | None, Field(description="An object, or a CoNLL-U string such as `Tense=Past`.")]
    xpos: Label | None
    form: Annotated[Any, Field(description="Ignored, with a warning, unless the lemma is `_`.")]
    deps: Annotated[Any, Field(description="Ignored.")]
    misc: Annotated[Any, Field(description="Ignored.")]


class ParserFields(TypedDict, total=False):
    text: Annotated[Any, Field(description="Comes out as it is written if there is no lemma.")]
    expanded: Annotated[Any, Field(description="The words of a multiword token.")]
    upostag: Any
    xpostag: Any
    start_char: Any
    end_char: Any
    span: Any
    dspan: Any
    ner: Any
    multi_ner: Any
    manual_expansion: Any
    coref_chains: Any
    morphemes: Any
    line_number: Any


@with_config(_CLOSED)
class TokenRow(_TokenFields, ParserFields):
    """A word and the id of its head, which is 0 on the root.

    Or a row from Stanza, Trankit or the `conllu` package. One whose id is a range or a decimal is no word.
    """

    id: Annotated[int | str | list[int], one_of("RowId")]
    head: NotRequired[Head | None]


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

    tokens: Annotated[list[FlatToken], Field(fail_fast=True)] | None = None

    language: Label | None = None
    """Default `en`."""

    constraints: Annotated[list[_Constraint], Field(fail_fast=True)] | None = None
    """`[a, b]`: token a comes before token b."""


class RequestBody(FlatRequest):
    """One tree, as `tokens` or as `tree`, and the options."""

    tokens: list[TokenRow] | None = None  # type: ignore[assignment]
    """The tree as a flat list, in any order."""

    tree: Annotated[NestedToken | str, one_of("Tree")] | None = None
    """Nested tokens, or brackets."""
