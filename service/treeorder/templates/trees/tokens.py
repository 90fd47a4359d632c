"""A slot's value as a token of a tree."""

from typing import NamedTuple

from treeorder.readers.brackets import Node
from treeorder.templates.trees.syntax import Branch
from treeorder.templates.values import Value
from treeorder.words.language import Language


class Noun(NamedTuple):
    """The head of a slot's token, with which a number in words agrees."""

    node: Node | None
    grammar: Language | None

    def respell(self, value: Value) -> str:
        if self.node is None:
            return value.text
        features = _features(self.node)
        gender = features.get("gender", "")
        if not gender and self.grammar:
            gender = self.grammar.read_phrase(self.node.get("literal") or self.node["lemma"]).gender
        number = features.get("number", "") if value.kind == "ordinal" else ""
        # A number before a noun of unknown gender is still not the number that stands alone.
        return value.respell(gender or "Masc", features.get("case", ""), number)


def with_value(token: Node, branch: Branch, value: Value, noun: Noun) -> Node:
    """A copy of the token, with the value as its word."""
    assert branch.slot
    inflects = branch.slot.lemma and value.kind != "plain"
    node = {**token, "lemma" if inflects else "literal": value.text}
    if value.spelling and branch.token["deprel"].lower().startswith(("nummod", "amod")):
        node["literal"] = noun.respell(value)
    if branch.slot.format and value.count is not None:
        node["lemma"] = str(value.count)  # The languages read the count here.
    stated = {"gender": value.gender, "number": value.number}
    if inflects and ("number" in _features(token) or any(map(_is_a_count, branch.children))):
        del stated["number"]  # It is the number of the value as sent, and the template asks for its own.
    if any(stated.values()):
        kept = [pair for pair in feature_pairs(token) if not stated.get(pair.partition("=")[0].lower())]
        node["feats"] = "|".join([*kept, *(f"{name}={given}" for name, given in stated.items() if given)])
    return node


def feature_pairs(node: Node) -> list[str]:
    return [pair for pair in node.get("feats", "").split("|") if pair]


def _features(node: Node) -> dict[str, str]:
    parts = (pair.partition("=") for pair in feature_pairs(node))
    return {name.lower(): value.title() for name, _, value in parts}


def _is_a_count(branch: Branch) -> bool:
    return bool(branch.token["deprel"].lower().startswith("nummod"))
