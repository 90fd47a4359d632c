"""What Stanza, Trankit and the `conllu` package give, as a plain request."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.tree.limits import Limits
from treeorder.tree.schema import ParserFields

_TWO_NUMBERS = re.compile(r"[0-9]+[-.][0-9]+")
_PARSERS_OWN = frozenset(ParserFields.__annotations__)
_OLDER_KEYS = {"upostag": "upos", "xpostag": "xpos"}
_AROUND_SENTENCES = frozenset({"id", "text", "dspan", "lang", "comments", "sentences"})
_SPACY_KEYS = ({"dep"}, {"orth"}, {"paragraphs"}, {"words", "arcs"})


def trankit_language(name: object) -> object:
    """Trankit names its languages in English, with any treebank after a hyphen: `french-partut`."""
    if not isinstance(name, str):
        return name
    return _language_codes().get(name.removeprefix("traditional-").partition("-")[0], name)


@cache
def _language_codes() -> dict[str, str]:
    from babel import Locale  # slow to import, and few requests need it

    return {name.lower(): code for code, name in Locale("en").languages.items()}


def is_sentence(value: object) -> bool:
    """Whether this is a bare list of tokens."""
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and "id" in first and first.keys().isdisjoint(("tokens", "tree"))


def sentences_in(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A request for each of a document's `sentences`, with the document's language and options."""
    common = {key: value for key, value in document.items() if key not in ("sentences", "text", "comments")}
    for sentence in document["sentences"]:
        yield common | (sentence if isinstance(sentence, dict) else {"tokens": sentence})


def plain_request(body: object, limits: Limits) -> object:
    """`body` without what a parser adds. Anything else in it is left for validation to judge."""
    _refuse_spacy(body)
    if isinstance(body, list) and body and (is_sentence(body) or is_sentence(body[0])):
        body = {"tokens": body}
    if isinstance(body, dict) and isinstance(sentences := body.get("sentences"), list):
        body = next(sentences_in(body | {"sentences": [_only(sentences)]}))
    if not (isinstance(body, dict) and isinstance(rows := body.get("tokens"), list)):
        return body
    _refuse_spacy(rows)
    if rows and is_sentence(rows[0]):
        rows = _only(rows)
    tokens = []
    for row in _words(rows):
        tokens.append(_plain_token(row) if isinstance(row, dict) else row)
        limits.check_tokens(len(tokens))
    return {key: value for key, value in body.items() if key not in _AROUND_SENTENCES} | {"tokens": tokens}


def _refuse_spacy(value: object) -> None:
    """Knows a token of spaCy's, a document of its training files, and displaCy's input."""
    first = value[0] if isinstance(value, list) and value else value
    keys = first.keys() if isinstance(first, dict) else set()
    if "deprel" not in keys and any(keys >= each for each in _SPACY_KEYS):
        raise TreeOrderError(
            "bad_request",
            "this is spaCy's JSON, which is not read: its ids count from 0, and its English and German "
            "labels are not UD's; use a UD parser such as Stanza, or `treeorder parse`",
        )


def _only(sentences: list[Any]) -> Any:
    if len(sentences) != 1:
        message = f"the document has {len(sentences)} sentences; send one a request, or a batch of them"
        raise TreeOrderError("bad_request", message)
    return sentences[0]


def _words(rows: list[Any]) -> Iterator[Any]:
    for row in rows:
        if not (isinstance(row, dict) and _is_no_word(row)):
            yield row
        elif isinstance(row.get("expanded"), list):  # Trankit keeps the words inside their multiword token.
            yield from row["expanded"]


def _is_no_word(row: dict[Any, Any]) -> bool:
    """A multiword token, 3-4, or an empty node, 3.1. Neither has a head, so no word is lost to a bad id."""
    id_ = row.get("id")
    if row.get("head") not in (None, "_"):
        return False
    if isinstance(id_, str):
        return _TWO_NUMBERS.fullmatch(id_) is not None
    return isinstance(id_, list | tuple) and len(id_) in (2, 3)


def _plain_token(row: dict[Any, Any]) -> dict[Any, Any]:
    token = {key: value for key, value in row.items() if key not in _PARSERS_OWN}
    token |= {new: row[old] for old, new in _OLDER_KEYS.items() if old in row}
    if isinstance(id_ := token.get("id"), list | tuple) and len(id_) == 1:
        token["id"] = id_[0]
    if "text" in row and token.get("lemma") in (None, "", "_") and token.get("literal") is None:
        token |= {"lemma": "_", "form": row["text"]}
    return token
