"""State elimination: Gaussian elimination that takes one state at a time out of a chain.

States go in Markowitz's order, those that cause the least fill-in first. The numbers may be of any field.
After each step the rows of the states that are left refer only to each other, and have the same solution.
"""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import Any, Final

from gamesolve.graph.limits import check_memory
from gamesolve.progress import report_progress
from gamesolve.solvers.linear.equations import Equations, Gains, TooCostly

Row = dict[int, Any]
"""The weight of each node that is still unknown, and under the key `~column` the gain in that column."""

_WORK_BETWEEN_REPORTS: Final = 100_000
_WORK_THAT_FITS: Final = 2_000_000


class StateElimination:
    """Solves the components from the last to the first. Back-substitution waits until a node is asked for.

    Subclasses say what a number is, and may solve a component's densely connected core in another way.
    """

    def __init__(self, equations: Equations, most_work: float) -> None:
        self.equations, self._most_work = equations, most_work
        self._work = self._next_report = 0.0
        self._done = 0
        self.rows: list[Any] = [None] * len(equations)
        self._known = bytearray(len(equations))
        self._weights = [
            list(map(self.number, distribution)) for distribution in equations.distribution_table
        ]
        self._gains, self._bonuses = (
            [{~column: self.number(gain) for column, gain in gains.items()} for gains in table]
            for table in (equations.gain_table, equations.bonus_table)
        )
        for members in equations.components.groups():
            self._solve_component(members)
        # What is left is bounded by what was done, and must not fail when a node is looked up.
        self._most_work = self._next_report = float("inf")

    def number(self, exact: Any) -> Any:
        """A probability or a gain, as a number of the field."""
        return exact

    def price(self, number: Any) -> float:
        """The work of one multiplication and addition with a number of this size."""
        return 1

    def steps(self, node: int) -> Iterable[tuple[int, Any]]:
        """The target and the chance of each of a node's edges."""
        equations = self.equations
        targets = equations.targets[equations.first_edge[node] : equations.first_edge[node + 1]]
        return zip(targets, self._weights[equations.distribution_entries[node]], strict=True)

    def first_row(self, node: int) -> Row:
        """A node's equation, with the totals of later components put in."""
        component = self.equations.components.of_node
        row = dict(self._gains[self.equations.gain_entries[node]])
        for edge, (target, weight) in enumerate(self.steps(node), self.equations.first_edge[node]):
            if self._bonuses:
                add_multiple(row, weight, self._bonuses[self.equations.bonus_entries[edge]])
            if component[target] == component[node]:
                row[target] = row[target] + weight if target in row else weight
            else:
                add_multiple(
                    row, weight, self.rows[target] if self._known[target] else self.solved_row(target)
                )
        return row

    def close_loop(self, node: int, row: Row) -> None:
        """Take a node out of its own row: going round again only delays what comes next."""
        if node in row:
            scale = 1 / (1 - row.pop(node))
            for key in row:
                row[key] *= scale

    def leaves_core(self, fill: int, left: int) -> bool:
        """Whether to hand the `left` nodes to `solve_core`, now that the cheapest takes `fill` steps."""
        return False

    def solve_core(self, core: list[int]) -> None:
        """Replace the rows of these nodes, which refer only to each other, by their totals."""
        raise NotImplementedError

    def totals(self, node: int) -> Gains:
        """A node's total in each column."""
        return {~key: total for key, total in self.solved_row(node).items()}

    def solved_row(self, wanted: int) -> Row:
        """A node's row with no unknowns left in it, by back-substitution."""
        rows, known = self.rows, self._known
        pending = [wanted]
        while pending:
            node = pending[-1]
            row = rows[node]
            if known[node]:
                pending.pop()
            elif unknown := [key for key in row if key >= 0 and not known[key]]:
                pending += unknown
            else:
                solved = {key: gain for key, gain in row.items() if key < 0}
                for key, weight in row.items():
                    if key >= 0:
                        add_multiple(solved, weight, rows[key])
                self._spend_on(solved, len(row) - 1)
                rows[node], known[node] = solved, True
        found: Row = rows[wanted]
        return found

    def spend(self, work: float) -> None:
        """Count some work. Raises `TooCostly` past the limit."""
        self._work += work
        if self._work > self._most_work:
            raise TooCostly
        if self._work > self._next_report:
            self._next_report = self._work + _WORK_BETWEEN_REPORTS
            if self._work > _WORK_THAT_FITS:
                check_memory(len(self.rows))
            report_progress("Eliminating states", self._done, len(self.rows))

    def _spend_on(self, row: Row, times: int) -> None:
        if row:
            self.spend(times * len(row) * self.price(next(reversed(row.values()))))

    def _solve_component(self, members: Sequence[int]) -> None:
        equations, rows = self.equations, self.rows
        if equations.stops[members[0]]:
            for node in members:
                rows[node], self._known[node] = self._gains[equations.gain_entries[node]], True
        elif len(members) == 1:
            (node,) = members
            rows[node] = self.first_row(node)
            self.close_loop(node, rows[node])
            self._known[node] = True
            self._spend_on(rows[node], equations.first_edge[node + 1] - equations.first_edge[node])
        else:
            for node in members:
                rows[node] = self.first_row(node)
            self._eliminate(members)
            return
        self._done += len(members)

    def _eliminate(self, members: Sequence[int]) -> None:
        """Take out a component's states in turn. `queued` has each one's fill-in when last counted."""
        rows = self.rows
        sources = _sources(members, rows)
        queued = {node: len(sources[node]) * len(rows[node]) for node in members}
        # Of equally cheap nodes the latest goes first, so those near the start need little back-substitution.
        queue = [(fill, -node) for node, fill in queued.items()]
        heapify(queue)
        while queued:
            fill, node = heappop(queue)
            node = -node
            if queued.get(node) != fill:
                continue
            row = rows[node]
            if (fill_now := len(sources[node]) * len(row)) > fill:
                queued[node] = fill_now
                heappush(queue, (fill_now, -node))
                continue
            if self.leaves_core(fill, len(queued)):
                self.solve_core(list(queued))
                self._done += len(queued)
                return
            del queued[node]
            self.close_loop(node, row)
            before, after = sources.pop(node), [key for key in row if key >= 0]
            before.discard(node)
            self._done += 1
            self._spend_on(row, 1)
            sample = after[-1] if after else next(iter(row), None)
            for source in before:
                add_multiple(rows[source], rows[source].pop(node), row)
                if sample is not None:
                    self.spend(len(row) * self.price(rows[source][sample]))
            for target in after:
                sources[target].discard(node)
                sources[target] |= before
            for other in (*before, *after):
                if (fill_now := len(sources[other]) * len(rows[other])) < queued[other]:
                    queued[other] = fill_now
                    heappush(queue, (fill_now, -other))


def _sources(members: Iterable[int], rows: list[Row]) -> dict[int, set[int]]:
    sources: dict[int, set[int]] = {node: set() for node in members}
    for node in sources:
        for key in rows[node]:
            if key >= 0:
                sources[key].add(node)
    return sources


def add_multiple(row: Row, weight: Any, other: Row) -> None:
    """Add `weight` times the other row to the first."""
    for key, number in other.items():
        row[key] = row[key] + weight * number if key in row else weight * number
