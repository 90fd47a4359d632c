"""Reads what Rasa posts. Data that no template reads never fails a reply."""

import contextlib
import json
import zlib
from collections.abc import Callable, Set
from typing import Any, NamedTuple

from treeorder.errors import TreeOrderError, quote
from treeorder.readers.json_body import parse_json
from treeorder.readers.tokens import SURROGATE
from treeorder.templates.schema import Call
from treeorder.templates.tags import LANGUAGE_TAG, tidy_code

# An action server sends these with every message, empty unless it has set them.
_MESSAGE_KEYS = ("text", "buttons", "elements", "custom", "template", "image", "attachment")
# Rasa asks for these whether or not the bot has them.
_OPTIONAL = ("utter_restart", "utter_back", "utter_default", "utter_ask_rephrase")
# What Rasa Pro says when no variation suits.
INTERNAL_ERROR = "utter_internal_error_rasa"
# The options that a slot of the same name sets, and their values.
_GENDERS = ("Masc", "Fem")
_OPTIONS = {"contractions": ("always", "natural"), "speaker_gender": _GENDERS, "listener_gender": _GENDERS}


class Turn(NamedTuple):
    """`context` comes from the dialogue stack, which only Rasa Pro has."""

    name: str
    slots: dict[str, Any]
    arguments: dict[str, Any]
    seed: int = 0
    channel: str | None = None
    variant: str | None = None
    context: dict[str, Any] | None = None

    def setting(self, name: str) -> str:
        """A slot or an argument that steers the reply, if it is a string."""
        return _text(self.arguments.get(name, self.slots.get(name))) or ""

    def locale(self, serves: Callable[[str], object], bots: str, fallback: str | None) -> str | None:
        """The first language that a template `serves`: the conversation's, the fallback, or the bot's own."""
        # A slot called language may as well hold what the user wants to learn.
        asked = tidy_code(self.setting("language"))
        spare = fallback if LANGUAGE_TAG.fullmatch(asked) else None
        return next((tag for tag in (asked, spare, tidy_code(bots)) if tag and serves(tag)), None)

    def call(self, names: Set[str], locale: str | None, options: dict[str, Any]) -> Call:
        """The request to a template that reads these names."""
        # Jinja can reach any slot through `slots`.
        read = {*names, *(n.partition(".")[0] for n in names), *(self.slots if "slots" in names else ())}
        state = _values_of(self.slots, read)
        extra = self.arguments if self.context is None else {"context": self.context} | self.arguments
        asked = {name: self.setting(name).lower() for name in _OPTIONS}
        own = {name: each for name in _OPTIONS for each in _OPTIONS[name] if each.lower() == asked[name]}
        slots = state | _values_of(extra, read)
        return Call(slots, self.seed, locale, self.channel, options | own, state, self.variant)

    def check_optional(self) -> None:
        """For a response that we lack: raises, unless Rasa itself would then say nothing."""
        if self.name not in _OPTIONAL:
            advice = "; if it comes with Rasa, give the bot's trained model with --rasa-model"
            message = f"there is no template {quote(self.name)}{'' if self.context is None else advice}"
            raise TreeOrderError("not_found", message)


def read_turn(body: bytes) -> Turn:
    posted = _object(_parse(body))
    name = _text(posted.get("response") or posted.get("template"))
    if name is None:
        raise TreeOrderError("bad_request", "the request must be an object whose response names a template")
    tracker, arguments = _object(posted.get("tracker")), _object(posted.get("arguments"))
    return Turn(
        name,
        _object(tracker.get("slots")),
        {key: value for key, value in arguments.items() if value or key not in _MESSAGE_KEYS},
        _seed(name, tracker),
        _text(_object(posted.get("channel")).get("name")),
        _text(posted.get("id")),
        _context(tracker.get("stack")),
    )


def language_in(body: bytes) -> str | None:
    with contextlib.suppress(TreeOrderError):
        return read_turn(body).setting("language")
    return None


def _values_of(sent: dict[str, Any], names: Set[str]) -> dict[str, Any]:
    """The values that a template reads, as valid Unicode."""
    values = {}
    for name in names & sent.keys():
        try:
            values[name] = json.loads(SURROGATE.sub("\ufffd", json.dumps(sent[name], ensure_ascii=False)))
        except RecursionError:
            raise TreeOrderError("bad_slot", f"the slot {name} is nested too deeply") from None
    return values


def _parse(body: bytes) -> Any:
    """Rasa writes with Python's `json`, which allows NaN and half an emoji."""
    try:
        return parse_json(body)
    except TreeOrderError as refusal:
        try:
            return json.loads(body, parse_int=lambda digits: int(digits) if len(digits) < 400 else digits)
        except (ValueError, RecursionError):
            raise refusal from None


def _context(stack: object) -> dict[str, Any] | None:
    """The stack's top frame. One that only collects a slot gives way to the frame below it."""
    if not isinstance(stack, list):
        return None
    context: dict[str, Any] = {}
    for frame in map(_object, reversed(stack)):
        context |= frame
        if frame.get("type") != "pattern_collect_information":
            break
    return context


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
    return SURROGATE.sub("\ufffd", value) if isinstance(value, str) else None


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
