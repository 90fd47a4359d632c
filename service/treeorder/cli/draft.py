"""`treeorder draft`: sentences in, a template file out."""

import argparse
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count

from treeorder.cli.inputs import add_inputs, complain, open_input
from treeorder.errors import TreeOrderError
from treeorder.parse.mending import MendedTree
from treeorder.parse.model import Slot, Text
from treeorder.parse.written import as_conllu, from_conllu, with_emoji
from treeorder.readers.conllu import Sentence, read_sentence, split_blocks
from treeorder.readers.request import DEFAULT_LANGUAGE
from treeorder.realizer import Realizer

_WORDS_IN_A_NAME = 4
# A comment of a treebank, or a word's line with its tabs or with spaces in their place.
_CONLLU = re.compile(r"#\s*(?:text|sent_id)\s*=|\d[\d.-]*(?:\t|(?: +\S+){5} +[\d_]+(?: +\S+){3}\s*$)")
_SPACES = re.compile(r"\s+", re.ASCII)  # A no-break space is part of the sentence.
_SLOT = re.compile(r"(?<!\{)\{\w+(?::[^\s{}]+)?\}")
_QUOTED_SLOT = re.compile(rf'(?<= )"({_SLOT.pattern})"')


def draft(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "treeorder draft",
        description="Turn sentences into short tree templates, and check that each gives its own back.",
        epilog="The exit status is 1 if any does not; a comment above that template shows what it gives.",
    )
    add_inputs(parser, "plain text, or CoNLL-U")
    args = parser.parse_args(argv)
    realizer = Realizer.load(args.model, lexicon=args.lexicon)
    names: set[str] = set()
    done = faithful = 0
    with open_input(args.file) as (file, lines):
        for read in _sentences(lines, realizer):
            done += 1
            try:
                _print_template(read(), realizer, names)
                faithful += 1
            except TreeOrderError as error:
                complain(f"{file}: {error}")
    if not done:
        raise TreeOrderError("bad_file", f"{file} has no sentences")
    complain(f"{faithful:,} of {done:,} templates give their sentence back")
    return 0 if faithful == done else 1


def _sentences(lines: Iterator[str], realizer: Realizer) -> Iterator[Callable[[], Sentence]]:
    """Each is read when it is called, so that a bad one spoils no other."""
    opening = []
    for line in lines:
        opening.append(line)
        if line.strip()[:1] not in ("", "#"):
            break
    everything = chain(opening, lines)
    if any(_CONLLU.match(line.strip()) for line in opening):
        yield from (partial(read_sentence, block) for block in split_blocks(everything))
        return
    if realizer.parser is None:
        raise TreeOrderError("no_parser", f"it is not CoNLL-U, and the model {realizer.model} has no parser")
    for number, line in enumerate(everything, 1):
        (parsed,) = realizer.parser.parse([Text(line, [Slot(*slot.span()) for slot in _SLOT.finditer(line)])])
        yield from (partial(as_conllu, sentence, line, number) for sentence in with_emoji(parsed, line))


def _print_template(sentence: Sentence, realizer: Realizer, names: set[str]) -> None:
    """Raises if the tree is faulty, or, after printing, if it does not come back."""
    language, text = realizer.language, _SPACES.sub(" ", sentence.written()).strip()
    try:
        sketch = realizer.replier.sketch(MendedTree(*from_conllu(sentence, language), language))
    except TreeOrderError as error:
        raise sentence.locate(error) from None
    name = _new_name(text, names)
    if language == DEFAULT_LANGUAGE:
        entry = f"{name}: |\n  {sketch.brackets(2)}\n"
    else:
        entry = f"{name}:\n  {language}: |\n    {sketch.brackets(4)}\n"
    entry = _QUOTED_SLOT.sub(r"\1", entry)
    wanted = "" if _is_faithful(sketch.said, sentence) else f"# Wanted: {_comment(text)}\n"
    print(f"{wanted}# {_comment(sketch.said)}\n{entry}", flush=True)
    if wanted:
        raise sentence.locate(TreeOrderError("unfaithful", f"{name} gives another sentence: {sketch.said}"))


def _is_faithful(said: str, sentence: Sentence) -> bool:
    if sentence.text or any("SpaceAfter" in row.misc for row in sentence.rows):
        return said.split() == sentence.written().split()
    # A parser that records no spacing leaves only the words to go by.
    return said.replace(" ", "") == sentence.written().replace(" ", "")


def _new_name(text: str, taken: set[str]) -> str:
    stem = "_".join(["utter", *re.findall(r"\w+", re.sub("['’]", "", text.lower()))[:_WORDS_IN_A_NAME]])[:60]
    name = next(each for each in chain([stem], (f"{stem}_{n}" for n in count(2))) if each not in taken)
    taken.add(name)
    return name


def _comment(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
