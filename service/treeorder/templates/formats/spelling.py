"""Numbers in words, and ordinals, by CLDR's rule sets."""

from decimal import Decimal
from functools import cache, lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from treeorder.templates.formats.locales import KEPT_LOCALES, wider_tags
from treeorder.templates.formats.reading import Unfit

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

# The engine divides in floating point, so it is exact only below 2**53.
_MOST_DIGITS = 15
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
        from unicode_rbnf.engine import RbnfError

        rules = _rule_set(self.locale, self.family, gender, case, number, ending)
        engine = _engine(self.locale)
        if rules is None and self.family == _FAMILIES["ordinal"]:
            return f"{self.amount}."  # The rule of CLDR's root, for a language that has none of its own.
        if rules is None or engine is None:
            raise Unfit(f"written in digits, since CLDR has no words for it in {self.locale}")
        try:
            text = engine.format_number(self.amount, ruleset_names=[rules]).text
        except RbnfError:
            raise Unfit(f"a number that has words in {self.locale}") from None
        return text[:1].upper() + text[1:] if self.capital else text


def spelling_of(amount: int | Decimal, format_: str, locale: str, *, capital: bool) -> Spelling:
    if format_ != "words" and not (isinstance(amount, int) and amount >= 0):
        raise Unfit("a whole number, not below 0")
    if len(Decimal(amount).as_tuple().digits) > _MOST_DIGITS:
        raise Unfit(f"a number of at most {_MOST_DIGITS} digits")
    return Spelling(amount, _FAMILIES[format_], locale, capital)


@lru_cache(16 * KEPT_LOCALES)
def _rule_set(locale: str, family: str, gender: str, case: str, number: str, ending: str) -> str | None:
    """The one whose name says most of these features."""
    engine = _engine(locale)
    if engine is None:
        return None
    names = []
    if family == _FAMILIES["words"] and not (gender or case or number or ending):
        names.append("spellout-numbering")
    genders = [_GENDERS[gender], "", "masculine"] if gender in _GENDERS else ["", "masculine"]
    forms = genders
    if number == "Plur":
        forms = [*(f"{each}-plural" for each in genders if each), "plural", *genders]
    endings = [*filter(None, (ending, _CASES.get(case))), ""]
    names += ["-".join(filter(None, (family, form, last))) for last, form in product(endings, forms)]
    if family == _FAMILIES["words"]:
        names.append("spellout-numbering")
    return next((name for name in names if name in engine.rulesets), None)


@lru_cache(KEPT_LOCALES)
def _engine(locale: str) -> "RbnfEngine | None":
    from unicode_rbnf import RbnfEngine

    known = RbnfEngine.get_supported_languages()
    names = (tag.replace("-", "_") for tag in wider_tags(locale))
    return next((_load(name) for name in names if name in known), None)


@cache
def _load(name: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(name)
