"""`treeorder check` with no cases: shows what each template says, and saves that as cases."""

import json
from typing import Any

from treeorder.errors import TreeOrderError
from treeorder.templates.library import Templates
from treeorder.templates.preview import Sample, dropped_slots, samples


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
                    print(f"  {_row(sample)}")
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


def _row(sample: Sample) -> str:
    slots = sample.request.get("slots", {})
    shown = {sample.tried: slots[sample.tried]} if sample.tried else slots
    label = " ".join(f"{name}={_json(value)}" for name, value in shown.items())
    if isinstance(sample.text, TreeOrderError):
        return f"{label:<24}  no reply: {sample.text}"
    row = f"{label:<24}  {sample.text}".lstrip().replace("\n", "\\n")
    marks = ", ".join(f"{old} → {new}" for old, new in sample.changes)
    return f"{row}   ({marks})" if marks else row


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
