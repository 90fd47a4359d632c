"""The work that runs inside a worker. A route names one of `OPERATIONS`."""

from collections.abc import Callable
from typing import Any, NamedTuple

import orjson

from treeorder.bundle import Bundle, find_bundles
from treeorder.errors import TreeOrderError, quote
from treeorder.readers.request import language_of
from treeorder.realizer import Realizer
from treeorder.result import Result
from treeorder.server.playground.reading import read_typed
from treeorder.server.settings import Settings
from treeorder.server.wire import Answer
from treeorder.templates.library import Templates


class Call(NamedTuple):
    body: Any  # Parsed JSON, not yet checked.
    started: float  # The time.monotonic() from which the time limit counts.
    params: dict[str, str]  # From the route's path.


class Loaded:
    """What a worker loads once, before it reports ready. An error here stops the server's start-up."""

    def __init__(self, settings: Settings, templates: str = "") -> None:
        self.settings = settings
        bundles = find_bundles(settings.models)
        wanted = list(bundles)
        if settings.languages:
            wanted = [language_of({"language": name.strip()}) for name in settings.languages.split(",")]
        if not wanted:
            raise TreeOrderError("bad_bundle", "no model was found: give a bundle with --models")
        self.realizers: dict[str, Realizer] = {}
        self._manifests: dict[str, Any] = {}
        for language in wanted:
            if language not in bundles:
                raise _no_model(language, sorted(bundles))
            bundle = Bundle.open(bundles[language])
            self._manifests[language] = {
                key: value for key, value in bundle.manifest.items() if key != "files"
            }
            realizer = Realizer(bundle, lexicon=settings.lexicon, limits=settings.limits)
            realizer.warm_up()
            self.realizers[language] = realizer
        self.templates = None
        if settings.templates:
            self.templates = Templates(templates, settings.templates, self.realizers.get, settings.limits)

    def describe(self) -> dict[str, Any]:
        """The workers' part of `/info`."""
        return {"models": self._manifests, "templates": self.templates.describe() if self.templates else {}}

    def limit_time(self, request: object) -> None:
        if isinstance(request, dict) and request.get("time_limit_ms") is None:
            request["time_limit_ms"] = self.settings.default_time_limit_ms

    def prepare(self, request: object) -> Realizer:
        """Fill in the server's time limit, and pick the realizer of the request's language."""
        self.limit_time(request)
        language = language_of(request)
        if language not in self.realizers:
            raise _no_model(language, sorted(self.realizers))
        return self.realizers[language]


def _no_model(language: str, known: list[str]) -> TreeOrderError:
    message = f"there is no model for the language {quote(language)}; the languages are {', '.join(known)}"
    return TreeOrderError("unknown_language", message)


def answer_with(result: Result) -> Answer:
    body = orjson.dumps(result.to_dict())
    return Answer(body, 200, None, result.fallback, result.model, len(result.order), result.stages)


def linearize(loaded: Loaded, call: Call) -> Answer:
    return answer_with(loaded.prepare(call.body).linearize(call.body, started=call.started))


def realize(loaded: Loaded, call: Call) -> Answer:
    return answer_with(loaded.prepare(call.body).realize(call.body, started=call.started))


def template(loaded: Loaded, call: Call) -> Answer:
    if loaded.templates is None:
        raise TreeOrderError("not_found", "this server has no templates; start it with --templates FILE")
    body = {} if call.body is None else call.body
    loaded.limit_time(body)
    return answer_with(loaded.templates.realize(call.params["name"], body, started=call.started))


def read(loaded: Loaded, call: Call) -> Answer:
    try:
        return Answer(orjson.dumps(read_typed(call.body, loaded.settings.limits)))
    except orjson.JSONEncodeError:  # An ignored key, such as misc, may hold anything.
        raise TreeOrderError("too_deep", "the request is nested too deeply") from None


OPERATIONS: dict[str, Callable[[Loaded, Call], Answer]] = {
    "linearize": linearize,
    "realize": realize,
    "template": template,
    "read": read,
}
