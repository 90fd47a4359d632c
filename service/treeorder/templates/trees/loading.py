"""Decides whether a text is a tree, and tries it out, to find its faults before a caller does."""

import re
from difflib import get_close_matches

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.brackets import ROOT, Node
from treeorder.realizer import Realizer
from treeorder.realizers import Realizers
from treeorder.templates.reading.source import Source
from treeorder.templates.slots import SLOT
from treeorder.templates.trees.syntax import Branch, Trees, read_sentences
from treeorder.tree.labels import RELATIONS
from treeorder.words.sentence import MISSING_CASE, MISSING_WORD

# A bracket that is no Markdown link, with a label and then a word.
_NODE = re.compile(r"\[\s*+(\w++)[:?!\w.-]*+\s(?![^\[\]]*+\]\()")
_UNOPENED = re.compile(r"""\s*+[("'`]*+root\s[^\]]*+\]""")


def read_trees(source: Source, realizers: Realizers, warnings: list[str]) -> Trees | None:
    """None if the text is a sentence template."""
    root = ROOT.match(source.text)
    if not root:
        if _looks_like_a_tree(source.text):
            cause = "it looks like a tree, but is said as written; a tree starts with [root"
            warnings.append(source.mistake(cause))
        return None
    try:
        trees = read_sentences(source, realizers.limits)
        if (realizer := realizers.get(source.language)) is None:
            raise source.fault(f"no model is loaded for its language, {source.language}")
        for tree in trees.roots:
            _try_out(source, tree, realizer, warnings)
    except TreeOrderError as error:
        if root[1] == "root":
            raise
        # In capitals it may as well be prose, as in "[Root cause](https://example.org)".
        if _looks_like_a_tree(source.text):
            warnings.append(f"{error}; so it is no tree, and is said as written")
        return None
    for branch in (branch for tree in trees.roots for branch in tree.walk()):
        if not branch.pieces and SLOT.search(literal := branch.token.get("literal", "")):
            cause = f"{quote(literal)} has a slot whose options are wrong, so its braces are said"
            warnings.append(source.mistake(cause, branch.at))
    return trees


def _looks_like_a_tree(text: str) -> bool:
    labels = [label.lower() for label in _NODE.findall(text)]
    opens_with_a_node = _NODE.match(text.lstrip())
    if opens_with_a_node and get_close_matches(labels[0][:20], ["root"], cutoff=0.7):
        return True
    # One bracket may be prose, as in "[case 12]".
    relations = sum(label in RELATIONS for label in labels)
    nested = text.count("]]") or text.count("[") > 1
    return bool(_UNOPENED.match(text) or "root" in labels or (relations and (opens_with_a_node or nested)))


def _try_out(source: Source, root: Branch, realizer: Realizer, warnings: list[str]) -> None:
    try:
        realizer.realize({**source.options, "tree": _stand_in(root)})
    except TreeOrderError as error:
        cause = re.sub(r"^token \d+: ", "", error.message)
        branch = list(root.walk())[(error.token or 1) - 1]
        if error.code not in (MISSING_WORD, MISSING_CASE):
            raise source.fault(cause, branch.at) from None
        # A slot may bring the word, and the other branches may still be said.
        if not any(each.slot for each in (branch, *branch.children)):
            warnings.append(source.mistake(cause, branch.at))


def _stand_in(branch: Branch, *, hints: bool = True) -> Node:
    node: Node = branch.token | {
        "children": [_stand_in(each, hints=not each.condition) for each in branch.children]
    }
    if branch.slot:
        node["literal"] = "2"
    if not hints and "feats" in node:  # Branches that exclude each other may claim the same place.
        node["feats"] = re.sub(r"(?i)\blin=[+-]?\d{1,4}\b", "", node["feats"])
    return node
