"""Finds the set phrases of French questions: "est-ce que" and "n'est-ce pas"."""

from treeorder.grammar.syntax import Syntax
from treeorder.tree.model import Tree

_TAG = ("ne", "être", "ce", "pas")
_OF_EST = {"Tense": "Pres", "Mood": "Ind", "Person": "3", "Number": "Sing"}


def find_frames(syntax: Syntax | Tree) -> dict[int, list[int]]:
    """Returns, by a clause's head, the words of an "est-ce que" that hang from it side by side."""
    keys, tokens, frames = syntax.keys, syntax.tokens, {}
    for head in {syntax.heads[word] for word, key in enumerate(keys) if key == "ce"}:
        subjects = syntax.dependents(head, "expl", "nsubj")
        verbs = [verb for verb in syntax.children[head] if tokens[verb].deprel in ("aux", "cop")]
        verbs = [verb for verb in verbs if keys[verb] == "être"]
        ce = [subject for subject in subjects if keys[subject] == "ce"]
        que = [mark for mark in syntax.dependents(head, "mark") if keys[mark] == "que"]
        if verbs and ce and que and len(subjects) > 1:
            est = min(verbs, key=lambda verb: not _OF_EST.items() <= (_OF_EST | tokens[verb].feats).items())
            frames[head] = [est, ce[0], que[0]]
    return frames


def find_tag(syntax: Syntax) -> list[int]:
    """Returns the words of a closing "n'est-ce pas". Parsers hang them from each other, or from the root."""
    keys, heads = syntax.keys, syntax.heads
    for head in (heads[word] for word, key in enumerate(keys) if key == "ce" and heads[word] > 0):
        own = [head, *syntax.children[head]]
        if all(keys[word] in _TAG or syntax.relations[word] == "punct" for word in own):
            near = [*own, heads[head], *syntax.children[heads[head]]]
            words = [next((word for word in near if word and keys[word] == key), -1) for key in _TAG]
            return words if -1 not in words else []
    return []
