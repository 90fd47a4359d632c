"""Spaces around punctuation, capitals and doubled stops, as most written languages have them."""

from treeorder.order.marks import joins
from treeorder.words.edits import with_capital
from treeorder.words.sentence import Draft, word_set

_STOPS = frozenset(".!?")
_CLOSERS = frozenset(".,;:!?)]}%‰…”’»›°。、，！？：；）」』،؛؟।")
_OPENERS = frozenset("([{“‘«‹„¿¡（「『")
_PREFIXES = word_set("$ £ € ¥ ₹ ₩ # us$ a$ c$ ~")
_STRAIGHT_QUOTES = word_set("\" ' ''")
_QUOTES = _STRAIGHT_QUOTES | word_set("“ ” ‘ ’ « » ``")
_DEGREES = word_set("°c °f")
_EMOTICONS = word_set(":) :( ;) :] (:")


def space_words(draft: Draft, space_before: str = "", space_after: str = "") -> None:
    """Fills `draft.joined` and `draft.absorbed`. The listed marks have a space, except in "9:30"."""
    order, keys, joined = draft.order, draft.keys, draft.joined
    quotes: dict[str, list[int]] = {}
    for place, index in enumerate(order):
        key = keys[index]
        if key.isalnum():
            continue
        if key in _STRAIGHT_QUOTES:
            if index not in joined:
                quotes.setdefault(key, []).append(place)
            continue
        before, after = _touches(draft, place, key)
        is_tight = before and after and _between_digits(draft, place)
        if before and (is_tight or key not in space_before.split()):
            joined.add(index)
        if after and place + 1 < len(order) and (is_tight or key not in space_after.split()):
            joined.add(order[place + 1])
        if (key == "." and _ends_with_stop(draft, place)) or (key == "," and _is_idle(draft, place)):
            draft.absorbed.add(index)
    for places in quotes.values():
        _space_quotes(draft, places)


def _is_idle(draft: Draft, place: int) -> bool:
    """Whether a comma parts nothing, as when the phrase that it closes turns out to end the sentence."""
    return (place == 0 and len(draft.order) > 1) or draft.key_at(place + 1) in (*_STOPS, ",")


def _touches(draft: Draft, place: int, key: str) -> tuple[bool, bool]:
    """Whether a mark or a literal touches the word before it, and the word after."""
    index = draft.order[place]
    if not key:
        # A literal that brings its own white space needs none from us.
        word = draft.words[index]
        return not word[:1].strip(), word[-1:].isspace()
    if key == ":" and _between_digits(draft, place):
        is_tight = draft.relations[index] != "punct" or _is_clock_time(draft, place)
        return is_tight, is_tight
    if key in _CLOSERS or key in _DEGREES or (_CLOSERS.issuperset(key) and key not in _EMOTICONS):
        return True, key == "°" and draft.key_at(place + 1) in ("c", "f")
    if key in _PREFIXES:
        return _currency_touches(draft, place, key)
    if key in _OPENERS or key == "``" or (key in ("-", "+") and _is_sign(draft, place)):
        return False, True
    if key in ("<", ">") and draft.relations[index] == "punct":
        return key == ">", key == "<"
    is_tight = _is_link(draft, place, key)
    return is_tight, is_tight


def _currency_touches(draft: Draft, place: int, key: str) -> tuple[bool, bool]:
    order = draft.order
    if place + 1 < len(order) and draft.words[order[place + 1]].lstrip("-−.")[:1].isdigit():
        return False, True
    return key == "$" and place > 0 and draft.heads[order[place - 1]] == order[place], False


def _is_link(draft: Draft, place: int, key: str) -> bool:
    """Whether a mark has no space on either side: "and/or", "9–5", "well-known"."""
    if key in ("-", "–"):
        return _between_digits(draft, place) or (key == "-" and joins(draft, draft.order, place))
    return key in ("/", "—")


def capitalise(draft: Draft) -> None:
    """Gives a capital to the first word, to one after a stop, and to the first of quoted speech."""
    order, keys, words = draft.order, draft.keys, draft.words
    starting = True
    for index in order:
        key = keys[index]
        if starting and words[index] and (key.isalnum() or not key or draft.relations[index] != "punct"):
            starting = False
            if key and _takes_capital(words[index]):
                words[index] = with_capital(words[index])
        elif key in _STOPS:
            after = draft.key_at(draft.places[index] + 1)
            starting = draft.relations[index] == "punct" and after not in _QUOTES and after not in _CLOSERS
        elif key in _QUOTES and index not in draft.joined:
            place = draft.places[index]
            starting = starting or draft.key_at(place - 1) in _STOPS or _opens_speech(draft, place)


def _takes_capital(word: str) -> bool:
    """Not "iPhone", nor an address."""
    if word.isalpha():
        return word.islower()
    return word.partition("-")[0].islower() and not ("@" in word or "://" in word or word.startswith("www."))


def _opens_speech(draft: Draft, place: int) -> bool:
    head = draft.heads[draft.order[place]]
    return draft.key_at(place - 1) in (",", ":") and draft.relations[head] == "ccomp"


def _space_quotes(draft: Draft, places: list[int]) -> None:
    """Quotes pair up from the left. Where one has no mate, each leans towards its head."""
    order = draft.order
    for number, place in enumerate(places):
        head = draft.heads[order[place]]
        opens = number % 2 == 0 if len(places) % 2 == 0 else head >= 0 and draft.places[head] > place
        if not opens:
            draft.joined.add(order[place])
        elif place + 1 < len(order):
            draft.joined.add(order[place + 1])


def _ends_with_stop(draft: Draft, place: int) -> bool:
    """Whether the word before, seen through a closing quote, ends a sentence by itself: "a.m.", "Help!"."""
    place -= 2 if draft.key_at(place - 1) in _QUOTES else 1
    word = draft.words[draft.order[place]] if place >= 0 else ""
    return word[-1:] in _STOPS and any(letter.isalnum() for letter in word[-4:])


def _between_digits(draft: Draft, place: int) -> bool:
    if not 0 < place < len(draft.order) - 1:
        return False
    before, after = draft.words[draft.order[place - 1]], draft.words[draft.order[place + 1]]
    return before[-1:].isdigit() and after[:1].isdigit()


def _is_clock_time(draft: Draft, place: int) -> bool:
    hours, minutes = draft.order[place - 1], draft.order[place + 1]
    linked = draft.heads[hours] == minutes or draft.heads[minutes] == hours
    return linked and len(draft.words[hours]) <= 2 and len(draft.words[minutes]) == 2


def _is_sign(draft: Draft, place: int) -> bool:
    """A plus or minus that belongs to the number after it."""
    if place + 1 == len(draft.order) or _between_digits(draft, place):
        return False
    sign, number = draft.order[place], draft.order[place + 1]
    belongs = draft.heads[sign] == number and draft.relations[sign] not in ("punct", "case", "cc")
    return belongs and draft.words[number][:1].isdigit()
