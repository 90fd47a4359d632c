"""Writes each Russian word in the form that its cell names, and warns where that is a guess."""

import re

from treeorder.grammar.counts import Counts
from treeorder.grammar.features import Agreement
from treeorder.lang.fusional.cells import Cell, Found, features_of
from treeorder.lang.fusional.lexicon import Lexicon, fold
from treeorder.lang.ru import forms
from treeorder.lang.ru.phrases import read_phrase
from treeorder.words.caching import cached_by_word
from treeorder.words.edits import match_case, with_capital
from treeorder.words.sentence import Draft, word_set
from treeorder.words.word_lists import word_lists

_NEUTER_PRONOUNS = word_lists(__file__)["pronouns"].mapping("neuter")
_COMPARATIVES = word_lists(__file__).mapping("comparatives")
# The category of "тысяча" and the other numbers that are nouns.
NOUN_LIKE = "zero"
_MOST_NAMES = 4
_BEYOND_CELLS = word_set("Abbr=Yes Foreign=Yes Aspect=Imp Aspect=Perf VerbForm=Part")


class Inflector:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._counts = lexicon, counts
        self._cached = cached_by_word(self._inflect)

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        stated = _BEYOND_CELLS.intersection(draft.feats[index].pairs)
        form, is_sure = self._cached(draft.words[index], cell, (*stated,))
        if form and not is_sure:
            draft.warn_guessed_form(index, form)
        return form

    def _inflect(self, lemma: str, cell: str, stated: tuple[str, ...]) -> Found:
        """Returns a lemma's form in a cell. `stated` has the token's features that no cell names."""
        lexicon, feats, key = self._lexicon, features_of(cell), lemma.lower()
        is_noun, declined = feats.tag in ("NOUN", "PROPN"), feats.tag if "Case" in feats else ""
        if declined == "ADJ" and (ordinal := forms.ordinal_form(lexicon, lemma, feats.agreement)):
            return ordinal, True
        is_fixed = "Abbr=Yes" in stated or "Foreign=Yes" in stated
        if is_fixed or not (forms.can_decline(lemma) or (is_noun and " " in lemma)):
            return lemma, True
        if declined == "NUM" and " " in lemma:
            return match_case(forms.compound_numeral(lexicon, key, feats.agreement), lemma), True
        if is_noun or self._counts.of_text(lemma) == NOUN_LIKE:
            return self.noun(lemma, feats)
        form, is_sure = (self._verb if feats.tag == "VERB" else self._modifier)(key, feats, stated)
        return form and match_case(form, lemma), is_sure

    def noun(self, lemma: str, feats: Cell) -> Found:
        """Returns a noun phrase or a name in a cell."""
        lexicon, agreement, is_name = self._lexicon, feats.agreement, feats.tag == "PROPN"
        lemma = with_capital(lemma) if is_name and lemma.islower() else lemma
        if agreement.animate and (parts := self._parts_of_name(lemma)):
            found = [self.noun(part, feats) if forms.can_decline(part) else (part, True) for part in parts]
            declined = (form or part for (form, _), part in zip(found, parts, strict=True))
            return "".join(declined), all(is_sure for _, is_sure in found)
        wanted = agreement.gender, feats.get("Animacy", "")
        phrase = read_phrase(lexicon, lemma, is_name or lemma[0].isupper(), *wanted)
        # "В Косово", but "в Королевстве".
        may_be_fixed = is_name and lemma[-1] == "о" and " " not in lemma
        is_fixed = may_be_fixed and not lexicon.find(lemma.lower(), "NOUN")
        if is_fixed or (agreement.case, agreement.number) == ("Nom", phrase.number or "Sing"):
            return lemma, True
        if "Variant" in feats and phrase.noun and (form := phrase.noun.form(forms.SECOND_LOCATIVE)):
            return match_case(form, lemma), True
        modifiers = agreement
        if "Counted" in feats and (agreement.case, agreement.number) == ("Gen", "Sing"):
            modifiers = self._counts.of_between(agreement._replace(case="Nom", number="Plur", count="few"))
        if form := phrase.decline(agreement, modifiers, "Counted" in feats):
            return form, phrase.known
        guess = lexicon.guess(lemma[phrase.start : phrase.end].lower(), "NOUN" + agreement.gender)
        return phrase._replace(noun=guess).decline(agreement, modifiers), False

    def _parts_of_name(self, lemma: str) -> list[str]:
        """Returns the words of a person's name of several, which each decline, and what is between them."""
        parts = re.split("([ -])", lemma, maxsplit=_MOST_NAMES) if lemma.istitle() else []
        first = self._lexicon.find(parts[0].lower(), "PROPN", "Anim") if len(parts) > 1 else None
        return parts if first and "Anim" in first.tags else []

    def _verb(self, key: str, feats: Cell, stated: tuple[str, ...]) -> Found:
        if feats["VerbForm"] == "Inf":
            return key, True
        is_ongoing = "Aspect=Imp" in stated or feats.get("Tense") == "Pres"
        aspect = "Imp" if is_ongoing and "Aspect=Perf" not in stated else "Perf"
        lexicon = self._lexicon
        for verb in (lexicon.find(key, "VERB", aspect), *lexicon.lexemes(key)):
            if verb and "VERB" in verb.tags and (form := forms.verb_form(lexicon, verb, feats)):
                return form, True
        # The lexicon lacks the present of impersonal verbs: "хочется".
        plain = key.endswith("ся") and feats["VerbForm"] == "Fin" and lexicon.find(key[:-2], "VERB", aspect)
        if plain and (form := forms.verb_form(lexicon, plain, feats)):
            return form if form.endswith(("ся", "сь")) else forms.reflexive(form), True
        guesses = (
            forms.verb_form(lexicon, verb, feats) for verb in forms.guess_verbs(lexicon, key, aspect) if verb
        )
        return next(filter(None, guesses), None), False

    def _modifier(self, key: str, feats: Cell, stated: tuple[str, ...]) -> Found:
        """Inflects an adjective, an adverb, a numeral, a determiner or a pronoun."""
        lexicon, agreement = self._lexicon, feats.agreement
        if "Case" not in feats:
            return self._comparative(key)
        if feats.tag == "PRON" and fold(key) in _NEUTER_PRONOUNS:
            key = _NEUTER_PRONOUNS[fold(key)]
            agreement = agreement._replace(gender="Neut")
        elif feats.tag == "PRON" and (pronoun := lexicon.find(key, "PRON")):
            own = pronoun.form(forms.CASES.index(agreement.case)) or key
            return "н" + own if "PrepCase" in feats and own[0] in "еи" else own, True
        return self._adjective(key, agreement, feats, "VerbForm=Part" in stated)

    def _adjective(self, key: str, agreement: Agreement, feats: Cell, is_participle: bool) -> Found:
        lexicon = self._lexicon
        adjective = forms.find_adjective(lexicon, key)
        if is_participle:  # "убеждена", rather than the adjective's "убежденна"
            adjective = forms.find_participle(lexicon, key) or adjective
        if adjective is None and not key.endswith("й"):
            return key, agreement.case in forms.DIRECT or key.endswith(("о", "е", "и"))
        if adjective and feats.get("Degree") == "Sup" and not key.endswith("ший"):
            superlative = adjective.form(forms.SUPERLATIVE)
            adjective = forms.regular_adjective(lexicon, superlative) if superlative else adjective
        if adjective and (form := forms.adjective_form(adjective, agreement, "Variant" in feats)):
            return form, True
        guess = lexicon.guess(key, "ADJ")
        form = guess and forms.adjective_form(guess, agreement, "Variant" in feats)
        return form, form == key and agreement.case == "Nom"

    def _comparative(self, key: str) -> Found:
        """Treebanks give an adverb's comparative either as its own lemma or under the plain adverb."""
        if key in _COMPARATIVES:
            return _COMPARATIVES[key], True
        for adjective in self._lexicon.with_form(key):
            cells = adjective.cells_of(key) if "ADJ" in adjective.tags else []
            if forms.COMPARATIVE not in cells and (0 in cells or forms.SHORT + 2 in cells):
                return adjective.form(forms.COMPARATIVE), True
        return (key[:-2] + "ее", False) if key.endswith("ый") else (key, True)
