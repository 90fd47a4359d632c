"""Reads version 1 of the Japanese tables, which have each word's form by the word that followed it."""

from treeorder.bundle.packed import Paradigms
from treeorder.words.sentence import Draft, word_set
from treeorder.words.word_lists import word_lists

_CONJUGATED = word_set("VERB AUX ADJ")
_LEXICAL = word_set("NOUN PROPN PRON NUM")
_SELECTING = word_set("AUX SCONJ ADP PART PUNCT")
_BASES = word_lists(__file__).by_word("first_stems")


def seen_form(paradigms: Paradigms, draft: Draft, index: int) -> str | None:
    """The form that the treebank had in this place. The rules make any other, and voice "た" and "て"."""
    key = draft.keys[index]
    if key == "だ" and draft.key_at(draft.places[index] + 1) == "有る":
        return "で"
    form = paradigms.form(key, _cell(draft, index))
    return key if form and key[0] in "たて" and form[0] in "だで" else form


def _cell(draft: Draft, index: int) -> str:
    tag, following = draft.tags[index], draft.next(index)
    if tag not in _CONJUGATED:
        return tag
    is_last = following == index
    word, next_tag = ("。", "PUNCT") if is_last else (draft.keys[following], draft.tokens[following].upos)
    if tag == "VERB":
        return f"{tag}|Base={_BASES.get(word, 'Pause' if next_tag == 'VERB' else 'Plain')}"
    after = word if next_tag in _SELECTING else "NOUN" if next_tag in _LEXICAL else next_tag
    role = draft.relations[draft.heads[index]] if draft.keys[index] == "だ" and index else ""
    return f"{tag}|Next={after}" + f"|Role={role}" * (role in ("acl", "advcl"))
