"""Russian: case, agreement and counts from sparse features, with forms from a packed lexicon."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import ClassVar

from treeorder.lang.fusional.agreement import Agreement, agreement_of, features_of, open_spelt_counts
from treeorder.lang.fusional.government import Government
from treeorder.lang.fusional.lexicon import Lexeme, Lexicon, fold
from treeorder.lang.ru import counts, forms
from treeorder.lang.ru.conventions import negations, sentence_rules
from treeorder.lang.ru.first_tables import FirstRussian
from treeorder.lang.ru.nominals import Nominals
from treeorder.lang.ru.phrases import read_phrase
from treeorder.lang.ru.predicates import Predicates
from treeorder.lang.ru.prepositions import SHORT_FORMS, fit_preposition
from treeorder.lang.ru.tags import guess_tag
from treeorder.tree.model import Choices, Convention, Tree
from treeorder.words.edits import match_case
from treeorder.words.language import Language, PhraseReading
from treeorder.words.sentence import Draft
from treeorder.words.spacing import capitalise, space_words
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists

_NEUTER_PRONOUNS = word_lists(__file__)["pronouns"].mapping("neuter")
_COMPARATIVES = word_lists(__file__).mapping("comparatives")
# A form, and whether the lexicon vouches for it.
Found = tuple[str | None, bool]


class Russian(Language):
    table_versions = (2,)
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "и", "or": "или"}
    list_rest = ("ещё {}", "ещё {}")
    conventions: ClassVar[Mapping[str, Convention]] = {"root": sentence_rules}
    function_words: ClassVar[Mapping[str, Sequence[str]]] = {
        "Polarity=Neg": ("не", "нет", "ни", "нельзя", "некогда", "негде", "некуда"),
        "Mood=Cnd": ("бы", "б", "чтобы"),
        "Tense=Fut": ("быть",),
        "Tense=Past": ("быть",),
        "Degree=Cmp": ("более", "менее"),
        "Degree=Sup": ("самый", "наиболее"),
    }

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        self.lexicon = Lexicon(tables)
        self.government = Government(word_lists(__file__, "government"), tables)

    @staticmethod
    def choices(tree: Tree) -> Choices:
        return negations(tree)

    def choose_cells(self, draft: Draft) -> None:
        open_spelt_counts(draft)
        for index, key in enumerate(draft.keys):
            if draft.relations[index] in ("case", "fixed"):
                draft.keys[index] = fold(SHORT_FORMS.get(key, key))
            draft.tags[index] = draft.tags[index] or guess_tag(draft, index, self.lexicon)
        nominals = Nominals(draft, self.lexicon, self.government)
        nominals.choose_cells()
        Predicates(draft, self.lexicon, nominals).choose_cells()

    def expresses(self, draft: Draft, index: int, feature: str) -> bool | None:
        """Aspect is a verb's own, and nothing shows definiteness. A lemma may be "раньше" or "нечего" already."""
        key = draft.keys[index]
        is_own = {
            "Degree=Cmp": key.endswith(("е", "ший")),
            "Degree=Sup": key.endswith("ший"),
            "Polarity=Neg": key.startswith(("не", "ни")) and not key.endswith(("ть", "ти", "ся", "й")),
        }
        return True if feature.startswith(("Aspect", "Definite")) or is_own.get(feature) else None

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        feats, lemma, stated = features_of(cell), draft.words[index], draft.tokens[index].feats
        is_phrase = " " in lemma and feats[""] in ("NOUN", "PROPN")
        if (
            feats[""] == "ADJ"
            and "Case" in feats
            and (ordinal := forms.ordinal_form(self.lexicon, lemma, agreement_of(feats)))
        ):
            return ordinal
        if not (is_phrase or forms.can_decline(lemma)) or "Abbr" in stated or "Foreign" in stated:
            return lemma
        if feats[""] == "NUM" and " " in lemma and "Case" in feats:
            return match_case(forms.compound_numeral(self.lexicon, lemma.lower(), agreement_of(feats)), lemma)
        if feats[""] in ("NOUN", "PROPN") or counts.kind_of(lemma) == counts.NOUN:
            form, sure = self._noun(lemma, feats)
        else:
            find = self._verb if feats[""] == "VERB" else self._modifier
            form, sure = find(lemma.lower(), feats, stated)
            form = form and match_case(form, lemma)
        if form and not sure:
            draft.warn_guessed_form(index, form)
        return form

    def _noun(self, lemma: str, feats: Mapping[str, str]) -> Found:
        agreement, is_name = agreement_of(feats), feats[""] == "PROPN" or lemma[0].isupper()
        if feats[""] == "PROPN" and lemma.islower():
            lemma = lemma[0].title() + lemma[1:]
        phrase = read_phrase(self.lexicon, lemma, is_name, agreement.gender, feats.get("Animacy", ""))
        # "В Косово", but "в Королевстве".
        is_fixed = (
            feats[""] == "PROPN" and lemma.endswith("о") and not self.lexicon.find(lemma.lower(), "NOUN")
        )
        if (agreement.case, agreement.number) == ("Nom", phrase.number or "Sing") or (
            is_fixed and " " not in lemma
        ):
            return lemma, True
        if "Variant" in feats and phrase.noun and (form := phrase.noun.form(forms.SECOND_LOCATIVE)):
            return match_case(form, lemma), True
        modifiers = agreement
        if "Counted" in feats and (agreement.case, agreement.number) == ("Gen", "Sing"):
            modifiers = counts.counted(agreement._replace(case="Nom"), counts.FEW, False)[1]
            if phrase.noun and "ADJ" in phrase.noun.tags:
                agreement = modifiers
        if form := phrase.decline(agreement, modifiers, "Counted" in feats):
            return form, phrase.known
        guess = self.lexicon.guess(lemma[phrase.start : phrase.end].lower(), "NOUN" + agreement.gender)
        return phrase._replace(noun=guess).decline(agreement, modifiers), False

    def _verb(self, key: str, feats: Mapping[str, str], stated: Mapping[str, str]) -> Found:
        if feats["VerbForm"] == "Inf":
            return key, True
        aspect = stated.get("Aspect") or ("Imp" if feats.get("Tense") == "Pres" else "Perf")
        candidates = [self.lexicon.find(key, "VERB", aspect), *self.lexicon.lexemes(key)]
        for verb in (*candidates, self.lexicon.guess(key, "VERB")):
            if verb and "VERB" in verb.tags and (form := forms.verb_form(self.lexicon, verb, feats)):
                return form, not verb.guessed
        return None, False

    def _modifier(self, key: str, feats: Mapping[str, str], stated: Mapping[str, str]) -> Found:
        """An adjective, an adverb, a numeral, a determiner or a pronoun."""
        lexicon, agreement = self.lexicon, agreement_of(feats)
        if "Case" not in feats:
            return self._comparative(key)
        if feats[""] == "PRON" and fold(key) in _NEUTER_PRONOUNS:
            key = _NEUTER_PRONOUNS[fold(key)]
            agreement = agreement._replace(gender="Neut")
        elif feats[""] == "PRON" and (pronoun := lexicon.find(key, "PRON")):
            form = pronoun.form(forms.CASES.index(agreement.case)) or key
            return "н" + form if "PrepCase" in feats and form[0] in "еи" else form, True
        adjective = forms.find_adjective(lexicon, key)
        if adjective is None and not key.endswith("й"):
            return key, (feats[""] != "ADJ" or key.endswith("о")) or agreement.case == "Nom"
        if adjective and feats.get("Degree") == "Sup" and not key.endswith("ший"):
            superlative = adjective.form(forms.SUPERLATIVE)
            adjective = forms.regular_adjective(lexicon, superlative) if superlative else adjective
        for lexeme in (adjective, lexicon.guess(key, "ADJ")):
            if lexeme and (form := forms.adjective_form(lexeme, agreement, "Variant" in feats)):
                return form, not lexeme.guessed or (form == key and agreement.case == "Nom")
        return None, False

    def _comparative(self, key: str) -> Found:
        """Treebanks give an adverb's comparative either as its own lemma or under the plain adverb."""
        if key in _COMPARATIVES:
            return _COMPARATIVES[key], True
        for adjective in filter(_is_adjective, self.lexicon.with_form(key)):
            cells = adjective.cells_of(key)
            if forms.COMPARATIVE not in cells and (0 in cells or forms.SHORT + 2 in cells):
                return adjective.form(forms.COMPARATIVE), True
        return key, True

    def finish(self, draft: Draft, contractions: str) -> None:
        words, lemmas = draft.words, "".join(token.lemma for token in draft.tokens if token.key)
        if "ё" not in lemmas.lower():
            for index in draft.cells:
                words[index] = fold(words[index])
        for index, following in pairwise(draft.order):
            is_chosen = words[index].lower() in SHORT_FORMS and draft.keys[following]
            if draft.keys[index] and draft.tags[index] == "ADP" and not is_chosen:
                words[index] = fit_preposition(words[index], words[following])
        space_words(draft)
        _space_dashes(draft)
        capitalise(draft)

    def read_phrase(self, text: str) -> PhraseReading:
        phrase = read_phrase(self.lexicon, text)
        is_common = phrase.known and phrase.noun is not None and "PROPN" not in phrase.noun.tags
        return PhraseReading(phrase.start, phrase.end, phrase.number, phrase.gender, is_common)

    def inflect_phrase(self, text: str, number: str) -> str:
        phrase = read_phrase(self.lexicon, text)
        agreement = Agreement("Nom", phrase.gender or "Masc", number)
        return forms.spell_like(phrase.decline(agreement, agreement) or text, text)


def _is_adjective(lexeme: Lexeme) -> bool:
    return "ADJ" in lexeme.tags


def _space_dashes(draft: Draft) -> None:
    """A dash has a space on each side, unless it joins two numbers."""
    order, words = draft.order, draft.words
    for before, dash, after in zip(order, order[1:], order[2:], strict=False):
        if draft.keys[dash] == "—" and not (words[before][-1:].isdigit() and words[after][:1].isdigit()):
            draft.joined -= {dash, after}


LANGUAGE = Russian
EARLIER = (FirstRussian,)
