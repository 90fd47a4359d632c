"""Number of nouns, case of pronouns, this and these, and degree of adjectives."""

from treeorder.grammar.links import RELATIVE
from treeorder.grammar.resolver import Resolver
from treeorder.lang.en.agreement import SPELT_PLURAL
from treeorder.lang.en.forms import ABBREVIATED, COMPARATIVE, PLURAL, SUPERLATIVE, UNIT_SYMBOLS, Forms
from treeorder.lang.en.pronouns import PRONOUNS, inflect_pronoun
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_PLURAL_DEMONSTRATIVES = {"this": "these", "that": "those"}
_THAN = frozenset({"than"})
_DEGREE_MARKS = word_lists(__file__)["nominals"].degree_marks
_DEGREES = {"Cmp": COMPARATIVE, "Sup": SUPERLATIVE}


def inflect_nominals(draft: Draft, resolver: Resolver, forms: Forms) -> None:
    """Fills `draft.plural` too."""
    roles: dict[int, int] = {}
    for index, tag in enumerate(draft.tags):
        key = draft.keys[index]
        if draft.relations[index] == "conj":
            roles[index] = roles.get(draft.heads[index], draft.heads[index])
        if tag == "NOUN" or tag == "PROPN" or (tag == "NUM" and _is_in_plural(draft, resolver, index)):
            _inflect_noun(draft, resolver, index)
        elif key in PRONOUNS and tag in ("PRON", "DET"):
            inflect_pronoun(draft, index, roles.get(index, index))
        elif key in _PLURAL_DEMONSTRATIVES and tag in ("PRON", "DET"):
            _inflect_demonstrative(draft, resolver, index)
        elif (tag == "ADJ" or tag == "ADV") and key:
            _inflect_degree(draft, index, forms)
        if "Abbr" in draft.feats[index] and key and tag in ("NOUN", "PROPN", "NUM"):
            draft.cells.setdefault(index, ABBREVIATED)


def _is_in_plural(draft: Draft, resolver: Resolver, number: int) -> bool:
    """True of "hundreds of hotels"."""
    is_stated = draft.feats[number].get("Number") == "Plur"
    return is_stated and draft.keys[number] in resolver.grammar.table.collectives


def _inflect_noun(draft: Draft, resolver: Resolver, noun: int) -> None:
    own, key = resolver.own(noun), draft.keys[noun]
    if own.number == "Plur":
        draft.plural.add(noun)
        if key and key not in UNIT_SYMBOLS and (own.count or own.variant != SPELT_PLURAL):
            draft.cells[noun] = PLURAL


def _inflect_demonstrative(draft: Draft, resolver: Resolver, index: int) -> None:
    is_relative = resolver.links.kind(index) == RELATIVE or draft.feats[index].get("PronType") == "Rel"
    if not is_relative and resolver.own(index).number == "Plur":
        draft.words[index] = _PLURAL_DEMONSTRATIVES[draft.keys[index]]
        draft.plural.add(index)


def _inflect_degree(draft: Draft, index: int, forms: Forms) -> None:
    degree = draft.feats[index].get("Degree")
    if degree is None and draft.children[index] and forms.has_comparative(draft.keys[index]):
        degree = "Cmp" if _is_compared(draft, index) else None
    if degree in _DEGREES and not _has_degree_word(draft, index):
        draft.cells[index] = _DEGREES[degree]


def _is_compared(draft: Draft, adjective: int) -> bool:
    return any(
        draft.relations[child] in ("obl", "advcl")
        and (draft.has_child(child, "case", _THAN) or draft.has_child(child, "mark", _THAN))
        for child in draft.children[adjective]
    )


def _has_degree_word(draft: Draft, adjective: int) -> bool:
    before = draft.key_at(draft.places[adjective] - 1)
    return draft.keys[adjective] in _DEGREE_MARKS or (
        before in _DEGREE_MARKS and draft.has_child(adjective, "advmod", _DEGREE_MARKS)
    )
