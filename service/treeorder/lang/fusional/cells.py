"""The cells of German and Russian paradigms, such as "NOUN|Case=Gen|Gender=Fem|Number=Sing"."""

from functools import lru_cache

from treeorder.grammar.features import SURE, Agreement
from treeorder.words.sentence import Draft

GENDERS = ("Masc", "Fem", "Neut")
# A form, and whether it is sure.
Found = tuple[str | None, bool]


def column(agreement: Agreement) -> int:
    """Returns the column of a declension table: masculine, feminine, neuter or plural."""
    return 3 if agreement.number == "Plur" else GENDERS.index(agreement.gender or "Masc")


def cell_of(tag: str, agreement: Agreement) -> str:
    case, gender, number = agreement[:3]
    return f"{tag}|Case={case or 'Nom'}|Gender={gender or 'Neut'}|Number={number or 'Sing'}"


class Cell(dict[str, str]):
    """A cell's features by name, with its part of speech, and those that agree as an `Agreement`."""

    def __init__(self, written: str) -> None:
        self.tag, *pairs = written.split("|")
        super().__init__(pair.split("=") for pair in pairs)
        get, animate = self.get, self.get("Animacy") == "Anim"
        own = get("Case", "Nom"), get("Gender", "Masc"), get("Number", "Sing"), get("Person", "3")
        self.agreement = Agreement(*own, animate, variant=get("Declension", ""))


features_of = lru_cache(maxsize=512)(Cell)


def open_spelt_counts(draft: Draft) -> None:
    """A count may come spelt before its case is known, with its digits as the lemma."""
    for index, token in enumerate(draft.tokens):
        is_spelt = token.literal and token.lemma.isdecimal() and token.literal.replace(" ", "").isalpha()
        if is_spelt and draft.relations[index] == "nummod":
            draft.keys[index] = draft.words[index].lower()


def warn_of_gender(draft: Draft, agreement: Agreement) -> None:
    """Warns of a guessed gender only in the singular, since plurals show none."""
    if agreement.guessed != SURE and agreement.number == "Sing":
        draft.warn_guessed_gender(agreement.guessed, agreement.gender)
