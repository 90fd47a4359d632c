"""`treeorder check` with no cases: shows what each template says, and saves that as cases."""

import difflib
import json
import re
from collections.abc import Iterator
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.templates.catalog import Sentence, Variant
from treeorder.templates.library import Templates
from treeorder.templates.preview import Sample, dropped_slots, samples

_WORD = re.compile(r"\w[\w'’()]*|[^\w\s]")


def preview(templates: Templates, warnings: list[str], save: str | None) -> int:
    cases = []
    names = list(templates.describe())
    for name in names:
        template = templates.find(name)
        warnings = [*warnings, *dropped_slots(name, template)]
        for locale, variants in template.variants.items():
            for variant in variants:
                print(f"{name} [{locale}]  {variant.place}")
                for sample in samples(templates, name, locale, variant):
                    print(f"  {_row(sample, variant, from_rasa=template.from_rasa)}")
                    if isinstance(sample.text, str):
                        cases.append({"template": name, "request": sample.request, "accept": [sample.text]})
                print()
    for warning in warnings:
        print(f"warning: {warning}")
    print(f"templates: {len(names):,}, sentences: {len(cases):,}, warnings: {len(warnings):,}")
    if save:
        with open(save, "w", encoding="utf-8", newline="\n") as file:
            file.writelines(f"{_json(case)}\n" for case in cases)
        print(f"saved them as cases in {save}")
    return 0


def _row(sample: Sample, variant: Variant, *, from_rasa: bool) -> str:
    slots = sample.request.get("slots", {})
    shown = {sample.tried: slots[sample.tried]} if sample.tried else slots
    label = " ".join(f"{name}={_json(value)}" for name, value in shown.items())
    if isinstance(sample.text, TreeOrderError):
        return f"{label:<24}  no reply: {sample.text}"
    row = f"{label:<24}  {sample.text}".lstrip().replace("\n", "\\n")
    changes = list(_changes(sample.unchanged, sample.text))
    if from_rasa or not isinstance(variant.wording, Sentence):
        # The value itself differs there: from the first sample's, or by being a list as Rasa prints it.
        value = {word.lower() for word in _WORD.findall(_json(list(shown.values())))}
        changes = [(old, new) for old, new in changes if new and not value.issuperset(new.lower().split())]
    marks = ", ".join(f"{old} → {new}".strip() for old, new in changes)
    return f"{row}   ({marks})" if marks else row


def _changes(before: str, after: str) -> Iterator[tuple[str, str]]:
    old, new = _WORD.findall(before), _WORD.findall(after)
    for kind, a, b, c, d in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal" and b - a == d - c:
            yield from zip(old[a:b], new[c:d], strict=True)
        elif kind != "equal":
            yield " ".join(old[a:b]), " ".join(new[c:d])


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
