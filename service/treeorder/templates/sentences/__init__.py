"""Templates that are ordinary sentences: planned once at load, and filled for each request."""

from collections.abc import Sequence

from treeorder.parse import model
from treeorder.realizer import Realizer
from treeorder.result import Result
from treeorder.templates.sentences.changes import Change, explain_sentence, slot_roles
from treeorder.templates.sentences.filling import Filling
from treeorder.templates.sentences.layout import Layout
from treeorder.templates.sentences.nodes import is_count, link_words
from treeorder.templates.sentences.plan import Plan
from treeorder.templates.sentences.planning import Planner
from treeorder.templates.sentences.rules import Rules, rules_for
from treeorder.templates.slots import Pieces, Slot
from treeorder.templates.values import Value

__all__ = ["Change", "Plan", "explain_sentence", "fill_sentence", "plan_sentences", "slot_roles"]


def plan_sentences(
    sentences: Sequence[Pieces], language: str, realizer: Realizer | None
) -> list[tuple[Plan, list[str]]]:
    """For each of one language's texts, its plan and the warnings for its author."""
    layouts = {pieces: Layout(pieces) for pieces in sentences}
    rules = rules_for(realizer)
    wanted = [pieces for pieces, layout in layouts.items() if any(not slot.plain for slot in layout.slots)]
    parses: dict[Pieces, list[model.ParsedSentence]] = {}
    if rules and rules.needs_parser and realizer and realizer.parser:
        texts = [_for_parser(layouts[pieces]) for pieces in wanted]
        parses = dict(zip(wanted, realizer.parser.parse(texts), strict=True))
    planned = {pieces: _plan(layout, rules, parses.get(pieces, [])) for pieces, layout in layouts.items()}
    if rules and rules.needs_parser and not parses:
        for pieces in wanted:
            planned[pieces][1][:] = [
                f"it is filled as written, since the bundle for {language} has no parser"
            ]
    return [(plan, [*warnings]) for plan, warnings in map(planned.__getitem__, sentences)]


def fill_sentence(plan: Plan, values: Sequence[Value], realizer: Realizer | None) -> Result:
    """`values` has one for each slot of the text, in order. The caller sets `elapsed_ms` and `stages`."""
    text, words = Filling(plan, values, rules_for(realizer)).lay_out()
    order = list(range(1, len(words) + 1))
    return Result(order, text, words, None, [], None, [], [], realizer.model if realizer else "", 0, {})


def _for_parser(layout: Layout) -> model.Text:
    pairs = zip(layout.spans, layout.slots, strict=True)
    return model.Text(layout.readable, [model.Slot(*span, _kind(slot)) for span, slot in pairs])


def _kind(slot: Slot) -> model.SlotKind:
    return "noun" if slot.lemma else "number" if is_count(slot) else "unknown"


def _plan(layout: Layout, rules: Rules | None, parsed: list[model.ParsedSentence]) -> tuple[Plan, list[str]]:
    sentences = [link_words(sentence, layout.readable, layout.slots) for sentence in parsed]
    plan = Planner(layout, rules, sentences).plan()
    counted = {phrase.head for phrase in plan.phrases if phrase.counts or phrase.written.number}
    idle = [slot.name for number, slot in enumerate(plan.slots) if slot.lemma and number not in counted]
    return plan, [f"{{{name}:lemma}} is said as it is sent, since no number counts it" for name in idle]
