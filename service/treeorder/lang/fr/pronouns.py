"""French personal pronouns and possessives, from the lemmas of any UD release or from their plain forms."""

from treeorder.lang.romance.grammar import Agreement, pronoun_table
from treeorder.lang.romance.roles import DIRECT, INDIRECT, STRESSED, SUBJECT, is_reflexive, role_of
from treeorder.words.sentence import Draft, word_set

PRONOUNS = pronoun_table(
    {
        "1 Sing": "moi je me",
        "2 Sing": "toi tu te",
        "3": "lui il le soi se le/lui",
        "3 Sing Fem": "elle la",
        "1 Plur": "nous",
        "2 Plur": "vous",
        "3 Plur": "eux ils les leur",
        "3 Plur Fem": "elles",
    }
)
REFLEXIVES = word_set("soi se")
# Slots 0 to 5, then the feminine of the third persons.
_FORMS = {
    SUBJECT: ["je", "tu", "il", "nous", "vous", "ils", "elle", "elles"],
    DIRECT: ["me", "te", "le", "nous", "vous", "les", "la", "les"],
    INDIRECT: ["me", "te", "lui", "nous", "vous", "leur", "lui", "leur"],
    STRESSED: ["moi", "toi", "lui", "nous", "vous", "eux", "elle", "elles"],
}
_POSSESSIVES = [
    row.split()
    for row in (
        "mon ma mes",
        "ton ta tes",
        "son sa ses",
        "notre notre nos",
        "votre votre vos",
        "leur leur leurs",
    )
]
_POSSESSORS = {form: slot for slot, row in enumerate(_POSSESSIVES) for form in row}


def pronoun(draft: Draft, index: int, agreement: Agreement) -> str | None:
    key = draft.keys[index]
    if key not in PRONOUNS or (draft.child(index, "det") >= 0 and key == "leur"):
        return None
    if key in ("nous", "vous"):
        return key
    feats, role, slot = draft.tokens[index].feats, role_of(draft, index), agreement.slot
    if feats.get("PronType") == "Ind":
        return "on"
    if role == SUBJECT and (draft.child(index, "conj") >= 0 or draft.child(index, "acl") >= 0):
        role = STRESSED
    elif role == STRESSED and key in ("il", "le", "se") and draft.child(index, "case") < 0:
        role = (
            SUBJECT if key == "il" and draft.relations[index] != "conj" else DIRECT if key != "il" else role
        )
    elif key == "il" and draft.relations[index] == "expl":
        role = SUBJECT
    if agreement.person != "3":
        return _FORMS[role][slot]
    if is_reflexive(draft, index, REFLEXIVES) and role != SUBJECT:
        return "se" if role != STRESSED else "soi" if key in REFLEXIVES else _third(role, agreement)
    return _third(role, agreement)


def _third(role: int, agreement: Agreement) -> str:
    return _FORMS[role][6 + (agreement.number == "Plur") if agreement.gender == "Fem" else agreement.slot]


def possessive(draft: Draft, index: int, agreement: Agreement) -> str | None:
    slot = _POSSESSORS.get(draft.keys[index])
    if slot is None:
        return None
    feats = draft.tokens[index].feats
    person = {"1": 0, "2": 1, "3": 2}.get(feats.get("Person[psor]") or feats.get("Person", ""), slot % 3)
    plural = {"Sing": 0, "Plur": 3}.get(feats.get("Number[psor]", ""), slot - slot % 3)
    # "Votre" is the polite form for one person too.
    return _POSSESSIVES[slot if slot == 4 else person + plural][min(agreement.quarter, 2)]
