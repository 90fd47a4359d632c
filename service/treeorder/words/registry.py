"""Which class writes a language, and which one reads a given bundle.

A bundle's manifest records the code that wrote its tables, since no other can read them rightly:
`"language_code": {"name": "ru", "tables": 2}`. The name is a folder of `lang/`, or `generic`.
A folder names its class `LANGUAGE`, and may list in `EARLIER` the classes that read its older tables.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from treeorder.bundle import Bundle
from treeorder.words.any_language import AnyLanguage
from treeorder.words.language import Language

RECORD = "language_code"
_GENERIC = "generic"
_PACKAGE = "treeorder.lang"
# Release 1.0.0 kept no record. It had code for these languages, and gave every other to `AnyLanguage`.
_IN_FIRST_RELEASE = frozenset({"ar", "en", "es", "fr", "hi", "id", "ja", "ko", "pt", "ru", "zh"})


@cache
def language_folders() -> frozenset[str]:
    return frozenset(module.name for module in iter_modules(import_module(_PACKAGE).__path__))


def language_class(code: str) -> type[Language]:
    """The class that new tables are trained for. A bundle is read by `class_of`."""
    return next(iter(_classes(code)), AnyLanguage)


def class_of(bundle: Bundle) -> type[Language]:
    """The class that reads this bundle's tables, and has the conventions that go with them."""
    record = record_of(bundle)
    name, version = record["name"], record["tables"]
    classes = _classes(name)
    for candidate in classes:
        if version in candidate.table_versions:
            return candidate
    known = ", ".join(map(str, sorted(each for candidate in classes for each in candidate.table_versions)))
    lack = f"reads only version {known}" if known else "has no such code"
    raise bundle.refusal(
        f"its tables are version {version} of the language code {name!r}, and this release {lack}; "
        "upgrade, or export the bundle again"
    )


def record_for(code: str) -> dict[str, Any]:
    """Returns what to record for tables that are trained now."""
    writer = language_class(code)
    return {"name": _GENERIC if writer is AnyLanguage else code, "tables": writer.table_versions[-1]}


def record_of(bundle: Bundle) -> dict[str, Any]:
    record = bundle.manifest.get(RECORD)
    if record is None:
        # The recipe says what was trained, even if the bundle has since been given another language's name.
        recipe = bundle.manifest.get("recipe")
        code = str(recipe.get("language", bundle.language)) if isinstance(recipe, dict) else bundle.language
        return {"name": code if code in _IN_FIRST_RELEASE else _GENERIC, "tables": 1}
    if not (isinstance(record, dict) and isinstance(record.get("name"), str) and "tables" in record):
        raise bundle.refusal(f"its manifest's {RECORD} lacks a name or tables")
    return record


def _classes(name: str) -> tuple[type[Language], ...]:
    if name == _GENERIC:
        return (AnyLanguage,)
    if name not in language_folders():
        return ()
    folder = import_module(f"{_PACKAGE}.{name}")
    # A folder that several languages share, such as romance, is no language.
    return (folder.LANGUAGE, *getattr(folder, "EARLIER", ())) if hasattr(folder, "LANGUAGE") else ()
