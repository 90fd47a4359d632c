"""Russian orders that are grammar. Among a clause's phrases the order is free, and left to the scorer."""

from itertools import product

from treeorder.lang.fusional.conventions import MOST_SIBLINGS, by_rank, is_count
from treeorder.tree.model import Choices, Pair, Tree
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["order"]
_QUESTIONS, _POSTPOSITIONS, _ENCLITICS = (
    _LISTS.words(name) for name in ("questions", "postpositions", "enclitics")
)
_GIVEN = _LISTS.words("given")
_PHRASES = ("nsubj", "obj", "iobj", "obl", "xcomp", "ccomp", "aux", "cop")
# Each may stand on either side, so the choices double with every one.
_MOST_PHRASES = 4


def sentence_rules(tree: Tree, root: int) -> list[Pair]:
    pairs: list[Pair] = []
    for head, children in enumerate(tree.children):
        if 0 < len(children) <= MOST_SIBLINGS:
            relations = {child: tree.tokens[child].deprel.partition(":")[0] for child in children}
            pairs += _noun_phrase(tree, head, relations) + _clause(tree, head, relations)
    return pairs


def _noun_phrase(tree: Tree, noun: int, relations: dict[int, str]) -> list[Pair]:
    """Preposition, determiner and count, adjective, noun, genitive.

    Only the preposition's place is fixed. The rest is the plain order, which a bare tree is taken to want.
    """
    tokens = tree.tokens
    if tokens[noun].upos not in ("NOUN", "PROPN", "") or "Case" in tokens[noun].feats:
        inside = [noun, *(child for child, relation in relations.items() if relation in ("det", "amod"))]
        markers = [child for child, relation in relations.items() if relation == "case"]
        return [
            (marker, word) for marker in markers if tree.keys[marker] not in _POSTPOSITIONS for word in inside
        ]
    ranks = {noun: 3}
    for child, relation in relations.items():
        if relation == "case" and tree.keys[child] not in _POSTPOSITIONS:
            ranks[child] = 0
        elif relation == "det" or (relation == "nummod" and is_count(tree, child)):
            ranks[child] = 1
        elif relation == "amod" and not tree.children[child] and tree.keys[child][:1].isalpha():
            ranks[child] = 2
        elif relation == "nmod" and tokens[child].upos != "PRON" and "nsubj" not in relations.values():
            ranks[child] = 4
    return by_rank(ranks)


def _clause(tree: Tree, head: int, relations: dict[int, str]) -> list[Pair]:
    tokens = tree.tokens
    phrases = [child for child, relation in relations.items() if relation in _PHRASES] + [head]
    keys = {tree.keys[child] for child in relations}
    is_opened = any(_opens(tree, child, relation) for child, relation in relations.items())
    pairs = []
    for child, relation in relations.items():
        key = tree.keys[child]
        if key in _ENCLITICS:
            pairs += [(head, child)] * (key == "ли" and not {"cop", "aux"} & {*relations.values()})
        elif (relation == "mark" and key != "то") or (relation != "case" and _opens(tree, child, relation)):
            pairs += [(child, phrase) for phrase in phrases if phrase != child]
        elif (
            (key == "не" and relation == "advmod")
            or (relation == "nsubj" and _is_given(tree, child) and "ли" not in keys and not is_opened)
            or (relation == "aux" and key == "быть" and "VerbForm" not in tokens[child].feats)
        ):
            pairs.append((child, head))
    return pairs


def _is_given(tree: Tree, subject: int) -> bool:
    """In a bare tree, "вы" or "ваш заказ" is what the sentence is about, and comes before its verb."""
    tokens = tree.tokens
    words = [tree.keys[word] for word in (subject, *tree.children[subject])]
    is_lacking = tokens[tree.heads[subject]].key in ("нет", "быть")
    return "Case" not in tokens[subject].feats and not is_lacking and not _GIVEN.isdisjoint(words)


def _opens(tree: Tree, child: int, relation: str) -> bool:
    """A relative pronoun or a question word, alone or in its phrase."""
    tokens = tree.tokens
    if relation not in (*_PHRASES[:4], "advmod"):
        return False
    inside = [word for word in tree.children[child] if tokens[word].deprel.startswith(("det", "nummod"))]
    words = {tree.keys[word] for word in (child, *inside)}
    asks = not tokens[child].upos and any(tree.keys[mark] == "?" for mark in tree.children[tree.heads[child]])
    return "который" in words or (asks and not _QUESTIONS.isdisjoint(words))


def negations(tree: Tree) -> Choices:
    """ "Не" stands right before its word, or before that word's auxiliary: no phrase comes between."""
    choices = {}
    for index, token in enumerate(tree.tokens):
        head = tree.heads[index]
        if token.key == "не" and token.deprel == "advmod" and len(tree.children[head]) <= MOST_SIBLINGS:
            siblings = {child: tree.tokens[child] for child in tree.children[head]}
            word = next(
                (
                    child
                    for child, sibling in siblings.items()
                    if sibling.key == "быть" and sibling.deprel.startswith(("aux", "cop"))
                ),
                head,
            )
            phrases = [
                child for child, sibling in siblings.items() if sibling.deprel.startswith(_PHRASES[:6])
            ]
            if tree.tokens[head].upos in ("VERB", "") and len(phrases) <= _MOST_PHRASES:
                sides = product(*([(phrase, index), (word, phrase)] for phrase in phrases))
                choices[head] = [[(index, word), *pairs] for pairs in sides]
    return choices
