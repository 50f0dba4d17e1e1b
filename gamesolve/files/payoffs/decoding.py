"""From a path to bytes, and from bytes to text."""

import os
import re
import sys
from functools import cache
from typing import BinaryIO, Final
from unicodedata import normalize

from gamesolve.errors import InputError, LimitError

MOST_BYTES: Final = 600_000_000

_CODE_FENCE = re.compile(r"(?<![^\r\n])[ \t]*```\w*[ \t]*(?![^\r\n])")
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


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
    """The text of a file. `formats` are those to save it in, should it hold none."""
    from chardet import detect

    try:
        # The library names none for what has control characters, which are for the check below to judge.
        name = encoding or detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
        text = data.decode(name or "utf-8")
    except LookupError:
        raise InputError(f"There is no encoding {encoding!r}. Try one such as utf-8 or cp1251.") from None
    except UnicodeError:
        text = None
    # DOS ends a file with Ctrl-Z, and text that is copied from Markdown comes in a fence.
    if text is None or "\0" in (text := text.rstrip("\0\x1a").lstrip("\ufeff")):
        raise InputError(f"{source} is not {encoding or 'plain'} text. Save it as {formats}.")
    return normalize("NFC", _CODE_FENCE.sub("", text) if "```" in text else text)


def _read(file: BinaryIO, source: str) -> bytes:
    data = bytearray()
    while piece := file.read(1 << 22):
        data += piece
        check_byte_count(len(data), source)
    return bytes(data)


# A command may make its game more than once, and a pipe gives its bytes only once.
_read_once = cache(_read)
