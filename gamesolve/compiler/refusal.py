"""Why rules, or one state of them, cannot run as machine code."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gamesolve.compiler.budget import OverBudget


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
    """The compiler or the system is to blame, and not the rules. What its code gave is discarded."""


@contextmanager
def faults_contained() -> Iterator[None]:
    """Around the compiler's own work: whatever goes wrong there, Python can still solve the game."""
    try:
        yield
    except (NotCompilable, OverBudget):
        raise
    except Exception as error:
        what = f"the compiler failed ({type(error).__name__}: {error})"
        raise CompilerFault(Cause(what, "This is a fault in gamesolve.")) from error


class Setback(Exception):
    """The machine code must be made again, and the work that it was doing begun again."""
