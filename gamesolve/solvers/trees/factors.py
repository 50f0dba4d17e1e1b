"""A sparse square matrix of rationals, factored so that systems with it and its transpose are cheap."""

from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush

from gamesolve.solvers.trees.rationals import ZERO, Rational

Sparse = Mapping[int, Rational]


class Factors:
    """Gaussian elimination, sparsest column first. A singular matrix raises `ZeroDivisionError`."""

    def __init__(self, columns: Sequence[Sparse]) -> None:
        rows: list[dict[int, Rational]] = [{} for _ in columns]
        for column, entries in enumerate(columns):
            for row, entry in entries.items():
                rows[row][column] = entry
        self._rows, self._holders = rows, [set(entries) for entries in columns]
        self._pivots: list[tuple[int, int, Rational, list[tuple[int, Rational]]]] = []
        """Each pivot's row, column and entry, and the multiples of its row that were taken from others."""
        self._queue = [(len(entries), column) for column, entries in enumerate(columns)]
        heapify(self._queue)
        self._lone_rows = [row for row, entries in enumerate(rows) if len(entries) == 1]
        self._done_rows: set[int] = set()
        while len(self._pivots) < len(columns):
            self._eliminate(*self._next_pivot())

    def solve(self, totals: Sparse) -> list[Rational]:
        """The multiples of the columns that add up to `totals`."""
        left, found = self._dense(totals), self._dense({})
        for row, _, _, multiples in self._pivots:
            if amount := left[row]:
                for other, multiple in multiples:
                    left[other] -= multiple * amount
        for row, column, pivot, _ in reversed(self._pivots):
            amount = left[row]
            for other, entry in self._rows[row].items():
                if known := found[other]:
                    amount -= entry * known
            found[column] = amount / pivot
        return found

    def solve_transposed(self, totals: Sparse) -> list[Rational]:
        """The multiples of the rows that add up to `totals`."""
        left, found = self._dense(totals), self._dense({})
        for row, column, pivot, _ in self._pivots:
            if amount := left[column]:
                amount = found[row] = amount / pivot
                for other, entry in self._rows[row].items():
                    left[other] -= entry * amount
        for row, _, _, multiples in reversed(self._pivots):
            for other, multiple in multiples:
                if known := found[other]:
                    found[row] -= multiple * known
        return found

    def _dense(self, entries: Sparse) -> list[Rational]:
        dense = [ZERO] * len(self._rows)
        for place, entry in entries.items():
            dense[place] = entry
        return dense

    def _next_pivot(self) -> tuple[int, int]:
        """A row with one entry makes no fill at all."""
        while self._lone_rows:
            row = self._lone_rows.pop()
            if row not in self._done_rows and len(self._rows[row]) == 1:
                return row, next(iter(self._rows[row]))
        while self._queue:
            count, column = heappop(self._queue)
            if count and count == len(self._holders[column]):
                return min(self._holders[column], key=lambda row: len(self._rows[row])), column
        raise ZeroDivisionError("The matrix is singular.")

    def _eliminate(self, row: int, column: int) -> None:
        top, holders = self._rows[row], self._holders
        pivot, multiples = top.pop(column), []
        self._done_rows.add(row)
        for other in holders[column] - {row}:
            entries = self._rows[other]
            multiple = entries.pop(column) / pivot
            multiples.append((other, multiple))
            for place, above in top.items():
                if entry := entries.get(place, ZERO) - multiple * above:
                    entries[place] = entry
                    holders[place].add(other)
                else:
                    del entries[place]
                    holders[place].remove(other)
            if len(entries) == 1:
                self._lone_rows.append(other)
        holders[column] = set()
        for place in top:
            holders[place].remove(row)
            heappush(self._queue, (len(holders[place]), place))
        self._pivots.append((row, column, pivot, multiples))
