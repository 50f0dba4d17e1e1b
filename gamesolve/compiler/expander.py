"""Compiled rules at work on batches of positions. Python takes each row at which a guard fails."""

import threading
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gamesolve.arrays import Ints
from gamesolve.compiler.budget import Budget
from gamesolve.compiler.coverage import Coverage
from gamesolve.compiler.key_order import OrderTest
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.language.guards import Guard
from gamesolve.compiler.language.translator import Program
from gamesolve.compiler.library import registers as r
from gamesolve.compiler.machine_code import MachineCode
from gamesolve.compiler.plain_expander import PlainExpander, Suspect
from gamesolve.compiler.program import game_program
from gamesolve.compiler.refusal import Cause, CompilerFault, NotCompilable, Setback, faults_contained
from gamesolve.compiler.state_kinds import refuse_sharing
from gamesolve.compiler.workspace import Workspace
from gamesolve.crossovers import FEW_HANDED_BACK, MOST_SHARE_HANDED_BACK, MOST_SHARE_HANDED_BACK_FOR_A_SET
from gamesolve.rules.blame import Fault, brief
from gamesolve.rules.mutable.frozen import sharing
from gamesolve.rules.mutable.seam import insist_on_seam
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook

__all__ = ["Batch", "Expander", "NeedsTables", "Outgrown", "Suspect"]


class Outgrown(Setback):
    """A move leads to a state that has no key, from the position whose key is the argument."""


class NeedsTables(Setback):
    """The sets that are filled at the line that is the argument often get members beyond their universe."""


class Batch(NamedTuple):
    """What the rules say of some positions, row by row. Entries are places in the expander's tables."""

    movers: Ints
    entries: Ints
    first_edge: Ints
    children: Ints
    rewards: Ints
    """An entry for each edge, in a game with `reward`."""
    tiers: Ints
    """The tier of each child, in a game that has tiers."""


