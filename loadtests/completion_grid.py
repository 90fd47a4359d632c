"""Compares completion with pyrealb on every tense, aspect, polarity, voice and kind of question.

    python loadtests/completion_grid.py [en] [fr] [--verbs take prendre]

A difference counts as explained if the rewrites in `completion_grid.toml` remove it. The others are
printed, and make it exit with 1.
"""

import argparse
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import pyrealb as peer

from treeorder import Realizer, TreeOrderError

GRID = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


class Cell(NamedTuple):
    """`question` is pyrealb's name for the kind: yes or no, who as subject, what as object, or an adverb."""

    tense: str
    perfect: bool
    progressive: bool
    negative: bool
    passive: bool
    question: str


def cells(grid: dict[str, Any]) -> Iterator[Cell]:
    either = (False, True)
    kinds = ("", "yon", "wos", "wad", *grid["adverbs"])
    return (Cell(*cell) for cell in product(grid["tenses"], either, either, either, either, kinds))


def our_tree(grid: dict[str, Any], clause: str, cell: Cell) -> str:
    subject, verb, object_ = (
        f"{word.removesuffix('+')}{' Number=Plur' * word.endswith('+')}" for word in clause.split()
    )
    subject, object_ = f"{subject} Definite=Def", f"{object_} Definite=Def"
    # pyrealb names a question by the word's place in the finished clause, where a passive has turned it.
    if cell.question == "wos":
        subject, object_ = (subject, grid["who"]) if cell.passive else (grid["who"], object_)
    elif cell.question == "wad":
        subject, object_ = (grid["what"], object_) if cell.passive else (subject, grid["what"])
    name, _, value = grid["tenses"][cell.tense].partition("=")
    values = {
        "Tense": [value] * (name == "Tense"),
        "Mood": [value] * (name == "Mood") + ["Int"] * bool(cell.question),
        "Aspect": ["Perf"] * cell.perfect + ["Prog"] * cell.progressive,
        "Polarity": ["Neg"] * cell.negative,
        "Voice": ["Pass"] * cell.passive,
    }
    feats = " ".join(f"{name}={','.join(listed)}" for name, listed in values.items() if listed)
    adverb = f"[advmod {grid['adverbs'][cell.question]}]" if cell.question in grid["adverbs"] else ""
    return f"[root {verb} {feats} [nsubj {subject}] [obj {object_}] {adverb}]"


def their_sentence(grid: dict[str, Any], clause: str, cell: Cell) -> str:
    def phrase(word: str) -> Any:
        return peer.NP(peer.D(grid["article"]), peer.N(word.removesuffix("+")).n("p" if "+" in word else "s"))

    subject, verb, object_ = clause.split()
    if cell.question == "wos":  # pyrealb agrees with the noun that "who" replaces.
        subject, object_ = (subject, grid["someone"]) if cell.passive else (grid["someone"], object_)
    # French has a tense of its own for each perfect.
    compound = grid.get("perfects", {}).get(cell.tense) if cell.perfect else None
    kind = {"perf": cell.perfect and not compound, "prog": cell.progressive, "neg": cell.negative}
    kind |= {"pas": cell.passive, "int": cell.question or False}
    sentence = peer.S(phrase(subject), peer.VP(peer.V(verb).t(compound or cell.tense), phrase(object_)))
    return str(sentence.typ(kind).realize()).strip()


def explanation(grid: dict[str, Any], ours: str, theirs: str) -> list[str] | None:
    """The reasons whose rewrites turn pyrealb's sentence into ours, capitals apart."""
    if ours == theirs:
        return []
    reasons, theirs = [], theirs.lower()
    for difference in grid["differences"]:
        theirs, count = re.subn(difference["pattern"], difference["to"], theirs)
        reasons += [difference["reason"]] * bool(count)
    return reasons if reasons and ours.lower() == theirs else None


def compare(language: str, verbs: list[str]) -> int:
    """Prints the counts, and gives the number of differences that have no explanation."""
    grid = GRID[language]
    peer.loadEn() if language == "en" else peer.loadFr()
    clauses = [clause for clause in grid["clauses"] if not verbs or clause.split()[1] in verbs]
    rows = list(product(clauses, cells(grid)))
    requests = [{"tree": our_tree(grid, *row), "complete": True} for row in rows]
    same, unexplained, reasons = 0, 0, Counter[str]()
    for row, result in zip(rows, Realizer.load(language).realize_many(requests), strict=True):
        if isinstance(result, TreeOrderError):
            raise result
        theirs = their_sentence(grid, *row)
        found = explanation(grid, result.text, theirs)
        same += found == []
        reasons.update(found or ())
        if found is None or result.warnings:
            unexplained += 1
            print(f"  ours: {result.text}  pyrealb: {theirs}  {[w.code for w in result.warnings] or ''}")
    print(f"{language}: {len(rows)} sentences, {same} the same, {unexplained} differences unexplained")
    for reason, count in reasons.most_common():
        print(f"  {count:6} {reason}")
    return unexplained


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("languages", nargs="*", default=list(GRID))
    parser.add_argument("--verbs", nargs="+", default=[], help="only these of the 20")
    args = parser.parse_args()
    return int(sum(compare(language, args.verbs) for language in args.languages) > 0)


if __name__ == "__main__":
    sys.exit(main())
