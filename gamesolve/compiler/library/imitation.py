"""A test of the running Python against the library's imitation of its hashes and of the order of its sets."""

from functools import cache
from typing import Final

from gamesolve.compiler.library.primitives import unsupported

IMITATED_DIGEST: Final = 1906967839
"""What `trial` gives as machine code. A test holds it to that."""

_MODULUS = 2**31 - 1


def require_imitated_python() -> None:
    if not python_is_as_imitated():
        unsupported("this Python hashes values, or orders sets, in a new way", "Use lists and tuples.")


@cache
def python_is_as_imitated() -> bool:
    return trial() == IMITATED_DIGEST


def trial() -> int:
    """A digest of the order of many sets, which grow, shrink and combine in every modelled way."""
    digest, members = 1, {(0, -1)}
    for step in range(400):
        others = {((digest >> shift) % 13 - 2, step % 3) for shift in range(digest % 23)}
        members = _changed(members, others, digest // 23 % 14)
        for first, second in members:
            digest = (digest * 48271 + 3 * first + second) % _MODULUS
        digest = (digest * 48271 + hash((frozenset(members), -digest << 31)) % _MODULUS) % _MODULUS
    return digest


def _changed(members: set[tuple[int, int]], others: set[tuple[int, int]], way: int) -> set[tuple[int, int]]:
    match way:
        case 0:
            return members | others
        case 1:
            return others & members if len(members) > 20 else others
        case 2:
            return members - others
        case 3:
            return members ^ others
        case 4:
            return set(dict.fromkeys([*others, *members]))
        case 5:
            return members.copy()
        case 6:
            members -= others
        case 7:
            members ^= others
        case 8:
            members.intersection_update([*others, *members][::2])
        case 9:
            members.difference_update(list(members)[3:])
        case 10:
            for _ in range(len(members) // 3):
                members.pop()
        case 11:
            members.update(list(others))
        case _:
            members |= others
    return members
