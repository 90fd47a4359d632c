"""Hindi: rules give the endings, and the tables a noun's gender and the dots that a lemma leaves out."""

from collections.abc import Mapping
from typing import ClassVar

from treeorder.lang.hi import endings
from treeorder.lang.hi.agreement import Agreements
from treeorder.lang.hi.pronouns import FEMININE_POSTPOSITIONS, PRONOUNS, pronoun_form
from treeorder.lang.hi.verbs import verb_form
from treeorder.words.any_language import AnyLanguage
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
_AGREEING = _LISTS.words("agreeing")
_MEASURES = _LISTS.words("measures")
NUKTA = "\u093c"


class Hindi(AnyLanguage):
    # The first tables have whole paradigms, which show genders and dots just as well.
    table_versions = (1, 2)
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "और", "or": "या"}
    function_words = _LISTS["function_words"].sequences()
    list_rest = ("{} अन्य", "{} अन्य")
    has_variants = False

    @staticmethod
    def cell(draft: Draft, index: int) -> str:
        """A noun's is complete, for the entries of a caller's lexicon to choose by."""
        tag, feats = draft.tags[index], draft.tokens[index].feats
        if tag not in ("NOUN", "PROPN"):
            return AnyLanguage.cell(draft, index)
        agreement = Agreements(draft, lambda _: "").of_noun(index, needs_gender=False)
        number, oblique = "Plur" if agreement.is_plural else "Sing", "Yes" if agreement.is_oblique else "No"
        return f"{tag}|Gender={feats.get('Gender', 'Masc')}|Number={number}|Oblique={oblique}"

    def guess_tag(self, draft: Draft, index: int) -> str:
        relation = draft.relations[index]
        by_relation = {"aux": "AUX", "cop": "AUX", "case": "ADP", "amod": "ADJ"}.get(relation)
        is_verb = draft.keys[index].endswith("ना") and relation in ("root", "xcomp", "ccomp", "advcl")
        if is_verb and draft.child(index, "cop") < 0:
            return "VERB"
        is_noun = relation in ("nsubj", "obj", "iobj", "obl", "nmod")
        return by_relation or super().guess_tag(draft, index) or "NOUN" * is_noun

    def look_up(self, draft: Draft, index: int, cell: str) -> str:
        key, tag = draft.keys[index], draft.tags[index]
        if not endings.is_devanagari(key):
            return super().look_up(draft, index, tag) or draft.words[index]
        lemma, agreements = self._spelling(draft.words[index]), Agreements(draft, self._gender)
        if tag in ("VERB", "AUX"):
            return verb_form(draft, index, lemma, agreements)
        if key in PRONOUNS:
            return pronoun_form(draft, index, agreements)
        if tag == "NOUN":
            found = agreements.of_noun(index, needs_gender=False)
            if (
                key in _MEASURES
                and found.is_plural
                and draft.child(index, "nummod") >= 0
                and not draft.tokens[index].feats
            ):
                return lemma[:-1] + "े" if endings.is_marked(lemma) else lemma
            if found.is_plural or (found.is_oblique and endings.is_marked(lemma)):
                return endings.noun(lemma, agreements.of_noun(index))
        elif key == "का" and draft.key_at(draft.places[index] + 1) and _opens_postposition(draft, index):
            return "की" if draft.key_at(draft.places[index] + 1) in FEMININE_POSTPOSITIONS else "के"
        elif (tag == "ADJ" or key in _AGREEING) and endings.is_marked(lemma):
            return endings.adjective(lemma, agreements.of_modifier(index))
        return lemma

    def inflects(self, draft: Draft, index: int, feature: str) -> bool:
        if feature == "Aspect=Prog":
            return draft.keys[index] == "रहना"
        return feature.startswith(("Tense=", "Aspect=")) and draft.tags[index] in ("VERB", "AUX")

    def _spelling(self, lemma: str) -> str:
        forms = (form for _, form in self._paradigms.of(lemma) if NUKTA in form)
        return with_dots(lemma, next(forms, lemma))

    def _gender(self, lemma: str) -> str:
        cells = (cell for cell, _ in self._paradigms.of(lemma) if cell.startswith("NOUN|Gender="))
        return next((cell.split("|")[1].removeprefix("Gender=") for cell in cells), "")


def with_dots(lemma: str, form: str) -> str:
    """The lemma with the dots of one of its forms: "बड़ा", from "बडा" and "बड़े"."""
    head, found, _ = form.rpartition(NUKTA)
    if found and NUKTA not in lemma and lemma.startswith(bare := head.replace(NUKTA, "")):
        return head + NUKTA + lemma[len(bare) :]
    return lemma


def _opens_postposition(draft: Draft, index: int) -> bool:
    """As in "के लिए" and "की ओर"."""
    following = draft.order[draft.places[index] + 1]
    is_same_phrase = draft.heads[following] in (index, draft.heads[index])
    return is_same_phrase and draft.relations[following] in ("case", "fixed", "mark")


LANGUAGE = Hindi
