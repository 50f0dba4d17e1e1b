"""Where machine code gives way to Python: guards, which hand a state back, and probes, for its replay."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Literal, NamedTuple, NoReturn, TypeAlias

from gamesolve.compiler.keys import signed_word
from gamesolve.compiler.language.code import BasicBlock, Code, Function
from gamesolve.compiler.language.frames import Frame
from gamesolve.compiler.language.types import is_literal
from gamesolve.compiler.library.registers import FUEL, PROBES, UNTIL_SAMPLE
from gamesolve.compiler.refusal import Cause, NotCompilable
from gamesolve.rules.source import is_authors

GuardKind: TypeAlias = Literal[
    "check",  # The state is unusual, so Python takes it.
    "raise",  # The same, where the rules raise an exception.
    "memory",  # The same, where the arena is full.
    "gap",  # The operation is not modelled. If every way through the rules meets one, nothing is compiled.
    "effect",  # The rules change something outside themselves, so Python takes the whole game.
    "universe",  # A set in bits gets a member that has no bit. If that is common, it becomes a hash table.
    "fuel",  # The call has run for long. A row that did not have it all to itself is run again.
    "room",  # The batch needs longer arrays, and the row is then run again.
    "codebook",  # Python must add an entry, and the row is then run again.
    "replay",  # The row is done, and Python must agree with it.
]

_TOO_LONG = "a loop or a recursion goes on for very long"
_SIDE_EFFECT_CURE = (
    "Rules must change nothing outside themselves. To remember results, use `functools.cache`."
)


class DeadEnd(Exception):
    """Control does not reach the code that would be emitted next."""


class Guard(NamedTuple):
    """A check whose failure hands the state to Python."""

    cause: Cause
    kind: GuardKind


class GuardedCode(Code):
    """Code that knows which line of the rules it comes from."""

    def __init__(self, function: Function, is_trusted: Callable[[FunctionType], bool]) -> None:
        """`is_trusted` says whether a function is the engine's own, and so needs neither probes nor fuel."""
        super().__init__(function)
        self.is_trusted = is_trusted
        self.frame: Frame
        self.guards: dict[Guard, int] = {Guard(Cause("the compiler left a gap"), "gap"): 1}
        self.probes: list[Cause] = []
        """Where each probe is."""
        self._loops = 0

    def cause(self, what: str, cure: str = "") -> Cause:
        """Blame the innermost line that is the author's."""
        frame: Frame | None = self.frame
        while frame and not is_authors(frame.scope.function):
            frame = frame.caller
        return (
            Cause(what, cure, frame.scope.function.__code__.co_filename, frame.line)
            if frame
            else Cause(what, cure)
        )

    def guard(self, condition: str, what: str, cure: str = "", kind: GuardKind = "check") -> None:
        """Hand the state to Python unless the condition holds."""
        if is_literal(condition) and condition != "0":
            return
        status = self.guards.setdefault(Guard(self.cause(what, cure), kind), len(self.guards) + 1)
        if condition == "0":
            self.block.ending = f"ret i64 {status}"
            raise DeadEnd
        self.function.exits.add(status)
        onward = self.new_block()
        self.block.ending = (
            f"br i1 {self.flag(condition)}, label %{onward.name}, label %exit{status}, !prof !0"
        )
        onward.opening_probe, self.block = self.block.opening_probe, onward

    @contextmanager
    def looping(self) -> Iterator[None]:
        """Around the code of a loop."""
        is_in_rules = not self.is_trusted(self.frame.scope.function)
        self._loops += is_in_rules
        try:
            yield
        finally:
            self._loops -= is_in_rules

    def _takes_probes(self) -> bool:
        """The author's code always does. The library's does outside loops, where that costs little."""
        function = self.frame.scope.function
        return not self.is_trusted(function) and (not self._loops or is_authors(function))

    def probe(self, condition: str | None = None, *, even_in_loops: bool = False) -> None:
        """Note that a row has passed this place; or with a condition, which result that had."""
        if not (even_in_loops or self._takes_probes()) or (condition and is_literal(condition)):
            return
        place = self.cause("")
        if condition:
            self.block.probed.add(condition)
            self._drop_opening_probe()
            self.probes += [place] * (len(self.probes) % 64 == 63)  # so that both bits are in one word
        word, first = divmod(len(self.probes), 64)
        self.probes += [place] * (2 if condition else 1)
        bit = str(signed_word(1 << first))
        bit = self.select(condition, str(signed_word(2 << first)), bit) if condition else bit
        self.function.probe_words.add(word)
        passed = self.op("or", self.emit(f"load i64, i64* %passed{word}"), bit)
        self.block.lines.append(f"store i64 {passed}, i64* %passed{word}")
        if not condition:
            self.block.opening_probe = self.block.lines, len(self.block.lines) - 1

    def _drop_opening_probe(self) -> None:
        """Where both results of a test have probes, any run of what leads up to it passes one of them."""
        if self.block.opening_probe and self._takes_probes():
            lines, place = self.block.opening_probe
            lines[place] = ""

    def _probed_fork(self, condition: str) -> tuple[BasicBlock, BasicBlock]:
        if condition in self.block.probed:
            return self.fork(condition)
        self._drop_opening_probe()
        for way in (ways := self.fork(condition)):
            self.block = way
            self.probe()
        return ways

    def publish_probes(self) -> None:
        """Move what this function has noted to the registers, where Python can see it."""
        for word in sorted(self.function.probe_words):
            passed = self.op(
                "or", self.register(PROBES + 2 * word), self.emit(f"load i64, i64* %passed{word}")
            )
            self.set_register(PROBES + 2 * word, passed)
            self.block.lines.append(f"store i64 0, i64* %passed{word}")

    def stop_if_probed(self) -> None:
        """At the end of a row: stop if it passed a probe that is armed, and else forget what it passed."""
        self.publish_probes()
        numbers = range(PROBES, PROBES + 2 * -(-len(self.probes) // 64), 2)
        left = self.op("sub", self.register(UNTIL_SAMPLE), 1)
        self.set_register(UNTIL_SAMPLE, left)
        due = self.compare("slt", left, 0)
        for number in numbers:
            due = self.op("or", due, self.op("and", self.register(number), self.register(number + 1)))
        self.guard(self.negated(due), "Python must replay the row", kind="replay")
        for number in numbers:
            self.set_register(number, "0")

    def burn_fuel(self, steps: str = "1") -> None:
        """Pay for the turns of a loop, or for a call. Python can be interrupted, and machine code cannot."""
        if not self.is_trusted(self.frame.scope.function):
            self.guard(self.compare("ult", steps, fuel := self.register(FUEL)), _TOO_LONG, kind="fuel")
            self.set_register(FUEL, self.op("sub", fuel, steps))

    def hand_back(self, what: str, cure: str = "", kind: GuardKind = "gap") -> NoReturn:
        self.guard("0", what, cure, kind)
        raise AssertionError

    def mistyped(self, what: str = "this operation") -> NoReturn:
        """For types that Python would most likely refuse. Such code is seldom reached."""
        self.hand_back(f"{what} is not compiled for values of these types", kind="check")

    def side_effect(self, what: str) -> NoReturn:
        raise NotCompilable(self.cause(what, _SIDE_EFFECT_CURE))

    def guard_against_effect(self, condition: str) -> None:
        self.guard(condition, "a shared list, set or dict is changed", _SIDE_EFFECT_CURE, "effect")
