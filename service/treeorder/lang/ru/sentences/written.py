"""What the words of a Russian template are, by the lexicon rather than by the parser alone."""

import re
from functools import lru_cache
from typing import NamedTuple

from treeorder.grammar.features import Agreement
from treeorder.grammar.sentences.nodes import NOUNS, VERBS, Node
from treeorder.lang.fusional.cells import GENDERS
from treeorder.lang.fusional.lexicon import RARE, Lexeme, Lexicon, fold
from treeorder.lang.ru import forms
from treeorder.lang.ru.phrases import read_adjective
from treeorder.words.word_lists import word_lists

LISTS = word_lists(__file__)
NEUTER = 2
_THIRD_SINGULAR, _THIRD_PLURAL = forms.NONPAST + 2, forms.NONPAST + 5
_COUNTED_LEMMAS = {form: lemma for lemma, form in forms.COUNTED_FORMS.items()}
_COUNTED_LEMMAS |= {f"{lemma}ов": lemma for lemma in LISTS.two_genitives}
# The endings of a noun's forms, that of its lemma, and its gender.
_SHAPES = (
    (re.compile("(?<=[бвгдзклмнпрстфх])(?:ов|ами|ах|ам)?$"), "", "Masc"),
    (re.compile("(?<=[ае]ни)(?:й|ями|ях|ям|я|е)$"), "е", "Neut"),
)
_LONG_PLURAL = re.compile("(?<=[нмв])ы(?:х|ми|й)$")
_SHORTEST_GUESSED = 6
_KEPT_WORDS = 2048


class Predicate(NamedTuple):
    """`forms` are masculine, feminine, neuter and plural. A verb that cannot agree with a noun has none."""

    lemma: str
    forms: tuple[str | None, ...]
    takes_object: bool = False
    is_adjective: bool = False
    is_passive: bool = False
    is_lasting: bool = False


