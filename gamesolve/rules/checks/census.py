"""Whether equal states can differ inside, told from the types that occur at each place in them.

If the second entry of every state is an int and the third a bool, then 1 never stood where True did, and no
two states need be compared. The states are read a column at a time, which costs little beside making them.

What equality can hide: 1.0 and an `IntEnum` equal 1, a named tuple equals one of any other class, a class may
leave a field out, a set has an order, and two equal lists in a state may be one.
"""

from collections.abc import Collection, Sequence
from itertools import chain, zip_longest
from operator import attrgetter
from typing import Any, Final

from gamesolve.rules.mutable.anatomy import TOLD_BY_EQUALITY
from gamesolve.rules.mutable.frozen import Frozen, Unordered, sharing
from gamesolve.rules.mutable.reach import slots_of
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.source import is_bundled
from gamesolve.rules.state_size import compared_names

SMALL_GAME: Final = 20_000
"""In states. Every merger is tested in a game of up to so many."""

_EQUAL_TO_NO_OTHER: Final = frozenset({str, bytes, type(None)})
_ORDER: Final = attrgetter("order")
_DEEPEST: Final = 12
_MOST_PLACES: Final = 2000

_Place = tuple[int, ...]
"""The number of a column, within a column, and so on."""


class Census:
    """The types in all the states that have been added."""

    def __init__(self) -> None:
        self.is_uniform = True
        """Any two of them that are equal are alike in all but the order of sets. False if that is unsure."""
        self.has_sets = False
        """Or dicts."""
        self._frozen: list[Frozen] = []
        self._kinds: dict[_Place, type] = {}
        self._is_record: dict[_Place, bool] = {(): True}

    def add(self, states: Sequence[object]) -> bool:
        """Count some more, and give `is_uniform`."""
        self.is_uniform = self.is_uniform and self._admits(states, ())
        frozen, self._frozen = self._frozen, []
        if self.is_uniform and len(set(map(id, frozen))) < len(frozen):
            self.is_uniform = not any(map(sharing, states))
        return self.is_uniform

    def _admits(self, values: Sequence[object], place: _Place) -> bool:
        kinds = set(map(type, values))
        if not (rivals := _rivals(kinds)):
            return True
        if rivals != [kind := self._kinds.setdefault(place, rivals[0])]:
            return False
        if kind in TOLD_BY_EQUALITY:
            return True
        if len(place) >= _DEEPEST or len(self._kinds) > _MOST_PLACES:
            return False
        if len(kinds) > 1:
            values = [each for each in values if type(each) is kind]
        columns = self._columns(kind, values, place)
        return columns is not None and all(
            self._admits(column, (*place, number)) for number, column in enumerate(columns)
        )

    def _columns(self, kind: Any, values: Sequence[Any], place: _Place) -> list[Sequence[Any]] | None:
        """The parts of some values of one type. None if equality may pass over one."""
        if kind is Frozen:
            self._frozen += values
            return self._entries([each[1:] for each in values], place)
        if kind is frozenset or kind is Unordered:
            self.has_sets = True
            members = list(chain.from_iterable(values if kind is frozenset else map(_ORDER, values)))
            # A Counter holds counts of 0 that it does not compare.
            return [members] if len(members) == sum(map(len, values)) else None
        if kind is tuple or (hasattr(kind, "_fields") and kind.__eq__ is tuple.__eq__):
            return None if kind.__dictoffset__ else self._entries(values, place)
        names = compared_names(kind)
        held = {name for name, _ in slots_of(kind)}
        if kind.__dictoffset__:
            held.update(*map(vars, values))
        if not names or held != set(names) or isinstance(values[0], Collection):
            return None
        try:
            return [list(map(attrgetter(name), values)) for name in names]
        except AttributeError:
            return None

    def _entries(self, rows: Sequence[tuple[object, ...]], place: _Place) -> list[Sequence[object]] | None:
        """Tuples that hold things of one type, as a stack does, are quicker to read as a single column."""
        entries = list(chain.from_iterable(rows))
        if entries and place not in self._is_record:
            self._is_record[place] = len(_rivals(set(map(type, entries)))) > 1
        if not self._is_record.get(place):
            return [entries]
        if (width := max(map(len, rows))) > _MOST_PLACES:
            return None
        if len(entries) < width * len(rows):
            return list(zip_longest(*rows))
        return [entries[number::width] for number in range(width)]


def may_hide(states: Sequence[object]) -> bool:
    """Whether, to judge by these states, a rule might tell one from another that is equal to it."""
    census = Census()
    return not census.add(states) or census.has_sets


def census_for(rules: Rulebook) -> Census | None:
    """For an explorer to keep, in a game where that can spare a second listing."""
    return None if rules.canonical or is_bundled(rules.game) else Census()


def _rivals(kinds: set[Any]) -> list[type]:
    """The types whose values may equal those of another."""
    return [kind for kind in kinds - _EQUAL_TO_NO_OTHER if kind.__eq__ is not object.__eq__]
