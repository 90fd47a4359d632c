"""Whether a numeral counts one thing, several, or names one without counting."""

import re

from treeorder.grammar.counts import OTHER
from treeorder.grammar.links import Links
from treeorder.grammar.resolver import NUMBER_PARTS, number_text
from treeorder.grammar.syntax import Syntax
from treeorder.lang.en.forms import UNIT_SYMBOLS
from treeorder.words.word_lists import word_lists

_WORDS, _NOUNS = word_lists(__file__)["counts"], word_lists(__file__)["nominals"]

ONE, SEVERAL, LABEL = "one", OTHER, ""

_QUANTITY = re.compile(r"[~<>≤≥±+−-]?\s?[\d.,½¼¾][\d.,'’/½¼¾\s–-]*(\+|[km]|(to|or)\s\S+|[a-z]+ion|thousand)?")
_UNCOUNTED = UNIT_SYMBOLS | _NOUNS.uncounted
_YEAR = re.compile(r"(19|20)(?!00)\d\d")


def count_of(syntax: Syntax, index: int) -> str:
    """Reads literals too: their neighbours adapt to them."""
    text = number_text(syntax, index).strip().lower()
    if text in _WORDS.one:
        # "twenty one", "one or two", "1 to 3"; but not "one of them".
        has_parts = syntax.relations[index] == "nummod" and syntax.dependents(index, *NUMBER_PARTS)
        return SEVERAL if has_parts else ONE
    if text.isdecimal():
        return ONE if len(text) == 1 and int(text) == 1 else SEVERAL
    if len(text) > 40 or text in _WORDS.ordinals:
        return LABEL
    if _QUANTITY.fullmatch(text):
        return SEVERAL
    return _count_in_words(text.replace("-", " ").split())


def _count_in_words(words: list[str]) -> str:
    if not words or not all(word.isalpha() or word.replace(",", "").isdecimal() for word in words):
        return LABEL
    if len(words) > 1 and words[-1] in _WORDS.after_one:
        words.pop()
    # "half a" and "a quarter of an" are parts of one; "a half" is too, but not "one and a half".
    if words[-1] in ("a", "an") or words in (["a", "half"], ["one", "half"]):
        return ONE
    # "only 1" and "at least one", but not "twenty-one".
    return ONE if words[-1] in ("1", "one") and not words[0].endswith(("ty", "red", "and")) else SEVERAL


def counts_its_noun(syntax: Syntax, numeral: int) -> bool:
    """False of "5 km", "12 Oak Street", "your 2019 return" and "a 2 bedroom"."""
    noun = syntax.heads[numeral]
    key, word = syntax.keys[noun], syntax.words[numeral]
    is_sign = key and not (key[-1].isalnum() or key[-1] == ")")
    if key in _UNCOUNTED or is_sign or (key in _NOUNS.streets and not syntax.words[noun].islower()):
        return False
    if is_year(word) and (not key or _is_determined(syntax, noun)):
        return False
    follows_article = syntax.key_at(syntax.places[numeral] - 1) in ("a", "an") and word[:1].isdigit()
    return not follows_article and not _is_size(syntax, numeral, noun)


def is_selected(links: Links, noun: int) -> bool:
    """True of the noun in "one of your cards"."""
    syntax = links.syntax
    if syntax.relations[noun] != "nmod" or syntax.tags[noun] != "NOUN" or syntax.keys[noun] in _UNCOUNTED:
        return False
    head = syntax.heads[noun]
    is_count = syntax.tags[head] == "NUM" and count_of(syntax, head) != LABEL
    selects = is_count or syntax.keys[head] in _WORDS.selectors
    return selects and _is_determined(syntax, noun) and links.whole(head) == noun


def _is_determined(syntax: Syntax, noun: int) -> bool:
    owners = syntax.dependents(noun, "nmod")
    return syntax.child(noun, "det") >= 0 or any(syntax.places[each] < syntax.places[noun] for each in owners)


def _is_size(syntax: Syntax, numeral: int, noun: int) -> bool:
    """True of "a six-digit code" and "six-year-old", but not of "2-3 days"."""
    relation, place = syntax.relations[noun], syntax.places[numeral]
    is_in_adjective = relation == "obl" and syntax.relations[syntax.heads[noun]] == "amod"
    if is_in_adjective or relation in ("compound", "amod"):
        return True
    is_range = syntax.key_at(syntax.places[noun] - 1) != "-" and syntax.key_at(place + 2)[:1].isdigit()
    return syntax.key_at(place + 1) == "-" and not is_range


def is_year(word: str) -> bool:
    return len(word) == 4 and _YEAR.fullmatch(word) is not None
