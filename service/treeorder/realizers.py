"""A realizer for each language, loaded when it is first asked for."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from treeorder.bundle import find_bundles
from treeorder.errors import TreeOrderError, quote
from treeorder.readers.request import language_of
from treeorder.realizer import Realizer
from treeorder.tree.limits import DEFAULT_LIMITS, Limits
from treeorder.words.user_lexicon import UserLexicon


class Realizers:
    """Those that are `given` outrank the `bundles`, which are by default the embedded ones."""

    def __init__(
        self,
        given: Iterable[Realizer] = (),
        bundles: Mapping[str, Path] | None = None,
        limits: Limits | None = None,
    ) -> None:
        self.limits = limits or DEFAULT_LIMITS
        self._bundles = find_bundles() if bundles is None else bundles
        self._loaded = {realizer.language: realizer for realizer in given}
        self._lexicon = UserLexicon()

    def get(self, language: str) -> Realizer | None:
        if language not in self._loaded and language in self._bundles:
            realizer = Realizer.load(self._bundles[language], limits=self.limits)
            realizer.replace_lexicon(self._lexicon)
            self._loaded[language] = realizer
        return self._loaded.get(language)

    def for_request(self, request: object) -> Realizer:
        if realizer := self.get(language := language_of(request)):
            return realizer
        raise no_model(language, {*self._loaded, *self._bundles})

    def read_lexicon(self, path: str | Path | None) -> UserLexicon:
        """Puts a file's words, or none, in the place of the lexicon."""
        self.replace_lexicon(UserLexicon.read(Path(path), self._bundles.values()) if path else UserLexicon())
        return self._lexicon

    def replace_lexicon(self, lexicon: UserLexicon) -> None:
        """No other thread may be in a realizer meanwhile."""
        self._lexicon = lexicon
        for realizer in self._loaded.values():
            realizer.replace_lexicon(lexicon)


def no_model(language: str, known: Iterable[str]) -> TreeOrderError:
    others = f"the languages are {', '.join(sorted(known))}"
    message = f"there is no model for the language {quote(language)}; {others}"
    return TreeOrderError("unknown_language", message)
