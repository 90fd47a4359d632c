"""Where a phrase that commas set off stands in an English clause."""

from treeorder.tree.model import Pair, Tree
from treeorder.words.sentence import word_set
from treeorder.words.word_lists import word_lists

_BEFORE_VERBS = word_lists(__file__)["clause_order"].words("adverbs_before_verbs")
_PERSONAL = word_lists(__file__)["clause_order"].words("personal")
_ASIDES = word_set("obl advmod advcl parataxis")
_IN_GREETINGS = word_set("amod punct vocative")
# No comma stands beside these in a plain clause.
_CORE = word_set("nsubj expl aux cop det amod compound punct")
_CORE_OR_COMPLEMENT = _CORE | word_set("obj iobj xcomp ccomp")


def aside_before_predicate(tree: Tree, head: int, subject: int) -> list[Pair]:
    """With no other room for it in the clause, it follows the subject: "we will, however, close early"."""
    tokens = tree.tokens
    others = [child for child in tree.children[head] if tree.relations[child] not in _CORE]
    adverbs = [child for child in others if tokens[child].deprel == "advmod" and not tree.children[child]]
    phrases = [child for child in others if tokens[child].deprel != "advmod" or tree.children[child]]
    if len(phrases) != 1 or tree.relations[(aside := phrases[0])] not in _ASIDES:
        return []
    if len(_commas(tree, aside)) == 2:
        pairs = [(subject, aside), (aside, head)]
        if tree.dependent(head, "cop") < 0:
            pairs += [(head, adverb) for adverb in adverbs if tree.keys[adverb] not in _BEFORE_VERBS]
        return pairs
    # The commas may hang from the clause instead.
    commas = _commas(tree, head)
    if len(commas) == 2 and not head and not _commas(tree, aside) and _are_plain(tree, adverbs, subject):
        return [(subject, commas[0]), (commas[0], aside), (aside, commas[1]), (commas[1], head)]
    return []


def aside_after_auxiliary(tree: Tree, head: int, subject: int, verb: int) -> list[Pair]:
    """A pronoun is too light to stand alone before an aside: "you can, if you want, cancel it"."""
    children = tree.children[head]
    if head or verb < 0 or tree.keys[subject] not in _PERSONAL or tree.children[subject]:
        return []
    others = [child for child in children if tree.relations[child] not in _CORE_OR_COMPLEMENT]
    is_aside = (
        len(others) == 1 and tree.relations[others[0]] in _ASIDES and len(_commas(tree, others[0])) == 2
    )
    if not is_aside:
        return []
    has_object = verb != head and tree.dependent(head, "obj") >= 0
    return [(verb, others[0]), *([(others[0], head)] if has_object else [])]


def aside_in_question(tree: Tree, head: int, subject: int, verb: int) -> list[Pair]:
    """No aside parts a question's verb from its subject: "can you, for example, pay?"."""
    asides = [c for c in tree.children[head] if tree.relations[c] in _ASIDES and len(_commas(tree, c)) == 2]
    return [(verb, subject), *((subject, aside) for aside in asides)] if asides else []


def greeting_before_name(tree: Tree, name: int) -> list[Pair]:
    """A greeting, or another answer that is no clause, comes first: "goodbye, Ada", "good luck, Ada"."""
    head = tree.heads[name]
    is_bare = all(tree.relations[child] in _IN_GREETINGS for child in tree.children[head])
    return [(head, name)] if is_bare and tree.tokens[head].upos != "VERB" else []


def _are_plain(tree: Tree, adverbs: list[int], subject: int) -> bool:
    """Whether neither an adverb nor the subject could have a use for a comma."""
    return all(tree.keys[adverb] in _BEFORE_VERBS for adverb in adverbs) and all(
        tree.relations[child] in _CORE for child in tree.children[subject]
    )


def _commas(tree: Tree, head: int) -> list[int]:
    return [child for child in tree.children[head] if tree.keys[child] == ","]
