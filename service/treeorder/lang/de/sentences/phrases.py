"""Which noun phrases of a German template a value may change, and which words belong to each."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from treeorder.grammar.sentences.by_case import CaseRepair
from treeorder.grammar.sentences.nodes import VERBS, Node, first_of
from treeorder.grammar.sentences.repair import words_before
from treeorder.grammar.sentences.rules import Group
from treeorder.lang.de import German
from treeorder.lang.de.agreement import CONTAINERS
from treeorder.lang.de.function_words import BARE_AFTER_EIN, LIKE_ADJECTIVES, find_determiner
from treeorder.lang.de.sentences.written import LISTS, WrittenWords, is_before_noun


class GermanPhrases(CaseRepair):
    def __init__(self, language: German) -> None:
        super().__init__(language.agreement, LISTS, language.government.cases)
        self.written = WrittenWords(language.lexicon)

    def groups(self, words: Sequence[Node]) -> Iterator[Group]:
        for group in super().groups(words):
            # With no article, a value may be a name or a title.
            group.is_noun = group.first is not group.noun
            yield group

    def is_readable(self, group: Group) -> bool:
        noun, before = group.noun, group.first.before
        if group.counts and not (group.is_sure or self.is_measure(noun)) and before.key in LISTS.before_times:
            return False
        is_genitive = is_attribute(group) or self.prepositions.get(before.key) == ("Gen",)
        return not (_is_cut_short(group) or (is_genitive and noun.is_as_sent and not group.counts))

    def may_count(self, word: Node) -> bool:
        """An adjective to decline stands where a count does: "ein {colour:lemma} Auto"."""
        return super().may_count(word) or _is_adjective_slot(word)

    def precedes_noun(self, word: Node) -> bool:
        determiner = find_determiner(word.key)
        is_adjective = _is_adjective_slot(word) or (
            determiner is not None and determiner.kind == LIKE_ADJECTIVES
        )
        return is_adjective or super().precedes_noun(word)

    def is_countable(self, count: Node, word: Node) -> bool:
        """Not a noun that only opens a longer word: "Kund*in", "Chat Nachricht", but "Tasse Tee"."""
        after = word.after
        if word.before.tag not in ("", "NUM", "ADJ", "DET") and word.before.key[0] != "-":
            return False
        if word.slot or (after.key in ("*", ":", "_") and after.after.key in ("in", "innen")):
            return word.slot is not None and not is_before_noun(word)
        is_amount = self.is_measure(word) or word.lemma in CONTAINERS | self.grammar.table.quantities
        is_whole = after.tag != "NOUN" or is_amount or "Plur" in self.written.numbers(word)
        return word.tag == "NOUN" and word.written[0].isupper() and is_whole

    def is_plural(self, noun: Node) -> bool:
        count = first_of(word for word in noun.leftwards() if word.slot)
        is_shown = noun.key != noun.lemma or count.before.key.endswith(("e", "en"))
        return is_shown and "Plur" in self.written.numbers(noun)

    def leads(self, word: Node) -> bool:
        return (word.tag == "ADJ" and self.written.is_adjective(word)) or _is_adjective_slot(word)

    def opener(self, group: Group) -> Node:
        """The "zu" of "bis zu {n} Tage" and the "über" of "in über {n} Sprachen" govern nothing."""
        before, opener = group.first.before, super().opener(group)
        if before.tag == "ADP" and group.first.tag in ("DET", "PRON"):
            return before
        return opener.before if opener.key in ("über", "unter") and opener.before.tag == "ADP" else opener

    def attach_phrase(self, group: Group) -> None:
        super().attach_phrase(group)
        for stray in group.noun.dependents("dep"):  # In a tree, such a determiner would still agree.
            stray.deprel = "orphan"
        if (opener := self.opener(group)).key in ("als", "wie"):
            opener.attach(group.noun, "mark")


def is_attribute(group: Group) -> bool:
    """Returns whether a phrase is a genitive that describes the noun before it."""
    first = group.first
    follows_noun = first.before.tag == "NOUN" and first.key.endswith(("er", "es"))
    return first.tag == "DET" and (follows_noun or first.key == "des") and first.key not in ("unser", "euer")


def _is_cut_short(group: Group) -> bool:
    """Whether it is part of a longer phrase: "das von Ihnen gewählte {x}", "ein {n} Sterne Hotel"."""
    first = group.first
    if first.key.startswith("ein") and first.tag == "DET":
        return first.after.key in BARE_AFTER_EIN or (bool(group.counts) and is_before_noun(group.last))
    before = takewhile(lambda word: word.tag not in VERBS, words_before(first))
    opened = {word.after.tag for word in before if word.tag == "DET"}
    return first.tag == "ADJ" and not opened.isdisjoint(("ADP", "ADV", "PRON", "PART"))


def _is_adjective_slot(word: Node) -> bool:
    after = word.after.slot
    return word.is_lemma and (is_before_noun(word) or (after is not None and (after.lemma or after.noun)))
