"""A harvest recipe: the parser to train, the text to parse and the trees to keep, read from TOML."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from treeorder_export.recipe import Pretrained, Settings, checked, read_toml


class ParserRecipe(Settings):
    encoder: str | None = Field(None, description="A model on the hub or in a folder; else the small one.")
    vectors: Pretrained | None = Field(None, description="For the small encoder.")
    train: str | Annotated[tuple[str, ...], Field(min_length=1)]
    dev: str
    seed: int = 1
    epochs: int | None = Field(None, gt=0, description="By default 3, or 12 for the small encoder.")
    batch_words: int = Field(400, gt=0)
    encoder_rate: float = Field(3e-4, gt=0)
    head_rate: float = Field(2e-3, gt=0)

    @model_validator(mode="after")
    def _has_one_encoder(self) -> Self:
        if self.encoder and self.vectors:
            raise ValueError("vectors go with the small encoder; leave out one of encoder and vectors")
        return self


class BundledParser(Settings):
    """The parser that a bundle holds. It needs no training."""

    model: str = Field(description="An embedded language, or a bundle's folder.")
    dev: str


def _read_parser(settings: object) -> object:
    """Choosing the kind first keeps an error to the keys that the recipe has."""
    if not isinstance(settings, dict):
        return settings
    return (BundledParser if "model" in settings else ParserRecipe).model_validate(settings)


class Selection(Settings):
    share: float = Field(default=0.8, gt=0, le=1, description="Of dev sentences, to be trusted.")
    shortest: int = Field(default=3, gt=0)
    longest: int = Field(default=60, gt=0, le=500)
    quantise: bool = Field(default=True, description="Parse with 8-bit weights.")


class Corpus(Settings):
    name: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]*$")
    licence: str = Field(min_length=1)
    credit: str = Field(min_length=1)
    files: tuple[str, ...] = Field(min_length=1, description="Glob patterns under the text folder.")
    without: tuple[str, ...] = Field((), description="Glob patterns of files to leave out.")
    format: Literal["text", "html", "json", "tagged", "gettext", "tokenised"] = Field(
        "text", description="`tagged` is word_TAG, `gettext` a .mo file, and `tokenised` has spaced marks."
    )
    passage: re.Pattern[str] | None = Field(None, description="What to take of a file, if not paragraphs.")
    keys: tuple[str, ...] = Field((), description="In JSON, the keys under which the prose lies.")
    ignore: re.Pattern[str] | None = Field(None, description="Markup to delete from each passage.")
    most_words: int = Field(300_000, gt=0)

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        if (self.format == "json") != bool(self.keys):
            raise ValueError("keys go with the json format, and it needs them")
        if self.passage and self.format == "gettext":
            raise ValueError("passage does not go with the gettext format")
        if self.passage and self.passage.groups > 1:
            raise ValueError("passage may have one group at most")
        if any(not pattern or Path(pattern).is_absolute() for pattern in (*self.files, *self.without)):
            raise ValueError("files are relative to the text folder")
        return self


class HarvestRecipe(Settings):
    language: str = Field("en", pattern=r"^[a-z]{2,8}$")
    parser: Annotated[ParserRecipe | BundledParser, BeforeValidator(_read_parser)]
    keep: Selection = Selection()
    corpus: tuple[Corpus, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if len({corpus.name for corpus in self.corpus}) < len(self.corpus):
            raise ValueError("two corpora have the same name")
        return self


def load_recipe(name: str) -> HarvestRecipe:
    """`name` is a TOML file, or a language that has a recipe in this package."""
    return checked(HarvestRecipe, read_toml(name, Path(__file__).parent), name)
