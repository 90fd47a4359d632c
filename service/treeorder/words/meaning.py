"""Checks that a sentence shows each feature that changes its meaning, by a form or a function word."""

from collections.abc import Collection, Mapping

from treeorder.errors import quote
from treeorder.tree.model import Token
from treeorder.words.features import CARRIERS, meaningful
from treeorder.words.language import Language
from treeorder.words.negation import NEGATIVE, denials, is_listed, is_negative
from treeorder.words.sentence import MISSING_WORD, Draft, word_set

_NOUN_PHRASES = ("nsubj", "obj", "iobj", "obl", "nmod")  # Completion gives these no words of a verb.
_QUESTION = "Mood=Int"
_OF_AUXILIARIES = word_set("aux cop")
# On these, a feature says what the word is: "the" is definite.
FUNCTION_TAGS = word_set("ADP CCONJ DET INTJ NUM PART PRON PUNCT SCONJ SYM X")
_QUESTION_MARKS = frozenset("?？؟")


def check_meaning(draft: Draft, language: Language) -> None:
    """Refuses a sentence that would say something untrue, and warns of a lesser loss.

    Call it once the words are inflected.
    """
    found: dict[tuple[int, str], bool] = {}
    for index, token in enumerate(draft.tokens):
        for written, feature in meaningful(token.feats.pairs) if token.feats else ():
            if written != feature:
                draft.refuse(MISSING_WORD, slip_in(token), index)
            elif not _is_shown(draft, index, feature, language, found):
                _report(draft, index, feature, language)


def slip_in(token: Token) -> str:
    """Returns what to say of a misspelt feature that would change the meaning, or "" if there is none."""
    for written, meant in meaningful(token.feats.pairs):
        if written != meant:
            return f"{quote(token.lemma)} has {quote(written)}, which no word shows: write {meant}"
    return ""


def _report(draft: Draft, index: int, feature: str, language: Language) -> None:
    """A missing article misleads nobody, nor does a tense that the language leaves to the context."""
    usual = language.function_words.get(feature)
    remedy = f"add the word {quote(usual[0])}" if usual else "add the word that does"
    is_article = feature.startswith("Definite")
    if feature == NEGATIVE and not usual:
        remedy += ", and give that word the feature"
    elif language.has_completion and (is_article or draft.relations[index] not in _NOUN_PHRASES):
        remedy += ', or set the option "complete"'
    message = f"{quote(draft.tokens[index].lemma)} has {feature}, but the sentence does not show it: {remedy}"
    is_untrue = feature in (NEGATIVE, _QUESTION) or (usual is not None and not is_article)
    (draft.refuse if is_untrue else draft.warn)(MISSING_WORD, message, index)


def _is_shown(
    draft: Draft, index: int, feature: str, language: Language, found: dict[tuple[int, str], bool]
) -> bool:
    """Returns whether the sentence shows a word's feature. `found` keeps each clause's answers."""
    listed = language.function_words.get(feature, ())
    if _describes_word(draft, index, feature, listed):
        return True
    if (shown := language.expresses(draft, index, feature)) is not None:
        return shown
    if _is_in_form(draft, index, feature, language):
        return True
    # Where a language does not list its auxiliaries, one that has the feature is taken to show it.
    if draft.relations[index] == "aux" and not listed:
        return True
    head = draft.served_by(index)
    if (head, feature) not in found:
        has_word = _is_denied if feature == NEGATIVE else _has_function_word
        found[head, feature] = has_word(draft, head, feature, language)
    return found[head, feature]


