"""Policies that say what to do at each information set, by its name."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import Any
from unicodedata import normalize

from attrs import field, frozen

from gamesolve.errors import InputError, did_you_mean
from gamesolve.results.records import LocalStrategy
from gamesolve.rules.blame import Fault
from gamesolve.rules.lines import find_move, listed
from gamesolve.rules.numbers import Number
from gamesolve.rules.policies import Policy, policy_name
from gamesolve.rules.probabilities import Distribution, uniform
from gamesolve.rules.protocol import AnyMove, Position
from gamesolve.rules.rulebook import FixedPolicy


@frozen(eq=False)
class StrategyTable:
    """A move, or a mix of moves, for each information set that is named."""

    title: str
    mixes: Mapping[str, object]
    by_number: bool = False
    """The keys are the sets' numbers, as a file's own names need not be distinct."""
    lines: Mapping[str, Mapping[str, int]] = field(factory=dict)
    """If the title is a file, the line of each move of each set."""

    def error(self, message: str, key: str = "", move: str = "") -> InputError:
        """For a fault in a set or in one of its moves. It gives any file, and the line."""
        if key in self.lines:
            own = self.lines[key]
            return InputError(f"{self.title}, line {own.get(move, min(own.values()))}: {message}")
        return InputError(f"{self.title}: {message}" if self.lines else message)


def as_table(policy: object, has_sets: bool) -> StrategyTable | None:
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


def table_policy(
    table: StrategyTable, seat: int, fixed_policy_of: Callable[[Policy], FixedPolicy]
) -> FixedPolicy:
    """`fixed_policy_of` reads the move, or the mix, for one set."""
    keys: dict[str, str] | None = None

    def mix_at(key: str) -> Mapping[Any, Number]:
        mix = table.mixes[key]
        return mix if isinstance(mix, Mapping) else {mix: 1}

    at = cache(lambda key: fixed_policy_of(mix_at(key)))

    def checked(
        key: str, position: Position, moves: Sequence[AnyMove], labels: Sequence[str]
    ) -> Distribution:
        try:
            return at(key)(position, moves)
        except Fault as fault:
            if key not in table.lines:
                raise
            mix = mix_at(key)
            illegal = (
                move for move, chance in mix.items() if chance and find_move(move, moves, labels) is None
            )
            # The file's name and line say which policy is meant.
            message = str(fault).replace(f"{policy_name(mix)} ", "", 1)
            raise table.error(message, key, next(illegal, "")) from None

    def hold(position: Position, moves: Sequence[AnyMove]) -> Distribution:
        nonlocal keys
        if not (names := getattr(position, "set_names", None)):
            raise InputError("A strategy for each information set needs a game tree. Add --solver hidden.")
        own, known = position.information_set, names()  # type: ignore[attr-defined]
        if keys is None:
            keys = (
                {key: key for key in table.mixes} if table.by_number else _keys(table, seat, known.values())
            )
        if (name := str(own.number) if table.by_number else known[own]) in keys:
            return checked(keys[name], position, moves, own.labels)
        if len(moves) > 1:
            raise table.error(
                f"The strategy of seat {seat} does not say what to do at {known[own]!r}. Add that."
            )
        return uniform(1)

    return hold


def _keys(table: StrategyTable, seat: int, names: Collection[str]) -> dict[str, str]:
    """The table's key for each set that it names. A spreadsheet may have changed spaces and capitals."""
    exact, alike, keys = set(names), defaultdict(list), dict[str, str]()
    for name in names:
        alike[_gist(name)].append(name)
    for key in table.mixes:
        meant = [key] if key in exact else alike[_gist(key)]
        if len(meant) != 1:
            raise table.error(
                f"Seat {seat} has no information set {key!r}.{did_you_mean(key, names)} "
                f"Its sets are {listed(list(names))}.",
                key,
            )
        if keys.setdefault(meant[0], key) != key:
            raise table.error(f"The strategy of seat {seat} gives {meant[0]!r} twice. Leave one out.", key)
    return keys


def _gist(name: str) -> str:
    return " ".join(normalize("NFC", name).casefold().split())
