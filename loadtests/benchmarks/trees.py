"""Trees, in Python: linearize, realize, and their options."""

import random
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from statistics import fmean, median

from benchmarks import peers
from benchmarks.inputs import PARSED_LANGUAGES, Body, Inputs, bodies, realizer
from benchmarks.table import Figures, Row, faster, under, within
from benchmarks.timing import calls, means, race
from treeorder import Realizer, TreeOrderError
from treeorder.bundle import find_bundles
from treeorder.readers.request import read_request
from treeorder.tree.model import Tree
from treeorder_export.stripping import stripped_request
from treeorder_export.treebank import TREEBANK_LIMITS

_BATCH = 256
_PAPER_ROWS = {
    "linearize, with hints": faster(7),
    "linearize, no hints": faster(7),
    "realize, with hints": None,
    "linearize_many, a tree": faster(10),
    "realize_many, a tree": None,
}
_HEADS: dict[str, Callable[[int], int]] = {
    "chain": lambda token: token - 1,
    "fan": lambda token: min(token - 1, 1),
    "balanced tree": lambda token: token // 2,
}
_COMPLETION_CASES = Path(__file__).parents[2] / "tests" / "complete"


def rows(inputs: Inputs) -> Iterator[Row]:
    for number, (name, target) in enumerate(_PAPER_ROWS.items()):
        yield Row(name, "OR-Tools alone", partial(_beside_routing, inputs, number), target)
    yield Row("realize, a short reply", "pyrealb", partial(_short_replies, inputs), within(1))
    for shape in _HEADS:
        yield Row(
            f"linearize, a word in a {shape} of 512", "in a tree of 12", partial(_large, shape), unit="µs"
        )
    for language in sorted(find_bundles().keys() - {"en"}):
        target = within(1.6) if language in ("de", "ru") else None
        yield Row(f"realize, a word, {language}", "English", partial(_a_word, inputs, language), target, "µs")
    for language in PARSED_LANGUAGES:
        for name, read in (("short trees", _completion_cases), ("treebank", _stripped_trees)):
            measure = partial(_completion, read, inputs, language)
            yield Row(f"complete, {name}, {language}", "the completed tree", measure, within(1.15))
    yield Row("n_best of 5", "without", partial(_alternatives, inputs))
    yield Row("rerank, 30 words, median", "without", partial(_rerank, inputs, median), under(10))
    yield Row("rerank, 30 words, slowest", "without", partial(_rerank, inputs, max), under(25))
    yield Row("realize with the cache, Zipf's law", "without", partial(_cached, inputs))


def _beside_routing(inputs: Inputs, row: int) -> Figures:
    *ours, yardstick = _paper_times(inputs)
    return ours[row], yardstick


@cache
def _paper_times(inputs: Inputs) -> list[float]:
    """Returns the milliseconds a tree for `_PAPER_ROWS`, and then for a routing model a subtree."""
    references, english, costs = inputs.paper(2000), realizer("en"), random.Random(0)
    problems = [
        [
            [[costs.randrange(10_000) for _ in range(size)] for _ in range(size)]
            for size in (len(dependents) + 2 for dependents in reference.tree.children if dependents)
        ]
        for reference in references
    ]
    hinted = bodies(references, hints=True)
    batches = [hinted[start : start + _BATCH] for start in range(0, len(hinted), _BATCH)]
    english.realize_many(hinted)  # A server that has run for a while knows the common words and labels.
    times = race(
        calls(english.linearize, hinted),
        calls(english.linearize, bodies(references)),
        calls(english.realize, hinted),
        calls(english.linearize_many, batches),
        calls(english.realize_many, batches),
        calls(peers.route, problems),
    )
    return [sum(each) / len(references) for each in times]


def _short_replies(inputs: Inputs) -> Figures:
    realize, replies = realizer("en").realize, peers.REPLIES * inputs.scaled(200)
    for tree, peer in peers.REPLIES:
        if realize({"tree": tree}).text != peer().strip():
            raise ValueError(f"only pyrealb says {peer()!r}")
    return means(
        calls(realize, ({"tree": tree} for tree, _ in replies)), [peer for _, peer in replies], warm=50
    )


def _large(shape: str) -> Figures:
    large, small = [_shaped(shape, 512)] * 10, [_shaped("balanced tree", 12)] * 200
    large_ms, small_ms = means(*(calls(realizer("en").linearize, each) for each in (large, small)), warm=1)
    return 1000 * large_ms / 512, 1000 * small_ms / 12


