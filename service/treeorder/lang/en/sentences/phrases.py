"""Which noun an English number counts: "tickets" in "2 cheap train tickets", and none in "a 2 day pass"."""

from collections.abc import Sequence
from itertools import takewhile

from treeorder.grammar.sentences.by_order import OrderRepair
from treeorder.grammar.sentences.nodes import LIKELY, NO_WORD, NOUNS, Node, first_of
from treeorder.grammar.sentences.rules import Group
from treeorder.lang.en import English
from treeorder.lang.en.forms import PAST, UNIT_SYMBOLS
from treeorder.lang.en.sentences.tags import LISTS, Retagger

ARTICLES = ("a", "an")
MEASURES = LISTS.measures | UNIT_SYMBOLS
_UNCOUNTED = LISTS.uncounted | UNIT_SYMBOLS | LISTS.ends


class EnglishPhrases(OrderRepair):
    def __init__(self, language: English) -> None:
        super().__init__(language.agreement, LISTS)
        self.forms, self.articles = language.forms, language.articles
        self._retagger = Retagger(language.forms, language.tags)

    def repair(self, words: Sequence[Node]) -> list[Group]:
        """A value before a noun describes it: "your {d:duration} timer"."""
        groups = super().repair(words)
        heads = {word for group in groups for word in (group.noun, *group.counts)}
        for word in words:
            if word.slot and word not in heads and (noun := _described_by(word)):
                word.attach(noun, "compound")
                for owner in word.dependents("det", "nmod"):
                    owner.attach(noun if owner.is_determiner else word, owner.deprel)
        return groups

    def retag(self, words: Sequence[Node]) -> None:
        super().retag(words)
        for word in words:
            if self.points(word) and word.before and word.after.slot:
                word.tag = self._pointer_tag(word)
            elif (
                word.tag == "VERB" and word.relation == "nsubj" and word.before.slot and word.key[-2:] != "ed"
            ):
                word.retag("NOUN")  # "Your {d:duration} workout starts now."
            elif word.slot and not word.is_number and word.after.tag == "VERB" and word.after.after.is_number:
                word.after.deprel = "parataxis"  # "{name} shared {n} files"
                word.after.retag("VERB", VerbForm="Fin")
                word.attach(word.after, "nsubj")
            elif word.slot and self.may_count(word):
                self._retagger.retag(word)

    def _pointer_tag(self, pointer: Node) -> str:
        """Before a slot the tagger can only guess: "note that {x} is", "is this {x} yours?"."""
        before, slot = pointer.before, pointer.after
        if pointer.key == "that" and before.tag in ("VERB", "PRON", "ADJ", "NOUN") and self.next_verb(slot):
            return "SCONJ"
        has_predicate = slot.after.tag in ("ADJ", "PRON", "VERB", "ADV")
        return "DET" if before.lemma == "be" and not before.before and has_predicate else pointer.tag

    def is_plural(self, noun: Node) -> bool:
        return noun.tag in NOUNS and super().is_plural(noun)

    def takes_a_name(self, noun: Node) -> bool:
        return noun.key in LISTS.numbered or noun.key in MEASURES

    def leads(self, word: Node) -> bool:
        """Nouns and participles may stand before the head too: "the kitchen {device}"."""
        is_greeting = word.place == 1 and word.before.key == "good" and word.tag == "NOUN"
        is_placed = word.relation in ("compound", "amod") and not is_greeting
        return word.tag in (*NOUNS, "ADJ", "VERB", "") and is_placed

    def may_head(self, word: Node) -> bool:
        """Not before a noun, unless that is the verb that "does" calls for: "what does the {x} cost?"."""
        opener = self.opening(word).before
        is_asked = opener.key in ("do", "does") and opener.tag == "AUX" and word.after.after.key == "?"
        return super().may_head(word) and (is_asked or not _described_by(word))

    def is_label(self, slot: Node) -> bool:
        noun, after = slot.before, slot.after
        if (noun.before if noun.key == "in" else noun).key in LISTS.before_codes:
            return self.forms.inflect_phrase(after.key, "Sing") not in MEASURES  # "ending in {n} days"
        if noun.key in LISTS.labels and after.key in LISTS.happenings:
            return True
        if self._names_a_product(noun):
            return after.tag == "NOUN" or super().is_label(slot)
        # But not in "last week {n} people", or "your flight {n} days on".
        is_period = noun.before.key in LISTS.before_periods and noun.key in MEASURES
        is_determined = noun.before.is_determiner or noun.before.tag == "ADJ"
        is_amount = (
            is_determined and self.is_plural(after) and (noun.relation == "obl" or after.lemma in MEASURES)
        )
        return super().is_label(slot) and not (is_period or is_amount)

    def _names_a_product(self, noun: Node) -> bool:
        """Whether a noun and a number are one name: "Windows {n} updates", but not "send Bo {n} updates"."""
        if noun.tag not in NOUNS or noun.written.islower() or noun.key in LISTS.ends:
            return False
        if noun.before:
            return noun.relation == "compound"
        # At the start, it may be a command that is taken for a noun.
        return self.forms.form(noun.key, PAST) is None or any(word.is_finite for word in noun.sentence)

    def counted(self, count: Node) -> Node:
        """Returns the last of the nouns after a number, unless the number is the size of that noun."""
        run = list(takewhile(lambda word: self._goes_on(word, count), count.rightwards()))
        noun = first_of(word for word in reversed(run) if word.tag in (*NOUNS, ""))
        is_part = noun.after.is_joined and noun.after.key in ("-", "'s", "'")
        if not noun or is_part or noun.key in _UNCOUNTED or (noun is not run[0] and run[0].key in MEASURES):
            return NO_WORD
        if noun.endings or self.is_plural(noun):
            return NO_WORD if _is_address(count, noun) else noun
        return noun if not _is_size(count, noun) and (noun.slot or self._has_plural(count, noun)) else NO_WORD

    def _goes_on(self, word: Node, count: Node) -> bool:
        """Whether a word belongs to the phrase that has got as far as it: "2 new, unread text messages"."""
        last, after = word.before, word.after
        if last is not count and (self._ends_phrase(last) or (word.key in LISTS.ends and last.tag != "ADJ")):
            return False
        if "-" in (word.key, last.key):
            return last is not count and (word.is_joined or last.tag == "NUM")
        if last is count and ((after.key == "-" and after.is_joined) or word.key == "not"):
            return word.key.isalpha() and (word.key != "not" or after.tag == "ADJ")
        return word.key not in LISTS.prepositions and _may_follow(word)

    def _ends_phrase(self, word: Node) -> bool:
        """A plural does, except before another that it describes: "Delta Airlines flights"."""
        if word.endings or not self.is_plural(word) or word.key in LISTS.plural_modifiers:
            return word.is_lemma or bool(word.endings)
        describes = word.head is word.after or (word.tag, word.after.tag) == ("PROPN", "NOUN")
        return word.lemma in MEASURES or not (describes and self.is_plural(word.after))

    def _has_plural(self, count: Node, noun: Node) -> bool:
        """Whether a noun that is written in the singular is a common one, and no part of an address."""
        is_street = noun.after.key in LISTS.streets or (
            noun.key in LISTS.streets and noun.before is not count
        )
        if is_street or not (noun.key.isalpha() and _is_attached(count, noun)):
            return False
        is_word = noun.tag == "NOUN" and len(noun.key) > 2 and not noun.written.isupper()
        if is_word and count.is_number and count.before.key != "at":
            return True
        is_shouted = "".join(word.written for word in (noun, *noun.leftwards()) if word.key).isupper()
        is_common = noun.written.islower() and (noun.tag == "NOUN" or noun.key in MEASURES)
        is_known = len(noun.key) > 1 and self.forms.read_phrase(noun.key).known
        return (is_common and noun.confidence >= LIKELY) or (is_known and (is_common or is_shouted))


