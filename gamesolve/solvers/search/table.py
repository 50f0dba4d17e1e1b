"""The compiled search's transposition table. It holds every bit of each key, so a hit is never false.

A bucket has four slots: first the head word of each, then the second word of each, and so on. A head has the
low 54 bits of word 0 of the key, whose other 10 follow from the bucket's place; then the seat; the logarithm
of the effort, by which the slot to replace is chosen; and 4 bits for bounds that are only signs. The rest of
the key follows, and then any larger bounds.

Threads share the table. A slot of one word is read and written whole. To use a longer one, a thread swaps its
head for `_BUSY`. Another that finds it so does not wait, but goes without.
"""

from typing import Final, NamedTuple

import numpy as np

from gamesolve.arrays import Ints
from gamesolve.compiler.kernels import Kernel
from gamesolve.compiler.library.primitives import prefetch, shared_item, shift_right, swap_item
from gamesolve.solvers.search.alpha_beta import INFINITY, NO_TOTAL, STEP, Question

_SLOTS: Final = 4
_IMPLIED_BITS, _SEAT_BIT, _EFFORT_BIT = 10, 9, 4
_EFFORT, _BUSY = 31 << _EFFORT_BIT, 1
"""A head with no effort holds nothing."""
_SIGNS, _HALVES, _WHOLE, _WITH_TOTAL = range(4)
"""The forms of the bounds. Each is the number of words that it takes."""
_HALF = 2**31 - 1
_FIRST_BUCKET_BITS, _MOST_BUCKETS, _LINE_WORDS = 16, 2**31 - 1, 8


class TranspositionTable(NamedTuple):
    """`words` has room for more buckets than are in use, and the system lends a page only when it is used."""

    words: Ints
    buckets: int
    """A multiple of 2 to the power of `_IMPLIED_BITS`."""
    key_words: int
    by_seat: int
    form: int


