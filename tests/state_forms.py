"""One game of heaps, written on every kind of state. Each `play` changes what it is given."""

from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import NamedTuple

import attrs

from gamesolve import Game


class Plain:
    def __init__(self, heaps):
        self.heaps = heaps


class Slotted:
    __slots__ = ("heaps",)

    def __init__(self, heaps):
        self.heaps = heaps


@dataclass
class Data:
    heaps: list
    log: list = field(default_factory=list, compare=False)


@dataclass(frozen=True)
class FrozenData:
    heaps: list


@attrs.define
class Attrs:
    heaps: list


class Named(NamedTuple):
    heaps: list


class OwnEquality:
    def __init__(self, heaps):
        self.heaps, self.log = heaps, []

    def __eq__(self, other):
        return self.heaps == other.heaps


class OwnHash(OwnEquality):
    def __hash__(self):
        return hash(tuple(self.heaps))


class Row(list):
    pass


class Heap:
    def __init__(self, table, size):
        self.table, self.size = table, size


class Table:
    """Its parts refer back to it."""

    def __init__(self, sizes):
        self.parts = [Heap(self, size) for size in sizes]

    def __getitem__(self, place):
        return self.parts[place].size

    def __setitem__(self, place, size):
        self.parts[0].table.parts[place].size = size


class Stones:
    def __init__(self, sizes):
        self.held = {(place, stone) for place, size in enumerate(sizes) for stone in range(size)}

    def __getitem__(self, place):
        return sum(heap == place for heap, _ in self.held)

    def __setitem__(self, place, size):
        self.held -= {(place, stone) for stone in range(size, 9)}


def numpy_array(heaps):
    import numpy as np

    return np.array(heaps, float)


FORMS = {
    "list": list,
    "dict": lambda heaps: dict(enumerate(heaps)),
    "counter": lambda heaps: Counter(dict(enumerate(heaps))),
    "defaultdict": lambda heaps: defaultdict(int, enumerate(heaps)),
    "ordered": lambda heaps: OrderedDict(enumerate(heaps)),
    "deque": deque,
    "bytearray": bytearray,
    "array": lambda heaps: array("b", heaps),
    "numpy": numpy_array,
    "namespace": lambda heaps: SimpleNamespace(heaps=heaps),
    **{
        kind.__name__: kind for kind in (Plain, Slotted, Data, FrozenData, Attrs, Named, OwnEquality, OwnHash)
    },
    **{kind.__name__: kind for kind in (Row, Table, Stones)},
}


@dataclass
class OnTuples(Game):
    def start(self):
        return 1, 2, 2

    def sizes(self, state):
        return state

    def moves(self, state):
        return [(heap, left) for heap, size in enumerate(self.sizes(state)) for left in range(size)]

    def play(self, state, move):
        return tuple(move[1] if heap == move[0] else size for heap, size in enumerate(state))

    def show(self, state):
        return " ".join(map(str, self.sizes(state)))

    def label(self, state, move):
        return f"{'abc'[move[0]]}{move[1]}"

    def describe(self, state, move):
        return f"take {self.sizes(state)[move[0]] - move[1]}"


@dataclass
class Heaps(OnTuples):
    form: str = "list"

    def start(self):
        return FORMS[self.form]([1, 2, 2])

    def sizes(self, state):
        assert type(state) is type(self.start())
        return [int(getattr(state, "heaps", state)[heap]) for heap in range(3)]

    def moves(self, state):
        return list(map(list, super().moves(state)))

    def play(self, state, move):
        left = move.pop()
        getattr(state, "heaps", state)[move.pop()] = left
        getattr(state, "log", []).append(left)
        return state


class KeyedHeaps(Heaps):
    def key(self, state):
        return tuple(self.sizes(state))