def _described_by(slot: Node) -> Node:
    """Returns the noun after a slot. A measure reaches it past adjectives: "your 14 day free trial"."""
    reaches = slot.format in ("duration", "unit") and slot.before.is_determiner
    after = slot.skip_right(lambda word: reaches and word.tag == "ADJ")
    return after if after.tag in NOUNS and after.key not in LISTS.ends else NO_WORD


def _is_size(count: Node, noun: Node) -> bool:
    """True of "a 2 bedroom, 2 bath flat" and "it is rated 4 star"; not of "there is 4 star"."""
    before = [word for word in count.leftwards() if word.key not in (",", "-")]
    while len(before) > 1 and before[0].key in MEASURES and before[1].tag in ("", "NUM"):
        del before[:2]
    if first_of(before).key in ARTICLES or noun.key in LISTS.only_sizes:
        return True
    is_predicate = count.skip_left(lambda word: word.tag in ("ADV", "PART")).lemma in ("be", "rate", "rated")
    is_counted = count.is_count or any(word.key == "there" for word in count.leftwards(4))
    return noun.key in LISTS.sizes and is_predicate and not is_counted


def _is_attached(count: Node, noun: Node) -> bool:
    """Nothing in the spelling shows that "5 toll" is no count, so here the parser must think it is one."""
    if count.is_count or noun.key in MEASURES:
        return True
    # "At {hour} lunch is served", "children under {n} travel free"
    is_time = count.before.key in LISTS.before_times and noun.relation == "nsubj"
    is_age = count.before.key in ("under", "over") and noun.after.tag == "ADJ"
    is_in_phrase = count.place < count.head.place <= noun.place and count.confidence >= LIKELY
    return (count.is_number or is_in_phrase) and not (is_time or is_age)


def _may_follow(word: Node) -> bool:
    last, after = word.before, word.after
    is_after_noun = last.tag == "NOUN" and last.key not in MEASURES
    if word.slot:
        return word.is_lemma or not is_after_noun
    if word.tag in NOUNS:
        return word.tag == "NOUN" or not (is_after_noun and last.written.islower())
    if word.tag == "CCONJ" or word.key == ",":
        return {last.tag, after.tag} <= {"ADJ", "VERB"}
    if word.tag == "NUM":
        return after.key in MEASURES or after.key == "-"
    is_modifier = word.tag in ("ADJ", "ADV", "VERB") and not word.is_finite
    is_described = last.before.key.endswith("-") and after.tag == "NOUN"  # "cross-site tracking cookies"
    return is_modifier and (not is_after_noun or is_described or word.key in LISTS.after_nouns)


def _is_address(count: Node, noun: Node) -> bool:
    """True of "151 Hills Road" and "at 7 Oaks", but not of "2 hours drive"."""
    is_named = noun.written.istitle() and (count.before.key == "at" or noun.key in LISTS.streets)
    return is_named or (noun.after.key in LISTS.streets and noun.lemma not in MEASURES)
