"""LLVM instructions, written as text. Every operand is a 64-bit integer, even a float or an address."""

import operator
from collections.abc import Callable, Sequence
from typing import Final

from gamesolve.compiler.keys import signed_word
from gamesolve.compiler.language.types import is_literal

UNFINISHED: Final = 1
"""The status that a function gives if it runs into a block that was never closed."""

DECLARATIONS: Final = """
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.cttz.i64(i64, i1)
declare void @llvm.prefetch.p0i8(i8*, i32, i32, i32)
declare double @llvm.sqrt.f64(double)
declare double @llvm.fabs.f64(double)
declare double @pow(double, double) nobuiltin
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)
!0 = !{!"branch_weights", i32 2000, i32 1}
"""

_SIGNED = {"eq": operator.eq, "ne": operator.ne, "slt": operator.lt, "sle": operator.le}
_NEUTRAL = {"add": "0", "sub": "0", "or": "0", "xor": "0", "shl": "0", "lshr": "0", "mul": "1"}
_EXACT = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "or": operator.or_,
    "and": operator.and_,
}


class BasicBlock:
    """A basic block."""

    __slots__ = ("discarded", "ending", "lines", "name", "opening_probe", "probed")

    def __init__(self, name: str) -> None:
        self.name = name
        self.lines: list[str] = []
        self.ending = f"ret i64 {UNFINISHED}"
        self.discarded = False
        self.probed: set[str] = set()
        """The conditions that have a probe here, or need none."""
        self.opening_probe: tuple[list[str], int] | None = None
        """Where the line stands that notes each run of this block, which only guards come between."""


class Function:
    """It takes the registers and some words, and gives a status: 0, or the number of a guard that failed."""

    def __init__(self, name: str, parameters: int, *, exported: bool = False) -> None:
        self.name, self.exported = name, exported
        self.parameters = tuple(f"%p{number}" for number in range(parameters))
        self.blocks = [BasicBlock("entry")]
        self.exits: set[int] = set()
        self.probe_words: set[int] = set()
        """Each has a local variable, which LLVM can keep in a processor's register."""

    def text(self) -> str:
        parameters = "".join(f", i64 {each}" for each in self.parameters)
        linkage, hint = ("", "") if self.exported else ("internal ", " noinline")
        lines = [f"define {linkage}i64 @{self.name}(i64* noalias %registers{parameters}) nounwind{hint} {{"]
        lines += [f"%passed{word} = alloca i64" for word in sorted(self.probe_words)]
        lines += [f"store i64 0, i64* %passed{word}" for word in sorted(self.probe_words)]
        lines.append("br label %entry")
        for block in self.blocks:
            lines += [f"{block.name}:", *block.lines, block.ending]
        lines += [f"exit{status}: ret i64 {status}" for status in sorted(self.exits)]
        return "\n".join([*lines, "}"])


