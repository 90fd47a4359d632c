"""A clause's chain of verbs: the first shows tense, person and number, and each asks a form of the next."""

from collections.abc import Mapping

from treeorder.complete.plan import FINITE, ClausePlan

OF_FINITE_VERBS = "Mood Number Person Tense VerbForm Voice"
_KEPT = ("Number", "Person", "VerbForm")


def hand_over(clause: ClausePlan, tense: str, mood: str) -> None:
    """Gives each verb its features. Auxiliaries that were sent stay as they are, if nothing more is asked."""
    tree, head, chain = clause.tree, clause.head, clause.chain
    is_bare = not clause.is_verb and "VerbForm" not in head.feats
    is_stated = is_bare and ("Tense" in head.feats or "Mood" in head.feats)
    if not (clause.is_extended or is_stated or clause.perfect or clause.progressive or clause.must_ask):
        return
    has_person = "Person" in head.feats and head.upos != "PRON"
    feats = _first_features(clause, head.feats if clause.is_verb or has_person else {}, tense, mood)
    for role, following in clause.lists.table["forms_after"].items():
        if role in chain:
            tree.restate(chain[role], OF_FINITE_VERBS, feats, "AUX")
            feats = following
    if clause.is_verb:
        tree.restate(head, OF_FINITE_VERBS, feats, head.upos or "VERB")
    elif is_bare and head.feats:
        tree.restate(head, "Mood Person Tense" if has_person else "Mood Tense")


def _first_features(clause: ClausePlan, stated: Mapping[str, str], tense: str, mood: str) -> str:
    """`stated` has those of the head's features that speak of the clause."""
    if stated.get("VerbForm") == "Part":  # Its number is its own, and its tense says what kind it is.
        stated = {"Tense": "Pres", "VerbForm": "Part"} if stated.get("Tense") == "Pres" else {}
    for auxiliary in clause.auxiliaries or clause.chain.values():
        if auxiliary.feats and (clause.form != FINITE or auxiliary.feats.get("VerbForm", "Fin") == "Fin"):
            stated = {**stated, **auxiliary.feats}
            break
    form = [f"{name}={stated[name]}" for name in _KEPT if name in stated] if stated else []
    if clause.form == FINITE:
        form += (clause.lists.table["finite"], mood and "Mood=" + mood, tense and "Tense=" + tense)
    elif stated.get("VerbForm") == "Part":
        form.append("Tense=" + stated.get("Tense", "Past"))
    return "|".join(form)
