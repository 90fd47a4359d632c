"""German: case, agreement and verb forms from sparse features, with forms from a packed lexicon."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from treeorder.lang.de import forms
from treeorder.lang.de.clauses import read_clauses
from treeorder.lang.de.conventions import sentence_rules, verb_second
from treeorder.lang.de.function_words import find_determiner, pronoun_form
from treeorder.lang.de.joining import contract, place_particles
from treeorder.lang.de.nominals import Nominals
from treeorder.lang.de.phrases import read_phrase
from treeorder.lang.de.tags import guess_tag
from treeorder.lang.de.verbs import SUBJUNCTIVES, choose_verb_cells
from treeorder.lang.fusional.agreement import Agreement, agreement_of, features_of, open_spelt_counts
from treeorder.lang.fusional.government import Government
from treeorder.lang.fusional.lexicon import Lexicon
from treeorder.tree.model import Choices, Convention, Tree
from treeorder.words.edits import match_case
from treeorder.words.language import Language, PhraseReading
from treeorder.words.sentence import Draft
from treeorder.words.spacing import capitalise, space_words
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists


class German(Language):
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "und", "or": "oder"}
    list_rest = ("{} mehr", "{} weitere")
    conventions: ClassVar[Mapping[str, Convention]] = {"root": sentence_rules}
    function_words: ClassVar[Mapping[str, Sequence[str]]] = {
        "Polarity=Neg": ("nicht", "kein", "nie", "niemals", "nichts", "niemand", "weder"),
        "Definite=Def": ("der", "die", "das"),
        "Definite=Ind": ("ein", "eine"),
        "Tense=Fut": ("werden",),
        "Aspect=Perf": ("haben", "sein"),
        "Voice=Pass": ("werden", "sein"),
    }

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        self.lexicon = Lexicon(tables)
        self.government = Government(word_lists(__file__, "government"), tables)

    @staticmethod
    def choices(tree: Tree) -> Choices:
        return verb_second(tree)

    def choose_cells(self, draft: Draft) -> None:
        open_spelt_counts(draft)
        clauses = read_clauses(draft.tokens, draft.heads, draft.children)
        for index, tag in enumerate(draft.tags):
            if not tag:
                is_particle = draft.tokens[index].deprel == "compound:prt"
                draft.tags[index] = "ADP" if is_particle else guess_tag(draft, index, self.lexicon, clauses)
            if draft.tags[index] == "ADV" and (degree := draft.tokens[index].feats.get("Degree")) in (
                "Cmp",
                "Sup",
            ):
                draft.cells[index] = f"ADV|Degree={degree}"
        nominals = Nominals(draft, self.lexicon, self.government, clauses)
        nominals.choose_cells()
        choose_verb_cells(draft, clauses, nominals)

    def expresses(self, draft: Draft, index: int, feature: str) -> bool | None:
        name, _, degree = feature.partition("=")
        return (
            True if name == "Degree" and forms.has_degree(self.lexicon, draft.keys[index], degree) else None
        )

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        feats, lemma = features_of(cell), draft.words[index]
        tag = feats[""]
        if not draft.keys[index]:
            return lemma
        if tag in ("NOUN", "PROPN"):
            return self._noun(draft, index, feats)
        if tag in ("DET", "PRON"):
            agreement, key = agreement_of(feats), draft.keys[index]
            determiner = None if "Person" in feats else find_determiner(key)
            if determiner is None:
                return pronoun_form(lemma, draft.tokens[index].feats, agreement) or lemma
            form = determiner.form(agreement, "Declension" in feats, alone=tag == "PRON")
            stated = draft.tokens[index].feats
            is_polite = determiner.stem == "ihr" and (
                stated.get("Polite") == "Form" or stated.get("Person") == "2"
            )
            return form.capitalize() if is_polite else match_case(form, lemma)
        return match_case((self._verb if tag == "VERB" else self._adjective)(draft, index, feats), lemma)

    def _noun(self, draft: Draft, index: int, feats: Mapping[str, str]) -> str | None:
        lemma, agreement = draft.words[index], agreement_of(feats)
        if lemma.islower() and " " not in lemma:
            lemma = lemma[0].title() + lemma[1:]
        if feats[""] == "PROPN" and "Definite" not in feats:
            return forms.name_in_genitive(lemma)
        if "Case" not in feats or not lemma[-1].isalpha():
            return lemma
        phrase = read_phrase(self.lexicon, lemma, feats["Gender"])
        if feats[""] == "PROPN" and not phrase.known:
            return lemma
        form = phrase.decline(agreement, "Declension" in feats)
        is_plain = agreement.number == "Sing" and (agreement.case != "Gen" or agreement.gender == "Fem")
        if not phrase.known and (is_plain or lemma.isupper()) and " " not in lemma:
            return lemma
        if form and not phrase.known:
            draft.warn_guessed_form(index, form)
        return form

    def _verb(self, draft: Draft, index: int, feats: Mapping[str, str]) -> str:
        key = draft.keys[index]
        if feats["VerbForm"] == "Inf":
            return key
        verb = forms.find_verb(self.lexicon, SUBJUNCTIVES.get(key, key))
        form = verb and forms.verb_form(verb, feats)
        if not verb or verb.guessed or not form:
            draft.warn_guessed_form(index, form or key)
        return "worden" if feats.get("Voice") == "Pass" else form or key

    def _adjective(self, draft: Draft, index: int, feats: Mapping[str, str]) -> str:
        key, token = draft.words[index].lower(), draft.tokens[index]
        if key.endswith("er") and (token.lemma[0].isupper() or key[0].isdigit()):  # "Berliner", "90er"
            return key
        if key.endswith("n") and feats[""] == "ADJ" and not self.lexicon.find(key, "ADJ"):
            verb = forms.find_verb(self.lexicon, key)
            if verb and not verb.guessed:
                key = (
                    forms.verb_form(verb, {"VerbForm": "Part", "Tense": token.feats.get("Tense", "")}) or key
                )
        ending = forms.adjective_ending(agreement_of(feats), "Declension" in feats) if "Case" in feats else ""
        return forms.adjective_form(self.lexicon, key, feats.get("Degree", ""), ending)

    def finish(self, draft: Draft, contractions: str) -> None:
        """The usual contractions are grammar. Only "always" adds those of speech, such as "fürs"."""
        space_words(draft)
        _space_low_quotes(draft)
        place_particles(draft, self.lexicon, read_clauses(draft.tokens, draft.heads, draft.children))
        contract(draft, contractions == "always")
        capitalise(draft)
        for index, written in draft.fused.items():
            if written and draft.words[index][0].isupper():
                draft.fused[index] = written[0].title() + written[1:]

    def read_phrase(self, text: str) -> PhraseReading:
        phrase = read_phrase(self.lexicon, text)
        return PhraseReading(phrase.start, phrase.end, phrase.number, phrase.gender, phrase.known)

    def inflect_phrase(self, text: str, number: str) -> str:
        phrase = read_phrase(self.lexicon, text)
        return phrase.decline(Agreement("Nom", phrase.gender or "Masc", number), weak=False) or text


def _space_low_quotes(draft: Draft) -> None:
    """After „ the mark “ closes, and "%" stands apart from its number."""
    is_open = False
    for index, following in zip(draft.order, [*draft.order[1:], -1], strict=True):
        key = draft.keys[index]
        if key == "“" and is_open:
            draft.joined.add(index)
            if following >= 0 and draft.relations[following] != "punct":
                draft.joined.discard(following)
        elif key == "%":
            draft.joined.discard(index)
        is_open = key == "„" or (is_open and key != "“")


LANGUAGE = German
