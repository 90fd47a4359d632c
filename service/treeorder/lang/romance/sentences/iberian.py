"""Spanish and Portuguese drop their subjects, so a verb beside a phrase may well be about someone else."""

import re

from treeorder.grammar.links import ADJECTIVE
from treeorder.grammar.sentences.nodes import NO_WORD, Node
from treeorder.grammar.sentences.rules import Group
from treeorder.lang.romance.sentences import RomanceRules


class IberianRules(RomanceRules):
    second_form = re.compile(r"(?<=[^\W\d]{2}[^\W\ds])/(?:a|s|es|ns)\b|(?<=os)/as\b")

    def attach_phrase(self, group: Group) -> None:
        """A participle that opens a label agrees with what follows: "recibidos {n} pedidos"."""
        super().attach_phrase(group)
        word = self.opener(group)
        is_about_it = self.written.verb_of(word.key) in self.lists.remaining or not self._is_amount(
            group.noun
        )
        if (
            group.counts
            and word.before.tag == "PUNCT"
            and self.written.is_participle(word.key)
            and is_about_it
        ):
            word.retag("ADJ")
            word.follows = group.noun, ADJECTIVE

    def earlier_verb(self, group: Group) -> Node:
        """Returns the verb of "quedan {n} plazas" or "se han vendido {n} plazas", not "tienen {n} plazas"."""
        noun, opener, is_amount = group.noun, self.opener(group), self._is_amount(group.noun)
        head = opener.before if opener.is_joined and opener.key == "se" else opener
        verb = head.finite_verb
        # "Ser" agrees with what follows in "esta es tu reserva" and "são 14:00".
        if verb.lemma == "ser" and group.first.is_determiner and self.points(verb.before):
            return verb
        if self._has_subject(verb):
            return NO_WORD
        if head.lemma in self.lists.remaining or (verb.lemma, noun.format) == ("ser", "time"):
            return verb
        # A bare value may be a predicate or a date: "están {estado}", "llegan {cuándo}".
        if group.first is noun or (is_amount and group.last.after.key in self.lists.comparatives):
            return NO_WORD
        # "Se añadió 1 día" is a passive, but "se retrasó 1 día" tells how long.
        is_passive = self._is_reflexive(verb) and head.lemma in self.lists.of_amounts
        is_extent = is_amount and (group.first.key == "cada" or not (head.lemma == "ser" or is_passive))
        return verb if self._is_about_subject(verb) and not is_extent else NO_WORD

    def relative_verb(self, pronoun: Node) -> Node:
        """Not that of "el {x} que pidió", where "que" is the object of a polite you."""
        verb = self.next_verb(pronoun)
        return verb if self._is_about_subject(verb) != self._precedes_phrase(verb) else NO_WORD

    def shares_subject(self, first: Node, second: Node) -> bool:
        """A singular may be about a polite you, or about no one: "y no se puede deshacer"."""
        is_plural = second.feats.get("Number") == "Plur" and second.feats.get("Mood") == "Ind"
        if not self._is_about_subject(second):
            return is_plural
        return (is_plural or second.clause_head.verb_form != "Inf") and not self._precedes_phrase(second)

    def _is_amount(self, noun: Node) -> bool:
        return noun.format in ("duration", "unit") or self.is_measure(noun) or self.written.is_unit(noun.key)

    def _has_subject(self, verb: Node) -> bool:
        before = verb.skip_left(self.precedes_verb)
        subjects = [each for each in verb.clause_head.dependents("nsubj") if each.place < verb.place]
        subjects += [before] * (before.key in self.language.traits.pronouns)
        return any(each.key not in self.lists.which and not each.dependents("case") for each in subjects)

    def _is_reflexive(self, verb: Node) -> bool:
        before = verb.skip_left(lambda word: word.key != "se" and self.precedes_verb(word))
        after = (word.after for word in (verb, verb.clause_head) if word.after.is_joined)
        return any(word.key == "se" for word in (before, *after))

    def _is_about_subject(self, verb: Node) -> bool:
        """Returns whether a clause has no room for an object."""
        head, lists = verb.clause_head, self.lists
        if self._is_reflexive(verb):
            return head.lemma not in lists.reflexive_with_object
        is_linked = any(word.lemma in lists.copulas for word in (head, *head.dependents("aux")))
        return head.lemma in lists.intransitive | lists.remaining or (is_linked and head.verb_form != "Ger")

    def _precedes_phrase(self, verb: Node) -> bool:
        """Returns whether a noun phrase follows a clause's verbs, which is its object or else its subject."""
        head = verb.clause_head
        return (
            head.skip_right(self.is_adverb).tag in ("NOUN", "DET", "NUM", "")
            and head.lemma not in self.lists.copulas
        )
