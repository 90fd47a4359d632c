"""Checks and plans each template, once. What comes out can be sent to any worker."""

import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from treeorder.bundle import find_bundles
from treeorder.errors import quote
from treeorder.realizers import Realizers
from treeorder.templates import formats
from treeorder.templates.catalog import Sentence, Template, Variant
from treeorder.templates.conditions import Range
from treeorder.templates.fields import Text, compile_fields, read_field, split_field
from treeorder.templates.formats.reading import Unfit
from treeorder.templates.rasa.domain import read_domain
from treeorder.templates.rasa.jinja import Jinja, is_jinja, read_jinja
from treeorder.templates.rasa.project import Bot
from treeorder.templates.rasa.text import split_as_rasa
from treeorder.templates.reading.source import File, Source
from treeorder.templates.sentences import plan_sentences
from treeorder.templates.slots import Pieces, Slot, SlotError, split_sentence
from treeorder.templates.template_file import read_template_file
from treeorder.templates.trees.loading import read_trees
from treeorder.templates.trees.syntax import Trees

# Planning takes about a millisecond a sentence. Of more sentences than this, most wait for their first use:
_AT_LOAD = 2000
# those of a template so small that a request can wait for it, and that no warning about length can apply.
_FEW_SENTENCES, _FEW_CHARACTERS = 8, 190


class Catalog(NamedTuple):
    """Each of the `templates` is a `Template`, or its pickle.

    `formats` has a slot of each format that each locale uses, for loading their data beforehand.
    `unplanned` has the languages of the sentences that have no plan yet.
    """

    templates: dict[str, Any]
    formats: dict[tuple[str, str, str], Slot]
    unplanned: set[str]
    bot_language: str

    def packed(self) -> "Catalog":
        """With each template pickled alone, so that a worker opens only those that are asked for."""
        return self._replace(templates={name: pickle.dumps(each) for name, each in self.templates.items()})


def compile_templates(
    own: File | None, bot: Bot | None, realizers: Realizers, warnings: list[str], *, may_defer: bool = True
) -> Catalog:
    """Adds to `warnings`. If it `may_defer`, a very large file's small templates are left unplanned."""
    sources = read_template_file(own, warnings) if own else ()
    variants = [_own_variant(source, realizers, warnings) for source in sources]
    own_names = {variant.source.name for variant in variants}
    if bot:
        variants += [_rasa_variant(source, warnings) for source in read_domain(bot, own_names, warnings)]
    named = defaultdict(list)
    for variant in variants:
        named[variant.source.name].append(variant)
    templates = {name: _template(each, from_rasa=name not in own_names) for name, each in named.items()}
    for variant in variants:
        templates[variant.source.name].names.update(_record_currencies(variant, templates))
    firsts = {variant.source.language: variant.source for variant in reversed(variants)}
    defers = may_defer and len(variants) > _AT_LOAD
    now = (each for each in named.values() if not (defers and _may_wait(each, realizers)))
    warnings += plan_variants(chain.from_iterable(now), realizers)
    for language in sorted(firsts.keys() & find_bundles().keys()):
        if realizers.get(language) is None:
            cause = f"the model for {language} is not loaded, so its sentences are filled as written"
            warnings.append(firsts[language].remark(cause))
    tried = _try_formats(variants, warnings)
    warnings[:] = dict.fromkeys(warnings)
    return Catalog(templates, tried, set(firsts if defers else ()), bot.language if bot else "")


def compile_sentence(text: str, language: str, realizers: Realizers) -> tuple[Template, list[str]]:
    """A template of one text that has no file, and its author's warnings. Raises `SlotError`."""
    source = Source("", 0, "the text", language, text)
    variant = _variant(source, _sentence(split_sentence(text)), {}, [])
    if any(slot.each for slot in variant.slots):
        raise source.fault("each names another template, so it needs a templates file")
    _try_formats([variant], [])
    return _template([variant], from_rasa=False), plan_variants([variant], realizers)


def plan_variants(variants: Iterable[Variant], realizers: Realizers) -> list[str]:
    """Gives a plan to each sentence that has none, and returns the warnings for their author."""
    # A language's sentences are planned together, since its parser takes a batch.
    batches = defaultdict[str, list[tuple[Source, Sentence]]](list)
    for source, wording, *_ in variants:
        if isinstance(wording, Sentence) and wording.plan is None:
            batches[source.language].append((source, wording))
    warnings: list[str] = []
    for language, batch in batches.items():
        plans = plan_sentences([sentence.pieces for _, sentence in batch], language, realizers.get(language))
        for (source, sentence), (plan, causes) in zip(batch, plans, strict=True):
            sentence.plan = plan
            warnings += map(source.remark, causes)
    return warnings


