"""The routes whose work runs in a worker. Each names one of `worker/operations.py`, and asks the pool."""

from functools import partial
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Body
from fastapi.openapi.models import Example

from treeorder.parse.schema import ParseBody, ParseReply
from treeorder.server.http import schemas
from treeorder.server.http.api_key import key_schemes
from treeorder.server.http.batch import answer_batch
from treeorder.server.http.exchange import Refused, Reply
from treeorder.server.http.upload import Upload, UploadRoute, shaped_as
from treeorder.server.queue.job import LONG_BYTES, Submission, weigh
from treeorder.server.settings import Settings
from treeorder.server.wire import Answer
from treeorder.templates.rasa.fallback import fallback_sentence
from treeorder.templates.rasa.turn import language_in
from treeorder.templates.schema import FillRequest, TemplateRequest
from treeorder.tree.schema import RequestBody


def _examples(**values: Any) -> Any:
    return Body(openapi_examples={name: Example(value=value) for name, value in values.items()})


_FLAT = {
    "tokens": [
        {"id": 1, "lemma": "bark", "upos": "VERB", "feats": "Tense=Past", "head": 0, "deprel": "root"},
        {"id": 2, "lemma": "the", "upos": "DET", "head": 3, "deprel": "det"},
        {"id": 3, "lemma": "dog", "upos": "NOUN", "feats": "Number=Plur", "head": 1, "deprel": "nsubj"},
    ]
}
_BRACKETS = {"tree": '[root leave [nsubj flight [det the]] [obl "Gate B12" [case from]] [punct .]]'}
_SLOTS = {"slots": {"count": 3}}
Tree = Annotated[Upload, shaped_as(RequestBody), _examples(tokens=_FLAT, brackets=_BRACKETS)]
Batch = Annotated[Upload, shaped_as(schemas.BatchRequest), _examples(trees={"requests": [_FLAT, _BRACKETS]})]
Text = Annotated[Upload, shaped_as(ParseBody), _examples(text={"text": "Your flight leaves from gate 12."})]
Slots = Annotated[Upload, shaped_as(TemplateRequest), _examples(utter_inbox=_SLOTS)]
Inline = Annotated[
    Upload, shaped_as(FillRequest), _examples(inbox={"text": "You have {count} new messages.", **_SLOTS})
]
Turn = Annotated[
    Upload,
    shaped_as(schemas.RasaRequest),
    _examples(utter_inbox={"response": "utter_inbox", "tracker": _SLOTS}),
]
Typed = Annotated[Upload, shaped_as(dict), Body()]

_ERRORS = schemas.errors(
    {
        400: "The body is not JSON.",
        401: "The server has an API key, and this one is missing or wrong.",
        408: "The request took too long to arrive.",
        413: "Too many bytes, characters, tokens or trees.",
        415: "The body is compressed.",
        422: "A bad tree or option, or constraints that cannot be met under `strict`.",
        429: "Overloaded. Try again after `Retry-After` seconds.",
        503: "No worker is ready.",
        504: "Out of time.",
    }
)
_NO_TEMPLATE = schemas.errors({404: "No such template."})


async def ask(operation: str, upload: Upload, body: bytes, **params: str) -> Answer:
    """A worker's answer, or the pool's refusal."""
    exchange, pool = upload.exchange, upload.exchange.service.pool
    job = exchange.job or weigh(operation, body, exchange.service.settings)
    if refusal := pool.refusal(job):
        return refusal
    asked = Submission(operation, [job], job.lane, exchange.hung_up, exchange.request_id, exchange.arrived)
    asked.params = params
    (answer,) = await pool.submit(asked)
    return answer


def work_routes(settings: Settings) -> APIRouter:
    router = APIRouter(
        route_class=UploadRoute, tags=["sentences"], generate_unique_id_function=lambda route: route.name
    )
    post = partial(router.post, responses=_ERRORS, dependencies=key_schemes(settings.api_key))

    @post("/linearize", response_model=schemas.Sentence, summary="Put a tree's lemmas in order")
    async def linearize(tree: Tree) -> Reply:
        return Reply(await ask("linearize", tree, await tree.read()))

    @post("/realize", response_model=schemas.Sentence, summary="Turn a tree into a finished sentence")
    async def realize(tree: Tree) -> Reply:
        return Reply(await ask("realize", tree, await tree.read()))

    @post(
        "/templates/{name:path}",  # A name may have slashes, as Rasa's `utter_faq/hours` does.
        response_model=schemas.TemplateReply,
        responses=_ERRORS | _NO_TEMPLATE,
        summary="Fill one of the server's templates",
    )
    async def templates_name(name: str, slots: Slots) -> Reply:
        return Reply(await ask("template", slots, await slots.read() or b"{}", name=name))

    @post("/fill", response_model=schemas.Sentence, summary="Fill a sentence that comes with its slots")
    async def fill(text: Inline) -> Reply:
        return Reply(await ask("fill", text, await text.read()))

    @post("/linearize/batch", response_model=schemas.BatchResults, summary="Linearize several trees")
    async def linearize_batch(batch: Batch) -> Reply:
        return Reply(await answer_batch("linearize", ask("split", batch, await batch.read()), batch.exchange))

    @post("/realize/batch", response_model=schemas.BatchResults, summary="Realize several trees")
    async def realize_batch(batch: Batch) -> Reply:
        return Reply(await answer_batch("realize", ask("split", batch, await batch.read()), batch.exchange))

    @post("/parse", response_model=ParseReply, summary="Turn text into trees")
    async def parse(text: Text) -> Reply:
        return Reply(await ask("parse", text, await text.read()))

    @post("/playground/read", response_model=None, include_in_schema=False)
    async def playground_read(typed: Typed) -> Reply:
        return Reply(await ask("playground_read", typed, await typed.read()))

    @post("/playground/fill", response_model=None, include_in_schema=False)
    async def playground_fill(typed: Typed) -> Reply:
        return Reply(await ask("playground_fill", typed, await typed.read()))

    @post(
        "/rasa/nlg",
        response_model=schemas.RasaReply,
        responses=_ERRORS | _NO_TEMPLATE,
        dependencies=key_schemes(settings.api_key, or_token=True),
        summary="Fill a template for Rasa",
    )
    async def rasa_nlg(turn: Turn) -> Reply:
        """With `--rasa-fallback`, an error comes with that sentence and status 200."""
        body = b""
        try:
            body = await turn.read(settings.max_rasa_body_bytes)
            answer = await ask("rasa", turn, body)
        except Refused as refusal:
            answer = refusal.answer
        if answer.status != 200 and settings.rasa_fallback is not None:
            spoken = answer.language or (language_in(body) if len(body) < LONG_BYTES else None)
            bots = settings.rasa_language or turn.exchange.service.pool.supervisor.wording.bot_language
            text = fallback_sentence(settings.rasa_fallback, spoken, bots)
            # After an error status, Rasa's user hears nothing. The records keep the error's code.
            answer = answer._replace(
                body=orjson.dumps({"text": text, **orjson.loads(answer.body)}), status=200
            )
        return Reply(answer)

    return router
