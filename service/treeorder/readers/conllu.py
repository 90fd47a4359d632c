"""CoNLL-U, as treebanks, parsers and the shared task write it."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from conllu import Metadata, Token, TokenList, parse_token_and_metadata
from conllu.exceptions import ParseException

from treeorder.errors import TreeOrderError, quote

# Under their usual names, `conllu` would parse XPOS, FEATS, DEPS and MISC, which we want as written.
_FIELDS = ("id", "form", "lemma", "upos", "tag", "features", "head", "deprel", "graph", "notes")
# `conllu` splits a column at two spaces, so a word's own spaces go through it as this.
_SPACE = "\0"
_LARGEST_ID = 10**9

# The lines of one sentence, with their numbers.
Block = list[tuple[int, str]]


class Row(NamedTuple):
    """A word's line; `line` is its number in the file that it was read from."""

    id: int
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int
    deprel: str
    misc: str = "_"
    line: int = 0


class Multiword(NamedTuple):
    """One written token that stands for the words `first` to `last`."""

    first: int
    last: int
    form: str
    misc: str = "_"


class Sentence(NamedTuple):
    rows: list[Row]
    multiwords: list[Multiword]
    text: str | None
    line: int

    def tokens(self, *, forms: bool = True, shared_task: bool = False) -> list[dict[str, Any]]:
        """The `tokens` of a request. With `forms`, a word that has no lemma comes out as it is written.

        The shared task puts the lemma in column 2, and in column 3 nothing or, for training, the form.
        `shared_task` says that the file is known to be one of its files.
        """
        rows = self.rows
        swapped = forms and (
            any("original_id=" in row.feats for row in rows)
            or (
                all(row.lemma == "_" for row in rows)
                and (shared_task or any(has_hint(r.feats) for r in rows))
            )
        )
        tokens = []
        for row in rows:
            token: dict[str, Any] = {"id": row.id, "head": row.head, "deprel": row.deprel}
            token["lemma"] = row.form if swapped else row.lemma
            if forms and token["lemma"] == "_" and row.form != "_":
                token["form"] = row.form
            for key, value in (("upos", row.upos), ("xpos", row.xpos), ("feats", row.feats)):
                if value != "_":
                    token[key] = value
            tokens.append(token)
        return tokens

    def written_tokens(self) -> list[tuple[Row | Multiword, list[Row]]]:
        """Each token as it is written, with the rows of its words."""
        fused = [each for each in self.multiwords if each.first < each.last]
        tokens = groupby(self.rows, lambda row: next((m for m in fused if m.first <= row.id <= m.last), row))
        return [(token, list(rows)) for token, rows in tokens]

    def written(self) -> str:
        """Its `# text`, or else what its tokens and their spaces make."""
        spaced = (each.form + " " * ("SpaceAfter=No" not in each.misc) for each, _ in self.written_tokens())
        return self.text or "".join(spaced).strip()

    def locate(self, error: TreeOrderError) -> TreeOrderError:
        """An error about this sentence's tree, with the line of the token at fault."""
        line = next((row.line for row in reversed(self.rows) if row.id == error.token), self.line)
        return TreeOrderError(error.code, f"line {line}: {error.message}", error.token)


def read_conllu(lines: Iterable[str]) -> Iterator[Sentence]:
    """Each sentence in turn; the first unreadable line raises."""
    for block in split_blocks(lines):
        yield read_sentence(block)


def split_blocks(lines: Iterable[str]) -> Iterator[Block]:
    """The numbered lines of each sentence, so that a reader can go on after a bad one."""
    block: Block = []
    has_words = False
    for number, line in enumerate(lines, 1):
        # Files joined with cat have a byte order mark in the middle too.
        line = line.lstrip("\ufeff \t").rstrip("\r\n")
        comment = line.startswith("#")
        if has_words and (not line.strip() or (comment and line.lstrip("# ").startswith("sent_id"))):
            yield block
            block, has_words = [], False
        if line.strip():
            block.append((number, line))
            has_words = has_words or not comment
    if has_words:
        yield block


def has_hint(text: str) -> bool:
    return "lin=+" in text or "lin=-" in text


