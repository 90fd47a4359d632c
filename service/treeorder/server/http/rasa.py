"""`POST /rasa/nlg`: Rasa's NLG protocol, as a call to a template."""

import zlib
from time import monotonic
from typing import Annotated, Any, NotRequired

import orjson
from pydantic import Field
from starlette.types import Scope
from typing_extensions import TypedDict

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.json_body import parse_json
from treeorder.readers.request import language_of
from treeorder.server.http.endpoints import SingleEndpoint
from treeorder.server.http.schemas import Problem
from treeorder.server.http.service import Service
from treeorder.server.wire import Answer

# Rasa asks for these after /restart and /back, whether or not the bot has them.
_UNASKED = ("utter_restart", "utter_back")
# An action server sends these with every message, empty unless it has set them.
_MESSAGE_KEYS = ("text", "buttons", "elements", "custom", "template", "image", "attachment")
_SILENCE = Answer(b'{"text":""}')


class RasaRequest(TypedDict, total=False):
    """What Rasa posts. Other keys are ignored."""

    response: Annotated[str | None, Field(description="The template's name.")]
    template: Annotated[str | None, Field(description="Rasa 2's word for `response`.")]
    arguments: Annotated[dict[str, Any] | None, Field(description="Slot values that outrank the tracker's.")]
    tracker: Annotated[dict[str, Any] | None, Field(description="Its `slots` fill the template.")]


class RasaReply(TypedDict):
    text: str
    error: NotRequired[Annotated[Problem, Field(description="Why `text` is the fallback sentence.")]]


class RasaEndpoint(SingleEndpoint):
    """A tracker grows with its conversation, so only the slots that the template reads go to a worker."""

    def __init__(self, service: Service, operation: str) -> None:
        super().__init__(service, operation)
        self.max_bytes = service.settings.max_rasa_body_bytes

    async def answer(self, scope: Scope, body: bytes, arrived: float) -> Answer:
        posted = _object(parse_json(body))
        name = posted.get("response") or posted.get("template")
        if not isinstance(name, str):
            raise TreeOrderError(
                "bad_request", "the request must be an object whose response names a template"
            )
        template = self.service.pool.info["templates"].get(name)
        if template is None:
            if name in _UNASKED:
                return _SILENCE
            raise TreeOrderError("not_found", f"there is no template {quote(name)}")
        try:
            request = orjson.dumps(_template_request(name, template, posted))
        except orjson.JSONEncodeError:
            raise TreeOrderError("bad_slot", "a slot's value is nested too deeply") from None
        scope["path_params"] = {"name": name}
        # The clock starts now, or a long conversation would spend its time limit on being read.
        answer = await super().answer(scope, request, monotonic())
        if answer.error:
            return answer
        return answer._replace(body=orjson.dumps({"text": orjson.loads(answer.body)["text"]}))

    def outcome(self, answer: Answer) -> Answer:
        """After an error Rasa's user hears nothing. The log and the metrics still get the error's code."""
        fallback = self.service.settings.rasa_fallback
        if fallback is None or answer.error in (None, "client_closed"):
            return answer
        return answer._replace(body=orjson.dumps({"text": fallback, **orjson.loads(answer.body)}), status=200)


def _template_request(name: str, template: dict[str, list[str]], posted: dict[str, Any]) -> dict[str, Any]:
    tracker = _object(posted.get("tracker"))
    arguments = _object(posted.get("arguments"))
    values = _object(tracker.get("slots")) | {
        key: value for key, value in arguments.items() if value or key not in _MESSAGE_KEYS
    }
    request = {
        "slots": {slot: values[slot] for slot in template["slots"] if slot in values},
        "seed": _seed(name, tracker),
    }
    # A slot called language may as well hold what the user wants to learn.
    if isinstance(values.get("language"), str) and language_of(values) in template["languages"]:
        request["language"] = values["language"]
    if values.get("contractions") in ("always", "natural"):
        request["contractions"] = values["contractions"]
    return request


def _seed(name: str, tracker: dict[str, Any]) -> int:
    """Each conversation starts at a variant of its own, and takes the next each time that it is said."""
    events = tracker.get("events")
    said = sum(
        _object(event.get("metadata")).get("utter_action") == name
        for event in (events if isinstance(events, list) else ())
        if isinstance(event, dict) and event.get("event") == "bot"
    )
    sender = tracker.get("sender_id")
    return said + (zlib.crc32(sender.encode()) if isinstance(sender, str) else 0)


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
