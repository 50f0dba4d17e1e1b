"""Growing a list, and the arena that cached results are kept in."""

from gamesolve.compiler.library.models import outlined
from gamesolve.compiler.library.primitives import allocate, copy_words, peek, poke, register, set_register
from gamesolve.compiler.library.registers import DATA, KEPT_LIMIT, KEPT_TOP, LIMIT, ROOM, SWAPPED, TOP


@outlined
def grow_list(header: int, used: int, needed: int) -> None:
    data = allocate(2 * needed)
    copy_words(data, peek(header, DATA), used)
    poke(header, DATA, data)
    poke(header, ROOM, 2 * needed)


def zeros(words: int) -> int:
    start = allocate(words)
    for place in range(words):
        poke(start, place, 0)
    return start


def swap_arenas() -> None:
    for own, kept in ((TOP, KEPT_TOP), (LIMIT, KEPT_LIMIT)):
        word = register(own)
        set_register(own, register(kept))
        set_register(kept, word)
    set_register(SWAPPED, register(SWAPPED) ^ 1)