class Expander(PlainExpander):
    """Safe to call from many threads at once."""

    def __init__(
        self,
        rules: Rulebook,
        form: KeyForm,
        hashed_lines: frozenset[int],
        budget: Budget,
        like: "Expander | None" = None,
    ) -> None:
        """`like` lends its code, if it differs only in whether keys hold the seat."""
        super().__init__(rules, form)
        self._hashed_lines = hashed_lines
        shape: Any = form.codec
        with budget.spending(), faults_contained():
            self.program: Program = (
                like.program if like else game_program(rules, shape, form.found_tier, hashed_lines, budget)
            )
            self.code: MachineCode = (
                like.code if like else MachineCode.of(self.program.text, self.program.varying, budget)
            )
        self._coverage: Coverage = like._coverage if like else Coverage(len(self.program.probes))
        self._orders: OrderTest = like._orders if like else OrderTest(rules, shape)
        self.tier_fell = False
        """Whether some move has failed to raise a found tier."""
        self.handed_back: Counter[int] = Counter()
        self._local, self._answers = threading.local(), dict[tuple[int, ...], list[int]]()
        self._branching = 4.0
        """The edges to a row in the last batch, from which the room for the next is guessed."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (
            self.rules.game,
            bool(self.rules.canonical),
            self.form,
            self._hashed_lines,
            bool(self.rules.seam),
        )

    @property
    def workspace(self) -> Workspace:
        if not hasattr(self._local, "workspace"):
            self._local.workspace = Workspace(self.form, self._coverage)
        found: Workspace = self._local.workspace
        return found

    def expand(self, keys: Ints, *, shallow: bool = False) -> Batch:
        """Raises `CompilerFault` if Python differs at a row that is due to be replayed.

        `shallow` finds only who is to move, with `moves_at_least` as the entry, or what an `outcome` pays.
        """
        keys, rows, workspace = np.ascontiguousarray(keys), len(keys), self.workspace
        registers = workspace.registers
        batch = self._batch(
            np.empty(rows, np.int64),
            np.empty(rows, np.int64),
            np.zeros(rows + 1, np.int64),
            int(rows * self._branching * 1.2) + 64,
        )
        registers[[r.ROW, r.STOP, r.MODE, r.KEYS]] = (
            0,
            rows,
            r.SHALLOW if shallow else r.WHOLE,
            keys.ctypes.data,
        )
        while True:
            registers[r.MOVERS : r.TIERS + 1] = [each.ctypes.data for each in batch]
            registers[r.EDGE_ROOM] = len(batch.children)
            workspace.reset()
            first = int(registers[r.ROW])
            if not (status := self.code.main(workspace.address)):
                break
            row, kind = int(registers[r.ROW]), self.program.guards[status].kind
            if kind == "room":
                batch = self._with_room(batch, row, 2 * len(batch.children))
            elif kind == "codebook":
                self._learn(keys[row])
            elif kind == "replay":
                self._replay(batch, keys[row], row, shallow)
                registers[r.ROW] += 1
            elif kind != "fuel" or row == first:
                self._count(status, rows - row)
                batch = self._by_python(batch, keys[row], row, shallow)
                registers[r.ROW] += 1
        self.tier_fell |= bool(registers[r.TIER_FELL])
        edges = int(batch.first_edge[rows])
        self._branching = self._branching if shallow else edges / max(1, rows)
        return Batch(*batch[:3], *(each[:edges] for each in batch[3:]))

    def replay(self, keys: Ints) -> None:
        """Hold the machine code to what Python says at each of these positions."""
        for row in range(len(keys)):
            self.workspace.sample_next_row()
            self.expand(keys[row : row + 1])

    def _learn(self, key: Ints) -> None:
        """Add what the codebook lacked, so that the row can be run again."""
        workspace = self.workspace
        words, registers = workspace.unknown_words(), workspace.registers
        if (answer := self._answers.get(tuple(words))) is None:
            answer = self._guarded(key, self._answer, words[0], int(registers[r.UNKNOWN_MOVE]))
            if answer is None:
                raise self._differs(self.position(key))
            self._answers[tuple(words)] = answer
        workspace.codebook.add(int(registers[r.UNKNOWN_HASH]), words, answer)

    def note_orders(self, positions: Sequence[Position]) -> None:
        """See whether keys keep the order of these positions' dicts. If not, each branch is tested anew."""
        if self._orders.note(position.state for position in positions):
            self._coverage.forget()

    def diagnose(self, key: Sequence[int]) -> Exception:
        """What plain Python raises at a suspect position."""
        try:
            self._in_python(self.position(key), False)
            self._orders.check(self.position(key))
        except Exception as error:
            return error
        return Fault(
            "The rules do not answer the same way twice. Use neither randomness nor a changing global."
        )

    def check_constants(self) -> None:
        """Python may have run a line that machine code never saw, and that changes one of its constants."""
        try:
            unchanged = all(holds() for holds in self.program.assumptions)
        except Exception:
            unchanged = False
        if not unchanged:
            raise NotCompilable(
                Cause("the rules change a field or a global", "They must change nothing outside themselves.")
            )

    def _count(self, status: int, rows_in_hand: int) -> None:
        """A row is handed back. Give up on this code if too many have been."""
        guard, counts = self.program.guards[status], self.handed_back
        if guard.kind == "effect":
            raise NotCompilable(guard.cause)
        rows = self.workspace.rows + counts.total() + rows_in_hand
        counts[status] += 1
        if guard.kind == "universe" and counts[status] > max(10, MOST_SHARE_HANDED_BACK_FOR_A_SET * rows):
            raise NeedsTables(guard.cause.line)
        if counts.total() > max(FEW_HANDED_BACK, MOST_SHARE_HANDED_BACK * rows):
            raise NotCompilable(self.commonest_guard().cause)

    def commonest_guard(self) -> Guard:
        return self.program.guards[self.handed_back.most_common(1)[0][0]]

    def _batch(self, movers: Ints, entries: Ints, first_edge: Ints, room: int) -> Batch:
        extras = [np.empty(room * bool(wanted), np.int64) for wanted in (self.rules.reward, self.has_tiers)]
        return Batch(movers, entries, first_edge, np.empty((room, self.form.width), np.int64), *extras)

    def _with_room(self, batch: Batch, row: int, room: int) -> Batch:
        larger, edges = self._batch(*batch[:3], room), batch.first_edge[row]
        for new, old in zip(larger[3:], batch[3:], strict=True):
            new[:edges] = old[:edges]
        return larger

    def _row(self, key: Ints, shallow: bool = False) -> tuple[Any, ...]:
        """What a batch would hold for a row, by Python. It also tests the row's orders and shapes."""
        mover, entry, children, rewards, tiers = self._guarded(key, self._in_python, shallow)
        self.note_orders(children)
        self._guarded(key, self._orders.check)
        keys = [self.form.key(child) for child in children]
        if self.rules.seam and any(sharing(child.state) for child in children):
            refuse_sharing()
        if None in keys:
            raise Outgrown(key.tolist())
        if tiers and not self.rules.tier:
            self.tier_fell |= min(tiers) <= self.tier(self.form.state(key))
        return mover, entry, keys, rewards, tiers

    def _by_python(self, batch: Batch, key: Ints, row: int, shallow: bool) -> Batch:
        batch.movers[row], batch.entries[row], *columns = self._row(key, shallow)
        first = batch.first_edge[row]
        batch.first_edge[row + 1] = stop = first + len(columns[0])
        if stop > len(batch.children):
            batch = self._with_room(batch, row, 2 * stop)
        for array, column in zip(batch[3:], columns, strict=True):
            if column:
                array[first:stop] = column
        return batch

    def _replay(self, batch: Batch, key: Ints, row: int, shallow: bool) -> None:
        edges = slice(*batch.first_edge[row : row + 2])
        found = int(batch.movers[row]), int(batch.entries[row]), *(each[edges].tolist() for each in batch[3:])
        if found != self._row(key, shallow):
            raise self._differs(self.position(key))
        self.workspace.agree()

    def _differs(self, position: Position) -> CompilerFault:
        self.check_constants()
        what = f"machine code and Python differ at the state {brief(position.state, 80)}"
        cure = "If the rules always answer alike, this is a fault in gamesolve."
        probe = self._coverage.least_tested(self.workspace.passed)
        place = Cause("") if probe is None else self.program.probes[probe]
        return CompilerFault(place._replace(what=what, cure=cure))


def _rebuilt(
    game: Any, symmetry: bool, form: KeyForm, hashed_lines: frozenset[int], has_seam: bool
) -> Expander:
    if has_seam:
        insist_on_seam(game)
    return Expander(Rulebook(game, symmetry=symmetry), form, hashed_lines, Budget())
