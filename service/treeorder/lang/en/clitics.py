"""Possessives and contractions. Grammar says where one may stand; the `contractions` option, if it does."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["clitics"]

# What an auxiliary is written as before "n't".
_NEGATED = {word: word for word in _LISTS.negatable} | _LISTS.mapping("clipped")
# An auxiliary's clitic, and the words that it can attach to.
_REDUCED = {word: (clitic, _LISTS["hosts"].words(word)) for word, clitic in _LISTS.mapping("reduced").items()}
_SITES = frozenset(
    {
        "be",
        "have",
        "will",
        "would",
        "we",
        "us",
        *_REDUCED,
        *_LISTS.negations,
        *_LISTS.possessives,
        *_LISTS.clitics,
    }
)


class Site(NamedTuple):
    """The word at `place` may become `clitic`, and the one before it `host`."""

    place: int
    host: str
    clitic: str


def attach_clitics(draft: Draft, contractions: str, weights: Mapping[str, float]) -> None:
    if _SITES.isdisjoint(draft.keys):
        return
    sites = list(attach_required(draft, contractions != "never"))
    if contractions == "natural" and sites:
        style = sum(weights.get(cue, 0.0) * share for cue, share in sentence_cues(draft))
        scores = [style + sum(weights.get(cue, 0.0) for cue in site_cues(draft, site)) for site in sites]
        sites = [site for score, site in sorted(zip(scores, sites, strict=True), reverse=True) if score > 0]
    else:
        # Of "it's not" and "it isn't", the later site wins.
        sites.reverse()
    taken: set[int] = set()
    for site in sites:
        if site.place not in taken and site.place - 1 not in taken:
            taken.update((site.place - 1, site.place))
            _contract(draft, site)


def attach_required(draft: Draft, optional: bool) -> Iterator[Site]:
    """Attaches what must be attached, and yields the optional sites, if they are wanted."""
    order, keys, words = draft.order, draft.keys, draft.words
    for place in range(1, len(order)):
        index = order[place]
        key = keys[index]
        if key not in _SITES:
            continue
        if key in _LISTS.possessives and draft.relations[index] == "case":
            _attach_possessive(draft, index, order[place - 1])
        elif key in _LISTS.clitics:
            draft.joined.add(index)
        elif key in _LISTS.negations:
            site = _negation_site(draft, place)
            if site is not None and (key != "not" or _precedes_subject(draft, place)):
                _contract(draft, site)
                continue
            words[index] = "not" if key != "not" else words[index]
            if site is not None:
                if site.host.lower() == "ca":
                    draft.joined.add(index)
                if optional:
                    yield site
        elif optional and (site := _reduction_site(draft, place)) is not None:
            yield site


def sentence_cues(draft: Draft) -> list[tuple[str, float]]:
    """The words of a sentence tell how formal it is. Sorted, so that their sum never varies."""
    keys = sorted(set(draft.keys))
    share = len(keys) ** -0.5
    return [("word " + key, share) for key in keys]


def site_cues(draft: Draft, site: Site) -> list[str]:
    place = site.place
    index = draft.order[place]
    head = draft.heads[index] if draft.heads[index] >= 0 else index
    full, host = draft.words[index].lower(), draft.words[draft.order[place - 1]].lower()
    following = draft.key_at(place + 1)
    following_tag = draft.tags[draft.order[place + 1]] if place + 1 < len(draft.order) else ""
    return [
        "any",
        f"full {full}",
        f"pair {host} {full}",
        f"before {draft.key_at(place - 2) if place > 1 else '^'}",
        f"next {full} {following}",
        f"next tag {full} {following_tag}",
        f"phrase {host} {full} {following}",
        f"head {full} {draft.keys[head]}",
        f"role {full} {draft.tokens[index].deprel} {draft.tags[head]}",
        f"clause {draft.relations[head]}",
        f"length {min(len(draft.order) // 8, 5)}",
        f"end {draft.key_at(len(draft.order) - 1)[:3]}",
    ]


def _contract(draft: Draft, site: Site) -> None:
    index = draft.order[site.place]
    draft.words[draft.order[site.place - 1]] = site.host
    draft.words[index] = site.clitic
    draft.joined.add(index)


def _attach_possessive(draft: Draft, index: int, owner: int) -> None:
    word, mark = draft.words[owner], draft.words[index]
    draft.joined.add(index)
    if word.endswith(("'s", "’s", "s'", "s’")):  # "McDonald's menu"
        draft.absorbed.add(index)
    elif not word.endswith(("s", "S")):
        draft.words[index] = mark[0] + "s"
    elif owner in draft.plural or draft.feats[owner].get("Number") in ("Plur", "Ptan"):
        draft.words[index] = mark[0]


def _negation_site(draft: Draft, place: int) -> Site | None:
    index, verb = draft.order[place], draft.order[place - 1]
    heads, word = draft.heads, draft.words[verb]
    if not draft.keys[verb] or draft.key_at(place + 1) == "only" or verb in draft.joined:
        return None
    clause = draft.served_by(verb)
    if not (clause != verb or draft.tags[verb] == "AUX" or draft.keys[verb] == "be"):
        return None
    # "Not" may hang from a modifier of the predicate, as in "is not very good".
    if heads[index] not in (verb, clause) and heads[heads[index]] != clause:
        return None
    if heads[index] != clause and draft.child(heads[index], "mark") >= 0:  # "the aim is not to win"
        return None
    host = "are" if word == "am" and _precedes_subject(draft, place) else _NEGATED.get(word.lower())
    if host is None or (host == "have" and draft.key_at(place - 2) in ("to", *_NEGATED)):
        return None
    return Site(place, host if word.islower() else host.capitalize(), "n't")


def _precedes_subject(draft: Draft, place: int) -> bool:
    """In "Isn't it open?" the contraction is required: nobody writes "Is not it open?"."""
    clause = draft.served_by(draft.order[place - 1])
    subject = draft.child(clause, "expl")
    if subject < 0:
        subject = draft.child(clause, "nsubj")
        # "Here is not the place"
        if draft.places[clause] < place - 1 and draft.keys[clause] in ("here", "there"):
            return False
    return subject >= 0 and draft.places[subject] > place


def _reduction_site(draft: Draft, place: int) -> Site | None:
    index, host = draft.order[place], draft.order[place - 1]
    word, following = draft.words[index], draft.key_at(place + 1)
    if place + 1 == len(draft.order) or following in _LISTS.pauses or following in ("n't", "n’t"):
        return None
    if word == "us":
        return Site(place, draft.words[host], "'s") if _is_proposal(draft, host, index) else None
    clitic, hosts = _REDUCED.get(word, ("", frozenset()))
    if not draft.keys[host] or draft.words[host].lower() not in hosts:
        return None
    # The host must be the whole phrase: never "you and I're" or "all of it's".
    if draft.children[host] and (draft.keys[host] not in _LISTS.fronted or draft.child(host, "case") >= 0):
        return None
    return Site(place, draft.words[host], clitic) if _may_reduce(draft, index, host) else None


def _may_reduce(draft: Draft, verb: int, host: int) -> bool:
    clause, place = draft.served_by(verb), draft.places[verb]
    is_auxiliary = clause != verb
    if host != clause and draft.heads[host] != clause:
        return False
    if draft.keys[host] in _LISTS.fronted and (draft.words[verb] == "is" or is_auxiliary):
        # "What's your name?" and "There's a fee", but not "What's it?" or "wherever there's".
        subject = draft.child(clause, "nsubj")
        if subject >= 0 and draft.places[subject] > place:
            ends_clause = draft.places[clause] <= place and draft.keys[subject] in _LISTS.personal
            negated = draft.key_at(place + 1) == "not" and _precedes_subject(draft, place + 1)
            return not (ends_clause or negated)
    # A clitic needs its predicate after it: never "I know where it's now".
    return is_auxiliary and draft.places[clause] > place and draft.relations[host] in ("nsubj", "expl")


def _is_proposal(draft: Draft, verb: int, us: int) -> bool:
    """Returns whether "let us" proposes, as it does not in "Let us know" or "They let us in"."""
    if draft.keys[verb] != "let" or draft.child(verb, "nsubj") >= 0 or draft.child(verb, "aux") >= 0:
        return False
    action = draft.child(verb, "xcomp") if draft.heads[us] == verb else draft.heads[us]
    if action < 0 or draft.keys[action] in ("know", "help") or draft.child(verb, "mark") >= 0:
        return False
    return {"you", "please"}.isdisjoint(draft.tree.keys_below(verb) + draft.tree.keys_below(action))
