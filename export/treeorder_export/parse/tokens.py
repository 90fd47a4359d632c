"""Learns a treebank's tokenising: which atoms join, and which tokens stand for several words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treeorder.parse.atoms import read_atoms
from treeorder.parse.cues import STEM, Fusion, Fusions, Window, fusion_cues, gap_cues, gaps
from treeorder.parse.features import feature_key, plain
from treeorder.parse.model import Text
from treeorder.parse.tokeniser import Tokeniser
from treeorder.readers.conllu import Sentence
from treeorder_export.privacy import is_personal

_MOST_SENTENCES = 12_000  # of one source
_FEWEST_STEMS = _SHORTEST_STEM = 3
_LEAST_SHARE = 0.04  # A rarer fusion is a slip, such as "your" for "you're".
_MOST_OPENERS = 200
_CUES = 2**17
_STEPS = 80

Fused = tuple[str, tuple[str, ...]]  # a token and its words, in plain letters


class Written(NamedTuple):
    """A treebank's token."""

    form: str
    words: tuple[str, ...]
    space_after: bool


def written_tokens(sentence: Sentence) -> list[Written]:
    return [
        Written(token.form, tuple(row.form for row in rows), "SpaceAfter=No" not in token.misc)
        for token, rows in sentence.written_tokens()
    ]


def text_of(tokens: Sequence[Written]) -> str:
    return "".join(token.form + " " * token.space_after for token in tokens)


def learn_tokeniser(treebanks: Sequence[Sequence[Sentence]]) -> Tokeniser:
    joins: Counter[tuple[Window, bool]] = Counter()
    lines = []
    for sentences in treebanks:
        # In twos, so that a full stop is seen both before a sentence and at the end of a text.
        for at in range(0, min(len(sentences), _MOST_SENTENCES), 2):
            tokens = [token for sentence in sentences[at : at + 2] for token in written_tokens(sentence)]
            lines.append(_read_line(tokens, joins))
    fusion_of = _fusions([token for line in lines for token in line])
    fusions = sorted(set(fusion_of.values()))
    questions = [
        [(gap_cues(window), joined, count) for (window, joined), count in joins.items()],
        [(fusion_cues(*case), fused, count) for (case, fused), count in _cases(lines, fusion_of).items()],
    ]
    return Tokeniser(_fit([question for question in questions if question]), fusions, _openers(treebanks))


def _openers(treebanks: Sequence[Sequence[Sentence]]) -> list[str]:
    firsts: Counter[str] = Counter()
    others: Counter[str] = Counter()
    for sentence in chain.from_iterable(treebanks):
        tokens = written_tokens(sentence)
        firsts[tokens[0].form] += 1
        others.update(token.form for before, token in pairwise(tokens) if before.form.isalnum())
    return [
        form
        for form, count in firsts.most_common(_MOST_OPENERS)
        if len(form) > 1
        and form[0].isupper()
        and 10 * others[form] < count
        and others[form.lower()] > others[form]
    ]


def _read_line(tokens: Sequence[Written], joins: Counter[tuple[Window, bool]]) -> list[Written]:
    """Counts the line's gaps into `joins`. Tokens that meet inside an atom come back as one, fused."""
    atoms = list(read_atoms(Text(text_of(tokens))))
    inside = {at for atom in atoms for at in range(atom.start + 1, atom.end)}
    line: list[Written] = []
    starts, start = set(), 0
    for token in tokens:
        starts.add(start)
        if start in inside:
            line[-1] = Written(line[-1].form + token.form, line[-1].words + token.words, token.space_after)
        else:
            line.append(token)
        start += len(token.form) + token.space_after
    joins.update((window, atoms[at].start not in starts) for at, window in gaps(atoms))
    return line


def _fused(token: Written) -> Fused:
    return plain(token.form), tuple(map(plain, token.words))


