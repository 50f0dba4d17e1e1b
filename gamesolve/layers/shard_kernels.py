"""The loops over one shard. They know no game, so they are compiled once for all."""

from gamesolve.kernels import Ints, Kernel
from gamesolve.layers.layer import SLICE_BITS


@Kernel
def partition(keys: Ints, groups: Ints, starts: Ints, places: Ints, ordered: Ints) -> None:
    """A counting sort by group, then by slice. `groups` is empty if there is only one."""
    for row in range(len(keys)):
        bucket = (keys[row, 0] >> (64 - SLICE_BITS)) + (1 << (SLICE_BITS - 1))
        if len(groups):
            bucket += groups[row] << SLICE_BITS
        places[row] = bucket
        starts[bucket] += 1
    for bucket in range(1, len(starts)):
        starts[bucket] += starts[bucket - 1]
    for row in range(len(keys)):
        place = starts[places[row]] - 1
        starts[places[row]] = place
        places[row] = place
        ordered[place, 0] = keys[row, 0]
        for word in range(1, keys.shape[1]):
            ordered[place, word] = keys[row, word]


@Kernel
def drop_repeats(keys: Ints, width: int) -> int:
    """Move the rows that differ in their first `width` words to the front. They come sorted by word 0."""
    kept = 1
    if keys.shape[1] == 1:
        previous = keys[0, 0]
        for row in range(1, len(keys)):
            key = keys[row, 0]
            keys[kept, 0] = key
            kept += key != previous
            previous = key
        return kept
    for row in range(1, len(keys)):
        other, same = kept - 1, False
        while not same and other >= 0 and keys[other, 0] == keys[row, 0]:
            same = True
            for word in range(1, width):
                same &= keys[other, word] == keys[row, word]
            other -= 1
        if not same:
            for word in range(keys.shape[1]):
                keys[kept, word] = keys[row, word]
            kept += 1
    return kept


@Kernel
def look_up(keys: Ints, scores: Ints, wanted: Ints, shift: int, directory: Ints, found: Ints) -> int:
    """Fill `found` with the score of each wanted key. The first row that is missing, or else -1.

    `directory`, a power of 2 long and full of the last row, gets the first row for each range of hashes.
    """
    mask, last = len(directory) - 1, len(keys) - 1
    for row in range(last, -1, -1):
        directory[(keys[row, 0] >> shift) & mask] = row
    for query in range(len(wanted)):
        key = wanted[query, 0]
        row = directory[(key >> shift) & mask]
        # A step without a branch settles nearly every collision, and a mispredicted branch costs more.
        row = min(row + (keys[row, 0] != key), last)
        while True:
            same = keys[row, 0] == key
            for word in range(1, keys.shape[1]):
                same &= keys[row, word] == wanted[query, word]
            if same:
                break
            if row == last or keys[row, 0] > key:
                return query
            row += 1
        found[query] = scores[row]
    return -1


@Kernel
def back_up(
    sides: Ints, first_edge: Ints, places: Ints, found: Ints, flip: int, shift: int, scores: Ints
) -> None:
    """Minimax from the children's scores. `sides` is 1 or -1 for the mover, or a finished row's level."""
    mask = (1 << shift) - 1
    for row in range(len(scores)):
        side, best, chosen = sides[row], -(2**62), 0
        for edge in range(first_edge[row], first_edge[row + 1]):
            score = found[places[edge]]
            gain = side * flip * (score >> shift)
            merit = (gain << (shift + 1)) + (score & mask) * ((gain < 0) - (gain > 0))
            chosen = score if merit > best else chosen
            best = max(best, merit)
        if first_edge[row] == first_edge[row + 1]:
            scores[row] = side << shift
        else:
            scores[row] = ((flip * (chosen >> shift)) << shift) + (chosen & mask) + 1


@Kernel
def back_up_grundy(
    first_edge: Ints, places: Ints, found: Ints, shift: int, seen_by: Ints, scores: Ints
) -> None:
    """The least value that no child has, with the quickest win or the slowest loss."""
    mask = (1 << shift) - 1
    for row in range(len(scores)):
        quickest, slowest = mask, -1
        for edge in range(first_edge[row], first_edge[row + 1]):
            score = found[places[edge]]
            seen_by[score >> shift] = row
            quickest, slowest = min(quickest, score), max(slowest, score & mask)
        value = 0
        while seen_by[value] == row:
            value += 1
        scores[row] = (value << shift) + (quickest if value else slowest) + 1
