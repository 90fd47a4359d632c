"""Warns of a feature that changes the meaning, if neither a form nor a function word shows it."""

from treeorder.errors import quote
from treeorder.words.language import Language
from treeorder.words.sentence import MISSING_WORD, Draft, word_set

_OF_AUXILIARIES = word_set("aux cop")
_OF_TENSES = word_set("aux cop advmod mark")
# The features, and the relations by which a word that shows each may hang.
_CARRIERS = {
    "Polarity=Neg": word_set("advmod det"),
    "Mood=Int": word_set("discourse mark"),
    "Mood=Cnd": _OF_TENSES,
    "Tense=Fut": _OF_TENSES,
    "Tense=Past": _OF_TENSES,
    "Aspect=Perf": _OF_TENSES,
    "Aspect=Prog": _OF_TENSES,
    "Aspect=Perf,Prog": _OF_TENSES,
    "Voice=Pass": word_set("aux cop expl"),
    "Definite=Def": word_set("det"),
    "Definite=Ind": word_set("det nummod"),
    "Degree=Cmp": word_set("advmod"),
    "Degree=Sup": word_set("advmod det"),
}
MEANINGFUL = frozenset(_CARRIERS)
# On these, a feature says what the word is: "the" is definite, and "nobody" negative.
FUNCTION_TAGS = word_set("ADP CCONJ DET INTJ NUM PART PRON PUNCT SCONJ SYM X")
_QUESTION_MARKS = frozenset("?？؟")


def warn_of_missing_words(draft: Draft, language: Language) -> None:
    """Call it once the words are inflected."""
    found: dict[tuple[int, str], bool] = {}
    for index, token in enumerate(draft.tokens):
        if not token.feats or MEANINGFUL.isdisjoint(token.feats.pairs):
            continue
        for feature in token.feats.pairs:
            if feature not in MEANINGFUL or _describes_word(draft, index, feature):
                continue
            shown = language.expresses(draft, index, feature)
            if shown is None:
                shown = _is_in_form(draft, index, feature, language)
                if not shown:
                    # Each of a clause's auxiliaries may ask, so the clause answers once.
                    head = draft.heads[index] if draft.relations[index] in _OF_AUXILIARIES else index
                    if (head, feature) not in found:
                        found[head, feature] = _has_function_word(draft, head, feature, language)
                    shown = found[head, feature] or _is_auxiliary_for(draft, index, feature, language)
            if not shown:
                usual = language.function_words.get(feature)
                remedy = f"add the word {quote(usual[0])}" if usual else "add the word that does"
                message = f"{quote(token.lemma)} has {feature}, but the sentence does not show it: {remedy}"
                draft.warn(MISSING_WORD, message, index)


def _describes_word(draft: Draft, index: int, feature: str) -> bool:
    """Whether the feature says what the word already is, rather than asking for something."""
    tag, relation = draft.tags[index], draft.relations[index]
    if feature in ("Polarity=Neg", "Mood=Int") and relation not in _OF_AUXILIARIES:
        if draft.child(index, "cop") >= 0 or draft.child(index, "nsubj") >= 0:
            return tag in ("PART", "ADV") and draft.child(index, "cop") < 0
        if tag == "ADV" or relation in ("advmod", "compound"):
            return True
    if feature == "Voice=Pass":
        is_participle = draft.tokens[index].feats.get("VerbForm") == "Part"
        return is_participle or tag not in ("VERB", "AUX") or not draft.keys[index]
    return tag in FUNCTION_TAGS or not draft.keys[index]


def _is_in_form(draft: Draft, index: int, feature: str, language: Language) -> bool:
    return feature in draft.cells.get(index, "") and language.inflects(draft, index, feature)


def _is_auxiliary_for(draft: Draft, index: int, feature: str, language: Language) -> bool:
    """Where a language does not list its auxiliaries, one that has the feature is taken to show it."""
    return draft.relations[index] == "aux" and feature not in language.function_words


def _has_function_word(draft: Draft, head: int, feature: str, language: Language) -> bool:
    keys, relations = draft.keys, draft.relations
    listed = language.function_words.get(feature, ())
    if keys[head] in listed:
        return True
    words = list(draft.children[head])
    if relations[head] == "conj" and draft.child(head, "nsubj") < 0:  # "was packed and sent"
        words += [draft.child(draft.heads[head], relation) for relation in ("aux", "cop", "det", "advmod")]
    if feature == "Mood=Int":
        words += [draft.order[-1]]
    for word in words:
        if word < 0:
            continue
        if keys[word] in listed or (feature == "Mood=Int" and keys[word][-1:] in _QUESTION_MARKS):
            return True
        # A literal is never read, so it may be the very word.
        if relations[word] in _CARRIERS[feature] and not (listed and keys[word]):
            return True
        if relations[word] in _OF_AUXILIARIES and _is_in_form(draft, word, feature, language):
            return True
        if feature in draft.tokens[word].feats.pairs and _describes_word(draft, word, feature):
            return True
        if feature.startswith("Definite") and draft.tokens[word].deprel.endswith(":poss"):
            return True
        # "We have no seats."
        is_argument = relations[word] in ("nsubj", "obj", "obl", "advmod") and draft.heads[word] == head
        if feature == "Polarity=Neg" and is_argument and any(keys[c] in listed for c in draft.children[word]):
            return True
    return False
