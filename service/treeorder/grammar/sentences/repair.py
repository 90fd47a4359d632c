"""Repairs a parse around the phrases that values may change.

A small parser is often wrong, so its arcs are weighed against the order of the words and their written forms.
Links then follow the repaired arcs, as they do a tree's. An arc in doubt becomes one that no link follows.
"""

from collections.abc import Sequence
from itertools import islice, takewhile

from treeorder.grammar.links import PREDICATE, RELATIVE
from treeorder.grammar.rules import Grammar
from treeorder.grammar.sentences.groups import GroupRules
from treeorder.grammar.sentences.nodes import (
    LIKELY,
    NOMINAL_TAGS,
    REACH,
    Node,
    between,
    clause_head,
    finite_verb,
    is_determiner,
    is_finite,
)
from treeorder.grammar.sentences.rules import Group, Lists

_SURE = 0.9
_CLAUSE_OPENERS = frozenset({"PUNCT", "SCONJ", "CCONJ", "INTJ"})
# With no preposition, such a format is a label's value, and takes no case: "Срок хранения 3 дня".
_UNGOVERNED = {"duration": ("nmod",), "unit": ("nmod",), "date": ("nmod", "obj", "obl")}
_IN_PHRASES = ("", "ADP", "ADJ", "NOUN", "PROPN", "NUM")


