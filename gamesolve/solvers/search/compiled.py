"""The search as machine code, with its table in one array."""

from typing import Any

import numpy as np
from attrs import evolve
from numba import types

from gamesolve.compiler.expander import CURE, agree
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.machine_code import compile_kernel
from gamesolve.rules.blame import Fault
from gamesolve.rules.protocol import Position
from gamesolve.solvers.search import alpha_beta, primitives
from gamesolve.solvers.search.alpha_beta import (
    DEPTH,
    END,
    FIELDS,
    FIRST,
    HABITS,
    LEAD,
    MOST_DEPTH,
    MOVER,
    PAUSED,
    UNFIT,
)
from gamesolve.solvers.search.interpreted import Referee

_ROWS, _WORDS = types.int64[:, ::1], types.int64[::1]
_NODES = types.Tuple((_ROWS, types.float64[:, ::1], _ROWS))
_SIGNATURE = types.int64(_NODES, _WORDS, _WORDS, _ROWS, _WORDS, _WORDS, types.int64)
_HELPERS = (
    alpha_beta.later,
    *(getattr(primitives, name) for name in ("branch", "recall", "remember", "holds", "same")),
)
_STACK_ROWS = 4 * MOST_DEPTH
_REPLAYED = 30


class CompiledSearch:
    def __init__(self, referee: Referee, form: KeyForm, memory: int) -> None:
        self.referee, self._form = referee, evolve(form, by_seat=True)
        self._advance = compile_kernel(alpha_beta.advance, _SIGNATURE, referee.rules, form, _HELPERS)
        self.work, self.path = np.zeros(_STACK_ROWS * FIELDS, np.int64), np.zeros(MOST_DEPTH + 1, np.int64)
        self.run, self._habits = np.zeros(5, np.int64), np.zeros(HABITS, np.int64)
        slots = max(16, memory // (8 * (form.length + 3)))
        self._table = np.zeros((1 << (slots.bit_length() - 1), form.length + 3), np.int64)
        self._keys, self._payoffs = np.zeros((_STACK_ROWS, form.length + 1), np.int64), np.zeros((2, 2))

    def place_root(self, position: Position) -> None:
        key = self._form.key(position._replace(seat=self.referee.judge(position)[0]))
        if key is None:
            raise Fault(f"This state cannot be compiled: {CURE}")
        self._keys[0] = key

    def position(self, node: int) -> Position:
        key = self._keys[node].tolist()
        return Position(self._form.state(key), key[-1] if self.referee.rules.rotates else None)

    def advance(self, until: int) -> int:
        """Anything unusual stops the kernel, and Python then reads the node where it stopped."""
        total, players = self.referee.total, self.referee.rules.players
        self._payoffs[primitives.TOTAL_ROW] = np.nan if total is None else float(total) * (players - 1)
        nodes: Any = (self._keys, self._payoffs, self._table)
        try:
            verdict = int(
                self._advance(nodes, self.work, self.path, self._table, self._habits, self.run, until)
            )
        except Exception as error:
            self._in_python(self.path[self.run[DEPTH]])
            raise Fault(f"Compiled, the rules fail ({error!r}), but in Python they do not. {CURE}") from error
        if verdict == UNFIT:
            self._in_python(self.path[self.run[DEPTH]])
            if self.referee.total == total:
                raise Fault(f"Compiled, a move ends the game otherwise than it does in Python. {CURE}")
            return PAUSED
        deepest = int(self.run[DEPTH])
        for depth in range(max(0, deepest - _REPLAYED), deepest + 1):
            # An error is blamed on the node at the current depth.
            self.run[DEPTH] = depth
            self._replay(self.path[depth])
        return verdict

    def _in_python(self, node: int) -> list[tuple[Any, int, int]]:
        children = self.referee.children(self.position(node))
        return [(child.state, *self.referee.judge(child)) for _, child in children]

    def _replay(self, node: int) -> None:
        work = self.work.reshape(-1, FIELDS)
        if work[node, FIRST]:
            rows = range(work[node, FIRST], work[node, END])
            found = [(self.position(row).state, int(work[row, MOVER]), int(work[row, LEAD])) for row in rows]
            agree("the moves lead to these states, movers and leads:", found, self._in_python(node))