class Code:
    """Appends instructions to the current block. Arithmetic on literals is done at once."""

    def __init__(self, function: Function) -> None:
        self.function, self.block = function, function.blocks[0]
        self.size = 0
        """How many names have been given out, which is about the number of instructions."""
        self._flags: dict[str, str] = {}

    def name(self) -> str:
        self.size += 1
        return f"%v{self.size}"

    def emit(self, instruction: str) -> str:
        name = self.name()
        self.block.lines.append(f"{name} = {instruction}")
        return name

    def op(self, name: str, left: str, right: str | int) -> str:
        """An operation that wraps round."""
        right = str(right)
        if _NEUTRAL.get(name) == right:
            return left
        if name in _EXACT and is_literal(left) and is_literal(right):
            return str(signed_word(_EXACT[name](int(left), int(right))))
        if left == "0" and name in ("or", "add", "and", "shl"):
            return right if name in ("or", "add") else "0"
        return self.emit(f"{name} i64 {left}, {right}")

    def compare(self, predicate: str, left: str, right: str | int) -> str:
        """1 or 0."""
        if is_literal(left) and is_literal(right := str(right)):
            if predicate in _SIGNED:
                return str(int(_SIGNED[predicate](int(left), int(right))))
            if predicate == "ult":
                return str(int(int(left) % 2**64 < int(right) % 2**64))
        return self.widened(self.emit(f"icmp {predicate} i64 {left}, {right}"))

    def widened(self, flag: str) -> str:
        """A one-bit result as a word. The bit is remembered, so that a test of the word costs nothing."""
        word = self.emit(f"zext i1 {flag} to i64")
        self._flags[word] = flag
        return word

    def flag(self, word: str) -> str:
        """Whether a word is not 0, as LLVM's one-bit type."""
        return self._flags.get(word) or self.emit(f"icmp ne i64 {word}, 0")

    def negated(self, word: str) -> str:
        opposite = self.compare("eq", word, 0)
        if word in self.block.probed:
            self.block.probed.add(opposite)
        return opposite

    def select(self, condition: str, yes: str, no: str) -> str:
        if is_literal(condition) or yes == no:
            return no if condition == "0" else yes
        return self.emit(f"select i1 {self.flag(condition)}, i64 {yes}, i64 {no}")

    def _pointer(self, address: str, place: str | int) -> str:
        start = self.emit(f"inttoptr i64 {address} to i64*")
        return start if str(place) == "0" else self.emit(f"getelementptr i64, i64* {start}, i64 {place}")

    def load(self, address: str, place: str | int = 0) -> str:
        return self.emit(f"load i64, i64* {self._pointer(address, place)}")

    def store(self, word: str, address: str, place: str | int = 0) -> None:
        self.block.lines.append(f"store i64 {word}, i64* {self._pointer(address, place)}")

    def load_row(self, address: str, row: str, width: int) -> tuple[str, ...]:
        first = self.op("mul", row, width)
        return tuple([self.load(address, self.op("add", first, place)) for place in range(width)])

    def store_row(self, words: Sequence[str], address: str, row: str = "0") -> None:
        first = self.op("mul", row, len(words))
        for place, word in enumerate(words):
            self.store(word, address, self.op("add", first, place))

    def beyond(self, address: str, words: str) -> str:
        return self.op("add", address, self.op("mul", words, 8))

    def copy(self, target: str, source: str, words: str) -> None:
        ends = [self.emit(f"inttoptr i64 {each} to i8*") for each in (target, source)]
        size = self.op("mul", words, 8)
        self.block.lines.append(
            f"call void @llvm.memcpy.p0i8.p0i8.i64(i8* {ends[0]}, i8* {ends[1]}, i64 {size}, i1 false)"
        )

    def register(self, number: int | str) -> str:
        pointer = self.emit(f"getelementptr i64, i64* %registers, i64 {number}")
        return self.emit(f"load i64, i64* {pointer}")

    def set_register(self, number: int | str, word: str) -> None:
        pointer = self.emit(f"getelementptr i64, i64* %registers, i64 {number}")
        self.block.lines.append(f"store i64 {word}, i64* {pointer}")

    def new_block(self) -> BasicBlock:
        self.function.blocks.append(block := BasicBlock(self.name()[1:]))
        return block

    def go_to(self, block: BasicBlock) -> None:
        self.block.ending = f"br label %{block.name}"

    def fork(self, condition: str) -> tuple[BasicBlock, BasicBlock]:
        """End the block. Gives those that follow if the word is not 0, and if it is."""
        yes, no = self.new_block(), self.new_block()
        self.block.ending = f"br i1 {self.flag(condition)}, label %{yes.name}, label %{no.name}"
        return yes, no

    def count_up(self, count: str, body: Callable[[str], None]) -> None:
        """A plain counted loop, for a body that changes no variable and always falls through."""
        before, head, number = self.block, self.new_block(), self.name()
        self.go_to(head)
        self.block = head
        self.block, after = self.fork(self.compare("slt", number, count))
        body(number)
        following = self.op("add", number, 1)
        head.lines.insert(0, f"{number} = phi i64 [0, %{before.name}], [{following}, %{self.block.name}]")
        self.go_to(head)
        self.block = after
