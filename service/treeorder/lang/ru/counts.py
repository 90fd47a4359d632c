"""What a Russian number asks of its noun: "1 товар", "3 товара", "5 товаров", "с 5 товарами"."""

import re

from treeorder.lang.fusional.agreement import Agreement
from treeorder.words.word_lists import word_lists

ONE, FEW, MANY, FRACTION, NOUN = "one", "few", "many", "fraction", "noun"
DIRECT = ("Nom", "Acc")
_LISTS = word_lists(__file__)["counts"]
_SPELT = {
    word: kind for name, kind in (("one", ONE), ("few", FEW), ("nouns", NOUN)) for word in _LISTS.words(name)
}
_FRACTION = re.compile(r"\d[.,/]\d+$|[½¼¾]$")
_LAST_DIGITS = re.compile("[0-9]{1,2}$")


def kind_of(count: str) -> str:
    """Of digits, or of a spelt number, the last word decides."""
    count = count.lower().rpartition(" ")[2]
    if _FRACTION.search(count[-24:]):
        return FRACTION
    digits = _LAST_DIGITS.search(count[-2:])
    if digits is None:
        return _SPELT.get(count, MANY)
    if count == "0":
        return NOUN
    tens, units = divmod(int(digits[0]), 10)
    return MANY if tens == 1 or not 0 < units < 5 else ONE if units == 1 else FEW


def counted(phrase: Agreement, kind: str, is_small: bool) -> tuple[Agreement, Agreement]:
    """The features of the noun, and of an adjective that stands between the count and it.

    `is_small` says that the number is just 2, 3 or 4: only those show animacy ("двух гостей").
    """
    plural = phrase._replace(number="Plur")
    genitive = plural._replace(case="Gen")
    if kind == ONE:
        return phrase._replace(number="Sing"), phrase._replace(number="Sing")
    if kind == FRACTION:
        return genitive._replace(number="Sing"), genitive
    if phrase.case not in DIRECT and kind != NOUN:
        return plural, plural
    if kind == FEW and not (phrase.case == "Acc" and phrase.animate and is_small):
        return genitive._replace(number="Sing"), plural._replace(
            case="Nom"
        ) if phrase.gender == "Fem" else genitive
    return genitive, genitive
