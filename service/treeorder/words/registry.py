"""Which class writes which language: the `LANGUAGE` of `lang/<code>/`, or else `AnyLanguage`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from treeorder.words.any_language import AnyLanguage
from treeorder.words.language import Language

_PACKAGE = "treeorder.lang"


@cache
def language_folders() -> frozenset[str]:
    return frozenset(module.name for module in iter_modules(import_module(_PACKAGE).__path__))


def language_class(code: str) -> type[Language]:
    if code not in language_folders():
        return AnyLanguage
    # A folder that several languages share, such as romance, is no language.
    return getattr(import_module(f"{_PACKAGE}.{code}"), "LANGUAGE", AnyLanguage)
