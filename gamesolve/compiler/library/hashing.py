"""CPython's own hashes, on which the order of a set depends, and by which constant dicts are indexed."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from gamesolve.compiler.library.imitation import require_imitated_python
from gamesolve.compiler.library.memory import zeros
from gamesolve.compiler.library.models import by_class, models
from gamesolve.compiler.library.primitives import (
    atom_hash,
    bytes_hash,
    hashed_fields,
    is_atom,
    is_record,
    peek,
    poke,
    require,
    shift_left,
    shift_right,
    wrapping_add,
    wrapping_mul,
    wrong_type,
)

_MODULUS = 2**61 - 1
# The primes of xxHash, as signed words.
_PRIME_1, _PRIME_2, _PRIME_5 = 11400714785074694791 - 2**64, 14029467366897019727 - 2**64, 2870177450012600261


@models(hash)
@by_class
def hash_of(value: object, /) -> int:
    if is_atom(value):
        return atom_hash(value)
    require_imitated_python()
    if isinstance(value, int):
        return _int_hash(+value)
    if isinstance(value, str):
        return _text_hash(value)
    if isinstance(value, float | Fraction):
        require(value == int(value), "a float or a Fraction that is not whole is put in a set or a dict")
        return _int_hash(int(value))
    if isinstance(value, frozenset):
        return value.__hash__()
    if isinstance(value, tuple):
        return _tuple_hash(value)
    return _tuple_hash(hashed_fields(value)) if is_record(value) else wrong_type()


@by_class
def require_hashable(value: object) -> None:
    """For a search that needs no hash, where Python would still refuse a list."""
    if isinstance(value, tuple):
        for each in value:
            require_hashable(each)
    elif not isinstance(value, int | float | str | frozenset | Fraction):
        hash_of(value)


def _int_hash(number: int) -> int:
    if not -_MODULUS < number < _MODULUS:
        number = number % _MODULUS if number > 0 else -(-number % _MODULUS)
    return -2 if number == -1 else number


def _tuple_hash(items: Sequence[object]) -> int:
    code = _PRIME_5
    for item in items:
        code = wrapping_add(code, wrapping_mul(hash_of(item), _PRIME_2))
        code = wrapping_mul(shift_left(code, 31) | shift_right(code, 33), _PRIME_1)
    code = wrapping_add(code, len(items) ^ _PRIME_5 ^ 3527539)
    return 1546275796 if code == -1 else code


def _text_hash(letters: str) -> int:
    if not letters:
        return 0
    start = zeros((len(letters) + 7) >> 3)
    for place, letter in enumerate(letters):
        require(ord(letter) < 256, "a string beyond Latin-1 is put in a set or a dict")
        poke(start, place >> 3, peek(start, place >> 3) | shift_left(ord(letter), 8 * (place & 7)))
    code = bytes_hash(start, len(letters))
    return -2 if code == -1 else code


def unordered_hash(members: Iterable[object], count: int) -> int:
    code = wrapping_mul(count + 1, 1927868237)
    for member in members:
        own = hash_of(member)
        code ^= wrapping_mul(own ^ 89869747 ^ shift_left(own, 16), 3644798167)
    code ^= shift_right(code, 11) ^ shift_right(code, 25)
    code = wrapping_add(wrapping_mul(code, 69069), 907133923)
    return 590923713 if code == -1 else code
