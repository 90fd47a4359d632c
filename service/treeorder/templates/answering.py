"""One request to a template: choose a variant, and fill its wording and its fields."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from functools import partial
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from treeorder.errors import Notice, TreeOrderError, quote
from treeorder.readers.validation import validate
from treeorder.realizers import Realizers
from treeorder.result import Word
from treeorder.templates.catalog import Sentence, Template, Variant, ranks
from treeorder.templates.fields import fill_fields
from treeorder.templates.formats.locales import category_of
from treeorder.templates.markup import is_html
from treeorder.templates.rasa.jinja import Jinja
from treeorder.templates.rasa.text import values_as_rasa
from treeorder.templates.schema import Call, TemplateResult
from treeorder.templates.sentences import Change, explain_sentence, fill_sentence
from treeorder.templates.slots import Slot
from treeorder.templates.trees.reply import realize_trees
from treeorder.templates.trees.syntax import Trees
from treeorder.templates.values import MissingSlot, SlotValues, Value, refusal, with_nested

_Said = TypeVar("_Said")


class Library(NamedTuple):
    """What a request draws on. A template that lacks the language asked for speaks `fallback`."""

    find: Callable[[str], Template]
    realizers: Realizers
    fallback: str | None = None


class Answering:
    """`subject` is what messages call the template, such as "the template utter_inbox"."""

    def __init__(self, subject: str, template: Template, call: Call, library: Library) -> None:
        if (slots := with_nested(call.slots, template.names)) is not call.slots:
            call = call._replace(slots=slots)
        self._subject, self._template, self._call, self._library = subject, template, call, library
        self._notices: list[Notice] = []
        self._inner_items = 0
        locale = template.default_locale(library.fallback) if call.locale is None else call.locale
        self._variants = template.serving(locale)
        if not self._variants:
            lack = f"{subject} is written in {', '.join(template.variants)}, not in {quote(locale)}"
            locale = library.fallback or ""
            self._variants = template.serving(locale)
            if not self._variants:
                raise TreeOrderError("unknown_language", lack)
            self._notices.append(Notice("fallback_language", f"{lack}, so the reply is in {locale}"))
        self._locale = locale.partition("-x-")[0]

    def reply(self, started: float) -> TemplateResult:
        """The first variant that suits the request, and that its slots can fill."""
        suited = self._candidates()
        try:
            result = _first_filled(suited, partial(self._say, started))
        except MissingSlot as missing:
            (name,) = missing.args
            state = "is empty" if name in self._call.slots else "is missing"
            message = f"{self._subject} needs the slot {quote(name)}, which {state}"
            raise TreeOrderError("missing_slot", message) from None
        if not result:
            cause = "leave out every sentence" if suited else "and channel suit no variant"
            raise TreeOrderError("empty_reply", f"these slots {cause} of {self._subject}")
        result.warnings += self._notices
        return result

    def reply_to_caller(self, started: float) -> TemplateResult:
        """As `reply`, for a caller who sends only this template's slots, so that another one is a slip."""
        result, names = self.reply(started), self._template.names
        if not names.issuperset(self._call.slots):
            used = names.union(name.partition(".")[0] for name in names)
            for unused in [slot for slot in self._call.slots if slot not in used][:1]:
                result.warnings.append(Notice("unused_slot", f"{self._subject} has no slot {quote(unused)}"))
        return result

    def explain(self, variant: Variant) -> list[Change]:
        """The words that these slots change in one of the template's sentences."""
        sentence = variant.wording
        assert isinstance(sentence, Sentence) and sentence.plan
        values = self._values(sentence, self._take_language(variant))
        return explain_sentence(sentence.plan, values, self._realizer)

    def _candidates(self) -> list[Variant]:
        call, state = self._call, self._call.slots
        if self._template.from_rasa and call.state is not None:
            # Rasa tests its conditions on the tracker alone, without an action's arguments.
            state = with_nested(call.state, self._template.names)
        groups = ranks(self._variants, state, call.channel, self._locale, call.seed)
        if self._template.from_rasa:
            # Rasa may say any of a group, so those that would print "None" or a slot's name come last.
            for group in groups:
                group.sort(key=lambda each: any(call.slots.get(slot.name) is None for slot in each.slots))
        suitable = [*chain(*groups)]
        if call.variant is None:
            return suitable
        # An id need be unique only among the variants that suit, so those are searched first.
        named = [each for each in (*suitable, *self._variants) if each.fields.get("id") == call.variant]
        return named + suitable

    def _take_language(self, variant: Variant) -> SlotValues:
        """Formats follow the request's region, unless a variation has no translation into its language."""
        language = variant.source.language
        locale = self._locale if self._locale.partition("-")[0] == language else variant.source.locale
        self._realizer, self._slots_locale = self._library.realizers.get(language), locale
        # Not kept on this object, which they refer to: only a garbage collection would free the two.
        return SlotValues(self._call.slots, locale, self._library.realizers.limits, self._word_record)

    def _say(self, started: float, variant: Variant) -> TemplateResult | None:
        slots = self._take_language(variant)
        options = {**variant.source.options, **self._call.options}
        filled = fill_fields(variant.fields, slots) if variant.fields else {}
        if isinstance(variant.wording, Trees):
            assert self._realizer, "trees are compiled only with a model"
            said = realize_trees(self._realizer, variant.wording, slots, options, started)
            if said is None:
                return None
            return TemplateResult(**{at.name: getattr(said, at.name) for at in fields(said)}, fields=filled)
        began = time.perf_counter()
        # A sentence needs few options, but refuses the same ones as a tree.
        genders = validate(options, slots.limits).genders if options else None
        result = self._fill(variant.wording, variant.source.text, slots, genders)
        result.fields = filled
        _record_time(result, began, started, options)
        return result

    def _fill(
        self, wording: Sentence | Jinja, written: str, slots: SlotValues, genders: dict[str, str] | None
    ) -> TemplateResult:
        if isinstance(wording, Jinja):
            return self._verbatim(wording.fill(slots))
        for slot in wording.slots if self._template.from_rasa else ():
            if slot.name not in slots.sent:
                message = f"there is no slot {quote(slot.name)}, so none is filled"
                return self._verbatim(written, Notice("missing_slot", message))
        return self._agreeing(wording, self._values(wording, slots), genders)

    def _verbatim(self, text: str, *warnings: Notice) -> TemplateResult:
        model = self._realizer.model if self._realizer else ""
        return TemplateResult(
            [1], text, [Word(1, text, 0, len(text))], None, [], None, [], [*warnings], model, 0, {}
        )

    def _agreeing(
        self, sentence: Sentence, values: list[Value], genders: dict[str, str] | None = None
    ) -> TemplateResult:
        assert sentence.plan, "a template is planned when it is found"
        return fill_sentence(sentence.plan, values, self._realizer, genders)

    def _values(self, sentence: Sentence, slots: SlotValues) -> list[Value]:
        if self._template.from_rasa:
            return values_as_rasa(sentence.slots, slots, lambda values: self._agreeing(sentence, values).text)
        return slots.values(sentence.slots)

    def _word_record(self, slot: Slot, record: Mapping[str, object], item: int) -> Value:
        """An item of a list, by the template that its slot names."""
        sent, locale, limits = self._call.slots, self._slots_locale, self._library.realizers.limits
        template = self._library.find(slot.each)
        record = with_nested(record, template.names)

        def word(variant: Variant) -> Value:
            sentence = variant.wording
            assert isinstance(sentence, Sentence), "checked at load"
            uses = [use._replace(opens=use.opens and slot.opens) for use in sentence.slots]
            currencies = {name: sent.get(name) for use in uses for name in use.names[1:]}
            try:
                values = SlotValues({**currencies, **record}, locale, limits).values(uses)
            except TreeOrderError as error:
                raise refusal(error.code, slot.name, item, f"does not fit {slot.each}: {error}") from None
            self._inner_items += sum(len(value.items) for value in values)
            if self._inner_items > limits.tokens:
                cause = f"brings the lists inside its records to more than {limits.tokens} items"
                raise refusal("too_many_tokens", slot.name, item, cause)
            text = self._agreeing(sentence, values).text
            count = values[0].count if values and isinstance(sentence.pieces[0], Slot) else None
            number = "" if count is None else "Sing" if category_of(count, locale) == "one" else "Plur"
            return Value(text, number=number, is_html=is_html(variant.source.text))

        cause = "suits no variant"
        try:
            suited = chain(*ranks(template.serving(locale), record, self._call.channel, locale))
            if value := _first_filled(suited, word):
                return value
        except MissingSlot as missing:
            cause = f"has no {quote(missing.args[0])}"
        raise refusal("bad_slot", slot.name, item, f"{cause}, which {slot.each} needs")


def _first_filled(variants: Iterable[Variant], say: Callable[[Variant], _Said | None]) -> _Said | None:
    """Raises the first `MissingSlot` if no variant says anything."""
    missing, unfilled = None, None
    for variant in variants:
        try:
            if (not unfilled or variant.may_replace(unfilled)) and (said := say(variant)):
                return said
        except MissingSlot as slot:
            missing, unfilled = missing or slot, variant
    if missing:
        raise missing
    return None


def _record_time(result: TemplateResult, began: float, started: float, options: dict[str, Any]) -> None:
    result.stages["words"] = time.perf_counter() - began
    result.elapsed_ms = round((time.monotonic() - started) * 1e6) / 1000
    limit = options.get("time_limit_ms")
    if limit and options.get("strict") and result.elapsed_ms > limit:
        raise TreeOrderError("timeout", f"the answer took longer than time_limit_ms, {limit:g}")
