"""Named arrays, in memory while they fit a budget, and in files beyond it."""

import errno
import os
import shutil
from contextlib import suppress
from math import prod
from threading import Lock
from typing import NamedTuple, Protocol

import numpy as np

from gamesolve.arrays import Ints
from gamesolve.atomic import write_whole

_LEFT_FREE = 200_000_000


class Block(NamedTuple):
    """The handle of a stored array."""

    name: str
    dtype: str
    shape: tuple[int, ...]

    @property
    def row_bytes(self) -> int:
        return np.dtype(self.dtype).itemsize * prod(self.shape[1:])


class BlockRows(NamedTuple):
    """Some rows of a stored array."""

    block: Block
    start: int
    stop: int


class Files(Protocol):
    def write(self, block: Block, array: Ints, /) -> None: ...
    def read(self, piece: BlockRows, /) -> Ints: ...
    def remove(self, block: Block, /) -> None: ...


class ScratchFiles:
    """Raw arrays in a folder that the solve owns. Each appears whole, so a task can safely run twice."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def write(self, block: Block, array: Ints) -> None:
        if shutil.disk_usage(self.folder).free < array.nbytes + _LEFT_FREE:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), self.folder)
        write_whole(os.path.join(self.folder, block.name), [array.data])

    def read(self, piece: BlockRows) -> Ints:
        block = piece.block
        array = np.empty((piece.stop - piece.start, *block.shape[1:]), block.dtype)
        with open(os.path.join(self.folder, block.name), "rb") as file:
            file.seek(piece.start * block.row_bytes)
            if array.size and file.readinto(array.data) != array.nbytes:
                raise OSError(errno.EIO, "A scratch file was cut short", file.name)
        return array

    def remove(self, block: Block) -> None:
        with suppress(FileNotFoundError):
            os.remove(os.path.join(self.folder, block.name))


class Store:
    """The oldest arrays leave memory first. `durable` writes each to its file at once."""

    def __init__(self, files: Files, budget: int, *, durable: bool = False) -> None:
        self.files, self.budget, self._durable = files, budget, durable
        self._held: dict[Block, Ints] = {}
        self._leaving: dict[Block, Ints] = {}
        self._bytes = 0
        self._lock = Lock()

    def __reduce__(self) -> tuple[object, ...]:
        # Another process sees only the files.
        return Store, (self.files, 0)

    def put(self, name: str, array: Ints) -> Block:
        block = Block(name, array.dtype.str, array.shape)
        if self._durable:
            self.files.write(block, array)
        evicted = []
        with self._lock:
            self._release(block)
            self._held[block] = array
            self._bytes += array.nbytes
            while self._held and self._bytes >= self.budget:
                oldest = next(iter(self._held))
                self._leaving[oldest] = self._held[oldest]
                evicted.append((oldest, self._release(oldest)))
        for oldest, rows in evicted:
            if not self._durable:
                self.files.write(oldest, rows)
            self._leaving.pop(oldest, None)
        return block

    def get(self, block: Block) -> Ints:
        return self.rows(BlockRows(block, 0, block.shape[0]))

    def rows(self, piece: BlockRows) -> Ints:
        # An array moves from held, to leaving, to its file, and is always in at least one.
        array = self._held.get(piece.block)
        if array is None:
            array = self._leaving.get(piece.block)
        return self.files.read(piece) if array is None else array[piece.start : piece.stop]

    def joined(self, pieces: list[BlockRows]) -> Ints:
        """Pieces of one type, end to end, in an array that the caller may change."""
        block, row = pieces[0].block, 0
        whole = np.empty((sum(piece.stop - piece.start for piece in pieces), *block.shape[1:]), block.dtype)
        # One at a time, so that what is read from a file is copied while it is in the processor's cache.
        for piece in pieces:
            if piece.stop > piece.start:
                whole[row : (row := row + piece.stop - piece.start)] = self.rows(piece)
        return whole

    def drop(self, block: Block) -> None:
        with self._lock:
            was_held = self._release(block) is not None
        if not was_held:
            self.files.remove(block)

    def _release(self, block: Block) -> Ints | None:
        array = self._held.pop(block, None)
        self._bytes -= 0 if array is None else array.nbytes
        return array
