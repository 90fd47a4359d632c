"""Writes each German word in the form that its cell names, and warns where that is a guess."""

import re
from collections.abc import Mapping

from treeorder.lang.de import forms
from treeorder.lang.de.function_words import PRONOUNS, find_determiner, is_polite, pronoun_form
from treeorder.lang.de.nouns import read_phrase
from treeorder.lang.de.verbs import SUBJUNCTIVES
from treeorder.lang.fusional.cells import Cell, Found, features_of
from treeorder.lang.fusional.lexicon import Lexicon
from treeorder.tree.model import Token
from treeorder.words.caching import cached_by_word
from treeorder.words.edits import match_case, with_capital
from treeorder.words.sentence import Draft


def inflect(lexicon: Lexicon, draft: Draft, index: int, cell: str) -> str | None:
    """Returns a word's form, or None for the guesser to decide."""
    feats, lemma = features_of(cell), draft.words[index]
    if feats.tag in ("DET", "PRON"):
        return _pronoun(lemma, feats, draft.feats[index])
    if feats.tag in ("ADJ", "ADV"):
        return match_case(_adjective(lexicon, lemma.lower(), feats, draft.tokens[index]), lemma)
    form, is_sure = (_verb if feats.tag == "VERB" else _noun)(lemma, cell, lexicon)
    if form and not is_sure:
        draft.warn_guessed_form(index, form)
    return form


@cached_by_word
def _noun(lemma: str, cell: str, lexicon: Lexicon) -> Found:
    feats = features_of(cell)
    case, gender, number = feats.agreement[:3]
    lemma = with_capital(lemma) if lemma.islower() and " " not in lemma else lemma
    if feats.tag == "PROPN" and "Definite" not in feats:
        return forms.name_in_genitive(lemma), True
    if "Case" not in feats or not lemma[-1].isalpha():
        return lemma, True
    phrase = read_phrase(lexicon, lemma, gender)
    is_abbreviation = lemma.isupper() or not re.search("[aeiouyäöü]", lemma.lower())
    is_plain = is_abbreviation or (number == "Sing" and (case != "Gen" or gender == "Fem"))
    if not phrase.known and (feats.tag == "PROPN" or (is_plain and " " not in lemma)):
        return lemma, True
    return phrase.decline(feats.agreement), phrase.known


@cached_by_word
def _verb(lemma: str, cell: str, lexicon: Lexicon) -> Found:
    key, feats = lemma.lower(), features_of(cell)
    if feats["VerbForm"] == "Inf":
        return lemma, True
    verb = forms.find_verb(SUBJUNCTIVES.get(key, key), lexicon)
    form = "worden" if "Voice" in feats else verb and forms.verb_form(verb, feats)
    return match_case(form or key, lemma), bool(verb and form and not verb.guessed)


def _adjective(lexicon: Lexicon, key: str, feats: Cell, token: Token) -> str:
    if key.endswith("er") and (token.lemma[0].isupper() or key[0].isdigit()):  # "Berliner", "90er"
        return key
    is_adverb = token.upos == "ADJ" and token.deprel == "advmod" and "VerbForm" not in token.feats
    if key.endswith("n") and not (is_adverb or lexicon.find(key, "ADJ")):
        verb, tense = forms.find_verb(key, lexicon), token.feats.get("Tense", "")
        if verb and not verb.guessed:
            key = forms.verb_form(verb, {"VerbForm": "Part", "Tense": tense}) or key
    ending = forms.adjective_ending(feats.agreement) if "Case" in feats else ""
    return forms.adjective_form(lexicon, key, feats.get("Degree", ""), ending)


def _pronoun(lemma: str, feats: Cell, stated: Mapping[str, str]) -> str | None:
    determiner = None if "Person" in feats else find_determiner(lemma.lower())
    if determiner is None:
        is_plain = lemma.lower() in PRONOUNS or feats.agreement.case in ("Nom", "Acc")
        return pronoun_form(lemma, stated, feats.agreement) or (lemma if is_plain else None)
    form = determiner.form(feats.agreement, alone=feats.tag == "PRON")
    is_addressing = determiner.stem == "ihr" and is_polite("sie", stated)
    return form.capitalize() if is_addressing else match_case(form, lemma)
