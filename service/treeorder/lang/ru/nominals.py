"""Gives Russian nouns, pronouns, determiners and numerals their cells."""

from treeorder.grammar.links import MODIFIERS
from treeorder.grammar.resolver import Resolver
from treeorder.lang.fusional.cells import cell_of, warn_of_gender
from treeorder.lang.fusional.government import Government
from treeorder.lang.fusional.lexicon import fold
from treeorder.lang.ru.agreement import noun_cell
from treeorder.lang.ru.forms import DIRECT
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["pronouns"]
_THIRD, _WITHOUT_N, _POSSESSIVE = map(_LISTS.words, ("third", "without_n", "possessive"))
_TAGS = ("NOUN", "PROPN", "PRON", "NUM", "DET")


def choose_nominal_cells(draft: Draft, resolver: Resolver, government: Government) -> None:
    links = resolver.links
    for index, tag in enumerate(draft.tags):
        key, feats = fold(draft.keys[index]), draft.feats[index]
        if tag not in _TAGS or not key or (key in _POSSESSIVE and "Case" not in feats):
            continue
        own, link = resolver.phrase(index), government.link(draft, index)
        if links.kind(index) not in MODIFIERS:
            if "Case" not in feats:
                government.ask_for_case(draft, index, link)
            # A treebank states the form that a count gives.
            is_stated = "Case" in feats and not (
                feats.get("Number", "Plur") == "Plur" and feats["Case"] in DIRECT
            )
            own = resolver.grammar.table.counts.of_noun(own)
            own = resolver.stating(index, own) if is_stated else own
        elif key[-1].isalpha() and (tag != "NUM" or key in ("один", "два", "оба")):
            warn_of_gender(draft, own)
        cell = noun_cell(
            tag, key, own, link, is_counted=_is_counted(draft, index, links.counts.get(index, -1))
        )
        if key in _THIRD and draft.child(index, "case") >= 0 and link not in _WITHOUT_N:
            cell = cell_of(tag, own) + "|PrepCase=Pre"
        draft.cells[index] = cell


def _is_counted(draft: Draft, noun: int, count: int) -> bool:
    """For "5 человек", but "много людей"; and for "последних лет", but "1950-х годов"."""
    if count < 0:
        return draft.keys[noun] == "год" and not any(
            draft.words[c][:1].isdigit() for c in draft.children[noun]
        )
    return draft.keys[noun] != "человек" or draft.keys[count] not in ("много", "мало")