def new_table(memory: int, key_words: int, by_seat: bool, question: Question) -> TranspositionTable:
    if question.cap == STEP and not question.counts_plies:
        form = _SIGNS
    else:
        form = _WITH_TOTAL if question.has_rewards else _HALVES if question.cap < _HALF else _WHOLE
    bucket_words, fewest = _SLOTS * (key_words + form), 1 << _IMPLIED_BITS
    most = min(memory // (8 * bucket_words), _MOST_BUCKETS)
    doublings = max(0, most.bit_length() - _FIRST_BUCKET_BITS)
    buckets = max(fewest, (most >> doublings) // fewest * fewest)
    words = np.zeros((buckets << doublings) * bucket_words + _LINE_WORDS, np.int64)
    return TranspositionTable(
        words[-words.ctypes.data // 8 % _LINE_WORDS :], buckets, key_words, by_seat, form
    )


def grown(table: TranspositionTable, visits: int) -> TranspositionTable:
    """With room for so many visits, as far as memory allows. No thread may be using the table."""
    while visits > _SLOTS * table.buckets and 2 * table.buckets * _size(table) <= len(table.words):
        _spread.compiled(table)
        table = table._replace(buckets=2 * table.buckets)
    return table


@Kernel
def _spread(table: TranspositionTable) -> None:
    """Split each bucket in two, in place: from the last down, so that none is written before it is read."""
    words, size = table.words, _size(table)
    for bucket in range(table.buckets - 1, -1, -1):
        implied = bucket // (table.buckets >> _IMPLIED_BITS) << (64 - _IMPLIED_BITS)
        for slot in range(_SLOTS):
            key = implied | shift_right(words[bucket * size + slot], _IMPLIED_BITS)
            half = _bucket_of(key, 2 * table.buckets) & 1
            for place in range(slot, size, _SLOTS):
                word = words[bucket * size + place]
                words[(2 * bucket + half) * size + place] = word
                words[(2 * bucket + 1 - half) * size + place] = 0


def _size(table: TranspositionTable) -> int:
    return _SLOTS * (table.key_words + table.form)


def _bucket_of(key: int, buckets: int) -> int:
    return int(shift_right(key, 33) * buckets >> 31)


def _start(table: TranspositionTable, keys: Ints, node: int) -> int:
    return _bucket_of(keys[node, 0], table.buckets) * _size(table)


def _tag(table: TranspositionTable, keys: Ints, node: int) -> int:
    """The part of a head that is key."""
    return int(
        keys[node, 0] << _IMPLIED_BITS | (keys[node, table.key_words] if table.by_seat else 0) << _SEAT_BIT
    )


def _agrees(head: int, tag: int) -> bool:
    return (head ^ tag) >> _SEAT_BIT == 0 and head & _EFFORT != 0


def _holds(table: TranspositionTable, slot: int, head: int, keys: Ints, node: int) -> bool:
    found = _agrees(head, _tag(table, keys, node))
    for word in range(1, table.key_words):
        found &= table.words[slot + _SLOTS * word] == keys[node, word]
    return found


def _bounds(table: TranspositionTable, slot: int, head: int) -> tuple[int, int, int]:
    if table.form == _SIGNS:
        return ((head & 3) - 1) * STEP, ((head >> 2 & 3) - 1) * STEP, NO_TOTAL
    words, at = table.words, slot + _SLOTS * table.key_words
    if table.form == _HALVES:
        return words[at] << 32 >> 32, words[at] >> 32, NO_TOTAL
    return words[at], words[at + _SLOTS], words[at + 2 * _SLOTS] if table.form == _WITH_TOTAL else NO_TOTAL


def fetch_ahead(table: TranspositionTable, keys: Ints, node: int) -> None:
    prefetch(table.words, _start(table, keys, node))


def look_up(table: TranspositionTable, keys: Ints, node: int) -> tuple[int, int, int]:
    """A lower and an upper bound, and the total still to be paid."""
    words, start, tag = table.words, _start(table, keys, node), _tag(table, keys, node)
    bounds = -INFINITY, INFINITY, NO_TOTAL
    for slot in range(start, start + _SLOTS):
        if _agrees(head := shared_item(words, slot), tag):
            if _size(table) == _SLOTS:
                return _bounds(table, slot, head)
            if (head := swap_item(words, slot, _BUSY)) != _BUSY:
                if _holds(table, slot, head, keys, node):
                    bounds = _bounds(table, slot, head)
                swap_item(words, slot, head)
    return bounds


def store(
    table: TranspositionTable, keys: Ints, node: int, lower: int, upper: int, total: int, effort: int
) -> None:
    """Narrow the node's bounds; or put them in place of those in its bucket that cost least."""
    words, start, tag = table.words, _start(table, keys, node), _tag(table, keys, node)
    slot, least, head = start, _EFFORT + 1, 0
    for each in range(start, start + _SLOTS):
        other = shared_item(words, each)
        if (cost := -1 if _agrees(other, tag) else other & _EFFORT) < least:
            slot, least, head = each, cost, other
    if _size(table) > _SLOTS and (head := swap_item(words, slot, _BUSY)) == _BUSY:
        return
    spent = min(effort.bit_length() << _EFFORT_BIT, _EFFORT)
    if _holds(table, slot, head, keys, node):
        known_lower, known_upper, _ = _bounds(table, slot, head)
        lower, upper, spent = max(lower, known_lower), min(upper, known_upper), max(spent, head & _EFFORT)
    for word in range(1, table.key_words):
        words[slot + _SLOTS * word] = keys[node, word]
    head, at = tag | spent, slot + _SLOTS * table.key_words
    if table.form == _SIGNS:
        head |= (max(lower, -STEP) // STEP + 1) | (min(upper, STEP) // STEP + 1) << 2
    elif table.form == _HALVES:
        words[at] = min(upper, _HALF) << 32 | max(lower, -_HALF) & (2**32 - 1)
    else:
        words[at], words[at + _SLOTS] = lower, upper
        if table.form == _WITH_TOTAL:
            words[at + 2 * _SLOTS] = total
    swap_item(words, slot, head)
