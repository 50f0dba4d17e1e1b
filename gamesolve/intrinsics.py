"""Two machine instructions that kernels need and numba lacks. Importing this imports numba."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_WORD, _SMALL, _ADDRESS = ir.IntType(64), ir.IntType(32), ir.IntType(8).as_pointer()


def _prefetch(_typing: Any, array: Any, _place: Any) -> Any:
    """`prefetch(array, place)` starts to fetch an item of the flattened array. Any place is harmless."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        item = builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])
        kind = ir.FunctionType(ir.VoidType(), [_ADDRESS, _SMALL, _SMALL, _SMALL])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0i8")
        builder.call(function, [builder.bitcast(item, _ADDRESS), _SMALL(0), _SMALL(3), _SMALL(1)])
        return context.get_dummy_value()

    return types.none(array, types.intp), emit


def _call_address(_typing: Any, _function: Any, _argument: Any) -> Any:
    """`call_address(function, argument)` calls the machine code at an address, from a word to a word."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.call(
            builder.inttoptr(values[0], ir.FunctionType(_WORD, [_WORD]).as_pointer()), [values[1]]
        )

    return types.int64(types.int64, types.int64), emit


prefetch: Any = intrinsic(_prefetch)
call_address: Any = intrinsic(_call_address)