def _may_wait(variants: list[Variant], realizers: Realizers) -> bool:
    """A bundle with no parser gives each sentence a warning, which belongs to the load."""
    return len(variants) <= _FEW_SENTENCES and all(
        len(source.text) <= _FEW_CHARACTERS and getattr(realizers.get(source.language), "parser", True)
        for source, *_ in variants
    )


def _own_variant(source: Source, realizers: Realizers, warnings: list[str]) -> Variant:
    trees = read_trees(source, realizers, warnings)
    try:
        wording = trees or _sentence(split_sentence(source.text))
        return _variant(source, wording, *compile_fields(source.fields, partial(read_field, split_field)))
    except SlotError as error:
        raise source.fault(error.cause, error.at) from None


def _rasa_variant(source: Source, warnings: list[str]) -> Variant:
    if is_jinja(source):
        read = partial(read_jinja, source, warnings)
        return _variant(source, read(source.text, ""), *compile_fields(source.fields, read))
    split = partial(split_as_rasa, source, warnings)
    fields = compile_fields(source.fields, partial(read_field, split, as_rasa=True))
    return _variant(source, _sentence(split(source.text)), *fields)


def _sentence(pieces: Pieces) -> Sentence:
    return Sentence(pieces, [piece for piece in pieces if isinstance(piece, Slot)])


def _variant(
    source: Source, wording: Sentence | Jinja | Trees, fields: dict[str, Any], texts: list[Text | Jinja]
) -> Variant:
    slots = tuple(slot for text in (wording, *texts) if not isinstance(text, Jinja) for slot in text.slots)
    readers = [*source.conditions, *slots, *(t for t in (wording, *texts) if isinstance(t, Jinja | Trees))]
    names = {name for reader in readers for name in reader.names}
    return Variant(source._replace(fields={}) if fields else source, wording, fields, slots, names)


def _template(variants: list[Variant], *, from_rasa: bool) -> Template:
    listed: dict[str, list[Variant]] = {}
    for variant in variants:
        listed.setdefault(variant.source.listed_under or variant.source.locale, []).append(variant)
    if any(variant.ranges for variant in variants):
        listed = {locale: list(_in_turn(rivals)) for locale, rivals in listed.items()}
    return Template(listed, {name for each in variants for name in each.names}, from_rasa)


def _in_turn(rivals: list[Variant]) -> Iterator[Variant]:
    """Ranks the conditions in the file's order, and tells each range how its number is shown."""
    turns: dict[str, int] = {}
    anywhere = {slot.name: slot for rival in rivals for slot in rival.slots}
    for variant in rivals:
        # "One hour" does not show the number, and must take all that its rivals would show as 1.
        uses, source = anywhere | {slot.name: slot for slot in reversed(variant.slots)}, variant.source
        told = (c._replace(shown=uses.get(c.slot)) if isinstance(c, Range) else c for c in source.conditions)
        turn = turns.setdefault(repr(source.conditions), len(turns))
        yield variant.under(told)._replace(turn=turn)


def _record_currencies(variant: Variant, templates: dict[str, Template]) -> Iterator[str]:
    """The slots with a currency that its records may leave to the request. Checks their templates too."""
    source = variant.source
    for name in {slot.each for slot in variant.slots if slot.each}:
        lines = templates[name].serving(source.locale) if name in templates else []
        if not lines:
            raise source.fault(f"each={name} needs a template of that name in {source.language}")
        slots = [slot for line in lines for slot in line.slots]
        if any(slot.each for slot in slots) or not all(isinstance(line.wording, Sentence) for line in lines):
            cause = f"{name} words a record, so it must be a sentence template with no each of its own"
            raise source.fault(cause)
        yield from (currency for slot in slots for currency in slot.names[1:])


def _try_formats(variants: list[Variant], warnings: list[str]) -> dict[tuple[str, str, str], Slot]:
    """Tries each format once, so that a wrong unit or currency is found before a caller finds it."""
    tried: dict[tuple[str, str, str], Slot] = {}
    for source, slot in ((variant.source, slot) for variant in variants for slot in variant.slots):
        key = source.locale, slot.format, slot.argument
        try:
            if slot.format and key not in tried:
                formats.try_out(slot, source.locale)
            tried.setdefault(key, slot)
        except Unfit as unfit:
            cause = f"the slot {quote(slot.name)} must be {unfit}"
            if slot.format != "ordinal":
                raise source.fault(cause) from None
            warnings.append(source.mistake(cause))  # Stored files have these, and must open.
    return tried
