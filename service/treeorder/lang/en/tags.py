"""Guesses the part of speech of tokens that came without one, as far as inflection needs it."""

from collections.abc import Mapping

from treeorder.lang.en.pronouns import PRONOUN_LEMMAS
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["tags"]

_BY_RELATION = {
    "aux": "AUX",
    "cop": "AUX",
    "det": "DET",
    "case": "ADP",
    "mark": "SCONJ",
    "cc": "CCONJ",
    "punct": "PUNCT",
    "nummod": "NUM",
    "advmod": "ADV",
    "discourse": "INTJ",
    "expl": "PRON",
    "fixed": "X",
    "flat": "PROPN",
}
_CLAUSES = frozenset({"root", "conj", "ccomp", "xcomp", "advcl", "acl", "csubj", "parataxis"})
_OF_VERBS = frozenset({"aux", "nsubj", "csubj", "obj", "iobj", "expl", "ccomp", "xcomp"})
_OF_NOUNS = frozenset({"det", "nummod", "amod", "nmod"})
_AUXILIARIES = _LISTS.words("auxiliaries")
_STATES = _LISTS.words("states")
_COMPLEMENTS = frozenset({"obj", "xcomp", "ccomp", "det", "cop", "aux"})
_VERBAL_FEATURES = frozenset({"Tense", "VerbForm", "Mood", "Voice", "Aspect"})
_NUMBERS = _LISTS.words("numbers")


def guess_tags(draft: Draft, known: Mapping[str, tuple[str, ...]]) -> None:
    """Heads come first, so a conjunct can follow its head."""
    tags = draft.tags
    for index, relation in enumerate(draft.relations):
        if not tags[index]:
            possible = known.get(draft.keys[index], ())
            if possible[:1] == ("VERB",) and _is_participle(relation, possible):
                tags[index] = "VERB"
            else:
                tags[index] = _BY_RELATION.get(relation) or _guess(draft, index, possible)


def _is_participle(relation: str, known: tuple[str, ...]) -> bool:
    """The verbs in "including tax" and "the attached file", but not in "a return flight"."""
    if relation == "case":
        return "ADP" not in known and "ADJ" not in known
    return relation == "amod" and len(known) == 1


def _guess(draft: Draft, index: int, known: tuple[str, ...]) -> str:
    token, key, relation = draft.tokens[index], draft.keys[index], draft.relations[index]
    if not _VERBAL_FEATURES.isdisjoint(token.feats) and draft.child(index, "det") < 0:
        # Tense beside a copula is the clause's, unless the word can only be a verb.
        is_verb = "VerbForm" in token.feats and "VERB" in known
        if is_verb or draft.child(index, "cop") < 0 or known == ("VERB",):
            return "VERB"
    if "Degree" in token.feats or relation == "amod":
        return "ADJ"
    if token.lemma in PRONOUN_LEMMAS and relation != "compound" and draft.child(index, "det") < 0:
        return "PRON"
    if relation in ("obl", "nmod") and "VERB" in known and _is_gerund(draft, index):
        return "VERB"
    if relation in ("nsubj", "obj") and "VERB" in known and draft.child(index, "obj") >= 0:
        return "VERB"  # "Restarting it may help."
    if relation in _CLAUSES and (tag := _guess_predicate(draft, index, known)):
        return tag
    if " " in key and key[-1].isalpha() and draft.child(index, "nummod") >= 0:
        return "NOUN"  # "500 ml bottle"
    if key in _NUMBERS or draft.words[index][:1].isdigit():
        return "NOUN" if key == "one" and draft.child(index, "det") >= 0 else "NUM"
    return "NOUN" if token.lemma.islower() or draft.child(index, "nummod") >= 0 else "PROPN"


def _is_gerund(draft: Draft, index: int) -> bool:
    """True in "by pressing it" and "thanks for waiting", false in "on hold"."""
    relations = {draft.relations[child] for child in draft.children[index]}
    thanked = draft.keys[draft.heads[index]] in ("thank", "thanks") and relations == {"case"}
    return "obj" in relations or "xcomp" in relations or thanked


def _has_outer_subject(draft: Draft, index: int) -> bool:
    """Then one copula belongs to the clause around this word's own."""
    deprels = [draft.tokens[child].deprel for child in draft.children[index]]
    return deprels.count("cop") == 1 and any(deprel.endswith(":outer") for deprel in deprels)


def _guess_predicate(draft: Draft, index: int, known: tuple[str, ...]) -> str:
    """The tag of a word where a clause may stand, or "" for a nominal."""
    relations = {draft.relations[child] for child in draft.children[index]}
    likeliest = known[0] if known else ""
    nominal = not _OF_NOUNS.isdisjoint(relations)
    could_be_verb = "VERB" in known or (not known and draft.keys[index][:1].isalpha())
    if draft.keys[index] in _AUXILIARIES and "nsubj" in relations and relations.isdisjoint(_COMPLEMENTS):
        return "AUX"  # "No, it can't."
    if "cop" in relations and not _has_outer_subject(draft, index):
        is_state = (likeliest == "VERB" and "ADJ" not in known) or (
            draft.keys[index] in _STATES and "compound" not in relations
        )
        if is_state and not nominal and "case" not in relations:
            return "VERB"  # "The tour is canceled."
        return "ADJ" if likeliest in ("ADJ", "ADV", "ADP") and not nominal else ""
    if not _OF_VERBS.isdisjoint(relations) and "det" not in relations:
        if could_be_verb or likeliest == "AUX" or (likeliest == "NOUN" and "nsubj" in relations):
            return "VERB"
        return "ADJ" if likeliest == "ADJ" else "VERB" if draft.keys[index] and not nominal else ""
    if nominal:
        return ""
    relation = draft.relations[index]
    if relation == "conj":
        first = draft.tags[draft.heads[index]]
        if first == "VERB" and (could_be_verb or known == ("NOUN",)):
            return "VERB"
        return "ADJ" if first == "ADJ" and "ADJ" in known else ""
    if could_be_verb and (
        "mark" in relations or (relation in ("acl", "advcl", "csubj") and likeliest != "ADJ")
    ):
        return "VERB"
    if relation == "xcomp" and likeliest == "NOUN" and could_be_verb:
        return "VERB" if draft.child(draft.heads[index], "obj") < 0 else ""
    return likeliest if likeliest in ("VERB", "ADJ", "ADV", "INTJ") else ""
