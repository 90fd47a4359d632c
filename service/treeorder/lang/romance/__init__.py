"""What French, Spanish and Portuguese share: agreement, then forms by rule, with learned exceptions."""

import re
from abc import abstractmethod
from collections.abc import Mapping
from inspect import getfile
from itertools import pairwise
from typing import ClassVar

from treeorder.grammar.features import SURE, Agreement
from treeorder.grammar.phrases import PhraseReading
from treeorder.grammar.resolver import Resolver
from treeorder.grammar.sentences.nodes import fold
from treeorder.lang.romance.agreement import RomanceGrammar
from treeorder.lang.romance.cells import (
    NOMINAL_CELLS,
    PARTICIPLE,
    PAST_SUBJUNCTIVE,
    PLACES,
    VERB_CELLS,
    column_of,
)
from treeorder.lang.romance.conventions import Conventions
from treeorder.lang.romance.inflector import RomanceInflector
from treeorder.lang.romance.phrases import Phrases, may_be_phrase
from treeorder.lang.romance.tags import guess_tag
from treeorder.lang.romance.verbs import Verbs
from treeorder.order.conventions import speakers_by_verbs
from treeorder.tree.model import Features
from treeorder.words.edits import match_case, with_capital
from treeorder.words.language import Language
from treeorder.words.sentence import Draft
from treeorder.words.tables import ORTHOGRAPHY, Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists

# Units and codes never inflect: "km", "19h".
_SYMBOL = re.compile(r"^[b-df-hj-np-tv-xzµ]+$|^\d+[a-z]{1,2}(?<!er)(?<!e)$|[\W\d]$")


