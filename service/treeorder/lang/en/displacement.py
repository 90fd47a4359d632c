"""Moves the words that English never writes inside the phrase from which some trees hang them."""

from treeorder.tree.model import Features, Tree
from treeorder.words.placing import Placing

_SUBJECTS = ("nsubj", "csubj", "expl")


def settle(tree: Tree, order: list[int]) -> list[int]:
    if "it" in tree.keys:
        order = _extrapose(tree, order)
    if "xcomp" in tree.relations:
        order = _raise_subjects(tree, order)
    if tree.relations.count("cc") > 1:
        order = _part_conjunctions(tree, order)
    if "amod" in tree.relations and "the" in tree.keys:
        order = _split_superlatives(tree, order)
    return order


def _extrapose(tree: Tree, order: list[int]) -> list[int]:
    """The clause of "it is hard to say" may hang from "it", which has no room for it."""
    for pronoun, key in enumerate(tree.keys):
        if key == "it" and tree.relations[pronoun] in ("nsubj", "expl", "obj"):
            for clause in tree.dependents(pronoun, "acl", "csubj"):
                if tree.keys_below(clause).count(",") > 1:
                    continue
                draft, verb = Placing(tree, order), tree.heads[pronoun]
                complements = tree.dependents(verb, "nsubj", "obj", "xcomp", "obl", "nmod", "advmod")
                words = {verb}.union(*map(draft.phrase, complements)).difference(draft.phrase(clause))
                draft.put_after(clause, *words)
                order = list(draft.order)
    return order


def _split_superlatives(tree: Tree, order: list[int]) -> list[int]:
    """The noun parts such an adjective from its complement: "the best room in town", "the same as"."""
    for word, noun in enumerate(tree.heads):
        if tree.relations[word] != "amod" or tree.relations_below(word) != ("obl",):
            continue
        if tree.tokens[word].feats.get("Degree") == "Sup" or tree.keys[word] == "same":
            articles = [at for at in tree.dependents(noun, "det") if tree.keys[at] == "the"]
            phrase = tree.children[word][0]
            if articles and "case" in tree.relations_below(phrase) and "-" not in tree.keys_below(phrase):
                draft = Placing(tree, order)
                if draft.places[noun] < draft.places[word]:
                    draft.bind((), articles[0], [word])
                elif draft.places[phrase] < draft.places[noun]:
                    draft.put_after(phrase, noun, *tree.dependents(noun, "flat"))
                order = list(draft.order)
    return order


def _raise_subjects(tree: Tree, order: list[int]) -> list[int]:
    """An infinitive's subject goes before a finite verb that has none: "we would like to go"."""
    for infinitive, relation in enumerate(tree.relations):
        if relation != "xcomp" or (subject := tree.dependent(infinitive, "nsubj")) < 0:
            continue
        verb, marks = tree.heads[infinitive], [tree.keys[at] for at in tree.dependents(infinitive, "mark")]
        verbs = [verb, *tree.dependents(verb, "aux", "cop")]
        is_finite = any(_is_finite(tree.tokens[word].feats) for word in verbs)
        is_object = tree.tokens[subject].feats.get("Case") == "Acc"
        if marks == ["to"] and is_finite and not is_object and not tree.dependents(verb, *_SUBJECTS):
            draft = Placing(tree, order)
            draft.put_before(subject, min(verbs, key=order.index))
            order = list(draft.order)
    return order


def _is_finite(feats: Features) -> bool:
    """An imperative needs no subject, so it does not count."""
    return feats.get("VerbForm", "Fin" if "Tense" in feats else "") == "Fin" and feats.get("Mood") != "Imp"


def _part_conjunctions(tree: Tree, order: list[int]) -> list[int]:
    """Of two conjunctions on one conjunct, the first opens the sentence: "and we tried, but it failed"."""
    conjuncts = tree.dependents(0, "conj")
    # Not in "and/or", nor where two conjuncts have all the conjunctions between them.
    if len(conjuncts) != 1 or "/" in tree.keys or tree.dependent(0, "cc") >= 0:
        return order
    words = [word for word in tree.dependents(conjuncts[0], "cc") if tree.keys[word] in ("and", "but", "or")]
    if len(words) != 2:
        return order
    draft = Placing(tree, order)
    first = next(word for word in order if tree.relations[word] != "punct")
    draft.put_before(min(words, key=tree.keys.__getitem__), first)
    return list(draft.order)