def _describes_word(draft: Draft, index: int, feature: str, listed: Collection[str]) -> bool:
    """Whether the feature says what the word already is, rather than asking for something."""
    if feature == NEGATIVE:
        return is_negative(draft, index, listed)
    tag, relation = draft.tags[index], draft.relations[index]
    is_predicate = draft.child(index, "cop") >= 0
    if feature == _QUESTION and relation not in _OF_AUXILIARIES:
        is_clause = is_predicate or relation == "root" or draft.child(index, "nsubj") >= 0
        return not is_clause and (tag in FUNCTION_TAGS or tag == "ADV")
    if "VerbForm" in draft.feats[index] and _describes_form(draft.feats[index], feature):
        return True
    if feature == "Voice=Pass":
        return tag not in ("VERB", "AUX") or not draft.keys[index]
    if is_predicate and not feature.startswith(("Definite", "Degree")):
        return False
    return tag in FUNCTION_TAGS or not draft.keys[index]


def _describes_form(feats: Mapping[str, str], feature: str) -> bool:
    """A treebank may call a participle past, an infinitive passive, and a simple past perfective."""
    form = feats["VerbForm"]
    if feature == "Voice=Pass":
        return form != "Fin" or ("Mood" in feats and "Person" in feats)
    if feature.startswith("Aspect"):
        return form in ("Part", "Ger", "Conv") or (feature == "Aspect=Perf" and feats.get("Tense") == "Past")
    return feature.startswith("Tense") and form == "Part"


def _is_in_form(draft: Draft, index: int, feature: str, language: Language) -> bool:
    return feature in draft.cells.get(index, "") and language.inflects(draft, index, feature)


def _is_denied(draft: Draft, head: int, feature: str, language: Language) -> bool:
    listed = language.function_words.get(feature, ())
    if any(_suffices(draft, word, head, language) for word in denials(draft, head, listed)):
        return True
    if any(
        _is_in_form(draft, word, feature, language) for word in (head, *draft.dependents(head, "aux", "cop"))
    ):
        return True
    # A negation reaches over "or" alone: "does not pack or send".
    link, is_conjunct = draft.child(head, "cc"), _shares_auxiliaries(draft, head)
    is_alternative = link >= 0 and draft.keys[link] == language.conjunctions.get("or")
    return is_conjunct and is_alternative and bool(denials(draft, draft.heads[head], listed))


def _suffices(draft: Draft, word: int, head: int, language: Language) -> bool:
    """Whether a negative word needs no "not" beside it, as it does in "no pagamos nada"."""
    if language.negative_concord == "never" or draft.tags[head] != "VERB":
        return True
    if language.negative_concord == "always":
        return draft.tokens[word].lemma.lower() == language.function_words[NEGATIVE][0]
    return draft.places[word] < draft.places[head]


def _has_function_word(draft: Draft, head: int, feature: str, language: Language) -> bool:
    listed = language.function_words.get(feature, ())
    words = list(draft.children[head])
    if _shares_auxiliaries(draft, head):  # "was packed and sent"
        words += [draft.child(draft.heads[head], relation) for relation in ("aux", "cop", "det", "advmod")]
    if feature == _QUESTION and any(draft.words[at][-1:] in _QUESTION_MARKS for at in draft.order[-3:]):
        return True
    return is_listed(draft.keys[head], listed) or any(
        _shows(draft, word, feature, language) for word in words if word >= 0
    )


def _shares_auxiliaries(draft: Draft, head: int) -> bool:
    return draft.relations[head] == "conj" and draft.child(head, "nsubj") < 0


def _shows(draft: Draft, word: int, feature: str, language: Language) -> bool:
    """Whether a dependent shows a feature of its head."""
    token, relation = draft.tokens[word], draft.relations[word]
    listed = language.function_words.get(feature, ())
    if feature == _QUESTION and not _QUESTION_MARKS.isdisjoint(token.lemma):
        return True
    if feature.startswith("Definite") and token.deprel.endswith(":poss"):
        return True
    if relation in _OF_AUXILIARIES and _is_in_form(draft, word, feature, language):
        return True
    if is_listed(token.lemma.lower(), listed):
        return True
    # A literal auxiliary is inflected already, so it may be any form of the listed word.
    is_unread = token.literal is not None and relation in _OF_AUXILIARIES
    is_marked = feature in token.feats.pairs and _describes_word(draft, word, feature, listed)
    return relation in CARRIERS[feature] and (is_unread or is_marked or not listed)
