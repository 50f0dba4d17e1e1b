"""The JSON files of a save, each with a format version and a checksum."""

import json
import os
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, Final

from gamesolve.atomic import sync_folder, write_whole
from gamesolve.errors import InputError
from gamesolve.files.saves.checked_files import DamagedSave

FORMAT: Final = "gamesolve-save"
VERSION: Final = 2
"""The version that is written. Every earlier one is read too."""
MANIFEST: Final = "gamesolve.json"
DATA_FOLDER: Final = r"data-[0-9a-f]{16}"


def digest(content: object) -> str:
    """The SHA-256 of a JSON value, however it is laid out."""
    return sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def write_document(path: str, content: Mapping[str, object]) -> None:
    """After a crash at any moment, the file is either as it was or as it should be."""
    document = {"format": FORMAT, "version": VERSION, "sha256": digest(content), "content": content}
    write_whole(path, [f"{json.dumps(document)}\n".encode("ascii")], durable=True)
    sync_folder(os.path.dirname(path))


def read_document(path: str) -> dict[str, Any]:
    """The content that `write_document` wrote, or an `InputError` that says what is wrong with the file."""
    try:
        with open(path, "rb") as file:
            document = json.loads(file.read())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise DamagedSave(path, "is truncated or altered, and is no longer JSON") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path} was not written by gamesolve. Name another folder.")
    if (version := document.get("version")) not in range(1, VERSION + 1):
        raise InputError(
            f"{path} has format version {version!r}, and this gamesolve reads versions 1 to {VERSION}. "
            "Upgrade gamesolve."
        )
    content = document.get("content")
    if not isinstance(content, dict) or digest(content) != document.get("sha256"):
        raise DamagedSave(path, "was altered: it does not match its checksum")
    return content