class WrittenWords:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._with_form = lru_cache(_KEPT_WORDS)(lexicon.with_form)
        self._adjectives = lru_cache(_KEPT_WORDS)(lambda key: read_adjective(lexicon, key) if key else [])
        self.pronouns = [lexicon.find(lemma, "PRON") for lemma in ("он", "она", "оно", "они")]

    def noun(self, word: Node) -> Lexeme | None:
        """Of the nouns that have this form, one that can be counted: "часов" is of "час", not of "часы"."""
        if word.key in _COUNTED_LEMMAS:
            return self._lexicon.find(_COUNTED_LEMMAS[word.key], "NOUN")
        if not forms.can_decline(word.key or "-") or word.tag in ("ADP", "CCONJ", "DET"):
            return None
        first, hyphen, last = word.key.rpartition("-")

        def rank(noun: Lexeme) -> tuple[bool, ...]:
            """ "Глава" is more often a chapter than a chief."""
            is_uncounted, is_other = (
                ("Plur" in noun.tags, not noun.form(forms.PLURAL)),
                fold(noun.lemma) != fold(word.lemma),
            )
            has_feminine = any(each.lemma == noun.lemma and "Fem" in each.tags for each in found)
            return (
                *is_uncounted,
                is_other,
                has_feminine and "Fem" not in noun.tags,
                {RARE, "Anim"} <= noun.tags,
            )

        found = self._listed(last, "NOUN") or self._by_shape(word, last)
        noun = min(found, key=rank, default=None)
        return noun and noun._replace(stem=first + hyphen + noun.stem)

    def counted(self, word: Node) -> list[Lexeme]:
        """A singular may be another noun's plural, as "полок" is. Then only other words can tell."""
        noun = self.noun(word)
        is_doubted = noun and fold(noun.lemma) == fold(word.key) and word.feats.get("Case") == "Gen"
        others = self._listed(word.key, "NOUN") if is_doubted else []
        rivals = [
            each for each in others if RARE not in each.tags and each.cells_of(word.key)[0] >= forms.PLURAL
        ]
        return [noun, *rivals] if noun else []

    def _listed(self, key: str, tag: str) -> list[Lexeme]:
        return [lexeme for lexeme in self._with_form(key) if tag in lexeme.tags] if key else []

    def _by_shape(self, word: Node, key: str) -> list[Lexeme]:
        """A word that the lexicon lacks is read by its ending, where that leaves no doubt: "дашбордов"."""
        if self._with_form(key) or len(key) < _SHORTEST_GUESSED or not word.written[-1].islower():
            return []
        for pattern, ending, gender in _SHAPES:
            guess = pattern.search(key) and self._lexicon.guess(pattern.sub(ending, key), f"NOUN{gender}")
            if guess and guess.cells_of(key) and (word.tag == "NOUN" or key != guess.lemma):
                return [guess]
        return []

    def cases(self, word: Node) -> set[str]:
        """Returns the cases that a word may have as a noun."""
        key = word.key.rpartition("-")[2]
        return {case for noun in self._listed(key, "NOUN") for case, _ in _cells(noun, key)}

    def features(self, word: Node) -> Agreement | None:
        """Returns those of a written noun. Of the cells that it may be, the parser chooses."""
        noun, parsed = self.noun(word), (word.feats.get("Case"), word.feats.get("Number"))
        if not (noun and (cells := _cells(noun, word.key))):
            return None
        case, number = max(cells, key=lambda each: (each == parsed, each[1] == parsed[1]))
        return Agreement(case, noun.tag_among(GENDERS), number, animate="Anim" in noun.tags)

    def is_plural(self, word: Node) -> bool:
        noun = self.noun(word)
        return word.key in _COUNTED_LEMMAS or (
            noun is not None and min(noun.cells_of(word.key)) >= forms.PLURAL
        )

    def adjectives(self, word: Node) -> list[Lexeme]:
        """Returns those that have this long form."""
        found = dict.fromkeys(each for each, cell in self._adjectives(word.key) if cell < forms.SHORT)
        if not found and _LONG_PLURAL.search(word.key) and not self._with_form(word.key):
            return [*filter(None, [forms.regular_adjective(self._lexicon, _LONG_PLURAL.sub("ый", word.key))])]
        return sorted(found, key=lambda each: each.lemma.endswith("ой") and not word.key.endswith("ой"))

    def adjective_cases(self, word: Node) -> set[str]:
        cells = (cell for _, cell in self._adjectives(word.key) if cell < forms.SHORT)
        return {forms.CASES[cell % len(forms.CASES)] for cell in cells}

    def follows_copula(self, word: Node) -> bool:
        """Returns whether a word is an adjective in the instrumental, as in "может быть опасным"."""
        is_placed = word.before.lemma in LISTS.copulas and not self.noun(word.after)
        return is_placed and "Ins" in self.adjective_cases(word)

    def predicate(self, word: Node) -> Predicate | None:
        """Returns a verb, or a short participle or adjective."""
        if word.tag in ("", "ADP") or (word.tag in NOUNS and self._listed(word.key, "NOUN")):
            return None
        verbs = sorted(self._listed(word.key, "VERB"), key=lambda verb: fold(verb.lemma) != fold(word.lemma))
        verb = next(filter(None, (_as_verb(verb, word) for verb in verbs)), None)
        if verb and not (verb.is_passive and verb.lemma == "видеть"):
            return verb
        for adjective, cell in self._adjectives(word.key) if self._with_form(word.key) else ():
            # The neuter is mostly an adverb.
            is_adverb = cell == forms.SHORT + NEUTER and fold(adjective.lemma) not in forms.USUALLY_SHORT
            if forms.SHORT <= cell < forms.COMPARATIVE and not is_adverb:
                return Predicate(adjective.lemma, _row(adjective, forms.SHORT), is_adjective=True)
        return None


def _cells(noun: Lexeme, key: str) -> list[tuple[str, str]]:
    """Returns each case and number in which a noun has a form."""
    cells = (divmod(cell, forms.PLURAL) for cell in noun.cells_of(key) if cell < forms.SECOND_LOCATIVE)
    return [(forms.CASES[case], "Plur" if is_plural else "Sing") for is_plural, case in cells]


def _row(lexeme: Lexeme, first: int) -> tuple[str | None, ...]:
    return tuple(map(lexeme.form, range(first, first + 4)))


def _as_verb(verb: Lexeme, word: Node) -> Predicate | None:
    cell = verb.cells_of(word.key)[0]
    is_transitive = forms.TRANSITIVE in verb.tags and verb.lemma not in LISTS.intransitive
    if word.before.lemma == "быть":  # "Затронут" is a future too.
        cell = verb.cells_of(word.key)[-1]
    if cell in (_THIRD_SINGULAR, _THIRD_PLURAL):
        return Predicate(
            verb.lemma, (*[verb.form(_THIRD_SINGULAR)] * 3, verb.form(_THIRD_PLURAL)), is_transitive
        )
    if forms.PAST <= cell < forms.PAST + 4:
        return Predicate(verb.lemma, _row(verb, forms.PAST), is_transitive, is_lasting="Imp" in verb.tags)
    if forms.SHORT_PAST <= cell < forms.SHORT_PAST + 4:
        return Predicate(verb.lemma, _row(verb, forms.SHORT_PAST), is_passive=True)
    is_verb = word.key != "есть" and (word.tag in VERBS or (cell == 0 and not word.before))
    return Predicate(verb.lemma, (), is_transitive) if is_verb and cell <= forms.CONVERB else None
