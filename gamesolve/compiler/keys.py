"""A position as a row of 64-bit words, the first of which doubles as its hash."""

from collections.abc import Sequence
from typing import Any, Final, Protocol

from attrs import frozen

from gamesolve.compiler.tiers import Measure, measured
from gamesolve.rules.protocol import AnyState, Position

# Saved solutions hold these hashes, so the function can never change.
MULTIPLIERS: Final = (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93)
INVERSES: Final = tuple(pow(multiplier, -1, 2**64) for multiplier in reversed(MULTIPLIERS))

_WORD = 2**64 - 1


class Codec(Protocol):
    """Gives states numbers of so many bits, as a `Shape` does."""

    @property
    def bits(self) -> int: ...
    def encode(self, value: object, /) -> int | None: ...
    def decode(self, code: int, /) -> Any: ...


@frozen
class KeyForm:
    """How the positions of one game are written.

    A state's code is cut into words, the lowest first. Word 0 is scrambled reversibly with the rest, which
    follow as they are. Then comes the seat to move, if it is not implied.
    """

    codec: Codec
    by_seat: bool = False
    found_tier: Measure | None = None

    @property
    def length(self) -> int:
        """The words of a state."""
        return words_for(self.codec.bits)

    @property
    def width(self) -> int:
        return self.length + self.by_seat

    def key(self, position: Position) -> list[int] | None:
        """None for a state of another shape."""
        if (code := self.codec.encode(position.state)) is None:
            return None
        return [*self.key_of_code(code), *([position.seat or 0] if self.by_seat else [])]

    def key_of_code(self, code: int) -> list[int]:
        first, *rest = [code >> 64 * place & _WORD for place in range(self.length)]
        return list(map(signed_word, (_scrambled(first ^ _digest(rest)), *rest)))

    def state(self, key: Sequence[int]) -> Any:
        return self.codec.decode(self.code(key))

    def code(self, key: Sequence[int]) -> int:
        rest = [int(word) & _WORD for word in key[1 : self.length]]
        first = _unscrambled(int(key[0])) ^ _digest(rest)
        return sum([word << 64 * place for place, word in enumerate(rest, 1)], first)

    def tier(self, state: AnyState) -> int:
        """The found tier of a state that has a key."""
        return measured(self.found_tier or (), self.codec.encode(state) or 0)


def words_for(bits: int) -> int:
    """How many hold a code. Even one of no bits has a word."""
    return max(1, -(-bits // 64))


def code_words(code: int, length: int) -> list[int]:
    """A code's words as machine code has them, the lowest first."""
    return [signed_word(code >> 64 * place) for place in range(length)]


def _digest(words: Sequence[int]) -> int:
    digest = 0
    for word in words:
        digest = _scrambled(digest ^ word)
    return digest


def _scrambled(word: int) -> int:
    for multiplier in MULTIPLIERS:
        word = ((word ^ (word >> 32)) * multiplier) & _WORD
    return word


def _unscrambled(word: int) -> int:
    for inverse in INVERSES:
        word = (word * inverse) & _WORD
        word ^= word >> 32
    return word


def signed_word(number: int) -> int:
    """The low 64 bits of a number, as a signed one."""
    return (number + 2**63) % 2**64 - 2**63
