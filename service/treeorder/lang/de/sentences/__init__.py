"""German sentence templates: nouns, articles, adjective endings and verbs, in the phrase's case."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from treeorder.lang.de import German, forms
from treeorder.lang.de.function_words import ARTICLE, LIKE_EIN, Determiner, find_determiner
from treeorder.lang.de.joining import REQUIRED
from treeorder.lang.de.nominals import MEASURES
from treeorder.lang.de.phrases import read_noun, read_phrase
from treeorder.lang.de.sentences.syntax import Role, Syntax
from treeorder.lang.fusional import agreement as features
from treeorder.lang.fusional.lexicon import Lexeme
from treeorder.lang.fusional.sentences import CaseRules, governed_cases
from treeorder.templates.sentences.nodes import REACH, Node, between
from treeorder.templates.sentences.plan import Agreement, Phrase
from treeorder.templates.sentences.rules import ADJECTIVE, DETERMINER, NOUN, RELATIVE, VERB, Follower, Group
from treeorder.templates.values import Value
from treeorder.words.edits import match_case
from treeorder.words.word_lists import word_lists

# The number of a value that is a plural noun. With no article before it, it may as well be a title.
_NOUNS = "Nouns"
_UNFUSED = {fused: pair.split() for pair, fused in REQUIRED.items()}
_FUSING = {preposition for preposition, _ in _UNFUSED.values()}
_ENDING = re.compile(r"(?<=\w\w)e[mnrs]?$")
_DEGREE = re.compile(r"(?:er|e?st)$")
_PARTICIPLE = re.compile(r"\w*ge\w{2,}(?:t|en)")
_TWO_GENDERS = word_lists(__file__).words("two_genders")
_EIN = Determiner("ein", LIKE_EIN)


class GermanRules(CaseRules):
    language: German
    lists = word_lists(__file__)
    numbers = ("Sing", "Plur", _NOUNS)
    genders = features.GENDERS
    second_form = re.compile(r"(?<=\w)/(?:e|en|n|s|er)\b")

    def __init__(self, language: German) -> None:
        super().__init__(language)
        self._lexicon, self._government = language.lexicon, language.government
        self._syntax = Syntax(language.lexicon, language.government)

    # Which phrases there are.

    def groups(self, words: Sequence[Node]) -> Iterator[Group]:
        for group in super().groups(words):
            determiner, noun = self._determiner(group.first), self._noun(group.noun)
            gender = (noun and noun.tag_among(features.GENDERS)) or "Masc"
            group.is_definite = bool(
                determiner and determiner.shows_case(features.Agreement(group.case, gender))
            )
            yield group

    def counted(self, count: Node) -> Node | None:
        for word in islice(count.rightwards(), REACH):
            if word.slot or word.written[:1].isupper():
                is_place = (
                    word.key.endswith("er") and self._lexicon.find(word.key, "ADJ") and word.tag == "ADJ"
                )
                if not is_place:
                    return (
                        word if word.slot or (word.key not in self.uncounted and self._noun(word)) else None
                    )
            is_link = word.key in (",", "und", "oder") and word.before is not count
            if not (
                is_link
                or self._is_adjective(word)
                or word.tag == "ADV"
                or self._lexicon.find(word.key, "ADJ")
            ):
                return None
        return None

    def is_label(self, slot: Node) -> bool:
        """A noun may well end the phrase before a count: "im Warenkorb {n} Artikel"."""
        before = slot.before
        if before is None or before.slot or not before.written[:1].isupper():
            return before is not None and before.key == "." and self.is_label(before)
        is_noun = (
            before.tag in ("NOUN", "PROPN")
            and not self._is_adjective(before)
            and not self._determiner(before)
        )
        return before.key in self.labels or (is_noun and self.counted(slot) is None)

    def is_plural(self, noun: Node) -> bool:
        lexeme = self._noun(noun)
        if lexeme is None or noun.key not in _plurals(lexeme):
            return False
        count = next((word for word in islice(noun.leftwards(), REACH) if word.slot), None)
        shown_before = (
            count is not None and count.before is not None and count.before.key.endswith(("e", "en"))
        )
        return noun.key != lexeme.lemma or shown_before

    def takes_a_name(self, noun: Node) -> bool:
        """A name follows its noun, or is joined to it: "Bus 42", "42er-Bus"."""
        return False

    def opening(self, word: Node) -> Node:
        for other in islice(word.leftwards(), REACH):
            if self._determiner(other):
                return other
            if not (self._is_adjective(other) and other.tag not in ("VERB", "AUX", "ADV", "INTJ")):
                break
            word = other
        return word

    def cases(self, group: Group) -> Sequence[str]:
        if any(
            word.place < group.first.place and word.tag == "DET" for word in group.noun.dependents("det")
        ) and self._is_adjective(group.first):
            return []  # "die an Sie gerichteten {x}": the article is out of reach.
        if link := self._preposition(group):
            noun = self._noun(group.noun)
            cases = governed_cases(self._government, link, group, noun.lemma if noun else "")
            return [*cases, "Dat"] if cases == ["Gen"] else cases
        before, written = group.first.before, set()
        for group.case in ("Nom", "Acc"):
            written |= self.written_numbers(group)
        direct = self._syntax.role(group.first, group.last, written).case
        cases = [direct, "Acc" if direct == "Nom" else "Nom", "Dat", "Gen"]
        if before and before.tag == "NOUN" and self._determiner(group.first):
            cases.sort(key=lambda case: case != "Gen")
        elif (
            group.noun.head
            and self._government.case(group.noun.head.lemma, "obj", "") == "Dat"
            and direct == "Acc"
        ):
            cases.sort(key=lambda case: case != "Dat")
        return cases

    def _preposition(self, group: Group) -> str:
        """In "mit bis zu {n} Personen" the hedge governs nothing, but in "bis zu {n} Tagen" it does."""
        if group.first.key in _UNFUSED:
            return _UNFUSED[group.first.key][0]
        before = group.first.before
        for word in (before if before and before.key != "zu" else None, self.opener(group)):
            if word and word.key in self._government.cases and word.key.isalpha():
                return word.key
        is_hedge = (
            before and before.before and before.before.key == "bis" and not group.noun.key.endswith("n")
        )
        return "zu" if before and before.key == "zu" and not is_hedge and not group.counts else ""

    # Which words agree with a phrase.

    def followers(self, group: Group) -> Iterator[Follower]:
        if not group.noun.slot:
            yield Follower(group.noun, NOUN)
        yield from self.modifiers(group)
        numbers = self.written_numbers(group)
        if group.case == "Nom":
            # "{n} Euro ist viel" speaks of one sum.
            numbers -= (
                {"Sing"}
                if group.noun.key in MEASURES or group.noun.key.endswith(("meter", "liter"))
                else set()
            )
            yield from _verbs(self._syntax.role(group.first, group.last, numbers))
        if pronoun := self.relative_of(group):
            yield Follower(pronoun, RELATIVE)
            if pronoun.before and pronoun.before.key == ",":
                yield from _verbs(self._syntax.role(pronoun, pronoun, numbers, is_relative=True))

    def modifiers(self, group: Group) -> Iterator[Follower]:
        for word in reversed(between(group.first, group.noun)[:-1]):
            if self._determiner(word):
                before = word.before
                fuses = before and before.key in _FUSING and word.key in self.relatives
                is_apart = before and before.start != word.start and f"{before.key} {word.key}" in REQUIRED
                yield Follower(
                    word, DETERMINER, (before, word) if before and fuses and not is_apart else None
                )
            elif self._is_adjective(word):
                yield Follower(word, ADJECTIVE)

    def spelling(self, follower: Follower) -> str:
        words = [word.key for word in follower.span or (follower.word,)]
        return REQUIRED.get(" ".join(words), " ".join(words))

    def relative_of(self, group: Group) -> Node | None:
        comma, *rest = [*islice(group.last.rightwards(), 4), None]
        words = [word for word in rest if word]
        if comma and comma.key != "," and comma.feats.get("VerbForm") == "Part" and words:
            comma, *words = words  # "Ich habe {n} Hotels gefunden, die …"
        if words and words[0].key in self._government.cases:
            words = words[1:]
        is_relative = comma and comma.key == "," and words and words[0].key in self.relatives
        return words[0] if is_relative and words[0].tag == "PRON" else None

    def form(self, follower: Follower, group: Group, agreement: Agreement) -> str | None:
        """None for a value that suits the text as it is written, if only in a preposition's other case."""
        if agreement.number == _NOUNS and (group.first is group.noun or not group.noun.slot):
            return None
        link = self._preposition(group) if group.noun.slot and not group.counts else ""
        others = [case for case in self._government.cases.get(link, ()) if case != group.case]
        if any(self._suits(replace(group, case=case), agreement) for case in others) and not self._suits(
            group, agreement
        ):
            return None
        return self._form(follower, group, agreement)

    def _suits(self, group: Group, agreement: Agreement) -> bool:
        return all(
            self._form(each, group, agreement) == self.spelling(each) for each in self.modifiers(group)
        )

    def _form(self, follower: Follower, group: Group, agreement: Agreement) -> str | None:
        word, role, noun = follower.word, follower.role, self._noun(group.noun)
        if noun and "Plur" in noun.tags and agreement.number == "Sing":
            return None
        number = "Sing" if agreement.number == "Sing" else "Plur"
        wanted = features.Agreement(group.case, agreement.gender, number)
        if role == VERB:
            pair = self._syntax.third_persons(word)
            return pair and pair[number == "Plur"]
        if role == RELATIVE:
            return forms.from_table("relative", wanted._replace(case=self._relative_case(word, group)))
        is_weak = self._is_weak(word, group, wanted)
        if role == NOUN:
            if noun is None or noun.tags.isdisjoint(("Plur", agreement.gender)):
                return None
            return word.key if word.key in MEASURES else _noun_form(noun, word.key, wanted, is_weak)
        if role == ADJECTIVE:
            return _ENDING.sub("", word.key) + forms.adjective_ending(wanted, is_weak)
        determiner = self._determiner(word)
        if determiner is None or (determiner, number) == (_EIN, "Plur"):
            return None
        if number == "Sing" and determiner.stem in ("all", "beid") and group.counts:
            return word.key
        form = determiner.form(wanted, is_weak)
        preposition = follower.span[0].key if follower.span else _UNFUSED.get(word.key, [""])[0]
        return REQUIRED.get(f"{preposition} {form}", f"{preposition} {form}".lstrip())

    def _relative_case(self, pronoun: Node, group: Group) -> str:
        before = pronoun.before
        if pronoun.key in ("dem", "denen") or (pronoun.key == "der" and before and before.key != ","):
            return "Dat"
        if pronoun.key == "den" or (before and before.key != ","):
            return "Acc"
        return self._syntax.role(pronoun, pronoun, {"Sing", "Plur"}, is_relative=True).case

    def _is_weak(self, word: Node, group: Group, wanted: features.Agreement) -> bool:
        """A count of 1 is read as "ein"."""
        earlier = between(group.first, word)[:-1]
        determiners = [_EIN if other in group.counts else self._determiner(other) for other in earlier]
        return any(determiner and determiner.shows_case(wanted) for determiner in determiners)

    def _noun(self, word: Node) -> Lexeme | None:
        """By any of its forms: "Tagen" and "Tages" too."""
        for key in dict.fromkeys(
            (word.key, word.key.removesuffix("n"), *(word.key[:-size] for size in (1, 2)))
        ):
            noun, number = read_noun(self._lexicon, key) if key else (None, "")
            if noun and forms.ADJECTIVAL in noun.tags:  # "Erwachsene" are of either sex.
                return (
                    noun._replace(tags=noun.tags - {"Fem", "Neut"} | {"Masc"}) if key.endswith("e") else noun
                )
            if noun and not noun.guessed and (key == word.key or _has_form(noun, word.key)):
                plural = self._counted_plural(word.key) if number == "Sing" and not word.endings else None
                return plural or noun
        return None

    def _counted_plural(self, key: str) -> Lexeme | None:
        """After a count, "Fragen" and "Reisen" are plurals, though they are verbal nouns too."""
        found = (noun for noun in self._lexicon.with_form(key.removesuffix("n")) if "NOUN" in noun.tags)
        return (
            next((noun for noun in found if noun.lemma != key and key in _plurals(noun)), None)
            if key.endswith("n")
            else None
        )

    def _determiner(self, word: Node) -> Determiner | None:
        if word.key in _UNFUSED:
            return Determiner("d", ARTICLE)
        if word.written == "ihr":  # As likely "you" or "to her".
            return None
        is_other = word.tag in ("VERB", "AUX") or (
            word.tag == "PRON" and word.before and word.before.key == ","
        )
        return None if is_other else find_determiner(word.key)

    def _is_adjective(self, word: Node) -> bool:
        """One that has an ending."""
        stem = _ENDING.sub("", word.key)
        if stem == word.key or (word.written[:1].isupper() and word.tag != "ADJ" and word.before is not None):
            return False
        stems = (stem, stem + "e", _DEGREE.sub("", stem), stem.removeprefix("un"))
        is_known = any("ADJ" in lexeme.tags for each in stems for lexeme in self._lexicon.with_form(each))
        is_whole = (
            self._lexicon.find(word.key, "ADJ") is not None
            and not word.key.endswith("e")
            and word.key != "weiter"
        )
        return (is_known or word.tag == "ADJ" or bool(_PARTICIPLE.fullmatch(stem))) and not is_whole

    # For each request.

    def is_common(self, noun: str) -> bool:
        """Every noun has a capital, so that says nothing."""
        return noun.lower() not in self.quantities

    def read(self, text: str) -> Agreement:
        number, gender = super().read(text)
        noun = read_phrase(self._lexicon, text).noun if gender else None
        if noun and (forms.ADJECTIVAL in noun.tags or noun.lemma in _TWO_GENDERS) and number != "Plur":
            gender = ""
        return Agreement(_NOUNS if number == "Plur" else number, gender)

    def read_alternatives(self, items: Sequence[Agreement]) -> Agreement:
        return Agreement("Plur" if items[-1].number in ("Plur", _NOUNS) else "Sing")

    def inflect(self, text: str, agreement: Agreement, phrase: Phrase) -> str:
        read = read_phrase(self._lexicon, text, agreement.gender)
        if not read.known or text.lower() in MEASURES:
            return text
        wanted = features.Agreement(phrase.case or "Nom", read.gender or "Masc", agreement.number)
        return read.decline(wanted, _EIN.shows_case(wanted)) or text

    def respell(self, value: Value, agreement: Agreement, phrase: Phrase) -> str:
        if not agreement.gender:
            return value.text
        wanted = features.Agreement(phrase.case or "Nom", agreement.gender)
        if value.kind == "ordinal":
            return _ENDING.sub(forms.adjective_ending(wanted, weak=phrase.is_definite), value.text)
        return match_case(_EIN.form(wanted), value.text) if value.amount == 1 else value.text

    def leans(self, key: str, word: Node) -> bool:
        return key in _FUSING

    def fit(self, key: str, following: str) -> tuple[str, str]:
        """A value's own article fuses: "zu" and "dem Bahnhof" give "zum Bahnhof"."""
        article, _, rest = following.partition(" ")
        fused = REQUIRED.get(f"{key} {article}")
        return (fused, rest) if fused and rest else (key, following)


def _verbs(role: Role) -> Iterator[Follower]:
    return (Follower(verb, VERB) for verb in role.verbs)


def _plurals(noun: Lexeme) -> set[str | None]:
    return {
        forms.noun_form(noun, features.Agreement(case, number="Plur"), weak=False) for case in ("Nom", "Dat")
    }


def _has_form(noun: Lexeme, key: str) -> bool:
    singulars = {forms.noun_form(noun, features.Agreement(case, "Masc"), weak=True) for case in forms.CASES}
    return key in singulars | _plurals(noun)


def _noun_form(noun: Lexeme, written: str, wanted: features.Agreement, weak: bool) -> str | None:
    """The author's own variant stays: "Tags" or "Tages"."""
    form = forms.noun_form(noun, wanted, weak)
    is_genitive = (wanted.case, wanted.number) == ("Gen", "Sing") and form and form.endswith("s")
    return written if is_genitive and written in (noun.lemma + "s", noun.lemma + "es") else form


RULES = GermanRules
