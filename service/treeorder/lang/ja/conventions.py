"""The fixed order of a Japanese predicate's auxiliaries: voice, aspect, wish, politeness, negation, tense."""

from treeorder.order.conventions import MOST_SIBLINGS, by_rank
from treeorder.tree.model import Pair, Tree
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__, "order")
_RANKS = _LISTS.ranks("auxiliaries")
_TE, _ASPECT, _PAST = _RANKS["て"], _RANKS["いる"], _RANKS["た"]


def stack_auxiliaries(tree: Tree, first: int) -> list[Pair]:
    """The rule for all of a word's auxiliaries, run at the first of them."""
    head, keys = tree.heads[first], tree.keys
    children = tree.children[head]
    if not 1 < len(children) <= MOST_SIBLINGS:
        return []
    auxiliaries = tree.dependents(head, "aux")
    ranks = {word: _RANKS[keys[word]] for word in auxiliaries if _RANKS.get(keys[word], _TE) != _TE}
    words = [keys[child] for child in tree.dependents(head, "aux", "mark")]
    if "たり" in words or len(set(words)) < len(words):
        return []  # Two predicates in one: "読んだりする".
    pairs = _polite_copula(tree, auxiliaries, ranks)
    if _ASPECT in ranks.values():  # Any other て ends the clause.
        ranks |= {child: _TE for child in children if keys[child] == "て" and not tree.children[child]}
    return pairs + by_rank({head: -1, **ranks})


def _polite_copula(tree: Tree, auxiliaries: list[int], ranks: dict[int, int]) -> list[Pair]:
    words = {tree.keys[word]: word for word in auxiliaries}
    early = [word for word in ranks if ranks[word] < _PAST]
    pairs = [(word, words[last]) for last in _LISTS.after_all & words.keys() for word in early]
    if "です" in words and "た" in words and len(ranks) + 1 == len(auxiliaries) > 2:
        # "ませんでした", but "なかったです" and "たかったです".
        pairs.append((words["です"], words["た"]) if "ます" in words else (words["た"], words["です"]))
    return sorted(pairs)
