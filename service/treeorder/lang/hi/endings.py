"""The regular endings of Hindi nouns, adjectives and verbs."""

from treeorder.grammar.features import Agreement
from treeorder.words.endings import Endings
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_TABLES = {name: Endings(table) for name, table in word_lists(__file__, "endings").table.items()}
OBLIQUE = "Acc"


def _column(agreement: Agreement) -> int:
    """Returns 0 for a masculine in the direct singular, 1 for any other masculine, and 2 for a feminine."""
    return 2 if agreement.gender == "Fem" else int(agreement.number == "Plur" or agreement.case == OBLIQUE)


def _person(agreement: Agreement) -> int:
    """Returns the column of a verb's endings: with मैं, वह, a plural, or तुम."""
    return 2 + (agreement.person == "2") if agreement.number == "Plur" else int(agreement.person != "1")


def is_marked(lemma: str) -> bool:
    """Whether it ends in the ा that shows gender and case."""
    return len(lemma) > 1 and lemma.endswith(("ा", "वां", "वाँ")) and lemma not in _WORDS.invariable


def adjective(lemma: str, agreement: Agreement) -> str:
    return (is_marked(lemma) and _TABLES["adjective"].change(lemma, _column(agreement))) or lemma


def noun(lemma: str, agreement: Agreement) -> str:
    is_feminine, is_oblique = agreement.gender == "Fem", agreement.case == OBLIQUE
    is_plural = agreement.number == "Plur"
    if lemma[-1] == "ा" and is_marked(lemma) and not is_feminine:
        return lemma[:-1] + ("ों" if is_plural and is_oblique else "े" if is_plural or is_oblique else "ा")
    if not (is_plural and (is_oblique or is_feminine)):
        return lemma
    stem = lemma.removesuffix("या") if is_feminine and lemma.endswith("िया") else lemma
    return _TABLES["plural"].change(stem, is_oblique) or lemma


def verb(lemma: str, kind: str, agreement: Agreement) -> str:
    """`kind` names a table of `endings.toml`, or is "future"."""
    if kind == "future":
        return verb(lemma, "subjunctive", agreement) + ("गा", "गे", "गी")[_column(agreement)]
    column = _person(agreement) if kind == "subjunctive" else _column(agreement)
    return _TABLES[kind].change(lemma[:-2], column) or lemma


def copula(is_past: bool, agreement: Agreement) -> str:
    if is_past:
        return ("था", "थे", "थीं" if agreement.number == "Plur" else "थी")[_column(agreement)]
    return ("हूं", "है", "हैं", "हो")[_person(agreement)]
