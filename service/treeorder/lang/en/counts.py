"""Whether a numeral counts one thing, several, or names one without counting."""

import re

from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["counts"]

ONE, SEVERAL, LABEL = "one", "several", "label"

_ONE = _LISTS.words("one")
_QUANTITY = re.compile(r"[~<>≤≥±+−-]?\s?[\d.,½¼¾][\d.,'’/½¼¾\s–-]*(\+|[km]|(to|or)\s\S+|[a-z]+ion|thousand)?")
_AFTER_ONE = _LISTS.words("after_one")
_ORDINALS = _LISTS.words("ordinals")
_YEAR = re.compile(r"(19|20)(?!00)\d\d")
_EXTENDING = frozenset({"compound", "flat", "conj", "nmod", "nummod"})


def count_of(draft: Draft, index: int) -> str:
    """Reads literals too: their neighbours adapt to them."""
    lemma = draft.tokens[index].lemma
    # A formatted number, "twenty-one", may come with its digits as its lemma.
    text = (lemma if lemma[0].isdigit() else draft.words[index]).strip().lower()
    if text in _ONE:
        # "twenty one", "one or two", "1 to 3"; but not "one of them".
        for child in draft.children[index]:
            if draft.relations[child] in _EXTENDING and draft.relations[index] == "nummod":
                return SEVERAL
        return ONE
    if text.isdecimal():
        return ONE if len(text) == 1 and int(text) == 1 else SEVERAL
    if len(text) > 40 or text in _ORDINALS:
        return LABEL
    if _QUANTITY.fullmatch(text):
        return SEVERAL
    words = text.replace("-", " ").split()
    if not words or not all(word.isalpha() or word.replace(",", "").isdecimal() for word in words):
        return LABEL
    if len(words) > 1 and words[-1] in _AFTER_ONE:
        words.pop()
    # "half a" and "a quarter of an" are parts of one; "a half" is too, but not "one and a half".
    if words[-1] in ("a", "an") or words in (["a", "half"], ["one", "half"]):
        return ONE
    # "only 1" and "at least one", but not "twenty-one".
    return ONE if words[-1] in ("1", "one") and not words[0].endswith(("ty", "red", "and")) else SEVERAL


def is_year(word: str) -> bool:
    return len(word) == 4 and _YEAR.fullmatch(word) is not None
