"""A baseline's recipe: an ordinary one with a `[baseline]` table."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from treeorder_export.recipe import RECIPES, Recipe, Settings, checked, merge, read_toml

_BRACKET_INPUTS = ("lemma", "relation", "spelling")


class Baseline(Settings):
    kind: Literal["seq2seq", "tree2seq", "copy", "beam"]
    hidden: int = Field(96, gt=0, multiple_of=2, description="The width of the decoder's LSTM.")
    beam: int = Field(5, gt=0)
    guided: bool = Field(True, description="Teach attention its alignment; see `seq2seq`.")
    curve_sentences: int = Field(300, gt=0, description="Dev sentences to decode after each epoch.")


class BaselineRecipe(Recipe):
    baseline: Baseline

    @property
    def serialized(self) -> bool:
        return self.baseline.kind != "beam"

    @model_validator(mode="after")
    def _uses_all_that_it_sets(self) -> Self:
        for key in ("start", "pretrain", "vectors", "words"):
            if getattr(self, key) is not None:
                raise ValueError(f"a baseline learns order alone, from nothing, so it takes no {key}")
        if any(source.share != 1 or source.last_epoch for source in self.train):
            raise ValueError("a baseline sees every source once an epoch, so none takes share or last_epoch")
        if self.serialized and not set(self.model.inputs) <= set(_BRACKET_INPUTS):
            raise ValueError(
                f"a bracketed tree holds no other model.inputs than {', '.join(_BRACKET_INPUTS)}"
            )
        return self


def names_a_baseline(name: str) -> bool:
    return "baseline" in read_toml(name, RECIPES)


def load_baseline_recipe(name: str, changes: dict[str, Any] | None = None) -> BaselineRecipe:
    return checked(BaselineRecipe, merge(read_toml(name, RECIPES), changes or {}), name)
