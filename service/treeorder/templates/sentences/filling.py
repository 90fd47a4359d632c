"""Fills a plan: each phrase's values choose among ready forms, then words are fitted to their neighbours."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import accumulate, count

from treeorder.grammar.features import UNKNOWN, Agreement, agreement_named
from treeorder.grammar.phrases import HEAD
from treeorder.grammar.rules import Grammar
from treeorder.grammar.sentences.nodes import fold
from treeorder.grammar.sentences.rules import SentenceRules
from treeorder.result import Word
from treeorder.templates.formats.reading import Unfit
from treeorder.templates.sentences.choices import dress
from treeorder.templates.sentences.languages import Rules
from treeorder.templates.sentences.plan import Dependents, Joint, Plan
from treeorder.templates.slots import Slot
from treeorder.templates.values import Value, capitalised, insert

# A code counts nothing, and nor does a year unless the text shows that it is a count.
_CODE, _CODE_OR_YEAR = re.compile(r"0\d+"), re.compile(r"0\d+|(19|20)(?!00)\d\d")
_MARKS = re.compile(r"[*_~\"'“‘«„(\[]+")


class Filling:
    """One reply. `tokens` and `gaps` start as the plan's. `genders` is as `Resolver` takes it."""

    __slots__ = ("_plan", "_uses", "_values", "_wanted", "gaps", "tokens")

    def __init__(
        self,
        plan: Plan,
        values: Sequence[Value],
        rules: Rules | None,
        genders: Mapping[str, str] | None = None,
    ) -> None:
        self._plan, self._values = plan, [*values]
        self.tokens, self.gaps = list(plan.tokens), list(plan.gaps)
        self._wanted: dict[int, Agreement] = {}
        grammar = rules.grammar if rules else None
        self._uses = [*zip(plan.places, plan.slots, values, strict=True)]
        for place, slot, value in self._uses:
            text = value.text
            if grammar and value.items:
                text = grammar.write_list(value.links, [item.text for item in value.items])
            self.tokens[place] = capitalised(text) if slot.noun and slot.opens else text
        if rules is None:
            return
        if grammar:
            self._agree(rules, grammar, genders)
        for joint in plan.joints:
            self._fit(rules.sentences, joint)
        if "" in self.tokens:
            self._close_gaps()

    def lay_out(self) -> tuple[str, list[Word]]:
        """A word's id is its place in the plan, counted from 1."""
        tokens = self.tokens.copy()
        insert(tokens, self._uses)
        parts = [*self.gaps, *tokens]
        parts[::2], parts[1::2] = self.gaps, tokens
        # Each word reads two edges: its start and its end.
        edges = accumulate(map(len, parts))
        return "".join(parts), [*map(Word, count(1), tokens, edges, edges)]

    def count_in(self, phrase: Dependents) -> int | None:
        """Returns which of the phrase's slots holds a number."""
        for slot in phrase.counts:
            if self._values[slot].kind == "count":
                return slot
        return None

    def _agree(self, rules: Rules, grammar: Grammar, genders: Mapping[str, str] | None) -> None:
        plan, tokens = self._plan, self.tokens
        for phrase in plan.phrases:
            if phrase.is_plural and phrase.head is not None:
                self._values[phrase.head] = _in_plural(rules, grammar, self._values[phrase.head])
            whole, near = self._classes(rules, grammar, phrase)
            for token, forms, is_near, _ in phrase.choices:
                tokens[token] = forms.get(near if is_near else whole, tokens[token])
            for slot, by_class, is_near in phrase.governed:
                self._wanted[slot] = by_class.get(near if is_near else whole) or by_class[UNKNOWN]
        if genders:
            for person, (token, forms, _, _) in plan.speakers:
                if tokens[token] == plan.tokens[token]:
                    tokens[token] = forms.get(Agreement(gender=genders.get(person, "")), tokens[token])
        if plan.inflected:
            self._inflect_values(rules, grammar, genders or {})

    def _inflect_values(self, rules: Rules, grammar: Grammar, genders: Mapping[str, str]) -> None:
        plan, tokens = self._plan, self.tokens
        for slot, role, usual, preceding, person, as_adjective in plan.inflected:
            place, value = plan.places[slot], self._values[slot]
            following = (plan.tokens[place + 1] or tokens[place + 1]) if place + 1 < len(tokens) else ""
            wanted = self._wanted.get(slot, usual)
            if genders.get(person):
                wanted = wanted._replace(gender=genders[person], number="Sing")
            if as_adjective and grammar.is_adjective(value.text):
                role, wanted = as_adjective
            text = _inflect(rules, grammar, value, wanted, role, (preceding, following))
            is_first = plan.slots[slot].lemma and plan.slots[slot].opens
            tokens[place] = capitalised(text) if is_first else text
            if text.endswith("'") and value.phrase:  # "un million d'avis"
                tokens[place], self.gaps[place + 1] = text[:-1] + plan.apostrophe, ""

    def _classes(self, rules: Rules, grammar: Grammar, phrase: Dependents) -> tuple[Agreement, Agreement]:
        """What a phrase's values ask of the sentence, and of the words just before its noun."""
        counted = UNKNOWN
        if phrase.counts and (number := self.count_in(phrase)) is not None:
            value = self._values[number]
            if value.amount is not None and not (_CODE if phrase.is_sure else _CODE_OR_YEAR).fullmatch(
                value.text
            ):
                counted = _counted(value.category(grammar))
        if phrase.head is None:
            return counted, counted
        slot, value = self._plan.slots[phrase.head], self._values[phrase.head]
        if value.kind == "count":
            whole = near = _read_number(grammar, phrase, value)
        elif value.items:
            items = [_read(rules, grammar, item, phrase.is_noun) for item in value.items]
            whole = _read_list(grammar, slot.conjunction, items)
            near = items[0] if len(items) > 1 else whole
        else:
            whole = near = _read(rules, grammar, value, phrase.is_noun)
        if counted.count and value.kind != "count":
            whole, near = (
                _with_count(grammar, whole, counted.count, slot),
                _with_count(grammar, near, counted.count, slot),
            )
        return whole, UNKNOWN if rules.sentences.has_article(self.tokens[phrase.noun]) else near

    def _fit(self, rules: SentenceRules, joint: Joint) -> None:
        plan, tokens, (token, neighbour) = self._plan, self.tokens, joint
        word, other, written = tokens[token], tokens[neighbour], plan.tokens[token]
        if not (word and other):
            return
        if neighbour < token:
            tokens[token] = rules.fit_suffix(word, other)
        elif word != written or other != plan.tokens[neighbour]:
            key = fold(word)
            fitted, tokens[neighbour] = rules.fit(key, other)
            if fitted == fold(written):
                tokens[token] = written
                return
            if fitted != key:
                tokens[token] = dress(fitted, written, plan.apostrophe, plan.shouts)
            if fitted[-1] == "'":
                self.gaps[token + 1 : neighbour + 1] = [""] * (neighbour - token)
            elif written[-1] in "'’":
                self.gaps[token + 1] = self.gaps[token + 1] or " "

    def _close_gaps(self) -> None:
        """A dropped word takes a space with it, and leaves its capital to the next word."""
        tokens = self.tokens
        for at, written in enumerate(self._plan.tokens):
            if written and not tokens[at]:
                self.gaps[at + 1 if self.gaps[at + 1] else at] = ""
                later = (each for each in range(at + 1, len(tokens)) if not _MARKS.fullmatch(tokens[each]))
                if written[0].isupper() and (following := next(later, None)):
                    tokens[following] = capitalised(tokens[following])


