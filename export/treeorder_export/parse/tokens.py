"""English text cut into sentences and words, as the English Web Treebank cuts it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_ABBREVIATION = (
    r"(?:(?:[A-Za-z]\.){2,}|(?:Mrs?|Ms|Messrs|Drs?|Prof|St|Mt|Ft|Gen|Gov|Sen|Rep|Rev|Capt|Col|Lt|Sgt|Jr|Sr"
    r"|Inc|Corp|Co|Ltd|Ave|Blvd|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Ph\.D|vs?|etc|approx|[A-HJ-Z])\.|No\.(?= \d))"
)
_PREFIX = (
    r"(?i:anti|bi|co|counter|de|e|ex|inter|intra|mid|mis|multi|neo|non|over|post|pre|pro|re|semi|sub|un)"
)
_TOKEN = re.compile(
    rf"""
      (?:https?://|www\.)\S*[\w/]
    | \w[\w.+-]{{0,63}}@\w[\w.-]*\w
    | {_ABBREVIATION}(?!$|\.\.)                 # a sentence's last stop is a word of its own
    | \d{{3}}-(?:\d{{3}}-)?\d{{4}}\b            # telephone numbers
    | \d+(?:[.,:/]\d+)*(?=(?i:[ap]m|k|km|kg|mm|lbs?|mph)\b)
    | \d+(?:[.,:/]\d+)+
    | ['’](?:\d\ds?|em|til|cause)\b
    | (?:{_PREFIX}-)?\w+(?:(?:['’&]|\.(?=[a-z]))\w+)*(?:(?<=s)['’](?!\w))?
    | [:;]-?[()](?!\w)
    | [.?!]+ | -+ | \*+ | \S
    """,
    re.VERBOSE,
)
_CLITIC = re.compile(r"(?i)(.+?)(n['’]t|['’](?:s|m|d|re|ve|ll)|(?<=s)['’])")
_FUSED = re.compile(
    r"(?i)(can)(not)|(gon|wan)(na)|(got|out)(ta)|(i)(m|ve)|(that|what)(s)"
    r"|(do|does|did|is|was|are|ca|wo|could|would|should|have)(nt)"
)
_END = re.compile(r"""[.?!]+["'”’)]* (?=["'“‘(]*[A-Z])""")
_ABBREVIATED = re.compile(rf"(?<!\w){_ABBREVIATION} $")


class Token(NamedTuple):
    """What is written as one piece. It has several words if it holds clitics: do + n't."""

    words: tuple[str, ...]
    space_after: bool


def split_sentences(paragraph: str) -> Iterator[str]:
    text = " ".join(paragraph.split())
    start = 0
    for end in _END.finditer(text):
        if not _ABBREVIATED.search(text, max(end.end() - 12, 0), end.end()):
            yield text[start : end.end() - 1]
            start = end.end()
    if text[start:]:
        yield text[start:]


def tokenise(sentence: str) -> list[Token]:
    tokens = []
    quoting = False
    for match in _TOKEN.finditer(sentence):
        form = match[0]
        spaced = not sentence[match.end() : match.end() + 1].strip()
        if quoting and len(form) > 1 and form[-1] in "'’":  # a closing quote, not a plural's possessive
            tokens += [Token(_words(form[:-1]), False), Token((form[-1],), spaced)]
            quoting = False
            continue
        if form in ("'", "‘", "’"):
            quoting = not spaced and not quoting
        tokens.append(Token(_words(form), spaced))
    return tokens


def _words(form: str) -> tuple[str, ...]:
    if fused := _FUSED.fullmatch(form):
        return tuple(part for part in fused.groups() if part)
    if clitic := _CLITIC.fullmatch(form):
        return (*_words(clitic[1]), clitic[2])
    return (form,)
