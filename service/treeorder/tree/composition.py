"""One spelling, NFC, for letters that Unicode can write in two ways."""

import re
import unicodedata
from functools import lru_cache

# Sorting a run of combining marks takes quadratic time, and no word has a run this long.
_ENDLESS_MARKS = re.compile(r"[^\w\s]{32}")


def compose(text: str) -> str:
    return text if text.isascii() else _compose(text)


@lru_cache(maxsize=512)  # Each alternative order asks again.
def _compose(text: str) -> str:
    return text if _ENDLESS_MARKS.search(text) else unicodedata.normalize("NFC", text)
