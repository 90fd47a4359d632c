"""A tree that can be changed. It gains words, and never loses one."""

from collections.abc import Iterable, Set
from functools import lru_cache
from operator import attrgetter
from typing import NoReturn

from treeorder.complete.vocabulary import Vocabulary
from treeorder.errors import Notice, TreeOrderError, quote
from treeorder.grammar.questions import find_asking
from treeorder.tree.build import assemble
from treeorder.tree.labels import split_features
from treeorder.tree.model import Features, Pair, Token, Tree, base_relation
from treeorder.tree.request import Request
from treeorder.words.negation import denials
from treeorder.words.sentence import MISSING_WORD

CONFLICTING, INEXPRESSIBLE = "conflicting_features", "inexpressible_feature"
# Of several phrases with a question word, the first of these opens the clause.
_QUESTION_RANKS = {"nsubj": 1, "obj": 2, "iobj": 3, "obl": 4, "advmod": 5, "xcomp": 6}
_make_token = tuple.__new__  # several times faster than calling Token
_deprel_of, _token_of = attrgetter("deprel"), attrgetter("token")


class Node:
    """A token while it may change. `dependents` are by base relation.

    `key` is the lower-cased lemma, or "" for a literal, which is never syntax. `text` reads a literal too,
    so that a word which was sent as one is not added again.
    """

    __slots__ = ("dependents", "deprel", "feats", "head", "key", "place", "relation", "text", "token", "upos")

    def __init__(self, token: Token, place: int, head: "Node | None") -> None:
        _, lemma, deprel, self.upos, self.feats, literal, _, _ = self.token = token
        self.place, self.head, self.deprel = place, head, deprel
        self.text = text = lemma.lower()
        self.key = text if literal is None else ""
        self.relation = relation = base_relation(deprel) if ":" in deprel else deprel
        self.dependents: dict[str, list[Node]] = {}
        if head is not None:
            head.dependents.setdefault(relation, []).append(self)

    def first(self, relation: str) -> "Node | None":
        return self.dependents[relation][0] if relation in self.dependents else None

    def all(self, *relations: str) -> "list[Node]":
        found, dependents = [], self.dependents
        for relation in relations:
            if relation in dependents:
                found += dependents[relation]
        return found

    def find(self, relation: str, texts: Set[str]) -> "Node | None":
        for node in self.dependents.get(relation, ()):
            if node.text in texts:
                return node
        return None

    def words(self, *but: str) -> "list[Node]":
        """Returns the word and its dependents, but for those with some relations."""
        return [self, *self.all(*self.dependents.keys() - but)]


