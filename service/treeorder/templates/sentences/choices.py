"""Works out, at load, every form that a phrase's values can ask of the words that agree with it.

It does no harm: a word changes only if, as written, it agrees with the words of its phrase that are surer.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from treeorder.grammar.features import UNKNOWN, Agreement
from treeorder.grammar.links import DETERMINER, MODIFIERS, PREDICATE, PRONOUN, RELATIVE, VERB
from treeorder.grammar.resolver import Resolver
from treeorder.grammar.sentences.nodes import Node, fold
from treeorder.grammar.sentences.rules import NOUN, Group, Reading
from treeorder.templates.sentences.languages import Rules
from treeorder.templates.sentences.text import LinkedText
from treeorder.words.edits import match_case

# Capitals up to this length are an acronym, whose plural ending is small: "PDFs".
_LONGEST_ACRONYM = 4
_NUMBERS = (Agreement(number="Sing"), Agreement(number="Plur"))
_SUREST_FIRST = {VERB: 1, PREDICATE: 2, RELATIVE: 3}


class Alternation(NamedTuple):
    """`forms` has, by the class of value, those that differ from the text between `start` and `end`."""

    word: Node
    kind: str
    start: int
    end: int
    forms: dict[Agreement, str]


class _Agreeing(NamedTuple):
    """`fits` has each reading of a word, with each class under which it would be written as it is."""

    word: Node
    kind: str
    start: int
    end: int
    fits: list[tuple[Reading, Agreement]]


class WrittenWords:
    """Reads the words of one text."""

    def __init__(self, text: LinkedText, written: str, rules: Rules) -> None:
        self.text, self.rules, self._written = text, rules, written
        self._readings: dict[tuple[Node, str], Sequence[Reading]] = {}

    def agreeing(
        self, word: Node, kind: str, classes: Iterable[Agreement], features: Callable[[Agreement], Agreement]
    ) -> _Agreeing | None:
        """Returns the classes that a word fits as written, given the features that each asks of it."""
        if (word, kind) not in self._readings:
            self._readings[word, kind] = self._analyse(word, kind)
        readings = self._readings[word, kind]
        if not readings:
            return None
        first, last = readings[0].span or (word, word)
        spellings = _spellings(word, self.between(first.start, last.end))
        variants = self.rules.sentences.variants
        fits = [
            (reading, each)
            for each, reading in product(classes, readings)
            if (form := reading.inflect(features(each)))
            and (form in spellings or not spellings.isdisjoint(variants(form)))
        ]
        return _Agreeing(word, kind, first.start, last.end, fits) if fits else None

    def between(self, start: int, end: int) -> str:
        return fold(self._written[start:end])

    def _analyse(self, word: Node, kind: str) -> Sequence[Reading]:
        if word.slot or word.is_quoted:
            return ()
        is_other_verb = kind == VERB and word is not word.clause_head.finite_verb
        readings = self.rules.sentences.analyse(word, PREDICATE if is_other_verb else kind)
        own = self.rules.own
        if kind != NOUN or own.in_number(word.key, "Sing") is None:
            return readings

        def with_own_forms(reading: Reading) -> Reading:
            def inflect(wanted: Agreement) -> str | None:
                form = reading.inflect(wanted)
                return form and (own.in_case(word.key, wanted.number, wanted.case) or form)

            return reading._replace(inflect=inflect)

        return [with_own_forms(reading) for reading in readings]


class Paradigm:
    """One phrase, resolved once for each class of value. `written` has the classes that it is written for."""

    def __init__(self, words: WrittenWords, group: Group) -> None:
        self.group, self._words, self._text = group, words, words.text
        self._table = table = words.text.grammar.table
        slot = group.noun.slot
        is_counted = any(count.relation == "nummod" for count in group.counts)
        counts = [Agreement(count=name) for name in table.counts.categories]
        # A value may bring its own count, as a duration does.
        self._numbers = [
            *counts * (is_counted or bool(slot and slot.format)),
            *_NUMBERS * (not is_counted or bool(slot)),
        ]
        self._resolvers: dict[Agreement, Resolver] = {}
        self._agreeing: list[_Agreeing] = []
        self._governed: list[Node] = [group.noun] if slot else []
        self._cases = words.text.grammar.cases(self._text.resolver(), self._text.index[group.noun])
        self.written: set[Agreement] = set()
        if self._choose_case():
            self._add_followers(group.noun)

    def add_pronoun(self, pronoun: Node) -> None:
        """Call it once the pronoun is linked to the phrase."""
        if self._add(pronoun, PRONOUN):
            self._add_followers(pronoun)

    def fits(self, pronoun: Node) -> bool:
        """Returns whether a pronoun agrees with the phrase as it is written."""
        noun = self.group.noun
        found = self._words.agreeing(pronoun, PRONOUN, self.written, lambda each: self._phrase(noun, each))
        return found is not None

    def is_written_for(self, pronoun: Node) -> bool:
        """Returns whether the text shows enough of the phrase to tell that a pronoun agrees with it.

        That is its number. Where it shows no gender, authors write the language's first.
        """
        noun = self.group.noun
        if not self.group.counts and len({self._phrase(noun, each).number for each in self.written}) > 1:
            return False
        usual = {each for each in self.written if each.gender == self._table.classes[0].gender}
        if not usual or usual == self.written or (noun.slot and (noun.slot.noun or noun.slot.lemma)):
            return True
        return (
            self._words.agreeing(pronoun, PRONOUN, usual, lambda each: self._phrase(noun, each)) is not None
        )

    def asks_for_plural(self) -> bool:
        """Returns whether it is a lemma that nothing counts, in the place of a plural: "all {x} are"."""
        noun, text = self.group.noun, self._text
        if self.group.counts or not (noun.is_lemma and noun.dependents("det")):
            return False
        whole = text.links.whole(text.index[noun.head]) if noun.head else -1
        if whole == text.index[noun] and (noun.head.tag == "NUM" or noun.head.key in self._table.selectors):
            return True
        return {each.number for each in self.written} == {"Plur"}

    def alternations(self) -> list[Alternation]:
        forms = [dict(self._forms(each)) for each in self._agreeing]
        # "Each {x}" gets no better with a plural verb.
        pairs = list(zip(self._agreeing, forms, strict=True))
        barred = {key for each, own in pairs if each.kind == DETERMINER for key in own if own[key] is None}
        barred |= {key for key in self._keys() if self._suits_another_case(key)}
        made = []
        for (word, kind, start, end, _), own in pairs:
            same = (None, self._words.between(start, end))
            changed = {key: form or "" for key, form in own.items() if form not in same and key not in barred}
            if changed:
                made.append(Alternation(word, kind, start, end, changed))
        return made

    def governed(self) -> Iterator[tuple[Node, dict[Agreement, Agreement]]]:
        """Yields each slot of the phrase that inflects, with what each class of value asks of it."""
        for slot in filter(is_inflected, self._governed if self.written else ()):
            wanted = {
                key: _common([self._phrase(slot, _in_class(each, key)) for each in self.written])
                for key in (UNKNOWN, *self._keys())
            }
            if slot is self.group.noun:  # Its gender and its number are its own, unless it is counted.
                wanted[UNKNOWN] = self._phrase(slot, Agreement(case=next(iter(self.written)).case))
            yield slot, wanted

    def _classes(self, case: str) -> set[Agreement]:
        usual = self._table.counts.usual
        return {
            kind.updated(number)._replace(case=case)
            for kind, number in product(self._table.classes, self._numbers)
            if not number.count or number.count in usual
        }

    def _keys(self) -> list[Agreement]:
        """A value may settle only its number or only its gender. The other stays as written."""
        kinds = {UNKNOWN, *self._table.classes} if self.group.noun.slot else {UNKNOWN}
        if self.group.is_animate:
            kinds = {kind for kind in kinds if kind.animate}
        keys = [kind.updated(number) for kind, number in product(kinds, (UNKNOWN, *self._numbers))]
        return [key for key in keys if key != UNKNOWN]

    def _choose_case(self) -> bool:
        """Takes the likeliest case that most of the phrase's own words fit."""
        noun = self.group.noun
        modifiers = [each for each in self._followers(noun) if each[1] in MODIFIERS]
        best: tuple[int, set[Agreement], list[_Agreeing]] = -1, set(), []
        for case in self._cases:
            self.written, self._agreeing = self._classes(case), []
            if noun.slot or self._add(noun, NOUN):
                fitting = sum(self._add(word, kind) for word, kind in modifiers)
                best = max(best, (fitting, self.written, self._agreeing), key=lambda entry: entry[0])
                if fitting == len(modifiers):
                    break
        _, self.written, self._agreeing = best
        self._governed += [word for word, _ in modifiers if word.slot]
        return bool(self.written)

    def _followers(self, source: Node) -> list[tuple[Node, str]]:
        def rank(entry: tuple[Node, str]) -> tuple[int, int]:
            word, kind = entry
            return 0 if kind in MODIFIERS else _SUREST_FIRST.get(kind, 4), abs(word.place - source.place)

        return sorted(self._text.followers(source), key=rank)

    def _add_followers(self, source: Node) -> None:
        waiting, seen = [source], {source, self.group.noun}
        for word in waiting:
            for follower, kind in self._followers(word):
                if follower in seen or (kind in MODIFIERS and word is self.group.noun):
                    continue
                seen.add(follower)
                if follower.slot:
                    self._governed.append(follower)
                # A word with no forms, such as "who", passes its features on.
                elif self._add(follower, kind) or not self._words.rules.sentences.analyse(follower, kind):
                    waiting.append(follower)

    def _add(self, word: Node, kind: str) -> bool:
        index = self._text.index[word]
        found = self._words.agreeing(word, kind, self.written, lambda each: self._resolver(each).own(index))
        if found:
            fitting = {each for _, each in found.fits}
            # What is in brackets need not spell the plural: "city(s)".
            if word.endings and self.group.counts:
                genders = {each.gender for each in fitting}
                fitting = {each for each in self.written if each.gender in genders}
            self.written = fitting
            self._agreeing.append(found)
        return found is not None

    def _forms(self, agreeing: _Agreeing) -> Iterator[tuple[Agreement, str | None]]:
        """Leaves out a class for which the word's readings differ."""
        index = self._text.index[agreeing.word]
        # "arrivé(e)" keeps its brackets until a value says which it is.
        fits = [fit for fit in agreeing.fits if fit[1] in self.written or agreeing.word.endings]
        for key in self._keys():
            classes = {(reading, _in_class(each, key)) for reading, each in fits}
            forms = {reading.inflect(self._resolver(each).own(index)) for reading, each in classes}
            if len(forms) == 1:
                yield key, forms.pop()

    def _suits_another_case(self, key: Agreement) -> bool:
        """Whether a value suits the words as they are written, in another case of their preposition."""
        noun = self.group.noun
        modifiers = [each for each in self._agreeing if each.kind in MODIFIERS]
        if not (noun.slot and key.gender and modifiers and noun.dependents("case", "mark")):
            return False
        written = min(self.written, key=lambda each: each.number != "Sing")
        others = [_in_class(written, key)._replace(case=case) for case in self._cases if case != written.case]
        return any(all(self._fits_class(each, other) for each in modifiers) for other in others)

    def _fits_class(self, agreeing: _Agreeing, other: Agreement) -> bool:
        own = self._resolver(other).own(self._text.index[agreeing.word])
        return self._words.agreeing(agreeing.word, agreeing.kind, [other], lambda _: own) is not None

    def _phrase(self, word: Node, each: Agreement) -> Agreement:
        return self._resolver(each).phrase(self._text.index[word])

    def _resolver(self, each: Agreement) -> Resolver:
        if each not in self._resolvers:
            self._resolvers[each] = self._text.resolver({self.group.noun: each})
        return self._resolvers[each]


