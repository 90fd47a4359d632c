"""Reads a noun phrase, such as "les pommes de terre", and puts it in a number."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from treeorder.bundle.packed import PackedMap
from treeorder.lang.romance.cells import NOMINAL_CELLS
from treeorder.lang.romance.lexicon import Lexicon
from treeorder.tree.composition import compose
from treeorder.words.edits import match_case
from treeorder.words.language import PhraseReading
from treeorder.words.tables import Tables
from treeorder.words.word_lists import WordLists

# Combining marks belong to their word. An elided article or preposition is a word of its own.
_WORD = re.compile(r"\s*([dl]['’]|\w[\w\u0300-\u036f'’-]*(?:[.,]\d+)?)", re.IGNORECASE)
_MOST_WORDS, _LONGEST_WORD = 8, 40
_NUMBERS = ("Sing", "Plur")
_BOTH = frozenset({0, 1})


class _Word(NamedTuple):
    """`genders` and `numbers` hold what its form allows: 0 for masculine or singular, 1 for the other."""

    start: int
    end: int
    tag: str
    lemma: str
    genders: frozenset[int]
    numbers: frozenset[int]


def plain(word: str) -> str:
    """As the lexicon spells it."""
    return word.lower() if word.isascii() else compose(word).lower().replace("’", "'")


def unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


class Phrases:
    """`form(lemma, tag, column)` declines a word, and `shorten(word, tag, following)` fits it to the next."""

    def __init__(
        self,
        tables: Tables,
        lexicon: Lexicon,
        lists: WordLists,
        form: Callable[[str, str, int], str],
        shorten: Callable[[str, str, str], str],
    ) -> None:
        self._lexicon, self._form, self._shorten = lexicon, form, shorten
        self._undone = {name: lists.word_sets(name) for name in ("undo_plural", "undo_feminine")}
        self._numerals, self._between = lists.words("numerals"), lists.words("between_adjectives")
        self._links, self._adjective_endings = lists.words("links"), lists.sequence("adjective_endings")
        self._fixed_first_parts = self._links | lists.words("fixed_first_parts")
        self._false_plurals = lists.words("false_plurals")
        self._irregular = PackedMap(
            {
                written: lemma
                for cell in (NOMINAL_CELLS["NOUN"][2], *NOMINAL_CELLS["ADJ"][1:])
                for lemma, written in tables.forms.get(cell, {}).items()
                if written != lemma
            }
            | lists.mapping("irregular")
        )
        # The words that may stand before the head: a tag and a lemma, by each form.
        self._openers = {
            form(lemma, tag, column): (tag, lemma)
            for tag, name in (("ADJ", "leading_adjectives"), ("DET", "determiners"))
            for lemma in lists.sequence(name)
            for column in range(4)
        }
        self._openers |= {short: self._openers[full] for short, full in lists.mapping("short_forms").items()}

    def read(self, text: str) -> PhraseReading:
        words = self._agreeing(text)
        head = next((word for word in words if word.tag == "NOUN"), None)
        if head is None:
            return PhraseReading(0, len(text))
        gender, number = _shared(words, "genders"), _shared(words, "numbers")
        return PhraseReading(
            head.start,
            head.end,
            "" if number is None else _NUMBERS[number],
            "" if gender is None else ("Masc", "Fem")[gender],
            self._lexicon.is_noun(head.lemma),
        )

    def inflect(self, text: str, number: str) -> str:
        words, wanted = self._agreeing(text), _NUMBERS.index(number)
        if not words or any(word.tag == "NUM" for word in words) or _shared(words, "numbers") == wanted:
            return text
        head = next(word for word in words if word.tag == "NOUN")
        if head.lemma in self._lexicon.plural_only:
            return text
        gender = _shared(words, "genders") or 0
        # From the right, so that offsets hold and each word sees the next as it will be.
        for word in reversed(words):
            written, rest = text[word.start : word.end], text[word.end :]
            if word is head:
                form = self.plural_of(word.lemma) if wanted else word.lemma
            else:
                form = self._form(word.lemma, word.tag, gender + 2 * wanted)
            if word.start < head.start:
                form = self._shorten(form, word.tag, rest.lstrip())
                rest = rest.lstrip() if form[-1] == "'" else " " * (not rest[:1].isspace()) + rest
            if form != plain(written):
                text = text[: word.start] + _with_case(form, written, text) + rest
        return text

    def singular_of(self, word: str) -> str:
        """The known noun of which this is the plural, or else the word itself."""
        lexicon = self._lexicon
        if len(word) > _LONGEST_WORD or word in lexicon.plural_only or word in self._false_plurals:
            return word
        candidates = self._undo(word, "undo_plural")
        if "-" in word:
            first, _, rest = word.partition("-")
            firsts = (*self._undo(first, "undo_plural"), first)
            candidates = (f"{a}-{b}" for a in firsts for b in (*self._undo(rest, "undo_plural"), rest))
        return next((c for c in candidates if lexicon.is_noun(c) and self.plural_of(c) == word), word)

    def plural_of(self, noun: str) -> str:
        """A compound's first part inflects too, unless it is a verb or a prefix: "porte-clés"."""
        whole = self._form(noun, "NOUN", 2)
        first, _, rest = noun.partition("-")
        if not rest or not whole.startswith(first + "-") or whole == noun:
            return whole
        lexicon = self._lexicon
        is_linked = re.split("[-']", rest, maxsplit=1)[0] in self._links
        is_nominal = lexicon.is_noun(first) or first in self._openers
        is_verb = lexicon.tag_of(first + "r") == "VERB"
        if not is_nominal or first in self._fixed_first_parts or (is_verb and not is_linked):
            return whole
        return self._form(first, "NOUN", 2) + (noun if is_linked else whole)[len(first) :]

    def adjective_lemmas(self, word: str) -> list[str]:
        """The lemmas of which this might be a form, known or not."""
        singulars = (word, *self._undo(word, "undo_plural"))
        return [
            lemma for singular in singulars for lemma in (singular, *self._undo(singular, "undo_feminine"))
        ]

    def _agreeing(self, text: str) -> list[_Word]:
        """The head, and the words before and after it that agree with it."""
        spans = list(_spans(text))
        keys = [plain(text[start:end]) for start, end in spans]
        words: list[_Word] = []
        at = 0
        while at + 1 < len(spans) and (opener := self._opener(spans[at], keys[at], keys[at + 1])):
            words.append(opener)
            at += 1
        if at == len(spans) or not keys[at][0].isalpha() or len(keys[at]) > _LONGEST_WORD:
            return []
        head = self._noun(spans[at], keys[at])
        words.append(head)
        for span, key in zip(spans[at + 1 :], keys[at + 1 :], strict=True):
            if key in self._between:
                continue
            is_name = text[span[0]].isupper() and not text[head.start].isupper()
            if is_name or key in self._links or not (adjective := self._adjective(span, key, head)):
                break
            words.append(adjective)
        return words

    def _opener(self, span: tuple[int, int], key: str, following: str) -> _Word | None:
        if following in self._links and following not in self._openers:
            return None
        if key in self._openers:
            tag, lemma = self._openers[key]
            forms = [self._form(lemma, tag, column) for column in range(4)]
            columns = {
                c for c, form in enumerate(forms) if key in (form, self._shorten(form, tag, following))
            }
            return _fitting(span, tag, lemma, columns or {0, 1})
        is_count = key[0].isdigit() or key in self._numerals
        return _Word(*span, "NUM", key, _BOTH, _BOTH) if is_count else None

    def _noun(self, span: tuple[int, int], key: str) -> _Word:
        lexicon, lemma = self._lexicon, self.singular_of(key)
        is_known = lexicon.is_noun(lemma)
        if lemma != key or key in lexicon.plural_only:
            numbers = frozenset({1})
        else:
            is_invariable = key.endswith(("s", "x", "z")) and self.plural_of(key) == key
            numbers = _BOTH if is_invariable else frozenset({0})
        gender = lexicon.gender_of(lemma if is_known else lemma.removesuffix("s"))
        genders = _BOTH if lexicon.has_either_gender(lemma) else frozenset({int(gender == "Fem")})
        return _Word(*span, "NOUN", lemma, genders, numbers)

    def _adjective(self, span: tuple[int, int], key: str, head: _Word) -> _Word | None:
        """A word that does not agree is a noun in apposition: "des cafés crème", "tarjetas regalo"."""
        if len(key) > _LONGEST_WORD:
            return None
        lexicon = self._lexicon
        singulars, lemmas = (key, *self._undo(key, "undo_plural")), self.adjective_lemmas(key)
        known = [lemma for lemma in lemmas if lexicon.is_adjective(lemma)]
        if not known and not any(map(lexicon.is_noun, singulars)):
            known = [lemma for lemma in lemmas if lemma.endswith(self._adjective_endings)]
        genders = head.genders if lexicon.is_noun(head.lemma) else _BOTH
        for lemma in known:
            columns = {column for column in range(4) if self._form(lemma, "ADJ", column) == key}
            if any(column % 2 in genders and column // 2 in head.numbers for column in columns):
                return _fitting(span, "ADJ", lemma, columns)
        return None

    def _undo(self, word: str, table: str) -> Iterator[str]:
        """Words of which this might be the plural, or the feminine."""
        if lemma := self._irregular.get(word):
            yield lemma
        for ending, originals in self._undone[table].items():
            if word.endswith(ending) and len(word) > len(ending):
                stem = word.removesuffix(ending)
                # A plural may gain an accent, which a labeller's lemma keeps by mistake: "exámenes".
                if ending == "es" and not stem.isascii():
                    yield unaccented(stem)
                yield from (stem + original.strip("-") for original in sorted(originals))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """The first words, up to any punctuation."""
    end = 0
    for _ in range(_MOST_WORDS):
        if not (word := _WORD.match(text, end)):
            return
        end = word.end()
        yield word.span(1)


def _fitting(span: tuple[int, int], tag: str, lemma: str, columns: set[int]) -> _Word:
    return _Word(*span, tag, lemma, frozenset(c % 2 for c in columns), frozenset(c // 2 for c in columns))


def _shared(words: list[_Word], feature: str) -> int | None:
    """The one value that the words show. What was written beside the head outranks the lexicon."""
    shown = [(word.tag == "NOUN", values) for word in words if len(values := getattr(word, feature)) == 1]
    return min(min(shown, key=lambda pair: pair[0])[1]) if shown else None


def _with_case(form: str, written: str, phrase: str) -> str:
    if phrase.isupper() and not phrase.isalpha():
        return form.upper()
    return match_case(form, compose(written))
