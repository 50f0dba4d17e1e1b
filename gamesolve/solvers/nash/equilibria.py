"""The equilibria of a game whose total varies, or that has more than two players.

Pure equilibria come from one pass over the table. For two players, vertex enumeration then lists every
extreme one, within an allowance of work. Where that leaves none, one is found by following a path. Whatever
the method, each equilibrium is checked on the table as given before it is listed.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import compress, islice
from typing import Final, NamedTuple

from attrs import evolve

from gamesolve.errors import GameSolveError, LimitError
from gamesolve.rules.payoff_table import PayoffTable, Sparse
from gamesolve.solvers.linear.effort import Effort, EffortSpent
from gamesolve.solvers.linear.matrix_games.tableau import IntMatrix, transposed
from gamesolve.solvers.matrix_game import earnings
from gamesolve.solvers.nash.dominance import survivors
from gamesolve.solvers.nash.lemke_howson import lemke_howson
from gamesolve.solvers.nash.vertex_enumeration import extreme_equilibria

MOST_EQUILIBRIA: Final = 100_000
"""Past this the list is cut, and marked incomplete."""

_EFFORT = 60_000_000
# With more moves each than this, only a very degenerate game has few enough vertices, so it gets a brief try.
_MOST_MOVES_IN_EARNEST = 16
_BRIEF_EFFORT = 5_000_000

Profile = tuple[Sparse, ...]
"""A mixed strategy for each seat."""


class Equilibria(NamedTuple):
    """Some equilibria of a table, of which there is at least one."""

    found: list[tuple[Profile, tuple[Fraction, ...]]]
    """Every seat's strategy, and its payoff."""
    complete: bool
    """All extreme equilibria are listed. Otherwise all pure ones are, unless the list is cut short."""
    cut_short: bool
    regret: Fraction = Fraction(0)
    """The most that a seat could gain. Above 0 only for a lone equilibrium that is given to many digits."""


def find_equilibria(table: PayoffTable, held: Mapping[int, Sparse]) -> Equilibria:
    """The equilibria among the seats that are not held, of which there are at least two."""
    free = [seat for seat in range(len(table.shape)) if seat not in held]
    among_free = table
    for seat, mix in held.items():
        among_free = _averaged(among_free, seat, mix)
    profiles: list[Profile] = [
        tuple({moves[seat]: 1} for seat in free)
        for moves in islice(pure_equilibria(among_free), MOST_EQUILIBRIA + 1)
    ]
    complete = False
    if len(free) == 2 and len(profiles) <= MOST_EQUILIBRIA:
        profiles, complete = _with_mixed(*map(among_free.rows, free), pure=profiles)
    elif not profiles:
        return _one_mixed(table, among_free, held)
    found = []
    for profile in sorted(profiles, key=_listing_order)[:MOST_EQUILIBRIA]:
        by_seat = {**held, **dict(zip(free, profile, strict=True))}
        mixes = tuple(by_seat[seat] for seat in range(len(table.shape)))
        found.append((mixes, verified_payoffs(table, mixes, free)))
    cut_short = len(profiles) > MOST_EQUILIBRIA
    return Equilibria(found, complete and not cut_short, cut_short)


def verified_payoffs(table: PayoffTable, mixes: Profile, free: Sequence[int]) -> tuple[Fraction, ...]:
    """Each seat's payoff, once it is checked on the table as given that no free seat can do better."""
    payoffs, gains = zip(*(_payoff_and_regret(table, mixes, seat) for seat in range(len(mixes))), strict=True)
    if any(min(mix.values()) <= 0 for mix in mixes) or any(gains[seat] for seat in free):
        raise GameSolveError("An equilibrium failed its check. This is a fault in gamesolve.")
    return payoffs


def _payoff_and_regret(table: PayoffTable, mixes: Profile, seat: int) -> tuple[Fraction, Fraction]:
    """A seat's mean payoff, and how much more its best move would get."""
    earned, denominator = table.earnings(seat, mixes)
    total, weight = sum(earned[move] * own for move, own in mixes[seat].items()), sum(mixes[seat].values())
    return Fraction(total, denominator * weight), Fraction(max(earned) * weight - total, denominator * weight)


def _one_mixed(table: PayoffTable, among_free: PayoffTable, held: Mapping[int, Sparse]) -> Equilibria:
    from gamesolve.solvers.nash.many_players import mixed_equilibrium

    mixes = tuple(held.get(seat, mix) for seat, mix in enumerate(mixed_equilibrium(among_free)))
    regret = max(_payoff_and_regret(table, mixes, seat)[1] for seat in range(len(mixes)) if seat not in held)
    return Equilibria([(mixes, verified_payoffs(table, mixes, ()))], False, False, regret)


def _averaged(table: PayoffTable, seat: int, mix: Sparse) -> PayoffTable:
    """The table in which a seat's only move is its mix."""
    weights = [mix.get(move, 0) for move in range(table.shape[seat])]
    return evolve(
        table,
        labels=(*table.labels[:seat], ("",), *table.labels[seat + 1 :]),
        wholes=tuple(earnings(transposed(table.rows(seat, own)), weights) for own in table.wholes),
        denominator=table.denominator * sum(weights),
    )


def pure_equilibria(table: PayoffTable) -> Iterator[tuple[int, ...]]:
    """Each seat's move in each, in the order of the cells."""
    stable = bytearray([1]) * table.cells
    for own, count, stride in zip(table.wholes, table.shape, table.strides, strict=True):
        for block in range(0, table.cells if count > 1 else 0, count * stride):
            for start in range(block, block + stride):
                line = slice(start, block + count * stride, stride)
                if 1 in (flags := stable[line]):
                    best = max(own[line])
                    stable[line] = [
                        flag and each == best for flag, each in zip(flags, own[line], strict=True)
                    ]
    for cell in compress(range(table.cells), stable):
        yield tuple(cell // stride % count for count, stride in zip(table.shape, table.strides, strict=True))


def _with_mixed(first: IntMatrix, second: IntMatrix, *, pure: list[Profile]) -> tuple[list[Profile], bool]:
    left = survivors(first, second, Effort(_EFFORT))
    rows, columns, first, second = left
    found = {_identity(profile): profile for profile in pure}

    def add(pair: tuple[Sparse, Sparse]) -> None:
        profile = left.renumbered(pair)
        found[_identity(profile)] = profile

    earnest = min(len(rows), len(columns)) <= _MOST_MOVES_IN_EARNEST
    with suppress(EffortSpent):
        pairs = extreme_equilibria(first, second, Effort(_EFFORT if earnest else _BRIEF_EFFORT))
        for pair in islice(pairs, MOST_EQUILIBRIA + 1):
            add(pair)
        return list(found.values()), True
    if not found:
        try:
            add(lemke_howson(first, second, Effort(4 * _EFFORT)))
        except EffortSpent:
            raise LimitError(
                f"This {len(rows):,} by {len(columns):,} game has no pure equilibrium, and the search for a "
                "mixed one reached its limit. Leave out or merge some moves, or use --fix for a best reply."
            ) from None
    return list(found.values()), False


def _identity(profile: Profile) -> tuple[tuple[tuple[int, int], ...], ...]:
    return tuple(tuple(mix.items()) for mix in profile)


def _listing_order(profile: Profile) -> tuple[int, list[list[int]]]:
    return sum(map(len, profile)), list(map(list, profile))
