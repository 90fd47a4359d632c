"""Repairs clauses where cases free the order of the words, as in German and Russian.

A small parser takes commands and labels for sentences, so the written forms of a clause's words decide.
"""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from treeorder.grammar.links import RELATIVE
from treeorder.grammar.rules import Grammar
from treeorder.grammar.sentences.nodes import FAR, NO_WORD, NOUNS, VERBS, Node, detach, first_of
from treeorder.grammar.sentences.repair import Repair, words_after, words_before
from treeorder.grammar.sentences.rules import Group, Lists

IN_PHRASES = (*NOUNS, "", "NUM", "ADJ", "DET", "X")
# The cases that a pronoun may have, by its relation.
_CASES = {
    "nsubj": ("Nom",),
    "dislocated": ("Nom",),
    "obj": ("Acc", "Dat"),
    "obl": ("Acc", "Dat"),
    "iobj": ("Dat",),
}


class Clause(NamedTuple):
    """A phrase's clause. `words` are its other words, in order, and `verbs` the finite ones among them.

    If `is_shared`, the phrase is only one of those that a conjunction joins.
    """

    group: Group
    words: list[Node]
    verbs: list[Node]
    is_shared: bool

    @property
    def governor(self) -> Node:
        """The nearest main verb. The parser may know of one that is not finite."""
        noun = self.group.noun
        verbs = [word for word in self.words if word.is_finite or (word is noun.head and word.tag in VERBS)]
        return min(verbs, key=lambda verb: (verb.tag == "AUX", abs(verb.place - noun.place)), default=NO_WORD)


