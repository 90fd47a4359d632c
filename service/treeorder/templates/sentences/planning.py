"""Turns a parsed text into a plan, so that a request needs no parser and few lookups."""

import re
from collections.abc import Iterable, Iterator, Sequence

from treeorder.grammar.features import Agreement
from treeorder.grammar.links import ADJECTIVE, DETERMINER, MODIFIERS, NUMERAL, PREDICATE, PRONOUN, RELATIVE
from treeorder.grammar.phrases import COMPOUND, HEAD
from treeorder.grammar.sentences.nodes import Node, fold
from treeorder.grammar.sentences.rules import NOUN, SentenceRules
from treeorder.parse.model import ParsedSentence
from treeorder.templates.sentences.choices import (
    Alternation,
    Paradigm,
    WrittenWords,
    dress,
    is_inflected,
    speaker_alternations,
)
from treeorder.templates.sentences.languages import Rules
from treeorder.templates.sentences.layout import Layout, Span, token_at
from treeorder.templates.sentences.plan import Arc, Choice, Dependents, Governed, Inflected, Joint, Plan
from treeorder.templates.sentences.pronouns import link_pronouns
from treeorder.templates.sentences.text import LinkedText

# What may stand between two words that sound as neighbours: a space, and Markdown's marks.
_ONLY_MARKS = re.compile(r"(?:[^\S\n]|[*_~`\[])*")
_DEPRELS = {DETERMINER: "det", ADJECTIVE: "amod", RELATIVE: "acl:relcl", PRONOUN: "pronoun", NOUN: "conj"}
_SPEAKERS_GENDERS = ("Masc", "Fem")


