"""Repairs clauses where the subject stands before its verb, as in English and the Romance languages."""

from collections.abc import Sequence
from itertools import takewhile

from treeorder.grammar.links import PREDICATE, RELATIVE
from treeorder.grammar.sentences.nodes import LIKELY, NO_WORD, NOMINALS, NOUNS, SURE, Node, detach
from treeorder.grammar.sentences.repair import Repair
from treeorder.grammar.sentences.rules import Group

_CLAUSE_OPENERS = ("PUNCT", "SCONJ", "CCONJ", "INTJ")


class OrderRepair(Repair):
    """`lists` also has `pointers`, which stand for the phrase after their verb: "these are your tickets"."""

    def retag(self, words: Sequence[Node]) -> None:
        """A tagger may take a bare verb for an infinitive, but that has no subject unless it has a helper."""
        for word in words:
            is_own = word.verb_form == "Inf" and word.relation not in ("xcomp", "aux", "cop")
            is_bare = is_own and all(helper.tag == "SCONJ" for helper in word.dependents("aux", "mark"))
            if is_bare and word.dependents("nsubj", "expl"):
                word.retag(word.tag, VerbForm="Fin")

    def points(self, word: Node) -> bool:
        return word.key in self.lists.pointers

    def earlier_verb(self, group: Group) -> Node:
        """Returns a verb before the group, which is its subject."""
        return NO_WORD

    def is_inverted(self, verb: Node) -> bool:
        """Returns whether a verb's subject follows it, as in "what {day} are you leaving?"."""
        subjects = verb.clause_head.dependents("nsubj")
        return any(subject.place > verb.place and subject.confidence >= LIKELY for subject in subjects)

    def relative_verb(self, pronoun: Node) -> Node:
        """Returns the verb whose subject a relative pronoun is."""
        return self.next_verb(pronoun)

    def attach_clause(self, group: Group) -> None:
        noun, is_governed = group.noun, self.opener(group).tag == "ADP"
        if not is_governed and (verb := self.earlier_verb(group) or self.later_verb(group)):
            if verb.place < noun.place and self.points(verb.before):
                verb.before.follows = noun, PREDICATE
            self.make_subject(noun, verb)
        elif noun.relation == "nsubj":
            noun.deprel = "obl" if is_governed else "dislocated"

    def later_verb(self, group: Group) -> Node:
        """Returns a finite verb after the group, which is its only subject."""
        noun, opener = group.noun, self.opener(group)
        # The stop of an abbreviation may end a sentence too.
        opens_clause = opener.tag in _CLAUSE_OPENERS or opener.key.endswith(".")
        # A bare noun right after the group is part of it: "{n} abas contêiner".
        apposed = group.last.after if group.last.after.tag == "NOUN" else None
        subjects = [each for each in noun.head.dependents("nsubj") if each is not apposed]
        is_parsed = subjects[-1:] == [noun] and (opens_clause or noun.confidence >= LIKELY)
        verb = noun.head.finite_verb if is_parsed else NO_WORD
        if not verb and opens_clause:
            verb = self._verb_past_complements(group)
        is_shared = self.is_conjunct(group) or any(
            each.place < verb.place for each in noun.dependents("conj")
        )
        return NO_WORD if verb.place < noun.place or is_shared or self.is_inverted(verb) else verb

    def _verb_past_complements(self, group: Group) -> Node:
        """The verb after "{n} of your devices" or "the {device} in the hall", where the parser missed it."""
        after = group.last.after
        if after.tag != "ADP" and after.key not in self.lists.partitives:
            return self.next_verb(group.last)
        verb = self.next_verb([after, *takewhile(_is_in_complement, after.rightwards())][-1])
        rivals = verb.clause_head.dependents("nsubj")
        has_rival = any(rival.place > after.place and rival.confidence >= SURE for rival in rivals)
        return NO_WORD if has_rival and not (group.noun.slot and group.is_sure) else verb

    def attach_relative(self, group: Group) -> None:
        noun, pronoun = group.noun, self.relative_of(group)
        detach(parsed for parsed in noun.dependents("acl") if parsed.finite_verb)
        # In "Hace 2 horas que salió", the clause is not about the hours.
        if not pronoun or (noun.format and not noun.dependents("det")):
            return
        if verb := self.relative_verb(pronoun):
            self.make_subject(pronoun, verb)
        if pronoun.head.place > pronoun.place and not noun.is_below(pronoun.head):
            pronoun.head.attach(noun, "acl:relcl")
        pronoun.follows = noun, RELATIVE

    def relative_of(self, group: Group) -> Node:
        """Returns the pronoun that opens a relative clause about the group, and not about a later noun."""
        noun, link = group.noun, group.first.before
        if link.tag == "CCONJ" and link.before.feats.get("Number") == "Plur":
            return NO_WORD  # It may be about both: "2 trains and {n} buses that leave".
        if noun.slot and noun.before.tag == "ADP" and noun.before.before.tag in NOUNS:
            return NO_WORD  # It may be about the earlier noun: "deux sortes de {x} qui vont ensemble".
        is_plural, has_rival = not noun.slot and self.is_plural(noun), False
        for word in group.last.rightwards():
            if word.key in self.lists.relatives and word.before.tag != "ADP":
                head = self.next_verb(word).clause_head or word.head
                return word if not has_rival or (head.head is noun and head.confidence >= LIKELY) else NO_WORD
            is_break = word.tag in ("PUNCT", "SCONJ", "CCONJ") and word.key != ","
            if word.is_finite or is_break or word.before.key == ",":
                break
            # A noun of the other number is no rival, since a word must agree with the group as written.
            may_agree = not is_plural or word.slot is not None or word.feats.get("Number") == "Plur"
            has_rival |= word.tag in NOMINALS and may_agree
        return NO_WORD


def _is_in_complement(word: Node) -> bool:
    """A determiner after a noun starts another phrase."""
    if word.is_determiner:
        return word.before.tag not in (*NOUNS, "PRON", "NUM")
    return word.before.tag == "ADP" if word.tag == "PRON" else word.tag in (*NOMINALS, "ADP", "ADJ")
