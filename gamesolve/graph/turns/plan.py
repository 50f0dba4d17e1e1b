"""Which states of a game are stored, in what tiers, and in what order. A state's code tells all three.

A state is stored if its scratch fields, such as the dice, are at rest. Others are met only in passing. A turn
is a stored state, which is its owner, with the passing states that follow it. Those differ from the owner in
scratch fields alone, so each is in one turn. The stored states where a turn's moves stop are its exits.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Final

import numpy as np
from attrs import frozen

from gamesolve.arrays import Ints
from gamesolve.compiler.kernels import Kernel
from gamesolve.compiler.keys import INVERSES, MULTIPLIERS, signed_word
from gamesolve.compiler.tiers import AT_LEAST, ONES, VALUE, Measure, Term, measured

WIDEST_COUNT: Final = 30
"""In bits."""

_MULTIPLIERS, _INVERSES = tuple(map(signed_word, MULTIPLIERS)), tuple(map(signed_word, INVERSES))
_LOW = 2**32 - 1
_BLOCK = 512


class Misplanned(Exception):
    """Some move breaks the plan. The arguments are the keys before and after each such move.

    With no arguments, a turn has proved to have a cycle or to be too large.
    """


@frozen(kw_only=True, slots=False)
class Plan:
    scratch: int
    """The bits of the scratch fields. If there are none, every state is stored."""
    rest: int
    """What those bits are at rest."""
    counts: Sequence[Measure]
    """No move lowers any of these. Their sum, less its lowest `shift` bits, is the found tier."""
    shift: int
    fields: Sequence[Measure]
    """All but the scratch fields, each up or down, so that most moves raise the first that they change."""

    def is_stored(self, code: int) -> bool:
        return code & self.scratch == self.rest

    def tier(self, code: int) -> int:
        return sum(measured(count, code) for count in self.counts) >> self.shift

    def tiers(self, keys: Ints) -> Ints:
        return measures([term for count in self.counts for term in count], keys) >> self.shift

    def place(self, code: int) -> list[int]:
        """A tier's states are kept and solved in the order of this, so mostly against the flow of play."""
        return [measured(word, code) for word in self._order]

    def sorted(self, keys: Ints) -> Ints:
        """By `place`. A radix sort from the last word; each leaves room beside it for a row's number."""
        for word in reversed(self._order):
            rows = measures(word, keys) << 32 | np.arange(len(keys))
            rows.sort()
            keys = keys.take(rows & _LOW, axis=0)
        return keys

    def breaks(self, keys: Ints) -> Ints:
        """The rows of some sorted keys at which the counts change, so that no earlier row leads there."""
        changes = np.zeros(len(keys) - 1, bool)
        for word in _words(self.counts):
            changes |= np.diff(measures(word, keys)) != 0
        return np.flatnonzero(changes) + 1

    @cached_property
    def _order(self) -> list[Measure]:
        return _words([*self.counts, *self.fields])

    @classmethod
    def read(cls, form: Sequence[Any]) -> "Plan":
        """From `form`."""
        scratch, rest, shift, *lists = form
        counts, fields = ([tuple(Term(*term) for term in each) for each in own] for own in lists)
        return cls(scratch=scratch, rest=rest, counts=counts, shift=shift, fields=fields)

    @property
    def form(self) -> list[Any]:
        """As JSON."""
        lists = ([[list(term) for term in each] for each in own] for own in (self.counts, self.fields))
        return [self.scratch, self.rest, self.shift, *lists]


def width(count: Measure) -> int:
    """The bits that its range takes."""
    most = ({VALUE: (1 << term.bits) - 1, ONES: term.bits}.get(term.digit, 1) for term in count)
    return sum(most).bit_length()


def _words(counts: Sequence[Measure]) -> list[Measure]:
    """Measures that compare as the counts do, the first count first, but the other way round."""
    words, room = list[Measure](), 0
    for count in counts:
        if (bits := width(count)) > room:
            words, room = [*words, ()], WIDEST_COUNT
        room -= bits
        words[-1] += tuple(term._replace(weight=-term.weight << room) for term in count)
    return words


def measures(measure: Sequence[Term], keys: Ints) -> Ints:
    """`measured`, for the code of each key."""
    found, words = np.empty(len(keys), np.int64), np.zeros((keys.shape[1] + 1, _BLOCK), np.int64)
    _measure.compiled(np.array(measure, np.int64).reshape(-1, 4), np.ascontiguousarray(keys), words, found)
    return found


def first_word(keys: Ints, row: int) -> int:
    """For kernels: the lowest word of a key's code, which `KeyForm` scrambles with the others."""
    digest, word = 0, keys[row, 0]
    for place in range(1, keys.shape[1]):
        digest ^= keys[row, place]
        for multiplier in _MULTIPLIERS:
            digest = (digest ^ (digest >> 32 & _LOW)) * multiplier
    for inverse in _INVERSES:
        word *= inverse
        word ^= word >> 32 & _LOW
    return int(word ^ digest)


@Kernel
def _measure(terms: Ints, keys: Ints, words: Ints, found: Ints) -> None:
    """A block of keys at a time and then a term at a time, so that the inner loops are simple."""
    for low in range(0, len(keys), _BLOCK):
        rows = min(_BLOCK, len(keys) - low)
        for row in range(rows):
            words[0, row], found[low + row] = first_word(keys, low + row), 0
            for place in range(1, keys.shape[1]):
                words[place, row] = keys[low + row, place]
        for term in range(len(terms)):
            weight, offset, bits, digit = terms[term, 0], terms[term, 1], terms[term, 2], terms[term, 3]
            place, shift, mask = offset >> 6, offset & 63, ~(-2 << (bits - 1))
            in_first = ~(-2 << (63 - shift))
            for row in range(rows):
                field = (
                    words[place, row] >> shift & in_first | words[place + 1, row] << 1 << (63 - shift)
                ) & mask
                if digit == ONES:
                    field = (field & _LOW).bit_count() + (field >> 32 & _LOW).bit_count()
                elif digit != VALUE:
                    field = int(field == digit if digit >= 0 else field >= AT_LEAST - digit)
                found[low + row] += weight * field
