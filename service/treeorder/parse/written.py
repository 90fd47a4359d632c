"""A parsed sentence beside its text: the spaces between its words, its emoji, and CoNLL-U."""

from bisect import bisect_right
from collections.abc import Sequence

from treeorder.errors import TreeOrderError
from treeorder.parse import model
from treeorder.parse.atoms import emoji_spans
from treeorder.parse.model import ParsedSentence, ParsedWord
from treeorder.readers.conllu import Multiword, Row, Sentence
from treeorder.readers.request import read_request
from treeorder.tree.limits import DEFAULT_LIMITS
from treeorder.tree.model import Features

_FIXED_SPACES = ("\u00a0", "\u202f", "\u2009")


def space_between(text: str, end: int, start: int) -> str:
    """What parts two words once Markdown's marks are gone: one space, or nothing."""
    between = text[end:start]
    if between in _FIXED_SPACES:
        return between
    return " " if any(map(str.isspace, between)) else ""


def with_emoji(sentences: Sequence[ParsedSentence], text: str) -> list[ParsedSentence]:
    """The network reads no emoji. Here each joins the nearest sentence of its line, under the root."""
    words = [(word, number) for number, sentence in enumerate(sentences) for word in sentence.words]
    added: list[list[tuple[int, int]]] = [[] for _ in sentences]
    for start, end in emoji_spans(text) if words else ():
        before = bisect_right(words, start, key=lambda pair: pair[0].start) - 1
        if before >= 0 and start < words[before][0].end:
            continue
        leads = before < 0 or (before + 1 < len(words) and text.find("\n", words[before][0].end, start) >= 0)
        added[words[before + leads][1]].append((start, end))
    return [_with_symbols(s, text, spans) if spans else s for s, spans in zip(sentences, added, strict=True)]


def _with_symbols(sentence: ParsedSentence, text: str, spans: list[tuple[int, int]]) -> ParsedSentence:
    root = next(word.id for word in sentence.words if not word.head)
    symbols = [
        ParsedWord(
            -1, start, end, text[start:end], text[start:end], "SYM", Features({}), root, "discourse", 1.0
        )
        for start, end in spans
    ]
    words = sorted([*sentence.words, *symbols], key=lambda word: word.start)
    ids = {0: 0} | {word.id: at for at, word in enumerate(words, 1)}
    for at, word in enumerate(words):
        fused = word.multiword
        fused = fused and fused._replace(first=ids[fused.first], last=ids[fused.last])
        words[at] = word._replace(id=at + 1, head=ids[word.head], multiword=fused)
    return ParsedSentence(tuple(words))


def as_conllu(sentence: ParsedSentence, text: str, line: int = 0) -> Sentence:
    """A slot has no lemma, so that it comes out as it is written."""
    rows, multiwords, written = [], [], []
    for word, following in zip(sentence.words, [*sentence.words[1:], None], strict=True):
        fused, misc = word.multiword, "_"
        if not fused or word.id == fused.last:
            space = space_between(text, word.end, following.start) if following else " "
            written += [text[(fused or word).start : word.end], space]
            misc = "_" if space else "SpaceAfter=No"
        if fused and word.id == fused.last:
            multiwords.append(Multiword(fused.first, fused.last, text[fused.start : fused.end], misc))
        form = word.form if fused else text[word.start : word.end]
        lemma, feats = word.lemma if word.slot is None else "_", "|".join(word.feats.pairs) or "_"
        misc = "_" if fused else misc
        rows.append(Row(word.id, form, lemma, word.upos, "_", feats, word.head, word.deprel, misc, line))
    return Sentence(rows, multiwords, "".join(written[:-1]), line)


def from_conllu(sentence: Sentence, language: str) -> tuple[ParsedSentence, str]:
    """Returns the checked tree, with today's labels, and the text that its words and spaces make."""
    tree = read_request({"tokens": sentence.tokens()}, language=language).tree
    depths = [1]
    for head in tree.heads[1:]:
        depths.append(depths[head] + 1)
    if depths[-1] > DEFAULT_LIMITS.depth:
        raise TreeOrderError("too_deep", f"brackets may be nested only {DEFAULT_LIMITS.depth} levels deep")
    ids = {row.id: id_ for id_, row in enumerate(sentence.rows, 1)}
    heads = [0 if head < 0 else ids[tree.tokens[head].id] for head in tree.heads]
    read = {token.id: (token, head) for token, head in zip(tree.tokens, heads, strict=True)}
    text, words = "", []
    for written, rows in sentence.written_tokens():
        start, end = len(text), len(text) + len(written.form)
        first, last = ids[rows[0].id], ids[rows[-1].id]
        fused = model.Multiword(first, last, written.form, start, end) if first < last else None
        text += written.form + " " * ("SpaceAfter=No" not in written.misc)
        for row in rows:
            token, head = read[row.id]
            lemma = token.lemma if token.literal is None else "_"
            labels = lemma, token.upos, token.feats, head, token.deprel
            words.append(ParsedWord(ids[row.id], start, end, row.form, *labels, 1.0, fused))
    return ParsedSentence(tuple(words)), text.rstrip(" ")
