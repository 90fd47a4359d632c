"""`--rasa-fallback`: one sentence, or a JSON object that has one for each language."""

import re
from contextlib import suppress

import orjson

from treeorder.templates.tags import LANGUAGE_TAG, tidy_code, tidy_tag, wider_tags

_OBJECT = re.compile(r"""\s*\{\s*["']?[\w-]+["']?\s*:""")
_EXAMPLE = '{"en": "Sorry.", "fr": "Désolé."}'


def fallback_sentence(written: str, *languages: str | None) -> str:
    """For the first of these languages that has one. Raises `ValueError` for an object written wrongly."""
    sentences = _sentences(written) if _OBJECT.match(written) else {"": written}
    # A language's first region serves its others.
    known = {tag.partition("-")[0]: text for tag, text in reversed(sentences.items())} | sentences
    tags = (tag for each in (*languages, "en") if each for tag in wider_tags(tidy_tag(tidy_code(each))))
    return next(filter(None, map(known.get, tags)), next(iter(sentences.values())))


def _sentences(written: str) -> dict[str, str]:
    with suppress(ValueError):
        sentences = orjson.loads(written)
        if all(LANGUAGE_TAG.fullmatch(tag) and isinstance(text, str) for tag, text in sentences.items()):
            return {tidy_tag(tag): text for tag, text in sentences.items()}
    raise ValueError(f"expected a sentence, or JSON such as {_EXAMPLE}")
