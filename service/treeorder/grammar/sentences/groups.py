"""Finds the noun phrases that values may change, and tells a count from a number that names or measures."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from treeorder.grammar.rules import Grammar
from treeorder.grammar.sentences.nodes import NO_WORD, NOUNS, QUOTES, VERBS, Node, detach
from treeorder.grammar.sentences.rules import NOUN, Group, Lists, SentenceRules

_OPENERS = QUOTES | frozenset("([¿¡~≈-–—+")
_CLOSERS = frozenset(".,;:!?)]…—")
_MODIFYING = ("det", "amod", "nummod")


class GroupRules(SentenceRules):
    """It goes by the tags, which the language has corrected. `lists` has:

    - `labels`: nouns that a number after them names, as in "gate 12".
    - `uncounted`: words that a number before them never changes.
    - `partitives`: what may follow a number that stands for its noun, as in "2 of them".
    - `ranking`: words such as "last", after which a number counts.
    - `hedges`, such as "more than", and `measures`, the lemmas of units such as "day".
    """

    def __init__(self, grammar: Grammar, lists: Lists) -> None:
        self.grammar, self.lists = grammar, lists
        # Backwards, and the longest first.
        self._hedges = sorted((each.split()[::-1] for each in lists.hedges), key=len, reverse=True)

    # What a language may know better.

    def is_plural(self, noun: Node) -> bool:
        """Returns whether a noun is written in a form that only a count explains."""
        return self.grammar.morphology.read_phrase(noun.key).number == "Plur"

    def is_measure(self, word: Node) -> bool:
        return word.lemma in self.lists.measures or word.format in ("duration", "unit")

    def precedes_noun(self, word: Node) -> bool:
        """Returns whether a word may stand between a count and its noun: "new, unread PDF-" in German."""
        if word.key == "," or word.tag == "CCONJ":
            return word.before.tag == "ADJ"
        return word.tag in ("ADJ", "ADV", "PART", "X") or opens_compound(word)

    def is_countable(self, count: Node, word: Node) -> bool:
        """Returns whether a number may count the first word after it that does not `precedes_noun`."""
        return word.tag in ("NOUN", "")

    def leads(self, word: Node) -> bool:
        """Returns whether a word is an adjective of the phrase after it."""
        return word.tag == "ADJ"

    def takes_a_name(self, noun: Node) -> bool:
        """Returns whether a number between a determiner and this noun may name it: "the 42 bus"."""
        return False

    def is_label(self, slot: Node) -> bool:
        """Returns whether a slot names the noun before it: "gate 12"."""
        noun = slot.before.before if slot.before.key == "." else slot.before
        is_listed = noun.key in self.lists.labels and noun.tag not in VERBS
        return is_listed or (slot.before.tag in NOUNS and slot.head is slot.before)

    # Finding phrases.

    def groups(self, words: Sequence[Node]) -> Iterator[Group]:
        counted = {group.noun: group for group in self._counted_groups(words) if self._is_trusted(group)}
        inside = {count for group in counted.values() for count in group.counts}
        has_count = False
        for word in words:
            if word in counted:
                has_count = True
                yield counted[word]
            elif word.slot and word not in inside and self.may_head(word):
                yield self._headed_by(word, follows_a_count=has_count)
            elif word.tag == "PRON" and not word.is_determiner and self.is_anaphor(word):
                yield Group(word, word, word)

    def counted(self, count: Node) -> Node:
        """Returns the noun that a number here would count."""
        noun = count.skip_right(self.precedes_noun)
        is_counted = noun and noun.key not in self.lists.uncounted and self.is_countable(count, noun)
        return noun if is_counted else NO_WORD

    def opening(self, word: Node) -> Node:
        """Returns the first word of the phrase that goes on with `word`: "the very old {device}"."""
        for other in word.leftwards():
            if other.is_determiner or (self.leads(other) and not word.is_determiner):
                word = other
            elif not (other.tag == "ADV" and other.after.tag == "ADJ" and other.before.is_determiner):
                break
        return word

    def opener(self, group: Group) -> Node:
        """Returns the word before the group, and before any adverb, or hedge such as "more than"."""
        word = group.first.before
        while word:
            keys = [word.key, *(each.key for each in word.leftwards())]
            hedge = next((len(hedge) for hedge in self._hedges if keys[: len(hedge)] == hedge), 0)
            # "There" and "where" are no mere adverbs.
            if not hedge and (word.tag != "ADV" or "PronType" in word.feats):
                break
            word = word.sentence[word.place - max(hedge - 1, 0)].before
        return word

    def may_count(self, word: Node) -> bool:
        slot = word.slot
        if slot is None:
            return word.tag == "NUM"
        is_numeric = word.is_count or word.format in ("", "ordinal")
        if slot.plain or slot.lemma or slot.noun or slot.each or not is_numeric:
            return False
        return bool(word.after) and not (word.after.is_joined or _ends_a_word(word) or self.is_label(word))

    def may_head(self, word: Node) -> bool:
        """Not if it is quoted, part of a longer word, or the name of the noun before it."""
        slot, after = word.slot, word.after
        if slot is None or slot.plain or slot.format in ("money", "percent") or word.is_quoted:
            return False
        goes_on = after.key[:1] not in _CLOSERS or (after.after.is_joined and after.after.tag != "PUNCT")
        return not ((after.is_joined and goes_on) or _ends_a_word(word) or self.is_label(word))

    def _counted_groups(self, words: Sequence[Node]) -> list[Group]:
        counted: dict[Node, Group] = {}
        for word in filter(self.may_count, words):
            noun = self.counted(word)
            if noun and not noun.is_number and (word.slot or noun.is_lemma):
                group = counted.setdefault(noun, Group(noun, self.opening(word), noun))
                group.counts += [word] if word.slot else []
                group.counts.sort(key=lambda count: not count.is_count)
        return list(counted.values())

    def _is_trusted(self, group: Group) -> bool:
        """ "Your {year} return" and "the {n} bus" count nothing."""
        noun, counts = group.noun, group.counts
        says_so = any(count.is_count for count in counts) or bool(noun.endings)
        group.is_sure = says_so or (noun.is_lemma if noun.slot else self.is_plural(noun))
        if noun.slot:
            return noun.is_lemma or self.may_head(noun)
        if group.is_sure or not all(count.is_as_sent for count in counts):
            return True
        # The author adds the ending of "item{s}".
        return not (noun.after.slot and noun.after.is_joined) and self._suits_a_count(group)

    def _suits_a_count(self, group: Group) -> bool:
        """Whether the determiners of a noun that is written in the singular allow a count."""
        determiners = [word for word in group.first.up_to(group.counts[0]) if word.is_determiner]
        is_plural = any(word.feats.get("Number") == "Plur" and word.tag == "DET" for word in determiners)
        if not determiners or is_plural or group.counts[0].before.key in self.lists.ranking:
            return True
        is_definite = all(word.feats.get("Definite") != "Ind" for word in determiners)
        is_usual = all(count.is_number for count in group.counts)
        return is_definite and is_usual and not self.takes_a_name(group.noun)

    def _headed_by(self, slot: Node, *, follows_a_count: bool) -> Group:
        """A number that stands for its noun counts in "2 of them", and in "5 were sent and 2 were kept"."""
        group = Group(slot, self.opening(slot), slot)
        is_second = follows_a_count and (slot.before.tag == "CCONJ" or slot.before.key == ",")
        is_partitive = slot.after.key in self.lists.partitives
        group.is_sure = slot.is_count or (group.first is slot and (is_partitive or is_second))
        return group

    # Their arcs.

    def attach_phrase(self, group: Group) -> None:
        """Makes the noun the head of its phrase, with its modifiers and its preposition below it."""
        noun, words = group.noun, group.first.up_to(group.last)
        while noun.head in words:
            noun.head.attach(noun, "dep")
        for word in words:
            for child in [child for child in word.children if child not in words]:
                child.attach(noun, "dep" if child.relation in _MODIFYING else child.deprel)
            word.attach(noun, _relation_in(word, group))
        if (opener := self.opener(group)).tag == "ADP":
            opener.attach(noun, "case")
        if noun.relation in ("det", "amod"):
            detach([noun])
        if group.counts:
            noun.retag("NOUN")
            self._link_alternative(group)

    def _link_alternative(self, group: Group) -> None:
        """A count is about both nouns of "{n} files or folders", if the language's table has such a link."""
        link, other = group.last.after, group.last.after.after
        is_offered = link.key == "/" or link.key in self.grammar.table.disjunctions
        is_whole = other.tag == "NOUN" and other.after.tag not in (*NOUNS, "ADJ")
        if is_offered and is_whole and NOUN in self.grammar.table.flows:
            other.follows = group.noun, NOUN


def opens_compound(word: Node) -> bool:
    """Returns whether a word is part of a longer one that goes on: the "USB" and the "-" of "USB-Geräte"."""
    joined = takewhile(lambda each: each.is_joined, word.rightwards())
    is_hyphen = word.key == "-" and word.is_joined and word.after.is_joined
    return is_hyphen or any(each.key.startswith("-") for each in joined)


def _relation_in(word: Node, group: Group) -> str:
    """Returns the relation of one of a phrase's words to its noun."""
    if word.format == "ordinal" or (
        word.is_lemma and (word in group.counts or word.place > group.noun.place)
    ):
        return "amod"
    if word.slot:
        return "nummod" if word in group.counts else "compound"
    if word.tag == "NUM":
        return "dep" if group.counts else "nummod"
    return "det" if word.is_determiner else "amod" if word.tag in ("ADJ", "VERB") else "dep"


def _ends_a_word(word: Node) -> bool:
    """As in "$5", "2.5" and "3/4"."""
    return word.is_joined and word.before.key not in _OPENERS and not word.before.key.endswith("'")
