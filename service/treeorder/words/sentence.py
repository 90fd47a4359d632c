"""A sentence on its way from lemmas to text."""

from collections.abc import Mapping, Sequence

from treeorder.errors import Notice, quote
from treeorder.grammar.links import Links
from treeorder.grammar.resolver import Resolver
from treeorder.grammar.rules import Grammar
from treeorder.grammar.syntax import Syntax
from treeorder.tree.composition import compose
from treeorder.tree.model import Tree

Span = tuple[int, int]
GUESSED_FORM, GUESSED_GENDER, MISSING_WORD = "guessed_inflection", "guessed_gender", "missing_word"
MISSING_CASE = "missing_case"


class Draft(Syntax):
    """A sentence whose `words` start as lemmas, and end as forms. `genders` is as `Resolver` takes it."""

    def __init__(self, tree: Tree, order: Sequence[int], genders: Mapping[str, str] | None = None) -> None:
        super().__init__(tree, order)
        self.genders = genders
        self.resolver: Resolver | None = None
        self._literals = [(at, one.literal) for at, one in enumerate(tree.tokens) if one.literal is not None]
        for index, literal in self._literals:
            self.words[index] = compose(literal)
        # The paradigm cell, such as "Number=Plur", of each word that must be looked up.
        self.cells: dict[int, str] = {}
        self.plural: set[int] = set()
        # Words with no space before them.
        self.joined: set[int] = set()
        # Words that the one before already contains, as "a.m." contains a full stop.
        self.absorbed: set[int] = set()
        # What a multiword token ("du") is written as, at its first word; None at its other words.
        self.fused: dict[int, str | None] = {}
        # Text that follows a word but is no part of it, such as the particle of an earlier verb.
        self.trailing: dict[int, str] = {}
        self.warnings: list[Notice] = []
        self._guessed_nouns: set[int] = set()
        # Reasons why the text may say something untrue. A caller gets the first of them, and no text.
        self.refusals: list[Notice] = []

    def resolve(self, grammar: Grammar) -> Resolver:
        """Links the words, once their tags are settled, and returns what gives each its features."""
        resolver = self.resolver = Resolver(Links(self, grammar), grammar, self.genders)
        if not grammar.table.singular_articles.isdisjoint(self.keys):
            for article in [*filter(resolver.is_idle_article, self.order)]:
                self.words[article] = self.keys[article] = ""
                self.absorbed.add(article)
        return resolver

    def next(self, index: int) -> int:
        """Returns the word after this one, or itself if it is the last."""
        return self.order[min(self.places[index] + 1, len(self.order) - 1)]

    def fuse(self, words: Sequence[int], written: str) -> None:
        """Writes several words that stand together as one token."""
        self.fused.update(dict.fromkeys(words))
        self.fused[words[0]] = written

    def warn(self, code: str, message: str, index: int) -> None:
        self.warnings.append(Notice(code, message, self.tokens[index].id))

    def refuse(self, code: str, message: str, index: int) -> None:
        self.refusals.append(Notice(code, message, self.tokens[index].id))

    def warn_guessed_form(self, index: int, form: str) -> None:
        """Warns of a form that a network or a fallible rule made, while `words` still has the lemma."""
        message = f"no lexicon has this form of {quote(self.words[index])}; guessed {quote(form)}"
        self.warn(GUESSED_FORM, message, index)

    def warn_guessed_gender(self, index: int, gender: str) -> None:
        """Warns once of a noun whose gender no lexicon has, when another word's form depends on it."""
        if index in self._guessed_nouns:
            return
        self._guessed_nouns.add(index)
        message = f"no lexicon has the gender of {quote(self.words[index])}; guessed Gender={gender}"
        self.warn(GUESSED_GENDER, message, index)

    def lay_out(self) -> tuple[str, list[Span]]:
        """Returns the text, and each word's offsets by position."""
        words, joined, absorbed, fused = self.words, self.joined, self.absorbed, self.fused
        # Its neighbours have read a literal in composed letters, but it goes out as it came.
        for index, literal in self._literals:
            if words[index] == compose(literal):
                words[index] = literal
        trailing = self.trailing
        parts: list[str] = []
        spans: list[Span] = []
        end = 0
        for index in self.order:
            written = fused.get(index, words[index]) if fused else words[index]
            if written is None:
                spans.append(spans[-1])
            elif index in absorbed:
                spans.append((end, end))
            else:
                if end and index not in joined:
                    parts.append(" ")
                    end += 1
                parts.append(written)
                start, end = end, end + len(written)
                spans.append((start, end))
            if index in trailing:
                parts.append(trailing[index])
                end += len(trailing[index])
        return "".join(parts), spans


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