def is_inflected(word: Node) -> bool:
    """Returns whether a word is a slot whose value takes the form that its place asks for."""
    slot = word.slot
    return slot is not None and not slot.plain and (slot.lemma or slot.format not in ("", "number"))


def speaker_alternations(words: WrittenWords, person: str, genders: Sequence[str]) -> Iterator[Alternation]:
    """Yields the words whose form shows the gender of the speaker ("1") or of the listener ("2")."""
    text = words.text
    resolvers = {gender: text.resolver(genders={person: gender}) for gender in genders}
    for index, word in enumerate(text.nodes):
        if word.tag not in ("ADJ", "VERB", "AUX", "DET", "INTJ"):
            continue
        shown = {Agreement(gender=gender): each.own(index) for gender, each in resolvers.items()}
        if all(features.gender == key.gender for key, features in shown.items()):
            yield from _in_genders(words, word, text.links.kind(index) or PREDICATE, shown)


def _in_genders(
    words: WrittenWords, word: Node, kind: str, shown: Mapping[Agreement, Agreement]
) -> Iterator[Alternation]:
    """Only the singular: a plural may be about others too. But a polite "vous" has singular adjectives."""
    singular = {key: features._replace(number="Sing") for key, features in shown.items()}
    if found := words.agreeing(word, kind, singular, singular.__getitem__):
        forms = {
            key: {reading.inflect(wanted) for reading, _ in found.fits} for key, wanted in singular.items()
        }
        same = (None, "", words.between(found.start, found.end))
        sure = {key: form or "" for key, (form, *others) in forms.items() if not others and form not in same}
        if sure:
            yield Alternation(word, kind, found.start, found.end, sure)


