"""Personal pronouns: their case, from features or from their relation."""

from collections.abc import Mapping
from typing import NamedTuple

from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists


class Pronoun(NamedTuple):
    subject: str
    object: str
    determiner: str
    independent: str
    reflexive: str


_LISTS = word_lists(__file__)["pronouns"]
_PARADIGMS = {name: Pronoun(*_LISTS["forms"].sequence(name)) for name in _LISTS["forms"].table}
_PLURAL_OF = {_PARADIGMS[one]: _PARADIGMS[several] for one, several in _LISTS.mapping("plurals").items()}
_WHO = _PARADIGMS["who"]
# Any form finds its pronoun: UD releases differ on which is the lemma.
PRONOUNS = {form.lower(): p for name, p in _PARADIGMS.items() if name != "you_all" for form in p}
# In these spellings only: "US" and "IT" are names.
PRONOUN_LEMMAS = frozenset(s for key in (*PRONOUNS, *_LISTS.others) for s in (key, key.capitalize()))

_OBJECTS = frozenset({"obj", "iobj", "obl", "nmod"})
_TO = frozenset({"to"})


def inflect_pronoun(draft: Draft, index: int, role: int) -> None:
    """`role` is the word, or the first of its list, whose relation it shares."""
    token, key = draft.tokens[index], draft.keys[index]
    pronoun, feats = PRONOUNS[key], token.feats
    if token.lemma not in PRONOUN_LEMMAS:
        return
    if feats.get("Number") == "Plur":
        pronoun = _PLURAL_OF.get(pronoun, pronoun)
    form = _stated_form(key, pronoun, feats) or _form_in_role(draft, index, role, pronoun)
    if form != key or key == "i":
        draft.words[index] = form


def _stated_form(key: str, pronoun: Pronoun, feats: Mapping[str, str]) -> str:
    if "Reflex" in feats or key.endswith(("self", "selves")):
        return pronoun.reflexive
    forms = {"Nom": key if key == "whom" else pronoun.subject, "Acc": pronoun.object}
    return "" if "Poss" in feats else forms.get(feats.get("Case", ""), "")


def _form_in_role(draft: Draft, index: int, role: int, pronoun: Pronoun) -> str:
    key, feats = draft.keys[index], draft.feats[index]
    if _is_determiner(draft, role) or feats.get("Case") == "Gen":
        mark = draft.child(index, "case")
        if mark >= 0 and draft.keys[mark] in _LISTS.possessive_marks:
            draft.absorbed.add(mark)  # "its", never "it's"
        return key if key == pronoun.independent else pronoun.determiner
    if "Poss" in feats or key not in (pronoun.subject.lower(), pronoun.object, "i", "he", "she", "it"):
        has_gerund = draft.feats[draft.heads[role]].get("VerbForm") == "Ger"
        return pronoun.determiner if has_gerund and draft.relations[role] == "nsubj" else pronoun.independent
    return key if pronoun is _WHO else _by_relation(draft, role, pronoun) or ("I" if key == "i" else key)


def _is_determiner(draft: Draft, index: int) -> bool:
    if draft.tokens[index].deprel.endswith(":poss") or draft.relations[index] == "det":
        return True
    # Plain nmod, as programmers write it: before its noun, with no preposition.
    is_bare = draft.relations[index] == "nmod" and draft.child(index, "case") < 0
    return is_bare and draft.places[index] < draft.places[draft.heads[index]]


def _by_relation(draft: Draft, index: int, pronoun: Pronoun) -> str:
    relation, head = draft.relations[index], draft.heads[index]
    if relation == "nsubj":
        # "for me to go", "let me know"
        governed = draft.key_at(draft.places[index] - 1) in ("for", "let") and (
            draft.keys[draft.heads[head]] == "let" or draft.has_child(head, "mark", _TO)
        )
        return pronoun.object if governed else pronoun.subject
    if relation in _OBJECTS or draft.child(index, "case") >= 0 or draft.child(index, "cop") >= 0:
        return pronoun.object
    return ""
