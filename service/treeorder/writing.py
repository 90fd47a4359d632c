"""The last stage: an ordered tree as words, and the result that holds them."""

from collections.abc import Callable, Mapping, Sequence

from treeorder.errors import Notice, TreeOrderError
from treeorder.order.task import Task
from treeorder.result import Candidate, Result, Word
from treeorder.tree.request import Request
from treeorder.words.confidence import discount
from treeorder.words.writer import WordEdit, Writer

# All the alternatives together. Writing a huge text 20 times over would stall a worker.
_ALTERNATIVES_CHARACTERS = 200_000

Written = tuple[str, list[Word], list[Notice]]
Write = Callable[[Request, Sequence[int]], Written]


def lemmas(request: Request, order: Sequence[int]) -> Written:
    tokens, texts, words, start = request.tree.tokens, [], [], 0
    for index in order:
        token = tokens[index]
        texts.append(lemma := token.literal or token.lemma)
        end = start + len(lemma)
        words.append(Word(token.id, lemma, start, end))
        start = end + 1
    return " ".join(texts), words, []


def inflected(
    writer: Writer, request: Request, order: Sequence[int], edit: WordEdit | None = None
) -> Written:
    tree, options = request.tree, request.options
    surface = writer.write(tree, order, options.contractions, options.genders, edit)
    if surface.refusals:
        refusal = surface.refusals[0]
        raise TreeOrderError(refusal.code, refusal.message, refusal.token)
    placed = zip(order, surface.words, surface.spans, strict=True)
    words = [Word(tree.tokens[index].id, form, start, end) for index, form, (start, end) in placed]
    return surface.text, words, surface.warnings


def result_of(task: Task, write: Write, model: str, word_chances: Mapping[str, float]) -> Result:
    """Writes each of the task's orders. A doubtful word lowers the confidence by its `word_chances`."""
    request, watch = task.request, task.watch
    order, confidence = task.orders[0]
    text, words, warnings = write(request, order)
    if warnings:
        confidence = discount(confidence, warnings, word_chances)

    alternatives, texts = [], {text}
    for other, chance in task.orders[1 : 1 + _ALTERNATIVES_CHARACTERS // (len(text) + 1)]:
        other_text, tokens, doubts = write(request, other)
        if other_text not in texts:
            texts.add(other_text)
            chance = discount(chance, doubts, word_chances)
            alternatives.append(Candidate([word.id for word in tokens], other_text, tokens, chance))
    watch.lap("words")

    elapsed_ms, limit = 1000 * watch.elapsed(), request.options.time_limit_ms
    if limit is not None and elapsed_ms > limit and request.options.strict:
        raise TreeOrderError("timeout", f"the answer took longer than time_limit_ms, {limit:g}")
    return Result(
        [word.id for word in words],
        text,
        words,
        confidence,
        alternatives,
        task.fallback,
        [[request.tree.tokens[index].id for index in pair] for pair in task.violated],
        request.warnings + warnings,
        model,
        round(elapsed_ms * 1000) / 1000,  # several times faster than rounding to 3 places
        watch.stages,
        added=list(request.added),
        cached=task.cached,
    )
