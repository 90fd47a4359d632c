"""Checks and plans every template, once. What comes out can be sent to any worker."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from treeorder.errors import quote
from treeorder.realizer import Realizer
from treeorder.templates import formats
from treeorder.templates.catalog import Sentence, Template, Variant
from treeorder.templates.fields import compile_fields, slots_in, split_field
from treeorder.templates.files import Texts
from treeorder.templates.formats.locales import home_locale
from treeorder.templates.formats.reading import Unfit
from treeorder.templates.rasa_text import split_as_rasa
from treeorder.templates.reading.domain import read_domain
from treeorder.templates.reading.source import Source
from treeorder.templates.reading.template_file import read_template_file
from treeorder.templates.sentences import plan_sentences
from treeorder.templates.slots import SLOT, Pieces, Slot, SlotError, gather, split_sentence
from treeorder.templates.trees.rehearsal import read_trees
from treeorder.templates.trees.syntax import Branch
from treeorder.tree.limits import Limits

FindRealizer = Callable[[str], Realizer | None]


class Compiled(NamedTuple):
    """`data` is a pickle for `Templates.from_bytes`, in a process of the same release. Never store it."""

    data: bytes
    warnings: list[str]


class Catalog(NamedTuple):
    """Each template is pickled alone, so that a worker opens only those that are asked for.

    `formats` has a slot of each format that each locale uses, for loading their data beforehand.
    """

    templates: dict[str, bytes]
    description: dict[str, dict[str, list[str]]]
    languages: set[str]
    formats: dict[tuple[str, str], Slot]


class _Draft(NamedTuple):
    """A variant whose sentence, if it has one, is still to be planned."""

    source: Source
    trees: tuple[Branch, ...]
    pieces: Pieces
    fields: dict[str, Any]
    from_rasa: bool


def compile_templates(texts: Texts, find_realizer: FindRealizer, limits: Limits) -> Compiled:
    warnings: list[str] = []
    drafts = []
    if texts.templates:
        sources = read_template_file(texts.templates)
        drafts = [_own_draft(source, find_realizer, limits, warnings) for source in sources]
    if texts.domain_path:
        moved = {draft.source.name for draft in drafts}
        drafts += [
            _rasa_draft(each, warnings) for each in read_domain(texts, warnings) if each.name not in moved
        ]
    variants = list(map(_variant, drafts, _wordings(drafts, find_realizer, warnings)))
    templates = _templates(drafts, variants)
    catalog = Catalog(
        {name: pickle.dumps(template) for name, template in templates.items()},
        {name: _describe(template) for name, template in templates.items()},
        {draft.source.language for draft in drafts},
        _formats(drafts, variants),
    )
    return Compiled(pickle.dumps(catalog), list(dict.fromkeys(warnings)))


def _own_draft(source: Source, find_realizer: FindRealizer, limits: Limits, warnings: list[str]) -> _Draft:
    trees = read_trees(source, find_realizer(source.language), limits, warnings)
    try:
        pieces = () if trees else split_sentence(source.text)
    except SlotError as error:
        raise source.fault(error.cause, error.at) from None
    try:
        return _Draft(source, trees, pieces, compile_fields(source.fields, split_field), from_rasa=False)
    except SlotError as error:
        raise source.fault(error.cause) from None


def _rasa_draft(source: Source, warnings: list[str]) -> _Draft:
    def split(text: str) -> Pieces:
        pieces = split_as_rasa(text)
        if pieces is None and (slot := SLOT.search(text)):
            cause = (
                f"{quote(slot[0])} is not filled, since Rasa gives up at the other braces in {quote(text)}"
            )
            warnings.append(source.remark(cause))
        for piece in pieces or ():
            if isinstance(piece, Slot) and ":" in piece.name and SLOT.fullmatch(f"{{{piece.name}}}"):
                warnings.append(source.remark(f"the options of {quote(piece.name)} are not understood"))
        return gather([text]) if pieces is None else pieces

    return _Draft(source, (), split(source.text), compile_fields(source.fields, split), from_rasa=True)


def _wordings(
    drafts: list[_Draft], find_realizer: FindRealizer, warnings: list[str]
) -> list[Sentence | tuple[Branch, ...]]:
    """A language's sentences are planned together, since its parser takes a batch."""
    wordings: list[Sentence | tuple[Branch, ...]] = [draft.trees for draft in drafts]
    batches = defaultdict(list)
    for at, draft in enumerate(drafts):
        if not draft.trees:
            batches[draft.source.language].append(at)
    for language, batch in batches.items():
        plans = plan_sentences([drafts[at].pieces for at in batch], language, find_realizer(language))
        for at, (plan, causes) in zip(batch, plans, strict=True):
            source, pieces = drafts[at].source, drafts[at].pieces
            slots = tuple(piece for piece in pieces if isinstance(piece, Slot))
            wordings[at] = Sentence(plan, pieces, slots, source.text)
            warnings += map(source.remark, causes)
    return wordings


