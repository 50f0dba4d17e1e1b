"""From a path to bytes, and from bytes to text, however they were saved."""

import codecs
import os
import re
import sys
from functools import cache
from typing import BinaryIO, Final
from unicodedata import normalize

from gamesolve.errors import InputError, LimitError

MOST_BYTES: Final = 600_000_000

_CODE_FENCE = re.compile(r"(?<![^\r\n])[ \t]*```\w*[ \t]*(?![^\r\n])")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(path: str, source: str) -> bytes:
    """A file's bytes, or for `-` those of the standard input."""
    try:
        if path == "-":
            return _read_once(sys.stdin.buffer, source)
        check_byte_count(os.path.getsize(path), source)
        with open(path, "rb") as file:
            return _read(file, source)
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}. Check the path.") from error


def check_byte_count(count: int, source: str) -> None:
    """Raise `LimitError` for a file that is too large."""
    if count > MOST_BYTES:
        raise LimitError(
            f"{source} holds more than {MOST_BYTES // 10**6} MB, which is the limit. "
            "Leave out or merge some moves."
        )


def decoded(data: bytes, source: str, encoding: str | None, formats: str) -> str:
    """The text, in the encoding that is given or else the likeliest. `formats` are those that would do."""
    try:
        text = data.decode(encoding) if encoding else _guessed(data)
    except LookupError:
        raise InputError(f"There is no encoding {encoding!r}. Try one such as utf-8 or cp1251.") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text.rstrip("\0") or text == "\0":
        raise InputError(f"{source} is not {encoding or 'plain'} text. Save it as {formats}.")
    # DOS ends a file with Ctrl-Z, and text that is copied from Markdown comes in a fence.
    text = text.rstrip("\0\x1a").lstrip("\ufeff")
    return normalize("NFC", _CODE_FENCE.sub("", text) if "```" in text else text)


def _guessed(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    even, odd = data[:4000:2].count(0), data[1:4000:2].count(0)
    if max(even, odd) > len(data[:4000]) // 8:
        return data.decode("utf-16-le" if odd > even else "utf-16-be")
    for encoding in ("utf-8", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")


def _read(file: BinaryIO, source: str) -> bytes:
    data = bytearray()
    while piece := file.read(1 << 22):
        data += piece
        check_byte_count(len(data), source)
    return bytes(data)


# A command may make its game more than once, and a pipe gives its bytes only once.
_read_once = cache(_read)
