"""The case of a Russian noun phrase that states none."""

from treeorder.grammar.resolver import Resolver
from treeorder.grammar.syntax import Syntax
from treeorder.lang.fusional.government import Government, governor_of
from treeorder.lang.fusional.lexicon import fold
from treeorder.words.word_lists import word_lists

# The case after a "по" that shares out: "по 1 рублю", but "по 5 рублей".
EACH = "Each"
_VERBS, _COUNTS = word_lists(__file__)["predicates"], word_lists(__file__)["counts"]
OF_BEING, MONTHS = _VERBS.of_being, _COUNTS.months
_NOT, _UNTIL = frozenset({"не"}), frozenset({"до", "по"})
_SHARING = ("conj", "flat", "appos", "nummod", "compound")
_NEAREST = 8


def case_of(resolver: Resolver, index: int, government: Government) -> str:
    syntax, is_counted = resolver.syntax, index in resolver.links.counts
    link, governor = government.link(syntax, index), fold(governor_of(syntax, index))
    key = fold(syntax.keys[index])
    if _is_denied(syntax, index, link, governor) or (link == "с" and _starts_range(syntax, index)):
        return "Gen"
    if is_counted and (key in MONTHS or link == "по"):
        return "Gen" if key in MONTHS else EACH
    if link == "obl" and (is_counted or (key in _COUNTS.times and syntax.child(index, "det") >= 0)):
        return "Acc"  # for so long
    if governor == "идти" and _is_event(resolver, syntax.child(syntax.heads[index], "nsubj"), government):
        governor = ""
    case = government.case(governor, link, key)
    # Many verbs take either case, and an amount in the accusative: "стоит денег", but "стоит 2 рубля".
    if (link, case) == ("obj", "Gen") and is_counted and not government.listed(governor, link, key):
        return "Acc"
    return case or _ungoverned_case(resolver, index, is_counted)


def _is_event(resolver: Resolver, subject: int, government: Government) -> bool:
    """Rain or a film goes on in a place, where a person or a vehicle goes to it."""
    if subject < 0 or resolver.syntax.tags[subject] != "NOUN" or resolver.phrase(subject).animate:
        return False
    key = fold(resolver.syntax.keys[subject])
    return government.listed("", "на", key) != "Loc" and not government.names_goal(key)


def _is_denied(syntax: Syntax, index: int, link: str, verb: str) -> bool:
    """What there is none of stands in the genitive: "нет мест", "не нашли билетов"."""
    if link not in ("nsubj", "obj"):
        return False
    head = syntax.heads[index]
    if syntax.keys[index] == "ничто" or (link == "nsubj" and verb in _VERBS.of_lack):
        return True
    if link == "obj":
        is_denied = verb in _VERBS.of_having or syntax.keys[index] == "это"
    else:
        is_denied = verb in OF_BEING and syntax.child(head, "xcomp") < 0
    return is_denied and syntax.has_child(head, "advmod", _NOT)


def _starts_range(syntax: Syntax, index: int) -> bool:
    """As in "с 9 до 18", whose end may hang on its start or beside it."""
    near = [*syntax.children[index][:_NEAREST], *syntax.children[max(syntax.heads[index], 0)][:_NEAREST]]
    return any(syntax.has_child(other, "case", _UNTIL) for other in near)


def _ungoverned_case(resolver: Resolver, index: int, is_counted: bool) -> str:
    syntax = resolver.syntax
    relation = syntax.relations[index]
    copula, subject = syntax.child(index, "cop"), syntax.child(index, "nsubj")
    if copula >= 0 and syntax.tags[index] == "NOUN" and not is_counted:
        # The instrumental follows "был", "будет" and "быть", but not "есть" or "это".
        tense = syntax.feats[copula].get("Tense") or syntax.feats[index].get("Tense")
        return "Ins" if subject < 0 or (tense in ("Past", "Fut") and syntax.keys[subject] != "это") else "Nom"
    if relation == "flat" and syntax.tags[syntax.heads[index]] in ("NUM", "ADJ"):
        return "Gen"  # "5 марта"
    is_quoted = any(syntax.keys[mark] != "," for mark in syntax.dependents(index, "punct"))
    is_title = relation == "appos" and (is_quoted or syntax.tags[index] == "NUM")
    is_shared = relation in _SHARING and subject < 0 and not is_title
    return (is_shared and resolver.phrase(syntax.heads[index]).case) or "Nom"
