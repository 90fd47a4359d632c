"""A recipe: everything that decides what a training run makes, read from TOML."""

import tomllib
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, ValidationError, model_validator

from treeorder.errors import TreeOrderError
from treeorder_export.words.recipe import WordsRecipe

RECIPES = Path(__file__).parent / "recipes"
_LONGEST_EXTENDS = 10

Model = TypeVar("Model", bound=BaseModel)
Input = Literal["lemma", "relation", "upos", "feats", "spelling", "size", "hint"]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Source(Settings):
    """Trees from a CoNLL-U file under the data folder, or from the language's phrasebook."""

    path: str | None = None
    pooled: tuple[str, ...] | None = Field(
        default=None, min_length=1, description="Files to split; see `corpus`."
    )
    language: str | None = Field(
        default=None, description="Set for a related language, which teaches order alone."
    )
    generated: int | None = Field(default=None, gt=0)
    name: str = ""
    licence: str = ""
    credit: str = ""
    share: float = Field(
        default=1.0,
        ge=0,
        description="How much of it each epoch sees; 2 is twice, and 0 teaches words alone.",
    )
    last_epoch: int | None = Field(default=None, gt=0, description="Leave it out of later epochs.")
    raised_commas: float = Field(default=0.0, ge=0, le=1, description="Share of sentences; see `commas`.")
    words: bool = Field(default=True, description="Whether inflection learns from it too.")
    parser: bool = Field(default=True, description="False for trees that the bundle's own parser made.")
    checked: bool = Field(default=True, description="False if a model made its lemmas.")

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if sum(origin is not None for origin in (self.path, self.pooled, self.generated)) != 1:
            raise ValueError("give one of path, pooled and generated")
        if self.pooled and self.raised_commas:
            raise ValueError("raised_commas goes with path or generated")
        return self


class Pretrained(Settings):
    """A model on the hub, or in a folder."""

    model: str
    licence: str = ""
    credit: str = ""


class Vectors(Pretrained):
    """Frozen word-piece vectors: the input embeddings of a BERT-like model."""

    cased: bool = False
    dimensions: int = Field(default=192, gt=0)
    most_pieces: int = Field(default=40_000, gt=0)


class Architecture(Settings):
    inputs: tuple[Input, ...] = ("lemma", "relation", "upos", "feats", "spelling", "size", "hint")
    rarest: int = Field(
        default=3, gt=0, description="How often a lemma must occur to get a vector of its own."
    )
    most_lemmas: int = Field(default=20_000, gt=0)
    width: int = Field(default=64, gt=0)
    tree_lstm: bool = Field(default=True, description="False gives a token no context, by either encoder.")
    convolution: bool = Field(
        default=False, description="The encoder of some stored bundles, which fine-tuning keeps."
    )
    tree_width: int = Field(default=48, gt=0)
    attention_layers: int = Field(default=1, ge=0)
    swap_width: int = Field(default=48, gt=0)
    scopes: tuple[Literal["subtree", "sentence"], ...] = ("subtree",)


class Schedule(Settings):
    objective: Literal["cross_entropy", "both", "row", "column", "path"] = "cross_entropy"
    swap_orders: Literal["gold", "predicted", "random"] = "gold"
    optimizer: Literal["adamw", "muon"] = "adamw"
    epochs: int = Field(default=12, gt=0)
    batch_sentences: int = Field(default=32, gt=0)
    learning_rate: float = Field(default=3e-3, gt=0)
    weight_decay: float = Field(default=0.05, ge=0)
    dropout: float = Field(default=0.2, ge=0, lt=1)
    word_dropout: float = Field(default=0.2, ge=0, lt=1)
    without_hints: float = Field(
        default=0.5, ge=0, le=1, description="Share of sentences shown with no hints."
    )
    sparse: float = Field(default=0.2, ge=0, le=1, description="Share shown with tags or features missing.")


class Decoding(Settings):
    swap_gate: float = Field(
        default=0.02, ge=0, le=1, description="Skip swap below this chance of a crossing arc."
    )
    swap_margin: float = Field(default=0.0, description="Log-odds that a swap needs over a shift.")
    well_formed: bool = Field(default=True, description="Decode with the punctuation and head-first rules.")


