"""Control flow: branches, loops and exceptions, with variables kept in static single assignment form."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from types import FunctionType
from typing import Any, NoReturn

from gamesolve.compiler.language.code import BasicBlock, Function
from gamesolve.compiler.language.frames import Arrival, Frame, Label, Variable, Variables
from gamesolve.compiler.language.guards import DeadEnd, GuardedCode
from gamesolve.compiler.language.inference import Facts
from gamesolve.compiler.language.types import (
    LOST,
    NEVER,
    NONE,
    UNBOUND,
    Atom,
    Static,
    Type,
    Union,
    Value,
    depth_of,
    holds_static,
    is_literal,
    known,
    options_of,
)
from gamesolve.compiler.refusal import NotCompilable

_DEEPEST_TYPE = 12
_MOST_ATOMS_SPLIT = 32
_MOST_RETRIES = 30


class Flow(GuardedCode, ABC):
    """One pass over a program."""

    def __init__(self, function: Function, facts: Facts, is_trusted: Callable[[FunctionType], bool]) -> None:
        super().__init__(function, is_trusted)
        self.facts = facts
        self.variables: Variables = {}
        self.path = -1
        """Stands for the calls and cases that led here. Facts about a place in the source are kept by it."""

    @abstractmethod
    def convert(self, value: Value, wider: Type) -> Value:
        """The same value, held as a type that includes its own."""

    def site(self, *key: Hashable) -> int:
        return self.facts.number((self.path, *key))

    @contextmanager
    def within(self, *key: Hashable) -> Iterator[None]:
        path, self.path = self.path, self.site(*key)
        try:
            yield
        finally:
            self.path = path

    @contextmanager
    def inside(self, frame: Frame) -> Iterator[None]:
        before, self.frame = self.frame, frame
        try:
            yield
        finally:
            self.frame = before

    def throw(self, error: type[BaseException]) -> NoReturn:
        """Raise an exception just where Python would. If no compiled handler takes it, Python does."""
        if (handler := self._handler(error)) is not None:
            self.jump(handler)
        self.hand_back(f"{error.__name__} is raised", kind="raise")

    def throw_unless(self, condition: str, error: type[BaseException]) -> None:
        if self._handler(error) is None:
            self.guard(condition, f"{error.__name__} is raised", kind="raise")
        else:
            self.branch(condition, lambda: NONE, lambda: self.throw(error))

    def _handler(self, error: type[BaseException]) -> Label | None:
        """The innermost `except` for it. No jump leaves a real call, nor `StopIteration` a generator."""
        frame: Frame | None = self.frame
        while frame:
            if labels := [label for classes, label in frame.handlers if issubclass(error, classes)]:
                return labels[-1]
            if frame.outlined is not None or (frame.consumer and issubclass(error, StopIteration)):
                break
            frame = frame.caller
        return None

    def read(self, variable: Variable) -> Value:
        """A variable that only some paths set is dropped at a join, until a read shows that it is needed."""
        value = self.variables.get(variable, UNBOUND)
        if variable not in self.variables and variable not in self.facts.demanded:
            self.facts.demanded.add(variable)
            self.facts.stale = True
        if isinstance(value.type, Static | Union) and {UNBOUND.type, LOST.type} & set(options_of(value.type)):
            return self.cases(value, self._bound)
        return value

    def _bound(self, value: Value) -> Value:
        if value == LOST:
            self.hand_back(
                "a function or an iterator is kept from one turn of a loop to the next", "Use a list."
            )
        if value == UNBOUND:
            self.hand_back("UnboundLocalError is raised", kind="raise")
        return value

    def jump(self, label: Label, value: Value = NONE) -> NoReturn:
        label.append(Arrival(self.block, self.variables, value))
        raise DeadEnd

    def reach(self, label: Label, emit: Callable[[], Value | None]) -> None:
        """Emit some code, and jump to the label with its value if control gets through it."""
        try:
            value = emit()
        except DeadEnd:
            return
        label.append(Arrival(self.block, self.variables, value or NONE))

    def land(self, label: Label) -> Value:
        """Go on from a label, with the types of all its arrivals joined."""
        arrivals = [each for each in label if not each.block.discarded]
        if not arrivals:
            raise DeadEnd
        if len(arrivals) == 1:
            self.block, self.variables, value = arrivals[0]
            return value
        variables, columns = self._differences([each.variables for each in arrivals])
        columns[None] = [each.value for each in arrivals]
        kinds = {name: self.joined(values) for name, values in columns.items()}
        target, rows = self.new_block(), []
        for number, arrival in enumerate(arrivals):
            self.block, self.variables = arrival.block, {}
            try:
                rows.append(
                    ([self._fitted(columns[name][number], kinds[name]) for name in kinds], self.block)
                )
            except DeadEnd:
                continue
            self.go_to(target)
        if not rows:
            raise DeadEnd
        self.block = target
        for number, (name, kind) in enumerate(kinds.items()):
            words = [
                [(row[number].words[place], block) for row, block in rows] for place in range(kind.width)
            ]
            variables[name] = Value(kind, tuple(map(self._phi, words)))
        self.variables = variables
        return self.variables.pop(None)  # type: ignore[call-overload, no-any-return]

    def _differences(self, all_variables: list[Variables]) -> tuple[dict[Any, Value], dict[Any, list[Value]]]:
        """The variables that agree, and the values of the others. One that some path lacks is dropped."""
        first, *others = all_variables
        odd: dict[Variable, None] = {}
        for other in others:
            odd.update({name: None for name, value in first.items() if other.get(name) is not value})
            odd.update({name: None for name in other if name not in first})
        same, columns = dict(first), {}
        for name in odd:
            values = [each.get(name, UNBOUND) for each in all_variables]
            if values.count(values[0]) < len(values):
                same.pop(name, None)
                if name in self.facts.demanded or all(name in each for each in all_variables):
                    columns[name] = values
        return same, columns

    def joined(self, values: Sequence[Value]) -> Type:
        kind = self.facts.join_all([value.type for value in values])
        if depth_of(kind) > _DEEPEST_TYPE:
            raise NotCompilable(
                self.cause("values are nested ever more deeply", "Use a flat tuple or a list.")
            )
        return kind

    def _fitted(self, value: Value, kind: Type) -> Value:
        return LOST if kind == LOST.type else self.convert(value, kind)

    def _phi(self, incoming: list[tuple[str, BasicBlock]]) -> str:
        if len({word for word, _ in incoming}) == 1:
            return incoming[0][0]
        return self.emit("phi i64 " + ", ".join([f"[{word}, %{block.name}]" for word, block in incoming]))

    def divert(self, condition: str, emit: Callable[[], Value | None], label: Label) -> None:
        """Where the condition holds, emit some code and go to the label. Otherwise go on."""
        if condition == "0":
            return
        if is_literal(condition):
            self.jump(label, emit() or NONE)
        variables = dict(self.variables)
        self.block, otherwise = self._probed_fork(condition)
        self.reach(label, emit)
        self.block, self.variables = otherwise, variables

    def leave_if(self, condition: str, label: Label, value: Value = NONE) -> None:
        self.divert(condition, lambda: value, label)

    def branch(
        self, condition: str, yes: Callable[[], Value | None], no: Callable[[], Value | None]
    ) -> Value:
        if is_literal(condition):
            return (no() if condition == "0" else yes()) or NONE
        label: Label = []
        self.divert(condition, yes, label)
        self.reach(label, no)
        return self.land(label)

    def cases(self, value: Value, emit: Callable[[Value], Value | None]) -> Value:
        """Emit code for each option of a union, or once for any other type."""
        if not isinstance(value.type, Union):
            return emit(value) or NONE
        options = [
            (self.facts.tag(each), Value(each, value.words[1 : 1 + each.width]))
            for each in value.type.options
        ]
        return self._switch(value, options, emit)

    def each_atom(self, value: Value, emit: Callable[[Value], Value | None]) -> Value:
        """Emit code for each constant that an atom may be."""
        assert isinstance(value.type, Atom)
        if len(value.type.codes) > _MOST_ATOMS_SPLIT:
            self.hand_back("this is not compiled for a value that may be any of so many objects")
        return self._switch(
            value, [(code, known(self.facts.atoms[code])) for code in sorted(value.type.codes)], emit
        )

    def _switch(
        self, value: Value, options: list[tuple[int, Value]], emit: Callable[[Value], Value | None]
    ) -> Value:
        if not options:
            self.hand_back("an item is taken from a collection that is always empty", kind="check")
        label: Label = []
        for number, (tag, option) in enumerate(options, 1):
            with self.within("case", tag):
                if number < len(options):
                    self.divert(self.compare("eq", value.word, tag), partial(emit, option), label)
                else:
                    self.reach(label, partial(emit, option))
        return self.land(label)

    def checkpoint(self) -> Callable[[], None]:
        """Gives a function that discards all that is emitted from now on."""
        start, variables, count = self.block, dict(self.variables), len(self.function.blocks)

        def roll_back() -> None:
            for block in self.function.blocks[count:]:
                block.discarded = True
            del self.function.blocks[count:]
            self.block, self.variables = start, dict(variables)
            self.go_to(onward := self.new_block())
            self.block = onward

        roll_back()
        return roll_back

    def loop(self, body: Callable[[Label], None], counters: Variables | None = None) -> None:
        """Repeat `body(exit)` until it jumps to `exit`. It is emitted again until its types are settled."""
        carried = self.facts.loops.setdefault(self.site("loop"), {})
        for name, value in (counters or {}).items():
            self.variables[name] = value
            carried.setdefault(name, self.facts.general(value.type))
        roll_back = self.checkpoint()
        for _ in range(_MOST_RETRIES):
            self._carry(carried, list(carried))
            entering = {
                name: self._fitted(self.variables.get(name, UNBOUND), carried[name]) for name in carried
            }
            before, head = self.block, self.new_block()
            self.go_to(head)
            self.block = self.new_block()
            head.ending = f"br label %{self.block.name}"
            for name, kind in carried.items():
                self.variables[name] = Value(kind, tuple([self.name() for _ in range(kind.width)]))
            at_head, exit_label, again = dict(self.variables), Label(), Label()
            self.reach(again, partial(body, exit_label))
            sources = [(entering, before)]
            if again:
                if self._changes_types(carried, at_head):
                    roll_back()
                    continue
                now = self.variables
                sources.append(
                    (
                        {name: self._fitted(now.get(name, UNBOUND), carried[name]) for name in entering},
                        self.block,
                    )
                )
                self.go_to(head)
            for name in entering:
                for place, word in enumerate(at_head[name].words):
                    incoming = [f"[{values[name].words[place]}, %{block.name}]" for values, block in sources]
                    head.lines.append(f"{word} = phi i64 {', '.join(incoming)}")
            self.land(exit_label)
            return
        raise NotCompilable(self.cause("the types of a loop's variables keep changing"))

    def _changes_types(self, carried: dict[Variable, Type], at_head: Variables) -> bool:
        """Whether a turn of a loop left variables that its head has no room for."""
        before, now = dict(carried), self.variables
        changed = [name for name, value in at_head.items() if now.get(name) != value]
        changed += [name for name in now if name not in at_head and name in self.facts.demanded]
        for name in changed:
            carried.setdefault(name, NEVER)
        self._carry(carried, changed)
        return carried != before

    def _carry(self, carried: dict[Variable, Type], names: list[Variable]) -> None:
        """Widen the loop's head for these variables. A closure or an iterator has no words to carry."""
        for name in names:
            kind = self.joined(
                [Value(carried[name]), Value(self.facts.general(self.variables.get(name, UNBOUND).type))]
            )
            carried[name] = LOST.type if holds_static(kind) else kind
