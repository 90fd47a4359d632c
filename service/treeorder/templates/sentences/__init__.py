"""Templates that are ordinary sentences: planned once at load, and filled for each request."""

from collections.abc import Mapping, Sequence

from treeorder.grammar.sentences.nodes import is_number
from treeorder.parse import model
from treeorder.parse.tokeniser import MOST_WORDS
from treeorder.realizer import Realizer
from treeorder.templates.schema import TemplateResult
from treeorder.templates.sentences.changes import Change, explain_sentence, slot_roles
from treeorder.templates.sentences.filling import Filling
from treeorder.templates.sentences.languages import Rules, rules_for
from treeorder.templates.sentences.layout import Layout
from treeorder.templates.sentences.plan import Plan
from treeorder.templates.sentences.planning import Planner
from treeorder.templates.slots import Pieces, Slot
from treeorder.templates.values import Value

__all__ = ["Change", "Plan", "explain_sentence", "fill_sentence", "plan_sentences", "rules_for", "slot_roles"]


def plan_sentences(
    sentences: Sequence[Pieces], language: str, realizer: Realizer | None
) -> list[tuple[Plan, list[str]]]:
    """Returns, for each of one language's texts, its plan and the warnings for its author."""
    rules = rules_for(realizer)
    layouts = {pieces: Layout(pieces, rules.sentences.second_form if rules else None) for pieces in sentences}
    planned: dict[Pieces, tuple[Plan, list[str]]] = {}
    if rules and rules.grammar and realizer:
        with_slots = [pieces for pieces in layouts if not all(slot.plain for slot in layouts[pieces].slots)]
        if realizer.parser:
            wanted = list(layouts) if rules.grammar.shows_speakers else with_slots
            parses = realizer.parser.parse([_for_parser(layouts[pieces]) for pieces in wanted])
            for pieces, parsed in zip(wanted, parses, strict=True):
                planned[pieces] = _plan(layouts[pieces], rules, parsed)
        else:
            warning = f"it is filled as written, since the bundle for {language} has no parser"
            planned = {pieces: (Planner(layouts[pieces], None).plan(), [warning]) for pieces in with_slots}
    for pieces in layouts.keys() - planned.keys():
        planned[pieces] = Planner(layouts[pieces], rules).plan(), []
    return [planned[pieces] for pieces in sentences]


def fill_sentence(
    plan: Plan, values: Sequence[Value], realizer: Realizer | None, genders: Mapping[str, str] | None = None
) -> TemplateResult:
    """`values` has one for each slot of the text, in order, and `genders` is as `Resolver` takes it.

    The caller sets `elapsed_ms` and `stages`.
    """
    text, words = Filling(plan, values, rules_for(realizer), genders).lay_out()
    order = [*range(1, len(words) + 1)]
    return TemplateResult(
        order, text, words, None, [], None, [], [], realizer.model if realizer else "", 0, {}
    )


def _for_parser(layout: Layout) -> model.Text:
    pairs = zip(layout.spans, layout.slots, strict=True)
    return model.Text(layout.parsable, [model.Slot(*span, _kind(slot)) for span, slot in pairs])


def _kind(slot: Slot) -> model.SlotKind:
    is_noun = slot.lemma or slot.noun or slot.format in ("duration", "unit")
    return "noun" if is_noun else "number" if is_number(slot) else "unknown"


def _plan(layout: Layout, rules: Rules, parsed: list[model.ParsedSentence]) -> tuple[Plan, list[str]]:
    warnings, sentences, is_cut = [], [], False
    for sentence in parsed:
        # The parser cuts a long run into pieces, none of which is a sentence.
        is_rest, is_cut = is_cut, len(sentence.words) >= MOST_WORDS - 1
        if not (is_cut or is_rest):
            sentences.append(sentence)
        elif any(word.slot is not None for word in sentence.words):
            warnings = [f"a sentence of {MOST_WORDS} words or more is filled as written"]
    try:
        return Planner(layout, rules, sentences).plan(), warnings
    except Exception as error:  # One odd text must not keep a whole file from loading.
        return Planner(layout, None).plan(), [f"it is filled as written, since reading it failed: {error!r}"]
