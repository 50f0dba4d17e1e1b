"""Writing a file that the user asked for."""

import os
from collections.abc import Iterable

from gamesolve.atomic import write_whole
from gamesolve.errors import InputError, disk_error
from gamesolve.opened_files import was_read

_ANSWER_FORMS = {"": "text", ".txt": "text", ".md": "markdown", ".tex": "latex", ".json": "json"}


def answer_form(path: str | os.PathLike[str]) -> str:
    """How an answer is written to a file of this name."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in _ANSWER_FORMS:
        raise InputError(f"An answer cannot be written as {suffix}. Name a .txt, .md, .tex or .json file.")
    return _ANSWER_FORMS[suffix]


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that is hopeless, or that the work under way has read."""
    name, folder = os.fspath(path), os.path.dirname(os.path.realpath(path))
    if os.path.isdir(name):
        raise InputError(f"Cannot write {name}: it is a folder. Name a file.")
    if not os.path.isdir(folder):
        raise InputError(f"Cannot write {name}: there is no folder {os.path.dirname(name)}. Create it first.")
    if not os.access(name if os.path.exists(name) else folder, os.W_OK):
        raise InputError(f"Cannot write {name}: permission denied. Choose another place.")
    if was_read(name):
        raise InputError(f"Cannot write {name}: it is also an input, which would be lost. Name another file.")


def write_file(path: str | os.PathLike[str], content: str | bytes | Iterable[str]) -> None:
    """Write UTF-8 text or bytes. If that fails, an earlier file of the same name is left as it was."""
    check_writable(path)
    pieces: Iterable[str | bytes] = [content] if isinstance(content, str | bytes) else content
    data = (piece.encode(errors="backslashreplace") if isinstance(piece, str) else piece for piece in pieces)
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must be written to, not replaced.
            with open(path, "wb") as device:
                device.writelines(data)
        else:
            write_whole(os.path.realpath(path), data)
    except OSError as error:
        raise disk_error(error, f"write {os.fspath(path)}", "Choose another place.") from error
