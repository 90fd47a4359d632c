"""Hindi pronouns, which take their postposition into the word. It may be a token, or implied by the role."""

from treeorder.grammar.resolver import Resolver
from treeorder.lang.hi import endings
from treeorder.lang.hi.agreement import is_phrase_oblique
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
PRONOUNS = _LISTS["pronouns"].sequences()
_PLURALS = _LISTS["plural_pronouns"].sequences()
FEMININE_POSTPOSITIONS = _LISTS.feminine_postpositions


def pronoun_form(draft: Draft, index: int, resolver: Resolver) -> str:
    key, relation, head = draft.keys[index], draft.relations[index], draft.heads[index]
    forms = (_PLURALS if resolver.own(index).number == "Plur" else {}).get(key) or PRONOUNS[key]
    if relation == "det":
        return forms[is_phrase_oblique(draft, head)]
    if (marker := draft.child(index, "case")) >= 0:
        return _with_postposition(draft, index, marker, forms, resolver)
    if relation == "nmod":  # Its own features are the owner's.
        is_stated = {"Case=Acc", "Gender=Masc"}.issubset(draft.feats[index].pairs)
        is_oblique = is_stated or is_phrase_oblique(draft, head)
        return endings.adjective(forms[-1], resolver.phrase(head).but(case=endings.OBLIQUE * is_oblique))
    return _in_role(draft, index, forms)


def _with_postposition(
    draft: Draft, index: int, marker: int, forms: tuple[str, ...], resolver: Resolver
) -> str:
    _, oblique, dative, ergative, possessive = forms
    word, is_genitive = draft.keys[marker], draft.keys[marker] in ("का", "के", "की")
    if draft.places[marker] != draft.places[index] + 1:
        return oblique
    if word not in _LISTS.simple_postpositions and not is_genitive:
        return possessive[:-1] + ("ी" if word in FEMININE_POSTPOSITIONS else "े")
    if draft.keys[index] != "कोई" and (is_genitive or word in _LISTS.joined_postpositions):
        owned = possessive[:-1] + endings.adjective(word, resolver.own(marker))[-1]
        joined = {"ने": ergative, "को": dative}.get(word, oblique + word)
        draft.fuse((index, marker), owned if is_genitive else joined)
    return oblique


def _in_role(draft: Draft, index: int, forms: tuple[str, ...]) -> str:
    direct, oblique, dative, ergative, _ = forms
    key, relation, case = draft.keys[index], draft.relations[index], draft.feats[index].get("Case")
    if relation == "nsubj" and case in ("Acc", "Erg", "Dat"):
        return ergative if case == "Erg" or (case == "Acc" and _is_agent(draft, index)) else dative
    if relation == "iobj" or (relation == "obj" and (case == "Acc" or key not in ("यह", "जो", "कोई"))):
        return dative
    if relation == "obl":  # Only the writer knows which postposition is meant.
        draft.warn_guessed_form(index, oblique + "में")
        return oblique + "में"
    return direct


def _is_agent(draft: Draft, subject: int) -> bool:
    """Returns whether a subject is the agent of an active verb in a perfective tense."""
    verb = draft.heads[subject]
    if draft.keys[verb] in _LISTS.dative_verbs or draft.tokens[subject].deprel.endswith(":pass"):
        return False
    words = draft.order[draft.places[verb] : draft.places[verb] + 3]
    return any(draft.feats[word].get("Aspect") == "Perf" for word in words)
