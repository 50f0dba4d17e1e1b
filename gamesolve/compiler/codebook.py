"""What Python has said of the endings, rewards and distributions that machine code has met."""

from collections.abc import Sequence

import numpy as np


class Codebook:
    """A hash table in one array: the mask, the slots, and then entries, each a length, words and an answer.

    Each thread has its own, since machine code reads it without a lock.
    """

    def __init__(self) -> None:
        self._entries: list[tuple[int, list[int]]] = []
        self._lay_out(64, 1024)

    def add(self, code: int, words: Sequence[int], answer: Sequence[int]) -> None:
        """`code` is the hash that machine code gave the words."""
        self._entries.append((code, entry := [len(words), *words, *answer]))
        if 2 * len(self._entries) > self._slots or self._top + len(entry) > len(self.array):
            self._lay_out(1 << (4 * len(self._entries)).bit_length(), 2 * (self._top + len(entry)))
        else:
            self._place(code, entry)

    def _lay_out(self, slots: int, room: int) -> None:
        self.array, self._slots, self._top = np.zeros(1 + slots + room, np.int64), slots, 1 + slots
        self.array[0] = slots - 1
        for code, entry in self._entries:
            self._place(code, entry)

    def _place(self, slot: int, entry: list[int]) -> None:
        while self.array[1 + slot % self._slots]:
            slot += 1
        self.array[1 + slot % self._slots] = self._top
        self.array[self._top : self._top + len(entry)] = entry
        self._top += len(entry)
