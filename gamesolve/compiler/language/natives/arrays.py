"""The primitives for the arrays that a kernel is given. `library/buffers.py` says what a `Buffer` holds."""

from gamesolve.compiler.language import numbers, sequences
from gamesolve.compiler.language.classes import by_class
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.natives.table import native
from gamesolve.compiler.language.truth import truth
from gamesolve.compiler.language.types import BOOL, FLOAT, INT, Value, integer, is_literal, parts_of
from gamesolve.compiler.library import primitives as p


@native(p.from_front)
def _place(out: Emitter, index: Value, count: Value) -> Value:
    return integer(_from_front(out, index, count))


def _from_front(out: Emitter, index: Value, count: Value) -> str:
    """The engine's own kernels count from the end only by constants, and so are spared the test."""
    place = numbers.whole(out, index)
    if not is_literal(place) and not out.cause("").file:
        return place
    length = numbers.whole(out, count)
    return out.op("add", place, out.select(out.compare("slt", place, 0), length, "0"))


def _item(out: Emitter, buffer: Value, index: Value) -> tuple[str, str, str]:
    """An item's format, its type in LLVM, and a pointer to it. A float is moved as its bits."""
    form, address, rows, columns = parts_of(buffer)
    letter, size, dimensions = form.constant
    indices = sequences.tuple_items(out, index) or [index]
    if len(indices) != dimensions:
        out.hand_back("an array is given too few indices, or too many")
    place = _from_front(out, indices[0], rows)
    if dimensions == 2:
        column = _from_front(out, indices[1], columns)
        place = out.op("add", out.op("mul", place, columns.word), column)
    kind = f"i{8 * size}"
    start = out.emit(f"inttoptr i64 {address.word} to {kind}*")
    return letter, kind, out.emit(f"getelementptr {kind}, {kind}* {start}, i64 {place}")


@native(p.load_item)
def _load_item(out: Emitter, buffer: Value, index: Value) -> Value:
    letter, kind, pointer = _item(out, buffer, index)
    word = out.emit(f"load {kind}, {kind}* {pointer}")
    if kind != "i64":
        word = out.emit(f"{'sext' if letter.islower() else 'zext'} {kind} {word} to i64")
    return Value({"d": FLOAT, "?": BOOL}.get(letter, INT), (word,))


@native(p.store_item)
def _store_item(out: Emitter, buffer: Value, index: Value, item: Value) -> None:
    letter, kind, pointer = _item(out, buffer, index)
    if letter == "d":
        word = by_class(out, item, lambda each: numbers.from_double(out, numbers.double(out, each))).word
    else:
        word = truth(out, item) if letter == "?" else numbers.whole(out, item)
    word = word if kind == "i64" else out.emit(f"trunc i64 {word} to {kind}")
    out.block.lines.append(f"store {kind} {word}, {kind}* {pointer}")


@native(p.shared_item)
def _shared_item(out: Emitter, buffer: Value, index: Value) -> Value:
    return integer(out.emit(f"load atomic i64, i64* {_item(out, buffer, index)[2]} monotonic, align 8"))


@native(p.swap_item)
def _swap_item(out: Emitter, buffer: Value, index: Value, item: Value) -> Value:
    pointer, word = _item(out, buffer, index)[2], numbers.whole(out, item)
    return integer(out.emit(f"atomicrmw xchg i64* {pointer}, i64 {word} acq_rel"))


@native(p.prefetch)
def _prefetch(out: Emitter, buffer: Value, index: Value) -> None:
    _, kind, pointer = _item(out, buffer, index)
    octets = out.emit(f"bitcast {kind}* {pointer} to i8*")
    out.block.lines.append(f"call void @llvm.prefetch.p0i8(i8* {octets}, i32 0, i32 3, i32 1)")
