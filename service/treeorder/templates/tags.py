"""Language tags, such as `en-GB`."""

import re

LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*")


def tidy_tag(tag: str) -> str:
    """`EN_gb` is `en-GB`, and `zh-hant-tw` is `zh-Hant-TW`. Anything after the region is dropped."""
    language, *rest = tag.strip().replace("_", "-").split("-", 3)
    parts = [language.lower()]
    if rest and len(rest[0]) == 4 and rest[0].isalpha():
        parts.append(rest.pop(0).title())
    if rest and len(rest[0]) == (3 if rest[0].isdigit() else 2):
        parts.append(rest[0].upper())
    return "-".join(parts)


def tidy_code(code: str) -> str:
    """As `tidy_tag`, but a private part is kept: Rasa's `x-en-formal` is `en-x-formal`."""
    if code[:2].lower() == "x-":
        code = code[2:].replace("-", "-x-", 1)
    tag, mark, private = code.partition("-x-")
    return tidy_tag(tag) + mark + private.lower()


def wider_tags(tag: str) -> list[str]:
    """`zh-Hant-TW`, `zh-Hant`, `zh`."""
    parts = tag.split("-")
    return ["-".join(parts[:end]) for end in range(len(parts), 0, -1)]
