"""A turn of a Rasa conversation, as `http/rasa.py` hands it over, as a call to a template."""

import json
from typing import Any

from treeorder.errors import TreeOrderError, quote
from treeorder.result import Result
from treeorder.templates.formats.locales import tidy_tag
from treeorder.templates.library import Templates
from treeorder.templates.schema import Call
from treeorder.templates.values import refusal

# Rasa asks for these whether or not the bot has them.
_OPTIONAL = ("utter_restart", "utter_back", "utter_default", "utter_ask_rephrase")


def answer_turn(
    templates: Templates | None, turn: dict[str, Any], language: str, options: dict[str, Any], started: float
) -> Result | None:
    """None where Rasa itself would say nothing. `language` is the bot's own, if it was given."""
    name = turn["name"]
    if templates is None or name not in templates:
        if name in _OPTIONAL:
            return None
        raise TreeOrderError("not_found", f"there is no template {quote(name)}")
    template = templates.find(name)
    state, arguments = (_unpacked(turn[part], template.names) for part in ("slots", "arguments"))
    # A slot called language may as well hold what the user wants to learn.
    locale = next(filter(template.serving, map(tidy_tag, (_setting(turn, "language"), language))), None)
    if (contractions := _setting(turn, "contractions")) in ("always", "natural"):
        options = options | {"contractions": contractions}
    call = Call(
        state | arguments,
        turn["seed"],
        locale,
        turn["channel"],
        options,
        state,
        turn["id"],
    )
    try:
        return templates.answering(name, call).reply(started)
    except TreeOrderError as error:
        if error.code == "empty_reply" and template.from_rasa:
            return None
        raise


def _unpacked(packed: dict[str, str | None], names: set[str]) -> dict[str, Any]:
    values = {}
    for name in names & packed.keys():
        try:
            values[name] = json.loads(packed[name] or "")
        except (ValueError, RecursionError):
            raise refusal("bad_slot", name, 0, "is nested too deeply") from None
    return values


def _setting(turn: dict[str, Any], name: str) -> str:
    """A slot or an argument that steers the reply, if it is a string."""
    written = turn["arguments"].get(name, turn["slots"].get(name)) or ""
    return str(json.loads(written)) if written.startswith('"') else ""
