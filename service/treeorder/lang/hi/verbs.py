"""Which form a Hindi verb takes: by its features, or else by the verb that follows it."""

from treeorder.lang.hi import endings
from treeorder.lang.hi.agreement import Agreements
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
_AFTER_STEM = _LISTS.words("after_stem")
_AFTER_INFINITIVE = _LISTS.words("after_infinitive")
_PERFECTIVE_AUXILIARIES = _LISTS.words("perfective_auxiliaries")
# The treebank makes up an infinitive for each.
_PRESENT, _PAST = ("है", "हैना"), ("था", "थाना")
_AGREEING = {
    "perfective": endings.perfective,
    "habitual": endings.habitual,
    "subjunctive": endings.subjunctive,
    "future": endings.future,
}


def verb_form(draft: Draft, index: int, verb: str, agreements: Agreements) -> str:
    feats = draft.tokens[index].feats
    is_bare_copula = verb == "होना" and draft.relations[index] == "cop" and not feats.get("Aspect")
    if verb in (*_PRESENT, *_PAST) or (is_bare_copula and feats.get("Tense") != "Fut"):
        is_past = verb in _PAST or (verb == "होना" and feats.get("Tense") == "Past")
        return endings.copula(is_past, agreements.of_verb(index, needs_gender=is_past))
    if len(verb) < 3 or not verb.endswith("ना"):
        return verb
    kind = _stated_kind(draft, index) or _implied_kind(draft, index)
    if kind in _AGREEING:
        return _AGREEING[kind](verb, agreements.of_verb(index, needs_gender=kind != "subjunctive"))
    if kind == "request":
        is_familiar = agreements.of_verb(index, needs_gender=False).person == "familiar"
        return endings.subjunctive(verb, endings.Agreement(person="familiar" if is_familiar else "plural"))
    if kind == "conjunctive":
        return {"करना": "करके", "होना": "हुए"}.get(verb, verb[:-2] + "कर")
    if kind == "infinitive" and feats.get("Gender") == "Fem":
        return verb[:-1] + "ी"
    if not kind:
        draft.warn_guessed_form(index, verb)
    return verb[:-2] + {"stem": "", "oblique": "ने", "meanwhile": "ते"}.get(kind, "ना")


def _following(draft: Draft, index: int) -> int:
    place = draft.places[index] + 1
    return draft.order[place] if place < len(draft.order) else index


def _stated_kind(draft: Draft, index: int) -> str:
    feats, following = draft.tokens[index].feats, _following(draft, index)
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
    following, relation = _following(draft, index), draft.relations[index]
    if draft.tags[following] == "ADP" or draft.keys[following] in ("लगना", "देना", "जाना", "आना"):
        return True
    if draft.tags[following] == "AUX" or draft.keys[following] in _AFTER_INFINITIVE:
        return False
    markers = [draft.child(index, name) for name in ("case", "mark")]
    is_marked = any(marker >= 0 and draft.tags[marker] == "ADP" for marker in markers)
    return is_marked or relation in ("advcl", "acl", "conj")


def _implied_kind(draft: Draft, index: int) -> str:
    following, relation = _following(draft, index), draft.relations[index]
    word = draft.keys[following] if following != index else ""
    feats = draft.tokens[index].feats
    is_participle = "Gender" in feats or "Number" in feats
    if word == "जाना" and (draft.tokens[following].deprel == "aux:pass" or is_participle):
        return "perfective"
    if word in ("रहना", *_PAST) and is_participle:
        return "perfective"
    if word in _AFTER_STEM:
        return "stem"
    if word in _AFTER_INFINITIVE:
        return "infinitive"
    if draft.tags[following] == "ADP" or word == "लगना":
        return "oblique"
    if word == "होना":
        return "meanwhile"
    predicate = draft.heads[index] if relation == "aux" else index
    subject = draft.child(predicate, "nsubj")
    marker = draft.child(subject, "case") if subject >= 0 else -1
    is_ergative = marker >= 0 and draft.keys[marker] == "ने"
    if is_ergative or (relation == "aux" and draft.keys[index] in _PERFECTIVE_AUXILIARIES):
        return "perfective"
    if word in (*_PRESENT, *_PAST) or feats.get("Tense") == "Pres" or draft.keys[index] == "सकना":
        return "habitual"
    if relation in ("acl", "advcl") and not (is_participle and draft.keys[index] != "होना"):
        return "conjunctive"
    return "perfective" if is_participle else "stem" if relation in ("xcomp", "compound") else ""
