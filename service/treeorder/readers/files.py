"""Text files as people save them: compressed or not, UTF-8 or UTF-16, with any line ending."""

import codecs
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from treeorder.errors import TreeOrderError

_UNDECODED = re.compile("[\udc80-\udcff]")


@contextmanager
def open_lines(path: Path | None) -> Iterator[Iterator[str]]:
    """The lines of a file, or of standard input for None, read as they are needed."""
    if path is None and sys.stdin is None:
        raise TreeOrderError("bad_file", "it is closed; name a file, or pipe one in")
    with ExitStack() as stack:
        try:
            stream: Any = sys.stdin.buffer if path is None else stack.enter_context(path.open("rb"))
            if not hasattr(stream, "peek"):
                stream = io.BufferedReader(stream)
            if stream.peek(6).startswith(b"\xfd7zXZ\0"):
                stream = stack.enter_context(lzma.open(stream))
            elif stream.peek(2).startswith(b"\x1f\x8b"):
                stream = stack.enter_context(gzip.open(stream))
            utf16 = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or error
            raise TreeOrderError("bad_file", f"cannot read the file: {cause}") from None
        text = io.TextIOWrapper(stream, "utf-16" if utf16 else "utf-8-sig", errors="surrogateescape")
        stack.callback(text.detach)
        yield _checked(text)


def _checked(text: IO[str]) -> Iterator[str]:
    number = 0
    try:
        for number, line in enumerate(text, 1):
            if "\0" in line or (not line.isascii() and _UNDECODED.search(line)):
                raise TreeOrderError("bad_file", f"line {number} is not UTF-8 text; save the file as UTF-8")
            yield line
    except (OSError, EOFError, UnicodeError, lzma.LZMAError, zlib.error) as error:
        raise TreeOrderError("bad_file", f"the file is damaged after line {number}: {error}") from None
