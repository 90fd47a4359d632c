"""Japanese: rules conjugate each word, and the tables say how its UniDic lemma is usually spelt."""

from collections.abc import Mapping, Set
from itertools import pairwise
from typing import ClassVar

from treeorder.lang.ja import conjugation
from treeorder.lang.ja.conjugation import conjugate, is_potential, potential
from treeorder.lang.ja.conventions import stack_auxiliaries
from treeorder.lang.ja.first_tables import seen_form
from treeorder.lang.ja.stems import IRREGULAR, stem_of
from treeorder.tree.model import Convention
from treeorder.words.any_language import AnyLanguage
from treeorder.words.edits import match_case
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_SPELLINGS = _WORDS.mapping("spellings")
_VOICED = {"て": "で", "た": "だ", "ち": "じ", "と": "ど"}


class Japanese(AnyLanguage):
    table_versions = (1, 2)
    conventions: ClassVar[Mapping[str, Convention]] = {"aux": stack_auxiliaries}

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        super().__init__(tables, own)
        self._has_first_tables = any("Base=" in cell or "Next=" in cell for cell in tables.forms)

    @staticmethod
    def cell(draft: Draft, index: int) -> str:
        stem = stem_of(draft, index)
        return f"{draft.tags[index]}|Base={stem}" if stem else draft.tags[index]

    @staticmethod
    def contexts(draft: Draft, index: int) -> list[str]:
        """What a spelling may depend on, the narrowest first: a word is often in kana where it is grammar."""
        tag = draft.tags[index]
        if draft.relations[index] == "fixed":
            return [f"{tag}|Role=fixed", tag]
        if tag == "NOUN":
            before = draft.order[max(draft.places[index] - 1, 0)]
            if draft.heads[before] == index and draft.relations[before] == "compound":
                return [f"{tag}|Role=suffix", tag]
            return [f"{tag}|Role=formal", tag] if draft.child(index, "acl") >= 0 else [tag]
        if tag == "VERB" and draft.child(index, "obj") >= 0:
            return [f"{tag}|Role=action", tag]
        if tag in ("PRON", "SCONJ") and draft.key_at(draft.places[index] + 1) in ("だ", "です"):
            return [f"{tag}|Role=predicate", tag]
        return [tag]

    def guess_tag(self, draft: Draft, index: int) -> str:
        key, relation = draft.keys[index], draft.relations[index]
        if relation in ("aux", "cop"):
            return "AUX"
        is_predicate = relation in ("root", "acl", "advcl", "ccomp", "amod") and draft.child(index, "cop") < 0
        by_ending = "VERB" if conjugation.is_verb(key) else "ADJ" if conjugation.is_adjective(key) else ""
        return super().guess_tag(draft, index) or (by_ending if is_predicate else "")

    def look_up(self, draft: Draft, index: int, cell: str) -> str:
        key, stem = draft.keys[index], cell.partition("Base=")[2]
        if self._has_first_tables and (seen := seen_form(self._paradigms, draft, index)):
            return match_case(seen, draft.words[index])
        if key in IRREGULAR and stem:
            return stem
        if key == "御":
            return _polite_prefix(draft, index)
        if key == "有り難い" and draft.key_at(draft.places[index] + 1) in ("御座る", "ござる"):
            return "ありがとう"
        spelling = _SPELLINGS.get(key) or self._spelling(draft, index, bool(stem))
        if is_potential(key, draft.tokens[index].xpos):
            return conjugate(potential(key), potential(spelling), stem)
        form = conjugate(key, spelling, stem)
        if key in _WORDS.either_step and stem not in ("", "Plain", "Ba"):
            draft.warn_guessed_form(index, form)
        return match_case(form, draft.words[index])

    def describe(self, cell: str) -> Set[str]:
        """A caller's lexicon may name the stem before ます or a comma by any of its names."""
        names = {"Base=Polite": "Base=Masu", "Base=Masu": "Base=Pause"}
        return {name for part in cell.split("|") for name in (part, names.get(part, part))}

    def _spelling(self, draft: Draft, index: int, conjugates: bool) -> str:
        key, tag = draft.keys[index], draft.tags[index]
        known = dict(self._paradigms.of(key))
        if not known:
            return key
        for context in self.contexts(draft, index):
            if context in known:
                return known[context]
        forms = (form for cell, form in known.items() if cell.startswith((f"{tag}|Base", f"{tag}|Next")))
        spellings = (conjugation.spelling_of(key, form) if conjugates else form for form in forms)
        return next(filter(None, spellings), key)

    def finish(self, draft: Draft, contractions: str) -> None:
        keys, words = draft.keys, draft.words
        for verb, ending in pairwise(draft.order):
            cell = draft.cells.get(verb, "")
            if is_potential(keys[verb], draft.tokens[verb].xpos):
                continue
            if cell.endswith("Base=Te") and keys[verb][-1] in "ぐぬぶむ":  # "読んだ", but "書いた"
                words[ending] = _VOICED.get(words[ending][0], words[ending][0]) + words[ending][1:]
            elif cell.endswith("Base=Nai") and keys[verb] in ("有る", "ある"):  # There is no "あらない".
                draft.fuse((verb, ending), words[ending])
        super().finish(draft, contractions)


def _polite_prefix(draft: Draft, index: int) -> str:
    """ご goes with a Chinese loan, which is mostly two kanji or more, and お with a native word."""
    word = draft.words[draft.next(index)][:3]
    is_loan = len(word) > 1 and all("一" <= letter <= "鿿" for letter in word)
    takes_go = (is_loan and word not in _WORDS.polite_with_o) or word in ("覧", "存じ", "ゆっく")
    return "ご" if takes_go else "お"


LANGUAGE = Japanese
