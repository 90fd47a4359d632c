"""The cells of Romance paradigms. Few and fully specified, so a small treebank fills many of them."""

from treeorder.lang.romance.grammar import Agreement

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

_SLOTS = [f"Number={number}|Person={person}" for number in ("Sing", "Plur") for person in "123"]
_COLUMNS = [f"Gender={gender}|Number={number}" for number in ("Sing", "Plur") for gender in ("Masc", "Fem")]

# By tense, then by `Agreement.slot`, or by `Agreement.column` for a participle.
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


def finite_tense(mood: str, tense: str) -> str:
    if mood in ("Cnd", "Imp"):
        return f"Mood={mood}"
    if mood == "Sub":
        return {"Pres": SUBJUNCTIVE, "Fut": FUTURE_SUBJUNCTIVE}.get(tense, PAST_SUBJUNCTIVE)
    found = f"Mood=Ind|Tense={tense}"
    return found if found in VERB_CELLS else PRESENT


def verb_cell(tense: str, agreement: Agreement) -> str:
    number = agreement.column if tense == PARTICIPLE else 0 if tense == GERUND else agreement.slot
    return VERB_CELLS[tense][number]
