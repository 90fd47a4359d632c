"""Number of nouns, case of pronouns, this and these, and degree of adjectives."""

from treeorder.lang.en.counts import LABEL, SEVERAL, count_of, is_year
from treeorder.lang.en.forms import ABBREVIATED, COMPARATIVE, PLURAL, SUPERLATIVE, UNIT_SYMBOLS, Forms
from treeorder.lang.en.pronouns import PRONOUNS, inflect_pronoun
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["nominals"]

_PLURAL_DEMONSTRATIVES = {"this": "these", "that": "those"}
_PLURAL_MODIFIERS = _LISTS.words("plural_modifiers")
_SELECTORS = _LISTS.words("selectors")
_UNCOUNTED = UNIT_SYMBOLS | _LISTS.words("uncounted")
_STREETS = _LISTS.words("streets")
_ARTICLES = _LISTS.words("articles")
_OF = frozenset({"of"})
_THAN = frozenset({"than"})
_DEGREE_MARKS = _LISTS.words("degree_marks")
_DEGREES = {"Cmp": COMPARATIVE, "Sup": SUPERLATIVE}


def inflect_nominals(draft: Draft, forms: Forms) -> None:
    """Fills `draft.plural` too. Heads come first, so a determiner finds its noun's number."""
    keys, tokens, cells = draft.keys, draft.tokens, draft.cells
    roles: dict[int, int] = {}
    for index, tag in enumerate(draft.tags):
        key, feats = keys[index], tokens[index].feats
        if draft.relations[index] == "conj":
            roles[index] = roles.get(draft.heads[index], draft.heads[index])
        if tag == "NOUN" or tag == "PROPN":
            number = feats.get("Number")
            if number == "Plur" or (number is None and key and _is_counted(draft, index)):
                draft.plural.add(index)
                if key and key not in UNIT_SYMBOLS:
                    cells[index] = PLURAL
            elif number == "Ptan" or (number is None and key and _is_plural_phrase(draft, index, forms)):
                draft.plural.add(index)
        elif tag == "PRON" or tag == "DET":
            if key in PRONOUNS:
                inflect_pronoun(draft, index, roles)
            elif key in _PLURAL_DEMONSTRATIVES:
                _inflect_demonstrative(draft, index)
        elif (tag == "ADJ" or tag == "ADV") and key:
            degree = feats.get("Degree")
            if degree is None and draft.children[index] and forms.has_comparative(key):
                degree = "Cmp" if _is_compared(draft, index) else None
            if degree in _DEGREES and not _has_degree_word(draft, index):
                cells[index] = _DEGREES[degree]
        if "Abbr" in feats and key and index not in cells and tag in ("NOUN", "PROPN", "NUM"):
            cells[index] = ABBREVIATED


def _is_plural_phrase(draft: Draft, noun: int, forms: Forms) -> bool:
    """True of "headphones", "Wi-Fi settings" and "TVs"; of a name, "Cars", only if it is tagged a noun."""
    lemma, upos = draft.words[noun], draft.tokens[noun].upos
    reading = forms.read_phrase(lemma)
    if reading.number != "Plur" or upos == "PROPN":
        return False
    head = lemma[reading.start : reading.end]
    return upos == "NOUN" or head[0].islower() or (len(head) > 2 and head[:-1].isupper())


def _is_counted(draft: Draft, noun: int) -> bool:
    """Whether the words around a noun show that it is plural."""
    keys, relations, places = draft.keys, draft.relations, draft.places
    numeral = -1
    quantified = determined = False
    for child in draft.children[noun]:
        relation = relations[child]
        if relation == "nummod":
            if places[child] < places[noun] and (numeral < 0 or places[child] < places[numeral]):
                numeral = child
        elif relation == "det" or relation == "amod":
            stated = draft.tokens[child].feats.get("Number") == "Plur"
            quantified = quantified or stated or keys[child] in _PLURAL_MODIFIERS
            determined = determined or relation == "det"
        elif relation == "nmod":
            determined = determined or places[child] < places[noun]
    if numeral >= 0:
        return quantified or _is_counted_by(draft, noun, numeral, determined)
    if quantified:
        return draft.key_at(places[noun] - 1) not in _ARTICLES
    if relations[noun] != "nmod" or draft.tags[noun] != "NOUN":
        return False
    head = draft.heads[noun]
    selects = keys[head] in _SELECTORS or (draft.tags[head] == "NUM" and count_of(draft, head) != LABEL)
    determined = determined or keys[head] == "couple"
    return selects and determined and keys[noun] not in _UNCOUNTED and draft.has_child(noun, "case", _OF)


def _is_counted_by(draft: Draft, noun: int, numeral: int, determined: bool) -> bool:
    key, place = draft.keys[noun], draft.places[noun]
    is_sign = not (key[-1].isalnum() or key[-1] == ")")
    if key in _UNCOUNTED or is_sign or (key in _STREETS and not draft.words[noun].islower()):
        return False
    # "a six-digit code", "six-year-old", "a 2 bedroom"
    if draft.relations[noun] in ("compound", "amod") or draft.key_at(draft.places[numeral] + 1) == "-":
        is_range = draft.relations[noun] not in ("compound", "amod") and draft.key_at(place - 1) != "-"
        if not (is_range and draft.key_at(draft.places[numeral] + 2)[:1].isdigit()):
            return False
    if draft.relations[noun] == "obl" and draft.relations[draft.heads[noun]] == "amod":
        return False
    if determined and is_year(draft.words[numeral]):
        return False
    if draft.key_at(draft.places[numeral] - 1) in _ARTICLES and draft.words[numeral][:1].isdigit():
        return False
    return count_of(draft, numeral) == SEVERAL


def _inflect_demonstrative(draft: Draft, index: int) -> None:
    feats, head = draft.tokens[index].feats, draft.heads[index]
    number = feats.get("Number")
    if number is None:
        if draft.relations[index] == "det":
            is_plural = head in draft.plural or draft.tokens[head].feats.get("Number") == "Plur"
            is_plural = is_plural or (not draft.keys[head] and _counts_several(draft, head))
        else:
            # "These are your options", but "That is 5 dollars" and "the things that are problems".
            is_subject = draft.relations[index] == "nsubj" and draft.relations[head] != "acl"
            is_plural = is_subject and head in draft.plural and draft.child(head, "nummod") < 0
        number = "Plur" if is_plural else None
    if number == "Plur" and feats.get("PronType") != "Rel":
        draft.words[index] = _PLURAL_DEMONSTRATIVES[draft.keys[index]]
        draft.plural.add(index)


def _counts_several(draft: Draft, literal: int) -> bool:
    numeral = draft.child(literal, "nummod")
    before = numeral >= 0 and draft.places[numeral] < draft.places[literal]
    return before and count_of(draft, numeral) == SEVERAL


def _is_compared(draft: Draft, adjective: int) -> bool:
    return any(
        draft.relations[child] in ("obl", "advcl")
        and (draft.has_child(child, "case", _THAN) or draft.has_child(child, "mark", _THAN))
        for child in draft.children[adjective]
    )


def _has_degree_word(draft: Draft, adjective: int) -> bool:
    before = draft.key_at(draft.places[adjective] - 1)
    return draft.keys[adjective] in _DEGREE_MARKS or (
        before in _DEGREE_MARKS and draft.has_child(adjective, "advmod", _DEGREE_MARKS)
    )
