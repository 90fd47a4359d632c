"""Finds the word that inflects in a lemma of several: "room with a view", "brother-in-law", "log in"."""

import re
from collections.abc import Mapping

from treeorder.words.sentence import Span
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["phrases"]

_WORD = re.compile(r"[^\s\"“”*_]+")
_PART = re.compile(r"[^-]+")
_VERB_PART = re.compile(r"[^\s-]+")
# Where a remark starts: "ticket (adult)", "coffee, black", "room - sea view".
_REMARK = re.compile(r"[(\[]|[,;:]\s|\s[-–—]\s")
# No head lies further in than this, which keeps a huge value quick.
_LONGEST_PHRASE = 120

Tags = Mapping[str, tuple[str, ...]]


def noun_head(text: str, tags: Tags) -> Span:
    """The last word before whatever follows the noun: a preposition, a relative clause or a remark."""
    if text.isalpha():
        return 0, len(text)
    remark = _REMARK.search(text, 1, _LONGEST_PHRASE)
    end = remark.start() if remark else len(text)
    spans = [word.span() for word in _WORD.finditer(text, 0, min(end, _LONGEST_PHRASE))]
    if not spans:
        return 0, len(text)
    words = [text[start:stop].lower() for start, stop in spans]
    at = _first_link(words, tags)
    if at == len(words) and end > _LONGEST_PHRASE:
        return text.rstrip().rfind(" ") + 1, len(text.rstrip())
    if at > 1 and _follows_its_noun(words[at - 2], words[at - 1], tags):
        at -= 1
    return _hyphenated_head(text, *spans[at - 1])


def verb_head(text: str, tags: Tags) -> Span:
    """The "log" of "log in" and the "take" of "take care of", but the "tap" of "double-tap"."""
    spans = [word.span() for word in _VERB_PART.finditer(text, 0, _LONGEST_PHRASE)]
    if len(spans) < 2 or len(text) > _LONGEST_PHRASE:
        return 0, len(text)
    first, *others = [text[start:end].lower() for start, end in spans]
    if any(word in _LISTS.particles or word in _LISTS.links or word in _LISTS.determiners for word in others):
        return spans[0]
    only_first_is_verb = "VERB" in tags.get(first, ()) and "VERB" not in tags.get(others[-1], ("VERB",))
    return spans[0] if only_first_is_verb and "-" not in text else spans[-1]


def first_word(text: str) -> Span:
    word = _VERB_PART.search(text)
    return word.span() if word else (0, len(text))


def _first_link(words: list[str], tags: Tags) -> int:
    """The place of the word that starts a noun's complement, or the number of words."""
    for at in range(1, len(words) - 1):
        before, word, after = words[at - 1 : at + 2]
        is_known = "NOUN" in _tags_of(before, tags)
        if word in _LISTS.links and before not in _LISTS.determiners:
            # "check in time" is a time, but "check in the mail" is a check.
            is_modifier = f"{before}-{word}" in _LISTS.phrasal_modifiers and after not in _LISTS.determiners
            # "ready to eat meal" starts with no noun; "room next to the lift" does.
            if not is_modifier and (is_known or before not in tags or at > 1):
                return at
        # "mile an hour", "room facing the sea"
        elif (
            is_known
            and before != "half"
            and (word == "an" or (word.endswith("ing") and after in _LISTS.determiners))
        ):
            return at
    return len(words)


def _follows_its_noun(before: str, word: str, tags: Tags) -> bool:
    """Returns whether a word describes the noun before it: "attorney general", "seat available"."""
    if before in _LISTS.determiners or tags.get(before, ("NOUN",))[0] not in ("NOUN", "VERB"):
        return False
    if word == "off" and _tags_of(before, tags)[:1] != ("NOUN",):  # "drop off", unlike "day off"
        return False
    is_modifier = word.endswith(("ed", "able", "ible")) and "NOUN" not in tags.get(word, ())
    return is_modifier or word in _LISTS.after_nouns or _is_doer(before, word)


def _tags_of(word: str, tags: Tags) -> tuple[str, ...]:
    """Returns the tags of a word, which may be a plural already."""
    return tags.get(word) or tags.get(word.removesuffix("s"), ())


def _is_doer(first: str, second: str) -> bool:
    """Returns whether two words name a doer, as "passer-by" and "runners up" do."""
    return second in _LISTS.after_doers and first.endswith(("er", "ers"))


def _hyphenated_head(text: str, start: int, end: int) -> Span:
    spans = [part.span() for part in _PART.finditer(text, start, end)]
    if len(spans) < 2:
        return start, end
    parts = [text[a:b].lower() for a, b in spans]
    for at in range(1, len(parts) - 1):
        if parts[at] in _LISTS.hyphenated_links:
            return spans[at - 1]
    if len(parts) == 2 and (parts[1] in _LISTS.after_hyphens or _is_doer(*parts)):
        return spans[0]
    return spans[-1]
