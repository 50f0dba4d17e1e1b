"""The loops over one shard. They know no game, so they are compiled once for all.

Rows arrive in pieces, which lie end to end: each is ordered by slice, and runs from its cursor to its end.
They are taken a slice at a time, so that the tables stay in the processor's cache.
"""

from collections.abc import Iterator

from gamesolve.arrays import Ints
from gamesolve.backups.grundy import mex
from gamesolve.backups.minimax import minimax
from gamesolve.compiler.kernels import Kernel
from gamesolve.solvers.layers.layer import SLICE_BITS

_SLICE_SHIFT = 64 - SLICE_BITS
_NO_SLICE = 1 << SLICE_BITS


@Kernel
def partition(keys: Ints, groups: Ints, starts: Ints, places: Ints, ordered: Ints) -> None:
    """A counting sort by group, then by slice. `groups` is empty if there is only one."""
    for row in range(len(keys)):
        bucket = (keys[row, 0] >> _SLICE_SHIFT) + _NO_SLICE // 2
        if len(groups):
            bucket += groups[row] << SLICE_BITS
        places[row] = bucket
        starts[bucket] += 1
    for bucket in range(1, len(starts)):
        starts[bucket] += starts[bucket - 1]
    for row in range(len(keys)):
        starts[places[row]] -= 1
        place = starts[places[row]]
        places[row] = place
        ordered[place, 0] = keys[row, 0]
        for word in range(1, keys.shape[1]):
            ordered[place, word] = keys[row, word]


@Kernel
def sorted_distinct(
    rows: Ints, cursors: Ints, ends: Ints, width: int, bits: int, table: Ints, keys: Ints
) -> int:
    """Put the rows that differ in their first `width` words into `keys`, sorted by hash. Gives their count.

    Of equal rows, the one in the latest piece is kept.
    `table` is zeros, with room for 2^bits and all the rows. Probing it in order of hash nearly sorts them.
    """
    shift, mask, count = _SLICE_SHIFT - bits, (1 << bits) - 1, 0
    while True:
        current = _NO_SLICE
        for piece in range(len(ends)):
            if cursors[piece] < ends[piece]:
                current = min(current, rows[cursors[piece], 0] >> _SLICE_SHIFT)
        if current == _NO_SLICE:
            return count
        top = mask
        for piece in range(len(ends)):
            row, end = cursors[piece], ends[piece]
            while row < end and rows[row, 0] >> _SLICE_SHIFT == current:
                key = rows[row, 0]
                slot = (key >> shift) & mask
                while True:
                    # An empty slot compares the row with itself, to save an unpredictable branch.
                    held = table[slot]
                    other = held - 1 if held else row
                    same = rows[other, 0] == key
                    for word in range(1, width):
                        same &= rows[other, word] == rows[row, word]
                    if same:
                        break
                    slot += 1
                    top = max(top, slot)
                row += 1
                table[slot] = row
            cursors[piece] = row
        found = 0
        for slot in range(top + 1):
            held = table[slot]
            table[slot] = 0
            table[found] = held
            found += held != 0
        for slot in range(found):
            row, place = table[slot] - 1, count
            table[slot] = 0
            while place and keys[place - 1, 0] > rows[row, 0]:
                for word in range(keys.shape[1]):
                    keys[place, word] = keys[place - 1, word]
                place -= 1
            keys[place, 0] = rows[row, 0]
            for word in range(1, keys.shape[1]):
                keys[place, word] = rows[row, word]
            count += 1


