"""The work that runs inside a worker. A route names one of `OPERATIONS`."""

import contextlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from time import monotonic
from typing import Any

import orjson

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.json_body import parse_json
from treeorder.realizer import Realizer
from treeorder.result import Result
from treeorder.server.playground.filling import fill_typed
from treeorder.server.playground.reading import read_typed
from treeorder.server.wire import Answer
from treeorder.server.worker.engine import Engine
from treeorder.templates.rasa.turn import read_turn


@dataclass
class Call:
    data: bytes
    started: float  # The time.monotonic() from which the time limit counts.
    params: dict[str, str]  # From the route's path.

    @cached_property
    def body(self) -> Any:
        """Parsed JSON, not yet checked."""
        return parse_json(self.data)


def answer_with(result: Result, content: dict[str, Any] | None = None) -> Answer:
    body = orjson.dumps(content or result.to_dict())
    tokens = len(result.order)
    # A sentence template has no order to remember.
    cached = result.cached if "solve" in result.stages or result.cached else None
    return Answer(body, 200, None, result.fallback, result.model, tokens, None, result.stages, cached)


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


def fill(engine: Engine, call: Call) -> Answer:
    engine.limit_time(call.body)
    return answer_with(engine.filler.fill(call.body, started=call.started))


def split(engine: Engine, call: Call) -> Answer:
    """A batch's items, each on a line. The line is empty for one that is too deep to write."""
    items = call.body.get("requests") if isinstance(call.body, dict) else None
    if not isinstance(items, list):
        raise TreeOrderError("bad_request", 'a batch must be an object such as {"requests": [...]}')
    for key in call.body.keys() - {"requests"}:
        message = f"the batch has the unknown key {quote(key)}; options go in each of its requests"
        raise TreeOrderError("unknown_key", message)
    if len(items) > (most := engine.setup.max_batch):
        raise TreeOrderError("too_many_trees", f"the batch has {len(items)} trees; the limit is {most}")
    lines = bytearray()
    for item in items:
        with contextlib.suppress(orjson.JSONEncodeError):  # orjson reads deeper nesting than it writes.
            lines += orjson.dumps(item)
        lines += b"\n"
    return Answer(bytes(lines))


def rasa(engine: Engine, call: Call) -> Answer:
    setup, began = engine.setup, monotonic()
    turn = read_turn(call.data)
    # Or a long conversation would spend its time limit on being read.
    started = call.started + monotonic() - began
    options = {"time_limit_ms": setup.default_time_limit_ms}
    result = None
    try:
        if engine.templates is None:
            turn.check_optional()
        else:
            result = engine.templates.answer_turn(turn, setup.files.rasa_language, options, started)
    except TreeOrderError as error:
        return Answer.of_error(error)._replace(language=turn.setting("language"))
    if result is None:
        return Answer(b'{"text":""}')
    return answer_with(result, {"text": result.text, **result.fields})


def parse(engine: Engine, call: Call) -> Answer:
    return Answer(orjson.dumps(engine.realizers.for_request(call.body).parse(call.body)))


def playground_fill(engine: Engine, call: Call) -> Answer:
    return Answer(orjson.dumps(fill_typed(call.body, engine.realizers, engine.filler)))


def playground_read(engine: Engine, call: Call) -> Answer:
    try:
        return Answer(orjson.dumps(read_typed(call.body, engine.realizers)))
    except orjson.JSONEncodeError:  # An ignored key, such as misc, may hold anything.
        raise TreeOrderError("too_deep", "the request is nested too deeply") from None


OPERATIONS: dict[str, Callable[[Engine, Call], Answer]] = {
    each.__name__: each
    for each in (linearize, realize, template, fill, split, rasa, parse, playground_read, playground_fill)
}
# These do all the jobs of an assignment in one run of the models.
FOREST_OPERATIONS: dict[str, Callable[[Engine, list[Call]], list[Answer]]] = {
    "linearize": partial(as_forests, Realizer.linearize_many),
    "realize": partial(as_forests, Realizer.realize_many),
}
