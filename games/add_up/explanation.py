"""The reason in words, so that nobody needs the program twice."""

from collections.abc import Iterator, Sequence

from gamesolve import Solution

from .details import ladder, ladder_by_totals
from .division import Division
from .losing import LosingDistances
from .outcome_classes import explain_classes
from .rules import AddUpRules
from .steps import runs_of

_MOST_LISTED = 30
_ENDS_LISTED = 6
_LONGEST_RUN_LISTED = 3
_MOST_BARRED_STEPS = 10
_LONGEST_LINE = 60


def explain(game: AddUpRules, solution: Solution) -> Iterator[str]:
    """The sentences of `Solution.explanation`."""
    if solution.finished:
        return
    held = bool(solution.fixed_policies)
    if held or game.multiplies or not game.decided_by_total:
        yield from _line_of_play(game, solution)
    if game.players != 2:
        return
    if game.rationed:
        yield "There is no ladder, because who wins depends on the steps left as well as on the total."
        return
    if game.multiplies:
        if game.decided_by_total and not held and (rungs := ladder_by_totals(game)) is not None:
            yield f"{_ladder_text(game, _spans(rungs)).capitalize()}."
        return
    lead = "With no seat fixed" if held else "On your turn"
    # A period that is longer than the game tells its players nothing, and may take long to find.
    for_period = not game.has_needless_steps
    if not game.decided_by_total:
        yield from _rules_by_case(game, for_period, lead)
    elif losing := LosingDistances.of(game, for_period=for_period):
        if held:
            yield f"With no seat fixed, {_ladder(game, losing)}."
            return
        if division := Division.of(game):
            yield from (_division_down if game.count_down else _division)(game, division, solution.state)
        yield f"{_ladder(game, losing).capitalize()}."
        yield f"{lead}, you lose {_when(game, losing)}{', the opening aside' if game.opening else ''}."
    if not held:
        yield from explain_classes(game, for_period)
    if game.has_needless_steps and (game.one_to is None or len(game.steps.runs) > 1):
        what = (
            "is never legal"
            if game.overshoot == "illegal"
            else f"always passes {'0' if game.count_down else 'the target'}"
        )
        yield f"A step above {game.reach} {what} here. With a farther target the rule may change."


def _division(game: AddUpRules, division: Division, state: int) -> Iterator[str]:
    total, goal, size = game.total(state), game.target - division.goal, division.round
    if goal < total:
        return
    if division.goal:
        how = "from where the target cannot be passed" if game.overshoot == "wins" else "one short of it"
        yield f"Saying {game.target} loses, so aim for {goal}, {how}."
    if goal == total:
        return
    rounds, rest = divmod(goal - total, size)
    way = f"{goal} - {total}" if total else str(goal)
    sum_text = f"{way} = {rounds} x {size}" + (f" + {rest}" if rest else "")
    if game.opening and total == game.start_at and (not rest or rest not in game.moves(state)):
        yield f"{sum_text}. Whoever first says a total on the ladder then makes each round add to {size}."
    elif rest:
        yield f"{sum_text}, so say {total + rest}" + (
            f", then make each round add to {size}." if rounds else "."
        )
    else:
        yield f"{sum_text}, so whatever is said now, the other player can make each round add to {size}."


def _division_down(game: AddUpRules, division: Division, state: int) -> Iterator[str]:
    left, goal, size = game.target - game.total(state), division.goal, division.round
    if left < goal:
        return
    if goal:
        yield f"Taking the last one loses, so aim to leave {goal}."
    if left == goal:
        return
    rounds, rest = divmod(left - goal, size)
    sum_text = f"{left}{f' - {goal}' if goal else ''} = {rounds} x {size}" + (f" + {rest}" if rest else "")
    if game.opening and left == game.target and (not rest or rest not in game.moves(state)):
        yield f"{sum_text}. Whoever first leaves a number on the ladder then makes each round take {size}."
    elif rest:
        yield f"{sum_text}, so take {rest}" + (f", then make each round take {size}." if rounds else ".")
    else:
        yield f"{sum_text}, so whatever is taken now, the other player can make each round take {size}."


