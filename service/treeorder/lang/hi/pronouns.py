"""Hindi pronouns, which take their postposition into the word. It may be a token, or implied by the role."""

from treeorder.lang.hi import endings
from treeorder.lang.hi.agreement import Agreements
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
PRONOUNS = _LISTS["pronouns"].sequences()
_PLURALS = _LISTS["plural_pronouns"].sequences()
_SIMPLE = _LISTS.words("simple_postpositions")
_DATIVE_VERBS = _LISTS.words("dative_verbs")
_JOINED = _LISTS.words("joined_postpositions")
FEMININE_POSTPOSITIONS = _LISTS.words("feminine_postpositions")


def pronoun_form(draft: Draft, index: int, agreements: Agreements) -> str:
    key, relation, feats = draft.keys[index], draft.relations[index], draft.tokens[index].feats
    noun = draft.heads[index] if relation == "det" else index
    is_plural = feats.get("Number") == "Plur" or agreements.person(noun) == "plural"
    direct, oblique, dative, ergative, possessive = (_PLURALS if is_plural else {}).get(key) or PRONOUNS[key]
    if relation == "det":
        return oblique if agreements.is_phrase_oblique(noun) else direct
    marker = draft.child(index, "case")
    if marker >= 0 and draft.places[marker] == draft.places[index] + 1:
        word = draft.keys[marker]
        if word not in _SIMPLE and word not in ("के", "की"):
            return possessive[:-1] + ("ी" if word in FEMININE_POSTPOSITIONS else "े")
        if word in ("का", "के", "की"):
            ending = endings.adjective(word, agreements.of_modifier(marker)) if word == "का" else word
            whole = possessive[:-1] + ending[-1]
        else:
            whole = {"ने": ergative, "को": dative}.get(word, oblique + word)
        if key != "कोई" and (word in _JOINED or word in ("का", "के", "की")):
            draft.fused[index], draft.fused[marker] = whole, None
        return oblique
    if marker >= 0:
        return oblique
    if relation == "nmod":
        return endings.adjective(possessive, agreements.of_modifier(index))
    case = feats.get("Case")
    if relation == "nsubj" and case in ("Acc", "Erg", "Dat"):
        return ergative if case == "Erg" or (case == "Acc" and _is_agent(draft, index)) else dative
    if relation == "iobj" or (relation == "obj" and (case == "Acc" or key not in ("यह", "जो", "कोई"))):
        return dative
    if relation == "obl":  # Only the writer knows which postposition is meant.
        draft.warn_guessed_form(index, oblique + "में")
        return oblique + "में"
    return direct


def _is_agent(draft: Draft, subject: int) -> bool:
    """Of an active verb in a perfective tense."""
    verb = draft.heads[subject]
    if draft.keys[verb] in _DATIVE_VERBS or draft.tokens[subject].deprel.endswith(":pass"):
        return False
    words = draft.order[draft.places[verb] : draft.places[verb] + 3]
    return any(draft.tokens[word].feats.get("Aspect") == "Perf" for word in words)
