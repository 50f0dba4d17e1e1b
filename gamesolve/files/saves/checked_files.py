"""Files in blocks, each followed by its checksum, so that any part can be read and trusted alone."""

import os
import re
from threading import Lock
from typing import Final
from zlib import crc32

from cachetools import LRUCache

from gamesolve.atomic import write_whole
from gamesolve.errors import InputError

BLOCK: Final = 32_768
_CHECK = 4


class DamagedSave(InputError):
    """A file of a save is not as it was written. `what` is a predicate, such as "is missing"."""

    def __init__(self, path: str, what: str) -> None:
        super().__init__(
            f"The save is damaged: {path} {what}. Restore it, or solve again with --save and --replace."
        )
        self._parts = path, what

    def __reduce__(self) -> tuple[object, ...]:
        return DamagedSave, self._parts


class CheckedFiles:
    """The files of one data folder. A size is always that of the contents, without the checksums."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._recent: LRUCache[tuple[str, int], bytes] = LRUCache(512)
        self._lock = Lock()

    def __reduce__(self) -> tuple[object, ...]:
        return CheckedFiles, (self.folder,)

    def write(self, name: str, contents: bytes | memoryview) -> None:
        """Write a file whole, or not at all."""
        blocks = enumerate(contents[start : start + BLOCK] for start in range(0, len(contents), BLOCK))
        write_whole(
            self.path(name),
            (piece for number, block in blocks for piece in (block, self._checksum(name, number, block))),
            durable=True,
        )

    def read(self, name: str, start: int, stop: int) -> bytes:
        """Part of a file's contents. Only the blocks that hold it are read and checked."""
        first, count = start // BLOCK, -(-stop // BLOCK) - start // BLOCK
        if count == 1:
            with self._lock:
                if (name, first) not in self._recent:
                    self._recent[name, first] = self._blocks(name, first, 1)
                contents = self._recent[name, first]
        else:
            contents = self._blocks(name, first, count)
        if len(contents) < stop - first * BLOCK:
            raise DamagedSave(self.path(name), "is truncated")
        return contents[start - first * BLOCK : stop - first * BLOCK]

    def check_size(self, name: str, size: int) -> None:
        """Raise `DamagedSave` unless the file is there, and of the right length."""
        path, expected = self.path(name), size + _CHECK * -(-size // BLOCK)
        if not os.path.isfile(path):
            raise DamagedSave(path, "is missing")
        if (found := os.path.getsize(path)) != expected:
            change = "is truncated" if found < expected else "was altered"
            raise DamagedSave(path, f"{change}: it has {found:,} bytes, not {expected:,}")

    def path(self, name: str) -> str:
        """Where a file is. A name that would lead out of the folder is refused."""
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise DamagedSave(self.folder, f"is said to hold a file called {name!r}")
        return os.path.join(self.folder, name)

    def _blocks(self, name: str, first: int, count: int) -> bytes:
        path = self.path(name)
        try:
            with open(path, "rb") as file:
                file.seek(first * (BLOCK + _CHECK))
                stored = memoryview(file.read(count * (BLOCK + _CHECK)))
        except OSError as error:
            raise DamagedSave(path, f"cannot be read ({error.strerror})") from error
        blocks = [stored[start : start + BLOCK + _CHECK] for start in range(0, len(stored), BLOCK + _CHECK)]
        for number, block in enumerate(blocks, first):
            if block[-_CHECK:] != self._checksum(name, number, block[:-_CHECK]):
                raise DamagedSave(path, f"was altered: block {number} does not match its checksum")
        return b"".join(block[:-_CHECK] for block in blocks)

    def _checksum(self, name: str, number: int, block: bytes | memoryview) -> bytes:
        # The place is part of it, so that a sound block from elsewhere does not pass.
        place = f"{os.path.basename(self.folder)}/{name}/{number}".encode()
        return crc32(block, crc32(place)).to_bytes(_CHECK, "little")
