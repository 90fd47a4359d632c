"""What a worker loads and keeps: its realizers and its templates."""

from typing import Any

from treeorder.bundle import Bundle, find_bundles
from treeorder.errors import TreeOrderError, quote
from treeorder.readers.request import language_of
from treeorder.realizer import Realizer
from treeorder.server.settings import Settings
from treeorder.templates.library import Templates


class Engine:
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
