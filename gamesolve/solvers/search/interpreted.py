"""The search over plain Python states, with a cachetools table."""

from collections import defaultdict
from types import FunctionType
from typing import Any

from cachetools import LRUCache

from gamesolve.errors import UnsupportedError
from gamesolve.rules.numbers import Exact
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import CHANCE_NODE, Rulebook, check_listable
from gamesolve.solvers.levels import lead_of
from gamesolve.solvers.search import alpha_beta
from gamesolve.solvers.search.alpha_beta import (
    FIELDS,
    FINISHED,
    HABIT,
    HABITS,
    INFINITY,
    LEAD,
    MOST_LEAD,
    MOVER,
)

_BYTES_PER_ENTRY = 600
_UNKNOWN = (-INFINITY, INFINITY)


def refused(reason: str) -> UnsupportedError:
    return UnsupportedError(f"The search solver cannot take this game: {reason}. Try it without --solver.")


class Referee:
    """Reads positions for the search, and refuses what it cannot answer soundly."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.total: Exact | None = None
        """What two players share, once an ending has shown it."""

    def judge(self, position: Position) -> tuple[int, int]:
        """The seat to move or `FINISHED`, and seat 0's lead. A dead end shows only when it is opened."""
        rules = self.rules
        outcome = rules.outcome(position.state) if rules.outcome else None
        if outcome is not None:
            return FINISHED, self._lead(rules.payoffs(outcome, position.seat))
        mover = rules.mover(position.state) if position.seat is None else position.seat
        if mover < 0:
            raise refused(f"it has {'chance' if mover == CHANCE_NODE else 'simultaneous'} moves")
        return mover, 0

    def children(self, position: Position) -> list[tuple[Any, Position]]:
        rules = self.rules
        stage = rules.stage(*position)
        if stage.mover == CHANCE_NODE or len(stage.probabilities or ()) > 1:
            raise refused("it has chance moves")
        if stage.payoffs:
            self._lead(stage.payoffs)
        check_listable(position.state, stage.moves)
        return [(move, rules.representative(rules.play(position, move))) for move in stage.moves]

    def _lead(self, payoffs: tuple[Exact, ...]) -> int:
        self.total = sum(payoffs) if self.total is None else self.total
        if len(payoffs) == 2 and sum(payoffs) != self.total:
            raise refused("the total of its payoffs varies")
        lead = lead_of(payoffs)
        if lead.denominator != 1 or not -MOST_LEAD < lead < MOST_LEAD:
            raise refused(
                f"a player can end {lead} ahead, and only whole leads below {MOST_LEAD:,} are searched"
            )
        return int(lead)


class InterpretedSearch:
    def __init__(self, referee: Referee, memory: int) -> None:
        self.referee = referee
        self.nodes: dict[int, Position] = {}
        self.work: dict[int, int] = defaultdict(int)
        self.path: dict[int, int] = defaultdict(int)
        self.run = [0] * 5
        self._table: LRUCache[Position, tuple[int, int]] = LRUCache(max(16, memory // _BYTES_PER_ENTRY))
        self._habits = [0] * HABITS
        scope = {
            **vars(alpha_beta),
            "branch": self._branch,
            "recall": lambda table, nodes, node: table.get(nodes[node], _UNKNOWN),
            "remember": _remember,
            "same": lambda nodes, one, other: nodes[one] == nodes[other],
            "PLAYERS": referee.rules.players,
        }
        self._advance = FunctionType(alpha_beta.advance.__code__, scope)

    def place_root(self, position: Position) -> None:
        self.nodes[0] = position

    def position(self, node: int) -> Position:
        return self.nodes[node]

    def advance(self, until: int) -> int:
        return int(
            self._advance(self.nodes, self.work, self.path, self._table, self._habits, self.run, until)
        )

    def _branch(self, nodes: dict[int, Position], work: dict[int, int], node: int, first: int) -> int:
        children, mover = self.referee.children(nodes[node]), work[node * FIELDS + MOVER]
        for row, (move, child) in enumerate(children, first):
            nodes[row], at = child, row * FIELDS
            work[at + MOVER], work[at + LEAD] = self.referee.judge(child)
            change = (
                child.state - nodes[node].state
                if type(child.state) is type(nodes[node].state) is int
                else move
            )
            work[at + HABIT] = hash((mover, change)) % HABITS
        return first + len(children)


def _remember(table: Any, nodes: Any, node: int, lower: int, upper: int, _effort: int) -> None:
    known = table.get(nodes[node], _UNKNOWN)
    table[nodes[node]] = max(lower, known[0]), min(upper, known[1])
