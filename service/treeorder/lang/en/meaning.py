"""Which features an English word shows by its form, and which words show the others."""

from treeorder.lang.en.forms import PAST_PARTICIPLE, PRESENT_PARTICIPLE, Forms
from treeorder.words.sentence import Draft

WITHOUT_PAST = frozenset({"must", "ought", "should", "might"})
_PARTICIPLES = {"Voice=Pass": PAST_PARTICIPLE, "Aspect=Prog": PRESENT_PARTICIPLE}


def _is_past(draft: Draft, index: int, changed: bool) -> bool | None:
    """An auxiliary takes the tense of its verb, if it has a past."""
    auxiliaries = {draft.keys[word] for word in draft.dependents(index, "aux", "cop")}
    if draft.tags[index] == "AUX":
        return draft.keys[index] not in ("must", "ought")
    if auxiliaries:
        return "have" in auxiliaries or auxiliaries.isdisjoint(WITHOUT_PAST)
    return changed or None


def _is_graded(key: str, xpos: str) -> bool:
    """Returns whether a lemma's ending shows a degree. That of "clever" misleads, so its tag must agree."""
    is_tagged = xpos in ("JJR", "JJS", "RBR", "RBS", "CMP", "SPL")
    return key.endswith("most") or (is_tagged and (key.endswith(("er", "less")) or "est" in key))


def is_shown(draft: Draft, index: int, feature: str, forms: Forms) -> bool | None:
    """Returns whether a word shows a feature, or None if that is up to a function word."""
    feats, cell = draft.feats[index], draft.cells.get(index)
    changed = draft.words[index].lower() != draft.keys[index]
    if feature == "Tense=Past":
        return "VerbForm" in feats or _is_past(draft, index, changed)
    if feature in _PARTICIPLES:
        # With a subject and no auxiliary, "the order shipped" reads as active.
        is_modifier = cell == _PARTICIPLES[feature] and draft.child(index, "nsubj") < 0
        return True if is_modifier or feats.get("VerbForm") in ("Part", "Ger") else None
    if feature.startswith("Degree"):
        # A lemma may be a comparative itself: "better".
        key = draft.keys[index]
        is_graded = forms.is_inflected(key, feature) or _is_graded(key, draft.tokens[index].xpos)
        return True if changed or is_graded else None
    if feature == "Definite=Ind":
        return True if index in draft.plural or draft.child(index, "nummod") >= 0 else None
    return None