class ParserSettings(Settings):
    """The small parser that a bundle can hold."""

    vectors: Pretrained | None = Field(
        default=None, description="A BERT-like model, for its input embeddings."
    )
    rows: int = Field(default=24_000, ge=100, description="Words and affixes that get a vector.")
    width: int = Field(default=96, gt=0, description="Of a word's vector.")
    hidden: int = Field(default=128, gt=0, description="Of each direction of a BiLSTM layer.")
    layers: int = Field(default=2, gt=0)
    epochs: int = Field(default=12, gt=0)
    restart: int = Field(
        default=0, ge=0, description="The rate reaches zero after this epoch too, then goes on."
    )
    batch_words: int = Field(default=700, gt=0)
    learning_rate: float = Field(default=4e-3, gt=0)
    dropout: float = Field(default=0.15, ge=0, lt=1)
    slots: float = Field(default=0.3, ge=0, le=1, description="Share of sentences shown with slots.")
    fragments: float = Field(
        default=0.3, ge=0, description="Labels, commands and other fragments made for each sentence."
    )
    shares: dict[str, NonNegativeFloat] = Field(
        default={}, description="By a source's first file, in place of its own share; 0 leaves it out."
    )


class Reranking(Settings):
    """The model that `rerank` asks for a second opinion."""

    encoder: Pretrained = Field(description="A BERT-like model that knows the language. It is fine-tuned.")
    teacher: Pretrained | None = Field(default=None, description="A GPT-like model, to grade the orders.")
    sentences: int = Field(
        default=50_000, gt=0, description="The most to learn from; doubtful ones go first."
    )
    taught: float = Field(default=0.25, gt=0, le=1, description="The share of them that the teacher grades.")
    epochs: int = Field(default=1, gt=0)
    learning_rate: float = Field(default=1.5e-4, gt=0)
    bfloat16: bool = Field(default=False, description="Twice as quick, on a processor that has it.")
    below: float = Field(default=0.9, ge=0, le=1, description="Rerank if the best order's chance is lower.")
    orders: int = Field(default=8, ge=2, le=20, description="The most orders that it compares.")
    margin: float = Field(
        default=10.0, gt=0, description="How much dearer than the best they may be, in nats."
    )
    pieces: int = Field(default=200, gt=0, description="The most word pieces in all, which bounds its time.")
    weight: float = Field(default=2.0, ge=0, description="Of its score, against the scorer's.")


class Recipe(Settings):
    name: str = Field(pattern=r"^\w[\w.-]*$")
    language: str = Field(pattern=r"^[a-z]{2,8}$")
    seed: int = Field(default=1, ge=0)
    start: str | None = Field(default=None, description="Fine-tune this embedded language, or this bundle.")
    pretrain: str | None = Field(
        default=None, description="Train this recipe first, and fine-tune its bundle."
    )
    train: tuple[Source, ...] = Field(min_length=1)
    dev: Source
    conversation: tuple[Source, ...] = Field(
        default=(), description="Held-out dialog. It is scored too, and `confidence` is fitted to it."
    )
    lemmas: str | None = Field(default=None, description="A treebank that mends unchecked files' lemmas.")
    vectors: Vectors | None = None
    model: Architecture = Architecture()
    training: Schedule = Schedule()
    decoding: Decoding = Decoding()
    reranker: Reranking | None = None
    words: WordsRecipe | None = None
    parser: ParserSettings | None = Field(default=None, description="Read only with `train --parser`.")

    @model_validator(mode="after")
    def _can_write_for_the_teacher(self) -> Self:
        if self.reranker and self.reranker.teacher and not (self.words or self.start or self.pretrain):
            raise ValueError("the reranker's teacher reads finished sentences, so add a [words] table")
        return self


def load_recipe(name: str, changes: dict[str, Any] | None = None) -> Recipe:
    """`name` is a TOML file, or a recipe of this package such as `en` or `paper/en_ewt`."""
    return checked(Recipe, merge(read_toml(name, RECIPES), changes or {}), name)


def read_toml(name: str, built_in: Path, depth: int = 0) -> dict[str, Any]:
    """A file's settings, over those of the one that its `extends` names."""
    path = Path(name) if Path(name).is_file() else built_in / f"{name}.toml"
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError:
        known = sorted(p.relative_to(built_in).with_suffix("").as_posix() for p in built_in.rglob("*.toml"))
        raise TreeOrderError(
            "bad_recipe", f"{name} is neither a file nor one of {', '.join(known)}"
        ) from None
    except ValueError as error:
        raise TreeOrderError("bad_recipe", f"{path}: {error}") from None
    if "extends" not in settings:
        return settings
    if depth > _LONGEST_EXTENDS:
        raise TreeOrderError("bad_recipe", f"{path} extends itself")
    parent = str(settings.pop("extends"))
    beside = path.parent / parent
    return merge(read_toml(str(beside) if beside.is_file() else parent, built_in, depth + 1), settings)


def merge(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; any other value replaces."""
    return base | {
        key: merge(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }


def checked(kind: type[Model], settings: dict[str, Any], name: str) -> Model:
    try:
        return kind.model_validate(settings)
    except ValidationError as error:
        causes = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise TreeOrderError("bad_recipe", f"{name}: {causes}") from None
