"""Which noun phrases of a Russian template a value may change."""

from collections.abc import Sequence

from treeorder.grammar.sentences.by_case import CaseRepair
from treeorder.grammar.sentences.groups import opens_compound
from treeorder.grammar.sentences.nodes import LIKELY, NO_WORD, NOUNS, VERBS, Node, detach
from treeorder.grammar.sentences.rules import Group
from treeorder.lang.fusional.lexicon import fold
from treeorder.lang.ru import Russian
from treeorder.lang.ru.prepositions import SHORT_FORMS
from treeorder.lang.ru.sentences.written import LISTS, WrittenWords


class RussianPhrases(CaseRepair):
    def __init__(self, language: Russian) -> None:
        super().__init__(language.agreement, LISTS, language.government.cases)
        self.government, self.written = language.government, WrittenWords(language.lexicon)

    def retag(self, words: Sequence[Node]) -> None:
        """Every predicate becomes a finite verb, be it a short adjective or an infinitive."""
        super().retag(words)
        for word in words:
            short = fold(SHORT_FORMS.get(word.key, word.key))
            if short in self.prepositions and not short.isascii() and word.after.key != "чем":
                word.tag, word.lemma = "ADP", short
            elif word.tag == "ADP" and "-" in word.key:  # The parser takes "веб-сайт" for another "из-за".
                word.retag("X")
            elif word.key in LISTS.relatives:
                word.tag = "PRON"
            elif predicate := self.written.predicate(word):
                word.tag, word.lemma = "AUX" if predicate.lemma == "быть" else "VERB", predicate.lemma
                word.retag(word.tag, VerbForm="Fin")
            elif word.tag in VERBS:
                word.retag(word.tag, VerbForm="Part")
            elif (word.tag == "NOUN" or (word.tag in ("PROPN", "X") and not word.before)) and (
                noun := self.written.noun(word)
            ):
                word.tag, word.lemma = "NOUN", noun.lemma

    def is_plural(self, noun: Node) -> bool:
        return self.written.is_plural(noun)

    def is_measure(self, word: Node) -> bool:
        lemma = noun.lemma if (noun := self.written.noun(word)) else ""
        is_listed = lemma not in LISTS.ordered and self.government.listed("", "obl", lemma) == "Acc"
        return is_listed or lemma in LISTS.measures

    def takes_a_name(self, noun: Node) -> bool:
        return noun.lemma in LISTS.ordered

    def is_label(self, slot: Node) -> bool:
        is_adjective = slot.before.tag in NOUNS and self.written.adjectives(slot.before)
        return slot.is_as_sent and not is_adjective and super().is_label(slot)

    def leads(self, word: Node) -> bool:
        """A participle after a comma is about the noun before it."""
        is_other = word.tag in ("NOUN", "PRON", "ADV", "PART", "CCONJ", "SCONJ") and word.key != "все"
        return not (is_other or (word.tag, word.before.key) == ("VERB", ",")) and bool(
            self.written.adjectives(word)
        )

    def precedes_noun(self, word: Node) -> bool:
        """An adjective, a link between two, or the first part of "PDF-файл" or "CSS шаблон"."""
        written, after = self.written, word.after
        if (after.key == "," or after.tag == "CCONJ") and written.adjectives(after.after):
            after = after.after
        is_last = not (after.slot or written.noun(after) or written.adjectives(after))
        if written.adjectives(word):
            return not (is_last and written.noun(word))
        if word.key == "," or word.tag == "CCONJ":
            return bool(written.adjectives(word.before))
        is_adverb = (word.tag == "ADV" and not written.noun(word)) or word.key == "не"
        is_foreign = word.key.isalpha() and word.key.isascii()
        return opens_compound(word) or (not is_last and (is_adverb or is_foreign))

    def is_countable(self, count: Node, word: Node) -> bool:
        is_name = word.written.istitle() and not (count.is_number and self.is_plural(word))
        if count.is_as_sent and not count.is_number and word.before.tag == "DET":
            return False  # "{x} данного дела"
        is_noun = self.written.noun(word) and (count.is_number or not word.is_finite)
        return word.slot is not None or bool(is_noun and not is_name)

    def counted(self, count: Node) -> Node:
        """An adjective's complement may stand before the noun: "5 подходящих вам вариантов"."""
        nearest, first, noun = super().counted(count), count.after, count.head
        if not self.written.adjectives(first):
            return nearest
        if not nearest:
            is_agreed = first.head is noun and min(count.confidence, first.confidence) >= LIKELY
            return noun if is_agreed and noun in first.rightwards() and self.written.noun(noun) else NO_WORD
        has_complement = first.key.startswith(tuple(LISTS.with_complements)) and self.written.noun(
            nearest.after
        )
        is_agent = first.key.endswith("х") and self.written.cases(nearest) == {"Ins"}
        return super().counted(nearest) if has_complement or is_agent else nearest

    def is_readable(self, group: Group) -> bool:
        """A bare value stays as sent, and can be read only where it is a nominative or an accusative."""
        noun, before = group.noun, group.first.before
        if group.counts:
            return not self._is_ordinal(group)
        if before.tag == "NUM" or not noun.is_as_sent:
            return before.tag != "NUM" or noun.is_lemma
        if before.tag == "ADP" or group.first is noun:
            is_direct = group.first is not noun and "Acc" in self.prepositions.get(before.lemma, ())
            return is_direct or before.tag not in ("ADP", "NOUN")
        cases = self.written.adjective_cases(noun.before)
        return "Gen" not in cases and not cases.isdisjoint(("Nom", "Acc"))

    def _is_ordinal(self, group: Group) -> bool:
        """Whether the number tells which one, as in "на 5 этаже" and "пассажиры 2 вагона"."""
        noun, before, lexeme = group.noun, group.first.before, self.written.noun(group.noun)
        if lexeme is None or group.is_sure or any(count.format for count in group.counts):
            return False
        is_span = noun.after.key in ("назад", "спустя") or before.key in ("через", "спустя")
        cases = self.written.cases(noun)
        is_ordered = lexeme.lemma in LISTS.ordered and not (is_span and self.is_measure(noun))
        is_place = "Loc" in cases and self.opener(group).lemma in ("в", "на")
        is_named = is_place and not self.is_measure(noun)
        if "Gen" in cases:  # "В 5 части" is right as it stands, but "на 2 части" divides.
            return (is_named and before.key == "в") or (
                is_ordered and (is_place or before.tag in ("NOUN", ""))
            )
        return is_ordered or (is_named and "Acc" not in cases)

    def attach_phrase(self, group: Group) -> None:
        noun, opener, is_inside = group.noun, self.opener(group), False
        if lexeme := self.written.noun(noun):
            noun.lemma = lexeme.lemma
        super().attach_phrase(group)
        # Adjectives in a complement have a noun of their own: "5 доступных для новых клиентов тарифов".
        for word in group.first.up_to(noun)[:-1]:
            if self.written.adjectives(word) and not is_inside and word.tag != "NUM":
                word.retag("DET" if word.tag == "DET" else "ADJ")
                word.deprel = "det" if word.tag == "DET" else "amod"
            elif word.tag not in ("", "NUM"):
                is_inside |= word.tag in ("ADP", "NOUN", "PRON")
                detach([word])
        if noun.after.key in ("назад", "спустя") and not noun.dependents("case"):
            noun.after.attach(noun, "case")
        elif f"{opener.before.lemma} {fold(opener.key)}" in self.prepositions:  # "в течение"
            opener.lemma = fold(opener.key)
            opener.before.attach(noun, "case")
            opener.attach(opener.before, "fixed")