class CaseRepair(Repair):
    """`prepositions` has the cases that each allows. `lists` also has `subjects`, the nominative pronouns."""

    def __init__(self, grammar: Grammar, lists: Lists, prepositions: Mapping[str, Sequence[str]]) -> None:
        super().__init__(grammar, lists)
        self.prepositions = prepositions

    @abstractmethod
    def is_readable(self, group: Group) -> bool:
        """Returns whether agreement can go by a phrase. A value as sent may come in an oblique case."""

    @abstractmethod
    def role(self, clause: Clause) -> str:
        """Returns the relation of a phrase that no preposition governs.

        That of a label or a predicate is "dislocated", and an "nmod" belongs to the word before it.
        """

    def retag(self, words: Sequence[Node]) -> None:
        for word in words:
            if word.key in self.lists.conjunctions:
                word.retag("CCONJ")
            elif word.tag == "CCONJ":  # "Wie" and "как" part no clauses.
                word.retag("SCONJ")

    def groups(self, words: Sequence[Node]) -> Iterator[Group]:
        return filter(self.is_readable, super().groups(words))

    def is_label(self, slot: Node) -> bool:
        """A noun may well end the phrase before a count: "im Warenkorb {n} Artikel"."""
        is_after_noun = slot.before.tag in NOUNS
        is_listed = slot.before.key in self.lists.labels
        return not self.counted(slot) if is_after_noun and not is_listed else super().is_label(slot)

    def shares_subject(self, first: Node, second: Node) -> bool:
        return self.lists.subjects.isdisjoint(word.key for word in up_to_joiner(words_after(second)))

    def attach_phrase(self, group: Group) -> None:
        detach(group.noun.dependents("case", "mark"))
        super().attach_phrase(group)

    def attach_clause(self, group: Group) -> None:
        noun, clause = group.noun, self.clause_of(group)
        if prepositions := noun.dependents("case"):
            self._attach_by_preposition(noun, prepositions[0], clause.governor)
        elif earlier := self.earlier_in_series(clause):
            noun.attach(earlier, "conj")
        elif (role := self.role(clause)) == "nsubj" and not clause.is_shared:
            self.attach_subject(clause)
        else:
            noun.attach(self.opener(group) if role.startswith("nmod") else clause.governor, role)
            noun.deprel = "dislocated" if role == "nsubj" else role

    def attach_subject(self, clause: Clause) -> None:
        """Makes the phrase the subject of the first verb, whatever the parser made of the clause."""
        verb = clause.verbs[0]
        detach([verb, *verb.dependents("aux", "cop")])
        self.make_subject(clause.group.noun, verb)

    def _attach_by_preposition(self, noun: Node, preposition: Node, verb: Node) -> None:
        """Its head may choose among the preposition's cases."""
        before = preposition.before
        if before.tag == "NOUN" and before.place < noun.place and not 0 <= verb.place < before.place:
            noun.attach(before, "nmod")
        elif verb and noun.head.tag != "NOUN":
            noun.attach(verb, "obl")
        else:
            noun.deprel = "nmod"

    def clause_of(self, group: Group) -> Clause:
        """It goes on after a relative clause: "{n} Gäste, die du kennst, sind da"."""
        before, after = words_before(group.first), words_after(group.last)
        if not after and (pronoun := self.relative_of(group)):
            end = [pronoun, *words_after(pronoun)][-1].after
            after = words_after(end) if end.key == "," else after
        near = [*up_to_joiner(before)[::-1], *up_to_joiner(after)]
        if (verbs := [word for word in near if word.is_finite]) and not self.is_conjunct(group):
            return Clause(group, near, verbs, is_shared=False)
        words = [*before[::-1], *after]
        return Clause(group, words, verbs or [word for word in words if word.is_finite], is_shared=True)

    def attach_relative(self, group: Group) -> None:
        detach(group.noun.dependents("acl"))
        if pronoun := self.relative_of(group):
            own, pronoun.follows = Group(pronoun, pronoun, pronoun), (group.noun, RELATIVE)
            self.attach_phrase(own)
            self.attach_clause(own)

    def relative_of(self, group: Group) -> Node:
        """Returns the pronoun after the next comma, if no other noun comes first."""
        comma = group.last.skip_right(lambda word: word.tag in (*VERBS, "ADV", "ADJ", "PART", "ADP"))
        pronoun = comma.after.after if comma.after.tag == "ADP" else comma.after
        is_relative = comma.key == "," and pronoun.key in self.lists.relatives and not pronoun.is_determiner
        return pronoun if is_relative and group.noun.tag != "PRON" else NO_WORD

    def cases_of(self, pronoun: Node) -> Sequence[str]:
        """Returns the cases that a pronoun's place allows."""
        governed = self.prepositions.get(pronoun.before.lemma) if pronoun.before.tag == "ADP" else None
        return governed or _CASES.get(pronoun.relation) or ("Nom", "Acc", "Dat")

    def earlier_in_series(self, clause: Clause) -> Node:
        """Returns the first noun of "für 2 Tage und {n} Gäste", whose preposition holds for both."""
        group, link = clause.group, self.opener(clause.group)
        is_linked = (link.key == "," or link.tag == "CCONJ") and link.before.key != ","
        # Units need no link: "через 2 часа {n} минут".
        if not (is_linked or (self.is_measure(link) and self.is_measure(group.noun))):
            return NO_WORD
        if any(word.is_finite for word in words_after(group.last)) and (
            link.key == "," or not clause.is_shared
        ):
            return NO_WORD  # It opens a clause of its own.
        series = list(takewhile(_is_in_series, group.first.leftwards(FAR)))[::-1]
        preposition = first_of(series).before
        noun = first_of(word for word in series if word.tag in (*NOUNS, "") and word.relation != "nummod")
        noun = preposition.head if preposition.head in series else noun
        if (
            preposition.tag != "ADP"
            or not noun
            or not (group.counts or group.noun.is_lemma or group.noun.format)
        ):
            return NO_WORD
        preposition.attach(noun, "case")
        return noun


def up_to_joiner(words: Sequence[Node]) -> list[Node]:
    return list(takewhile(lambda word: word.tag != "CCONJ", words))


def _is_in_series(word: Node) -> bool:
    return word.tag in (*IN_PHRASES, "ADV", "PART", "CCONJ") or word.key == ","
