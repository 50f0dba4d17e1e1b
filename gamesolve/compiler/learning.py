"""Learning the shape of a game's states from examples. A state that proves not to fit becomes another."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from graphlib import CycleError, TopologicalSorter
from itertools import chain, pairwise, product
from math import prod
from typing import Any

from attrs import evolve

from gamesolve.compiler.records import assembled, field_values
from gamesolve.compiler.refusal import NotCompilable
from gamesolve.compiler.shapes import (
    ABSENT,
    Changing,
    Either,
    Fixed,
    Series,
    Shape,
    Subset,
    Symbols,
    Whole,
    all_shapes,
    contents_of,
    kind_name,
    symbol_name,
)
from gamesolve.compiler.state_kinds import (
    DEEPEST,
    class_of_value,
    kind_of_value,
    parts_of_value,
    refuse,
    refuse_sharing,
)
from gamesolve.compiler.widening import widened
from gamesolve.rules.blame import brief
from gamesolve.rules.mutable.frozen import MAPPINGS, Frozen, Layout, sharing
from gamesolve.rules.protocol import AnyState, plain_text

_LONGEST = 400
_MOST_SYMBOLS, _MOST_WORDS = 400, 64
_MOST_MEMBER_BITS = 16
_SHORT, _MIDDLING = 4, 8
_MOST_FIELDS = 24
_TESTED_FOR_SHARING = 50


def learn_shape(states: Sequence[AnyState], spare: int = 0) -> Shape:
    """A shape that holds the states, and as many more as its words have room for.

    `spare` is the least number of bits to add to each number that has taken many values.
    """
    if any(map(sharing, states[:: len(states) // _TESTED_FOR_SHARING + 1])):
        refuse_sharing()
    shape = widened(_Learner(states).shape(states, 0), spare)
    for state in (states[0], states[-1]):
        code = shape.encode(state)
        if code is None or not (shape.decode(code) == state and hash(shape.decode(code)) == hash(state)):
            refuse(f"the state {brief(state, 60)} is not equal to a copy of it")
    return shape


def _outline(value: object) -> Hashable:
    """Members with one outline, such as pairs of ints, may well meet in one set operation."""
    return (
        (type(value), *map(_outline, value))
        if isinstance(value, tuple) and type(value) is not Frozen
        else kind_of_value(value)
    )


class _Learner:
    def __init__(self, states: Sequence[AnyState]) -> None:
        # Sets of like members share a universe, so that they can be combined bit by bit.
        self._alike: dict[Hashable, set[Any]] = defaultdict(set)
        for member in set(chain.from_iterable(_frozensets(states))):
            self._alike[_outline(member)].add(member)

    def shape(self, values: Sequence[Any], depth: int) -> Shape:
        """The tightest shape for the values that one place has held: an option for each kind among them."""
        if depth > DEEPEST:
            refuse("states are nested ever more deeply", "Use a flat tuple.")
        examples = {class_of_value(value): value for value in values}
        kinds = {cls: kind_of_value(value) for cls, value in examples.items()}
        groups: dict[Hashable, list[Any]] = defaultdict(list)
        for value in values:
            groups[kinds[class_of_value(value)]].append(value)
        ints, bools, symbols = groups.pop(int, []), groups.pop(bool, []), groups.pop(Symbols, [])
        options: list[Shape] = []
        if ints:
            tight = _whole(ints)
            # True equals 1, so where both may occur they must share a code.
            blurred = any(tight.encode(int(each)) is not None for each in set(bools))
            options.append(evolve(_whole(ints + bools), blurred=True) if blurred else tight)
            bools = [] if blurred else bools
        if words := groups.pop(str, []):
            if _are_words(set(words)):
                symbols += words
            else:
                options.append(self._series(words, depth, is_text=True))
        if symbols or bools:
            options.append(
                _symbols([*symbols, *bools, *([False, True] if bools and not ints else [])], options)
            )
        if sum(isinstance(kind, type) and issubclass(kind, tuple) for kind in groups) > 1:
            refuse("a part of the state is a tuple of one class, and then of another", "Keep to one class.")
        for kind in sorted(groups, key=str):
            options.append(self._compound(kind, groups[kind], depth))
        return options[0] if len(options) == 1 else Either(tuple(options)) if options else Whole(0, 0)

    def _compound(self, cls: Any, values: list[Any], depth: int) -> Shape:
        if type(cls) is tuple:
            return self._changing(cls, values, depth)
        if cls is frozenset:
            return self._subset(values, depth)
        rows = values if cls is tuple else list(map(field_values, values))
        if len(set(map(len, rows))) > 1 or len(rows[0]) > _LONGEST:
            return self._series(values, depth)
        columns = list(zip(*rows, strict=True))
        parts = [self.shape(each, depth + 1) for each in columns]
        alike = _alike_places(columns, parts) if cls is tuple else []
        with suppress(NotCompilable):
            pooled = self.shape([value for place in alike for value in columns[place]], depth + 1)
            if len(alike) > 1 and _pools_well([parts[place] for place in alike], pooled):
                if len(alike) == len(parts) > _SHORT:
                    return Series(False, pooled, len(parts), len(parts))
                parts = [pooled if place in alike else part for place, part in enumerate(parts)]
        return Fixed(cls.__qualname__, tuple(parts), cls)

    def _changing(self, kind: tuple[Any, ...], values: list[Frozen], depth: int) -> Shape:
        made, contents = partial(Changing, kind_name(kind), kind=kind), list(map(contents_of, values))
        if kind[0] in MAPPINGS:
            return made(*self._mapping(kind[0], list(map(dict, contents)), depth))
        if type(layout := values[0][0]) is not Layout:
            return made(self._compound(type(contents[0]), contents, depth))
        if any(each[0] != layout for each in values) or not layout.names:
            refuse(f"a {layout.cls.__name__} lacks some attributes", "Set each of them in `__init__`.")
        return made(self._unlike(contents, depth), attributes=layout.names)

    def _unlike(self, rows: Sequence[Sequence[object]], depth: int) -> Fixed:
        return Fixed("tuple", tuple(self.shape(each, depth + 1) for each in zip(*rows, strict=True)), tuple)

    def _mapping(self, cls: type, mappings: list[dict[Any, Any]], depth: int) -> tuple[Any, ...]:
        """The values' shape, the keys, and a record's names. The keys keep their order if they can."""
        given = list(chain.from_iterable(mappings))
        is_full = len(given) == len(mappings) * len(keys := list(dict.fromkeys(given)))
        subset = self._universe(keys if is_full else _in_common_order(keys, mappings), given, depth)
        rows = [tuple([each.get(key, ABSENT) for key in subset.members]) for each in mappings]
        if not is_full and cls is Counter and any(0 in row for row in rows):
            refuse("a Counter in a state has a count of 0, and also lacks keys", "Drop such counts with `+`.")
        if not is_full:
            return self._series(rows, depth), subset
        is_alike = len({type(item) for row in rows for item in row}) <= 1 and Frozen not in map(type, rows[0])
        is_record = cls is dict and not is_alike and all(type(key) is str for key in keys)
        if is_record and len(keys) <= _MOST_FIELDS:
            return self._unlike(rows, depth), subset, tuple(keys)
        return self._compound(tuple, rows, depth), subset

    def _series(self, values: Sequence[Any], depth: int, is_text: bool = False) -> Series:
        lengths = set(map(len, values))
        if max(lengths) > _LONGEST:
            refuse(
                f"a state holds over {_LONGEST} items in a row",
                "Keep no more in a state than the future depends on.",
            )
        item: Shape
        if is_text:
            item = _symbols(list(set("".join(values))), [])
        else:
            item = self.shape(list(chain.from_iterable(values)), depth + 1)
        return Series(is_text, item, min(lengths), max(lengths))

    def _subset(self, values: list[frozenset[Any]], depth: int) -> Shape:
        exact = list(chain.from_iterable(values))
        members = set(exact)
        if set(map(type, exact)) <= {int} and all(0 <= member < 64 for member in members):
            return Subset(Whole(0, 6), tuple(range(max(members, default=-1) + 1)))
        shared = set().union(*(self._alike[outline] for outline in set(map(_outline, members))))
        members = _whole_board(shared) if len(shared) <= 64 else members
        return self._universe(_in_order(members), exact, depth)

    def _universe(self, members: Sequence[object], exact: Sequence[object], depth: int) -> Subset:
        """`exact` has them as they were met, since equal values may be of different classes."""
        item = self.shape([*members, *exact], depth + 1)
        if item.bits > _MOST_MEMBER_BITS:
            refuse("a set or a dict in a state has too many possible members", "Use a sorted tuple.")
        if any(isinstance(each, Changing) for each in all_shapes(item)):
            refuse("an object that can change is a member of a set, or a key", "Make its class frozen.")
        return Subset(item, tuple(item.encode(member) or 0 for member in members))


def _in_order(members: Iterable[Any]) -> list[Any]:
    try:
        return sorted(sorted(members, key=plain_text))
    except TypeError:
        return sorted(members, key=plain_text)


def _in_common_order(keys: list[object], mappings: list[dict[object, object]]) -> list[object]:
    """An order that each of the dicts follows. They are sorted if that serves, or if nothing does."""
    ordered = _in_order(keys)
    places = {key: place for place, key in enumerate(ordered)}
    pairs = sorted({(places[one], places[other]) for each in mappings for one, other in pairwise(each)})
    if all(one < other for one, other in pairs):
        return ordered
    sorter = TopologicalSorter[int](dict.fromkeys(range(len(keys)), ()))
    for one, other in pairs:
        sorter.add(other, one)
    try:
        return [ordered[place] for place in sorter.static_order()]
    except CycleError:
        return ordered


def _whole_board(members: set[Any]) -> set[Any]:
    """Where the members are squares, all those of the rectangle around them, if there are few enough."""
    outline, *others = set(map(_outline, members)) or [None]
    if others or not isinstance(outline, tuple) or set(outline[1:]) != {int}:
        return members
    sides = [range(min(each), max(each) + 1) for each in zip(*members, strict=True)]
    is_small = prod(side.stop - side.start for side in sides) <= 64
    return {assembled(outline[0], square) for square in product(*sides)} if is_small else members


def _frozensets(values: Iterable[object]) -> Iterator[frozenset[object]]:
    for _ in range(DEEPEST):
        values = [value for value in values if type(value) not in (int, str, bool, type(None))]
        yield from (value for value in values if type(value) is frozenset)
        values = list(chain.from_iterable(map(parts_of_value, values)))


def _whole(values: list[int]) -> Whole:
    """The range starts at 0 where that costs at most a bit, since counts tend to fall to it."""
    low, high = int(min(values)), int(max(values))
    if low < -(2**63) or high >= 2**63:
        refuse("a number in a state does not fit 64 bits", "Split it into a tuple of smaller ones.")
    low = 0 if low > 0 and high.bit_length() <= (high - low).bit_length() + 1 else low
    bits = (high - low).bit_length()
    return Whole(min(low, 2**63 - (1 << bits)), bits)


def _are_words(strings: set[str]) -> bool:
    """As against boards, or rows of boards, of which there will be many more."""
    lengths = set(map(len, strings))
    is_board = len(lengths) == 1 and len(strings) > len(set("".join(strings)))
    return max(lengths) <= 1 or (len(strings) <= _MOST_WORDS and not is_board)


def _symbols(values: Sequence[object], others: Sequence[Shape]) -> Symbols:
    # 0.0 and -0.0 are equal, and yet the rules can tell them apart.
    distinct = {(type(value), value, value == 0 and str(value)): value for value in values}.values()
    named = dict(sorted({symbol_name(value): value for value in distinct}.items()))
    members = tuple(named.values())
    if len(members) > _MOST_SYMBOLS:
        refuse(
            f"a part of the state takes over {_MOST_SYMBOLS} values such as {brief(members[0], 40)}",
            "Use ints.",
        )
    overlap = any(other.encode(_plainest(each)) is not None for other in others for each in members)
    if len(set(members)) < len(distinct) or overlap or any(each != each for each in members):
        refuse(
            "a part of the state mixes equal values of different classes, such as 1 and 1.0",
            "Keep to one class.",
        )
    return Symbols(tuple(named), members)


def _plainest(symbol: object) -> object:
    """The int or the plain string that it equals, if any. Equal states must not get two codes."""
    if isinstance(symbol, int | float | Fraction) and symbol % 1 == 0:
        return int(symbol)
    return str.__str__(symbol) if isinstance(symbol, str) else symbol


def _alike_places(columns: Sequence[Sequence[object]], parts: list[Shape]) -> list[int]:
    """The places of a tuple that look like the squares of one board."""
    classes = [frozenset(map(class_of_value, column)) for column in columns]
    if len(columns) <= _MIDDLING:
        return list(range(len(columns))) if len(set(classes)) == 1 else []
    usual, middle = (
        Counter(classes).most_common(1)[0][0],
        sorted(part.bits for part in parts)[len(parts) // 2],
    )
    return [place for place, part in enumerate(parts) if classes[place] & usual and part.bits <= middle + 2]


def _pools_well(parts: list[Shape], pooled: Shape) -> bool:
    """Whether one shape serves every place of a tuple at little cost. It then knows more of each place."""
    widths = [part.bits for part in parts]
    if len(parts) > _MIDDLING:
        return pooled.bits <= max(widths) + 2
    if isinstance(pooled, Whole):
        return len(parts) > 2 and pooled.bits * len(parts) <= sum(widths) + 2 * len(parts)
    return pooled.bits * len(parts) <= 1.3 * sum(widths) + len(parts)