def _ladder(game: AddUpRules, losing: LosingDistances) -> str:
    rungs = losing.count_below(game.reach)
    if rungs <= _MOST_LISTED:
        totals = _commas(ladder(game, losing, range(rungs)))
    else:
        foot, top = (ladder(game, losing, range(first, first + 3)) for first in (0, rungs - 3))
        totals = f"{_commas(foot)}, ..., {_commas(top)} ({rungs:,} rungs)"
    return _ladder_text(game, totals)


def _ladder_text(game: AddUpRules, rungs: str) -> str:
    if game.count_down:
        return (
            f"the ladder is {rungs}: whoever leaves a number on it wins"
            if rungs
            else "no number down to 0 wins for whoever leaves it"
        )
    if not rungs:
        return "no total up to the target wins for whoever says it"
    return f"the ladder is {rungs}: whoever says a total on it wins"


def _spans(totals: Sequence[int]) -> str:
    """Rising numbers, with long runs of them as ranges."""
    words = [
        word
        for run in runs_of(totals)
        for word in ([f"{run[0]} to {run[-1]}"] if len(run) > _LONGEST_RUN_LISTED else map(str, run))
    ]
    if len(words) > _MOST_LISTED:
        return f"{', '.join([*words[:_ENDS_LISTED], '...', *words[-_ENDS_LISTED:]])} ({len(totals):,} rungs)"
    return ", ".join(words)


def _rules_by_case(game: AddUpRules, for_period: bool, lead: str) -> Iterator[str]:
    """One rule for each seat that has its own steps, and for each step that can be barred."""
    cause = " and ".join(["whose turn it is"] * game.partizan + ["the step just played"] * game.no_repeat)
    yield f"There is no ladder, because who wins depends on {cause} as well as on the total."
    for seat in range(1 + game.partizan):
        losing = LosingDistances.of(game, for_period=for_period, seat=seat)
        if not losing or not losing.repeat:
            return
        who = f"as the {('first', 'second')[seat]} player " if game.partizan else ""
        yield f"{lead}, {who}you lose {_when(game, losing)}{', the opening aside' if game.opening else ''}."
        steps = game.offered(seat) if game.no_repeat else ()
        if len(steps) > _MOST_BARRED_STEPS:
            yield "  You also lose where the only step that would win was just played."
            continue
        for step in (step for step in steps if step < game.reach or for_period):
            barred = LosingDistances.of(game, for_period=for_period, seat=seat, last=step)
            if barred and barred != losing:
                yield f"  Just after a step of {step}, you lose {_when(game, barred)}."


def _when(game: AddUpRules, losing: LosingDistances) -> str:
    noun = "number" if game.count_down else "distance"
    early, repeat = losing.early, losing.repeat
    if not repeat:
        return f"when the {noun} left is {_either(early)}, in a game of this length" if early else "nowhere"
    remainders = losing.remainders
    if not remainders:
        return f"only when the {noun} left is {_either(early)}" if early else f"at no {noun}"
    cycle = f"{_either(remainders)} mod {repeat.period}"
    if not repeat.preperiod:
        return f"when the {noun} left is {cycle}" if repeat.period > 1 else f"at every {noun}"
    later = f"{repeat.preperiod} or more" + (f" and is {cycle}" if repeat.period > 1 else "")
    sooner = f"{_either(early)}, or when it is " if early else ""
    return f"when the {noun} left is {sooner}{later}"


def _line_of_play(game: AddUpRules, solution: Solution) -> Iterator[str]:
    if solution.plies is None or solution.plies > _LONGEST_LINE or solution.states is None:
        return
    said = []
    while played := [move for move in solution.moves or () if move.probability]:
        if len(played) > 1:
            return
        solution = solution.after(played[0])
        said.append(game.spoken(game.total(solution.state)))
    if solution.finished:
        yield f"Play goes {_commas(said)}."


def _commas(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


def _either(numbers: Sequence[int]) -> str:
    if len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"from {numbers[0]} to {numbers[-1]}"
    if len(numbers) > _MOST_LISTED:
        return f"one of {_commas(numbers[: 2 * _ENDS_LISTED])}, ..., {numbers[-1]} ({len(numbers):,} in all)"
    return f"{_commas(numbers[:-1])} or {numbers[-1]}" if len(numbers) > 1 else str(numbers[0])