class EditableTree:
    """`nodes` are the tokens that were sent, heads first, and then those that were added.

    `sent` is the tree as it came, and a node's `place` is its index there.
    """

    def __init__(self, request: Request, vocabulary: Vocabulary) -> None:
        self._warnings, self.options = request.warnings, request.options
        self.vocabulary, self.lists = vocabulary, vocabulary.lists
        self.sent = sent = request.tree
        self.root = Node(sent.tokens[0], 0, None)
        self.nodes = nodes = [self.root]
        for place in range(1, len(sent.tokens)):
            nodes.append(Node(sent.tokens[place], place, nodes[sent.heads[place]]))
        self.size, self.edits = len(nodes), 0
        self._first_id = max(sent.tokens).id + 1
        self._pairs: list[Pair] = []
        self._asking = find_asking(sent, self.lists.question_words)

    def denials(self, head: Node) -> list[Node]:
        """Returns the words that were sent, and that make a clause negative: "not", "nobody", "no seats"."""
        return [self.nodes[index] for index in denials(self.sent, head.place, self.vocabulary.negative)]

    def holds_question_word(self, phrase: Node) -> bool:
        return phrase.place in self._asking

    def question_phrase(self, head: Node) -> Node | None:
        """Returns the head, or the phrase of its clause or of its infinitives, that holds a question word."""
        if head.place not in self._asking:
            return None
        phrases = [self.nodes[phrase] for _, phrase in self._asking[head.place]]
        first = head if head in phrases else min(phrases, key=lambda at: _QUESTION_RANKS.get(at.relation, 0))
        return self.question_phrase(first) if first is not head and first.relation == "xcomp" else first

    def raise_question_phrase(self, head: Node) -> Node | None:
        """It opens the whole clause, so it must hang from its head: "what do you want to eat?"."""
        phrase = self.question_phrase(head)
        if phrase and (verb := phrase.head) and head not in (phrase, verb):
            if phrase.relation in ("obj", "iobj") and not verb.upos and "cop" not in verb.dependents:
                self.restate(verb, upos="VERB")  # Its object was what showed it.
            self.move(phrase, head)
        return phrase

    def predicate_words(self, head: Node) -> list[Node]:
        """Returns a predicate, and those of its words that may precede it. An added adverb is a degree."""
        degrees = [at for at in head.all("advmod") if at.place >= self.size and "Polarity" not in at.feats]
        return [head, *head.all("det", "case", "amod", "compound", "nummod"), *degrees]

    def add(self, name: str, head: Node | None) -> Node:
        """Adds the vocabulary's word of that name."""
        place = len(self.nodes)
        token = _make_token(Token, (self._first_id + place - self.size, *self.vocabulary.words[name][1:]))
        self.nodes.append(node := Node(token, place, head))
        self.edits += 1
        return node

    def add_first(self, name: str, head: Node, *after: str) -> Node:
        """Adds a word that opens the head's phrase, though dependents with some relations may precede it."""
        self.put_before(node := self.add(name, head), head.words(*after))
        return node

    def add_above(self, name: str, node: Node) -> Node:
        """Adds a word that takes the node's place and relation. The node gets the word's own relation."""
        above = self.add(name, None)
        if node.place in self._asking:
            self._asking[above.place] = self._asking[node.place]
        if node is self.root:
            self.root = above
        head, deprel = node.head, node.deprel
        self.move(node, above, above.deprel)
        self.move(above, head, deprel)
        return above

    def move(self, node: Node, head: Node | None, deprel: str = "") -> None:
        if node.head:
            siblings = node.head.dependents[node.relation]
            siblings.remove(node)
            if not siblings:
                del node.head.dependents[node.relation]
        node.token = node.token._replace(deprel=deprel or node.deprel)
        node.head, node.deprel, node.relation = head, node.token.deprel, base_relation(node.token.deprel)
        if head:
            head.dependents.setdefault(node.relation, []).append(node)
        self.edits += 1

    def restate(self, node: Node, drop: str = "", add: str = "", upos: str = "") -> None:
        """Takes the features named in `drop`, "A C", from a word, and gives it those in `add`, "A=b|C=d"."""
        feats, upos = _revised(node.feats.pairs, drop, add), upos or node.upos
        if feats.pairs != node.feats.pairs or upos != node.upos:
            id_, lemma, deprel, _, _, literal, xpos, hint = node.token
            node.token = _make_token(Token, (id_, lemma, deprel, upos, feats, literal, xpos, hint))
            node.feats, node.upos = feats, upos
            self.edits += 1

    def respell(self, node: Node, lemma: str) -> None:
        """For a form of the word that the tables know as a lemma of its own: "meilleur" for "bon"."""
        node.token, node.key, node.text = node.token._replace(lemma=lemma), lemma.lower(), lemma.lower()
        self.edits += 1

    def order(self, *nodes: Node | None) -> Node | None:
        """Puts these words in this order, unless the caller's constraints say otherwise. Gives the last."""
        previous = None
        for node in filter(None, nodes):
            if previous:
                self._pairs.append((previous.place, node.place))
            previous = node
        return previous

    def put_before(self, node: Node, others: Iterable[Node]) -> None:
        self._pairs += [(node.place, other.place) for other in others if other is not node]

    def put_after(self, node: Node, others: Iterable[Node]) -> None:
        self._pairs += [(other.place, node.place) for other in others if other is not node]

    def warn(self, code: str, node: Node, message: str) -> None:
        self._warnings.append(Notice(code, f"{quote(node.token.lemma)} {message}", node.token.id))

    def refuse(self, node: Node, message: str) -> NoReturn:
        """For a feature without which the sentence would say something untrue."""
        raise TreeOrderError(MISSING_WORD, f"{quote(node.token.lemma)} {message}", node.token.id)

    def added_ids(self) -> range:
        return range(self._first_id, self._first_id + len(self.nodes) - self.size)

    def finished(self) -> Tree:
        """Takes the nodes from their heads, so that no cycle waits for the garbage collector."""
        sent, nodes = self.sent, self.nodes
        # The tree that was sent is canonical, so a stable sort by relation keeps this one so.
        children: list[list[int]] = [[] for _ in nodes]
        for node in sorted(nodes, key=_deprel_of):
            if node.head is not None:
                children[node.head.place].append(node.place)
                node.head = None
        if not self.edits:
            return sent
        tokens, preferred = [*map(_token_of, nodes)], [*sent.preferences, *self._pairs]
        return assemble(tokens, self.root.place, children, sent.constraints, preferred)


@lru_cache(maxsize=2048)
def _revised(pairs: tuple[str, ...], drop: str, add: str) -> Features:
    stated = (pair.partition("=") for pair in pairs)
    kept = {name: value for name, _, value in stated if name not in drop.split()}
    return Features(kept | dict(split_features(add)))