def _variant(draft: _Draft, wording: Sentence | tuple[Branch, ...]) -> Variant:
    source = draft.source
    branches = [branch for root in draft.trees for branch in root.walk()]
    slots = [piece for piece in draft.pieces if isinstance(piece, Slot)]
    slots += [*(branch.slot for branch in branches if branch.slot), *slots_in(draft.fields)]
    names = {name for slot in slots for name in slot.names}
    names.update(condition.slot for condition in source.conditions)
    names.update(name for branch in branches for name in branch.switches)
    place = f"{source.file}: line {source.line}"
    return Variant(
        wording,
        draft.fields,
        source.conditions,
        source.channel,
        source.options,
        tuple(slots),
        frozenset(names),
        place,
    )


def _templates(drafts: list[_Draft], variants: list[Variant]) -> dict[str, Template]:
    templates: dict[str, Template] = {}
    for draft, variant in zip(drafts, variants, strict=True):
        template = templates.setdefault(draft.source.name, Template({}, {}, set(), draft.from_rasa))
        template.variants.setdefault(draft.source.locale, []).append(variant)
        template.names.update(variant.names)
    for template in templates.values():
        template.homes.update(_homes(template.variants))
    for draft, variant in zip(drafts, variants, strict=True):
        for name in {slot.each for slot in variant.slots if slot.each}:
            templates[draft.source.name].names.update(_check_records(draft.source, name, templates.get(name)))
    return templates


def _homes(locales: Iterable[str]) -> dict[str, str]:
    regions = defaultdict(list)
    for locale in locales:
        regions[locale.partition("-")[0]].append(locale)
    return {language: home_locale(language, written) for language, written in regions.items()}


def _check_records(source: Source, name: str, template: Template | None) -> set[str]:
    """The slots that hold a currency, which a record may leave to the request."""
    variants = template.serving(source.locale) if template else []
    if not variants:
        raise source.fault(f"each={name} needs a template of that name in {source.language}")
    slots = [slot for variant in variants for slot in variant.slots]
    if any(slot.each for slot in slots) or not all(isinstance(each.wording, Sentence) for each in variants):
        raise source.fault(
            f"{name} words a record, so it must be a sentence template with no each of its own"
        )
    return {currency for slot in slots for currency in slot.names[1:]}


def _formats(drafts: list[_Draft], variants: list[Variant]) -> dict[tuple[str, str], Slot]:
    """Tries each format once, so that a wrong unit or currency is found before a caller finds it."""
    tried: set[tuple[str, str, str]] = set()
    used = {}
    for draft, variant in zip(drafts, variants, strict=True):
        locale = draft.source.locale
        for slot in variant.slots:
            used[locale, slot.format] = slot
            if slot.format and (locale, slot.format, slot.argument) not in tried:
                tried.add((locale, slot.format, slot.argument))
                try:
                    formats.rehearse(slot, locale)
                except Unfit as unfit:
                    raise draft.source.fault(f"the slot {quote(slot.name)} must be {unfit}") from None
    return used


def _describe(template: Template) -> dict[str, list[str]]:
    """A language's only text serves all of its regions, so it goes by the language's name."""
    languages = [locale.partition("-")[0] for locale in template.variants]
    shown = [
        language if languages.count(language) == 1 else locale
        for language, locale in zip(languages, template.variants, strict=True)
    ]
    return {"languages": shown, "slots": sorted(template.names)}
