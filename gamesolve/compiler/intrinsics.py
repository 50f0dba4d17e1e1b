"""Small operations emitted straight as LLVM code, which takes numba next to no time to compile."""

from collections.abc import Sequence
from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.cpython.listobj import ListInstance
from numba.extending import intrinsic, overload_method

from gamesolve.compiler.keys import INVERSES, MULTIPLIERS, KeyForm
from gamesolve.rules.protocol import Ending

TIED: Final = -2
"""The code of a named ending is this plus the ending's value."""
PAID: Final = -4
"""The code of a tuple of payoffs."""
STUCK: Final = -5
"""The code of a dead end is this minus the seat to move."""

_WORD = ir.IntType(64)
_WHOLE = (types.Integer, types.Boolean)


def key_operations(form: KeyForm) -> dict[str, Any]:
    """`load_state(keys, row)` and `store_state(keys, row, state)`, which agree with `form`."""
    if form.kind is int:
        state_type = types.int64
    elif form.kind is tuple:
        state_type = types.UniTuple(types.int64, form.length)
    else:
        state_type = types.NamedUniTuple(types.int64, form.length, form.kind)

    def load_state(_typing: Any, keys: Any, row: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            first, *rest = map(builder.load, _cells(context, builder, signature, values, form.length))
            for inverse in INVERSES:
                first = _folded(builder, builder.mul(first, _WORD(inverse)))
            first = builder.xor(first, _digest(builder, rest))
            return first if form.kind is int else context.make_tuple(builder, state_type, [first, *rest])

        return state_type(keys, types.intp), emit

    def store_state(_typing: Any, keys: Any, row: Any, state: Any) -> Any:
        parts = list(state) if isinstance(state, types.BaseTuple) else [state]
        alike = isinstance(state, types.BaseTuple) != (form.kind is int) and len(parts) == form.length
        if not alike or not all(isinstance(part, _WHOLE) for part in parts):
            raise TypingError(f"a state has the type {state}, but the first state has {state_type}")

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            given = [values[2]] if form.kind is int else cgutils.unpack_tuple(builder, values[2])
            first, *rest = [
                context.cast(builder, value, part, types.int64)
                for value, part in zip(given, parts, strict=True)
            ]
            words = [_scrambled(builder, builder.xor(first, _digest(builder, rest))), *rest]
            for word, cell in zip(
                words, _cells(context, builder, signature, values, len(words)), strict=True
            ):
                builder.store(word, cell)
            return context.get_dummy_value()

        return types.none(keys, types.intp, state), emit

    return {"load_state": intrinsic(load_state), "store_state": intrinsic(store_state)}


def ending_operation(players: int) -> Any:
    """`ending_code(payoffs, row, outcome)`: 0 while play goes on. A tuple goes into `payoffs[row]`.

    Floats go into an array of integers as their bits.
    """

    def ending_code(_typing: Any, payoffs: Any, row: Any, outcome: Any) -> Any:
        ending = outcome.type if isinstance(outcome, types.Optional) else outcome
        named = isinstance(ending, types.EnumMember) and ending.instance_class is Ending
        paid = isinstance(ending, types.BaseTuple) and len(ending) == players
        paid = paid and all(isinstance(part, (*_WHOLE, types.Float)) for part in ending)
        if not (named or paid or ending == types.none):
            raise TypingError(f"`outcome` returns the type {ending}")

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            if ending == types.none:
                return _WORD(0)
            value, ended = values[2], cgutils.true_bit
            if isinstance(outcome, types.Optional):
                optional = context.make_helper(builder, outcome, value)
                value, ended = optional.data, cgutils.as_bool_bit(builder, optional.valid)
            if named:
                return builder.select(ended, builder.add(value, _WORD(TIED)), _WORD(0))
            with builder.if_then(ended):
                cells = _cells(context, builder, signature, values, players)
                for part, each, cell in zip(ending, cgutils.unpack_tuple(builder, value), cells, strict=True):
                    floats = isinstance(part, types.Float) or payoffs.dtype == types.float64
                    wide = context.cast(builder, each, part, types.float64 if floats else types.int64)
                    builder.store(builder.bitcast(wide, context.get_value_type(payoffs.dtype)), cell)
            return builder.select(ended, _WORD(PAID), _WORD(0))

        return types.int64(payoffs, types.intp, outcome), emit

    return intrinsic(ending_code)


def state_builder(length: int) -> Any:
    """`make_state(parts)`, for `tuple(parts)` where the result is a state and so has a known length."""

    def make_state(_typing: Any, parts: Any) -> Any:
        if isinstance(parts, types.BaseTuple):
            return parts(parts), lambda _context, _builder, _signature, values: values[0]
        if not isinstance(parts, types.List) or not isinstance(parts.dtype, _WHOLE):
            raise TypingError(f"a state is made from the type {parts}")
        state_type = types.UniTuple(types.int64, length)

        def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            listed = ListInstance(context, builder, parts, values[0])
            with cgutils.if_unlikely(builder, builder.icmp_signed("!=", listed.size, _WORD(length))):
                context.call_conv.return_user_exc(builder, ValueError, ("a state has another length",))
            words = [listed.getitem(_WORD(place)) for place in range(length)]
            return context.make_tuple(
                builder, state_type, [context.cast(builder, word, parts.dtype, types.int64) for word in words]
            )

        return state_type(parts), emit

    return intrinsic(make_state)


def _shift_count(_typing: Any, count: Any) -> Any:
    """At most 63. A longer shift empties a Python integer, but a processor takes the count modulo 64."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        if not isinstance(count, types.Integer):
            return values[0]
        most = values[0].type(63)
        return builder.select(builder.icmp_unsigned(">", values[0], most), most, values[0])

    return (count(count), emit) if isinstance(count, _WHOLE) else None


def _whole(_typing: Any, number: Any) -> Any:
    """An integer as int64. Anything else is a typing error, where a cast would round in silence."""
    if not isinstance(number, _WHOLE):
        raise TypingError(f"`turn` or `tier` returns the type {number}")

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return context.cast(builder, values[0], number, types.int64)

    return types.int64(number), emit


def _prefetch(_typing: Any, table: Any, row: Any) -> Any:
    """Start loading a row into the cache."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.bitcast(_cells(context, builder, signature, values, 1)[0], cgutils.voidptr_t)
        flag = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, flag(0), flag(3), flag(1)])
        return context.get_dummy_value()

    return types.none(table, types.intp), emit


