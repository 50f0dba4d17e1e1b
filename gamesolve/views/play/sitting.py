"""What every match in the terminal has: a person who is asked for moves, and may take them back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from random import Random
from typing import Final, Generic, TypeVar

from gamesolve.errors import InputError
from gamesolve.results.solution import Solution
from gamesolve.views.terminal import one_line

COMMANDS: Final = {
    "hint": "hint",
    "undo": "undo",
    "quit": "quit",
    "exit": "quit",
    "help": "help",
    "?": "help",
}
HELP: Final = "Type a move, or hint, undo or quit."

Moment = TypeVar("Moment")
"""All that `undo` takes back."""


class Sitting(ABC, Generic[Moment]):
    """`ask` returns the next line that the person types, or None at the end of input."""

    def __init__(
        self,
        start: Solution,
        *,
        seat: int,
        rounds: int,
        seed: int | None,
        say: Callable[[str], None],
        ask: Callable[[], str | None],
    ) -> None:
        self._start, self._seat, self._rounds, self._say, self._ask = start, seat, rounds, say, ask
        self._random = Random(seed)
        self._now = self._first_moment()
        self._earlier: list[Moment] = []

    @abstractmethod
    def play(self) -> None:
        """Play every round, or until the person leaves."""

    @abstractmethod
    def _first_moment(self) -> Moment: ...

    @abstractmethod
    def _hint(self) -> str: ...

    @abstractmethod
    def _read(self, text: str) -> str:
        """The label of the move that is meant, or an `InputError` for the person to read."""

    @abstractmethod
    def _move(self, label: str) -> None: ...

    def _take_turn(self, round_number: int, board: Iterable[str], menu: str, labels: Collection[str]) -> bool:
        """Ask until the person moves or takes a move back. False if they leave."""
        choices = one_line(f"Your moves: {menu}")
        heading = f"Round {round_number} of {self._rounds}. " * (self._rounds > 1)
        self._say("\n".join(["", *board, heading + choices]))
        while (typed := self._ask()) is not None:
            text = typed.strip()
            command = _command_in(text, labels)
            if command == "quit":
                break
            if command == "undo" and self._earlier:
                self._undo()
                return True
            if command == "undo":
                self._say("There is no move of yours to take back.")
            elif command == "hint":
                self._say(one_line(self._hint()))
            elif command == "help" or not (text or text in labels):
                self._say(f"{HELP} {choices}")
            elif (label := self._read_or_refuse(text, choices)) is not None:
                self._earlier.append(self._now)
                self._move(label)
                return True
        self._say("You left the game.")
        return False

    def _read_or_refuse(self, text: str, choices: str) -> str | None:
        try:
            return self._read(text)
        except InputError as error:
            self._say(one_line(f"{error} {choices}"))
            return None

    def _undo(self) -> None:
        self._now = self._earlier.pop()
        self._say("Your last move is taken back.")


def _command_in(text: str, labels: Iterable[str]) -> str | None:
    """A move comes before a command of the same name, which a slash still reaches."""
    if text.lower() in map(str.lower, labels):
        return None
    return COMMANDS.get(text.lower().removeprefix("/"))
