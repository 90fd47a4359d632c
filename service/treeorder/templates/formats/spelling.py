"""Numbers in words, and ordinals, by CLDR's rule sets."""

from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from treeorder.templates.formats.locales import KEPT_LOCALES, wider_tags
from treeorder.templates.formats.numbers import write_number
from treeorder.templates.formats.reading import Unfit

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

# The engine divides in floating point, so it is exact only below 2**53.
_MOST_DIGITS = 15
_MOST_PLACES = 6
_DIGITS = "\ue000"
_FAMILIES = {"words": "spellout-cardinal", "ordinal": "digits-ordinal", "ordinal:words": "spellout-ordinal"}
_GENDERS = {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter", "Com": "reale"}
_CASES = {"Gen": "genitive", "Dat": "dative", "Acc": "accusative", "Loc": "locative", "Ins": "ablative"}


class Spelling(NamedTuple):
    """A number that can be written again in another gender or case."""

    amount: int | Decimal
    family: str
    locale: str
    capital: bool

    def spell(self, gender: str = "", case: str = "", number: str = "", ending: str = "") -> str:
        """With no features, the form that stands alone: "uno", "eins"."""
        text = self._by(_rule_sets(self.locale, self.family, gender, case, number, ending))
        return text[:1].upper() + text[1:] if self.capital else text

    def _by(self, rule_sets: tuple[str, ...]) -> str:
        from unicode_rbnf.engine import RbnfError

        engine = _engine(self.locale)
        size = abs(self.amount) if isinstance(self.amount, int) else self.amount.copy_abs()
        for name in rule_sets:
            with suppress(RbnfError):
                # The engine loses a fraction unless the rules read it digit by digit.
                if isinstance(size, Decimal) and _apply(engine, name, Decimal("1.5")) == _apply(
                    engine, name, Decimal("1.7")
                ):
                    continue
                text = _apply(engine, name, size)
                if self.amount < 0:  # The engine would drop a negative number's fraction.
                    text = _apply(engine, name, -1).replace(_apply(engine, name, 1), text)
                return text.replace(_DIGITS, write_number(size, "", self.locale)) if _DIGITS in text else text
        if self.family == _FAMILIES["ordinal"]:
            return f"{write_number(size, '', self.locale)}."  # The rule of CLDR's root.
        raise Unfit(f"a number that CLDR has words for in {self.locale}")


def spelling_of(amount: int | Decimal, format_: str, locale: str, *, capital: bool) -> Spelling:
    if format_ != "words" and not (isinstance(amount, int) and amount >= 0):
        raise Unfit("a whole number, not below 0")
    _, digits, exponent = Decimal(amount).as_tuple()
    if len(digits) > _MOST_DIGITS or int(exponent) < -_MOST_PLACES:
        raise Unfit(f"a number of at most {_MOST_DIGITS} digits, {_MOST_PLACES} of them after its point")
    return Spelling(amount, _FAMILIES[format_], locale, capital)


def _apply(engine: "RbnfEngine | None", rule_set: str, amount: int | Decimal) -> str:
    assert engine
    return engine.format_number(amount, ruleset_names=[rule_set]).text


@lru_cache(16 * KEPT_LOCALES)
def _rule_sets(locale: str, family: str, gender: str, case: str, number: str, ending: str) -> tuple[str, ...]:
    """Those whose names say most of these features come first."""
    engine = _engine(locale)
    if engine is None:
        return ()
    names = []
    if family == _FAMILIES["words"] and not (gender or case or number or ending):
        names.append("spellout-numbering")
    genders = [_GENDERS.get(gender, "masculine"), "masculine", ""]
    forms = genders
    if number == "Plur":
        forms = [*(f"{each}-plural" for each in genders if each), "plural", *genders]
    endings = [*filter(None, (ending, _CASES.get(case))), ""]
    names += ["-".join(filter(None, (family, form, last))) for last, form in product(endings, forms)]
    if family == _FAMILIES["words"]:
        names.append("spellout-numbering")
    public = [name for name, rules in engine.rulesets.items() if not rules.is_private]
    named = [name for name in dict.fromkeys(names) if name in public]
    if not any(name.startswith(family) for name in named):  # Korean's have names of their own.
        named += [name for name in public if name.startswith(family)]
    return tuple(named)


@lru_cache(KEPT_LOCALES)
def _engine(locale: str) -> "RbnfEngine | None":
    from unicode_rbnf import RbnfEngine

    known = RbnfEngine.get_supported_languages()
    names = (tag.replace("-", "_") for tag in wider_tags(locale))
    return next((_load(name) for name in names if name in known), None)


@cache
def _load(name: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    engine = RbnfEngine.for_language(name)
    # Ordinals call on this pattern for their digits, which the engine cannot write.
    engine.add_rule("0", f"{_DIGITS};", "#,##0", is_private=True)
    return engine
