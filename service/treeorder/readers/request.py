"""Reads a request, given as a dict, into a checked tree and its options."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from treeorder.errors import Notice, TreeOrderError, quote
from treeorder.readers import version1
from treeorder.readers.brackets import parse_brackets
from treeorder.readers.nested import flatten
from treeorder.readers.parsers import plain_request, trankit_language
from treeorder.readers.validation import validate
from treeorder.tree.build import build_tree
from treeorder.tree.composition import compose
from treeorder.tree.labels import (
    VERSION_1,
    WrittenFeatures,
    normalise_features,
    normalise_relation,
    normalise_upos,
)
from treeorder.tree.limits import DEFAULT_LIMITS, Limits
from treeorder.tree.model import Features, Token
from treeorder.tree.request import Request
from treeorder.tree.schema import FlatToken

DEFAULT_LANGUAGE = "en"
_SURROGATE = re.compile("[\ud800-\udfff]")
_make_token = tuple.__new__  # several times faster than calling Token


def language_of(body: object, default: str = DEFAULT_LANGUAGE) -> str:
    """The primary language that a request names: `en-US` and `EN` are `en`."""
    tag = body.get("language") if isinstance(body, dict) else None
    if tag is None and isinstance(body, dict) and "lang" in body and "tree" not in body:
        tag = trankit_language(body["lang"])
    if tag is None:
        return default
    if not isinstance(tag, str):
        raise TreeOrderError("bad_option", "language of the request must be a string, such as en")
    return tag.strip().lower().replace("_", "-").partition("-")[0]


def read_request(body: object, limits: Limits = DEFAULT_LIMITS, language: str = DEFAULT_LANGUAGE) -> Request:
    """`language` holds for a request that names none."""
    written = isinstance(body, dict) and body.get("tree") is not None
    try:
        fields = validate(_flat_body(body, limits))
    except TreeOrderError:  # A parser's output is tidied only now, so that a plain request pays nothing.
        if written:
            raise
        fields = validate(_flat_body(plain_request(body, limits), limits))
    time_limit_ms = fields.time_limit_ms
    if time_limit_ms is not None and time_limit_ms > limits.time_limit_ms:
        message = f"time_limit_ms is {time_limit_ms:g}; the limit is {limits.time_limit_ms:g}"
        raise TreeOrderError("bad_option", message)
    language = language_of(body, language)
    flat = fields.tokens or []
    warnings: list[Notice] = []
    head_ids = [int(token["head"]) for token in flat]
    tokens = _read_tokens(flat, head_ids, language, limits.word_chars, warnings)
    if warnings and any(_is_version_1(token) for token in flat):
        version1.upgrade(tokens, head_ids, written=written)
    constraints = [(int(a), int(b)) for a, b in fields.constraints or ()]
    return Request(build_tree(tokens, head_ids, constraints, written=written), language, fields, warnings)


def _flat_body(body: object, limits: Limits) -> dict[str, Any]:
    """The request with `tokens` alone, refused before validation if it is too large."""
    if not isinstance(body, dict):
        raise TreeOrderError("bad_request", "the request must be an object with tokens or tree")
    tokens, tree, constraints = body.get("tokens"), body.get("tree"), body.get("constraints")
    if (tokens is None) == (tree is None):
        if tokens is None:
            validate({key: value for key, value in body.items() if key != "tree"})  # a misspelt key, perhaps
        raise TreeOrderError("bad_request", "the request must have either tokens or tree, and not both")
    if isinstance(tokens, list):
        limits.check_tokens(len(tokens))
    if isinstance(constraints, list) and len(constraints) > limits.constraints:
        message = f"the request has {len(constraints)} constraints; the limit is {limits.constraints}"
        raise TreeOrderError("too_many_constraints", message)
    if "tree" in body:
        body = body.copy()
        del body["tree"]
        if tree is not None:
            body["tokens"] = flatten(parse_brackets(tree, limits) if isinstance(tree, str) else tree, limits)
    return body


def _read_tokens(
    flat: list[FlatToken], head_ids: list[int], language: str, longest: int, warnings: list[Notice]
) -> list[Token]:
    tokens = []
    with_form, without_lemma = 0, []
    for token, head in zip(flat, head_ids, strict=True):
        get: Callable[[str], Any] = token.get
        id_, literal, feats = int(token["id"]), get("literal"), get("feats") or ""
        lemma, form = get("lemma") or literal, get("form")
        if form is not None:
            if lemma != "_" or literal or not isinstance(form, str) or form in ("", "_"):
                with_form = with_form or id_
            else:
                lemma, literal = _as_written(form, get("upos"), id_)
                without_lemma.append(id_)
        if lemma is None:
            raise TreeOrderError("bad_token", f"token {id_} has neither a lemma nor a literal", id_)
        if len(lemma) > longest or (literal and len(literal) > longest):
            message = f"token {id_} has a word of more than {longest} characters, the limit"
            raise TreeOrderError("word_too_long", message, id_)
        if lemma != literal:
            lemma = compose(lemma)
        try:
            deprel, upos, features, hint, renamings = _read_labels(
                get("deprel"),
                get("upos"),
                feats if isinstance(feats, str) else tuple(feats.items()),
                not head,
                language,
            )
        except TreeOrderError as error:
            raise TreeOrderError(error.code, f"token {id_}: {error}", id_) from None
        if renamings:
            warnings += [Notice("renamed_label", message, id_) for message in renamings]
        tokens.append(
            _make_token(Token, (id_, lemma, deprel, upos, features, literal, get("xpos") or "", hint))
        )
    if with_form:
        warnings.append(
            Notice("form_ignored", "form is ignored; to fix a word's text, use literal", with_form)
        )
    if without_lemma:
        warnings.append(_missing_lemmas(tokens, without_lemma))
    return tokens


def _missing_lemmas(tokens: list[Token], ids: list[int]) -> Notice:
    """A few words can stand as they are written. A whole sentence of them would not contract or agree."""
    lacking = set(ids)
    if all(token.id in lacking or token.upos == "PUNCT" for token in tokens):
        message = "no word has a lemma, only a form; run the parser's lemmatiser, or fill in LEMMA"
        raise TreeOrderError("missing_lemma", message, ids[0])
    return Notice("missing_lemma", "a word with no lemma comes out as its form is written", ids[0])


def _as_written(form: str, upos: str | None, id_: int) -> tuple[str, str | None]:
    """The lemma and literal of a word that is inflected already. A mark is still spaced as a mark."""
    if _SURROGATE.search(form):
        raise TreeOrderError("bad_token", f"form of token {id_} is not valid Unicode", id_)
    return form, None if (upos or "").upper() == "PUNCT" else form


@lru_cache(maxsize=4096)
def _read_labels(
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


def _is_version_1(token: FlatToken) -> bool:
    return (token.get("deprel") or "").lower() in VERSION_1 or (token.get("upos") or "").upper() == "CONJ"
