"""Which form a Hindi verb takes: by its features, or else by the verb that follows it."""

from treeorder.grammar.features import Agreement
from treeorder.lang.hi import endings
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_BEFORE = _WORDS.by_word("before")
# The treebank makes up an infinitive for each.
_PRESENT, _PAST = ("है", "हैना"), ("था", "थाना")


def verb_form(draft: Draft, index: int, verb: str, agreement: Agreement) -> str:
    """Returns a verb's form, or "" if nothing says which it has."""
    feats = draft.feats[index]
    is_bare_copula = verb == "होना" and draft.relations[index] == "cop" and not feats.get("Aspect")
    if verb in (*_PRESENT, *_PAST) or (is_bare_copula and feats.get("Tense") != "Fut"):
        return endings.copula(verb in _PAST or (verb == "होना" and feats.get("Tense") == "Past"), agreement)
    if len(verb) < 3 or not verb.endswith("ना"):
        return verb
    kind = _stated_kind(draft, index) or _implied_kind(draft, index)
    if kind == "request":
        kind, agreement = "subjunctive", agreement._replace(number="Plur")
    elif kind == "infinitive":  # It agrees only where it says so.
        agreement = Agreement(gender=feats.get("Gender", ""))
    form = kind and endings.verb(verb, kind, agreement)
    # With no auxiliary to show it, a feminine participle marks the plural itself: "लड़कियां आईं".
    is_last = draft.tags[draft.next(index)] not in ("VERB", "AUX") or draft.next(index) == index
    is_finite = is_last and draft.child(draft.served_by(index), "nsubj") >= 0
    is_marked = (
        is_finite
        and kind in ("perfective", "habitual")
        and (agreement.gender, agreement.number) == ("Fem", "Plur")
    )
    return form + "ं" * is_marked


def _stated_kind(draft: Draft, index: int) -> str:
    feats, following = draft.feats[index], draft.next(index)
    mood, aspect, tense = feats.get("Mood"), feats.get("Aspect"), feats.get("Tense")
    if feats.get("VerbForm") == "Inf":
        return "oblique" if _is_governed(draft, index) else "infinitive"
    if tense == "Fut":
        return "future"
    if mood == "Imp":
        return "request"
    if mood in ("Opt", "Sub") and draft.keys[following] not in _PRESENT:
        return "subjunctive"
    if aspect == "Prog" and draft.keys[index] != "रहना":
        return ""
    if aspect in ("Perf", "Prog") or (tense == "Past" and not aspect):
        return "perfective"
    return "habitual" if aspect == "Imp" else ""


def _is_governed(draft: Draft, index: int) -> bool:
    """An infinitive is oblique before a postposition, and where it gives a purpose."""
    following, relation = draft.next(index), draft.relations[index]
    if draft.tags[following] == "ADP" or draft.keys[following] in ("लगना", "देना", "जाना", "आना"):
        return True
    if draft.tags[following] == "AUX" or _BEFORE.get(draft.keys[following]) == "infinitive":
        return False
    is_marked = any(draft.tags[marker] == "ADP" for marker in draft.dependents(index, "case", "mark"))
    return is_marked or relation in ("advcl", "acl", "conj")


def _implied_kind(draft: Draft, index: int) -> str:
    following, feats = draft.next(index), draft.feats[index]
    word, is_participle = draft.keys[following] * (following != index), "Gender" in feats or "Number" in feats
    is_passive = word == "जाना" and draft.tokens[following].deprel == "aux:pass"
    if is_passive or (is_participle and word in ("जाना", "रहना", *_PAST)):
        return "perfective"
    return _BEFORE.get(word) or (
        "oblique" if draft.tags[following] == "ADP" else _kind_by_role(draft, index, word, is_participle)
    )


def _kind_by_role(draft: Draft, index: int, following: str, is_participle: bool) -> str:
    key, relation = draft.keys[index], draft.relations[index]
    subject = draft.child(draft.heads[index] if relation == "aux" else index, "nsubj")
    is_ergative = subject >= 0 and draft.has_child(subject, "case", {"ने"})
    if is_ergative or (relation == "aux" and key in _WORDS.perfective_auxiliaries):
        return "perfective"
    if following in (*_PRESENT, *_PAST) or draft.feats[index].get("Tense") == "Pres" or key == "सकना":
        return "habitual"
    if relation in ("acl", "advcl") and not (is_participle and key != "होना"):
        return "conjunctive"
    return "perfective" if is_participle else "stem" if relation in ("xcomp", "compound") else ""
