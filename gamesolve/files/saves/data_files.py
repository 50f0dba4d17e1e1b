"""The files that a game's rules read, as a save records them."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from hashlib import file_digest
from typing import NotRequired, TypedDict

from gamesolve.errors import InputError
from gamesolve.opened_files import Watch, stamp_of

_OF_THE_SYSTEM = ("/proc/", "/sys/", "/dev/")


class DataFile(TypedDict):
    name: str
    """As the rules gave it."""
    from_game: str
    """Its path from the game's own folder, by which it is found if both have been moved."""
    sha256: str | None
    """None if the rules looked for it in vain."""
    may_be_scratch: NotRequired[bool]
    """If so, a change in it is only a reason to test the save."""


def files_read(watch: Watch, game: object, modules: Collection[str]) -> Iterator[DataFile]:
    """Those that the code of some modules has read, or may have."""
    for path, opened in sorted(watch.read.copy().items()):
        of_a_library = "-packages" in path and "-packages" not in _folder_of(game)
        # The stack of a thread does not show who gave it its work.
        if opened.readers.isdisjoint({*modules, "threading"}):
            continue
        if of_a_library or path.startswith(_OF_THE_SYSTEM):
            continue
        may_be_scratch = path in watch.written or opened.readers.isdisjoint(modules)
        if not may_be_scratch and stamp_of(path) != opened.stamp and os.path.isfile(path):
            raise InputError(f"{opened.name} changed while the rules were reading it. Run the command again.")
        from_game = path
        with suppress(ValueError):  # on another drive
            from_game = os.path.relpath(path, _folder_of(game)).replace(os.sep, "/")
        yield DataFile(
            name=opened.name,
            from_game=from_game,
            sha256=_contents_digest(path),
            may_be_scratch=may_be_scratch,
        )


def is_unchanged(file: DataFile, game: object) -> bool:
    """Whether the file that the rules would read now has the contents that it had."""
    places = [os.path.join(_folder_of(game), file["from_game"]), file["name"]]
    if not os.path.isabs(file["name"]):
        places.reverse()
    return _contents_digest(next(filter(os.path.isfile, places), file["name"])) == file["sha256"]


def _folder_of(game: object) -> str:
    source: str = getattr(sys.modules.get(type(game).__module__), "__file__", None) or ""
    return os.path.dirname(source) or "."


def _contents_digest(path: str) -> str | None:
    with suppress(OSError):
        # Reading a pipe or a device might never end.
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file_digest(file, "sha256").hexdigest()
    return None
