"""French personal pronouns and possessives, from the lemmas of any UD release or from their plain forms."""

from treeorder.grammar.features import Agreement
from treeorder.lang.romance.cells import column_of
from treeorder.lang.romance.roles import DIRECT, STRESSED, SUBJECT, is_reflexive, role_of
from treeorder.lang.romance.traits import Traits
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

TRAITS = Traits.read(__file__)
_POSSESSIVES = [row.split() for row in word_lists(__file__)["pronouns"].sequence("possessives")]
_POSSESSORS = {form: slot for slot, row in enumerate(_POSSESSIVES) for form in row}


def pronoun(draft: Draft, index: int, agreement: Agreement) -> str | None:
    key = draft.keys[index]
    if key not in TRAITS.pronouns or (draft.child(index, "det") >= 0 and key == "leur"):
        return None
    if key in ("nous", "vous"):
        return key
    if draft.feats[index].get("PronType") == "Ind":
        return "on"
    if draft.has_child(index, "fixed", {"y"}):
        return "il"
    role = role_of(draft, index)
    if role == SUBJECT and draft.dependents(index, "conj", "acl"):
        role = STRESSED
    elif role == STRESSED and key in ("il", "le", "se") and draft.child(index, "case") < 0:
        role = DIRECT if key != "il" else role if draft.relations[index] == "conj" else SUBJECT
    is_self = key in TRAITS.reflexives or (role != STRESSED and is_reflexive(draft, index, TRAITS.reflexives))
    return TRAITS.pronoun(role, agreement, is_reflexive=is_self)


def possessive(draft: Draft, index: int, agreement: Agreement) -> str | None:
    slot = _POSSESSORS.get(draft.keys[index])
    if slot is None:
        return None
    feats = draft.feats[index]
    person = {"1": 0, "2": 1, "3": 2}.get(feats.get("Person[psor]") or feats.get("Person", ""), slot % 3)
    plural = {"Sing": 0, "Plur": 3}.get(feats.get("Number[psor]", ""), slot - slot % 3)
    # "Votre" is the polite form for one person too.
    return _POSSESSIVES[slot if slot == 4 else person + plural][min(column_of(agreement), 2)]
