"""Arabic: lemmas carry vowel marks that text leaves out, and the article and clitics join their hosts."""

from collections.abc import Mapping
from typing import ClassVar

from treeorder.words.any_language import AnyLanguage
from treeorder.words.sentence import Draft, word_set
from treeorder.words.word_lists import word_lists

_WITHOUT_MARKS = {**dict.fromkeys([*range(0x064B, 0x0653), 0x0670, ord("`")]), ord("ٱ"): "ا"}
# Ordinary text keeps only the mark of the indefinite accusative.
_RARE_MARKS = dict.fromkeys(range(0x064C, 0x0653))
_ARTICLE = "ال"
_NOMINALS = word_set("NOUN ADJ")


class Arabic(AnyLanguage):
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "و", "or": "أو"}
    function_words = word_lists(__file__)["function_words"].sequences()
    list_rest = ("{} أخرى", "{} أخرى")
    list_comma = "،"
    has_clitics = True

    @staticmethod
    def respell(draft: Draft) -> None:
        for index, key in enumerate(draft.keys):
            if bare := key.translate(_WITHOUT_MARKS):
                draft.keys[index], draft.words[index] = bare, draft.words[index].translate(_WITHOUT_MARKS)

    @staticmethod
    def plain_form(draft: Draft, index: int, form: str) -> str:
        """The article is added by rule, so that one sighting of a plural serves with and without it."""
        has_article = draft.tags[index] in _NOMINALS and not draft.keys[index].startswith(_ARTICLE)
        bare = (form.removeprefix(_ARTICLE) if has_article else form).translate(_RARE_MARKS)
        return bare or form

    @staticmethod
    def cell(draft: Draft, index: int) -> str:
        tag, feats = draft.tags[index], draft.tokens[index].feats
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
        form = super().look_up(draft, index, cell)
        if form is None and draft.tags[index] == "PROPN":
            return draft.words[index]
        if form is None and cell.startswith("NOUN") and "Number=Plur" in cell:
            # A broken plural, which no guess finds, is the same in every case.
            plurals = (found for known, found in self._paradigms.of(draft.keys[index]) if "Plur" in known)
            return next((found for found in plurals if not found.endswith(("ون", "ين", "و", "ي"))), None)
        return form

    def expresses(self, draft: Draft, index: int, feature: str) -> bool | None:
        """The article is part of its word, and a word without it is indefinite."""
        return True if feature.startswith("Definite=") else None

    def finish(self, draft: Draft, contractions: str) -> None:
        for index, token in enumerate(draft.tokens):
            is_definite = draft.tags[index] in _NOMINALS and token.feats.get("Definite") == "Def"
            takes_it = is_definite and draft.keys[index] and not draft.keys[index].startswith(_ARTICLE)
            if takes_it and _possessor(draft, index) < 0 and "ء" <= draft.words[index][0] <= "ي":
                draft.words[index] = _ARTICLE + draft.words[index]
        super().finish(draft, contractions)


def _possessor(draft: Draft, index: int) -> int:
    """The bare genitive after a noun, which makes it definite without the article; or -1."""
    for child in draft.children[index]:
        is_after = draft.places[child] > draft.places[index]
        if draft.relations[child] == "nmod" and is_after and draft.child(child, "case") < 0:
            return child
    return -1


LANGUAGE = Arabic
