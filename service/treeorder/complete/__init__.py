"""Completion: the stage that adds the function words for which a tree's features call.

A language takes part with two files in its folder: `completion.toml`, whose `words` are the only ones that
are ever added, and a `completion` module that names its `CLAUSES` and `PHRASES` classes.
"""

from importlib import import_module
from importlib.util import find_spec

from treeorder.complete.clauses import ClauseRules
from treeorder.complete.growth import Growth
from treeorder.complete.marks import Marks
from treeorder.complete.phrases import PhraseRules
from treeorder.complete.vocabulary import Vocabulary
from treeorder.errors import Notice, TreeOrderError
from treeorder.tree.limits import Limits
from treeorder.tree.request import Request
from treeorder.words.language import Language
from treeorder.words.word_lists import word_lists


class Completer:
    """`vocabulary` is None for a language that has no completion."""

    def __init__(self, language: type[Language], grammar: Language | None, limits: Limits) -> None:
        self._limits = limits
        self.vocabulary: Vocabulary | None = None
        folder = import_module(language.__module__)
        name = f"{folder.__package__}.completion"
        if folder.__file__ and find_spec(name):
            rules = import_module(name)
            self.vocabulary = Vocabulary(word_lists(folder.__file__, "completion"), language, grammar)
            self._clauses: ClauseRules = rules.CLAUSES(self.vocabulary)
            self._phrases: PhraseRules = rules.PHRASES(self.vocabulary)
            self._marks = Marks(self.vocabulary)

    def complete(self, request: Request) -> Request:
        """The request with its completed tree. Adds to its warnings."""
        if self.vocabulary is None:
            message = f"the language {request.language} has no completion, so no word is added"
            request.warnings.append(Notice("no_completion", message, request.tree.tokens[0].id))
            return request
        growth = Growth(request)
        clauses = self._clauses.complete(growth)
        self._phrases.complete(growth)
        self._clauses.put_in_order(growth, clauses)
        self._marks.join_lists(growth)
        self._marks.close(growth, next((clause.head for clause in clauses if clause.asks), None))

        added, most = growth.added_ids(), self._limits.tokens
        if len(growth.nodes) > most:
            message = f"with the {len(added)} words to add, the tree has more than {most} tokens, the limit"
            raise TreeOrderError("too_many_tokens", message)
        return Request(growth.tree(), request.language, request.options, request.warnings, added)
