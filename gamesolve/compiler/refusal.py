"""Why rules, or one state of them, cannot run as machine code."""

from typing import NamedTuple


class Cause(NamedTuple):
    """Something in the rules that machine code does not do."""

    what: str
    """A clause, such as "`np.rot90` is not compiled"."""
    cure: str = ""
    """A sentence that says how to write it instead."""
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}: " if self.file else ""
        what = self.what if place or not self.what[0].islower() else self.what[0].upper() + self.what[1:]
        return f"{place}{what}. {self.cure}".rstrip()


class NotCompilable(Exception):
    """The whole game goes back to Python. The argument is the `Cause`."""


class CompilerFault(NotCompilable):
    """The compiler is to blame, and not the rules. Nothing that its code has given may be kept."""

    @classmethod
    def at(cls, place: Cause, what: str) -> "CompilerFault":
        return cls(place._replace(what=what, cure="This is a fault in gamesolve, unless the rules can vary."))


class Setback(Exception):
    """The machine code must be made again, and the work that it was doing begun again."""
