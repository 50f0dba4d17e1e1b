"""Constants in the form that the library keeps them in, and what must be asked of CPython for that."""

import ctypes
from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from types import MappingProxyType
from typing import Any, Final

from gamesolve.compiler.library.annotations import Members
from gamesolve.compiler.library.imitation import python_is_as_imitated
from gamesolve.compiler.records import assembled, record_fields
from gamesolve.compiler.refusal import Cause, NotCompilable

SCANNED: Final = 8
"""A dict with no more keys than this is searched from end to end, and has no index."""
SPREAD: Final = 0x9E3779B97F4A7C15 - 2**64
"""An index is probed from bit 32 up of a hash times this."""


class Varying(list[int]):
    """Numbers that differ from run to run, and so must not be written into code that is kept."""


def model_parts(value: Any) -> Sequence[object] | None:
    """The parts of the record that the library holds such a value as; None if it has no such model."""
    cls = type(value)
    if cls is range:
        return value.start, value.stop, value.step
    if cls is Fraction:
        return value.numerator, value.denominator
    if cls in (dict, Counter, defaultdict, MappingProxyType):
        lists = list(value), list(value.values()), _index(list(value))
        return (*lists, value.default_factory) if cls is defaultdict else lists
    is_array = cls.__name__ == "ndarray" and cls.__module__ == "numpy" and value.ndim
    if is_array and value.ndim == 1 and value.dtype.kind in "biu":
        # One object for each number, of which a large table has few.
        numbers = {each: value.dtype.type(each) for each in set(value.tolist())}
        return (tuple(map(numbers.__getitem__, value.tolist())),)
    return (tuple(value),) if cls in (bytes, bytearray, array) or is_array else None


def _index(keys: Sequence[object]) -> Varying:
    slots = Varying([0] * (len(keys) > SCANNED) * (1 << (2 * len(keys)).bit_length()))
    for number, key in enumerate(keys if slots else (), 1):
        slot = (hash(key) * SPREAD % 2**64) >> 32
        while slots[slot % len(slots)]:
            slot += 1
        slots[slot % len(slots)] = number
    return slots


def set_layout(constant: Members[object], members: Sequence[object]) -> tuple[list[int], list[int]]:
    """A real set's counts and slots, read from CPython's own table, with members given by their place."""
    unknown = NotCompilable(Cause("this Python lays its sets out in a new way"))
    if not python_is_as_imitated():
        raise unknown
    word = ctypes.sizeof(ctypes.c_ssize_t)
    fill, used, mask, table = (ctypes.c_ssize_t * 4).from_address(id(constant) + object.__basicsize__)
    # The address is followed only if the counts beside it are what Python says. A small table is built in.
    table_bytes = constant.__sizeof__() - type(constant).__basicsize__
    if used != len(constant) or table_bytes not in (0, 2 * word * (mask + 1)):
        raise unknown
    entries = (ctypes.c_ssize_t * (2 * mask + 2)).from_address(table % 2 ** (8 * word))
    numbers = {id(member): number for number, member in enumerate(members, 1)}
    slots = []
    for key, code in zip(entries[::2], entries[1::2], strict=True):
        slots += [code, numbers.get(key % 2 ** (8 * word), -1) if key else 0]
    if [number for number in slots[1::2] if number > 0] != [numbers[id(each)] for each in constant]:
        raise unknown
    return [used, fill, mask, 0], slots


@cache
def text_hasher() -> int | None:
    """The address of the function that hashes strings, which needs no interpreter lock."""
    if not hasattr(getattr(ctypes, "pythonapi", None), "PyHash_GetFuncDef"):
        return None
    definition = ctypes.PYFUNCTYPE(ctypes.POINTER(ctypes.c_ssize_t))(
        ("PyHash_GetFuncDef", ctypes.pythonapi)
    )()
    hasher = ctypes.CFUNCTYPE(ctypes.c_ssize_t, ctypes.c_char_p, ctypes.c_ssize_t)(definition[0])
    samples = ["a", "seven..", "a longer string, with é"]
    return (
        int(definition[0])
        if all(hasher(each.encode("latin-1"), len(each)) == hash(each) for each in samples)
        else None
    )


def hash_salt(cls: type) -> tuple[int, ...] | None:
    """What a generated `__hash__` puts before the fields. None unless a trial confirms it."""
    code, fields = getattr(cls.__hash__, "__code__", None), record_fields(cls)
    if (
        code is None
        or fields is None
        or not (code.co_qualname.startswith("__create_fn__") or "attrs" in code.co_filename)
    ):
        return None
    values = range(2, len(fields) + 2)
    found = hash(assembled(cls, values))
    salts = [(), *((each,) for each in code.co_consts if type(each) is int)]
    return next((salt for salt in salts if hash((*salt, *values)) == found), None)
