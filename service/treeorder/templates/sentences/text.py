"""A template's parsed and repaired sentences, with the links between their words."""

from collections.abc import Mapping, Sequence

from treeorder.grammar.features import UNKNOWN, Agreement
from treeorder.grammar.links import PREDICATE, Link, Links
from treeorder.grammar.resolver import Resolver
from treeorder.grammar.rules import Grammar
from treeorder.grammar.sentences.nodes import NO_WORD, Node, fold
from treeorder.grammar.sentences.rules import Group, SentenceRules
from treeorder.grammar.syntax import Syntax
from treeorder.parse.model import ParsedSentence
from treeorder.templates.sentences.layout import Layout
from treeorder.tree.model import Token, Tree

_SLOT = "{}"


class LinkedText:
    """`nodes` go by their index in `links`, and `words` by their order in the text."""

    def __init__(
        self, layout: Layout, parsed: Sequence[ParsedSentence], rules: SentenceRules, grammar: Grammar
    ) -> None:
        self.grammar = grammar
        self.sentences = [_nodes_of(sentence, layout) for sentence in parsed]
        self.groups: list[Group] = [group for words in self.sentences for group in rules.repair(words)]
        self.words = [word for words in self.sentences for word in words]
        self.nodes = [word for word in self.words if not word.head]
        children = []
        for node in self.nodes:  # It grows, breadth first.
            children.append(range(len(self.nodes), len(self.nodes) + len(node.children)))
            self.nodes += sorted(node.children, key=lambda child: (child.relation, child.place))
        self.index = index = {node: at for at, node in enumerate(self.nodes)}
        tokens = tuple(_token(node, at) for at, node in enumerate(self.nodes))
        heads = tuple(index[node.head] if node.head else -1 for node in self.nodes)
        keys, relations = tuple(token.key for token in tokens), tuple(node.relation for node in self.nodes)
        tree = Tree(tokens, heads, tuple(children), (), (), keys, relations)
        self.links = Links(Syntax(tree, [index[word] for word in self.words]), grammar)
        self._slots = {index[word]: UNKNOWN for word in self.words if word.slot}
        self._add_links()

    def resolver(
        self, given: Mapping[Node, Agreement] | None = None, genders: Mapping[str, str] | None = None
    ) -> Resolver:
        """Returns a resolver that takes these phrases' features as given, and other slots' as unknown."""
        known = {self.index[node]: features for node, features in (given or {}).items()}
        return Resolver(self.links, self.grammar, genders, self._slots | known)

    def followers(self, word: Node) -> list[tuple[Node, str]]:
        """Returns the words that link to one, with the kinds of their links."""
        return [(self.nodes[at], self.links.kind(at)) for at in self.links.followers(self.index[word])]

    def _add_links(self) -> None:
        links, index = self.links, self.index
        for group in self.groups:
            if group.counts:
                links.counts[index[group.noun]] = index[group.counts[0]]
        for at, node in enumerate(self.nodes):
            if node.follows:
                links.of[at] = Link(index[node.follows[0]], node.follows[1])
            elif _is_bare_lemma(node) and links.subjects[at] >= 0:
                links.of[at] = Link(links.subjects[at], PREDICATE)
            elif _is_bare_lemma(node) and node.dependents("aux") and (verb := node.finite_verb):
                links.of[at] = Link(index[verb], PREDICATE)  # "Ya estás {state:lemma}"


def _is_bare_lemma(word: Node) -> bool:
    """As in "the door is {state:lemma}"."""
    return word.is_lemma and not word.dependents("det", "nummod", "case")


def _token(node: Node, index: int) -> Token:
    if node.slot:
        return Token(index + 1, _SLOT, node.deprel, "", node.feats, _SLOT, "", 0)
    return Token(index + 1, node.lemma or node.key, node.deprel, node.tag, node.feats, None, "", 0)


def _nodes_of(sentence: ParsedSentence, layout: Layout) -> list[Node]:
    nodes: list[Node] = []
    before = NO_WORD
    for word in sentence.words:
        slot = None if word.slot is None else layout.slots[word.slot]
        start, end = word.start, layout.slashed.get(word.end, word.end)
        written, gap = layout.readable[start:end], layout.readable[before.end : start] if before else ""
        key, lemma, tag = ("", "", "") if slot else (fold(word.form), word.lemma.lower(), word.upos)
        read = start, end, written, gap, key, lemma, tag, word.feats, word.deprel, word.confidence
        before = Node(nodes, len(nodes), *read, slot=slot, head=NO_WORD, before=before, after=NO_WORD)
        nodes.append(before)
    for node, after, word in zip(nodes, [*nodes[1:], NO_WORD], sentence.words, strict=True):
        node.after = after
        if word.head:
            node.head = nodes[word.head - 1]
            node.head.children.append(node)
    return nodes
