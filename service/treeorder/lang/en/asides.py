"""Where a phrase that commas set off stands in an English clause."""

from treeorder.order.conventions import head_first
from treeorder.tree.model import Pair, Tree
from treeorder.words.sentence import word_set
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)["clause_order"]
_ASIDES = word_set("obl advmod advcl parataxis")
_IN_GREETINGS = word_set("amod punct vocative")
# No comma stands beside these in a plain clause.
_CORE = word_set("nsubj expl aux cop det amod compound punct")
_COMPLEMENTS = word_set("obj iobj xcomp ccomp")


def aside_in_statement(tree: Tree, head: int, subject: int, verb: int) -> list[Pair]:
    others = [child for child in tree.children[head] if tree.relations[child] not in _CORE]
    adverbs = [child for child in others if tree.relations[child] == "advmod" and not tree.children[child]]
    pairs = _before_predicate(tree, head, subject, adverbs, [each for each in others if each not in adverbs])
    # A pronoun is too light to stand alone before an aside: "you can, if you want, cancel it".
    if not head and verb >= 0 and tree.keys[subject] in _WORDS.personal and not tree.children[subject]:
        loose = [child for child in others if tree.relations[child] not in _COMPLEMENTS]
        if len(loose) == 1 and _is_aside(tree, loose[0]):
            has_object = verb != head and tree.dependent(head, "obj") >= 0
            pairs += [(verb, loose[0]), (loose[0], head)] if has_object else [(verb, loose[0])]
    return pairs


def _before_predicate(tree: Tree, head: int, subject: int, adverbs: list[int], rest: list[int]) -> list[Pair]:
    """With no other room for it in the clause, it follows the subject: "we will, however, close early"."""
    if len(rest) != 1 or tree.relations[(aside := rest[0])] not in _ASIDES:
        return []
    late = [adverb for adverb in adverbs if tree.keys[adverb] not in _WORDS.adverbs_before_verbs]
    if _is_aside(tree, aside):
        after = late if tree.dependent(head, "cop") < 0 else []
        return [(subject, aside), (aside, head), *((head, adverb) for adverb in after)]
    # The commas may hang from the clause instead, if neither an adverb nor the subject has a use for one.
    commas = [child for child in tree.children[head] if tree.keys[child] == ","]
    is_plain = not (head or late or "," in tree.keys_below(aside))
    if len(commas) == 2 and is_plain and _CORE.issuperset(tree.relations_below(subject)):
        return [(subject, commas[0]), (commas[0], aside), (aside, commas[1]), (commas[1], head)]
    return []


def aside_in_question(tree: Tree, head: int, subject: int, verb: int) -> list[Pair]:
    """No aside parts a question's verb from its subject: "can you, for example, pay?"."""
    asides = [child for child in tree.children[head] if _is_aside(tree, child)]
    return [(verb, subject), *((subject, aside) for aside in asides)] if asides else []


def greeting_before_name(tree: Tree, name: int) -> list[Pair]:
    """A greeting, or another answer that is no clause, comes first: "goodbye, Ada", "good luck, Ada"."""
    head = tree.heads[name]
    is_bare = _IN_GREETINGS.issuperset(tree.relations_below(head)) and tree.tokens[head].upos != "VERB"
    return head_first(tree, name) if is_bare else []


def _is_aside(tree: Tree, phrase: int) -> bool:
    return tree.relations[phrase] in _ASIDES and tree.keys_below(phrase).count(",") == 2
