"""Features whose value comes from a slot, as in `Tense={when}`."""

from treeorder.templates.formats.conventions import read_answer
from treeorder.templates.values import MissingSlot, SlotValues, as_boolean, bad_slot, is_empty

FEATURE_VALUES = {
    "Aspect": ("Perf", "Prog", "Perf,Prog", "Imp", "Hab"),
    "Case": ("Nom", "Acc", "Dat", "Gen", "Ins", "Loc", "Voc", "Abl", "Erg", "Par"),
    "Definite": ("Def", "Ind"),
    "Degree": ("Pos", "Cmp", "Sup"),
    "Gender": ("Masc", "Fem", "Neut", "Com"),
    "Mood": ("Ind", "Int", "Cnd", "Imp", "Sub"),
    "Number": ("Sing", "Plur", "Dual"),
    "Person": ("1", "2", "3"),
    "Polarity": ("Pos", "Neg"),
    "Polite": ("Form", "Infm", "Elev", "Humb"),
    "Tense": ("Past", "Pres", "Fut", "Imp", "Pqp"),
    "VerbForm": ("Fin", "Inf", "Part", "Ger"),
    "Voice": ("Act", "Pass", "Mid"),
}
# For these, true picks the first value, and false the second.
_TWO_WAY = ("Polarity", "Definite", "Polite")


def feature_value(feature: str, slot: str, slots: SlotValues) -> str:
    if is_empty(sent := slots.sent.get(slot)):
        raise MissingSlot(slot)
    values = FEATURE_VALUES[feature]
    if feature in _TWO_WAY and (truth := as_boolean(read_answer(sent, slots.locale))) is not None:
        return values[not truth]
    if feature == "Person" and type(sent) in (int, float) and sent in (1, 2, 3):
        return f"{sent:.0f}"
    if isinstance(sent, str) and sent.strip().title() in values:
        return sent.strip().title()
    expected = ", ".join([*values, *(("true", "false") if feature in _TWO_WAY else ())])
    raise bad_slot(slot, sent, f"one of {expected}, as a {feature}")
