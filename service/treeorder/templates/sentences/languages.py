"""Finds what a realizer's language says about sentence templates."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple
from weakref import WeakKeyDictionary

from treeorder.grammar.features import UNKNOWN, Agreement
from treeorder.grammar.rules import Grammar
from treeorder.grammar.sentences.rules import SentenceRules
from treeorder.realizer import Realizer
from treeorder.words.registry import language_class
from treeorder.words.user_lexicon import UserLexicon


class Rules(NamedTuple):
    """Without a `grammar`, words only suit their neighbours' sounds, which takes no parser.

    `own` has the caller's words, which outrank the language's. `read` gives the class of a value, which is a
    noun or may be a name, and remembers the latest: a dialog's values recur.
    """

    sentences: SentenceRules
    grammar: Grammar | None
    own: UserLexicon
    read: Callable[[str, bool], Agreement]


_KEPT_VALUES = 1024
_RULES = WeakKeyDictionary[Realizer, Rules | None]()


def rules_for(realizer: Realizer | None) -> Rules | None:
    """Returns None where texts are filled as written."""
    if realizer is None:
        return None
    try:
        return _RULES[realizer]
    except KeyError:
        return _RULES.setdefault(realizer, _load(realizer))


def _load(realizer: Realizer) -> Rules | None:
    language = realizer.morphology
    if language is None:
        return None
    folder = type(language).__module__
    code = folder.rpartition(".")[2]
    # Rules are written for a language's newest class, not for one that reads older tables.
    if not folder.endswith(f"lang.{code}") or type(language) is not language_class(code):
        return None
    if find_spec(f"{folder}.sentences") is None:
        return None
    rules, grammar = import_module(f"{folder}.sentences").RULES(language), language.agreement

    @lru_cache(_KEPT_VALUES)
    def read(text: str, is_noun: bool) -> Agreement:
        return grammar.table.class_of(grammar.read(text, is_noun=is_noun)) if grammar else UNKNOWN

    return Rules(rules, grammar, realizer.lexicon, read)
