"""Compiled rules at work on batches of positions, held to what plain Python says on a sample."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gamesolve.compiler import expansion
from gamesolve.compiler.intrinsics import PAID, STUCK
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.machine_code import compile_kernel
from gamesolve.graph.explorer import SeatsDiffer
from gamesolve.kernels import Ints
from gamesolve.rules.blame import Fault, brief
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import FINISHED_NODE, Rulebook

CURE = (
    "`compiled` promises states of one shape, and arithmetic that fits signed 64 bits. "
    "Mend the rules, or remove `compiled`."
)


class Suspect(Exception):
    """Something is wrong at the position whose key is the argument. `Expander.diagnose` says what."""


class Batch(NamedTuple):
    """What the rules say of some positions, row by row."""

    codes: Ints
    """The seat to move, or negative where the game is over."""
    first_edge: Ints
    children: Ints
    tiers: Ints
    """The tier of each child, in a game with `tier`."""
    entries: Ints
    """For a finished row, its place in `endings`."""
    endings: dict[int, Payoffs]


class Expander:
    """Safe to call from many threads at once."""

    def __init__(self, rules: Rulebook, form: KeyForm) -> None:
        self.rules, self.form = rules, form
        self.merged = rules.rotates and not form.by_seat
        self._kernel = compile_kernel(expansion.expand, expansion.SIGNATURE, rules, form)
        self._branching = 4.0

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.rules.game, bool(self.rules.canonical), self.form)

    def keys(self, positions: Sequence[Position]) -> Ints:
        return np.array([self.form.key(position) for position in positions], np.int64)

    def position(self, key: Sequence[int]) -> Position:
        seat = int(key[-1]) if self.form.by_seat else 0 if self.merged else None
        return Position(self.form.state(key), seat)

    def expand(self, keys: Ints, sample: int = 0) -> Batch:
        """`sample` rows, evenly spread, are replayed through the plain Python methods."""
        codes, first_edge, payoffs, children, tiers = self._run(keys)
        batch = Batch(codes, first_edge, children, tiers, *self._endings(keys, codes, payoffs))
        count = min(sample, len(keys))
        for step in range(count):
            row = step * (len(keys) - 1) // max(1, count - 1)
            try:
                self._replay(keys, batch, row)
            except Exception as error:
                raise Suspect(keys[row].tolist()) from error
        return batch

    def diagnose(self, key: Sequence[int]) -> Exception:
        """What plain Python raises at a suspect position, or else how the two forms of the rules differ."""
        keys = np.array([key], np.int64)
        try:
            self._in_python(self.position(key))
            self.expand(keys, sample=1)
        except Suspect as suspect:
            cause = suspect.__cause__
            if isinstance(cause, Fault):
                return cause
            return Fault(f"Compiled, the rules fail ({cause!r}), but in Python they do not. {CURE}")
        except Exception as error:
            return error
        return Fault(f"Compiled, the rules do not answer the same way twice. {CURE}")

    def _run(self, keys: Ints) -> tuple[Ints, Ints, Ints, Ints, Ints]:
        rows, tiered = len(keys), bool(self.rules.tier)
        codes, first_edge = np.empty(rows, np.int32), np.empty(rows + 1, np.int64)
        payoffs, at = np.empty((rows, self.rules.players), np.int64), np.zeros(1, np.int64)
        room = int(rows * self._branching * 1.2) + 64
        children, tiers = np.empty((room, keys.shape[1]), np.int64), np.empty(room * tiered, np.int64)
        first_edge[0] = 0
        while True:
            try:
                sound = self._kernel(keys, self.form.by_seat, codes, first_edge, payoffs, children, tiers, at)
            except Exception as error:
                raise Suspect(keys[at[0]].tolist()) from error
            if not sound:
                raise Suspect(keys[at[0]].tolist())
            if at[0] == rows:
                break
            children, tiers = np.concatenate([children, children]), np.concatenate([tiers, tiers])
        edges = int(first_edge[rows])
        self._branching = edges / max(1, rows)
        return codes, first_edge, payoffs, children[:edges], tiers[:edges]

    def _endings(self, keys: Ints, codes: Ints, payoffs: Ints) -> tuple[Ints, dict[int, Payoffs]]:
        """Rows that end alike share an entry. What it pays is asked of Python, at one such row."""
        entries = np.maximum(-codes, 0)
        if codes.min(initial=0) >= 0:
            return entries, {}
        if (is_paid := codes == PAID).any():
            entries[is_paid] = self.rules.players - STUCK + _row_numbers(payoffs[is_paid])
        if self.form.by_seat:
            entries = np.where(codes < 0, entries * self.rules.players + keys[:, -1], 0).astype(np.int32)
        most = int(entries.max())
        if most < 16:
            rows = [int((entries == entry).argmax()) for entry in range(1, most + 1)]
        else:
            rows = np.unique(entries, return_index=True)[1].tolist()
        return entries, {
            int(entries[row]): self._payoffs(keys[row], codes[row]) for row in rows if codes[row] < 0
        }

    def _payoffs(self, key: Ints, code: int) -> Payoffs:
        try:
            payoffs = self.rules.stage(*self.position(key)).payoffs
            if payoffs is None:
                raise Fault(f"Compiled, the game is over, but in Python it goes on. {CURE}")
        except Exception as error:
            raise Suspect(key.tolist()) from error
        if self.merged and code == PAID and len(set(payoffs)) > 1:
            raise SeatsDiffer
        return payoffs

    def _in_python(self, position: Position) -> tuple[Any, list[Position]]:
        rules = self.rules
        stage = rules.stage(*position)
        children = [rules.representative(rules.play(position, move)) for move in stage.moves]
        for child in children:
            if self.form.words(child.state) is None:
                raise Fault(f"A move leads to the state {brief(child.state)}, but {CURE}")
            if rules.tier:
                rules.check_tiers(position.state, child.state)
        return stage, children

    def _replay(self, keys: Ints, batch: Batch, row: int) -> None:
        stage, children = self._in_python(self.position(keys[row]))
        edges, code = slice(*batch.first_edge[row : row + 2]), int(batch.codes[row])
        paid = batch.endings[int(batch.entries[row])] if code < 0 else None
        agree("the game pays", paid, stage.payoffs)
        agree("the seat to move is", FINISHED_NODE if code < 0 else code, stage.mover)
        found = batch.children[edges].tolist()
        agree("the moves lead to", list(map(self.form.state, found)), [child.state for child in children])
        if tier := self.rules.tier:
            agree(
                "the next tiers are", batch.tiers[edges].tolist(), [tier(child.state) for child in children]
            )


def _rebuilt(game: Any, symmetry: bool, form: KeyForm) -> Expander:
    return Expander(Rulebook(game, symmetry=symmetry), form)


def agree(what: str, compiled: object, in_python: object) -> None:
    if compiled != in_python:
        raise Fault(f"Compiled, {what} {brief(compiled)}, but in Python {what} {brief(in_python)}. {CURE}")


def _row_numbers(rows: Ints) -> Ints:
    """Small numbers that are equal just where the rows are. `np.unique(axis=0)` is ten times slower."""
    numbers = np.zeros(len(rows), np.int64)
    for column in rows.T:
        values, places = np.unique(column, return_inverse=True)
        numbers = np.unique(numbers * len(values) + places, return_inverse=True)[1]
    return numbers
