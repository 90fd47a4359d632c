"""A German or Russian noun phrase that comes as one text."""

from typing import NamedTuple

from treeorder.grammar.phrases import PhraseReading
from treeorder.lang.fusional.cells import GENDERS
from treeorder.lang.fusional.lexicon import Lexeme
from treeorder.words.edits import match_case


class NounPhrase(NamedTuple):
    """`text[start:end]` is the head. `number` is "" where its form does not show it: "Zimmer".

    `modifiers` has the span and the entry of each other word that agrees, if the lexicon declines those.
    """

    text: str
    start: int
    end: int
    noun: Lexeme | None = None
    number: str = ""
    modifiers: tuple[tuple[int, int, Lexeme], ...] = ()

    @property
    def gender(self) -> str:
        return self.noun.tag_among(GENDERS) if self.noun else ""

    @property
    def known(self) -> bool:
        return self.noun is not None and not self.noun.guessed

    @property
    def animate(self) -> bool:
        return self.noun is not None and "Anim" in self.noun.tags

    def reading(self) -> PhraseReading:
        is_common = self.noun is not None and not self.noun.guessed and "PROPN" not in self.noun.tags
        return PhraseReading(self.start, self.end, self.number, self.gender, is_common)

    def spelt_as_head(self, form: str) -> str:
        """Returns a form with the head's capitals, part by part: "Bio-Äpfel", "Ростова-на-Дону"."""
        written = self.text[self.start : self.end]
        if "-" in form and form.count("-") == written.count("-"):
            return "-".join(map(match_case, form.split("-"), written.split("-")))
        return match_case(form, written)
