"""Numbers in words, and ordinals, by CLDR's rule sets."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache, partial
from itertools import product
from typing import NamedTuple

from babel.numbers import get_decimal_symbol
from unicode_rbnf import RbnfEngine
from unicode_rbnf.engine import RbnfError

from treeorder.templates.formats.conventions import conventions_of
from treeorder.templates.formats.locales import KEPT_LOCALES, lineage, locale_of
from treeorder.templates.formats.numbers import write_number
from treeorder.templates.formats.reading import Unfit
from treeorder.words.edits import with_capital

# The engine divides in floating point, so it is exact only below 2**53.
_MOST_DIGITS = 15
_MOST_PLACES = 6
# The engine groups digits as English does, in every language.
_DIGITS = re.compile("[0-9]+(?:,[0-9]+)*")
_ALONE = "spellout-numbering"
_FAMILIES = {"words": "spellout-cardinal", "ordinal": "digits-ordinal", "ordinal:words": "spellout-ordinal"}
# CLDR's root rule writes an ordinal as "3.", but only these languages do.
_ORDINAL_BY_STOP = frozenset(
    "bs cs da de dsb et eu fi fo gsw hr hsb hu is kl ksh lb lv nb nds nn no pl rm se sk sl smn sr tr".split()  # noqa: SIM905
)
# From here on, the library's rules give some numbers the words of others.
_WRONG_FROM = {"ff": 10_000, "sl": 3_000, "zu": 10_000}
_GENDERS = {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter", "Com": "reale"}
_CASES = {"Gen": "genitive", "Dat": "dative", "Acc": "accusative", "Loc": "locative", "Ins": "ablative"}


class Spelling(NamedTuple):
    """A number that can be written again in another gender or case."""

    amount: int | Decimal
    format: str
    locale: str
    capital: bool

    @property
    def kind(self) -> str:
        return "count" if self.format == "words" else "ordinal"

    @property
    def text(self) -> str:
        return self.respell()

    def respell(self, gender: str = "", case: str = "", number: str = "", ending: str = "") -> str:
        """With no features, the form that stands alone: "uno", "eins". The features are UD's.

        `ending` is the last part of a CLDR rule set's name: German's `n`, or Spanish's `adjective`.
        """
        text = self._by(_rule_sets(self.locale, _FAMILIES[self.format], gender, case, number, ending))
        return with_capital(text) if self.capital and text else text

    def among(self, around: str) -> str:
        """Its words between these letters, in a language whose counters choose among sets of numbers."""
        counters, amount = conventions_of(self.locale).counters, self.amount
        is_counted = counters and self.format == "words" and re.search(counters["pattern"], around)
        if is_counted and isinstance(amount, int) and counters["lowest"] <= amount <= counters["highest"]:
            return self._by((counters["rule_set"],))
        return self.text

    def _by(self, rule_sets: tuple[str, ...]) -> str:
        size = abs(self.amount) if isinstance(self.amount, int) else self.amount.copy_abs()
        by_rules, spell = partial(_apply, self.locale), conventions_of(self.locale).spell
        if isinstance(size, Decimal) and not spell and _ALONE in rule_sets:
            rule_sets = (_ALONE, *rule_sets)  # A decimal is read out as it stands: "veintiuno coma cinco".
        for name in rule_sets:
            with suppress(RbnfError):
                text = spell(size, name, by_rules) if spell else by_rules(size, name)
                if self.amount < 0:  # The engine finds no rule for a negative fraction.
                    text = by_rules(-1, name).replace(by_rules(1, name), text)
                if _DIGITS.sub("", text) != ".":
                    return _DIGITS.sub(
                        lambda run: write_number(int(run[0].replace(",", "")), self.locale), text
                    )
        if self.format != "ordinal":
            raise Unfit(f"a number that CLDR has words for in {self.locale}")
        if self.locale.partition("-")[0] not in _ORDINAL_BY_STOP:
            raise Unfit(f"written as a number with its ending, since CLDR has no ordinals for {self.locale}")
        return f"{write_number(size, self.locale)}."


def spelling_of(amount: int | Decimal, format_: str, locale: str, *, capital: bool) -> Spelling:
    if format_ != "words" and not (isinstance(amount, int) and amount >= 0):
        raise Unfit("a whole number, not below 0")
    if isinstance(amount, Decimal):
        amount = int(amount) if amount == int(amount) else Decimal(format(amount, "f").rstrip("0"))
    _, digits, exponent = Decimal(amount).as_tuple()
    if len(digits) > _MOST_DIGITS or int(exponent) < -_MOST_PLACES:
        raise Unfit(f"a number of at most {_MOST_DIGITS} digits, {_MOST_PLACES} of them after its point")
    limit = _WRONG_FROM.get(locale.partition("-")[0])
    if limit and format_ != "ordinal" and not -limit < amount < limit:
        raise Unfit(f"a number below {limit}, since the words for larger ones are not sure in {locale}")
    return Spelling(amount, format_, locale, capital)


@lru_cache(16 * KEPT_LOCALES)
def _apply(locale: str, amount: int | Decimal, rule_set: str) -> str:
    engine = _engine(locale)
    assert engine
    # The engine loses a fraction unless the rules read it digit by digit.
    probes = (amount, "1.5", "1.7") if isinstance(amount, Decimal) else (amount,)
    text, *others = (engine.format_number(each, ruleset_names=[rule_set]).text for each in probes)
    if len(set(others)) == 1:
        raise RbnfError(rule_set)
    return text


@lru_cache(16 * KEPT_LOCALES)
def _rule_sets(locale: str, family: str, gender: str, case: str, number: str, ending: str) -> tuple[str, ...]:
    """Those whose names say most of these features come first."""
    engine = _engine(locale)
    if engine is None:
        return ()
    names = _names(family, gender, case, number, ending)
    if family == _FAMILIES["words"]:
        names = [*names, _ALONE] if gender or case or number or ending else [_ALONE, *names]
    public = [name for name, rules in engine.rulesets.items() if not rules.is_private]
    named = [name for name in dict.fromkeys(names) if name in public]
    if not any(name.startswith(family) for name in named):  # Korean's have names of their own.
        named += [name for name in public if name.startswith(family)]
    return tuple(named)


def _names(family: str, gender: str, case: str, number: str, ending: str) -> list[str]:
    """What CLDR may call a rule set for these features."""
    forms = genders = [_GENDERS.get(gender, "masculine"), "masculine", ""]
    if number == "Plur":
        forms = [*(f"{each}-plural" for each in genders if each), "plural", *genders]
    endings = [*filter(None, (ending, _CASES.get(case))), ""]
    return ["-".join(filter(None, (family, form, last))) for last, form in product(endings, forms)]


@lru_cache(KEPT_LOCALES)
def _engine(locale: str) -> RbnfEngine | None:
    known = RbnfEngine.get_supported_languages()
    names = tuple(name for name in lineage(locale) if name in known)
    return _load(names, get_decimal_symbol(locale_of(locale)) == ".") if names else None


@cache
def _load(names: tuple[str, ...], has_point: bool) -> RbnfEngine:
    """A locale has its ancestors' rule sets too, which the library does not look up."""
    engine = RbnfEngine.for_language(names[0])
    for name in names[1:]:
        engine.rulesets = RbnfEngine.for_language(name).rulesets | engine.rulesets
    conventions = conventions_of(names[0].partition("_")[0])
    for rule_set, rules in conventions.rules.items():
        for value, rule in rules.items():
            engine.add_rule(value, rule, rule_set)
    if has_point and conventions.point:
        engine.add_rule("x.x", f"←← {conventions.point} →→;", _ALONE)
    return engine
