"""Spaces around punctuation, capitals and doubled stops, as most written languages have them."""

from treeorder.words.sentence import Draft, word_set

_STOPS = frozenset(".!?")
_CLOSERS = frozenset(".,;:!?)]}%‰…”’»›°。、，！？：；）」』،؛؟।")
_OPENERS = frozenset("([{“‘«‹„¿¡（「『")
_PREFIXES = word_set("$ £ € ¥ ₹ ₩ # us$ a$ c$ ~")
_STRAIGHT_QUOTES = word_set("\" ' ''")
_QUOTES = _STRAIGHT_QUOTES | word_set("“ ” ‘ ’ « » ``")
_DEGREES = word_set("°c °f")
_EMOTICONS = word_set(":) :( ;) :] (:")
# A hyphen between words so related is inside a word; one that sets off a clause is a dash.
_TIGHT_RELATIONS = word_set("compound amod nummod flat advmod case det goeswith")
_LOOSE_RELATIONS = word_set("root parataxis appos list discourse vocative conj advcl ccomp dep")


def space_words(draft: Draft) -> None:
    """Fills `draft.joined` and `draft.absorbed`."""
    order, keys, joined = draft.order, draft.keys, draft.joined
    quotes: dict[str, list[int]] = {}
    last = len(order) - 1
    for place, index in enumerate(order):
        key = keys[index]
        if key.isalnum():
            continue
        before = after = False
        if not key:
            # A literal that brings its own white space needs none from us.
            word = draft.words[index]
            before, after = not word[:1].strip(), word[-1:].isspace()
        elif key in _STRAIGHT_QUOTES:
            if index not in joined:
                quotes.setdefault(key, []).append(place)
        elif key == ":" and _between_digits(draft, place):
            before = after = draft.relations[index] != "punct" or _is_clock_time(draft, place)
        elif key in _CLOSERS or key in _DEGREES or (_CLOSERS.issuperset(key) and key not in _EMOTICONS):
            before = True
            after = key == "°" and draft.key_at(place + 1) in ("c", "f")
            if key == "." and _ends_with_stop(draft, place):
                draft.absorbed.add(index)
        elif key in _OPENERS or key == "``":
            after = True
        elif key in _PREFIXES:
            after = place < last and draft.words[order[place + 1]].lstrip("-−.")[:1].isdigit()
            before = not after and place > 0 and draft.heads[order[place - 1]] == index and key == "$"
        elif key == "-":
            after = _is_sign(draft, place)
            if not after:
                before = after = _is_hyphen(draft, place)
        elif key == "/" or key == "—" or (key == "–" and _between_digits(draft, place)):
            before = after = True
        elif key in ("<", ">") and draft.relations[index] == "punct":
            before, after = key == ">", key == "<"
        elif key == "+":
            after = _is_sign(draft, place)
        if before:
            joined.add(index)
        if after and place < last:
            joined.add(order[place + 1])
    for places in quotes.values():
        _space_quotes(draft, places)


def capitalise(draft: Draft) -> None:
    """Gives a capital to the first word, to one after a stop, and to the first of quoted speech."""
    order, keys, words = draft.order, draft.keys, draft.words
    starting = True
    for index in order:
        key = keys[index]
        if starting and (key.isalnum() or not key or draft.relations[index] != "punct"):
            starting = False
            if key and _takes_capital(words[index]):
                words[index] = words[index][0].title() + words[index][1:]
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


def _is_hyphen(draft: Draft, place: int) -> bool:
    if not 0 < place < len(draft.order) - 1:
        return False
    left, mark, right = draft.order[place - 1 : place + 2]
    heads, relations = draft.heads, draft.relations
    if relations[left] == "punct" or relations[right] == "punct":
        return False
    if heads[left] == right:
        return relations[left] not in _LOOSE_RELATIONS or relations[left] == "dep"
    if heads[right] == left and relations[right] in _TIGHT_RELATIONS:
        return True
    if heads[left] == heads[right] and (relations[left], relations[right]) == ("nummod", "compound"):
        return True
    return _between_digits(draft, place) or relations[heads[mark]] not in _LOOSE_RELATIONS
