"""Russian orders that are grammar. Among a clause's phrases the order is free, and left to the scorer."""

from itertools import product

from treeorder.grammar.questions import find_asking
from treeorder.order.conventions import MOST_SIBLINGS, by_rank, may_count
from treeorder.tree.model import Choices, Pair, Tree
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)["order"]
_ARGUMENTS = ("nsubj", "obj", "iobj", "obl", "xcomp", "ccomp")
_RELATIVE = frozenset({"который"})
# Each may stand on either side, so the choices double with every one.
_MOST_PHRASES = 4


def sentence_rules(tree: Tree, root: int) -> list[Pair]:
    pairs: list[Pair] = []
    asking = find_asking(tree, _WORDS.questions if "?" in tree.keys else _RELATIVE)
    for head, children in enumerate(tree.children):
        if 0 < len(children) <= MOST_SIBLINGS:
            openers = [at for word, at in asking.get(head, ()) if _opens(tree, head, word, at)]
            pairs += _noun_phrase(tree, head) + _clause(tree, head, openers)
    return pairs


def _opens(tree: Tree, head: int, word: int, phrase: int) -> bool:
    """A relative pronoun opens its clause, and so does a question word in a bare tree."""
    asks = not tree.tokens[phrase].upos and "?" in tree.keys_below(head)
    is_near = phrase != head and tree.relations[phrase] != "xcomp" and tree.relations[word] != "nmod"
    return is_near and phrase in (word, tree.heads[word]) and (asks or tree.keys[word] in _RELATIVE)


def _noun_phrase(tree: Tree, noun: int) -> list[Pair]:
    """Preposition, determiner and count, adjective, noun, genitive.

    Only the preposition's place is fixed. The rest is the plain order, which a bare tree is taken to want.
    """
    token = tree.tokens[noun]
    markers = [word for word in tree.dependents(noun, "case") if tree.keys[word] not in _WORDS.postpositions]
    if token.upos not in ("NOUN", "PROPN", "") or "Case" in token.feats:
        return list(product(markers, [noun, *tree.dependents(noun, "det", "amod")])) if markers else []
    ranks = {child: rank for child in tree.children[noun] if (rank := _plain_rank(tree, child))}
    return by_rank({noun: 3, **dict.fromkeys(markers, 0), **ranks})


def _plain_rank(tree: Tree, word: int) -> int | None:
    relation = tree.relations[word]
    if relation == "det" or (relation == "nummod" and may_count(tree, word)):
        return 1
    if relation == "amod" and not tree.children[word] and tree.keys[word][:1].isalpha():
        return 2
    is_genitive = relation == "nmod" and tree.tokens[word].upos != "PRON"
    return 4 if is_genitive and tree.dependent(tree.heads[word], "nsubj") < 0 else None


def _clause(tree: Tree, head: int, openers: list[int]) -> list[Pair]:
    pairs = []
    for child in tree.children[head]:
        key, relation = tree.keys[child], tree.relations[child]
        if key in _WORDS.enclitics:
            pairs += [(head, child)] * (key == "ли" and not tree.dependents(head, "aux", "cop"))
        elif child in openers or (relation == "mark" and key != "то"):
            later = tree.dependents(head, *_ARGUMENTS, "aux", "cop")
            pairs += [(child, word) for word in (head, *later) if word != child]
        elif (
            (relation == "advmod" and key == "не")
            or (relation == "aux" and key == "быть" and "VerbForm" not in tree.tokens[child].feats)
            or (relation == "nsubj" and not openers and _is_given(tree, child, head))
        ):
            pairs.append((child, head))
    return pairs


def _is_given(tree: Tree, subject: int, head: int) -> bool:
    """In a bare tree, "вы" or "ваш заказ" is what the sentence is about, and comes before its verb."""
    is_lacking = tree.keys[head] in ("нет", "быть")
    if "Case" in tree.tokens[subject].feats or is_lacking or "ли" in tree.keys_below(head):
        return False
    return not _WORDS.given.isdisjoint((tree.keys[subject], *tree.keys_below(subject)))


def negations(tree: Tree) -> Choices:
    """ "Не" stands right before its word, or before that word's auxiliary: no phrase comes between."""
    choices = {}
    for index, key in enumerate(tree.keys):
        if key == "не" and tree.relations[index] == "advmod" and (head := tree.heads[index]) not in choices:
            word = next((at for at in tree.dependents(head, "aux", "cop") if tree.keys[at] == "быть"), head)
            phrases = tree.dependents(head, *_ARGUMENTS)
            if tree.tokens[head].upos in ("VERB", "") and len(phrases) <= _MOST_PHRASES:
                sides = product(*([(phrase, index), (word, phrase)] for phrase in phrases))
                choices[head] = [[(index, word), *pairs] for pairs in sides]
    return choices
