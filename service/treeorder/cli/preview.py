"""`treeorder check` with no cases: what each variant says with sample values, and which words change."""

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.result import Result
from treeorder.templates.catalog import Sentence, Variant, ranks
from treeorder.templates.library import Templates
from treeorder.templates.reading.source import Mistake
from treeorder.templates.sample_slots import condition_slots, sample_slots
from treeorder.templates.schema import read_call
from treeorder.templates.trees.syntax import Trees
from treeorder.templates.values import MissingSlot

# Sample values may leave a sentence out, or not suit a Jinja template. Any other refusal is the template's.
_SAMPLES_FAULT = ("empty_reply", "missing_slot", "bad_slot")
# An inflected value still starts like the one that was sent.
_STEM = 4
_MOST_WAYS = 8
_json = partial(json.dumps, ensure_ascii=False)


def preview(templates: Templates, warnings: list[str], save: str | None) -> None:
    """Each refusal that is a template's own fault is added to `warnings`."""
    cases: list[str] = []
    for name in (names := list(templates)):
        for locale, variants in templates.find(name).variants.items():
            for variant in (each for each in variants if not each.source.untranslated):
                print(f"{name} [{locale}]  {variant.source.file}: line {variant.source.line}")
                cases += _show_samples(templates, locale, variant, warnings)
                print()
    for warning in dict.fromkeys(warnings):
        print(labelled(warning))
    print(f"templates: {len(names):,}, sentences: {len(cases):,}, warnings: {len(set(warnings)):,}")
    if save:
        Path(save).write_text("".join(f"{case}\n" for case in cases), "utf-8", newline="\n")
        print(f"saved them as cases in {save}")


def labelled(warning: str) -> str:
    return f"{'mistake' if isinstance(warning, Mistake) else 'warning'}: {warning}"


def _show_samples(templates: Templates, locale: str, variant: Variant, warnings: list[str]) -> Iterator[str]:
    """Prints each sample, and gives it as a case. A tree's changes are those from its first sample."""
    name, first = variant.source.name, list[str]()
    for tried, request in _requests(templates, locale, variant):
        slots, changes = request.get("slots", {}), []
        label = " ".join(f"{slot}={_json(value)}" for slot, value in slots.items() if tried in ("", slot))
        try:
            result = templates.realize(name, request)
            if isinstance(variant.wording, Trees):
                first = first or _own_words(result, slots)
                changes = list(_replaced(first, _own_words(result, slots)))
            elif isinstance(variant.wording, Sentence):
                explained = templates.answering(name, read_call(request)).explain(variant)
                changes = [(change.written, change.word) for change in explained]
        except TreeOrderError as error:
            print(f"  {label:<24}  no reply: {error}")
            if error.code not in _SAMPLES_FAULT:
                # A caller may never send this tense or case, but will send both true and false.
                report = (
                    variant.source.remark if isinstance(slots.get(tried), str) else variant.source.mistake
                )
                warnings.append(report(error.message))
        except MissingSlot:  # A condition asks for a slot to be empty, and the variant says it.
            continue
        else:
            row = f"{label:<24}  {result.text}".lstrip().replace("\n", "\\n")
            marks = ", ".join(f"{old} → {new}" for old, new in changes)
            print(f"  {row}   ({marks})" if marks else f"  {row}")
            yield _json({"template": name, "request": request, "accept": [result.text]})


def _requests(templates: Templates, locale: str, variant: Variant) -> Iterator[tuple[str, dict[str, Any]]]:
    """Those that get this very variant, each with the name of the slot that differs from the first one's.

    The first slots that meet the conditions are tried with every sample value, and others with one.
    """
    template = templates.find(variant.source.name)
    rivals, channel = template.variants[locale], variant.source.channel
    # Ranges give one number of each kind. Of the ways to meet any other condition, one is enough.
    reached, most = 0, _MOST_WAYS if any(rival.ranges for rival in rivals) else 1
    for met in condition_slots(variant, rivals):
        found = False
        tries = sample_slots(variant, template, met, templates.find)
        for tried, slots in islice(tries, 1 if reached else None):
            group = next(iter(ranks(rivals, slots, channel, variant.source.locale)), [])
            seed = next((at for at, other in enumerate(group) if other is variant), None)
            if seed is not None:
                request = {"language": locale, "slots": slots, "seed": seed, "channel": channel}
                yield tried, {key: value for key, value in request.items() if value}
                found = True
        if (reached := reached + found) == most:
            break


def _own_words(result: Result, slots: dict[str, Any]) -> list[str]:
    """A tree's words, without those that came from its slots."""
    stems = {word[:_STEM] for word in re.findall(r"\w+", repr(list(slots.values())).lower())}
    words = (token.word for token in result.tokens)
    return [word for word in words if word[:1].isalpha() and word[:_STEM].lower() not in stems]


def _replaced(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    for kind, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "replace":
            # A list brings words of its own, such as "and", before the verb that changes.
            length = min(b - a, d - c)
            yield from zip(old[b - length : b], new[d - length : d], strict=True)