def _in_class(written: Agreement, key: Agreement) -> Agreement:
    """Returns the class that a value has, with what it leaves open as it is written."""
    kind, number = key if key.gender else written, key if key.number or key.count else written
    return Agreement(written.case, kind.gender, number.number, "", kind.animate, number.count)


def _common(features: Sequence[Agreement]) -> Agreement:
    columns = zip(UNKNOWN, *features, strict=True)
    return Agreement._make(values[0] if len(set(values)) == 1 else unknown for unknown, *values in columns)


def _spellings(word: Node, written: str) -> set[str]:
    """With an optional ending, a word stands for each of its forms."""
    if not word.endings:
        return {written}
    stems = (word.key, word.key[:-1], word.key[:-2], "")
    whole = "".join(filter(str.isalpha, written))
    return {word.key, whole, *(stem + ending for stem in stems for ending in word.endings)}


def dress(form: str, written: str, apostrophe: str, shouts: bool) -> str:
    """Returns a form with the capitals of the word that it replaces, and the author's kind of apostrophe."""
    form = form.replace("'", apostrophe)
    if written.islower() or not form:
        return form
    is_acronym = len(written) <= _LONGEST_ACRONYM and form.startswith(written.lower())
    if written.isupper() and (shouts or (not is_acronym and sum(map(str.isalpha, written)) > 1)):
        return form.upper()
    return match_case(form, written)
