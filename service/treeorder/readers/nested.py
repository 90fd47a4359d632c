"""Nested tokens as a flat list."""

from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.tree.limits import Limits


def flatten(root: object, limits: Limits) -> list[dict[str, Any]]:
    """The nodes as written, each with `id` and `head` in place of `children`."""
    if not isinstance(root, dict):
        message = "tree must be a string of brackets, or an object with children; a flat list goes in tokens"
        raise TreeOrderError("bad_token", message)
    flat: list[dict[str, Any]] = []
    numbered = "id" in root
    stack: list[tuple[object, object, int]] = [(root, 0, 1)]
    while stack:
        node, head, depth = stack.pop()
        number = len(flat) + 1
        if not isinstance(node, dict):
            raise TreeOrderError("bad_token", f"node {number} of the tree must be an object")
        limits.check_depth(depth)
        if ("id" in node) != numbered:
            message = (
                f"either every node of a tree has an id or none does; node {number} differs from the root"
            )
            raise TreeOrderError("bad_token", message)
        if "head" in node:
            message = f'node {number} of the tree has the key "head"; nested tokens have children instead'
            raise TreeOrderError("unknown_key", message)
        token = {"id": number, **node, "head": head}
        flat.append(token)
        children = token.pop("children", None)
        if children is not None:
            if not isinstance(children, list):
                raise TreeOrderError("bad_token", f"children of node {number} of the tree must be a list")
            limits.check_tokens(number + len(stack) + len(children))
            stack += [(child, token["id"], depth + 1) for child in reversed(children)]
    return flat
