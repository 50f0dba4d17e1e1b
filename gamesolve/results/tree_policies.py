"""Policies that say what to do at each information set, by its name."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from attrs import frozen

from gamesolve.errors import InputError, did_you_mean
from gamesolve.results.local_strategy import LocalStrategy
from gamesolve.rules.lines import listed
from gamesolve.rules.policies import Policy
from gamesolve.rules.probabilities import Distribution, uniform
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Holding


@frozen(eq=False)
class StrategyTable:
    """A move, or a mix of moves, for each information set that is named."""

    title: str
    mixes: Mapping[str, Any]
    by_number: bool = False
    """The keys are the sets' numbers, as a file's own names need not be distinct."""


def as_table(policy: Any, has_sets: bool) -> StrategyTable | None:
    """A seat's part of a solution's `behaviour`, or a dict that holds more than one mix's probabilities."""
    if isinstance(policy, StrategyTable):
        return policy
    if isinstance(policy, tuple | list) and policy and all(isinstance(e, LocalStrategy) for e in policy):
        mixes = {str(each.number): dict(zip(each.moves, each.probabilities, strict=True)) for each in policy}
        return StrategyTable("given", mixes, by_number=True)
    if (
        has_sets
        and isinstance(policy, Mapping)
        and any(isinstance(e, str | Mapping) for e in policy.values())
    ):
        return StrategyTable("given", {str(name): mix for name, mix in policy.items()})
    return None


def table_holding(table: StrategyTable, seat: int, holding_of: Callable[[Policy], Holding]) -> Holding:
    """`holding_of` reads the policy for one set."""
    checked = False

    @cache
    def at(key: str) -> Holding:
        mix = table.mixes[key]
        return holding_of(mix if isinstance(mix, Mapping) else {mix: 1})

    def hold(position: Position, moves: Sequence[Any]) -> Distribution:
        nonlocal checked
        if not (names := getattr(position, "set_names", None)):
            raise InputError("A strategy for each information set needs a game tree. Add --solver hidden.")
        own, known = position.information_set, names()  # type: ignore[attr-defined]
        if not checked and not table.by_number:
            for name in set(table.mixes).difference(known.values()):
                raise InputError(
                    f"Seat {seat} has no information set {name!r}.{did_you_mean(name, known.values())} "
                    f"Its sets are {listed(list(known.values()))}."
                )
        checked, key = True, str(own.number) if table.by_number else known[own]
        if key in table.mixes:
            return at(key)(position, moves)
        if len(moves) > 1:
            raise InputError(
                f"The strategy of seat {seat} does not say what to do at {known[own]!r}. Add that."
            )
        return uniform(1)

    return hold
