"""Russian fractions and ordinals in words, built from the parts that CLDR spells rightly."""

from collections.abc import Callable
from decimal import Decimal

ByRules = Callable[[int | Decimal, str], str]

_CARDINAL, _ORDINAL = "spellout-cardinal", "spellout-ordinal"
_OBLIQUE = ("-genitive", "-dative", "-locative", "-ablative")
_POWERS = {10**12: "триллионн", 10**9: "миллиардн", 10**6: "миллионн", 10**3: "тысячн", 100: "сот"}
# In a compound, a number is in the genitive, but for these: "стотысячный".
_IN_COMPOUNDS = {"одного": "одно", "ста": "сто", "девяноста": "девяносто"}


def spell(amount: int | Decimal, rule_set: str, by_rules: ByRules) -> str:
    """Returns a number that is not negative, in the gender and case that the rule set's name gives."""
    if isinstance(amount, Decimal):
        case = next((case for case in (*_OBLIQUE, "-accusative") if rule_set.endswith(case)), "")
        return _fraction(amount, case, by_rules)
    is_ordinal = rule_set.startswith(_ORDINAL)
    return _ordinal(amount, rule_set, by_rules) if is_ordinal else by_rules(amount, rule_set)


def _fraction(amount: Decimal, case: str, by_rules: ByRules) -> str:
    """Returns 3.4 as "три целых четыре десятых": two counts, each of a feminine adjective."""
    whole, _, decimals = format(amount, "f").partition(".")

    def adjectives(count: int) -> str:
        if count % 10 == 1 and count % 100 != 11:
            return f"{_ORDINAL}-feminine{case}"
        return f"{_ORDINAL}-plural{case if case in _OBLIQUE and count else '-genitive'}"

    units, parts = (by_rules(int(digits), f"{_CARDINAL}-feminine{case}") for digits in (whole, decimals))
    size = _ordinal(10 ** len(decimals), adjectives(int(decimals)), by_rules)
    return f"{units} цел{_ending(adjectives(int(whole)), by_rules)} {parts} {size}"


def _ordinal(number: int, rule_set: str, by_rules: ByRules) -> str:
    """Only the last word is an ordinal: "две тысячи двадцать седьмой", "двухсотый"."""
    ending = _ending(rule_set, by_rules)
    last = number % 100
    if last or not number:
        is_regular = ending != "ый" and (last % 10 != 3 or last == 13)
        word = (
            by_rules(last, f"{_ORDINAL}-masculine")[:-2] + ending if is_regular else by_rules(last, rule_set)
        )
    else:
        power = next(power for power in _POWERS if number % power == 0)
        times = number // power % (10 if power == 100 else 1000)
        genitive = by_rules(times, f"{_CARDINAL}-masculine-genitive").split() if times > 1 else []
        word = "".join(_IN_COMPOUNDS.get(part, part) for part in genitive) + _POWERS[power] + ending
        last = times * power
    if number == last:
        return word
    return f"{by_rules(number - last, f'{_CARDINAL}-masculine').removeprefix('одна ')} {word}"


def _ending(rule_set: str, by_rules: ByRules) -> str:
    return by_rules(100, rule_set).removeprefix("сот")