@Kernel
def look_up(
    keys: Ints, scores: Ints, wanted: Ints, cursors: Ints, ends: Ints, bits: int, directory: Ints, found: Ints
) -> int:
    """Fill `found` with the score of each wanted key. Gives a row that is missing, or else -1.

    `directory` is 2^bits zeros. For the slice at hand, it gets the first row of each range of hashes.
    """
    shift, mask, first, last = _SLICE_SHIFT - bits, (1 << bits) - 1, 0, len(keys) - 1
    while first <= last:
        current = keys[first, 0] >> _SLICE_SHIFT
        stop, beyond = first + 1, last + 1
        while stop < beyond:
            middle = (stop + beyond) >> 1
            stop, beyond = (
                (middle + 1, beyond) if keys[middle, 0] >> _SLICE_SHIFT == current else (stop, middle)
            )
        for row in range(stop - 1, first - 1, -1):
            directory[(keys[row, 0] >> shift) & mask] = row
        first = stop
        for piece in range(len(ends)):
            query, end = cursors[piece], ends[piece]
            while query < end and wanted[query, 0] >> _SLICE_SHIFT == current:
                key = wanted[query, 0]
                row = directory[(key >> shift) & mask]
                # A step without a branch settles nearly every collision.
                row = min(row + (keys[row, 0] != key), last)
                while True:
                    same = keys[row, 0] == key
                    for word in range(1, keys.shape[1]):
                        same &= keys[row, word] == wanted[query, word]
                    if same:
                        break
                    if row == last:
                        return int(query)
                    row += 1
                found[query] = scores[row]
                query += 1
            cursors[piece] = query
    for piece in range(len(ends)):
        if cursors[piece] < ends[piece]:
            return int(cursors[piece])
    return -1


@Kernel
def back_up(
    sides: Ints,
    first_edge: Ints,
    places: Ints,
    found: Ints,
    flip: int,
    shift: int,
    quickest_tie: bool,
    scores: Ints,
) -> None:
    """Minimax from the children's scores. `sides` is 1 or -1 for the mover, or a finished row's level."""
    mask = (1 << shift) - 1

    def moves(row: int, sign: int) -> Iterator[tuple[int, int]]:
        for edge in range(first_edge[row], first_edge[row + 1]):
            score = found[places[edge]]
            yield sign * (score >> shift), score & mask

    for row in range(len(scores)):
        side = sides[row]
        if first_edge[row] == first_edge[row + 1]:
            scores[row] = side << shift
        else:
            gain, plies = minimax(moves(row, side * flip), quickest_tie)
            scores[row] = ((side * gain) << shift) + min(plies, mask)


@Kernel
def back_up_points(
    sides: Ints,
    first_edge: Ints,
    places: Ints,
    found: Ints,
    gains: Ints,
    shares: Ints,
    flip: int,
    shift: int,
    total_bits: int,
    scores: Ints,
) -> bool:
    """`back_up` with rewards: an edge `gains` seat 0 a lead, and `shares` out a total.

    False if the total that is still to be shared depends on the move. A row stays "endless" while a child is.
    """
    mask, total_mask = (1 << shift) - 1, (1 << total_bits) - 1
    total, is_known, is_constant = -1, True, True

    def moves(row: int, side: int) -> Iterator[tuple[int, int]]:
        nonlocal total, is_known, is_constant
        for edge in range(first_edge[row], first_edge[row + 1]):
            score = found[places[edge]]
            if score & mask == mask:
                is_known = False
                continue
            own_total = ((score >> shift) & total_mask) + shares[edge]
            is_constant &= total < 0 or own_total == total
            total = own_total
            yield side * (flip * (score >> (shift + total_bits)) + gains[edge]), score & mask

    for row in range(len(scores)):
        side, total, is_known = sides[row], -1, True
        if first_edge[row] == first_edge[row + 1]:
            scores[row] = side << shift
        else:
            gain, plies = minimax(moves(row, side))
            scores[row] = (((((side * gain) << total_bits) + total) << shift) + plies) if is_known else mask
    return is_constant


@Kernel
def back_up_grundy(
    first_edge: Ints, places: Ints, found: Ints, shift: int, seen_by: Ints, scores: Ints
) -> None:
    """The least value that no child has, with the quickest win or the slowest loss."""
    mask = (1 << shift) - 1
    quickest, slowest = mask, -1

    def values(row: int) -> Iterator[int]:
        nonlocal quickest, slowest
        for edge in range(first_edge[row], first_edge[row + 1]):
            score = found[places[edge]]
            quickest, slowest = min(quickest, score), max(slowest, score & mask)
            yield score >> shift

    for row in range(len(scores)):
        quickest, slowest = mask, -1
        value = mex(values(row), row, seen_by)
        scores[row] = (value << shift) + min((quickest if value else slowest) + 1, mask)
