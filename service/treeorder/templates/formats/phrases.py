"""Formatted values as phrases: what each asks of its sentence, and what its place there asks of it."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from treeorder.grammar.features import UNKNOWN, Agreement
from treeorder.grammar.links import ADJECTIVE, NUMERAL
from treeorder.grammar.phrases import COMPOUND
from treeorder.grammar.rules import Grammar
from treeorder.templates.formats.conventions import conventions_of
from treeorder.templates.formats.lists import join_list
from treeorder.templates.formats.locales import KEPT_LOCALES, locale_of
from treeorder.templates.formats.numbers import unit_kind, write_number, write_unit
from treeorder.templates.formats.spelling import Spelling, spelling_of

_HOUR = re.compile(r"\d+")
_NUMBER = re.compile(r"[-−]?\d(?:\W?\d)*")


class Quantity(NamedTuple):
    """A count of one unit. `text` is CLDR's, which knows no case."""

    amount: int | Decimal
    unit: str
    text: str

    def with_noun(self, noun: str) -> str:
        return self.text.replace(_noun(self.text), noun)


class Measure(NamedTuple):
    """A number with its unit, or a duration of several such: "2 days and 3 hours"."""

    parts: tuple[Quantity, ...]
    locale: str
    around: str

    @property
    def text(self) -> str:
        return join_list([part.text for part in self.parts], self.locale)

    def agreement(self, grammar: Grammar) -> Agreement:
        counted = [self._counted(grammar, part) for part in self.parts]
        counts = grammar.table.counts
        return counted[0] if len(counted) == 1 else counts.counted(grammar.conjoin(counted), counts.several)

    def inflect(self, grammar: Grammar, wanted: Agreement, role: str, preceding: str, following: str) -> str:
        conventions, locale = conventions_of(self.locale), self.locale
        around = self.around.lower()
        if conventions.measured and (role == COMPOUND or re.search(conventions.measured, around)):
            text = " ".join(part.with_noun(_singular(part.unit, locale)) for part in self.parts)
            return "-".join(text.split()) if "#-" in around else text
        is_size = conventions.sizes and re.search(conventions.sizes, around)
        kind = "size" if is_size else unit_kind(self.parts[0].unit)
        keys = (f"{preceding} {following.lower()}", f"{preceding} {kind}", preceding)
        case = next(filter(None, map(conventions.measure_cases.get, keys)), wanted.case)
        if role == COMPOUND or case in ("", "Nom"):
            return self.text
        return join_list([self._declined(grammar, part, case) for part in self.parts], locale)

    def _counted(self, grammar: Grammar, part: Quantity) -> Agreement:
        gender = grammar.read(_singular(part.unit, self.locale), is_noun=True).gender
        counts = grammar.table.counts
        return counts.counted(Agreement(gender=gender), counts.of_amount(part.amount))

    def _declined(self, grammar: Grammar, part: Quantity, case: str) -> str:
        lemma, counted = _singular(part.unit, self.locale), self._counted(grammar, part)
        # A unit that the lexicon counts otherwise than CLDR is no ordinary noun: "bei 2 Grad".
        if grammar.decline(lemma, counted._replace(case="Nom")) != _noun(part.text):
            return part.text
        return part.with_noun(grammar.decline(lemma, counted._replace(case=case)))


class Day(NamedTuple):
    """A date that starts with its weekday, which is its head."""

    text: str
    weekday: str
    locale: str

    def agreement(self, grammar: Grammar) -> Agreement:
        return grammar.read(self.weekday, is_noun=True)._replace(number="Sing")

    def inflect(self, grammar: Grammar, wanted: Agreement, role: str, preceding: str, following: str) -> str:
        case = conventions_of(self.locale).day_cases.get(preceding, wanted.case)
        if case in ("", "Nom"):
            return self.text
        weekday = grammar.decline(self.weekday, self.agreement(grammar)._replace(case=case))
        return weekday + self.text.removeprefix(self.weekday)


class Clock(NamedTuple):
    """A time of day in a language that counts the hours without naming them: "la 1:05", "las 2:05"."""

    text: str
    gender: str

    def agreement(self, grammar: Grammar) -> Agreement:
        hour = int(_HOUR.findall(self.text)[0])
        return Agreement(gender=self.gender, number="Sing" if hour == 1 else "Plur")

    def inflect(self, grammar: Grammar, wanted: Agreement, role: str, preceding: str, following: str) -> str:
        return self.text


class Spelt(NamedTuple):
    """A number in words, or an ordinal."""

    spelling: Spelling

    def agreement(self, grammar: Grammar) -> Agreement:
        return UNKNOWN

    def inflect(self, grammar: Grammar, wanted: Agreement, role: str, preceding: str, following: str) -> str:
        spelling, conventions = self.spelling, conventions_of(self.spelling.locale)
        if spelling.kind == "ordinal":
            if conventions.day_gender and following.lower() in _months(spelling.locale):
                return self._day_of_month(grammar, wanted, preceding)
            return grammar.spell(spelling, wanted, role)
        hours = conventions.hours
        is_hour = hours and following == hours["noun"] and preceding in hours["after"].split()
        if is_hour and spelling.amount == 1:
            return hours["one"]
        text, link = grammar.spell(spelling, wanted, role), conventions.after_millions
        is_linked = following.lower() in conventions.partitives.split()
        if link and role == NUMERAL and spelling.amount and not spelling.amount % 10**6 and not is_linked:
            return f"{text} {grammar.before(link, following)}"
        return text

    def _day_of_month(self, grammar: Grammar, wanted: Agreement, preceding: str) -> str:
        spelling, conventions = self.spelling, conventions_of(self.spelling.locale)
        if conventions.first_day and spelling.amount != 1:
            if not spelling.format.endswith("words"):
                return write_number(spelling.amount, spelling.locale)
            return spelling_of(spelling.amount, "words", spelling.locale, capital=spelling.capital).text
        cases = conventions.day_cases
        case = cases.get(preceding) or cases.get("*") or wanted.case
        day = Agreement(case, conventions.day_gender, "Sing", variant=wanted.variant)
        return grammar.spell(spelling, day, ADJECTIVE)


def _noun(text: str) -> str:
    return _NUMBER.sub("", text, 1).strip()


@lru_cache(8 * KEPT_LOCALES)
def _singular(unit: str, locale: str) -> str:
    return _noun(write_unit(1, unit, locale))


@lru_cache(KEPT_LOCALES)
def _months(locale: str) -> frozenset[str]:
    """Their names as they stand in a date."""
    return frozenset(name.lower() for name in locale_of(locale).months["format"]["wide"].values())
