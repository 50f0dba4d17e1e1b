"""What add-up adds to a solution: its ladder, its period, and how many games there are.

Games are counted by dynamic programming from the target back: those from a total are the sum of those after
each of its steps, all of which lead to totals that are already counted.
"""

from collections.abc import Iterable, Sequence

from gamesolve import Solution

from .losing import LosingDistances
from .outcome_classes import class_details
from .rules import AddUpRules
from .winning_steps import WinningSteps

MOST_RUNGS = 1000
MOST_LOSING_DISTANCES = 10_000
"""A longer list is given as None."""
FARTHEST_COUNTED = 1000


def details(game: AddUpRules, solution: Solution) -> dict[str, object]:
    """The entries of `Solution.details`. Each is None where it does not apply or is past its limit."""
    losing = LosingDistances.of(game, for_period=True) if game.decided_by_total else None
    rungs = losing.count_below(game.reach) if losing else 0
    # A supply that lasts this game out would not last at every distance.
    repeat = losing.repeat if losing and game.supply is None else None
    listed = losing and repeat and len(losing.known) <= MOST_LOSING_DISTANCES
    totals = ladder(game, losing, range(rungs)) if losing and rungs <= MOST_RUNGS else None
    if game.decided_by_total and not game.by_distance:
        totals = ladder_by_totals(game)
    amount = game.unit.amount
    return {
        "ladder": list(map(amount, totals)) if totals is not None and len(totals) <= MOST_RUNGS else None,
        "period": amount(repeat.period) if repeat else None,
        "preperiod": amount(repeat.preperiod) if repeat else None,
        "losing_distances": list(map(amount, losing.known)) if losing and listed else None,
        "complete_games": _complete_games(game, solution) if game.reach <= FARTHEST_COUNTED else None,
        **class_details(game, solution.state),
    }


def ladder(game: AddUpRules, losing: LosingDistances, rungs: Iterable[int]) -> list[int]:
    """What is said at these rungs of the ladder, counted from its foot."""
    top = losing.count_below(game.reach) - 1
    return [game.spoken(game.last_total - losing.nth(top - rung)) for rung in rungs]


def ladder_by_totals(game: AddUpRules) -> list[int] | None:
    """The whole ladder of a game in which the distance does not decide. None if that is too long."""
    found = WinningSteps.of(game, game.reach)
    if not found.covers(game.reach - 1):
        return None
    totals = (
        total for total in range(game.first_total + 1, game.last_total + 1) if not game.is_forbidden(total)
    )
    return [game.spoken(total) for total in totals if not found.mover_wins(game.state_at(total))]


def _complete_games(game: AddUpRules, solution: Solution) -> int | None:
    if game.players == 2 and game.is_sieved and not (game.rationed or solution.fixed_policies):
        return _games_by_distance(game, solution.state)
    if solution.states is None:
        return None
    from gamesolve import count

    return count(solution).complete_games


def _games_by_distance(game: AddUpRules, root: int) -> int:
    """A count that needs no graph: all the games from a total, less those that begin with a barred step."""
    # By total and seat: the moves, and the complete games that begin with each that does not pass the target.
    known: dict[tuple[int, int], tuple[Sequence[int], dict[int, int], int]] = {}

    def games_from(state: int) -> int:
        if game.total(state) >= game.last_total:
            return 1
        steps, by_step, in_all = known[game.total(state), game.seat(state)]
        last = game.last_step(state)
        # A passing step of an infinite set that is barred gives way to the next.
        if last in by_step or (last in steps and len(game.steps_at(state)) < len(steps)):
            in_all -= by_step.get(last, 1)
        return in_all or 1

    for total in reversed(range(game.total(root), game.last_total)):
        for seat in range(1 + game.partizan):
            state = game.state_at(total, seat)
            steps = game.steps_at(state)
            within = (step for step in steps[: game.last_total - total] if total + step <= game.last_total)
            by_step = {step: games_from(game.added(state, step)) for step in within}
            known[total, seat] = steps, by_step, sum(by_step.values()) + len(steps) - len(by_step)
    return games_from(root)
