"""The cells of Romance paradigms. Few and fully specified, so a small treebank fills many of them."""

from treeorder.grammar.features import Agreement

# The variant of one person whose verbs are plural: "vous êtes prête".
POLITE = "Polite"
PRESENT, IMPERFECT, PRETERITE, FUTURE, PLUPERFECT = (
    f"Mood=Ind|Tense={tense}" for tense in ("Pres", "Imp", "Past", "Fut", "Pqp")
)
SUBJUNCTIVE, PAST_SUBJUNCTIVE, FUTURE_SUBJUNCTIVE = (f"Mood=Sub|Tense={t}" for t in ("Pres", "Imp", "Fut"))
CONDITIONAL, IMPERATIVE = "Mood=Cnd", "Mood=Imp"
INFINITIVE, GERUND, PARTICIPLE = "VerbForm=Inf", "VerbForm=Ger", "Tense=Past|VerbForm=Part"
FINITE = (
    *(PRESENT, IMPERFECT, PRETERITE, FUTURE, PLUPERFECT),
    *(SUBJUNCTIVE, PAST_SUBJUNCTIVE, FUTURE_SUBJUNCTIVE, CONDITIONAL, IMPERATIVE),
)
# In these tenses the stress falls on the stem, but for "we" and the plural "you".
STRESSED_ON_THE_STEM = (PRESENT, SUBJUNCTIVE, IMPERATIVE)
UNSTRESSED_SLOTS = (3, 4)

_SLOTS = [f"Number={number}|Person={person}" for number in ("Sing", "Plur") for person in "123"]
_COLUMNS = [f"Gender={gender}|Number={number}" for number in ("Sing", "Plur") for gender in ("Masc", "Fem")]

# By tense, then by `slot_of`, or by `column_of` for a participle.
VERB_CELLS = {
    **{tense: [f"{tense}|{slot}|VerbForm=Fin" for slot in _SLOTS] for tense in FINITE},
    INFINITIVE: [f"{slot}|{INFINITIVE}" for slot in _SLOTS],
    GERUND: [GERUND],
    PARTICIPLE: [f"{column}|{PARTICIPLE}" for column in _COLUMNS],
}
# By tag, then by column. A noun's "masculine" is whichever gender its lemma has.
NOMINAL_CELLS = {
    "NOUN": ["NOUN", "NOUN|Gender=Fem|Number=Sing", "NOUN|Number=Plur", "NOUN|Gender=Fem|Number=Plur"],
    **{tag: [f"{tag}|{column}" for column in _COLUMNS] for tag in ("ADJ", "DET", "PRON", "NUM", "PROPN")},
}
PLACES = {
    cell: (row, number)
    for row, cells in (VERB_CELLS | NOMINAL_CELLS).items()
    for number, cell in enumerate(cells)
}


def slot_of(agreement: Agreement) -> int:
    """Returns 0 to 5, from the first person singular to the third plural."""
    is_plural = agreement.number == "Plur" or (agreement.variant == POLITE and agreement.person == "2")
    return int(agreement.person or 3) - 1 + 3 * is_plural


def column_of(agreement: Agreement) -> int:
    """Returns 0 to 3: masculine, feminine, and their plurals."""
    return (agreement.gender == "Fem") + 2 * (agreement.number == "Plur")


def finite_tense(mood: str, tense: str) -> str:
    if mood in ("Cnd", "Imp"):
        return f"Mood={mood}"
    if mood == "Sub":
        return {"Pres": SUBJUNCTIVE, "Fut": FUTURE_SUBJUNCTIVE}.get(tense, PAST_SUBJUNCTIVE)
    found = f"Mood=Ind|Tense={tense}"
    return found if found in VERB_CELLS else PRESENT


def verb_cell(tense: str, agreement: Agreement) -> str:
    number = column_of(agreement) if tense == PARTICIPLE else 0 if tense == GERUND else slot_of(agreement)
    return VERB_CELLS[tense][number]