def read_sentence(block: Block) -> Sentence:
    words = [(number, line) for number, line in block if not line.startswith("#")]
    lines = [line if line.startswith("#") else _ten_columns(line, number) for number, line in block]
    try:
        parsed = parse_token_and_metadata("\n".join(lines), _FIELDS)
    except (ParseException, ValueError):
        raise next(filter(None, (_fault(number, line) for number, line in words))) from None
    rows: list[Row] = []
    multiwords = []
    for (number, line), token in zip(words, parsed, strict=True):
        id_, form, lemma, upos, xpos, feats, head, deprel, _, misc = token.values()
        if " " in line:
            form, lemma, upos, xpos, feats, deprel, misc = (
                column.replace(_SPACE, " ") for column in (form, lemma, upos, xpos, feats, deprel, misc)
            )
        if not isinstance(id_, tuple):
            if not (_is_id(id_) and _is_id(head)) and (fault := _fault(number, line)):
                raise fault
            rows.append(Row(id_, form, lemma, upos, xpos, feats, head, deprel, misc, number))
        elif id_[1] == "-":  # An empty node, such as 3.1, is no word of the sentence.
            multiwords.append(Multiword(id_[0], id_[2], form, misc))
    if not rows:
        raise _error(block[0][0], "the sentence has no words")
    return Sentence(rows, multiwords, parsed.metadata.get("text"), rows[0].line)


def write_sentence(rows: Iterable[Row], multiwords: Iterable[Multiword] = (), **comments: str) -> str:
    """CoNLL-U, with the blank line that ends it."""
    starting = {multiword.first: multiword for multiword in multiwords}
    lines: list[tuple[object, ...]] = []
    for row in rows:
        if fused := starting.get(row.id):
            lines.append(((fused.first, "-", fused.last), fused.form, *[None] * 7, fused.misc))
        lines.append((*row[: _FIELDS.index("graph")], None, row.misc))
    tokens = [Token(zip(_FIELDS, line, strict=True)) for line in lines]
    return TokenList(tokens, Metadata(comments)).serialize()


def _ten_columns(line: str, number: int) -> str:
    """The line as `conllu` will read it rightly: it takes any number of columns, and trims the last."""
    is_tidy = " " not in line and "\t\t" not in line and line[0].isdigit() and not line[-1].isspace()
    if is_tidy and line.count("\t") == len(_FIELDS) - 1:
        return line
    return "\t".join(column.replace(" ", _SPACE) for column in _columns(line, number))


def _columns(line: str, number: int) -> list[str]:
    # Only tabs separate, since a word may hold spaces; a line with no tab at all has lost them in pasting.
    columns = [column.strip(" ") or "_" for column in line.split("\t")] if "\t" in line else line.split()
    while len(columns) > len(_FIELDS) and columns[-1] == "_":
        columns.pop()
    if "\t" not in line and not line[0].isdigit():
        raise _error(number, f"{quote(line)} is not CoNLL-U, JSON or a tree in brackets")
    if len(columns) != len(_FIELDS):
        raise _error(number, f"found {len(columns)} columns; CoNLL-U has {len(_FIELDS)}, separated by tabs")
    if not columns[0][0].isdigit():
        raise _bad_id(number, columns[0])
    return [*columns[:-1], columns[-1].strip() or "_"]


def _fault(number: int, line: str) -> TreeOrderError | None:
    """What is wrong with a line's ID or HEAD, which `conllu` does not say."""
    written = dict(zip(_FIELDS, _columns(line, number), strict=True))
    id_, head = _value("id", written["id"]), _value("head", written["head"])
    if not (_is_id(id_) or isinstance(id_, tuple)):
        return _bad_id(number, written["id"])
    if not (_is_id(head) or (isinstance(id_, tuple) and written["head"] == "_")):
        cause = f"the HEAD is {quote(written['head'])}, not a word's ID or 0; is the text parsed?"
        return _error(number, cause)
    return None


def _value(field: str, written: str) -> object:
    try:
        line = f"_\t{written.replace(' ', _SPACE)}\t_"
        return parse_token_and_metadata(line, ("before", field))[0][field]
    except (ParseException, ValueError):
        return None


def _is_id(value: object) -> bool:
    return isinstance(value, int) and 0 <= value < _LARGEST_ID


def _bad_id(number: int, written: str) -> TreeOrderError:
    return _error(number, f"the ID is {quote(written)}, not a number such as 3, 3-4 or 3.1")


def _error(number: int, cause: str) -> TreeOrderError:
    return TreeOrderError("bad_conllu", f"line {number}: {cause}")
