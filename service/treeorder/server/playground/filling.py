"""Fills a typed sentence as `POST /fill` does, and says which words changed and why."""

from time import monotonic
from typing import Any

from treeorder.errors import TreeOrderError, quote
from treeorder.realizers import Realizers
from treeorder.server.playground.body import checked_body
from treeorder.server.playground.fields import read_fields
from treeorder.server.playground.places import Lines
from treeorder.templates.catalog import Sentence, Variant
from treeorder.templates.inline import Filler
from treeorder.templates.schema import read_call
from treeorder.templates.sentences import rules_for
from treeorder.templates.slots import SlotError

# Explaining fills the sentence again for each slot, so it must stay small.
_MOST_CHARACTERS = 1000
_MOST_SLOTS = 30


def fill_typed(sent: object, realizers: Realizers, filler: Filler) -> dict[str, Any]:
    """The body has the `text`, its `language`, and in `slots` what was typed into each field.

    A missing or unfit value is no error, since the page needs the slots' names to offer their fields.
    The reply then has a `fault` and the `faulty` slots in place of a result.
    """
    body = checked_body(sent, _MOST_CHARACTERS, "reply")
    text, realizer = body["text"], realizers.for_request(body)
    try:
        slots = _variant(filler, text, realizer.language).slots
    except SlotError as error:
        raise Lines(text).error("bad_template", error.at, error.cause) from None
    if len(slots) > _MOST_SLOTS:
        message = f"the text has {len(slots)} slots; the playground fills {_MOST_SLOTS} at most"
        raise TreeOrderError("body_too_large", message)
    names = list(dict.fromkeys(name for slot in slots for name in slot.names))
    try:
        fields = read_fields(body.get("slots", {}), text, slots, realizer.language)
        call = read_call({"slots": fields.values, "language": realizer.language})
        answering, warnings = filler.answering(fields.text, call)
        result = answering.reply(monotonic())
    except TreeOrderError as error:
        if error.code not in ("missing_slot", "bad_slot", "word_too_long"):
            raise
        faulty = [name for name in names if f"slot {quote(name)}" in error.message]
        return {"slots": names, "fault": error.message, "faulty": faulty}

    notes = fields.notes + warnings
    if slots and not rules_for(realizer):
        notes.append(f"Sentences in {realizer.language} are filled as written. For agreement, write a tree.")
    if text.lstrip().startswith("[root"):
        notes = ["This looks like a tree. Trees go in the Tree tab."]
    variant = _variant(filler, fields.text, realizer.language)
    assert isinstance(variant.wording, Sentence) and variant.wording.plan
    return result.to_dict() | {
        "slots": names,
        "filled": {
            str(place + 1): slot.name for place, slot in zip(variant.wording.plan.places, slots, strict=True)
        },
        "changes": [change._asdict() for change in answering.explain(variant)],
        "notes": notes,
    }


def _variant(filler: Filler, text: str, language: str) -> Variant:
    template, _ = filler.parse(text, language)
    return next(template.every_variant())
