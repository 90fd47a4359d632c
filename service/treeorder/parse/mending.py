"""A parse as a request that gives its sentence back.

A lemma or a feature may be wrong, and an author may spell or space otherwise than we do. So the tree is
written out, and each word that comes out wrong is fixed by the mildest means that works.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby, pairwise

from treeorder.parse.model import ParsedSentence, ParsedWord
from treeorder.parse.schema import TreeRequest, TreeToken, WrittenWord
from treeorder.parse.written import space_between
from treeorder.tree.composition import compose
from treeorder.words.writer import Surface

# Writes a request's tokens in the order of their ids.
Write = Callable[[TreeRequest], Surface]
_ROUNDS = 8


@dataclass(eq=False)
class _Node:
    word: ParsedWord
    lemma: str
    head: "_Node | None" = None
    literal: str | None = None
    merged: bool = False

    def depth(self) -> int:
        node, depth = self, 0
        while node.head:
            node, depth = node.head, depth + 1
        return depth


class MendedTree:
    """With `pin`, spacing is mended too, since it depends on the order."""

    def __init__(self, sentence: ParsedSentence, text: str, language: str, pin: bool = False) -> None:
        self._text, self._language, self._pin = text, language, pin
        self._nodes = [_Node(word, word.lemma) for word in sentence.words]
        for node in self._nodes:
            node.head = self._nodes[node.word.head - 1] if node.word.head else None
        self._contracted, self._exact = False, pin
        self._surface: Surface | None = None

    def request(self) -> TreeRequest:
        ids = {node: id_ for id_, node in enumerate([None, *self._nodes])}
        request = TreeRequest(language=self._language, tokens=[_token(n, ids) for n in self._nodes])
        if self._contracted:
            request["contractions"] = "always"
        if self._pin:
            request["constraints"] = [[id_, id_ + 1] for id_ in range(1, len(self._nodes))]
        return request

    def words(self) -> list[WrittenWord]:
        return [
            WrittenWord(
                id=id_, form=word.form, start=word.start, end=word.end, confidence=round(word.confidence, 4)
            )
            for id_, word in enumerate((node.word for node in self._nodes), 1)
        ]

    def mend(self, write: Write) -> None:
        surface = write(self.request())
        wrong = self._misspelt(surface)
        if any(len(token) > 1 for token in wrong):
            self._contracted = True
            contracted = write(self.request())
            self._contracted = len(self._misspelt(contracted)) < len(wrong)
            surface = contracted if self._contracted else surface
        self._mend_from(surface, write)

    def spell_out(self, write: Write) -> Surface:
        """Mends it letter for letter and with no `contractions`, which brackets cannot carry."""
        surface = None if self._contracted else self._surface
        self._contracted, self._exact = False, True
        return self._mend_from(surface or write(self.request()), write)

    def _mend_from(self, surface: Surface, write: Write) -> Surface:
        for _ in range(_ROUNDS):
            if not (self._mend_words(surface) or (self._pin and self._mend_spaces(surface))):
                break
            surface = write(self.request())
        self._surface = surface
        return surface

    def _tokens(self) -> list[list[int]]:
        """The places of each written token's words."""
        places = range(len(self._nodes))
        return [list(g) for _, g in groupby(places, lambda at: self._nodes[at].word.multiword or at)]

    def _written(self, token: list[int]) -> str:
        first, last = self._nodes[token[0]], self._nodes[token[-1]]
        return first.word.form if first.merged else self._text[first.word.start : last.word.end]

    def _misspelt(self, surface: Surface) -> list[list[int]]:
        def said(token: list[int]) -> str:
            return surface.text[surface.spans[token[0]][0] : surface.spans[token[-1]][1]].strip()

        # Otherwise the kind of apostrophe or the encoding of an accent is not worth a literal.
        def seen(text: str) -> str:
            return text if self._exact else compose(text).replace("’", "'")

        return [token for token in self._tokens() if seen(said(token)) != seen(self._written(token))]

    def _mend_words(self, surface: Surface) -> bool:
        """Returns whether anything changed. A full stop that "p.m." swallowed waits for "pm"."""
        misspelt = self._misspelt(surface)[::-1]
        swallowed = [token for token in misspelt if surface.spans[token[0]][0] == surface.spans[token[-1]][1]]
        for tokens in ([token for token in misspelt if token not in swallowed], swallowed):
            if sum(self._mend_token(token, surface) for token in tokens):
                return True
        return False

    def _mend_token(self, token: list[int], surface: Surface) -> bool:
        """Tries other lemmas, then literals, then one literal for all its words."""
        said = {self._nodes[at]: surface.words[at] for at in token}
        wrong = [node for node, word in said.items() if word != node.word.form]
        lemmas = {node: lemma for node in wrong if (lemma := _better_lemma(node, said[node])) != node.lemma}
        loose = [node for node in (wrong if token[1:] else said) if node.literal is None]
        if lemmas:
            for node, lemma in lemmas.items():
                node.lemma = lemma
        elif loose:
            for node in loose:
                node.literal = node.word.form if token[1:] else self._written(token)
        elif self._pin and token[1:]:
            self._merge(token)
        else:
            return False
        return True

    def _mend_spaces(self, surface: Surface) -> bool:
        """A literal can bring a space of its own, but only one token can lack a space inside."""
        changed = False
        runs: list[list[int]] = []
        for left, right in pairwise(self._tokens()):
            before, after = self._nodes[left[-1]], self._nodes[right[0]]
            wanted = space_between(self._text, before.word.end, after.word.start)
            end, start = surface.spans[left[-1]][1], surface.spans[right[0]][0]
            brought = (before.literal or "x")[-1].isspace() or (after.literal or "x")[0].isspace()
            if brought or surface.text[end:start] == wanted:
                continue
            changed = True
            if wanted and len(right) == 1 and (len(left) > 1 or before.word.upos != "PUNCT"):
                after.literal = wanted + self._written(right)
            elif wanted and len(left) == 1:
                before.literal = (before.literal or self._written(left)) + wanted
            elif runs and runs[-1][-1] == left[-1]:
                runs[-1] += right
            else:
                runs.append(left + right)
        for run in reversed(runs):
            self._merge(run)
        return changed

    def _merge(self, places: list[int]) -> None:
        """The words become one literal, in the place in the tree of the highest of them."""
        nodes = self._nodes[places[0] : places[-1] + 1]
        kept, first, last = min(nodes, key=_Node.depth), nodes[0].word, nodes[-1].word
        tokens = [token for token in self._tokens() if places[0] <= token[0] <= places[-1]]
        form = self._written(tokens[0])
        for left, right in pairwise(tokens):
            end, start = self._nodes[left[-1]].word.end, self._nodes[right[0]].word.start
            form += space_between(self._text, end, start) + self._written(right)
        kept.word = kept.word._replace(start=first.start, end=last.end, form=form, multiword=None)
        kept.literal, kept.merged = form, True
        self._nodes[places[0] : places[-1] + 1] = [kept]
        for node in self._nodes:
            if node.head in nodes:
                node.head = kept


def _better_lemma(node: _Node, said: str) -> str:
    """A lemma that may give the word as it was written, and that leaves it free to inflect and to attach."""
    form, lemma = node.word.form, node.lemma
    if node.literal is not None or lemma == "_":
        return lemma
    if not form.isalnum():  # a mark, or a clitic
        return form
    if said.lower() == form.lower() and lemma[0].lower() == form[0].lower():
        return form if lemma.lower() == form.lower() else form[0] + lemma[1:]
    return lemma


def _token(node: _Node, ids: dict[_Node | None, int]) -> TreeToken:
    word = node.word
    token = TreeToken(
        id=ids[node],
        lemma=node.lemma,
        upos=word.upos,
        feats=dict(word.feats),
        head=ids[node.head],
        deprel=word.deprel,
    )
    if node.literal is not None:
        token["literal"] = node.literal
    return token
