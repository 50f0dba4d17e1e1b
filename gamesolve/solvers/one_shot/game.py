"""Best play in a game of one simultaneous move."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cached_property
from sys import float_info
from typing import NamedTuple

from attrs import evolve, frozen

from gamesolve.rules.payoff_table import PayoffTable, Sparse, sparse, whole_numbers
from gamesolve.rules.probabilities import Distribution
from gamesolve.solvers.evaluation import Branch, Evaluation, Mixes, blend
from gamesolve.solvers.matrix_game import optimal_weights
from gamesolve.solvers.nash.equilibria import Equilibria, Profile, find_equilibria, verified_payoffs
from gamesolve.solvers.preference import after_tie_break
from gamesolve.solvers.protocol import TieBreak


class Aftermath(NamedTuple):
    """What follows each cell of a table."""

    evaluation: Callable[[int], Evaluation]
    kind: Callable[[int], Hashable]
    """Equal for cells whose evaluations differ in nothing but their values."""
    scored: bool = False
    """The game has rewards."""


@frozen(eq=False, slots=False)
class OneShot:
    """A table, with the mixes of the seats that are fixed. Each figure is worked out when first needed."""

    table: PayoffTable
    fixed: Mapping[int, Distribution]
    tie_break: TieBreak

    @cached_property
    def held(self) -> dict[int, Sparse]:
        """The fixed mixes, in whole numbers."""
        return {seat: sparse(whole_numbers([mix])[0][0]) for seat, mix in self.fixed.items()}

    @cached_property
    def free(self) -> list[int]:
        """The seats that are not fixed."""
        return [seat for seat in range(len(self.table.shape)) if seat not in self.fixed]

    @cached_property
    def equilibria(self) -> Equilibria | None:
        """None where there is a value: two players share a fixed total, or at most one seat chooses."""
        if len(self.free) < 2 or self.table.total is not None:
            return None
        return find_equilibria(self.table, self.held)

    @cached_property
    def best_play(self) -> tuple[Profile, tuple[Fraction, ...]] | None:
        """Each seat's strategy and payoff; None if no one equilibrium is the answer."""
        table = self.table
        if self.equilibria:
            found = self.equilibria.found
            return found[0] if self.equilibria.complete and len(found) == 1 else None
        if len(self.free) == 2 and table.total is not None:
            value, *weights = optimal_weights(table.rows(0))
            value /= table.denominator
            return tuple(map(sparse, weights)), (value, table.total - value)
        mixes = tuple(self.held.get(seat) or self._reply() for seat in range(len(table.shape)))
        return mixes, verified_payoffs(table, mixes, self.free)

    @cached_property
    def best_replies(self) -> list[int]:
        """Where just one seat is free, all its best moves."""
        mixes = [self.held.get(seat, {}) for seat in range(len(self.table.shape))]
        earned, _ = self.table.earnings(self.free[0], mixes)
        return places_of_best(earned)

    @property
    def error(self) -> float | None:
        """None if all is exact; else no seat gains more than this by deviating from the one equilibrium."""
        regret = self.equilibria.regret if self.equilibria else 0
        return float(regret) + 2 * float_info.epsilon if regret else None

    def evaluation(self, aftermath: Aftermath) -> Evaluation:
        """What the table comes to, with all that follows its cells."""
        equilibria, complete = None, None
        if self.equilibria:
            equilibria = tuple((_chances(mixes), value) for mixes, value in self.equilibria.found)
            complete = self.equilibria.complete
        if self.best_play is None:
            return Evaluation(value=None, equilibria=equilibria, equilibria_complete=complete)
        mixes, value = self.best_play
        certain = self._pays_alike(mixes)
        branches = []
        for cell, chance in self._chance_of_each_kind(mixes, aftermath.kind):
            following = aftermath.evaluation(cell)
            following = evolve(following, value=value, certain=certain and following.certain)
            branches.append(Branch(chance, (), following))
        played = blend(branches, 1, aftermath.scored, strategies=_chances(mixes))
        return evolve(played, equilibria=equilibria, equilibria_complete=complete)

    def _reply(self) -> Sparse:
        replies = self.best_replies
        if self.table.total is not None or len(self.table.shape) == 1:
            return {replies[0]: 1}
        return dict.fromkeys(after_tie_break(replies, self.tie_break), 1)

    def _pays_alike(self, mixes: Profile) -> bool:
        starts, _ = self.table.spread(mixes[:-1])
        first = starts[0] + min(mixes[-1])
        return all(
            own[start + move] == own[first]
            for own in self.table.wholes
            for start in starts
            for move in mixes[-1]
        )

    def _chance_of_each_kind(
        self, mixes: Profile, kind_of: Callable[[int], Hashable]
    ) -> list[tuple[int, Fraction]]:
        """One cell of each kind, and the chance of that kind. Long weights are added, then multiplied."""
        totals: dict[Hashable, int] = {}
        examples: dict[Hashable, int] = {}
        for start, weight in zip(*self.table.spread(mixes[:-1]), strict=True):
            in_row: dict[Hashable, list[int]] = {}
            for move, own in mixes[-1].items():
                kind = kind_of(start + move)
                in_row.setdefault(kind, []).append(own)
                examples[kind] = start + move
            for kind, weights in in_row.items():
                totals[kind] = totals.get(kind, 0) + weight * sum(weights)
        whole = sum(totals.values())
        return [(examples[kind], Fraction(total, whole)) for kind, total in totals.items()]


def places_of_best(figures: list[int]) -> list[int]:
    """Where the largest figure stands."""
    best = max(figures)
    return [place for place, figure in enumerate(figures) if figure == best]


def _chances(mixes: Profile) -> Mixes:
    totals = [sum(mix.values()) for mix in mixes]
    return tuple(
        {move: Fraction(weight, total) for move, weight in mix.items()}
        for mix, total in zip(mixes, totals, strict=True)
    )
