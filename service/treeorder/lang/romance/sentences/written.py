"""The other forms of a written French, Spanish or Portuguese word.

The parser's lemma is only a candidate: a lemma counts if the language's own rules give the written form.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from treeorder.grammar.features import Agreement
from treeorder.grammar.sentences.nodes import Node, fold
from treeorder.grammar.sentences.rules import Reading
from treeorder.lang.romance import Romance
from treeorder.lang.romance.cells import FINITE, IMPERATIVE, VERB_CELLS, column_of
from treeorder.lang.romance.phrases import Row
from treeorder.words.edits import unaccented
from treeorder.words.word_lists import WordLists

_LONGEST_ENDING, _KEPT_WORDS = 7, 1024
_VOWELS = frozenset("aeiouyœ")


class Conjugated(NamedTuple):
    """A verb in the third person."""

    lemma: str
    singular: str
    plural: str

    @property
    def row(self) -> Row:
        return self.singular, self.singular, self.plural, self.plural


class WrittenWords:
    """`variants` gives a word's spellings before a vowel."""

    def __init__(self, language: Romance, lists: WordLists, variants: Callable[[str], Sequence[str]]) -> None:
        self._language, self._phrases, self._lists = language, language.phrases, lists
        self._auxiliaries, self._wholes = lists.sequence("auxiliaries"), lists.sequence("wholes")
        self.determiners = _rows(lists, "determiners", variants)
        self.pronouns = _rows(lists, "pronouns", variants)
        self.verb = lru_cache(_KEPT_WORDS)(self._verb)

    def noun(self, key: str) -> Row | None:
        """Returns a counted word's forms, with "" for a gender that it lacks. It may be an adjective."""
        phrases, read = self._phrases, self._phrases.read_phrase(key)
        if self.is_unit(key):
            return [key] * 4
        if not read.known and (row := phrases.adjective(key)):
            return row
        singular = phrases.singular_of(key, by_shape=not read.known or "-" in key)
        if singular == key and not (read.known or phrases.has_regular_plural(key)):
            return None
        plural = key if singular != key else phrases.inflect_phrase(key, "Plur")
        genders = [not read.known or read.gender != other for other in ("Fem", "Masc")]
        return [form * may_be for form in (singular, plural) for may_be in genders]

    def counted(self, word: Node) -> Row | None:
        """An acronym may lose a plural ending, as in "PDFs", but gains none."""
        is_acronym = len(word.key) > 2 and word.written[:-1].isupper() and word.written[-1] == "s"
        return [word.key[:-1]] * 2 + [word.key] * 2 if is_acronym else self.noun(word.key)

    def is_unit(self, key: str) -> bool:
        return key in self._lists.units or (key.isalpha() and _VOWELS.isdisjoint(unaccented(key)))

    def is_measure(self, word: Node) -> bool:
        return self._phrases.singular_of(word.key) in self._lists.measures

    def is_noun(self, word: Node) -> bool:
        return self._phrases.read_phrase(word.key).known

    def verb_of(self, participle: str) -> str:
        """Returns a participle's verb, or "" if no known one has it."""
        return self._phrases.participles.get((self._phrases.adjective(participle) or [participle])[0])

    def is_participle(self, key: str) -> bool:
        row = self._phrases.adjective(key)
        return row is not None and (row[0].endswith(("é", "ado", "ido")) or bool(self.verb_of(key)))

    def conjugated(self, verb: Node) -> Conjugated | None:
        return self.verb(verb.key, verb.lemma, verb.feats.get("Mood", "Ind"))

    def person(self, verb: Node) -> str:
        """Returns "1" or "2" for those persons of an auxiliary in the present singular, or else ""."""
        for lemma in self._auxiliaries:
            for person, cell in zip("12", VERB_CELLS[FINITE[0]], strict=False):
                if self._language.form(lemma, cell) == verb.key:
                    return person
        return ""

    def determiner(self, word: Node, row: Row | None = None) -> list[Reading]:
        """Returns a determiner's readings, with its preposition if the two are one word in some gender."""
        before, noun = word.before, word.head or word
        is_counted = any(count.slot for count in noun.dependents("nummod"))
        if is_counted and any(each.key in self._lists.fixed_before_counts for each in noun.dependents("det")):
            return []
        if before.key in self._wholes[2:] and word.key in self.determiners:
            # "Tous les {n} jours" says how often.
            return [] if is_counted and self.is_measure(noun) else [self._all_the(before, word)]
        if before and (fused := self.determiners.get(_together(before, word))):
            return [by_row(row or fused, (before, word))]
        row = row or self.determiners.get(word.key) or self._phrases.adjective(word.key)
        row = self._wholes if word.key in self._wholes else row
        return [by_row(row)] if row and word.key not in self._wholes[2:] else []

    def _all_the(self, whole: Node, article: Node) -> Reading:
        """A count of 1 drops "tous". Before another singular it would mean something else."""
        row, fusions = self.determiners[article.key], self._language.contractions
        first = whole.before if f"{whole.before.key} {row[0]}" in fusions else whole
        preposition = f"{first.key} " * (first is not whole)

        def inflect(wanted: Agreement) -> str | None:
            form = row[column_of(wanted)]
            if wanted.number == "Plur":
                return f"{preposition}{self._wholes[column_of(wanted)]} {form}"
            return fusions.get(preposition + form, preposition + form) if wanted.count == "one" else None

        return Reading(inflect, (first, article))

    def _verb(self, key: str, lemma: str, mood: str) -> Conjugated | None:
        tenses = sorted((t for t in FINITE if t != IMPERATIVE), key=lambda tense: f"Mood={mood}" not in tense)
        for candidate in self._verb_lemmas(key, lemma):
            for tense in tenses:
                singular, plural = (self._language.form(candidate, cell) for cell in VERB_CELLS[tense][2::3])
                if singular and plural and singular != plural and key in (singular, plural):
                    return Conjugated(candidate, singular, plural)
        return None

    def _verb_lemmas(self, key: str, lemma: str) -> Iterator[str]:
        tag_of, endings = self._language.tag_of, self._language.traits.infinitives
        is_known = tag_of(lemma) in ("VERB", "AUX")
        yield from [lemma] * is_known
        yield from self._auxiliaries
        for stem in (key[:-cut] for cut in range(1, min(_LONGEST_ENDING, len(key) - 1))):
            yield from (stem + ending for ending in endings if tag_of(stem + ending) == "VERB")
        if not is_known and lemma.endswith(endings) and not self._phrases.adjective(key):
            yield lemma


def by_row(row: Row, span: tuple[Node, Node] | None = None) -> Reading:
    """A number that the language leaves open changes nothing. A row may lack a gender that none asks for."""

    def inflect(wanted: Agreement) -> str | None:
        column = column_of(wanted)
        return (wanted.number and (row[column] or row[column + (not wanted.gender)])) or None

    return Reading(inflect, span)


def _together(first: Node, last: Node) -> str:
    return fold(first.written if first.start == last.start else first.written + last.gap + last.written)


def _rows(lists: WordLists, name: str, variants: Callable[[str], Sequence[str]]) -> dict[str, Row]:
    """A form that stands in two rows is read by the first. "De" is more often a mere preposition."""
    rows = [row.split() if isinstance(row, str) else row for row in reversed(lists.table[name])]
    found = {spelling: row for row in rows for form in row for spelling in (form, *variants(form))}
    return {spelling: row for spelling, row in found.items() if spelling not in ("", "de", "d'")}
