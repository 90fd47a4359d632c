"""What a worker loads and keeps: its realizers, and the wording that one process has compiled for all."""

import pickle
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import orjson

from treeorder.bundle import Bundle, find_bundles
from treeorder.errors import TreeOrderError
from treeorder.readers.request import language_of
from treeorder.realizer import Realizer
from treeorder.realizers import Realizers, no_model
from treeorder.server.wire import Setup, Wording
from treeorder.templates.compiler import compile_templates
from treeorder.templates.inline import Filler
from treeorder.templates.library import Templates
from treeorder.words.user_lexicon import UserLexicon


class Engine:
    """An error in loading the models stops the server's start-up. `manifests` are as `/info` shows them."""

    def __init__(self, setup: Setup) -> None:
        self.manifests: dict[str, Any] = {}
        loaded = []
        for language, folder in _served_bundles(setup).items():
            bundle = Bundle.open(folder)
            self.manifests[language] = {key: each for key, each in bundle.manifest.items() if key != "files"}
            loaded.append(Realizer(bundle, limits=setup.limits, cache_size=setup.cache_size))
            loaded[-1].warm_up()
        self.setup, self.realizers = setup, Realizers(loaded, {}, setup.limits)
        self.templates: Templates | None = None
        self.filler = Filler(self.realizers)
        self._staged: tuple[Templates | None, UserLexicon] = None, UserLexicon()

    def stage(self, packed: bytes) -> None:
        """The slow half of a reload. It changes nothing in service, so requests may run meanwhile."""
        catalog, lexicon = pickle.loads(zlib.decompress(packed))
        self._staged = (
            catalog and Templates.of(catalog, self.realizers, self.setup.fallback_language),
            lexicon,
        )

    def switch(self) -> None:
        """Put what was staged into service. Call it between requests."""
        self.templates, lexicon = self._staged
        self.realizers.replace_lexicon(lexicon)
        self.filler = Filler(self.realizers)  # The old one's plans hold the old lexicon's forms.

    def limit_time(self, request: object) -> None:
        if isinstance(request, dict) and request.get("time_limit_ms") is None:
            request["time_limit_ms"] = self.setup.default_time_limit_ms

    def prepare(self, request: object) -> Realizer:
        """Fill in the server's time limit, and pick the realizer of the request's language."""
        self.limit_time(request)
        return self.realizers.for_request(request)


def compile_wording(setup: Setup) -> Wording:
    """Reads the operator's files, and gives what `Engine.stage` takes."""
    realizers = _realizers_for_compiling(setup)
    lexicon = realizers.read_lexicon(setup.lexicon)
    warnings = list(lexicon.warnings)
    catalog = compile_templates(*setup.files.read(), realizers, warnings)
    described = {name: template.describe() for name, template in catalog.templates.items()}
    return Wording(
        zlib.compress(pickle.dumps((catalog.packed() if setup.files else None, lexicon)), 1),
        tuple(warnings),
        len(pickle.dumps(lexicon)),
        orjson.dumps(described),
        frozenset(f"{tag} {name}" for name, each in described.items() for tag in each["languages"]),
        len(described),
        catalog.bot_language,
    )


@cache
def _realizers_for_compiling(setup: Setup) -> Realizers:
    """Only the languages that the files use are loaded, and they are kept for the next edit."""
    return Realizers((), _served_bundles(setup), setup.limits)


def _served_bundles(setup: Setup) -> dict[str, Path]:
    if not (bundles := find_bundles(setup.models)):
        raise TreeOrderError("bad_bundle", "no model was found: give a bundle with --models")
    names = setup.languages.split(",") if setup.languages else ()
    wanted = [language_of({"language": name.strip()}) for name in names] or list(bundles)
    for language in wanted:
        if language not in bundles:
            raise no_model(language, bundles)
    return {language: bundles[language] for language in wanted}
