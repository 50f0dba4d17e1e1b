"""Named arrays, in memory while they fit a budget, and in files beyond it."""

import ctypes
import errno
import os
import shutil
import sys
from contextlib import suppress
from math import prod
from threading import Lock
from typing import NamedTuple, Protocol

import numpy as np

from gamesolve.arrays import Ints
from gamesolve.atomic import write_whole
from gamesolve.graph.limits import machine_memory

_LEFT_FREE = 200_000_000
_MODEST_BUDGET = 5_000_000_000
_TRIMS_PER_BUDGET, _FEWEST_BYTES_BETWEEN_TRIMS = 8, 30_000_000


def default_budget() -> int:
    """Half of a small machine, and a quarter of a large one, where the rest is the cache of what spills."""
    return max(min(machine_memory() // 2, _MODEST_BUDGET), machine_memory() // 4)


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
        self._bytes = self._bytes_since_trim = 0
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
            trim = self._is_due_for_trim(array.nbytes)
        for oldest, rows in evicted:
            if not self._durable:
                self.files.write(oldest, rows)
            self._leaving.pop(oldest, None)
        if trim:
            _trim_heap()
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
        """The pieces end to end, in an array that the caller may change."""
        dtype, row = np.result_type(*{piece.block.dtype for piece in pieces}), 0
        whole = np.empty(
            (sum(piece.stop - piece.start for piece in pieces), *pieces[0].block.shape[1:]), dtype
        )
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

    def _is_due_for_trim(self, added: int) -> bool:
        """Memory that is given back is slow to use again, so a store with room to spare does not trim."""
        if self._bytes > self.budget // 2:
            self._bytes_since_trim += added
        if due := self._bytes_since_trim > max(self.budget // _TRIMS_PER_BUDGET, _FEWEST_BYTES_BETWEEN_TRIMS):
            self._bytes_since_trim = 0
        return due

    def _release(self, block: Block) -> Ints | None:
        array = self._held.pop(block, None)
        self._bytes -= 0 if array is None else array.nbytes
        return array


def _trim_heap() -> None:
    """glibc keeps the holes that freed arrays leave between others, and they can come to half the budget."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))
