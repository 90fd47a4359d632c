"""Features whose value comes from a slot, as in `Tense={when}`."""

from treeorder.templates.values import MissingSlot, is_empty, refusal, shown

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


def feature_value(feature: str, slot: str, sent: object) -> str:
    if is_empty(sent):
        raise MissingSlot(slot)
    values = FEATURE_VALUES[feature]
    if isinstance(sent, bool):
        if feature in _TWO_WAY:
            return values[not sent]
    elif isinstance(sent, str | int | float) and sent in (1, 2, 3) and feature == "Person":
        return str(int(sent))
    elif isinstance(sent, str) and sent.strip().title() in values:
        return sent.strip().title()
    expected = ", ".join([*values, *(("true", "false") if feature in _TWO_WAY else ())])
    raise refusal("bad_slot", slot, 0, f"is {shown(sent)}; as a {feature}, it must be one of {expected}")