@cache
def _counted(category: str) -> Agreement:
    return Agreement(count=category)


def _read_number(grammar: Grammar, phrase: Dependents, value: Value) -> Agreement:
    """ "{n} is your code" stays as it is for 5, but "{n} are left" cannot for 1."""
    if phrase.counts or value.amount is None:
        return UNKNOWN
    counts = grammar.table.counts
    number = counts.categories[counts.of_amount(value.amount)].number
    return agreement_named(number) if phrase.is_sure or number == "Sing" else UNKNOWN


def _read(rules: Rules, grammar: Grammar, value: Value, is_noun: bool) -> Agreement:
    table = grammar.table
    if value.kind != "text":
        return table.class_of(value.phrase.agreement(grammar)) if value.phrase else UNKNOWN
    read = rules.read(value.text, is_noun)
    if value.gender or value.number:
        gender = value.gender if value.gender in table.genders else ""
        return table.class_of(read.updated(Agreement("", gender, value.number)))
    return read


def _read_list(grammar: Grammar, conjunction: str, items: Sequence[Agreement]) -> Agreement:
    alternative = grammar.table.alternative
    if len(items) == 1 or (conjunction == "or" and alternative != "all"):
        item = items[0 if alternative == "first" else -1]
        return item if item.number or item.count else item._replace(number="Sing")
    return grammar.table.class_of(grammar.conjoin(items))


def _with_count(grammar: Grammar, noun: Agreement, category: str, slot: Slot) -> Agreement:
    if slot.lemma:
        return Agreement("", noun.gender, "", "", noun.animate, category)
    # The value stays as sent, and may be no counted noun: "2019 Toyota". But one of anything is singular.
    is_one = grammar.table.counts.categories[category].number == "Sing"
    return noun._replace(number="Sing") if is_one and not noun.number else noun


def _in_plural(rules: Rules, grammar: Grammar, value: Value) -> Value:
    """A list is plural as it is, and a number that the caller states stays."""
    if value.kind != "text" or value.number:
        return value
    plural = rules.own.in_number(value.text, "Plur")
    return value._replace(text=plural or grammar.decline(value.text, Agreement("Nom", value.gender, "Plur")))


def _inflect(
    rules: Rules, grammar: Grammar, value: Value, wanted: Agreement, role: str, around: tuple[str, str]
) -> str:
    if value.items:
        texts = [_inflect(rules, grammar, item, wanted, role, around) for item in value.items]
        return grammar.write_list(value.links, texts)
    if value.kind == "text":
        if role != HEAD:
            return grammar.decline(value.text, wanted, role)
        # Each item of a list has a gender of its own, and keeps its own number unless it is counted.
        number = wanted.number if wanted.count else ""
        own = rules.own.in_case(value.text, number, wanted.case)
        return own or grammar.decline(value.text, wanted._replace(gender=value.gender, number=number), role)
    if value.phrase:
        with suppress(Unfit):  # CLDR lacks some forms, such as a feminine fraction.
            return value.phrase.inflect(grammar, wanted, role, *around)
    return value.text
