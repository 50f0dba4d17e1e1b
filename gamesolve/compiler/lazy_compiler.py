"""Compiling a game's rules when they are first wanted, and leaving them to Python if that fails."""

import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from gamesolve.compiler.budget import Budget, OverBudget
from gamesolve.compiler.refusal import Cause, CompilerFault, NotCompilable, faults_contained
from gamesolve.crossovers import STATES_KNOWN_TO_BE_LARGE
from gamesolve.errors import GameSolveWarning
from gamesolve.rules.mutable.frozen import ArrayLayout, frozen_parts, is_kept
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.source import is_bundled

if TYPE_CHECKING:
    from gamesolve.compiler.compilation import Compilation

Result = TypeVar("Result")

# The seconds that compiling may take on trust. The longest of the benchmarks' games takes about 3.
_HEAD_START, _HEAD_START_IF_WANTED = 5.0, 30.0


class LazyCompiler:
    """For one game from one position. `eager` compiles at once; `notes` are those of a solve that stopped."""

    def __init__(
        self,
        rules: Rulebook,
        root: Position,
        *,
        compiled: bool | None = None,
        eager: bool = False,
        notes: Sequence[object] | None = None,
    ) -> None:
        self._rules, self._root, self._notes = rules, root, notes
        wish = rules.compiled if compiled is None else compiled
        self.is_asked_for = bool(wish)
        self.is_allowed = wish is not False and (self.is_asked_for or rules.partizan is None)
        """False for good once the rules are refused."""
        self.is_eager = self.is_asked_for or eager or notes is not None
        self.found_fault = False
        """Whether the compiler has proved faulty on these rules."""
        self.states_met: Sequence[object] = ()
        """By Python so far. The shape of the states is learnt from these too."""
        self.compilation: Compilation | None = None
        self._budget = Budget(_HEAD_START_IF_WANTED if self.is_eager else _HEAD_START)
        self._cause: Cause | None = None

    @property
    def may_compile(self) -> bool:
        """Also false for a while if compiling has run over its budget."""
        return self.is_allowed and self._budget.allows_attempt

    def attempt(self, work: Callable[["Compilation"], Result]) -> Result | None:
        """Do something with the game's machine code; None if the game must stay in Python."""
        if not self.may_compile:
            return None
        try:
            if self.compilation is None:
                self.compilation, self.states_met = self._compile(), ()
            result = work(self.compilation)
        except OverBudget:
            self._cause = Cause("compiling them takes so long that Python goes first")
        except NotCompilable as refusal:
            self.is_allowed, self.compilation, self._cause = False, None, refusal.args[0]
            self.found_fault = isinstance(refusal, CompilerFault)
        else:
            # A game that has got this far must not lose its layers for want of time to widen its shape.
            self._budget.head_start = _HEAD_START_IF_WANTED
            return result
        if self.is_asked_for or self.found_fault:
            self.warn()
        return None

    def warn(self) -> None:
        """Say, once, why the rules are not compiled. A bundled game's user could do nothing about it."""
        cause, self._cause = self._cause, None
        if cause and (self.is_asked_for or self.found_fault or not is_bundled(self._rules.game)):
            warnings.warn(
                f"The rules run interpreted, which is slower. {cause}", GameSolveWarning, stacklevel=2
            )

    @cached_property
    def is_known_to_be_large(self) -> bool:
        """Whether an earlier run compiled this game, and had cause to."""
        from gamesolve.compiler.notes import notes_name, read_notes

        notes = read_notes(notes_name(self._rules, self._root))
        return notes is not None and notes.states >= STATES_KNOWN_TO_BE_LARGE

    def _compile(self) -> "Compilation":
        if self._rules.partizan is not None:
            raise NotCompilable(Cause("a partizan game is not compiled"))
        if (seam := self._rules.seam) and any(
            is_kept(part) or type(part[0]) is ArrayLayout for _, part in frozen_parts(self._root.state)
        ):
            what = "a game with `key`" if seam.key else "a state that holds a numpy array"
            raise NotCompilable(Cause(f"{what} is not compiled", "States of lists, dicts and sets are."))
        with faults_contained():
            from gamesolve.compiler.compilation import Compilation

        return Compilation(self._rules, self._root, self._budget, self.states_met, self._notes)