class Romance(RomanceInflector, Language):
    agreement: RomanceGrammar
    # "de le" -> "du". A treebank's multiword tokens add to these.
    contractions: ClassVar[Mapping[str, str]]
    choices = staticmethod(speakers_by_verbs)

    def __init_subclass__(cls) -> None:
        """A language that states its traits has the rest of its lists in its folder."""
        super().__init_subclass__()
        if "traits" in vars(cls):
            cls.nouns = word_lists(getfile(cls), "nouns")
            cls.contractions = word_lists(getfile(cls)).mapping("contractions")
            cls.conventions = Conventions(word_lists(getfile(cls), "order")["phrases"], cls.traits).rules()

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        super().__init__(tables)
        self._capitalises_names = "capitalised_names" in tables.lists.get(ORTHOGRAPHY, ())
        self.fusions = {**self.contractions, **tables.maps.get("contractions", {})}
        self.phrases = Phrases(self, tables)
        self.agreement = RomanceGrammar(self.phrases, tuple(self.conjunctions.values()))

    @abstractmethod
    def personal_form(self, draft: Draft, index: int, agreement: Agreement) -> str | None:
        """Returns the form of a personal pronoun or a possessive, or None for any other word."""

    @abstractmethod
    def fit(self, draft: Draft) -> None:
        """Changes words to suit their neighbours, and attaches clitics."""

    @abstractmethod
    def is_fallible(self, lemma: str, row: str, number: int) -> bool:
        """Whether words like this one often break the rule that makes that form."""

    def read_phrase(self, text: str) -> PhraseReading:
        return self.phrases.read_phrase(text)

    def inflect_phrase(self, text: str, number: str) -> str:
        return self.phrases.inflect_phrase(text, number)

    def choose_cells(self, draft: Draft) -> None:
        tags = draft.tags
        for index, tag in enumerate(tags):
            if not tag or (tag == "INTJ" and draft.keys[index] in self.traits.greetings):
                tags[index] = guess_tag(self, draft, index)
        resolver = draft.resolve(self.agreement)
        guessed = set(Verbs(draft, self.traits, resolver).choose_cells())
        for index, key in enumerate(draft.keys):
            if key and tags[index] in NOMINAL_CELLS:
                guessed.add(self._choose_nominal(draft, index, resolver))
        for noun in sorted(guessed - {SURE}):
            draft.warn_guessed_gender(noun, resolver.own(noun).gender)

    def _choose_nominal(self, draft: Draft, index: int, resolver: Resolver) -> int:
        """Returns the noun whose guessed gender the word shows, if any."""
        key, tag, feats = draft.keys[index], draft.tags[index], draft.feats[index]
        agreement = resolver.own(index)
        column, guessed = column_of(agreement), SURE if agreement.guessed == index else agreement.guessed
        if tag in ("PRON", "DET") and (form := self.personal_form(draft, index, agreement)):
            other = agreement._replace(gender="Masc" if column % 2 else "Fem")
            is_hidden = guessed == SURE or form == self.personal_form(draft, index, other)
            draft.words[index] = form
            return SURE if is_hidden else guessed
        if tag == "ADJ" and key.endswith(self.traits.infinitives) and self._is_participle(key, feats):
            draft.cells[index] = VERB_CELLS[PARTICIPLE][column]
            return guessed
        if tag == "NUM" and key.endswith(self.nouns.sequence("millions")):
            draft.cells[index] = NOMINAL_CELLS["NOUN"][2 * _are_several(resolver, index)]
            return SURE
        if tag == "NOUN" and column % 2:
            column -= "Gender" not in feats or not key.isalpha() or self.lexicon.gender_of(key) == "Fem"
        draft.cells[index] = NOMINAL_CELLS[tag][column]
        return guessed if guessed != SURE and self._shows_gender(draft, index, column) else SURE

    def _is_participle(self, lemma: str, feats: Features) -> bool:
        """Some treebanks give an adjective such as "fatiguée" the lemma of its verb."""
        return "VerbForm" in feats or (self.tag_of(lemma) == "VERB" and not self.lexicon.is_adjective(lemma))

    def _shows_gender(self, draft: Draft, index: int, column: int) -> bool:
        """Returns whether another gender would give another form, as it would not in "l'abaque"."""
        key, tag, following = draft.keys[index], draft.tags[index], draft.next(index)
        forms = set(self.row(key, tag)[column & 2 :][:2])
        if tag == "DET" and following != index:
            forms = {self.shorten(form, tag, draft.words[following]) for form in forms}
        return len(forms) > 1

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        lemma, key, tag = draft.words[index], draft.keys[index], draft.tags[index]
        if cell == "NOUN" and not may_be_phrase(key):
            return lemma
        if tag == "PROPN":
            # An adjective agrees inside a name too: "Nueva Zelanda".
            if draft.relations[index] == "amod" and self.lexicon.is_adjective(key):
                lemma = match_case(self.row(key, "ADJ")[PLACES[cell][1]], lemma)
            return with_capital(lemma) if self._capitalises_names and lemma.islower() else lemma
        if lemma.isupper() and tag in ("NOUN", "ADJ"):
            return lemma
        row, number = PLACES[cell]
        if row == "NOUN" and number % 2 == 0 and may_be_phrase(key):
            return self._in_number(draft, index, number)
        if _SYMBOL.search(key):
            return lemma
        form = self.exceptions.form(key, cell)
        if not form:
            form = self.regular(key, cell)
            if form and self._is_guess(key, row, number):
                draft.warn_guessed_form(index, match_case(form, lemma))
        return form and (lemma if form == key else match_case(form, lemma))

    def _is_guess(self, lemma: str, row: str, number: int) -> bool:
        if row in NOMINAL_CELLS:
            is_open = row in ("NOUN", "ADJ") and number > 1 and self.is_fallible(lemma, row, number)
            return is_open and not (self.lexicon.is_noun(lemma) or self.lexicon.is_adjective(lemma))
        if not lemma.endswith(self.traits.infinitives):
            return row != PARTICIPLE and not self.tag_of(lemma)
        return self.is_fallible(lemma, row, number) and not self.tag_of(lemma)

    def _in_number(self, draft: Draft, index: int, column: int) -> str:
        """A lemma may be a phrase, or plural already. Only a count or a feature makes it singular."""
        lemma = draft.words[index]
        if not column and "Number" not in draft.feats[index] and draft.child(index, "nummod") < 0:
            return lemma
        start, end, *_ = self.phrases.read_phrase(lemma)
        head = fold(lemma[start:end])
        if _SYMBOL.search(head):
            return lemma
        form = self.phrases.inflect_phrase(lemma, "Plur" if column else "Sing")
        if form != lemma and self._is_guess(self.phrases.singular_of(head), "NOUN", column):
            draft.warn_guessed_form(index, form)
        return form

    def expresses(self, draft: Draft, index: int, feature: str) -> bool | None:
        """Treebanks call the imperfect subjunctive past, and an adjective made from a participle too."""
        is_shown = draft.tags[index] == "ADJ" or draft.cells.get(index, "").startswith(PAST_SUBJUNCTIVE)
        return True if feature == "Tense=Past" and is_shown else None

    def join(self, draft: Draft, contractions: str) -> None:
        """Every contraction is required, so the option changes nothing."""
        self.fit(draft)
        fused = draft.fused
        for first, second in pairwise(draft.order):
            is_free = draft.tags[first] == "ADP" and first not in fused and second not in fused
            if is_free and (written := self._fuse(draft, first, second)):
                draft.fuse((first, second), written)

    def _fuse(self, draft: Draft, first: int, second: int) -> str | None:
        if not may_contract(draft, first, second):
            return None
        preposition, word = draft.words[first].lower(), draft.words[second]
        # A lemma may bring its own article: "el aeropuerto".
        article, space, rest = word.partition(" ")
        following = rest or draft.words[draft.next(second)]
        is_place = draft.feats[second].get("NameType") == "Geo"
        written = self.fusions.get(f"{preposition} {self.fusing_article(article, following, is_place)}")
        return written and written + space + rest

    def fusing_article(self, article: str, following: str, is_place: bool = False) -> str:
        """The article as `fusions` would list it. One that opens a name keeps its capital."""
        return article if following[:1].isupper() else article.lower()


def _are_several(resolver: Resolver, millions: int) -> bool:
    syntax, category = resolver.syntax, resolver.category(millions)
    # Some treebanks hang the "milhões" of "30 milhões" from the 30.
    if syntax.relations[millions] == "flat" and syntax.tags[syntax.heads[millions]] == "NUM":
        category = resolver.grammar.category(syntax, syntax.heads[millions])
    number = syntax.tokens[millions].feats.get("Number")
    return number == "Plur" if number else category not in ("", "one")


def may_contract(draft: Draft, first: int, second: int) -> bool:
    """A preposition fuses with an article or its own object, not a verb's: "du train", "de le prendre"."""
    if not (draft.keys[first] and draft.keys[second]):
        return False
    heads, relation = draft.heads, draft.relations[second]
    if relation == "det" or draft.tags[second] == "DET":
        return not (draft.relations[first] == "mark" and draft.relations[heads[second]] == "nsubj")
    is_the_one = draft.key_at(draft.places[second] + 1) == "que" and draft.relations[first] == "case"
    return heads[first] == second or relation == "fixed" or is_the_one
