"""Finds the noun phrases that values may change, and the words that agree with them.

A small parser is often wrong, so arcs are weighed against the order of the words and their written forms.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import ClassVar

from treeorder.templates.sentences.nodes import Node, is_count
from treeorder.templates.sentences.plan import Agreement
from treeorder.templates.sentences.rules import (
    ADJECTIVE,
    AS_WRITTEN,
    DETERMINER,
    NOUN,
    PREDICATE,
    VERB,
    Follower,
    Group,
    Rules,
)
from treeorder.templates.values import Value
from treeorder.tree.composition import compose
from treeorder.words.language import Language
from treeorder.words.word_lists import WordLists

# No word further than this from its noun is found by position alone.
REACH = 12
# An arc is believed from this confidence on.
LIKELY = 0.5
_SURE = 0.9
NOMINAL_TAGS = frozenset({"NOUN", "PROPN", "PRON", "NUM"})
_QUOTES = frozenset("\"'“”‘’«»„‹›")
_OPENERS = _QUOTES | frozenset("(¿¡~≈-–—")
_CLOSERS = frozenset(".,;:!?)…—")
_CLAUSE_OPENERS = frozenset({"PUNCT", "SCONJ", "CCONJ", "INTJ"})


class PhraseRules(Rules):
    """A language gives `lists` and `form`, and overrides whichever steps its syntax does otherwise.

    `lists` has `labels`, nouns that a number names ("gate 12"); `uncounted`, words that a number before
    them never changes; `hedges`, such as "more than"; `partitives`, the words that may follow a number that
    stands for its noun; `ranks`, such as "last"; `quantities`, nouns with no number of their own ("a lot");
    and `relatives`, the relative pronouns that may be subjects.
    """

    lists: ClassVar[WordLists]

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        lists = self.lists
        self.labels, self.uncounted = lists.words("labels"), lists.words("uncounted")
        self.partitives, self.ranks = lists.words("partitives"), lists.words("ranks")
        self.quantities, self.relatives = lists.words("quantities"), lists.words("relatives")
        self._hedges = sorted((hedge.split()[::-1] for hedge in lists.sequence("hedges")), key=len)[::-1]
        links = [",", "&", r"\+", *language.conjunctions.values()]
        self._link = re.compile(rf"(?:,|\s(?:{'|'.join(links)}))\s")

    # Which phrases there are.

    def groups(self, words: Sequence[Node]) -> Iterator[Group]:
        counted: dict[Node, Group] = {}
        for word in words:
            noun = self.counted(word) if self._may_count(word) else None
            if noun and (word.slot or (noun.slot and noun.slot.lemma)):
                group = counted.setdefault(noun, Group(noun, self.opening(word), noun))
                if word.slot:
                    group.counts.append(word)
                else:
                    group.number = self._written_number(word)
        inside = {count for group in counted.values() for count in group.counts}
        has_count = False
        for word in words:
            if word in counted:
                has_count = True
                if self._settle(counted[word]):
                    yield counted[word]
            elif word.slot and word not in inside and self.may_head(word):
                yield self._headed_by(word, follows_a_count=has_count)

    def counted(self, count: Node) -> Node | None:
        """The noun that a number here would count: the first after it, past any adjectives."""
        for word in islice(count.rightwards(), REACH):
            if word.slot or word.tag == "NOUN":
                return None if word.key in self.uncounted else word
            is_link = word.before is not count and (word.tag == "CCONJ" or word.key == ",")
            if not (is_link or word.tag in ("ADJ", "ADV") or word.relation == "amod"):
                return None
        return None

    def is_label(self, slot: Node) -> bool:
        """Whether a slot names the noun before it, as in "gate 12"."""
        noun = slot.before
        if noun is None or noun.slot or noun.tag in ("VERB", "AUX"):
            return False
        return noun.key in self.labels or (noun.tag in ("NOUN", "PROPN") and slot.head is noun)

    def is_plural(self, noun: Node) -> bool:
        """Whether a noun is written in a form that only a count explains."""
        return self.language.read_phrase(noun.key).number == "Plur"

    def opening(self, word: Node) -> Node:
        """The first word of the phrase that goes on with `word`."""
        for other in islice(word.leftwards(), REACH):
            is_adjective = other.tag == "ADJ" and other.relation in ("amod", "det")
            if not (is_determiner(other) or (is_adjective and not is_determiner(word))):
                break
            word = other
        return word

    def _may_count(self, word: Node) -> bool:
        slot, before, after = word.slot, word.before, word.after
        if slot is None:
            return word.tag == "NUM"
        if (
            slot.plain
            or slot.lemma
            or slot.each
            or not (is_count(slot) or slot.format[:7] in ("", "ordinal"))
        ):
            return False
        if after is None or after.is_joined:
            return False
        # Not the end of "$5", "2.5" or "3/4".
        is_part = word.is_joined and before and before.key not in _OPENERS and before.key[-1:] != "'"
        return not is_part and not self.is_label(word)

    def _written_number(self, numeral: Node) -> str:
        if numeral.key.isdecimal() and len(numeral.key) < 20:
            return self.number_of(Value(numeral.key, "count", int(numeral.key)))
        return "Plur" if self.numbers == Rules.numbers and numeral.key not in self.lists.words("ones") else ""

    def _settle(self, group: Group) -> bool:
        """Whether the group is to be trusted. "Your {year} return" and "the {n} bus" count nothing."""
        noun, counts = group.noun, group.counts
        counts.sort(key=lambda count: not (count.slot and is_count(count.slot)))
        words = between(group.first, noun)
        says_so = any(count.slot and is_count(count.slot) for count in counts) or bool(noun.endings)
        group.is_sure = says_so or (noun.slot.lemma if noun.slot else self.is_plural(noun))
        if noun.slot:
            return noun.slot.lemma or self.may_head(noun)
        if group.is_sure or any(count.slot and count.slot.format for count in counts):
            return True
        if noun.after and noun.after.slot and noun.after.is_joined:
            return False  # The author adds the ending: "item{s}".
        determiners = [word for word in words if is_determiner(word)]
        is_plural = any(word.feats.get("Number") == "Plur" and word.tag == "DET" for word in determiners)
        is_ranked = counts[0].before is not None and counts[0].before.key in self.ranks
        return not determiners or is_plural or is_ranked

    def may_head(self, word: Node) -> bool:
        """Not if it is quoted, part of a longer word, or the name of the noun before it."""
        slot, before, after = word.slot, word.before, word.after
        if slot is None or slot.plain or slot.format in ("money", "percent", "date", "time", "duration"):
            return False
        if before and after and before.key in _QUOTES and after.key in _QUOTES:
            return False
        if after and after.is_joined and (after.key[:1] not in _CLOSERS or _is_joined(after.after)):
            return False
        if before and word.is_joined and before.key not in _OPENERS and before.key[-1:] != "'":
            return False
        return not self.is_label(word)

    def _headed_by(self, slot: Node, *, follows_a_count: bool) -> Group:
        """A number that stands for its noun counts in "2 of them", and in "5 were sent and 2 were kept"."""
        group = Group(slot, self.opening(slot), slot)
        opener = group.first.before
        is_second = follows_a_count and opener is not None and (opener.tag == "CCONJ" or opener.key == ",")
        is_bare = group.first is slot
        is_partitive = slot.after is not None and slot.after.key in self.partitives
        group.is_sure = bool(slot.slot and is_count(slot.slot)) or (is_bare and (is_partitive or is_second))
        return group

    # Which words agree with a phrase.

    def followers(self, group: Group) -> Iterator[Follower]:
        if not group.noun.slot:
            yield Follower(group.noun, NOUN)
        yield from self.modifiers(group)
        if verb := self.verb_of(group):
            yield from self.clause(verb, group)
        if pronoun := self.relative_of(group):
            yield from self.relative_clause(pronoun, group)

    def modifiers(self, group: Group) -> Iterator[Follower]:
        """Determiners and adjectives, the nearest first."""
        for word in reversed(between(group.first, group.noun)[:-1]):
            if is_determiner(word):
                yield Follower(word, DETERMINER)
            elif word.tag in ("ADJ", "VERB"):
                yield Follower(word, ADJECTIVE)

    def verb_of(self, group: Group) -> Node | None:
        """The finite verb whose only subject is the group."""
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
        return verb

    def earlier_verb(self, group: Group) -> Node | None:
        """A verb before the group, which is its subject."""
        verb = self._parsed_verb(group)
        is_conjunct = group.last.after is not None and group.last.after.tag == "CCONJ"
        return verb if verb and verb.place < group.first.place and not is_conjunct else None

    def next_verb(self, word: Node) -> Node | None:
        """The verb that comes next, past what may stand between it and its subject."""
        for other in islice(word.rightwards(), REACH):
            if is_finite(other):
                return other
            if not self.precedes_verb(other):
                break
        return None

    def precedes_verb(self, word: Node) -> bool:
        return word.tag in ("ADV", "PART")

    def opener(self, group: Group) -> Node | None:
        """The word before the group, and before any hedge such as "more than"."""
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

    def clause(self, verb: Node, group: Group) -> Iterator[Follower]:
        """A finite verb, what it says of its subject, and the verbs that share that subject."""
        head = clause_head(verb)
        yield self.as_verb(verb)
        yield from self.predicates(verb, group)
        for conjunct in head.dependents("conj"):
            other = finite_verb(conjunct)
            is_later = other is not None and other.place > verb.place
            if other and is_later and self._lacks_subject(other) and self.shares_subject(verb, other):
                yield self.as_verb(other)
                yield from self.predicates(other, group)

    def as_verb(self, verb: Node) -> Follower:
        return Follower(verb, VERB)

    def predicates(self, verb: Node, group: Group) -> Iterator[Follower]:
        head = clause_head(verb)
        if head is not verb and (head.tag == "ADJ" or (head.dependents("aux") and head.feats.get("Voice"))):
            yield Follower(head, PREDICATE)

    def shares_subject(self, first: Node, second: Node) -> bool:
        return True

    def relative_of(self, group: Group) -> Node | None:
        """The pronoun that opens a relative clause about the group."""
        passed: list[Node] = []
        for word in islice(group.last.rightwards(), REACH):
            if word.key in self.relatives and not (passed and passed[-1].tag == "ADP"):
                verb = self.next_verb(word)
                clause = clause_head(verb) if verb else word.head
                return word if clause and self.reaches(group, passed, clause) else None
            is_break = word.tag in ("PUNCT", "SCONJ", "CCONJ") and word.key != ","
            if is_finite(word) or is_break or (passed and passed[-1].key == ","):
                break
            passed.append(word)
        return None

    def relative_clause(self, pronoun: Node, group: Group) -> Iterator[Follower]:
        if verb := self.next_verb(pronoun):
            yield from self.clause(verb, group)

    def reaches(self, group: Group, passed: Sequence[Node], word: Node) -> bool:
        """Whether a word further on is about the group, rather than about a noun in between.

        A noun of the other number is no rival, since a word must agree with the group as it is written.
        """
        rivals = [other for other in passed if other.slot or other.tag in NOMINAL_TAGS]
        if not group.noun.slot and self.is_plural(group.noun):
            rivals = [other for other in rivals if other.slot or other.feats.get("Number") == "Plur"]
        return not rivals or (word.head is group.noun and word.confidence >= LIKELY)

    def _parsed_verb(self, group: Group) -> Node | None:
        for word in reversed(between(group.first, group.last)):
            head = word.head
            if head and not group.first.place <= head.place <= group.last.place:
                is_subject = word.relation == "nsubj" and word.confidence >= LIKELY
                return finite_verb(head) if is_subject else None
        return None

    def _verb_past_complements(self, group: Group) -> Node | None:
        """The verb after "{n} of your devices" or "the {device} in the hall", where the parser missed it."""
        after = group.last.after
        if after is None or (after.tag != "ADP" and after.key not in self.partitives):
            return self.next_verb(group.last)
        last = after
        for word in islice(after.rightwards(), REACH):
            starts_another = is_determiner(word) and last.tag in NOMINAL_TAGS
            is_nominal = word.tag in ("", "ADP", "ADJ", "NOUN", "PROPN", "NUM") or is_determiner(word)
            if starts_another or not (is_nominal or (word.tag == "PRON" and last.tag == "ADP")):
                break
            last = word
        verb = self.next_verb(last)
        if verb is None or (group.noun.slot and group.is_sure):
            return verb
        rivals = clause_head(verb).dependents("nsubj")
        return (
            None if any(rival.place > after.place and rival.confidence >= _SURE for rival in rivals) else verb
        )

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
        return not any(map(is_finite, opener.leftwards()))

    def _lacks_subject(self, verb: Node) -> bool:
        """True if only a conjunction and adverbs stand before it."""
        before = list(takewhile(self.precedes_verb, verb.leftwards()))
        opener = (before[-1] if before else verb).before
        return (
            opener is not None and opener.tag == "CCONJ" and not clause_head(verb).dependents("nsubj", "expl")
        )

    # For each request.

    def read(self, text: str) -> Agreement:
        text = compose(text)
        start, end, number, gender, known = self.language.read_phrase(text)
        if not known or not self.is_common(text[start:end]):
            return AS_WRITTEN
        # Titles and names often have one capital only: "La casa de papel". "USB cables" is neither.
        if text[:2].istitle() and not self.is_common(text.partition(" ")[0]):
            return AS_WRITTEN
        # Several things in one string are plural if the first is, and otherwise might be one dish.
        if self._link.search(text):
            return Agreement(number if number == "Plur" else "")
        return Agreement(number, gender)

    def is_common(self, noun: str) -> bool:
        """Whether a noun that the lexicon knows is used as one, rather than as a name."""
        return noun[:1].islower() and noun not in self.quantities


def between(first: Node, last: Node) -> list[Node]:
    """Both included."""
    return [first, *islice(first.rightwards(), last.place - first.place)]


def is_determiner(word: Node) -> bool:
    return word.tag == "DET" or (word.tag == "PRON" and word.feats.get("Poss") == "Yes")


def is_finite(word: Node) -> bool:
    """A tagger may take a bare verb for an infinitive, but that has no subject unless it has a helper."""
    if word.tag not in ("VERB", "AUX"):
        return False
    form = word.feats.get("VerbForm", "Fin")
    if form == "Inf" and word.dependents("nsubj", "expl") and word.relation not in ("xcomp", "aux", "cop"):
        return not word.dependents("aux", "mark")
    return form == "Fin"


def clause_head(verb: Node) -> Node:
    return verb.head if verb.head and verb.relation in ("aux", "cop") else verb


def finite_verb(head: Node) -> Node | None:
    """Of the clause that a word heads."""
    verbs = sorted([*head.dependents("aux", "cop"), head], key=lambda word: (word is head, word.place))
    return next((verb for verb in verbs if is_finite(verb)), None)


def _is_joined(word: Node | None) -> bool:
    return word is not None and word.is_joined and word.tag != "PUNCT"
