"""JSON from bytes, with or without a byte order mark."""

import codecs
from typing import Any

import orjson

from treeorder.errors import TreeOrderError


def parse_json(data: bytes | str) -> Any:
    if isinstance(data, bytes):
        data = data.removeprefix(codecs.BOM_UTF8)
    try:
        if isinstance(data, bytes) and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data = data.decode("utf-16")
        return orjson.loads(data)
    except ValueError as error:
        raise TreeOrderError("bad_json", f"cannot read the JSON: {error}") from None
