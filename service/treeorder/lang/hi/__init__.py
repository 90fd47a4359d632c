"""Hindi: forms are learned from the treebank, with the case and agreement that its features leave out."""

from collections.abc import Mapping
from typing import ClassVar

from treeorder.words.any_language import AnyLanguage
from treeorder.words.sentence import Draft, word_set
from treeorder.words.word_lists import word_lists

_MODIFIERS = word_set("det amod nmod acl nummod")
_ROLES = word_set("nsubj obj iobj obl")


class Hindi(AnyLanguage):
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "और", "or": "या"}
    function_words = word_lists(__file__)["function_words"].sequences()
    list_rest = ("{} अन्य", "{} अन्य")

    @staticmethod
    def cell(draft: Draft, index: int) -> str:
        tag, feats = draft.tags[index], draft.tokens[index].feats
        if tag in ("NOUN", "PROPN"):
            gender, number = feats.get("Gender", "Masc"), feats.get("Number", "Sing")
            return f"{tag}|Gender={gender}|Number={number}|{_case(draft, index)}"
        parts = [AnyLanguage.cell(draft, index)]
        if tag in ("VERB", "AUX"):
            after = draft.places[index] + 1
            following = draft.order[after] if after < len(draft.order) else index
            next_tag = draft.tokens[following].upos if following != index else ""
            if next_tag in ("AUX", "VERB", "ADP"):
                parts.append(
                    f"Next={next_tag if next_tag == 'ADP' else draft.keys[following].replace('|', '')}"
                )
        elif tag == "PRON" and draft.relations[index] in _ROLES:
            parts += [f"Role={draft.relations[index]}", _case(draft, index)]
        elif tag in ("ADP", "PRON", "DET", "ADJ"):
            parts += _agreement(draft, draft.heads[index] if tag == "ADP" else index)
        return "|".join(parts)


def _case(draft: Draft, index: int) -> str:
    """A word is oblique before a postposition, spoken or not."""
    is_oblique = draft.child(index, "case") >= 0 or draft.relations[index] == "obl"
    return "Oblique=Yes" if is_oblique else "Oblique=No"


def _agreement(draft: Draft, modifier: int) -> list[str]:
    """A modifier, or its "का", agrees with the noun that it modifies."""
    if modifier <= 0 or draft.relations[modifier] not in _MODIFIERS:
        return []
    noun = draft.heads[modifier]
    feats = draft.tokens[noun].feats
    return [f"Of={feats.get('Gender', 'Masc')}", f"Of={feats.get('Number', 'Sing')}", _case(draft, noun)]


LANGUAGE = Hindi