def _fusions(tokens: Sequence[Written]) -> dict[Fused, Fusion]:
    """A pattern around a stem where several stems show it, as for "n't"; else the token itself, as "du"."""
    counts = Counter(_fused(token) for token in tokens if len(token.words) > 1)
    uses = Counter(plain(token.form) for token in tokens)
    spread = Counter(word for _, words in counts for word in words)
    patterns = defaultdict(list)
    for form, words in counts:
        at = min(range(len(words)), key=lambda at: (spread[words[at]], -len(words[at])))
        if "".join(words).replace("-", "") == form.replace("-", ""):
            before, found, after = form.partition(words[at]) if at == 0 else form.rpartition(words[at])
            if found:
                patterns[Fusion(before, after, (*words[:at], STEM, *words[at + 1 :]))].append((form, words))
    fusion_of = {
        (form, words): Fusion("", form, words)
        for (form, words), count in counts.items()
        if _is_usual(form, words, count, uses[form])
    }
    stemmed = Fusions(patterns)
    fitting = Counter(fusion for form in uses for fusion in stemmed.fitting(form))
    for fusion, fused in patterns.items():
        stems = sum(sum(map(str.isalpha, fusion.stem(form))) >= _SHORTEST_STEM for form, _ in fused)
        if stems >= max(_FEWEST_STEMS, _LEAST_SHARE * fitting[fusion]):
            fusion_of |= dict.fromkeys(fused, fusion)
    return {token: fusion for token, fusion in fusion_of.items() if not is_personal(token[0])}


def _is_usual(form: str, words: tuple[str, ...], count: int, uses: int) -> bool:
    """A token that is merely cut in two may be a writer's slip ("shops" for "shop's"), so more is asked."""
    if "".join(words) == form:
        return count >= max(4, 0.9 * uses)
    return count > max(1, _LEAST_SHARE * uses)


def _cases(
    lines: Sequence[Sequence[Written]], fusion_of: dict[Fused, Fusion]
) -> Counter[tuple[tuple[Fusion, str, str, str], bool]]:
    fusions = Fusions(sorted(set(fusion_of.values())))
    fitting = {form: fusions.fitting(form) for form in {token.form for line in lines for token in line}}
    ever_fused = {form for form, _ in fusion_of}

    def cases(line: Sequence[Written]) -> Iterator[tuple[tuple[Fusion, str, str, str], bool]]:
        forms = ["", *(token.form for token in line), ""]
        for at, token in enumerate(line):
            for fusion in fitting[token.form]:
                fused = _fused(token)
                # One context is enough for a word that is never fused, and most words are such.
                first = contexts.setdefault(token.form, (forms[at], forms[at + 2]))
                previous, following = (forms[at], forms[at + 2]) if fused[0] in ever_fused else first
                yield (fusion, previous, token.form, following), fusion_of.get(fused) == fusion

    contexts: dict[str, tuple[str, str]] = {}
    return Counter(case for line in lines for case in cases(line))


def _fit(questions: Sequence[Sequence[tuple[list[str], bool, int]]]) -> NDArray[np.int8]:
    """Logistic regression by RMSProp. Each case is its cues, its answer and how often it was seen."""
    weights, squares = np.zeros(_CUES), np.zeros(_CUES)
    tables = [
        (
            np.array([[feature_key(cue) % _CUES for cue in cues] for cues, _, _ in cases]),  # [cases, cues]
            np.array([answer for _, answer, _ in cases]),
            np.sqrt([count for _, _, count in cases]),
        )
        for cases in questions
    ]
    for _ in range(_STEPS):
        gradient = 0.1 * weights
        for cues, answers, importance in tables:
            errors = ((1 + np.tanh(weights[cues].sum(1) / 2)) / 2 - answers) * importance
            gradient += np.bincount(cues.ravel(), errors.repeat(cues.shape[1]), _CUES)
        squares = 0.9 * squares + gradient**2
        weights -= 0.3 * gradient / np.sqrt(squares + 4)
    return np.asarray(np.round(weights * 127 / max(np.abs(weights).max(), 1e-9)), np.int8)
