"""Completion: the stage that adds the function words for which a tree's features call."""

from functools import cached_property
from importlib import import_module
from importlib.util import find_spec

from treeorder.complete.growth import Growth
from treeorder.complete.rules import Rules
from treeorder.errors import Notice, TreeOrderError
from treeorder.tree.limits import Limits
from treeorder.tree.request import Request
from treeorder.words.language import Language


class Completer:
    """A language's rules are `RULES` in the `completion` module of its folder, imported when first needed."""

    def __init__(self, language_class: type[Language], grammar: Language | None, limits: Limits) -> None:
        self._class, self._grammar, self._limits = language_class, grammar, limits

    @cached_property
    def rules(self) -> Rules | None:
        folder = import_module(self._class.__module__).__package__
        if find_spec(f"{folder}.completion") is None:
            return None
        rules: type[Rules] = import_module(f"{folder}.completion").RULES
        return rules(self._class, self._grammar)

    def complete(self, request: Request) -> Request:
        """The request with its completed tree. Adds to its warnings."""
        if self.rules is None:
            message = f"the language {request.language} has no completion, so no word is added"
            request.warnings.append(Notice("no_completion", message, request.tree.tokens[0].id))
            return request
        growth = Growth(request)
        self.rules.complete(growth)
        added, most = growth.added_ids(), self._limits.tokens
        if len(request.tree.tokens) + len(added) > most:
            message = f"with the {len(added)} words to add, the tree has more than {most} tokens, the limit"
            raise TreeOrderError("too_many_tokens", message)
        return Request(growth.tree(), request.language, request.options, request.warnings, added)
