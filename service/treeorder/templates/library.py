"""A set of templates, ready to be filled."""

import json
import logging
import pickle
import time
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, Self

from treeorder.errors import TreeOrderError, quote
from treeorder.realizer import Realizer
from treeorder.realizers import Realizers
from treeorder.templates import formats
from treeorder.templates.answering import Answering, Library
from treeorder.templates.catalog import Template
from treeorder.templates.compiler import Catalog, compile_sentence, compile_templates, plan_variants
from treeorder.templates.files import Files
from treeorder.templates.rasa.project import Bot
from treeorder.templates.rasa.turn import INTERNAL_ERROR, Turn
from treeorder.templates.reading.source import File
from treeorder.templates.schema import Call, TemplateResult, read_call
from treeorder.templates.tags import LANGUAGE_TAG, tidy_tag
from treeorder.tree.limits import Limits

_LOG = logging.getLogger(__name__)


class Templates:
    """Named replies with slots. It keeps nothing between calls, and threads may share it."""

    def __init__(
        self,
        templates: Mapping[str, object],
        realizers: Iterable[Realizer] = (),
        *,
        limits: Limits | None = None,
        fallback_language: str | None = None,
    ) -> None:
        """From a mapping that holds what a templates file would. The other arguments are as for `load`."""
        try:
            text = json.dumps(templates, default=_as_json)
        except (TypeError, ValueError, RecursionError) as error:
            raise TreeOrderError("bad_template", f"the templates must be plain data: {error}") from None
        self._compile(File("", text), None, Realizers(realizers, limits=limits), fallback_language)

    @classmethod
    def load(
        cls,
        path: str | Path | None = None,
        realizers: Iterable[Realizer] = (),
        *,
        limits: Limits | None = None,
        fallback_language: str | None = None,
        rasa_domain: str | Path | None = None,
        rasa_language: str | None = None,
        rasa_model: str | Path | None = None,
    ) -> Self:
        """Reads and checks a YAML file, a Rasa domain, or both, and logs any warnings.

        A language that none of `realizers` has gets its embedded model. A template that lacks the language
        of a request answers in `fallback_language`.
        """
        own, domain, model = (str(each or "") for each in (path, rasa_domain, rasa_model))
        if not (files := Files(own, domain, model, rasa_language)):
            raise TreeOrderError("bad_template", "give the path of a templates file, or rasa_domain")
        return cls.__new__(cls)._compile(
            *files.read(), Realizers(realizers, limits=limits), fallback_language
        )

    @classmethod
    def of(cls, catalog: Catalog, realizers: Realizers, fallback_language: str | None = None) -> Self:
        """From what `compile_templates` has made. Nothing is parsed again."""
        return cls.__new__(cls)._open(catalog, realizers, fallback_language)

    def __iter__(self) -> Iterator[str]:
        return iter(self._catalog.templates)

    def __contains__(self, name: str) -> bool:
        return name in self._catalog.templates

    def realize(
        self, name: str, request: dict[str, Any] | None = None, *, started: float | None = None
    ) -> TemplateResult:
        """The finished reply. `request` has `slots`, `seed`, `channel`, and any of `Options`."""
        started = time.monotonic() if started is None else started
        call = read_call({} if request is None else request)
        return self.answering(name, call).reply_to_caller(started)

    def answer_turn(
        self, turn: Turn, language: str | None, options: dict[str, Any], started: float
    ) -> TemplateResult | None:
        """The reply to Rasa, or None where Rasa would say nothing. `language` overrules the bot's."""
        if turn.name not in self:
            turn.check_optional()
            return None
        template = self.find(turn.name)
        locale = turn.locale(template.serving, language or self._catalog.bot_language, self._library.fallback)
        try:
            return self.answering(turn.name, turn.call(template.names, locale, options)).reply(started)
        except TreeOrderError as error:
            if error.code != "empty_reply" or not template.from_rasa:
                raise
        if turn.context is None or turn.name == INTERNAL_ERROR or INTERNAL_ERROR not in self:
            return None
        return self.answer_turn(turn._replace(name=INTERNAL_ERROR, variant=None), language, options, started)

    def answering(self, name: str, call: Call) -> Answering:
        """For a request that has been read."""
        return Answering(f"the template {name}", self.find(name), call, self._library)

    def find(self, name: str) -> Template:
        if name not in self._opened:
            if name not in self:
                raise TreeOrderError("not_found", f"there is no template {quote(name)}")
            kept = self._catalog.templates[name]
            template = pickle.loads(kept) if isinstance(kept, bytes) else kept
            for warning in plan_variants(template.every_variant(), self._library.realizers):
                _LOG.warning(warning)
            self._opened[name] = template
        return self._opened[name]

    def _compile(self, own: File | None, bot: Bot | None, realizers: Realizers, fallback: str | None) -> Self:
        warnings: list[str] = []
        catalog = compile_templates(own, bot, realizers, warnings)
        for warning in warnings:
            _LOG.warning(warning)
        return self._open(catalog, realizers, fallback)

    def _open(self, catalog: Catalog, realizers: Realizers, fallback: str | None) -> Self:
        if fallback and not LANGUAGE_TAG.fullmatch(fallback):
            message = f"the fallback language is {quote(fallback)}; it must be a code such as en-GB"
            raise TreeOrderError("bad_option", message)
        self._catalog, self._opened = catalog, dict[str, Template]()
        self._library = Library(self.find, realizers, fallback and tidy_tag(fallback))
        # Loading a parser or a locale takes longer than a request may.
        for language in catalog.unplanned:
            compile_sentence("{n} a {x}", language, realizers)
        for (locale, *_), slot in catalog.formats.items():
            formats.try_out(slot, locale)
        return self


def _as_json(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Decimal):
        return float(value)
    raise TypeError(f"{type(value).__name__} is no text, number, list or mapping")
