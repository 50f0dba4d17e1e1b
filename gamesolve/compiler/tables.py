"""Long or ragged tables of integers, as constants of machine code.

numba's tuples are too slow to compile for these. Its arrays add, compare and count as true otherwise than
a tuple does, so tables have a type of their own, and what that type lacks is refused.
"""

import operator
from array import array
from collections.abc import Sequence
from typing import Any

from attrs import frozen
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin, lower_constant
from numba.extending import intrinsic, models, overload, overload_method, register_model, typeof_impl

_LONGEST_TUPLE = 32
_WORD = ir.IntType(64)


def as_table(rows: Sequence[Any]) -> Any:
    """A constant for nested tuples or lists of integers; None for others, and where tuples will do."""
    kind = _common_type([rows])
    if kind is None or not _holds_table(kind):
        return None
    words = array("q")
    _append(words, rows, kind.dtype)
    return _Packed(_Table(kind.dtype), len(rows), words.tobytes())


class _Table(types.IterableType):  # type: ignore[misc]
    """The address of the first item, and their count. A table inside another is a distance and a count."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"table({dtype})")

    @property
    def iterator_type(self) -> Any:
        return _Reader(self)


class _Reader(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, table: _Table) -> None:
        self.table = table
        super().__init__(f"iter({table})", table.dtype)


@frozen(eq=False, repr=False)
class _Packed:
    kind: _Table
    count: int
    words: bytes


def _common_type(values: Sequence[Any]) -> Any:
    kinds = set(map(type, values))
    if kinds == {bool}:
        return types.boolean
    if kinds <= {int, bool}:
        return types.int64 if all(-(2**63) <= each < 2**63 for each in values) else None
    if (
        not kinds <= {tuple, list}
        or (inner := _common_type([each for row in values for each in row])) is None
    ):
        return None
    length, *others = set(map(len, values))
    return _Table(inner) if others or not 0 < length <= _LONGEST_TUPLE else types.UniTuple(inner, length)


def _holds_table(kind: Any) -> bool:
    return _holds_table(kind.dtype) if isinstance(kind, types.UniTuple) else isinstance(kind, _Table)


def _size(kind: Any) -> int:
    """In words."""
    if isinstance(kind, types.UniTuple):
        return len(kind) * _size(kind.dtype)
    return 2 if isinstance(kind, _Table) else 1


def _append(words: "array[int]", items: Sequence[Any], kind: Any) -> None:
    while isinstance(kind, types.UniTuple):
        items, kind = [each for item in items for each in item], kind.dtype
    if not isinstance(kind, _Table):
        words.extend(items)
        return
    first = len(words)
    words.extend([0, 0] * len(items))
    for number, item in enumerate(items):
        at = first + 2 * number
        words[at], words[at + 1] = len(words) - at, len(item)
        _append(words, item, kind.dtype)


def _load(context: Any, builder: Any, kind: Any, first: Any, index: Any) -> Any:
    address = builder.gep(first, [builder.mul(index, _WORD(_size(kind)))])
    if isinstance(kind, types.UniTuple):
        parts = [_load(context, builder, kind.dtype, address, _WORD(each)) for each in range(len(kind))]
        return context.make_tuple(builder, kind, parts)
    word = builder.load(address)
    if isinstance(kind, _Table):
        count = builder.load(builder.gep(address, [_WORD(1)]))
        return cgutils.make_anonymous_struct(builder, [builder.gep(address, [word]), count])
    return context.cast(builder, word, types.int64, kind)


def _constant(context: Any, builder: Any, _kind: Any, packed: _Packed) -> Any:
    words = cgutils.global_constant(builder, "table", cgutils.make_bytearray(packed.words))
    words.align = 8
    return cgutils.make_anonymous_struct(builder, [words.bitcast(_WORD.as_pointer()), _WORD(packed.count)])


def _begin(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [values[0], cgutils.alloca_once_value(builder, _WORD(0))])


def _advance(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    table, place = cgutils.unpack_tuple(builder, values[0], 2)
    (first, count), index = cgutils.unpack_tuple(builder, table, 2), builder.load(place)
    is_valid = builder.icmp_signed("<", index, count)
    result.set_valid(is_valid)
    with builder.if_then(is_valid):
        result.yield_(_load(context, builder, signature.args[0].yield_type, first, index))
        builder.store(builder.add(index, _WORD(1)), place)


def _count_of(_typing: Any, table: Any) -> Any:
    return types.int64(table), lambda _context, builder, _signature, values: builder.extract_value(
        values[0], 1
    )


def _item_of(_typing: Any, table: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return _load(context, builder, table.dtype, builder.extract_value(values[0], 0), values[1])

    return table.dtype(table, types.int64), emit


_count, _item = map(intrinsic, (_count_of, _item_of))


def _subscript(table: Any, index: Any) -> Any:
    def item(table: Any, index: Any) -> Any:
        place = index + _count(table) if index < 0 else index + 0
        if not 0 <= place < _count(table):
            raise IndexError("table index out of range")
        return _item(table, place)

    if not isinstance(table, _Table):
        return None
    if isinstance(index, types.SliceType):
        return lambda table, index: list(table)[index]
    return item if isinstance(index, types.Integer | types.Boolean) else None


def _contains(table: Any, wanted: Any) -> Any:
    def contains(table: Any, wanted: Any) -> bool:
        for each in table:  # noqa: SIM110, as numba takes no generator expression
            if each == wanted:
                return True
        return False

    return contains if isinstance(table, _Table) else None


def _joined(left: Any, right: Any) -> Any:
    if isinstance(left, _Table) or isinstance(right, _Table):
        return lambda left, right: list(left) + list(right)
    return None


def _for_tables(implementation: Any) -> Any:
    return lambda table: implementation if isinstance(table, _Table) else None


register_model(_Table)(
    lambda manager, kind: models.StructModel(
        manager, kind, [("first", types.CPointer(types.int64)), ("count", types.int64)]
    )
)
register_model(_Reader)(
    lambda manager, kind: models.StructModel(
        manager, kind, [("table", kind.table), ("place", types.EphemeralPointer(types.int64))]
    )
)
typeof_impl.register(_Packed)(lambda packed, _context: packed.kind)
lower_constant(_Table)(_constant)
lower_builtin("getiter", _Table)(_begin)
lower_builtin("iternext", _Reader)(iternext_impl(RefType.UNTRACKED)(_advance))

_INLINE = {"forceinline": True}
overload(len, jit_options=_INLINE)(_for_tables(lambda table: _count(table)))
overload(bool, jit_options=_INLINE)(_for_tables(lambda table: _count(table) > 0))
overload(operator.not_, jit_options=_INLINE)(_for_tables(lambda table: _count(table) == 0))
overload(operator.getitem, jit_options=_INLINE, strict=False)(_subscript)
overload(operator.contains, strict=False)(_contains)
overload(operator.add, strict=False)(_joined)
overload(sum)(_for_tables(lambda table: sum(list(table))))
overload_method(_Table, "count")(lambda table, wanted: lambda table, wanted: list(table).count(wanted))
overload_method(_Table, "index")(lambda table, wanted: lambda table, wanted: list(table).index(wanted))