def _shaped(shape: str, size: int) -> Body:
    nouns = ("seat", "ticket", "train", "room", "price", "day", "city")
    tokens = [
        {"id": id_, "lemma": nouns[id_ % len(nouns)], "head": _HEADS[shape](id_), "deprel": "nmod"}
        for id_ in range(1, size + 1)
    ]
    return {"tokens": tokens}


def _a_word(inputs: Inputs, language: str) -> Figures:
    times = _word_times(inputs, tuple(sorted(find_bundles())))
    return times[language], times["en"]


@cache
def _word_times(inputs: Inputs, languages: tuple[str, ...]) -> dict[str, float]:
    """Each sentence is new to its model, so that no cache of guessed forms has seen it."""
    samples = [inputs.treebank(language, 400) for language in languages]
    contenders = []
    for language, sample in zip(languages, samples, strict=True):
        fresh = Realizer.load(language, limits=TREEBANK_LIMITS)
        fresh.warm_up()
        fresh.realize_many(bodies(inputs.conversation(language, 20)))
        contenders.append(calls(fresh.realize, bodies(sample)))
    return {
        language: 1000 * sum(times) / sum(len(reference.order) for reference in sample)
        for language, sample, times in zip(languages, samples, race(*contenders), strict=True)
    }


def _completion_cases(inputs: Inputs, language: str) -> list[Body]:
    lines = (_COMPLETION_CASES / f"{language}.txt").read_text(encoding="utf-8").splitlines()
    return [{"tree": line.partition(" => ")[0]} for line in lines if line.startswith("[")] * inputs.scaled(3)


def _stripped_trees(inputs: Inputs, language: str) -> list[Body]:
    vocabulary = realizer(language).completer.vocabulary
    return [stripped_request(each, vocabulary, hints=False) for each in inputs.treebank(language, 200)]


def _completion(read: Callable[[Inputs, str], list[Body]], inputs: Inputs, language: str) -> Figures:
    """Both sides get flat tokens."""
    model, bare, completed = realizer(language), [], []
    if model.completer.vocabulary is None:
        raise LookupError(f"{language} has no completion")
    for body in read(inputs, language):
        request = read_request(body, TREEBANK_LIMITS, language)
        try:
            pair = _flat(request.tree) | {"complete": True}, _flat(model.completer.complete(request).tree)
            if len({model.realize(each).text for each in pair}) == 1:
                bare.append(pair[0])
                completed.append(pair[1])
        except TreeOrderError:
            continue
    # In the same order, the second side would find the words that the first has just looked up.
    return means(calls(model.realize, bare), calls(model.realize, completed[::-1]), warm=0)


def _flat(tree: Tree) -> Body:
    tokens = [
        {"id": token.id, "head": tree.tokens[head].id if head >= 0 else 0, "deprel": token.deprel}
        | {"lemma": token.lemma, "feats": "|".join(token.feats.pairs)}
        | ({"upos": token.upos} if token.upos else {})
        | ({"literal": token.literal} if token.literal else {})
        for token, head in zip(tree.tokens, tree.heads, strict=True)
    ]
    return {"tokens": tokens}


def _alternatives(inputs: Inputs) -> Figures:
    references, realize = inputs.paper(300), realizer("en").realize
    return means(calls(realize, bodies(references, n_best=5)), calls(realize, bodies(references)))


def _rerank(inputs: Inputs, summary: Callable[[list[float]], float]) -> Figures:
    reranked, plain = _rerank_times(inputs)
    return summary(reranked), summary(plain)


@cache
def _rerank_times(inputs: Inputs) -> list[list[float]]:
    """Returns each sentence's least time in three rounds, with `rerank` and without."""
    references = [reference for reference in inputs.paper(2000) if 28 <= len(reference.order) <= 32]
    sides = [calls(realizer("en").realize, bodies(references, rerank=flag)) for flag in (True, False)]
    rounds = [race(*sides) for _ in range(3)]
    return [list(map(min, *times)) for times in zip(*rounds, strict=True)]


def _cached(inputs: Inputs) -> Figures:
    """The nth sentence is drawn with the weight 1/n."""
    trees = bodies(inputs.conversation("en", 2000))
    weights = [1 / rank for rank in range(1, len(trees) + 1)]
    stream = random.Random(0).choices(trees, weights, k=inputs.scaled(4000))
    caching, plain = Realizer.load("en", cache_size=1024), realizer("en")
    with_cache, without = map(fmean, race(calls(caching.realize, stream), calls(plain.realize, stream)))
    return with_cache, without
