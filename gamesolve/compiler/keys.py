"""A position as a row of 64-bit words, the first of which doubles as its hash."""

from collections.abc import Sequence
from typing import Any, Final

from attrs import frozen

from gamesolve.rules.protocol import Position

# Saved solutions hold these hashes, so the function can never change.
MULTIPLIERS: Final = (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93)
INVERSES: Final = tuple(pow(multiplier, -1, 2**64) for multiplier in reversed(MULTIPLIERS))

_WORD = 2**64 - 1


@frozen
class KeyForm:
    """How the positions of one game are written.

    Word 0 is the state's first integer, scrambled reversibly with the rest. The rest follow as they are,
    and then the seat to move, if it is not implied.
    """

    kind: Any
    """`int`, `tuple`, or a named tuple's class."""
    length: int
    by_seat: bool = False

    @classmethod
    def of(cls, state: Any) -> "KeyForm | None":
        """The form of states like this one; None unless it is an integer or a flat tuple of them."""
        if not isinstance(state, tuple):
            form = cls(int, 1)
        else:
            form = cls(type(state) if hasattr(state, "_make") else tuple, len(state))
        return form if form.length and form.words(state) is not None else None

    @property
    def width(self) -> int:
        return self.length + self.by_seat

    def words(self, state: Any) -> list[int] | None:
        """A state's integers; None if it has another shape, or does not fit signed 64 bits."""
        if isinstance(state, tuple) == (self.kind is int):
            return None
        parts = (state,) if self.kind is int else state
        if len(parts) != self.length or not all(hasattr(part, "__index__") for part in parts):
            return None
        words = [int(part) for part in parts]
        return words if all(-(2**63) <= word < 2**63 for word in words) else None

    def key(self, position: Position) -> list[int] | None:
        if (words := self.words(position.state)) is None:
            return None
        first = _scrambled(words[0] ^ _digest(words[1:]))
        return [_signed(first), *words[1:], *([position.seat or 0] if self.by_seat else [])]

    def state(self, key: Sequence[int]) -> Any:
        rest = [int(word) for word in key[1 : self.length]]
        first = _signed(_unscrambled(int(key[0])) ^ _digest(rest))
        if self.kind is int:
            return first
        return (first, *rest) if self.kind is tuple else self.kind._make((first, *rest))


def _digest(words: Sequence[int]) -> int:
    digest = 0
    for word in words:
        digest = _scrambled(digest ^ word)
    return digest


def _scrambled(word: int) -> int:
    word &= _WORD
    for multiplier in MULTIPLIERS:
        word = ((word ^ (word >> 32)) * multiplier) & _WORD
    return word


def _unscrambled(word: int) -> int:
    for inverse in INVERSES:
        word = (word * inverse) & _WORD
        word ^= word >> 32
    return word


def _signed(word: int) -> int:
    return word - 2**64 if word >= 2**63 else word