class Repair(GroupRules):
    """A language gives `analyse`, and overrides whichever steps its syntax does otherwise.

    Besides those of `GroupRules`, `lists` has `hedges`, such as "more than", and `relatives`, the written
    forms of the relative pronouns.
    """

    def __init__(self, grammar: Grammar, lists: Lists) -> None:
        super().__init__(grammar, lists)
        self.relatives = lists.words("relatives")
        # Backwards, and the longest first.
        self._hedges = sorted((each.split()[::-1] for each in lists.sequence("hedges")), key=len)[::-1]

    def repair(self, words: Sequence[Node]) -> list[Group]:
        self.retag(words)
        groups = list(self.groups(words))
        for group in groups:
            self.attach_phrase(group)
        for group in groups:
            self.attach_clause(group)
            self.attach_relative(group)
        for word in words:
            if word.relation == "acl" and word.head and word.head.tag in ("VERB", "AUX"):
                word.deprel = "dep"  # Only a noun has a relative clause.
            if word.slot and word.slot.format:
                _loosen(word, word.slot.format)
                if word.slot.format.startswith("ordinal") and word.relation != "amod":
                    self._link_lone_ordinal(word)
        return groups

    def _link_lone_ordinal(self, ordinal: Node) -> None:
        """With no noun, it takes its gender from its article, or else its subject: "eres la primera"."""
        before, has_cases = ordinal.before, self.grammar.table.cases
        if before is None or not self.grammar.shows_speakers or (has_cases and ordinal.relation == "obj"):
            return
        clause = clause_head(before) if before.tag in ("VERB", "AUX") else ordinal
        if is_determiner(before) and not has_cases:
            before.deprel, ordinal.follows = "dep", (before, PREDICATE)
        elif not ordinal.dependents("case"):
            subjects = [word for word in clause.dependents("nsubj") if word is not ordinal]
            # Where the subject is dropped, the verb tells who is meant: "has quedado tercera".
            if source := subjects[-1] if subjects else finite_verb(clause):
                ordinal.deprel, ordinal.follows = "dep", (source, PREDICATE)

    def retag(self, words: Sequence[Node]) -> None:
        """Corrects the tags that the lexicon and the order of the words show to be wrong."""

    # The phrase.

    def attach_phrase(self, group: Group) -> None:
        """Makes the noun the head of its phrase, with its modifiers and its preposition below it."""
        noun, words = group.noun, between(group.first, group.last)
        while noun.head and noun.head in words:
            noun.head.attach(noun, "dep")
        for stray in noun.dependents("det", "amod", "nummod"):
            if stray not in words and not self.modifies_from_afar(stray, group):
                stray.deprel = "dep"
        for word in words:
            if word is not noun:
                for child in [child for child in word.children if child not in words]:
                    child.attach(noun, "dep" if child.relation in ("det", "amod", "nummod") else child.deprel)
                word.attach(noun, self.relation_in(word, group))
        opener = self.opener(group)
        if opener and opener.tag == "ADP":
            opener.attach(noun, "case")
        if not noun.slot and group.counts:
            noun.retag("NOUN")

    def relation_in(self, word: Node, group: Group) -> str:
        """Returns the relation of one of a phrase's words to its noun."""
        if word.slot:
            is_ordinal = word.slot.format.startswith("ordinal")
            return "amod" if is_ordinal else "nummod" if word in group.counts else "compound"
        if word.tag == "NUM":
            return "dep" if group.counts else "nummod"
        return "det" if is_determiner(word) else "amod" if word.tag in ("ADJ", "VERB") else "dep"

    def modifies_from_afar(self, word: Node, group: Group) -> bool:
        """Returns whether to believe the parser, which takes a word outside a phrase for its modifier."""
        return False

    def opener(self, group: Group) -> Node | None:
        """Returns the word before the group, and before any hedge such as "more than"."""
        before = list(islice(group.first.leftwards(), REACH))
        at = 0
        while at < len(before):
            keys = [word.key for word in before[at:]]
            hedge = next((hedge for hedge in self._hedges if keys[: len(hedge)] == hedge), None)
            # "There" and "where" are no mere adverbs.
            if hedge is None and (before[at].tag != "ADV" or "PronType" in before[at].feats):
                return before[at]
            at += len(hedge) if hedge else 1
        return None

    # Its clause.

    def attach_clause(self, group: Group) -> None:
        """Makes the phrase the subject of `verb_of`, and of no other verb."""
        noun = group.noun
        if verb := self.verb_of(group):
            self.make_subject(noun, verb)
        elif noun.relation == "nsubj":
            noun.deprel = "obl" if noun.dependents("case") else "dislocated"

    def make_subject(self, noun: Node, verb: Node) -> None:
        """Makes a word the only subject of a finite verb's clause."""
        head = verb if clause_head(verb) is noun else clause_head(verb)
        verb.retag(verb.upos, VerbForm="Fin")
        noun.attach(head, "nsubj")
        for other in (*head.dependents("nsubj", "csubj", "expl"), *noun.dependents("conj", "case")):
            if other is not noun:
                other.deprel = "dep"
        for conjunct in head.dependents("conj"):
            other_verb = finite_verb(conjunct)
            if other_verb and not (self._lacks_subject(other_verb) and self.shares_subject(verb, other_verb)):
                conjunct.deprel = "parataxis"

    def verb_of(self, group: Group) -> Node | None:
        """Returns the finite verb whose only subject is the group."""
        opener = self.opener(group)
        if opener and opener.tag == "ADP":
            return None
        if verb := self.earlier_verb(group):
            return verb
        verb = self._parsed_verb(group)
        if verb is None and (opener is None or opener.tag in _CLAUSE_OPENERS):
            verb = self._verb_past_complements(group)
        if verb is None or verb.place < group.first.place or self._is_conjunct(group, verb):
            return None
        return None if self.is_inverted(verb) else verb

    def is_inverted(self, verb: Node) -> bool:
        """Returns whether a verb's subject follows it, as in "what {day} are you leaving?"."""
        subjects = clause_head(verb).dependents("nsubj")
        return any(subject.place > verb.place and subject.confidence >= LIKELY for subject in subjects)

    def earlier_verb(self, group: Group) -> Node | None:
        """Returns a verb before the group, which is its subject."""
        verb = self._parsed_verb(group)
        is_conjunct = group.last.after is not None and group.last.after.tag == "CCONJ"
        return verb if verb and verb.place < group.first.place and not is_conjunct else None

    def next_verb(self, word: Node) -> Node | None:
        """Returns the verb that comes next, past what may stand between it and its subject."""
        for other in islice(word.rightwards(), REACH):
            if is_finite(other):
                return other
            if not self.precedes_verb(other):
                break
        return None

    def precedes_verb(self, word: Node) -> bool:
        return word.tag in ("ADV", "PART")

    def shares_subject(self, first: Node, second: Node) -> bool:
        """Returns whether a finite verb after a conjunction has the subject of the first."""
        return True

    # Its relative clause.

    def attach_relative(self, group: Group) -> None:
        """Hangs the clause of `relative_of` from the noun, and no other relative clause."""
        noun, pronoun = group.noun, self.relative_of(group)
        if noun.slot and noun.slot.format and not noun.dependents("det"):
            pronoun = None  # In "Hace 2 horas que salió", the clause is not about the hours.
        for parsed in noun.dependents("acl"):
            if finite_verb(parsed):
                parsed.deprel = "dep"
        if pronoun is None:
            return
        if verb := self.relative_verb(pronoun):
            self.make_subject(pronoun, verb)
        clause = pronoun.head
        if clause and clause.place > pronoun.place and not noun.is_below(clause):
            clause.attach(noun, "acl:relcl")
        pronoun.follows = noun, RELATIVE

    def relative_of(self, group: Group) -> Node | None:
        """Returns the pronoun that opens a relative clause about the group."""
        link = group.first.before
        if link and link.tag == "CCONJ" and link.before and link.before.feats.get("Number") == "Plur":
            return None  # It may be about both: "2 trains and {n} buses that leave".
        passed: list[Node] = []
        for word in islice(group.last.rightwards(), REACH):
            if word.key in self.relatives and not (passed and passed[-1].tag == "ADP"):
                verb = self.next_verb(word)
                head = clause_head(verb) if verb else word.head
                return word if head and self.reaches(group, passed, head) else None
            is_break = word.tag in ("PUNCT", "SCONJ", "CCONJ") and word.key != ","
            if is_finite(word) or is_break or (passed and passed[-1].key == ","):
                break
            passed.append(word)
        return None

    def relative_verb(self, pronoun: Node) -> Node | None:
        """Returns the verb whose subject a relative pronoun is."""
        return self.next_verb(pronoun)

    def reaches(self, group: Group, passed: Sequence[Node], word: Node) -> bool:
        """Returns whether a word further on is about the group, rather than about a noun in between.

        A noun of the other number is no rival, since a word must agree with the group as it is written.
        """
        rivals = [other for other in passed if other.slot or other.tag in NOMINAL_TAGS]
        if not group.noun.slot and self.is_plural(group.noun):
            rivals = [other for other in rivals if other.slot or other.feats.get("Number") == "Plur"]
        return not rivals or (word.head is group.noun and word.confidence >= LIKELY)

    def _parsed_verb(self, group: Group) -> Node | None:
        noun, opener = group.noun, self.opener(group)
        is_likely = noun.confidence >= LIKELY or opener is None or opener.tag in _CLAUSE_OPENERS
        is_subject = noun.head is not None and is_likely and noun.head.dependents("nsubj")[-1:] == [noun]
        return finite_verb(noun.head) if noun.head and is_subject else None

    def _verb_past_complements(self, group: Group) -> Node | None:
        """The verb after "{n} of your devices" or "the {device} in the hall", where the parser missed it."""
        after = group.last.after
        if after is None or (after.tag != "ADP" and after.key not in self.partitives):
            return self.next_verb(group.last)
        verb = self.next_verb(_end_of_complements(after))
        if verb is None or (group.noun.slot and group.is_sure):
            return verb
        rivals = clause_head(verb).dependents("nsubj")
        has_rival = any(rival.place > after.place and rival.confidence >= _SURE for rival in rivals)
        return None if has_rival else verb

    def _is_conjunct(self, group: Group, verb: Node) -> bool:
        """Whether the group is only part of a subject: "Ana and {name} are", "{n} adults and a child are"."""
        after = group.last.after
        if after and after.tag == "CCONJ":
            return True
        if any(conjunct.place < verb.place for conjunct in group.noun.dependents("conj")):
            return True
        opener = self.opener(group)
        if opener is None or opener.tag != "CCONJ" or opener.before is None:
            return False
        # The conjunction may join clauses instead, if one ends before it.
        start = opener.before if opener.before.key == "," else opener
        clause = takewhile(lambda word: word.tag not in ("PUNCT", "SCONJ"), start.leftwards())
        is_parsed_so = group.noun.relation == "conj" and group.noun.confidence >= _SURE
        return is_parsed_so or not any(map(is_finite, clause))

    def _lacks_subject(self, verb: Node) -> bool:
        """True if only a conjunction and adverbs stand before it."""
        before = list(takewhile(self.precedes_verb, verb.leftwards()))
        opener = (before[-1] if before else verb).before
        has_own = clause_head(verb).dependents("nsubj", "expl")
        return opener is not None and opener.tag == "CCONJ" and not has_own


def _end_of_complements(preposition: Node) -> Node:
    last = preposition
    for word in islice(preposition.rightwards(), REACH):
        starts_another = is_determiner(word) and last.tag in NOMINAL_TAGS
        is_object = word.tag == "PRON" and last.tag == "ADP"
        if starts_another or not (word.tag in _IN_PHRASES or is_determiner(word) or is_object):
            break
        last = word
    return last


def _loosen(word: Node, format_: str) -> None:
    """Cuts the arcs that a parser gives a formatted value as it would a noun, but that it does not have."""
    if word.relation in _UNGOVERNED.get(format_, ()) and not word.dependents("case"):
        word.deprel = "dep"
    if format_ in ("time", "date"):
        for other in word.dependents("amod", "acl"):
            if other.place > word.place:  # "Alarma para las 8:00 activada"
                other.deprel = "dep"
