"""Completion: the stage that adds the function words for which a tree's features call.

A language takes part with a `completion.toml` in its folder, whose `words` are the only ones that are ever
added. For what no table can say, its `completion` module names subclasses as `CLAUSES` and `PHRASES`.
"""

from importlib import import_module
from importlib.util import find_spec

from treeorder.complete.clauses import ClauseCompletion, complete_clauses
from treeorder.complete.commas import set_off
from treeorder.complete.editable import EditableTree
from treeorder.complete.marks import close_sentence, join_lists
from treeorder.complete.phrases import PhraseCompletion
from treeorder.complete.vocabulary import Vocabulary
from treeorder.errors import Notice, TreeOrderError
from treeorder.tree.limits import Limits
from treeorder.tree.request import Request
from treeorder.words.language import Language


class Completer:
    """`vocabulary` is None for a language that has no completion."""

    def __init__(self, language: type[Language], grammar: Language | None, limits: Limits) -> None:
        self._limits = limits
        self.vocabulary = Vocabulary(language, grammar) if language.has_completion else None
        name = f"{import_module(language.__module__).__package__}.completion"
        hooks = import_module(name) if self.vocabulary and find_spec(name) else None
        self._clauses: type[ClauseCompletion] = getattr(hooks, "CLAUSES", ClauseCompletion)
        self._phrases: type[PhraseCompletion] = getattr(hooks, "PHRASES", PhraseCompletion)

    def complete(self, request: Request) -> Request:
        """Returns the request with its completed tree. Adds to its warnings."""
        if self.vocabulary is None:
            message = f"the language {request.language} has no completion, so no word is added"
            request.warnings.append(Notice("no_completion", message, request.tree.tokens[0].id))
            return request
        tree = EditableTree(request, self.vocabulary)
        clauses = complete_clauses(tree, self._clauses)
        self._phrases(tree).complete()
        # A clause that was whole is left to the model, and so is a whole tree that asks by its "?" alone.
        is_extended, asking = len(tree.nodes) > tree.size, None
        for clause in clauses.values():
            if clause.is_extended or clause.is_turned or clause.must_ask or (clause.asks and is_extended):
                clause.arrange()
            if clause.asks and asking is None:
                asking = clause.head
        join_lists(tree)
        set_off(tree, clauses)
        close_sentence(tree, asking)

        added, most = tree.added_ids(), self._limits.tokens
        if len(tree.nodes) > most:
            message = f"with the {len(added)} words to add, the tree has more than {most} tokens, the limit"
            raise TreeOrderError("too_many_tokens", message)
        return Request(tree.finished(), request.language, request.options, request.warnings, added)