def _change(_typing: Any, before: Any, after: Any) -> Any:
    """A hash of the difference between two states."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        parts = [
            cgutils.unpack_tuple(builder, each) if isinstance(before, types.BaseTuple) else [each]
            for each in values
        ]
        return _digest(builder, [builder.sub(new, old) for old, new in zip(*parts, strict=True)])

    return types.int64(before, after), emit


def _ones(_typing: Any, number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.ctpop(_magnitude(builder, values[0]))

    return types.int64(types.int64), emit


def _digits(_typing: Any, number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.sub(_WORD(64), builder.ctlz(_magnitude(builder, values[0]), cgutils.false_bit))

    return types.int64(types.int64), emit


whole, prefetch, change, shift_count = map(intrinsic, (_whole, _prefetch, _change, _shift_count))
_count_ones, _count_digits = map(intrinsic, (_ones, _digits))

# Bitboards live on these two methods, and numba has neither.
overload_method(types.Integer, "bit_count", inline="always")(lambda n: lambda n: _count_ones(n))
overload_method(types.Integer, "bit_length", inline="always")(lambda n: lambda n: _count_digits(n))


def _magnitude(builder: Any, word: Any) -> Any:
    return builder.select(builder.icmp_signed("<", word, _WORD(0)), builder.neg(word), word)


def _cells(context: Any, builder: Any, signature: Any, values: Any, count: int) -> list[Any]:
    """Pointers to the first cells of one row, where the arguments begin with a 2-D array and the row."""
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, values[0])
    return [
        cgutils.get_item_pointer(context, builder, kind, array, [values[1], _WORD(column)])
        for column in range(count)
    ]


def _folded(builder: Any, word: Any) -> Any:
    return builder.xor(word, builder.lshr(word, _WORD(32)))


def _scrambled(builder: Any, word: Any) -> Any:
    for multiplier in MULTIPLIERS:
        word = builder.mul(_folded(builder, word), _WORD(multiplier))
    return word


def _digest(builder: Any, words: Sequence[Any]) -> Any:
    digest = _WORD(0)
    for word in words:
        digest = _scrambled(builder, builder.xor(digest, word))
    return digest
