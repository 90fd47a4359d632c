"""Hindi: rules give the endings, and the tables a noun's gender and the dots that a lemma leaves out."""

from treeorder.grammar.features import SURE, Agreement
from treeorder.lang.hi import endings
from treeorder.lang.hi.agreement import AGREEING, HindiGrammar
from treeorder.lang.hi.pronouns import FEMININE_POSTPOSITIONS, PRONOUNS, pronoun_form
from treeorder.lang.hi.verbs import verb_form
from treeorder.words.any_language import AnyLanguage
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_TAGS = _WORDS.by_word("tags")
NUKTA = "\u093c"


class Hindi(AnyLanguage):
    # The first tables have whole paradigms, which show genders and dots just as well.
    table_versions = (1, 2)

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        super().__init__(tables, own)
        self.agreement: HindiGrammar = HindiGrammar(self, self._gender)

    def choose_cells(self, draft: Draft) -> None:
        """Gives a noun a complete cell, for the entries of a caller's lexicon to choose by."""
        super().choose_cells(draft)
        resolver = draft.resolve(self.agreement)
        for index in draft.cells:
            found, tag = resolver.own(index), draft.tags[index]
            if tag in ("NOUN", "PROPN"):
                oblique = "Yes" if found.case == endings.OBLIQUE else "No"
                gender, number = found.gender or "Masc", found.number or "Sing"
                draft.cells[index] = f"{tag}|Gender={gender}|Number={number}|Oblique={oblique}"

    def guess_tag(self, draft: Draft, index: int) -> str:
        relation = draft.relations[index]
        is_verb = draft.keys[index].endswith("ना") and relation in ("root", "xcomp", "ccomp", "advcl")
        if is_verb and draft.child(index, "cop") < 0:
            return "VERB"
        is_noun = relation in ("nsubj", "obj", "iobj", "obl", "nmod")
        return _TAGS.get(relation) or super().guess_tag(draft, index) or "NOUN" * is_noun

    def look_up(self, draft: Draft, index: int, cell: str) -> str:
        """Warns of a guessed gender where another would give another form."""
        key, tag, resolver = draft.keys[index], draft.tags[index], draft.resolver
        if resolver is None or not "ऀ" <= key[-1] <= "ॿ":
            return super().look_up(draft, index, tag) or draft.words[index]
        if key in PRONOUNS and tag not in ("VERB", "AUX"):
            return pronoun_form(draft, index, resolver)
        lemma, found = self._spelling(draft.words[index]), resolver.own(index)
        form = _inflect(draft, index, lemma, found)
        other = found._replace(gender="Masc" if found.gender == "Fem" else "Fem")
        if found.guessed != SURE and form != _inflect(draft, index, lemma, other):
            draft.warn_guessed_gender(found.guessed, found.gender)
        if not form:
            draft.warn_guessed_form(index, lemma)
        return form or lemma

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


def _inflect(draft: Draft, index: int, lemma: str, found: Agreement) -> str:
    key, tag, following = draft.keys[index], draft.tags[index], draft.next(index)
    if tag in ("VERB", "AUX"):
        return verb_form(draft, index, lemma, found)
    if tag == "NOUN":
        is_counted = found.count and found.number == "Plur" and not draft.feats[index]
        is_measure = is_counted and key in _WORDS.measures
        return endings.noun(lemma, Agreement(endings.OBLIQUE) if is_measure else found)
    is_same_phrase = draft.heads[following] in (index, draft.heads[index]) and following != index
    if key == "का" and is_same_phrase and draft.relations[following] in ("case", "fixed", "mark"):
        return "की" if draft.keys[following] in FEMININE_POSTPOSITIONS else "के"  # "की ओर", "के लिए"
    return endings.adjective(lemma, found) if tag == "ADJ" or key in AGREEING else lemma


LANGUAGE = Hindi
