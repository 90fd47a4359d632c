"""The `[words]` table of a recipe."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WordsRecipe:
    # False for comparisons with published work, which saw the treebank alone.
    outside_lexicons: bool = True
    # German and Russian: pack the lexicon afresh from its sources, rather than copy the embedded one.
    repack_lexicon: bool = False
    # Where npm put the sources that are npm packages.
    node_modules: str = "node_modules"
    guesser_steps: int = 2000
    guesser_width: int = 128
    # A rarer edit is an irregular form, which belongs in the lexicon.
    fewest_lemmas_an_edit: int = 2
    contraction_penalty: float = 3.0

    def __post_init__(self) -> None:
        for name in ("outside_lexicons", "repack_lexicon"):
            if not isinstance(getattr(self, name), bool):
                raise ValueError(f"{name} is {getattr(self, name)!r}, not true or false")
        for name in ("guesser_steps", "guesser_width", "fewest_lemmas_an_edit"):
            value = getattr(self, name)
            if type(value) is not int or value < 1:
                raise ValueError(f"{name} is {value!r}, not a whole number of 1 or more")
        if type(self.contraction_penalty) not in (int, float) or not self.contraction_penalty > 0:
            raise ValueError(f"contraction_penalty is {self.contraction_penalty!r}, not a number above 0")
