"""Machine code that reads and writes keys, as `keys` does in Python, and that finds a code's tier."""

from collections.abc import Sequence

from gamesolve.compiler.keys import INVERSES, MULTIPLIERS, signed_word
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.tiers import ONES, VALUE, Measure


def load_words(out: Emitter, address: str, length: int) -> list[str]:
    first, *rest = out.load_row(address, "0", length)
    for inverse in INVERSES:
        first = _folded(out, out.op("mul", first, signed_word(inverse)))
    return [out.op("xor", first, _digest(out, rest)), *rest]


def store_words(out: Emitter, address: str, words: Sequence[str]) -> None:
    out.store_row([_scrambled(out, out.op("xor", words[0], _digest(out, words[1:]))), *words[1:]], address)


def weighted_sum(out: Emitter, words: Sequence[str]) -> str:
    """A change to one part of a code changes this by the same amount, whatever the rest is."""
    total = "0"
    for word in words:
        total = out.op("add", out.op("mul", total, signed_word(MULTIPLIERS[1])), word)
    return total


def _folded(out: Emitter, word: str) -> str:
    return out.op("xor", word, out.op("lshr", word, 32))


def _scrambled(out: Emitter, word: str) -> str:
    for multiplier in MULTIPLIERS:
        word = out.op("mul", _folded(out, word), signed_word(multiplier))
    return word


def _digest(out: Emitter, words: Sequence[str]) -> str:
    digest = "0"
    for word in words:
        digest = _scrambled(out, out.op("xor", word, digest))
    return digest


def field_of(out: Emitter, words: Sequence[str], offset: int, bits: int) -> str:
    """At most 64 bits of a code."""
    if not bits:
        return "0"
    place, shift = divmod(offset, 64)
    word = out.op("lshr", words[place], shift)
    if shift + bits > 64:
        word = out.op("or", word, out.op("shl", words[place + 1], 64 - shift))
    return word if bits == 64 else out.op("and", word, (1 << bits) - 1)


def tier_of(out: Emitter, measure: Measure, words: Sequence[str]) -> str:
    total = "0"
    for sign, offset, bits, digit in measure:
        count = field_of(out, words, offset, bits)
        if digit != VALUE:
            count = (
                out.emit(f"call i64 @llvm.ctpop.i64(i64 {count})")
                if digit == ONES
                else out.compare("eq", count, digit)
            )
        total = out.op("add" if sign > 0 else "sub", total, count)
    return total
