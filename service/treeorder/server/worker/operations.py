"""The work that runs inside a worker. A route names one of `OPERATIONS`."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import orjson

from treeorder.errors import TreeOrderError
from treeorder.realizer import Realizer
from treeorder.result import Result
from treeorder.server.playground.filling import fill_typed
from treeorder.server.playground.reading import read_typed
from treeorder.server.wire import Answer
from treeorder.server.worker.engine import Engine
from treeorder.server.worker.rasa import answer_turn
from treeorder.templates.answering import RichResult


class Call(NamedTuple):
    body: Any  # Parsed JSON, not yet checked.
    started: float  # The time.monotonic() from which the time limit counts.
    params: dict[str, str]  # From the route's path.


def answer_with(result: Result, content: dict[str, Any] | None = None) -> Answer:
    body = orjson.dumps(content or result.to_dict())
    tokens = len(result.order)
    # A sentence template has no order to remember.
    cached = result.cached if "solve" in result.stages or result.cached else None
    return Answer(body, 200, None, result.fallback, result.model, tokens, result.stages, cached)


def linearize(engine: Engine, call: Call) -> Answer:
    return answer_with(engine.prepare(call.body).linearize(call.body, started=call.started))


def realize(engine: Engine, call: Call) -> Answer:
    return answer_with(engine.prepare(call.body).realize(call.body, started=call.started))


def as_forests(
    many: Callable[..., list[Result | TreeOrderError]], engine: Engine, calls: list[Call]
) -> list[Answer]:
    """`many` is a realizer's method for several trees. It is called once for each language."""
    outcomes: dict[int, Result | TreeOrderError] = {}
    forests: defaultdict[Realizer, list[int]] = defaultdict(list)
    for number, call in enumerate(calls):
        try:
            forests[engine.prepare(call.body)].append(number)
        except TreeOrderError as error:
            outcomes[number] = error
    for realizer, numbers in forests.items():
        bodies, started = [calls[n].body for n in numbers], [calls[n].started for n in numbers]
        outcomes.update(zip(numbers, many(realizer, bodies, started=started), strict=True))
    return [
        Answer.of_error(outcome) if isinstance(outcome, TreeOrderError) else answer_with(outcome)
        for _, outcome in sorted(outcomes.items())
    ]


def template(engine: Engine, call: Call) -> Answer:
    if engine.templates is None:
        raise TreeOrderError("not_found", "this server has no templates; start it with --templates FILE")
    body = {} if call.body is None else call.body
    engine.limit_time(body)
    return answer_with(engine.templates.realize(call.params["name"], body, started=call.started))


def rasa(engine: Engine, call: Call) -> Answer:
    options: dict[str, Any] = {}
    engine.limit_time(options)
    language = engine.settings.rasa_language or ""
    result = answer_turn(engine.templates, call.body, language, options, call.started)
    if result is None:
        return Answer(b'{"text":""}')
    fields = result.fields if isinstance(result, RichResult) else {}
    return answer_with(result, {"text": result.text, **fields})


def parse(engine: Engine, call: Call) -> Answer:
    return Answer(orjson.dumps(engine.realizer_for(call.body).parse(call.body)))


def for_playground(work: Callable[..., dict[str, Any]], engine: Engine, call: Call) -> Answer:
    try:
        return Answer(orjson.dumps(work(call.body, engine.realizer_for, engine.settings.limits)))
    except orjson.JSONEncodeError:  # An ignored key, such as misc, may hold anything.
        raise TreeOrderError("too_deep", "the request is nested too deeply") from None


OPERATIONS: dict[str, Callable[[Engine, Call], Answer]] = {
    "linearize": linearize,
    "realize": realize,
    "template": template,
    "rasa": rasa,
    "parse": parse,
    "read": partial(for_playground, read_typed),
    "fill": partial(for_playground, fill_typed),
}
# These do all the jobs of a hop in one run of the models.
FOREST_OPERATIONS: dict[str, Callable[[Engine, list[Call]], list[Answer]]] = {
    "linearize": partial(as_forests, Realizer.linearize_many),
    "realize": partial(as_forests, Realizer.realize_many),
}
