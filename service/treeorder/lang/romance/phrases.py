"""Reads a noun phrase, such as "les pommes de terre", and puts it in a number."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from treeorder.bundle.packed import PackedMap
from treeorder.grammar.features import Agreement
from treeorder.grammar.phrases import PhraseReading
from treeorder.grammar.sentences.nodes import fold
from treeorder.lang.romance.cells import NOMINAL_CELLS, PARTICIPLE, VERB_CELLS, column_of
from treeorder.lang.romance.inflector import RomanceInflector
from treeorder.tree.composition import compose
from treeorder.words.caching import cached_by_word
from treeorder.words.edits import match_case, unaccented
from treeorder.words.tables import Tables

# A word's four forms, by `column_of`.
Row = Sequence[str]

# Combining marks belong to their word. An elided article or preposition is a word of its own.
_WORD = re.compile(r"\s*([dl]['’]|\w[\w\u0300-\u036f'’-]*(?:[.,]\d+)?)", re.IGNORECASE)
_MOST_WORDS, _LONGEST_WORD = 8, 40
# By column.
_GENDERS, _NUMBERS = ("Masc", "Fem", "Masc", "Fem"), ("Sing", "Sing", "Plur", "Plur")


class _Word(NamedTuple):
    """`columns` has those that its written form may be."""

    start: int
    end: int
    tag: str
    row: Row
    columns: set[int]


def may_be_phrase(noun: str) -> bool:
    """False for the usual lemma, which is one word in the singular."""
    return noun.endswith(("s", "x")) or not noun.isalpha()


def columns_of(row: Row, form: str) -> set[int]:
    return {column for column, each in enumerate(row) if each == form}


class Phrases:
    def __init__(self, language: RomanceInflector, tables: Tables) -> None:
        self.language, self._lexicon = language, language.lexicon
        self._lists = lists = language.nouns["phrases"]
        self._undone = {name: lists.word_sets(name) for name in ("undo_plural", "undo_feminine")}
        self._adjective_endings = lists.sequence("adjective_endings")
        self._fixed_first_parts = lists.links | lists.fixed_first_parts
        self.shades, self._short_forms = lists.shades, lists.mapping("short_forms")
        self._regular_noun = re.compile(lists.table["regular_noun"])
        cells = (NOMINAL_CELLS["NOUN"][2], *NOMINAL_CELLS["ADJ"][1:])
        irregular = {form: lemma for cell in cells for lemma, form in tables.forms.get(cell, {}).items()}
        self._irregular = PackedMap(irregular | lists.mapping("irregular"))
        # The words that may stand before the head: a tag and a row, by each form.
        self.openers = {
            form: (tag, row)
            for tag, name in (("ADJ", "leading_adjectives"), ("DET", "determiners"))
            for row in (language.row(lemma, tag) for lemma in lists.sequence(name))
            for form in row
        }
        self.openers |= {short: self.openers[full] for short, full in self._short_forms.items()}
        self.adjective = cached_by_word(self._adjective)

    def read_phrase(self, text: str) -> PhraseReading:
        return self._read(text, self._agreeing(text))

    def _read(self, text: str, words: list[_Word]) -> PhraseReading:
        head = next((word for word in words if word.tag == "NOUN"), None)
        if head is None:
            return PhraseReading(0, len(text))
        number, gender = _shared(words, _NUMBERS), _shared(words, _GENDERS)
        return PhraseReading(head.start, head.end, number, gender, self._lexicon.may_be_noun(head.row[0]))

    def inflect_phrase(self, text: str, number: str) -> str:
        words = self._agreeing(text)
        read = self._read(text, words)
        if read.number == number or any(word.tag == "NUM" for word in words):
            return text
        return self._written(text, words, Agreement(gender=read.gender, number=number), read.start)

    def read_lemma(self, text: str, *, is_name: bool) -> tuple[str, str, bool]:
        """Returns a lemma's gender, any number that its spelling shows, and whether the gender is sure."""
        lexicon, noun = self._lexicon, fold(text)
        gender = number = ""
        if may_be_phrase(noun):
            start, end, number, gender, known = self.read_phrase(text)
            noun = fold(text[start:end])
            is_name = is_name and not (known and (noun != fold(text) or text.islower()))
            number = number if (known or start) and text[start:end].islower() else ""
            if start and gender:
                return gender, number, True
            noun = noun if is_name else self.singular_of(noun)
        gender = gender or lexicon.gender_of(noun)
        return gender, number, lexicon.is_sure_of(noun, gender, is_name=is_name and not text.islower())

    def agree(self, text: str, wanted: Agreement, *, is_predicate: bool) -> str:
        """Returns a value such as "très chaud" or "mis à jour" as it describes a phrase."""
        words = list(self._adjectives(text, list(_spans(text)), {0, 1, 2, 3}))
        if words:
            return self._written(text, words, wanted, 0)
        may_change = is_predicate and wanted.number and fold(text) not in self._lists.invariable
        return (
            self.inflect_phrase(text, wanted.number) if may_change and self.read_phrase(text).known else text
        )

    def singular_of(self, word: str, *, by_shape: bool = False) -> str:
        """Returns the noun of which this is the plural, or else the word itself."""
        lexicon = self._lexicon
        if len(word) > _LONGEST_WORD or word in lexicon.plural_only or word in self._lists.false_plurals:
            return word
        first, hyphen, rest = word.partition("-")
        firsts = [first] if first in self._fixed_first_parts and rest else self._singulars(first)
        candidates = [
            a + hyphen + b for a in firsts for b in self._singulars(rest) if (a, b) != (first, rest)
        ]
        for is_noun in (lexicon.may_be_noun, self.has_regular_plural)[: 1 + by_shape]:
            if found := next((c for c in candidates if is_noun(c) and self._is_plural(word, c)), ""):
                return found
        return word

    def _singulars(self, word: str) -> list[str]:
        return [*self._undo(word, "undo_plural"), word]

    def _is_plural(self, word: str, noun: str) -> bool:
        """Writers often leave out the accent that a plural gains: "imagenes"."""
        return word == (plural := self.plural_of(noun)) or word == unaccented(plural)

    def has_regular_plural(self, noun: str) -> bool:
        """Returns whether a noun's shape tells its plural. A compound is read by its last part."""
        last = noun.rpartition("-")[2]
        is_word = last.isalpha() and (self._regular_noun.fullmatch(last) or self._lexicon.is_noun(last))
        return bool(is_word) and self.plural_of(noun) != noun

    def plural_of(self, noun: str) -> str:
        """A compound's first part inflects too, unless it is a verb or a prefix: "porte-clés"."""
        lexicon, cell = self._lexicon, NOMINAL_CELLS["NOUN"][2]
        whole, (first, _, rest) = self.language.form(noun, cell) or noun, noun.partition("-")
        if not rest or not whole.startswith(first + "-") or whole == noun:
            return whole
        is_linked = re.split("[-']", rest, maxsplit=1)[0] in self._lists.links
        is_nominal = lexicon.is_noun(first) or first in self.openers
        is_verb = lexicon.tag_of(first + "r") == "VERB" and not self.participles.get(rest)
        if not is_nominal or first in self._fixed_first_parts or (is_verb and not is_linked):
            return whole
        return self.plural_of(first) + (noun if is_linked else whole)[len(first) :]

    @cached_property
    def participles(self) -> PackedMap:
        """Each known verb, by its masculine participle."""
        cell, form = VERB_CELLS[PARTICIPLE][0], self.language.form
        verbs = self._lexicon.verbs(self.language.traits.infinitives)
        return PackedMap({participle: verb for verb in verbs if (participle := form(verb, cell))})

    def _adjective(self, word: str) -> Row | None:
        """Returns the forms of a written adjective or participle. One that no list has must look like one."""
        if word in self._lists.invariable or len(word) > _LONGEST_WORD:
            return None
        lexicon, word = self._lexicon, self._short_forms.get(word, word)
        singulars = (word, *self._undo(word, "undo_plural"))
        lemmas = [lemma for each in singulars for lemma in (each, *self._undo(each, "undo_feminine"))]
        known = [lemma for lemma in lemmas if lexicon.is_adjective(lemma) or self.participles.get(lemma)]
        if not (any(map(lexicon.is_noun, singulars)) or word.endswith("mente")):
            known += [lemma for lemma in lemmas if lemma.endswith(self._adjective_endings)]
        rows = [self.language.row(lemma, "ADJ") for lemma in known]
        # A labeller may have made a lemma of a feminine.
        return min((each for each in rows if word in each), key=lambda each: each[0] == each[1], default=None)

    def _written(self, text: str, words: list[_Word], wanted: Agreement, head: int) -> str:
        """It works from the right, so that offsets hold and each word sees the next as it will be."""
        if any(word.tag == "NOUN" and word.row[0] in self._lexicon.plural_only for word in words):
            return text
        for start, end, tag, row, columns in reversed(words):
            own = Agreement(gender=_GENDERS[min(columns)], number=_NUMBERS[min(columns)])
            written, rest, form = text[start:end], text[end:], row[column_of(own.updated(wanted))]
            if start < head:
                form = self.language.shorten(form, tag, rest.lstrip())
                rest = rest.lstrip() if form[-1] == "'" else " " * (not rest[:1].isspace()) + rest
            if form != fold(written):
                shouts = text.isupper() and not text.isalpha()
                text = text[:start] + (form.upper() if shouts else match_case(form, compose(written))) + rest
        return text

    def _agreeing(self, text: str) -> list[_Word]:
        """Returns the head, and the words before and after it that agree with it."""
        spans, words = list(_spans(text)), list[_Word]()
        while len(spans) > 1 and (opener := self._opener(*spans[0], spans[1][2])):
            words.append(opener)
            del spans[0]
        if not spans or not spans[0][2][0].isalpha() or len(spans[0][2]) > _LONGEST_WORD:
            return []
        head = self._noun(*spans[0])
        is_known = self._lexicon.is_noun(head.row[0])
        columns = head.columns if is_known else head.columns | {column ^ 1 for column in head.columns}
        # A capital after a small head starts a name.
        names = (at for at, span in enumerate(spans) if text[span[0]].isupper() > text[head.start].isupper())
        return [*words, head, *self._adjectives(text, spans[1 : next(names, None)], columns)]

    def _adjectives(self, text: str, spans: list[tuple[int, int, str]], columns: set[int]) -> Iterator[_Word]:
        """A word that does not agree is a noun in apposition, as in "des cafés crème", and ends them."""
        for at, (start, end, key) in enumerate(spans, 1):
            if key not in self._lists.between_adjectives:
                is_shaded = at < len(spans) and spans[at][2] in self.shades
                row = None if key in self._lists.links or is_shaded else self.adjective(key)
                if row is None or columns.isdisjoint(columns_of(row, key)):
                    return
                yield _Word(start, end, "ADJ", row, columns_of(row, key))

    def _opener(self, start: int, end: int, key: str, following: str) -> _Word | None:
        if following in self._lists.links and following not in self.openers:
            return None
        if key in self.openers:
            tag, row = self.openers[key]
            short = [self.language.shorten(form, tag, following) for form in row]
            return _Word(start, end, tag, row, columns_of(row, key) | columns_of(short, key) or {0, 1})
        is_count = key[0].isdigit() or key in self._lists.numerals
        return _Word(start, end, "NUM", [key] * 4, {0, 1, 2, 3}) if is_count else None

    def _noun(self, start: int, end: int, key: str) -> _Word:
        lexicon, lemma = self._lexicon, self.singular_of(key)
        is_plural = lemma != key or key in lexicon.plural_only
        plural = key if is_plural else self.plural_of(key)
        is_invariable = plural == key and key.endswith(("s", "x", "z"))
        numbers = (2,) if is_plural else (0, 2) if is_invariable else (0,)
        gender = lexicon.gender_of(lemma if lexicon.is_noun(lemma) else lemma.removesuffix("s"))
        genders = (0, 1) if lexicon.has_either_gender(lemma) else (gender == "Fem",)
        columns = {gender + number for gender in genders for number in numbers}
        return _Word(start, end, "NOUN", (lemma, lemma, plural, plural), columns)

    def _undo(self, word: str, table: str) -> Iterator[str]:
        """Yields the words of which this might be the plural, or the feminine."""
        if lemma := self._irregular.get(word):
            yield lemma
        for ending, originals in self._undone[table].items():
            if word.endswith(ending) and len(word) > len(ending):
                stem = word.removesuffix(ending)
                # A plural may gain an accent, which a labeller's lemma keeps by mistake: "exámenes".
                if ending == "es" and not stem.isascii():
                    yield unaccented(stem)
                yield from (stem + original.strip("-") for original in sorted(originals))


def _spans(text: str) -> Iterator[tuple[int, int, str]]:
    """Yields the first words, up to any punctuation, with their offsets."""
    end = 0
    for _ in range(_MOST_WORDS):
        if not (word := _WORD.match(text, end)):
            return
        end = word.end()
        yield word.start(1), end, fold(word[1])


def _shared(words: list[_Word], by_column: Sequence[str]) -> str:
    """Returns the one value that the words show. What was written beside the head outranks the lexicon."""
    head_last = sorted(words, key=lambda word: word.tag == "NOUN")
    shown = ({by_column[column] for column in word.columns} for word in head_last)
    return next((values.pop() for values in shown if len(values) == 1), "")