class Planner:
    """Without rules, or without sentences, the plan leaves the text as it is written."""

    def __init__(self, layout: Layout, rules: Rules | None, parsed: Sequence[ParsedSentence] = ()) -> None:
        self._layout = layout
        self._slots = {start: number for number, (start, _) in enumerate(layout.spans)}
        self._phrases: list[tuple[Paradigm, list[Alternation]]] = []
        self._speakers: list[tuple[str, Alternation]] = []
        self._inflected: list[Inflected] = []
        # By where they start. No two overlap, so a word follows one phrase at most.
        self._changing: dict[int, Alternation] = {}
        self._taken: set[int] = set()
        # A token's span, and where its neighbour starts.
        self._joints: list[tuple[Span, int]] = []
        if rules and rules.grammar and parsed:
            text = LinkedText(layout, parsed, rules.sentences, rules.grammar)
            self._add_agreement(WrittenWords(text, layout.readable, rules))
            self._inflected = list(self._inflected_slots(text))
            for words in text.sentences:
                self._add_joints(rules.sentences, words)
        if rules:
            self._add_suffixes(rules.sentences)

    def plan(self) -> Plan:
        layout, text = self._layout, self._layout.text
        whole = [(each.start, each.end) for each in self._changing.values()]
        tokens = layout.tokens(whole + [span for span, _ in self._joints])
        edges = [0, *(edge for span in tokens for edge in span), len(text)]
        # From the right, since a word's new form may be the sound that the one before it hangs on.
        joints = sorted(((token_at(tokens, span[0]), token_at(tokens, at)) for span, at in self._joints))
        phrases = (self._dependents(*entry, tokens) for entry in self._phrases)
        return Plan(
            tuple("" if start in self._slots else text[start:end] for start, end in tokens),
            tuple(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)),
            layout.slots,
            tuple(token_at(tokens, start) for start, _ in layout.spans),
            tuple(phrase for phrase in phrases if phrase.choices or phrase.governed),
            tuple(self._inflected),
            tuple((person, self._choice(each, each.word, tokens)) for person, each in self._speakers),
            tuple(Joint(*pair) for pair in reversed(joints)),
            layout.apostrophe,
            layout.shouts,
        )

    def _add_agreement(self, words: WrittenWords) -> None:
        layout, text = self._layout, words.text
        paradigms = {
            group.noun: Paradigm(words, group)
            for group in text.groups
            if (group.noun.slot and not text.links.of[text.index[group.noun]])
            or (
                group.counts
                and not layout.is_verbatim(group.noun.start)
                and not layout.cuts_a_word(group.noun.end)
            )
        }
        if paradigms:
            link_pronouns(words, paradigms)
        self._phrases = [(each, self._keep(each.alternations())) for each in paradigms.values()]
        if text.grammar.shows_speakers:
            for person in "12":
                for each in speaker_alternations(words, person, _SPEAKERS_GENDERS):
                    # A greeting follows the listener where the name after it says nothing.
                    other = self._changing.get(each.start)
                    if (other and other.end == each.end) or self._keep([each]):
                        self._speakers.append((person, each))

    def _keep(self, found: Iterable[Alternation]) -> list[Alternation]:
        layout, kept = self._layout, []
        for each in found:
            offsets = range(each.start, each.end)
            # Marks or a tag between the words of a span would be lost with them.
            is_plain = layout.text[each.start : each.end] == layout.readable[each.start : each.end]
            is_plain = is_plain and not layout.cuts_a_word(each.end)
            if is_plain and self._taken.isdisjoint(offsets) and not layout.is_verbatim(each.start):
                self._taken.update(offsets)
                self._changing[each.start] = each
                kept.append(each)
        return kept

    def _inflected_slots(self, text: LinkedText) -> Iterator[Inflected]:
        """From the right, since a value may suit the word after it."""
        resolver = text.resolver()
        for word in filter(is_inflected, reversed(text.words)):
            index = text.index[word]
            role = COMPOUND if _is_compound(word) else text.links.kind(index) or HEAD
            is_label = role == NUMERAL and word.head and word.head.place < word.place  # "Gleis eins"
            if not (is_label or self._layout.is_verbatim(word.start)):
                noun = word.head if word.head and role in MODIFIERS else word
                before = next(reversed(noun.dependents("case")), word.before)
                wanted, preceding = resolver.phrase(index), [before, *before.dependents("fixed")][-1].key
                person = _speaker_shown(text, index) if role == PREDICATE else ""
                yield Inflected(self._slots[word.start], role, wanted, preceding, person, word.describes)

    def _add_joints(self, rules: SentenceRules, words: Sequence[Node]) -> None:
        layout, end = self._layout, 0
        for word in words:
            changing = self._changing.get(word.start)
            if word.slot or word.start < end or (word.start in self._taken and not changing):
                continue
            end = changing.end if changing else word.end
            forms = [fold(layout.text[word.start : end]), *(changing.forms.values() if changing else ())]
            if not any(form and rules.depends_on_sound(form, word) for form in forms):
                continue
            following = None if layout.is_verbatim(word.start) else _next_sound(rules, word, end)
            if following and (changing or following.start in self._changing or _has_sound(following)):
                self._joints.append(((word.start, end), following.start))

    def _add_suffixes(self, rules: SentenceRules) -> None:
        layout = self._layout
        limits = [start for start, _ in layout.spans[1:]] + [len(layout.text)]
        for slot, (start, end), limit in zip(layout.slots, layout.spans, limits, strict=False):
            match = rules.suffix.match(layout.readable, end) if rules.suffix else None
            span = match and match.span("suffix")
            if span is None or span[1] > limit or not self._taken.isdisjoint(range(*span)):
                continue
            if not slot.plain and not layout.is_verbatim(span[0]):
                self._joints.append((span, start))

    def _dependents(self, paradigm: Paradigm, found: list[Alternation], tokens: list[Span]) -> Dependents:
        group, slots = paradigm.group, self._slots
        noun, slot = group.noun, group.noun.slot
        governed = [
            Governed(slots[word.start], wanted, word.place < noun.place and word.head is noun)
            for word, wanted in paradigm.governed()
        ]
        return Dependents(
            token_at(tokens, noun.start),
            tuple(slots[count.start] for count in group.counts),
            slots.get(noun.start),
            group.is_sure,
            slot is not None
            and (slot.noun or group.is_noun or (slot.lemma and bool(noun.dependents("det", "nummod")))),
            paradigm.asks_for_plural(),
            tuple(self._choice(each, noun, tokens) for each in found),
            tuple(governed),
        )

    def _choice(self, found: Alternation, noun: Node, tokens: list[Span]) -> Choice:
        layout, (word, kind, start, end, forms) = self._layout, found
        token, source = token_at(tokens, start), token_at(tokens, noun.start)
        style = (layout.text[start:end], layout.apostrophe, layout.shouts)
        dressed: dict[Agreement, str] = {key: dress(form, *style) for key, form in forms.items()}
        arc = Arc(source, _DEPRELS[kind], token) if kind in _DEPRELS else Arc(token, "nsubj", source)
        return Choice(
            token, dressed, kind in MODIFIERS and word.start < noun.start, None if word is noun else arc
        )


def _speaker_shown(text: LinkedText, index: int) -> str:
    """Returns "1" or "2" if a word takes the gender of the speaker or of the listener."""
    for person in "12":
        if all(text.resolver(genders={person: g}).phrase(index).gender == g for g in _SPEAKERS_GENDERS):
            return person
    return ""


def _is_compound(word: Node) -> bool:
    """Without a determiner, a measure may as well say how much there is: "5 minutes travel time"."""
    if word.head and word.format in ("duration", "unit"):
        noun = word.head
        while noun.head and noun.relation == "compound":
            noun = noun.head
        is_determined = any(each.place < word.place for each in noun.dependents("det", "nmod"))
        return (
            word.relation in ("compound", "nummod", "amod") and word.place < word.head.place and is_determined
        )
    return word.relation == "compound"


def _next_sound(rules: SentenceRules, word: Node, end: int) -> Node | None:
    for other in word.rightwards():
        if other.start < end:
            continue
        if not _ONLY_MARKS.fullmatch(other.gap):
            return None
        if other.slot or other.written.strip(rules.silent_marks):
            return other
    return None


def _has_sound(word: Node) -> bool:
    return word.slot is not None and not word.slot.plain
