"""Guesses the part of speech of tokens that came without one, as far as inflection needs it."""

from collections.abc import Mapping

from treeorder.lang.en.pronouns import PRONOUN_LEMMAS
from treeorder.words.features import TAG_BY_RELATION
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)["tags"]

# A modifier may be a participle too.
_BY_RELATION = TAG_BY_RELATION | {"flat": "PROPN", "amod": ""}
_CLAUSES = frozenset({"root", "conj", "ccomp", "xcomp", "advcl", "acl", "csubj", "parataxis"})
_OF_VERBS = frozenset({"aux", "nsubj", "csubj", "obj", "iobj", "expl", "ccomp", "xcomp"})
_OF_NOUNS = frozenset({"det", "nummod", "amod", "nmod"})
_COMPLEMENTS = frozenset({"obj", "xcomp", "ccomp", "det", "cop", "aux"})
_VERBAL_FEATURES = frozenset({"Tense", "VerbForm", "Mood", "Voice", "Aspect"})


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
    """Returns whether a verb is a participle here: "including tax", but not "a return flight"."""
    if relation == "case":
        return "ADP" not in known and "ADJ" not in known
    return relation == "amod" and len(known) == 1


def _guess(draft: Draft, index: int, known: tuple[str, ...]) -> str:
    token, relation = draft.tokens[index], draft.relations[index]
    if _has_verbal_features(draft, index, known):
        return "VERB"
    if "Degree" in token.feats or relation == "amod":
        return "ADJ"
    if token.lemma in PRONOUN_LEMMAS and relation != "compound" and draft.child(index, "det") < 0:
        return "PRON"
    if "VERB" in known and _is_gerund(draft, index):
        return "VERB"
    if relation in _CLAUSES and (tag := _guess_predicate(draft, index, known)):
        return tag
    return _guess_nominal(draft, index)


def _has_verbal_features(draft: Draft, index: int, known: tuple[str, ...]) -> bool:
    feats = draft.feats[index]
    if _VERBAL_FEATURES.isdisjoint(feats) or draft.child(index, "det") >= 0:
        return False
    # Tense beside a copula is the clause's, unless the word can only be a verb.
    return ("VerbForm" in feats and "VERB" in known) or draft.child(index, "cop") < 0 or known == ("VERB",)


def _guess_nominal(draft: Draft, index: int) -> str:
    token, key = draft.tokens[index], draft.keys[index]
    if " " in key and key[-1].isalpha() and draft.child(index, "nummod") >= 0:
        return "NOUN"  # "500 ml bottle"
    if key in _WORDS.numbers or draft.words[index][:1].isdigit():
        return "NOUN" if key == "one" and draft.child(index, "det") >= 0 else "NUM"
    return "NOUN" if token.lemma.islower() or draft.child(index, "nummod") >= 0 else "PROPN"


def _is_gerund(draft: Draft, index: int) -> bool:
    """Returns whether a word is a gerund: "by pressing it", "restarting it may help", but not "on hold"."""
    if draft.relations[index] not in ("obl", "nmod"):
        return draft.relations[index] in ("nsubj", "obj") and draft.child(index, "obj") >= 0
    relations = set(draft.tree.relations_below(index))
    thanked = draft.keys[draft.heads[index]] in ("thank", "thanks") and relations == {"case"}
    return "obj" in relations or "xcomp" in relations or thanked


def _has_outer_subject(draft: Draft, index: int) -> bool:
    """Returns whether a word's copula belongs to the clause around its own."""
    deprels = [draft.tokens[child].deprel for child in draft.children[index]]
    return deprels.count("cop") == 1 and any(deprel.endswith(":outer") for deprel in deprels)


def _guess_predicate(draft: Draft, index: int, known: tuple[str, ...]) -> str:
    """The tag of a word where a clause may stand, or "" for a nominal."""
    relations = set(draft.tree.relations_below(index))
    nominal = not _OF_NOUNS.isdisjoint(relations)
    could_be_verb = "VERB" in known or (not known and draft.keys[index][:1].isalpha())
    is_elliptic = "nsubj" in relations and relations.isdisjoint(_COMPLEMENTS)
    if is_elliptic and draft.keys[index] in _WORDS.auxiliaries:
        return "AUX"  # "No, it can't."
    if "cop" in relations and not _has_outer_subject(draft, index):
        return "" if nominal else _guess_after_copula(draft.keys[index], known, relations)
    if _OF_VERBS.isdisjoint(relations) or "det" in relations:
        return "" if nominal else _guess_bare(draft, index, known, could_be_verb)
    if could_be_verb or known[:1] == ("AUX",) or (known[:1] == ("NOUN",) and "nsubj" in relations):
        return "VERB"
    return "ADJ" if known[:1] == ("ADJ",) else "VERB" * bool(draft.keys[index] and not nominal)


def _guess_after_copula(key: str, known: tuple[str, ...], relations: set[str]) -> str:
    is_verb = known[:1] == ("VERB",) and "ADJ" not in known
    if (is_verb or (key in _WORDS.states and "compound" not in relations)) and "case" not in relations:
        return "VERB"  # "The tour is canceled."
    return "ADJ" if known and known[0] in ("ADJ", "ADV", "ADP") else ""


def _guess_bare(draft: Draft, index: int, known: tuple[str, ...], could_be_verb: bool) -> str:
    """The tag of a word that has the dependents of neither a verb nor a noun."""
    relation, likeliest = draft.relations[index], known[0] if known else ""
    if relation == "conj":
        first = draft.tags[draft.heads[index]]
        if first == "VERB" and (could_be_verb or known == ("NOUN",)):
            return "VERB"
        return "ADJ" if first == "ADJ" and "ADJ" in known else ""
    is_clause = relation in ("acl", "advcl", "csubj") and likeliest != "ADJ"
    if could_be_verb and (is_clause or draft.child(index, "mark") >= 0):
        return "VERB"
    if relation == "xcomp" and likeliest == "NOUN" and could_be_verb:
        return "VERB" if draft.child(draft.heads[index], "obj") < 0 else ""
    return likeliest if likeliest in ("VERB", "ADJ", "ADV", "INTJ") else ""
