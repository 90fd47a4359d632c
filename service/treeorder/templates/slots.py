"""What `{name:option}` means, in sentences and trees alike, and how a sentence splits around its slots."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from treeorder.errors import quote
from treeorder.templates.markup import Place, places, without_tags

SLOT_NAME = re.compile(r"[\w.-]+")
# What looks like a slot, whether or not its options are right.
SLOT = re.compile(r"\{([\w.-]++(?::[\w.=@/-]++)*+)\}")

_FLAGS = ("lemma", "plain", "and", "or", "count", "noun", "raw")
_FORMATS = ("number", "words", "ordinal", "percent", "money", "date", "time", "duration", "unit")
# What may follow an option's =, and an example of it.
_ARGUMENTS = {
    "money": (r"[A-Za-z]{3}|@[\w.-]+", "money=USD or money=@currency"),
    "date": ("(short|medium|long|full)?", "date, date=short, date=medium or date=full"),
    "time": ("(short|medium)?", "time or time=medium"),
    "unit": ("[a-z0-9-]+", "unit=kilometer"),
    "decimals": ("[0-9]|1[0-8]", "decimals=1"),
    "most": ("[1-9][0-9]{0,3}", "most=2"),
    "each": (r"\w[\w./-]*", "each=TEMPLATE"),
}
_OPTIONS = dict.fromkeys([*_FLAGS, *_FORMATS], ("", "")) | _ARGUMENTS
_WITH_DECIMALS = ("number", "words", "percent", "money", "duration", "unit")
_PIECE = re.compile(r"\{\{|\}\}|\{([^{}\n]*+)\}|[{}]")
# Only marks, such as Markdown's or an emoji, may stand between a sentence's start and its first word.
_SENTENCE_START = re.compile(r"(?:[.!?…]\W*?\s|[。！？\n])[^\w,;:]*\Z")
_LOOK_BACK = 16
_READS_AROUND, _AROUND = ("words", "unit", "duration"), 24
# A sentence's full stop, seen through the end of an element or of Markdown's emphasis.
_STOP = re.compile(r"(?:</\w++>|[*_~])*+\.(?![.\w])")


class SlotError(Exception):
    """A slot that is written wrongly. `at` is an offset into the sentence, where there is one."""

    def __init__(self, cause: str, at: int = 0) -> None:
        super().__init__(cause)
        self.cause, self.at = cause, at


class Slot(NamedTuple):
    """One use of a value.

    `format` is "", an option such as `money`, or `ordinal:words`; `argument` is what follows its `=`.
    `counts` asks for a list's length. `each` names the template that words each record of a list.
    `opens` is true at the start of a sentence, where a format or a noun takes a capital, and `closes`
    before its full stop. `place` is the markup around it, which a `raw` value ignores. A number in words,
    or a measure, has the text `around` it, with "#" for itself.
    """

    name: str
    lemma: bool = False
    plain: bool = False
    conjunction: str = ""
    counts: bool = False
    format: str = ""
    argument: str = ""
    most: int = 0
    each: str = ""
    noun: bool = False
    decimals: int | None = None
    raw: bool = False
    opens: bool = False
    closes: bool = False
    place: Place = ()
    around: str = ""

    @property
    def is_bare(self) -> bool:
        """Whether no option changes its words."""
        return not any(self[1:_WORDING])

    @property
    def names(self) -> tuple[str, ...]:
        """Every value that it reads."""
        return (self.name, self.argument[1:]) if self.argument.startswith("@") else (self.name,)


_WORDING = Slot._fields.index("decimals")
# Written text and slots, in order. No text is empty, and no two texts are neighbours.
Pieces = tuple[str | Slot, ...]


def read_slot(written: str) -> Slot:
    """`written` is what stands between the braces."""
    name, *words = written.split(":")
    if not SLOT_NAME.fullmatch(name):
        remedy = "a ? goes after the relation" if "?" in name else "use letters, digits, _, - and ."
        raise SlotError(f"{quote(name)} is not a slot's name; {remedy}")
    options = dict(map(_read_option, words))
    formats = sorted(options.keys() & _FORMATS) or ["number"] * ("decimals" in options)
    if len(formats) > 1 and formats != ["ordinal", "words"]:
        raise SlotError(f"a slot has one format, not both {formats[0]} and {formats[1]}")
    slot = Slot(
        name,
        lemma="lemma" in options,
        plain="plain" in options,
        conjunction="or" if "or" in options else "and" if "and" in options else "",
        counts="count" in options,
        format=":".join(formats),
        argument=options.get(formats[0], "") if formats else "",
        most=int(options.get("most", 0)),
        each=options.get("each", ""),
        noun="noun" in options,
        decimals=int(options["decimals"]) if "decimals" in options else None,
        raw="raw" in options,
    )
    _check_together(slot)
    return slot


def _check_together(slot: Slot) -> None:
    if slot.counts and (slot.most or slot.each or slot.lemma or slot.noun or slot.conjunction):
        raise SlotError("the option count goes with no other but a format, such as count:words")
    if (slot.lemma or slot.noun) and (slot.format or slot.each or slot.plain):
        raise SlotError(f"the option {'lemma' if slot.lemma else 'noun'} goes only with and, or and most")
    if slot.each and slot.format:
        raise SlotError(f"put the format {slot.format} in the template {slot.each}, which words each record")
    if slot.decimals is not None and slot.format not in _WITH_DECIMALS:
        raise SlotError(f"the option decimals goes only with {', '.join(_WITH_DECIMALS)}")


def _read_option(written: str) -> tuple[str, str]:
    option, _, argument = written.partition("=")
    if option not in _OPTIONS:
        raise SlotError(f"{quote(option)} is not one of a slot's options, {', '.join(_OPTIONS)}")
    pattern, example = _OPTIONS[option]
    if not re.fullmatch(pattern, argument):
        raise SlotError(f"{quote(written)} is not understood; write {example or option}")
    return option, argument


def split_sentence(text: str) -> Pieces:
    """`{{` and `}}` become single braces."""
    parts: list[str | Slot] = []
    end = 0
    for match in _PIECE.finditer(text):
        parts.append(text[end : match.start()])
        end = match.end()
        if match[0] in ("{{", "}}"):
            parts.append(match[0][0])
        elif match[1] is None:
            cause = f"this {match[0]} has no partner; write {match[0] * 2} for a brace in the text"
            raise SlotError(cause, match.start())
        else:
            try:
                parts.append(read_slot(match[1]))
            except SlotError as error:
                raise SlotError(error.cause, match.start()) from None
    return gather([*parts, text[end:]])


def gather(parts: Sequence[str | Slot], key: str = "") -> Pieces:
    """Joins neighbouring texts, and tells each slot where it stands. `key` names the text's field."""
    cuts = [at for at, part in enumerate(parts) if isinstance(part, Slot)]
    written = ["".join(map(str, parts[start + 1 : end])) for start, end in pairwise([-1, *cuts, len(parts)])]
    slots = (part for part in parts if isinstance(part, Slot))
    pieces: list[str | Slot] = [written[0]]
    for at, (slot, place) in enumerate(zip(slots, places(written, key), strict=True)):
        before, after = without_tags(written[at] if at else f"\n{written[0]}"), written[at + 1]
        opens = bool(_SENTENCE_START.search(before[-_LOOK_BACK:]))
        # In "{name}.{ending}" the stop ends no sentence.
        closes = bool(_STOP.match(after if at + 2 == len(written) else f"{after}x"))
        around = f"{before[-_AROUND:].replace('#', ' ')}#{without_tags(after)[:_AROUND].replace('#', ' ')}"
        around = around if slot.format in _READS_AROUND else ""
        place = () if slot.raw else place
        pieces += [slot._replace(opens=opens, closes=closes, place=place, around=around), after]
    return tuple(piece for piece in pieces if piece)
