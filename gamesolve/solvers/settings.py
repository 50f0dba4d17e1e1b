"""The options of a solve."""

import os
from typing import Any, Literal, TypeAlias, get_args

from attrs import Attribute, field, frozen

from gamesolve.errors import InputError

TieBreak: TypeAlias = Literal["uniform", "first", "last"]


@frozen(kw_only=True)
class Settings:
    """The options of `solve` that a solver may need."""

    solver: Any = None
    """A solver's name, a `Solver`, or None to ask each in turn."""
    exact: bool | None = None
    """True insists on exact numbers, False allows floats, and None is exact while that is affordable."""
    tolerance: float = field(default=1e-9)
    tie_break: TieBreak = field(default="uniform")
    max_states: int | None = field(default=None)
    threads: int | None = field(default=None)
    compiled: bool | None = None
    """True asks for machine code and False forbids it, whatever the game says. None leaves it to the game."""
    memory: int | None = field(default=None)
    """The bytes of layers to hold before spilling them to `scratch`."""
    scratch: str | os.PathLike[str] | None = None
    cluster: str | None = None
    within: int | None = field(default=None)
    """Look only so many moves ahead. Only a solver whose scope has `horizon` is given such a problem."""
    winner_only: bool = field(default=False)
    """Prove only who wins, and by which move. Only a solver whose scope has it is given such a problem."""

    @tolerance.validator
    def _is_small(self, _field: object, tolerance: float) -> None:
        if not 0 < tolerance < 1:
            raise InputError(f"The tolerance is {tolerance}, but it must be above 0 and below 1.")

    @tie_break.validator
    def _is_known(self, _field: object, tie_break: str) -> None:
        if tie_break not in get_args(TieBreak):
            raise InputError(f"The tie-break {tie_break!r} is not one of uniform, first, last.")

    @max_states.validator
    @threads.validator
    @memory.validator
    def _is_positive(self, option: "Attribute[int | None]", count: int | None) -> None:
        if count is not None and count < 1:
            raise InputError(f"--{option.name.replace('_', '-')} is {count}, but it must be at least 1.")

    @within.validator
    def _is_a_horizon(self, _field: object, moves: object) -> None:
        if moves is None:
            return
        if type(moves) is not int or moves < 0:
            raise InputError(f"--within is {moves!r}, but it must be a whole number of moves, 0 or more.")

    @winner_only.validator
    def _has_no_horizon(self, _field: object, winner_only: bool) -> None:
        if winner_only and self.within is not None:
            raise InputError("--within finds the quickest win, and --winner-only finds any. Give one.")
