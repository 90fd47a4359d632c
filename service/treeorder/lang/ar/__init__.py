"""Arabic: lemmas carry vowel marks that text leaves out, and the article and clitics join their hosts."""

import re

from treeorder.lang.ar.endings import adjective, imperfect, perfect, with_ending
from treeorder.words.any_language import AnyLanguage
from treeorder.words.sentence import Draft, word_set
from treeorder.words.word_lists import word_lists

_MARKS = (*map(chr, range(0x064B, 0x0653)), "\u0670", "`")
# Ordinary text keeps only the mark of the indefinite accusative.
_RARE_MARKS = dict.fromkeys(range(0x064C, 0x0653))
_ARTICLE = "ال"
_BEFORE_PRONOUN = word_lists(__file__).words("change_before_pronoun")
# The cells of an active imperfect for "he" or "she", but for the jussive, which shortens its stem.
_HE_DOES = re.compile(r"(?!.*Mood=Jus).*Aspect=Imp.*Number=Sing.*Person=3.*Voice=Act.*")
_NOMINALS = word_set("NOUN ADJ")


class Arabic(AnyLanguage):
    @staticmethod
    def respell(draft: Draft) -> None:
        for index, key in enumerate(draft.keys):
            if bare := _without_marks(key):
                draft.keys[index], draft.words[index] = bare, _without_marks(draft.words[index])

    @staticmethod
    def plain_form(draft: Draft, index: int, form: str) -> str:
        """The article is added by rule, so that one sighting of a plural serves with and without it."""
        has_article = draft.tags[index] in _NOMINALS and not draft.keys[index].startswith(_ARTICLE)
        bare = (form.removeprefix(_ARTICLE) if has_article else form).translate(_RARE_MARKS)
        return bare or form

    @staticmethod
    def cell(draft: Draft, index: int) -> str:
        tag, feats = draft.tags[index], draft.feats[index]
        if tag not in _NOMINALS:
            return AnyLanguage.cell(draft, index)
        number, possessor = feats.get("Number", "Sing"), _possessor(draft, index)
        parts = [tag, f"Gender={feats.get('Gender', 'Masc')}", f"Number={number}"]
        if number == "Dual" or (number == "Plur" and feats.get("Gender") != "Fem"):
            parts.append("Case=Nom" if feats.get("Case") == "Nom" else "Case=Gen")
        is_accusative = feats.get("Case") == "Acc" and feats.get("Definite") == "Ind" and number == "Sing"
        if possessor >= 0:
            ending = "Pronoun" if draft.tokens[possessor].upos == "PRON" else "Plain"
        else:
            ending = "An" if is_accusative else "Plain"
        return "|".join([*parts, f"Ending={ending}"])

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        key, tag = draft.keys[index], draft.tags[index]
        following = draft.tokens[draft.next(index)]
        if (
            tag == "ADP"
            and key in _BEFORE_PRONOUN
            and following.upos == "PRON"
            and "Person" in following.feats
        ):
            return key[:-1] + "ي"
        if tag == "VERB" and (form := self._conjugate(draft, index, cell)):
            return form
        form = super().look_up(draft, index, cell)
        if form is not None or not "ء" <= key[-1] <= "ي":
            return form or draft.words[index]
        return self._decline(key, tag, cell)

    def _decline(self, key: str, tag: str, cell: str) -> str | None:
        """Declines by rule a noun or an adjective whose form the treebank lacks."""
        if tag == "PROPN" or (tag == "NOUN" and "Number=Sing" in cell):
            return with_ending(key, cell) if tag == "NOUN" else key
        if tag == "ADJ" and "Number=Sing" in cell and (regular := adjective(key, cell)):
            return regular
        if tag == "NOUN" and "Number=Plur" in cell:
            # A broken plural, which no guess finds, is the same in every case.
            plurals = (found for known, found in self._paradigms.of(key) if "Plur" in known)
            return next((found for found in plurals if not found.endswith(("ون", "ين", "و", "ي"))), None)
        return None

    def _conjugate(self, draft: Draft, index: int, cell: str) -> str | None:
        """Conjugates by rule for a person that the treebank lacks: it has few of "I", "we" and "you"."""
        key, feats = draft.keys[index], draft.feats[index]
        if self._paradigms.form(key, cell) is not None or feats.get("Voice") == "Pass":
            return None
        if feats.get("Aspect") == "Perf" or (feats.get("Tense") == "Past" and "Aspect" not in feats):
            return perfect(key, feats)
        known = (form for other, form in self._paradigms.of(key) if _HE_DOES.fullmatch(other))
        is_imperfect = feats.get("Aspect") == "Imp" or feats.get("Tense") in ("Pres", "Fut")
        return imperfect(key, next(known, ""), feats) if is_imperfect else None

    def expresses(self, draft: Draft, index: int, feature: str) -> bool | None:
        """The article is part of its word, and a word without it is indefinite.

        The treebank tags some verbs as nouns, with a person and a tense that their form shows.
        """
        is_verb = draft.tags[index] not in ("VERB", "AUX") and "Person" in draft.feats[index]
        return True if feature.startswith("Definite=") or (is_verb and feature != "Polarity=Neg") else None

    def finish(self, draft: Draft, contractions: str) -> None:
        for index, token in enumerate(draft.tokens):
            is_definite = draft.tags[index] in _NOMINALS and token.feats.get("Definite") == "Def"
            takes_it = is_definite and draft.keys[index] and not draft.keys[index].startswith(_ARTICLE)
            if takes_it and _possessor(draft, index) < 0 and "ء" <= draft.words[index][0] <= "ي":
                draft.words[index] = _ARTICLE + draft.words[index]
        super().finish(draft, contractions)


def _without_marks(word: str) -> str:
    for mark in _MARKS:  # Far quicker on a long word than `translate`.
        word = word.replace(mark, "")
    return word.replace("ٱ", "ا")


def _possessor(draft: Draft, index: int) -> int:
    """The bare genitive after a noun, which makes it definite without the article; or -1."""
    for child in draft.children[index]:
        is_after = draft.places[child] > draft.places[index]
        if draft.relations[child] == "nmod" and is_after and draft.child(child, "case") < 0:
            return child
    return -1


LANGUAGE = Arabic
