"""The reason in words, so that nobody needs the program twice."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from gamesolve import Solution

from .details import ladder, ladder_by_totals
from .division import Division
from .losing import LosingDistances
from .rule_table import rule_table
from .rules import AddUpRules
from .steps import runs_of
from .supply_strategy import supply_strategy

_MOST_LISTED = 30
_ENDS_LISTED = 6
_LONGEST_RUN_LISTED = 3
_LONGEST_LINE = 60


def explain(game: AddUpRules, solution: Solution) -> Iterator[str]:
    """The sentences of `Solution.explanation`."""
    if solution.finished:
        return
    held = bool(solution.fixed_policies)
    if held or not (game.by_distance and game.decided_by_total):
        yield from _line_of_play(game, solution)
    if game.players != 2:
        return
    if game.rationed:
        yield "There is no ladder, because who wins depends on the steps left as well as on the total."
        yield from () if held else _with_supply(game, solution)
        return
    lead = "With no seat fixed" if held else "On your turn"
    # A period that is longer than the game tells its players nothing, and may take long to find.
    for_period = not game.has_needless_steps
    if not game.decided_by_total:
        yield from _rules_by_case(game, for_period, lead)
    elif not game.by_distance:
        if not held and (rungs := ladder_by_totals(game)) is not None:
            yield f"{_ladder_text(game, _spans(game, rungs)).capitalize()}."
        return
    elif losing := LosingDistances.of(game, for_period=for_period):
        if held:
            yield f"With no seat fixed, {_ladder(game, losing)}."
            return
        if division := Division.of(game):
            yield from _division(game, division, solution.state)
        yield f"{_ladder(game, losing).capitalize()}."
        table = [] if _is_simple(losing) else rule_table(game, lead)
        yield from table or [_rule(game, losing, f"{lead},")]
    if game.has_needless_steps and (game.one_to is None or len(game.step_sets[0].runs) > 1):
        what = (
            "is never legal"
            if game.overshoot == "illegal"
            else f"always passes {'0' if game.count_down else 'the target'}"
        )
        reach = game.unit.text(game.reach)
        yield f"A step above {reach} {what} here. With a farther target the rule may change."


def _division(game: AddUpRules, division: Division, state: int) -> Iterator[str]:
    total, goal, text = game.total(state), game.last_total - division.goal, game.unit.text
    if division.goal and total <= goal:
        yield _aim(game, goal)
    if total >= goal:
        return
    (rounds, rest), size = divmod(goal - total, division.round), text(division.round)
    low, high = sorted(map(game.spoken, (total, goal)))
    way = f"{text(high)} - {text(low)}" if low else text(high)
    sum_text = f"{way} = {rounds} x {size}" + (f" + {text(rest)}" if rest else "")
    if game.count_down:
        each_round, move = f"each round take {size}", f"take {text(rest)}"
        lands, played = "leaves a number", "taken"
    else:
        each_round, move = f"each round add to {size}", f"say {text(total + rest)}"
        lands, played = "says a total", "said"
    if game.opening and total == game.first_total and (not rest or rest not in game.steps_at(state)):
        yield f"{sum_text}. Whoever first {lands} on the ladder then makes {each_round}."
    elif rest:
        yield f"{sum_text}, so {move}" + (f", then make {each_round}." if rounds else ".")
    else:
        yield f"{sum_text}, so whatever is {played} now, the other player can make {each_round}."


def _aim(game: AddUpRules, goal: int) -> str:
    """In misère play, the total that stands in for the target."""
    text = game.unit.text
    if game.count_down:
        return f"Taking the last one loses, so aim to leave {text(game.spoken(goal))}."
    short = f"{text(1) if game.unit.places else 'one'} short of it"
    how = "from where the target cannot be passed" if game.overshoot == "wins" else short
    return f"Saying {text(game.last_total)} loses, so aim for {text(goal)}, {how}."


def _with_supply(game: AddUpRules, solution: Solution) -> Iterator[str]:
    free = evolve(game, supply=None)
    if solution.states is None or solution.winner is None or not free.decided_by_total:
        return
    if (rungs := ladder_by_totals(free)) and len(rungs) <= _MOST_LISTED:
        yield from supply_strategy(game, solution, list(map(game.spoken, rungs)), _commas(game, rungs))


def _ladder(game: AddUpRules, losing: LosingDistances) -> str:
    rungs = losing.count_below(game.reach)
    if rungs <= _MOST_LISTED:
        totals = _commas(game, ladder(game, losing, range(rungs)))
    else:
        foot, top = (ladder(game, losing, range(first, first + 3)) for first in (0, rungs - 3))
        totals = f"{_commas(game, foot)}, ..., {_commas(game, top)} ({rungs:,} rungs)"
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


def _spans(game: AddUpRules, totals: Sequence[int]) -> str:
    """Numbers in the order of play, with long runs of them as ranges."""
    text, way = game.unit.text, -1 if game.count_down else 1
    runs = [run[::way] for run in runs_of(totals)[::way]]
    words = [
        word
        for run in runs
        for word in (
            [f"{text(run[0])} to {text(run[-1])}"] if len(run) > _LONGEST_RUN_LISTED else map(text, run)
        )
    ]
    if len(words) > _MOST_LISTED:
        return f"{', '.join([*words[:_ENDS_LISTED], '...', *words[-_ENDS_LISTED:]])} ({len(totals):,} rungs)"
    return ", ".join(words)


def _rules_by_case(game: AddUpRules, for_period: bool, lead: str) -> Iterator[str]:
    """A table, or if that is too large a rule for each seat that has its own steps."""
    cause = " and ".join(["whose turn it is"] * game.partizan + ["the step just played"] * game.bars_steps)
    yield f"There is no ladder, because who wins depends on {cause} as well as on the total."
    if game.barred_round:
        yield f"Two steps in a row may not add up to {game.unit.text(game.barred_round)}."
    if table := rule_table(game, lead):
        yield from table
        return
    for seat in range(1 + game.partizan):
        losing = LosingDistances.of(game, for_period=for_period, seat=seat)
        if not losing or not losing.repeat:
            return
        yield _rule(game, losing, f"{lead}," + f" as the {('first', 'second')[seat]} player" * game.partizan)
        if game.no_repeat:
            yield "  You also lose where the only step that would win was just played."


def _is_simple(losing: LosingDistances) -> bool:
    """Whether a sentence says it better than a table."""
    if not losing.repeat:
        return True
    return not losing.remainders or (len(losing.remainders) == 1 and not losing.repeat.preperiod)


def _rule(game: AddUpRules, losing: LosingDistances, lead: str) -> str:
    return f"{lead} you lose {_when(game, losing)}{', the opening aside' * bool(game.opening)}."


def _when(game: AddUpRules, losing: LosingDistances) -> str:
    noun, text = "number" if game.count_down else "distance", game.unit.text
    early, repeat = losing.early and _either(game, losing.early), losing.repeat
    if not repeat:
        return f"when the {noun} left is {early}, in a game of this length" if early else "nowhere"
    remainders = losing.remainders
    if not remainders:
        return f"only when the {noun} left is {early}" if early else f"at no {noun}"
    cycle = f"a multiple of {text(repeat.period)}"
    if above := [each for each in remainders if each]:
        more = f"{_either(game, above)} more than"
        cycle = f"{more} {cycle}" if remainders[0] else f"{cycle}, or {more} such a multiple"
    if not repeat.preperiod:
        return f"when the {noun} left is {cycle}" if repeat.period > 1 else f"at every {noun}"
    later = f"{text(repeat.preperiod)} or more" + (f" and is {cycle}" if repeat.period > 1 else "")
    sooner = f"{early}, or when it is " if early else ""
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
        yield f"Play goes {_commas(game, said)}."


def _commas(game: AddUpRules, numbers: Sequence[int]) -> str:
    return ", ".join(map(game.unit.text, numbers))


def _either(game: AddUpRules, numbers: Sequence[int]) -> str:
    last = game.unit.text(numbers[-1])
    if len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"from {game.unit.text(numbers[0])} to {last}"
    if len(numbers) > _MOST_LISTED:
        return f"one of {_commas(game, numbers[: 2 * _ENDS_LISTED])}, ..., {last} ({len(numbers):,} in all)"
    return f"{_commas(game, numbers[:-1])} or {last}" if len(numbers) > 1 else last
