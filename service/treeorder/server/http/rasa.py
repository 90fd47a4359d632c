"""`POST /rasa/nlg`: Rasa's NLG protocol. Of all that Rasa posts, a worker gets only what a reply may need."""

import json
import re
import zlib
from time import monotonic
from typing import Annotated, Any, NotRequired

import orjson
from pydantic import Field
from starlette.types import Scope
from typing_extensions import TypedDict

from treeorder.errors import TreeOrderError
from treeorder.readers.json_body import parse_json
from treeorder.server.fallback import Fallback
from treeorder.server.http.endpoints import SingleEndpoint
from treeorder.server.http.schemas import Problem, RichFields
from treeorder.server.http.service import Service
from treeorder.server.wire import Answer

# An action server sends these with every message, empty unless it has set them.
_MESSAGE_KEYS = ("text", "buttons", "elements", "custom", "template", "image", "attachment")
_SETTINGS = ("language", "contractions")
_MANY_SLOTS = 5000
_SURROGATE = re.compile("[\ud800-\udfff]")
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


class RasaRequest(TypedDict, total=False):
    """What Rasa posts. Other keys are ignored."""

    response: Annotated[str | None, Field(description="The template's name.")]
    template: Annotated[str | None, Field(description="Rasa 2's word for `response`.")]
    id: Annotated[str | None, Field(description="The variation that Rasa has chosen, if it has an id.")]
    arguments: Annotated[dict[str, Any] | None, Field(description="Slot values that outrank the tracker's.")]
    tracker: Annotated[dict[str, Any] | None, Field(description="Its `slots` fill the template.")]
    channel: Annotated[dict[str, Any] | None, Field(description="Its `name` chooses among variations.")]


class RasaReply(RichFields):
    text: str
    error: NotRequired[Annotated[Problem, Field(description="Why `text` is the fallback sentence.")]]


class RasaEndpoint(SingleEndpoint):
    """After an error Rasa's user hears nothing, so a fallback sentence takes its place, with status 200."""

    direct = False

    def __init__(self, service: Service, operation: str) -> None:
        super().__init__(service, operation)
        settings = service.settings
        self.max_bytes = settings.max_rasa_body_bytes
        self._fallback = None
        if settings.rasa_fallback is not None:
            self._fallback = Fallback(settings.rasa_fallback, settings.rasa_language)

    async def answer(self, scope: Scope, body: bytes, arrived: float) -> Answer:
        posted = _object(_parse(body))
        name = posted.get("response") or posted.get("template")
        if not isinstance(name, str):
            raise TreeOrderError(
                "bad_request", "the request must be an object whose response names a template"
            )
        tracker = _object(posted.get("tracker"))
        slots = _object(tracker.get("slots"))
        arguments = _object(posted.get("arguments"))
        arguments = {key: value for key, value in arguments.items() if value or key not in _MESSAGE_KEYS}
        if len(slots) + len(arguments) > _MANY_SLOTS:
            # A reload may change what the template reads, so this is only for more than any bot has.
            read = [*self.service.pool.info["templates"].get(name, {}).get("slots", ()), *_SETTINGS]
            slots, arguments = (
                {key: each[key] for key in read if key in each} for each in (slots, arguments)
            )
        turn = {
            "name": _text(name),
            "slots": _packed(slots),
            "arguments": _packed(arguments),
            "seed": _seed(name, tracker),
            "channel": _text(_object(posted.get("channel")).get("name")),
            "id": _text(posted.get("id")),
        }
        # The clock starts now, or a long conversation would spend its time limit on being read.
        answer = await super().answer(scope, orjson.dumps(turn), monotonic())
        return self._or_fallback(answer, arguments.get("language", slots.get("language")))

    def outcome(self, answer: Answer) -> Answer:
        return self._or_fallback(answer, None)

    def _or_fallback(self, answer: Answer, language: object) -> Answer:
        """The log and the metrics still get the error's code."""
        if self._fallback is None or answer.status == 200 or answer.error == "client_closed":
            return answer
        body = {"text": self._fallback.sentence(language), **orjson.loads(answer.body)}
        return answer._replace(body=orjson.dumps(body), status=200)


def _parse(body: bytes) -> Any:
    """Rasa writes with Python's `json`, which allows NaN and half an emoji, and resends its history."""
    try:
        return parse_json(body)
    except TreeOrderError as refusal:
        try:
            return json.loads(body, parse_int=lambda digits: int(digits) if len(digits) < 400 else digits)
        except (ValueError, RecursionError):
            raise refusal from None


def _packed(values: dict[str, Any]) -> dict[str | None, str | None]:
    """Each value as JSON of its own, so that one which no template reads cannot fail a reply."""
    packed = {}
    for name, value in values.items():
        try:
            packed[_text(name)] = "null" if value is None else _text(_ENCODER.encode(value))
        except RecursionError:
            packed[_text(name)] = None
    return packed


def _seed(name: str, tracker: dict[str, Any]) -> int:
    """Each conversation starts at a variant of its own, and takes the next each time that it is said."""
    events = tracker.get("events")
    said = sum(
        _object(event.get("metadata")).get("utter_action") == name
        for event in (events if isinstance(events, list) else ())
        if isinstance(event, dict) and event.get("event") == "bot"
    )
    return said + zlib.crc32((_text(tracker.get("sender_id")) or "").encode())


def _text(value: object) -> str | None:
    if not isinstance(value, str):
        return None
    return value if value.isascii() else _SURROGATE.sub("\ufffd", value)


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
