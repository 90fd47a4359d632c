"""Reads version 1 of the Russian tables: forms learned from a treebank, for full features."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from treeorder.words.any_language import AnyLanguage, cell_of
from treeorder.words.sentence import Draft, word_set

_THIRD_PERSONS = word_set("он она оно они")


class FirstRussian(AnyLanguage):
    # Its treebank decides which words show a feature, as for any learned language.
    function_words: ClassVar[Mapping[str, Sequence[str]]] = {}
    negative_concord = "never"

    @staticmethod
    def cell(draft: Draft, index: int) -> str:
        tag, feats = draft.tags[index], draft.feats[index]
        idle: tuple[str, ...] = () if feats.get("Case") == "Acc" else ("Animacy=",)
        if tag not in ("NOUN", "PROPN") and feats.get("Number") == "Plur":
            idle += ("Gender=",)
        parts = [part for part in cell_of(draft.tokens[index], tag).split("|") if not part.startswith(idle)]
        if draft.keys[index] in _THIRD_PERSONS:
            # "Его", but "у него".
            parts.append("PrepCase=Pre" if draft.child(index, "case") >= 0 else "PrepCase=Npr")
        return "|".join(parts)
