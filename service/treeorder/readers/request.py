"""Reads a request, given as a dict, into a checked tree and its options."""

from treeorder.errors import Notice, TreeOrderError
from treeorder.readers import version1
from treeorder.readers.brackets import bracket_tokens
from treeorder.readers.nested import flatten
from treeorder.readers.parsers import plain_request, trankit_language
from treeorder.readers.tokens import read_tokens
from treeorder.readers.validation import validate
from treeorder.tree.build import build_tree
from treeorder.tree.labels import VERSION_1
from treeorder.tree.limits import DEFAULT_LIMITS, Limits
from treeorder.tree.request import Request
from treeorder.tree.schema import FlatRequest, FlatToken, NestedToken

DEFAULT_LANGUAGE = "en"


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
        fields = _fields(body, limits)
    except TreeOrderError:  # A parser's output is tidied only now, so that a plain request pays nothing.
        if written:
            raise
        fields = _fields(plain_request(body, limits), limits)
    warnings: list[Notice] = []
    language, checked = language_of(body, language), fields.tokens or []
    head_ids = [int(token["head"]) for token in checked]
    tokens = read_tokens(checked, head_ids, language, limits.word_chars, warnings)
    if warnings and any(_is_version_1(token) for token in checked):
        version1.upgrade(tokens, head_ids, written=written)
    constraints = [(int(a), int(b)) for a, b in fields.constraints] if fields.constraints else ()
    tree = build_tree(tokens, head_ids, constraints, written=written)
    return Request(tree, language, fields, warnings, (), not constraints)


def _fields(body: object, limits: Limits) -> FlatRequest:
    """The options and the flat tokens, checked. A request that is too large is refused at once."""
    if not isinstance(body, dict):
        raise TreeOrderError("bad_request", "the request must be an object with tokens or tree")
    options = {**body}
    tokens, tree = options.pop("tokens", None), options.pop("tree", None)
    if (tokens is None) == (tree is None):
        if tokens is None:
            validate(options)  # a misspelt key, perhaps
        raise TreeOrderError("bad_request", "the request must have either tokens or tree, and not both")
    if isinstance(tokens, list):
        limits.check_tokens(len(tokens))
    if isinstance(constraints := options.get("constraints"), list) and len(constraints) > limits.constraints:
        message = f"the request has {len(constraints)} constraints; the limit is {limits.constraints}"
        raise TreeOrderError("too_many_constraints", message)
    if tree is not None:
        tokens = bracket_tokens(tree, limits) if isinstance(tree, str) else flatten(tree, limits)
    return validate({**options, "tokens": tokens}, limits, FlatToken if tree is None else NestedToken)


def _is_version_1(token: FlatToken) -> bool:
    return (token.get("deprel") or "").lower() in VERSION_1 or (token.get("upos") or "").upper() == "CONJ"
