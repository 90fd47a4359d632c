"""Japanese: a verb's form follows from the word after it, as its treebank gives no features."""

from collections.abc import Mapping
from itertools import pairwise
from typing import ClassVar

from treeorder.words.any_language import AnyLanguage
from treeorder.words.sentence import Draft, word_set
from treeorder.words.word_lists import word_lists

_CONJUGATED = word_set("VERB AUX ADJ")
_LEXICAL = word_set("NOUN PROPN PRON NUM")
_SELECTING = word_set("AUX SCONJ ADP PART PUNCT")
# The stem of a verb that each following word asks for.
_BASES = {
    word: base
    for base, words in {
        "Te": "て た たり てる ちゃう とく",
        "Masu": "ます たい ながら つつ 易い 難い 過ぎる",
        "Pause": "、 ,",
        "Nai": "ない 無い",
        "Zu": "ず ぬ",
        "Reru": "れる られる せる させる",
        "Ba": "ば",
    }.items()
    for word in words.split()
}
# What each final syllable of a five-step verb becomes.
_FINALS = "うくぐすつぬぶむる"
_STEPS = {
    "Te": "っいいしっんんんっ",
    **dict.fromkeys(("Masu", "Pause"), "いきぎしちにびみり"),
    **dict.fromkeys(("Nai", "Zu", "Reru"), "わかがさたなばまら"),
    "Ba": "えけげせてねべめれ",
}
_BEFORE_ONE_STEP = "いきぎしじちにびみりえけげせぜてでねべめれ見居出寝着得"
_VOICED = {"て": "で", "た": "だ", "たり": "だり"}


class Japanese(AnyLanguage):
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "と", "or": "または"}
    function_words = word_lists(__file__)["function_words"].sequences()
    list_rest = ("他{}件", "他{}件")
    list_comma = "、"
    sentence_gap = ""

    @staticmethod
    def cell(draft: Draft, index: int) -> str:
        tag, place = draft.tags[index], draft.places[index] + 1
        if tag not in _CONJUGATED:
            return tag
        following = draft.order[place] if place < len(draft.order) else -1
        next_tag = draft.tokens[following].upos if following >= 0 else "PUNCT"
        word = draft.keys[following].replace("|", "") if following >= 0 else "。"
        if tag == "VERB":
            base = _BASES.get(word, "Pause" if next_tag == "VERB" else "Plain")
            return f"{tag}|Base={base}"
        after = word if next_tag in _SELECTING else "NOUN" if next_tag in _LEXICAL else next_tag
        # The copula is "な" in a modifier of a noun, and "に" in one of a verb.
        role = draft.relations[draft.heads[index]] if draft.keys[index] == "だ" and index else ""
        return f"{tag}|Next={after}" + f"|Role={role}" * (role in ("acl", "advcl"))

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        form = super().look_up(draft, index, cell)
        if form is None and not "ぁ" <= draft.keys[index][-1] <= "ん":
            # Only an ending in hiragana changes.
            return draft.words[index]
        base = cell.partition("Base=")[2]
        return self._conjugate(draft.words[index], base) if form is None and base else form

    def _conjugate(self, verb: str, base: str) -> str:
        if base not in _STEPS or len(verb) < 2 or verb[-1] not in _FINALS:
            return verb
        if verb.endswith("する"):
            return verb[:-2] + {"Zu": "せ", "Reru": "さ", "Ba": "すれ"}.get(base, "し")
        if verb[-1] == "る" and verb[-2] in _BEFORE_ONE_STEP + "来":
            forms = [form for _, form in self._paradigms.of(verb)]
            if not any(form.endswith(("っ", "り", "ら")) and len(form) == len(verb) for form in forms):
                return verb[:-1] + "れ" * (base == "Ba")
        return verb[:-1] + _STEPS[base][_FINALS.index(verb[-1])]

    def finish(self, draft: Draft, contractions: str) -> None:
        """An ending is voiced after a voiced verb: "読んだ", but "書いた"."""
        for verb, ending in pairwise(draft.order):
            if draft.keys[ending] in _VOICED and draft.cells.get(verb) == "VERB|Base=Te":
                is_voiced = draft.keys[verb][-1] in "ぐぬぶむ"
                if draft.words[ending] in (draft.keys[ending], _VOICED[draft.keys[ending]]):
                    draft.words[ending] = _VOICED[draft.keys[ending]] if is_voiced else draft.keys[ending]
        super().finish(draft, contractions)


LANGUAGE = Japanese
