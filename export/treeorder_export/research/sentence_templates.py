"""Measures sentence templates on sentences that people wrote, with their numbers and names as slots.

    python -m treeorder_export.research.sentence_templates en sgd-dev.conllu.xz multiwoz-dev.conllu.xz

The files' trees say which words are numbers, names and counted nouns; the templates never see them.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from treeorder import Realizer
from treeorder.readers.conllu import Row, Sentence, read_conllu
from treeorder.readers.files import open_lines
from treeorder.templates.sentences import Plan, explain_sentence, fill_sentence, plan_sentences
from treeorder.templates.slots import Pieces, Slot, gather
from treeorder.templates.values import SlotValues, Value
from treeorder.tree.limits import DEFAULT_LIMITS

SAME = "unchanged when filled with the same values"
SINGULAR = "counted nouns made singular for 1"
NO_COUNT = "unchanged when a number that counts nothing becomes 1, and 7"
_NUMERAL_PARTS = ("compound", "flat", "nummod", "conj")


class Example(NamedTuple):
    """`counted` has the noun that each slot counts; `labels` are the slots whose number counts nothing."""

    text: str
    pieces: Pieces
    values: dict[str, object]
    counted: dict[str, Row]
    labels: list[str]


def as_template(sentence: Sentence) -> Example:
    """A run of proper nouns is one slot. Slots have names that say nothing about them."""
    example = Example("".join(text for _, text in _written(sentence)), (), {}, {}, [])
    parts: list[str | Slot] = []
    name, last = "", None
    for row, text in _written(sentence):
        if row is None or row.upos not in ("NUM", "PROPN"):
            parts.append(text)
            last = last if text == " " else None
        elif last and last.upos == row.upos == "PROPN":
            example.values[name] = f"{example.values[name]}{parts.pop() if parts[-1] == ' ' else ''}{text}"
        else:
            name, last = f"v{len(example.values)}", row
            parts.append(Slot(name))
            example.values[name] = text
            if row.upos == "NUM":
                _sort_number(example, name, row, sentence.rows)
    return example._replace(pieces=gather(parts))


def _written(sentence: Sentence) -> Iterator[tuple[Row | None, str]]:
    """Each token and each space. Only a word that is a token by itself comes with its row."""
    fused = {id_: each for each in sentence.multiwords for id_ in range(each.first, each.last + 1)}
    for row in sentence.rows:
        token = fused.get(row.id)
        if token is None or token.last == row.id:
            yield (None, token.form) if token else (row, row.form)
            if "SpaceAfter=No" not in (token or row).misc and row is not sentence.rows[-1]:
                yield None, " "


def _sort_number(example: Example, name: str, number: Row, rows: Sequence[Row]) -> None:
    if any(row.head == number.id and row.deprel in _NUMERAL_PARTS for row in rows):
        return
    head = rows[number.head - 1]
    counts = number.deprel.startswith("nummod") and head.id > number.id
    if counts and head.upos == "NOUN" and "Number=Plur" in head.feats:
        if head.form.lower() != head.lemma.lower():
            example.counted[name] = head
    elif number.form.isdecimal() and not counts and not number.deprel.startswith("nsubj"):
        example.labels.append(name)


def trials(example: Example, plan: Plan, realizer: Realizer) -> Iterator[tuple[str, bool, str]]:
    """Each measure that applies, whether it is met, and the reply."""

    def values(**changed: object) -> list[Value]:
        return SlotValues(example.values | changed, realizer.language, DEFAULT_LIMITS).values(plan.slots)

    def reply(**changed: object) -> str:
        return fill_sentence(plan, values(**changed), realizer).text

    def changes(**changed: object) -> set[tuple[str, str]]:
        found = explain_sentence(plan, values(**changed), realizer)
        return {(change.written.lower(), change.word.lower()) for change in found}

    yield SAME, reply() == example.text, reply()
    for name, noun in example.counted.items():
        singulars = {word for written, word in changes(**{name: 1}) if written == noun.form.lower()}
        # The labels give "people" itself as a lemma at times, and a feminine noun its masculine's.
        is_singular = noun.lemma.lower() in singulars or any(
            realizer.morphology and realizer.morphology.read_phrase(word).number == "Sing"
            for word in singulars
        )
        yield SINGULAR, is_singular, reply(**{name: 1})
    for name in example.labels:
        harmed = [number for number in (1, 7) if not changes(**{name: number}) <= changes()]
        yield NO_COUNT, not harmed, reply(**{name: max(harmed, default=1)})


def read_examples(path: Path) -> Iterator[Example]:
    with open_lines(path) as lines:
        yield from (example for example in map(as_template, read_conllu(lines)) if example.values)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("language")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--most", type=int, help="sentences with a slot to take from each file")
    parser.add_argument("--misses", action="store_true", help="print each miss")
    options = parser.parse_args()
    realizer = Realizer.load(options.language)
    examples = [each for path in options.files for each in islice(read_examples(path), options.most)]
    plans = plan_sentences([example.pieces for example in examples], options.language, realizer)
    tally = Counter[tuple[str, bool]]()
    for example, (plan, _) in zip(examples, plans, strict=True):
        for measure, is_met, reply in trials(example, plan, realizer):
            tally[measure, is_met] += 1
            if options.misses and not is_met:
                print(f"not {measure}:\n  {example.text}\n  {reply}")
    for measure in (SAME, SINGULAR, NO_COUNT):
        met, total = tally[measure, True], tally[measure, True] + tally[measure, False]
        print(f"{met / max(total, 1):7.2%}  {met} of {total} {measure}")


if __name__ == "__main__":
    main()
