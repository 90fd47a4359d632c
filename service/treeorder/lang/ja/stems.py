"""Which stem a word needs. The treebank gives no features, so the next word and the clause decide."""

from treeorder.lang.ja.conjugation import is_adjective, is_verb
from treeorder.words.sentence import Draft, word_set
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_VERB_STEMS, _ADJECTIVE_STEMS, _COPULAS = map(_WORDS.by_word, ("verb_stems", "adjective_stems", "copula"))
_ENDS = ("", "。", "」")
_ATTACHED = word_set("aux cop mark case fixed")
_CONTINUING = word_set("advcl advmod conj obl compound")
_MODIFYING = word_set("acl amod nmod")
_CONJUGATED = word_set("VERB AUX ADJ PART")
# The auxiliaries that follow no class. Their stem is named by the form itself.
IRREGULAR = word_set("だ です ます た ず")


def stem_of(draft: Draft, index: int) -> str:
    """Returns the name of a word's stem, or "" if it does not conjugate."""
    key, tag = draft.keys[index], draft.tags[index]
    if tag not in _CONJUGATED:
        return ""
    word, following = draft.key_at(draft.places[index] + 1), draft.next(index)
    is_attached = following != index and draft.relations[following] in _ATTACHED
    if key in IRREGULAR:
        return _irregular(draft, index, word, is_attached)
    if is_verb(key) and tag != "ADJ":
        return _of_verb(draft, index, word, is_attached)
    if is_adjective(key) and tag != "VERB" and word != "だ":
        return _of_adjective(draft, index, word, is_attached)
    return ""


def _predicate(draft: Draft, index: int) -> int:
    """The content word that an auxiliary belongs to, through the particle that it may be fixed to."""
    for _ in range(3):
        if draft.relations[index] in _ATTACHED and draft.heads[index] >= 0:
            index = draft.heads[index]
    return index


def _role(draft: Draft, index: int) -> str:
    return draft.relations[_predicate(draft, index)]


def _of_verb(draft: Draft, index: int, word: str, is_attached: bool) -> str:
    place, role = draft.places[index], _role(draft, index)
    if word in ("ます", "ません", "ましょう"):
        return "Polite"
    if word in _VERB_STEMS and (is_attached or role not in _MODIFYING):
        return _VERB_STEMS[word]
    if draft.key_at(place - 1) in ("御", "お") and draft.heads[draft.order[place - 1]] == index:
        return "Masu"
    is_request = draft.keys[index] in _WORDS.requests and (role not in _MODIFYING or is_attached)
    if is_request or (draft.feats[index].get("Mood") == "Imp" and not is_attached):
        return "Order"
    if is_attached:  # "買いに行く"
        is_errand = word == "に" and draft.key_at(place + 2) in ("行く", "来る", "いく", "くる")
        return "Masu" if is_errand else "Plain"
    return "Masu" if _continues(draft, index) else "Plain"


def _continues(draft: Draft, index: int) -> bool:
    """Whether the clause leads on to another predicate, rather than ending or describing a noun."""
    predicate, following = _predicate(draft, index), draft.next(index)
    if following == index or draft.keys[following] in ("。", "」"):
        return False
    is_before_its_noun = following == draft.heads[predicate] and draft.tags[following] == "NOUN"
    is_phrase = draft.relations[index] == "fixed"
    return draft.relations[predicate] in _CONTINUING and not (is_before_its_noun and is_phrase)


def _of_adjective(draft: Draft, index: int, word: str, is_attached: bool) -> str:
    role = _role(draft, index)
    stem = _ADJECTIVE_STEMS.get(word, "") if is_attached or role not in _MODIFYING else ""
    if word == "そう" and draft.keys[index] in ("良い", "よい", "いい", "無い", "ない"):
        return "Sa"
    is_adverbial = word in ("為る", "する") or (not is_attached and _continues(draft, index))
    return stem or ("Ku" if is_adverbial else "Plain")


def _irregular(draft: Draft, index: int, word: str, is_attached: bool) -> str:
    key, place = draft.keys[index], draft.places[index]
    is_past = word in ("た", "たり", "たら")
    if key == "です":
        return "でし" if is_past or word == "て" else key
    if key == "ます":
        return "ませ" if word in ("ず", "ぬ", "ん") else "まし" if is_past or word == "て" else key
    role = _role(draft, index)
    if key == "ず":
        if draft.key_at(place - 1) == "ます":
            return "ん"
        return "ね" if word == "ば" else "ぬ" if role in _MODIFYING and not is_attached else key
    if key == "た":
        is_condition = role == "advcl" and not is_attached and word not in _ENDS
        return "たら" if is_condition or word == "ば" else key
    return "だっ" if is_past else _copula(draft, index, word, is_attached)


def _copula(draft: Draft, index: int, word: str, is_attached: bool) -> str:
    place, predicate = draft.places[index], _predicate(draft, index)
    role, before = draft.relations[predicate], draft.key_at(place - 1)
    is_adjectival = before in ("様", "よう", "そう", "みたい", "的") or (
        draft.tags[predicate] == "ADJ" and draft.order[place - 1] == predicate
    )
    if word in ("は", "も") and is_adjectival and draft.key_at(place + 2) not in _WORDS.after_de:
        return "に"
    if word in _WORDS.after_de:
        return "で"
    if word in ("成る", "なる", "為る", "する"):
        return "に"
    if is_attached:
        return _COPULAS.get(word, "だ")
    if before == "の" and (role == "advcl" or word not in _ENDS):
        return "で"
    if word in _ENDS or role in ("root", "ccomp"):
        return "だ"
    if role in _MODIFYING:
        return "な"
    return "に" if is_adjectival and (word not in ("、", ",") or draft.tags[predicate] != "ADJ") else "で"
