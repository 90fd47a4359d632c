"""A request's tokens, as dicts, into `Token`s."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from treeorder.errors import Notice, TreeOrderError, quote
from treeorder.tree.composition import compose
from treeorder.tree.labels import WrittenFeatures, normalise_features, normalise_relation, normalise_upos
from treeorder.tree.model import Features, Token
from treeorder.tree.schema import FlatToken

SURROGATE = re.compile("[\ud800-\udfff]")
_make_token = tuple.__new__  # several times faster than calling Token


def read_tokens(
    flat: list[FlatToken], head_ids: list[int], language: str, longest: int, warnings: list[Notice]
) -> list[Token]:
    """Tokens that the schema has passed."""
    tokens = []
    with_form, without_lemma = 0, []
    for token, head in zip(flat, head_ids, strict=True):
        get: Callable[[str], Any] = token.get
        id_, literal, feats = int(token["id"]), get("literal"), get("feats") or ""
        lemma, form = get("lemma") or literal, get("form")
        # The first part of a split word has the lemma of the whole.
        if form is not None and (lemma, get("deprel")) != ("_", "goeswith"):
            if _stands_in(form, lemma, literal):
                lemma, literal = _as_written(form, get("upos"), id_)
                without_lemma.append(id_)
            else:
                with_form = with_form or id_
        if lemma is None or len(lemma) > longest or (literal and len(literal) > longest):
            raise _bad_word(id_, lemma, longest)
        if lemma != literal:
            lemma = compose(lemma.strip() or lemma)
        if not isinstance(feats, str):
            feats = tuple(feats.items())
        try:
            deprel, upos, feats, hint, renamings = _labels(
                get("deprel"), get("upos"), feats, not head, language
            )
        except TreeOrderError as error:
            raise TreeOrderError(error.code, f"token {id_}: {error}", id_) from None
        for message in renamings:
            warnings.append(Notice("renamed_label", message, id_))
        tokens.append(_make_token(Token, (id_, lemma, deprel, upos, feats, literal, get("xpos") or "", hint)))
    if with_form:
        warnings.append(
            Notice("form_ignored", "form is ignored; to fix a word's text, use literal", with_form)
        )
    if without_lemma:
        warnings.append(_missing_lemmas(tokens, without_lemma))
    return tokens


def _stands_in(form: object, lemma: str | None, literal: str | None) -> bool:
    """Whether a form is all that the token says of its word."""
    return lemma == "_" and not literal and isinstance(form, str) and form not in ("", "_")


def _bad_word(id_: int, lemma: str | None, longest: int) -> TreeOrderError:
    if lemma is None:
        return TreeOrderError("bad_token", f"token {id_} has neither a lemma nor a literal", id_)
    message = f"token {id_} has a word of more than {longest} characters, the limit"
    return TreeOrderError("word_too_long", message, id_)


def _missing_lemmas(tokens: list[Token], ids: list[int]) -> Notice:
    """A few words can stand as they are written. A whole sentence of them would not contract or agree."""
    lacking = set(ids)
    if all(token.id in lacking or token.upos == "PUNCT" for token in tokens):
        message = "no word has a lemma, only a form; run the parser's lemmatiser, or fill in LEMMA"
        raise TreeOrderError("missing_lemma", message, ids[0])
    return Notice("missing_lemma", "a word with no lemma comes out as its form is written", ids[0])


def _as_written(form: str, upos: str | None, id_: int) -> tuple[str, str | None]:
    """The lemma and literal of a word that is inflected already. A mark is still spaced as a mark."""
    if SURROGATE.search(form):
        raise TreeOrderError("bad_token", f"form of token {id_} is not valid Unicode", id_)
    return form, None if (upos or "").upper() == "PUNCT" else form


@lru_cache(maxsize=2048)
def _labels(
    label: str | None, tag: str | None, feats: WrittenFeatures, is_root: bool, language: str
) -> tuple[str, str, Features, int, tuple[str, ...]]:
    """Relation, tag, features and hint, and a message for each label that was renamed."""
    upos = normalise_upos(tag or "")
    renamings = [f"the tag CONJ is now {upos}"] if upos and upos != (tag or "").strip().upper() else []
    deprel = "root" if is_root else ""
    if label and label != "_":
        deprel, renamed = normalise_relation(label, language)
        if renamed:
            if deprel == "advmod" and upos == "DET":  # version 1 used neg for "no" as well as "not"
                deprel = "det"
            renamings.append(f"the relation {quote(label)} is now {deprel}")
    if not deprel:
        raise TreeOrderError("bad_token", "it has no deprel, which only the root may lack")
    if deprel == "root" and not is_root:
        raise TreeOrderError(
            "multiple_roots", "it has the relation root but also a head; a tree has one root"
        )
    return "root" if is_root else deprel, upos, *normalise_features(feats), tuple(renamings)
