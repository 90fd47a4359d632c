"""Repairs a parse around the phrases that values may change.

A small parser is often wrong, so its arcs are weighed against the order of the words and their written forms.
Links then follow the repaired arcs, as they do a tree's. An arc in doubt becomes one that no link follows.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from treeorder.grammar.links import PREDICATE
from treeorder.grammar.sentences.groups import GroupRules
from treeorder.grammar.sentences.nodes import FAR, NO_WORD, SURE, VERBS, Node, detach
from treeorder.grammar.sentences.rules import Group

# With no preposition, such a format is a label's value, and takes no case: "Срок хранения 3 дня".
_UNGOVERNED = {"duration": ("nmod",), "unit": ("nmod",), "date": ("nmod", "obj", "obl")}
_BREAKS = frozenset(",;:.!?…–—-•·|") | {"..."}


class Repair(GroupRules, ABC):
    """The steps of every repair. `lists` also has:

    - `relatives`: the forms of the relative pronouns.
    - `conjunctions`: a verb after one of these may have the subject of the verb before.
    """

    def repair(self, words: Sequence[Node]) -> list[Group]:
        self.retag(words)
        groups = list(self.groups(words))
        for group in groups:
            self.attach_phrase(group)
        for group in groups:
            self.attach_clause(group)
            self.attach_relative(group)
        for word in words:
            if word.relation == "acl" and word.head.tag in VERBS:
                word.deprel = "dep"  # Only a noun has a relative clause.
            if word.format:
                self._attach_format(word)
        return groups

    @abstractmethod
    def retag(self, words: Sequence[Node]) -> None:
        """Corrects the tags that the lexicon and the order of the words show to be wrong."""

    @abstractmethod
    def attach_clause(self, group: Group) -> None:
        """Makes a phrase the subject of its verb, or else of no verb."""

    @abstractmethod
    def attach_relative(self, group: Group) -> None:
        """Links the relative pronoun that stands for a phrase, and no other."""

    def precedes_verb(self, word: Node) -> bool:
        """Returns whether a word may stand between a subject and its verb."""
        return word.tag in ("ADV", "PART")

    def shares_subject(self, first: Node, second: Node) -> bool:
        """Returns whether a finite verb right after a conjunction has the subject of the first."""
        return True

    def may_mean(self, pronoun: Node, noun: Node) -> bool | None:
        """Not a measure, nor the end of a list that begins in another text: "et {n} autres"."""
        is_rest = noun.sentence[0].tag == "CCONJ" and noun.sentence[0].written.islower()
        return False if is_rest or self.is_measure(noun) else None

    def next_verb(self, word: Node) -> Node:
        """Returns the finite verb that comes next, past what may stand between it and its subject."""
        verb = word.skip_right(self.precedes_verb)
        return verb if verb.is_finite else NO_WORD

    def make_subject(self, noun: Node, verb: Node) -> None:
        """Makes a word the only subject of a verb's clause, and of later ones: "… and will be sent"."""
        head = verb if verb.clause_head is noun else verb.clause_head
        verb.retag(verb.tag, VerbForm="Fin")
        noun.attach(head, "nsubj")
        others = (*head.dependents("nsubj", "csubj", "expl"), *noun.dependents("conj", "case"))
        detach(other for other in others if other is not noun)
        detach(conjunct for conjunct in head.dependents("conj") if conjunct.finite_verb)
        for other in verb.rightwards(FAR):
            if other.is_finite and other.clause_head is not head:
                is_joined = other.skip_left(self.precedes_verb).key in self.lists.conjunctions
                if not (is_joined and self.shares_subject(verb, other)):
                    break
                detach(other.clause_head.dependents("nsubj"))
                other.clause_head.attach(head, "conj")

    def is_conjunct(self, group: Group) -> bool:
        """Returns whether a phrase is part of a longer one: "Ana and {name}", "{n} adults and a child"."""
        joiner, after = self.opener(group), group.last.after
        if after.tag == "CCONJ" and not self.next_verb(after):
            return True
        if joiner.tag != "CCONJ":
            return False
        # It may join clauses instead. In lower case at the start, it goes on from another text.
        if joiner.before.tag == "PUNCT":
            return group.noun.relation == "conj" if joiner.before else joiner.written.islower()
        is_parsed_so = group.noun.relation == "conj" and group.noun.confidence >= SURE
        return is_parsed_so or not any(word.is_finite for word in words_before(joiner))

    def _attach_format(self, word: Node) -> None:
        """Cuts the arcs that a parser gives a formatted value as it would a noun, but that it lacks."""
        if word.relation in _UNGOVERNED.get(word.format, ()) and not word.dependents("case"):
            detach([word])
        if word.format in ("time", "date"):  # "Alarma para las 8:00 activada"
            detach(other for other in word.dependents("amod", "acl") if other.place > word.place)
        if word.format == "ordinal" and word.deprel != "amod" and word.before and self.grammar.shows_speakers:
            self._link_lone_ordinal(word)

    def _link_lone_ordinal(self, ordinal: Node) -> None:
        """With no noun, it takes its gender from its article, or else its subject: "eres la primera"."""
        before, has_cases = ordinal.before, self.grammar.table.cases
        clause = before.clause_head if before.tag in VERBS else ordinal
        if before.is_determiner and not has_cases:
            before.deprel, ordinal.follows = "dep", (before, PREDICATE)
        elif not (ordinal.dependents("case") or (has_cases and ordinal.relation == "obj")):
            subjects = [word for word in clause.dependents("nsubj") if word is not ordinal]
            # Where the subject is dropped, the verb tells who is meant: "has quedado tercera".
            if source := subjects[-1] if subjects else clause.finite_verb:
                ordinal.deprel, ordinal.follows = "dep", (source, PREDICATE)


def words_before(word: Node) -> list[Node]:
    """Returns them back to a mark that may end a clause, the nearest first."""
    return _in_clause(word.leftwards(FAR), ")", "(")


def words_after(word: Node) -> list[Node]:
    return _in_clause(word.rightwards(FAR), "(", ")")


def _in_clause(words: Iterable[Node], opener: str, closer: str) -> list[Node]:
    """Passes over what is in brackets. The colon of "10:30" ends nothing."""
    found, depth = [], 0
    for word in words:
        depth += (word.key == opener) - (word.key == closer)
        is_break = word.key in _BREAKS and not (word.after.is_joined and word.after.key not in _BREAKS)
        if depth < 0 or (is_break and not depth):
            break
        if not depth and word.key != closer:
            found.append(word)
    return found
