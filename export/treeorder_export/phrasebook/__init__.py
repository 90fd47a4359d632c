"""Questions, requests and short replies, which treebanks of news lack, from a TOML file of patterns.

A pattern lists a node's word and its dependents in order: `(det el/DET) $NOUN/Number=Sing`. A word is
`lemma/TAG/features`, and `$TAG` draws a lemma from a treebank. `{name}` is one of that rule's patterns, and
`{name?}` is often nothing; a pattern that starts with `3*` is three times as likely. `(>obj ...)` depends on
the `xcomp` beside it. The trees teach order alone: their words are not inflected, and make no sense.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from treeorder.errors import TreeOrderError
from treeorder.order.precedence import positions
from treeorder.readers.conllu import Row, write_sentence
from treeorder_export.recipe import read_toml
from treeorder_export.treebank import Reference

PHRASEBOOKS = Path(__file__).parent
_RULE = re.compile(r"\{(\w+)(\?)?\}")
_ITEM = re.compile(r"\([>\w:]+|\)|[^\s()]+")
_WEIGHT = re.compile(r"(?:(\d+)\*\s*)?(.*)", re.DOTALL)
_OPTIONAL = 0.3
_LEMMAS_A_TAG = 1200


@dataclass(eq=False)
class _Node:
    relation: str
    head: "_Node | None"
    word: str = ""


def generate(language: str, count: int, seed: int, treebank: Sequence[Reference] = ()) -> Iterator[str]:
    """Yields `count` CoNLL-U sentences, with content words from `treebank`."""
    if not (PHRASEBOOKS / f"{language}.toml").is_file():
        raise TreeOrderError("bad_recipe", f"no phrasebook generates trees for the language {language}")
    rules = {
        name: [text for pattern in patterns for text in _by_weight(pattern)]
        for name, patterns in read_toml(str(PHRASEBOOKS / f"{language}.toml"), PHRASEBOOKS).items()
    }
    draw, lemmas = random.Random(seed), _content_words(treebank)
    for _ in range(count):
        yield _write(_read(_expand("{sentence}", rules, draw)), lemmas, draw)


def _by_weight(pattern: str) -> list[str]:
    weight, text = _WEIGHT.findall(pattern)[0]
    return [text] * int(weight or 1)


def _content_words(treebank: Sequence[Reference]) -> dict[str, list[str]]:
    """Plain verbs, nouns and names, and the adjectives that mostly follow their noun."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for reference in treebank:
        place = positions(reference.order)
        for index, (token, head) in enumerate(zip(reference.tree.tokens, reference.tree.heads, strict=True)):
            if token.lemma.isalpha():
                is_early = token.deprel == "amod" and place[index] < place[head]
                votes[token.upos][token.lemma] += -3 if is_early else 1
    return {
        tag: [w for w, count in seen.most_common(_LEMMAS_A_TAG) if count > 0] for tag, seen in votes.items()
    }


def _expand(pattern: str, rules: Mapping[str, list[str]], draw: random.Random) -> str:
    def choose(match: re.Match[str]) -> str:
        if match[2] and draw.random() > _OPTIONAL:
            return ""
        return _expand(draw.choice(rules[match[1]]), rules, draw)

    return _RULE.sub(choose, pattern)


def _read(written: str) -> list[_Node]:
    """The nodes in the order of their words."""
    nodes, open_nodes = [], [_Node("root", None)]
    for item in _ITEM.findall(written):
        if item == ")":
            open_nodes.pop()
        elif item[0] == "(":
            open_nodes.append(_Node(item[1:], open_nodes[-1]))
        else:
            open_nodes[-1].word = item
            nodes.append(open_nodes[-1])
    for node in nodes:
        if node.relation[0] == ">":
            node.relation = node.relation[1:]
            node.head = next((n for n in nodes if n.head is node.head and n.relation == "xcomp"), node.head)
    return nodes


def _write(nodes: list[_Node], lemmas: Mapping[str, list[str]], draw: random.Random) -> str:
    ids: dict[_Node | None, int] = {None: 0} | {node: number for number, node in enumerate(nodes, 1)}
    rows = []
    for node in nodes:
        if node.word[0] == "$":
            tag, _, feats = node.word[1:].partition("/")
            if not lemmas.get(tag):
                raise TreeOrderError("bad_recipe", f"the first source has no {tag} to generate trees with")
            lemma = draw.choice(lemmas[tag])
        else:
            lemma, tag, feats = [*node.word.split("/"), ""][:3]
        feats = "|".join(sorted(filter(None, feats.split("|")))) or "_"
        rows.append(Row(ids[node], lemma, lemma, tag, "_", feats, ids[node.head], node.relation))
    return write_sentence(rows)
