"""Checks a request against its schema, and words a failure as the contract's error."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from treeorder.errors import TreeOrderError, quote
from treeorder.tree.limits import DEFAULT_LIMITS, Limits
from treeorder.tree.schema import FlatRequest, FlatToken, RequestBody

_MOST_FAULTS = 1000
# Where a field has several shapes, pydantic's message describes only the first.
_EXPECTED = {
    "tokens": "a flat list; brackets, or a token with children, go in tree",
    "id": "a positive whole number",
    "head": "a token's id, or 0 on the root",
    "feats": "a string such as Tense=Past|Mood=Ind, or an object of short strings",
    "constraints": "a list of pairs of token ids, such as [[3, 1]]",
}


def validate(body: dict[str, Any], limits: Limits = DEFAULT_LIMITS, shape: type = FlatToken) -> FlatRequest:
    """`shape` is that in which the caller sent the tokens."""
    try:
        checked = FlatRequest.model_validate(body)
    except ValidationError as error:
        if error.error_count() > _MOST_FAULTS:  # pydantic would put each into words, which takes seconds.
            message = f"the request has {error.error_count():,} unknown keys or bad values"
            raise TreeOrderError("unknown_key", message) from None
        problem = error.errors(include_url=False, include_input=False)[0]
        raise _explain(body, problem, shape) from None
    if checked.time_limit_ms is not None and checked.time_limit_ms > limits.time_limit_ms:
        message = f"time_limit_ms is {checked.time_limit_ms:g}; the limit is {limits.time_limit_ms:g}"
        raise TreeOrderError("bad_option", message)
    return checked


def _explain(body: dict[str, Any], problem: ErrorDetails, shape: type) -> TreeOrderError:
    kind, where, said = problem["type"], problem["loc"], problem["msg"]
    keys: Iterable[str] = RequestBody.model_fields
    owner, token, code = "the request", None, "bad_option"
    if len(where) > 1 and where[0] == "tokens" and isinstance(where[1], int):
        token = _id_of(body["tokens"][where[1]])
        owner = f"token {token}" if token else f"item {where[1] + 1} of tokens"
        where, keys, code = where[2:], shape.__annotations__, "bad_token"
    if not where:
        return TreeOrderError(code, f"{owner} must be an object with plain text keys", token)
    field = str(where[0])
    if kind in ("extra_forbidden", "invalid_key"):
        message = f"{owner} has the unknown key {quote(field)}; the keys are {', '.join(sorted(keys))}"
        return TreeOrderError("unknown_key", message, token)
    if kind == "missing":
        return TreeOrderError(code, f"{owner} has no {field}", token)
    expected = _EXPECTED.get(field) or said.partition("Input should be ")[2]
    cause = f"must be {expected}" if expected else f"is wrong: {said[0].lower()}{said[1:]}"
    return TreeOrderError(code, f"{field} of {owner} {cause}", token)


def _id_of(token: object) -> int | None:
    written = token.get("id") if isinstance(token, dict) else None
    if isinstance(written, str) and written.isascii() and written.isdigit() and len(written) < 19:
        written = int(written)
    return written if type(written) is int and 0 < written < 2**63 else None
