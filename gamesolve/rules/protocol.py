"""What a game is."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum, StrEnum
from fractions import Fraction
from functools import partial
from typing import Any, Final, NamedTuple, Protocol, TypeAlias, TypeVar

State = TypeVar("State")
Move = TypeVar("Move")

_DEEPEST_SPELT = 10


class Ending(Enum):
    """The named outcomes. They pay +1 to a winner, -1 to a loser, and 0 for a tie."""

    LAST_MOVER_WINS = 1
    LAST_MOVER_LOSES = -1
    TIE = 0

    def __repr__(self) -> str:
        return self.name


class Mover(StrEnum):
    """Who moves when it is no single seat."""

    CHANCE = "chance"
    SIMULTANEOUS = "simultaneous"


LAST_MOVER_WINS: Final = Ending.LAST_MOVER_WINS
LAST_MOVER_LOSES: Final = Ending.LAST_MOVER_LOSES
TIE: Final = Ending.TIE
CHANCE: Final = Mover.CHANCE
SIMULTANEOUS: Final = Mover.SIMULTANEOUS

Outcome: TypeAlias = Ending | Sequence[float | Fraction] | None
Turn: TypeAlias = int | Mover

AnyState: TypeAlias = Hashable
"""A state, to code that only compares it, stores it and hands it back to the rules."""
AnyMove: TypeAlias = Hashable
"""A move, likewise."""


class Position(NamedTuple):
    """A state, and the seat to move where seats rotate. A game with `turn` has None for the seat."""

    state: Any
    seat: int | None


class Opening(Position):
    """A chance position before the first choice, in a game that is discounted by the period.

    The moves from it are free. Those from the same state later on end a period, so the two are not equal.
    """

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opening) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Position.__hash__


class AnyGame(Protocol):
    """The least that a game has."""

    def start(self) -> Any: ...
    def moves(self, state: Any, /) -> Iterable[Any]: ...
    def play(self, state: Any, move: Any, /) -> Any: ...


class Game(Protocol[State, Move]):
    """A game's rules. Subclass this for the defaults, or just have the methods.

    States and moves may be numbers, text, containers, arrays or instances of your own classes. Two states are
    the same if their contents are equal, and must then have equal futures.
    """

    __slots__ = ()

    players: int = 2
    """How many seats there are, numbered from 0."""

    discount: Any = 1
    """A factor in (0, 1] on all that follows each period: a choice, with the chance moves after it.

    Chance before the first choice is free, and a game with no choices is charged on each move. For any other
    rule write a method, `discount(state, move)`, which gives the factor on all that follows that move.
    """

    compiled: bool | None = None
    """True asks for machine code, and False forbids it. Unless this is set, a large game is compiled."""

    @abstractmethod
    def start(self) -> State:
        """The first state."""

    @abstractmethod
    def moves(self, state: State, /) -> Iterable[Move]:
        """The legal moves. Not called on a finished state.

        At a `CHANCE` state, a move that is listed twice is twice as likely. Or return a mapping of the moves
        to their chances, as `dice` does.
        """

    @abstractmethod
    def play(self, state: State, move: Move, /) -> State:
        """The next state. It may be the one that was given, which is a copy of its own, changed."""

    def outcome(self, state: State, /) -> Outcome:
        """None while play goes on; else a named outcome, or a payoff for each seat."""
        return None

    def turn(self, state: State, /) -> Turn:
        """The seat to move, `CHANCE` or `SIMULTANEOUS`. Unless this is overridden, seats rotate from 0."""
        raise NotImplementedError(
            "Seats rotate in this game, so a state alone does not say whose turn it is."
        )

    def probability(self, state: State, move: Move, /) -> Any:
        """The chance of a move at a `CHANCE` state."""
        return Fraction(1, len(list(self.moves(state))))

    def reward(self, state: State, move: Move, /) -> float | Fraction | Sequence[float | Fraction]:
        """Points scored by a move: a number for the mover, or one for each seat."""
        return 0

    def observe(self, state: State, seat: int, /) -> Hashable:
        """What a seat can see when it is about to choose. It also remembers what it saw and did before."""
        return state

    def canonical(self, state: State, /) -> State:
        """One representative of the states that are symmetric to this one.

        It is ignored under the tie-breaks `first` and `last`, and under a fixed policy other than `random`,
        since those need not treat symmetric states alike.
        """
        return state

    def show(self, state: State, /) -> str:
        """The state as text for people."""
        return plain_text(state)

    def label(self, state: State, move: Move, /) -> str:
        """A move's name, distinct within the state."""
        return plain_text(move)

    def tier(self, state: State, /) -> int:
        """An integer that no move lowers."""
        return 0


def plain_text(value: object) -> str:
    """`str`, but the same in every run: sets are sorted, and attributes stand in place of an address."""
    prints_its_parts = type(value).__str__ is object.__str__
    return plain_repr(value) if prints_its_parts and _needs_spelling(value) else str(value)


def named_parts(value: object) -> list[tuple[str, object]]:
    """The fields of a named tuple, a dataclass or an attrs class. Anything else has none."""
    kind = type(value)
    names: Iterable[str] = (
        getattr(kind, "_fields", None)
        or getattr(kind, "__dataclass_fields__", None)
        or [field.name for field in getattr(kind, "__attrs_attrs__", ())]
    )
    return [(name, getattr(value, name)) for name in names if hasattr(value, name)]


def plain_repr(value: Any, outer: tuple[int, ...] = ()) -> str:
    """`repr`, with the changes that `plain_text` makes. `outer` has the ids of the values around this one."""
    if not _needs_spelling(value):
        return repr(value)
    if id(value) in outer or len(outer) > _DEEPEST_SPELT:
        return "..."
    spelt = partial(plain_repr, outer=(*outer, id(value)))
    if isinstance(value, set | frozenset):
        numeric = all(isinstance(member, int | float | Fraction) for member in value)
        return "{" + ", ".join(map(repr, sorted(value)) if numeric else sorted(map(spelt, value))) + "}"
    if (fields := named_parts(value) or _attributes_to_print(value)) or _prints_an_address(value):
        return f"{type(value).__name__}({', '.join(f'{name}={spelt(part)}' for name, part in fields)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{spelt(key)}: {spelt(item)}" for key, item in value.items()) + "}"
    items = ", ".join(map(spelt, value))
    return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"


def _needs_spelling(value: Any, depth: int = 0) -> bool:
    if isinstance(value, str | int) or depth > _DEEPEST_SPELT:
        return False
    if isinstance(value, set | frozenset) or _prints_an_address(value):
        return True
    if type(value) in (tuple, list, dict):
        parts = value.items() if type(value) is dict else value
    else:
        parts = [part for _, part in named_parts(value)]
    return any(_needs_spelling(part, depth + 1) for part in parts)


def _prints_an_address(value: object) -> bool:
    kind: Any = type(value)
    return kind.__repr__ is object.__repr__ and kind is not object


def _attributes_to_print(value: object) -> list[tuple[str, object]]:
    kind = type(value)
    if not _prints_an_address(value):
        return []
    slots = [name for base in kind.__mro__ for name in vars(base).get("__slots__", ()) if name[:2] != "__"]
    names = [*getattr(value, "__dict__", ()), *slots]
    return [(name, getattr(value, name)) for name in names if hasattr(value, name)]
