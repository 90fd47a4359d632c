"""Which noun phrases of a Russian template a value may change."""

from collections.abc import Iterator, Sequence
from itertools import islice

from treeorder.grammar.sentences.nodes import LIKELY, REACH, Node, is_count, is_number, key_after, key_before
from treeorder.grammar.sentences.repair import Repair
from treeorder.grammar.sentences.rules import Group
from treeorder.lang.fusional.lexicon import fold
from treeorder.lang.ru import Russian
from treeorder.lang.ru.prepositions import SHORT_FORMS
from treeorder.lang.ru.sentences.forms import RussianForms
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
_ORDERED = _LISTS.words("ordered")
_DAYS = _LISTS.words("days")
_WITH_COMPLEMENTS = _LISTS.sequence("with_complements")
LINKS = (",", "и", "или")


class RussianGroups(Repair):
    def __init__(self, language: Russian) -> None:
        super().__init__(language.agreement, _LISTS)
        self._government = language.government
        self._forms = RussianForms(language.lexicon)

    def retag(self, words: Sequence[Node]) -> None:
        for word in words:
            short = fold(SHORT_FORMS.get(word.key, word.key))
            is_hedge = key_after(word) == "чем"
            if short in self._government.cases and not short.isascii() and not is_hedge:
                word.upos, word.lemma = "ADP", short
            elif word.tag == "ADP" and "-" in word.key:  # The parser takes "веб-сайт" for another "из-за".
                word.retag("X")
            elif word.tag not in ("ADJ", "DET", "PRON", "NUM") and (predicate := self._forms.predicate(word)):
                word.lemma = predicate.lemma
            elif word.tag in ("PROPN", "X") and word.before is None and self._forms.noun(word):
                word.retag("NOUN")

    def groups(self, words: Sequence[Node]) -> Iterator[Group]:
        for group in super().groups(words):
            if noun := self._forms.noun(group.noun):
                group.noun.lemma = noun.lemma
            if not (self._is_ordinal(group) if group.counts else self._is_oblique(group)):
                yield group

    def _is_oblique(self, group: Group) -> bool:
        """A bare value stays as sent, and can be read only where it is a nominative or an accusative."""
        slot, before = group.noun.slot, group.first.before
        if before is not None and before.tag == "NUM":
            return not (slot and slot.lemma)
        if slot is None or slot.lemma or slot.format:
            return False
        if before is not None and before.tag == "ADP":
            return group.first is group.noun or "Acc" not in self._government.cases.get(before.lemma, ())
        is_attribute = before is not None and before.tag == "NOUN" and group.first is group.noun
        nearest = group.noun.before if group.first is not group.noun else None
        cases = self._forms.adjective_cases(nearest) if nearest else {"Nom"}
        return is_attribute or "Gen" in cases or cases.isdisjoint(("Nom", "Acc"))

    def counted(self, count: Node) -> Node | None:
        """An adjective's complement may stand before the noun: "5 подходящих вам вариантов"."""
        nearest, first, noun = self._nearest_noun(count), count.after, count.head
        if first is None or not self._forms.adjectives(first):
            return nearest
        if nearest is None:
            is_near = noun is not None and first.place < noun.place <= count.place + REACH
            is_agreed = first.head is noun and min(count.confidence, first.confidence) >= LIKELY
            return noun if noun and is_near and is_agreed and self._forms.noun(noun) else None
        has_complement = (
            first.key.startswith(_WITH_COMPLEMENTS) and nearest.after and self._forms.noun(nearest.after)
        )
        if has_complement or (first.key.endswith("х") and self._forms.cases(nearest) == {"Ins"}):
            return self._nearest_noun(nearest)
        return nearest

    def _nearest_noun(self, count: Node) -> Node | None:
        forms = self._forms
        for word in islice(count.rightwards(), REACH):
            after = word.after
            is_last = after is None or not (after.slot or forms.noun(after) or forms.adjectives(after))
            is_noun = forms.noun(word) and (is_last or not forms.adjectives(word))
            is_noun = is_noun and (is_number(count.slot) or not forms.predicate(word))
            if word.slot or (is_noun and not (key_after(word) == "-" and after and after.is_joined)):
                is_name = word.written.istitle() and not (is_number(count.slot) and self.is_plural(word))
                return None if word.key in self.uncounted or is_name else word
            if not self._stands_before_noun(word, is_first=word.before is count, is_last=is_last):
                break
        return None

    def _stands_before_noun(self, word: Node, *, is_first: bool, is_last: bool) -> bool:
        """An adjective, a link between two, or the first part of "PDF-файл" or "CSS шаблон"."""
        if self._forms.adjectives(word) or (word.key in LINKS and not is_first):
            return True
        is_part = word.key.isalpha() and (key_after(word) == "-" or (word.key.isascii() and not is_last))
        is_hyphen = word.key == "-" and word.is_joined and not is_first
        return is_part or is_hyphen or (not is_last and (word.tag == "ADV" or word.key == "не"))

    def _is_ordinal(self, group: Group) -> bool:
        """Whether the number tells which one, as in "на 5 этаже" and "пассажиры 2 вагона"."""
        noun, before, opener = group.noun, group.first.before, self.opener(group)
        says_it_counts = any(each.slot and (is_count(each.slot) or each.slot.format) for each in group.counts)
        if noun.slot or noun.endings or says_it_counts or self.is_plural(noun):
            return False
        cases = self._forms.cases(noun)
        is_place = "Loc" in cases and opener is not None and opener.lemma in ("в", "на")
        is_named = is_place and not self._is_unit(noun)
        if "Gen" in cases:
            is_attribute = before is not None and before.tag in ("NOUN", "")
            # "В 5 части" is right as it stands, but "на 2 части" divides.
            is_inside = is_named and key_before(group.first) == "в"
            return is_inside or (noun.lemma in _ORDERED and (is_attribute or is_place))
        return noun.lemma in _ORDERED or (is_named and "Acc" not in cases)

    def _is_unit(self, word: Node | None) -> bool:
        noun = word and self._forms.noun(word)
        lemma = noun.lemma if noun else ""
        return lemma in _DAYS or (
            lemma not in _ORDERED and self._government.listed("", "obl", lemma) == "Acc"
        )

    def is_label(self, slot: Node) -> bool:
        """A noun may well end the phrase before a count: "в корзине {n} товаров"."""
        before = slot.before
        if before is None or before.slot or (slot.slot and (slot.slot.lemma or slot.slot.format)):
            return False
        is_noun = (
            before.tag in ("NOUN", "PROPN")
            and self._forms.noun(before)
            and not self._forms.adjectives(before)
        )
        return before.key in ("№", "#") or (
            bool(is_noun or before.key in self.labels) and self.counted(slot) is None
        )

    def is_plural(self, noun: Node) -> bool:
        return self._forms.is_plural(noun)

    def takes_a_name(self, noun: Node) -> bool:
        return noun.lemma in _ORDERED

    def opening(self, word: Node) -> Node:
        for other in islice(word.leftwards(), REACH):
            is_other = other.tag in ("NOUN", "PRON", "ADV", "PART", "CCONJ", "SCONJ") and other.key != "все"
            # A participle after a comma is about the noun before it.
            if (
                is_other
                or not self._forms.adjectives(other)
                or (other.tag == "VERB" and key_before(other) == ",")
            ):
                break
            word = other
        return word
