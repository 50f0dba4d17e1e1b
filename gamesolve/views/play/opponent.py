"""The computer's side: the solution's strategies, and the dice."""

from collections.abc import Mapping
from random import Random

from gamesolve.errors import UnsupportedError
from gamesolve.results.positions import labels_at, stage_of
from gamesolve.results.records import Strategies
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import Number
from gamesolve.rules.probabilities import is_symbolic


def strategies_against(solution: Solution, human: int) -> Strategies:
    """Every seat's strategy. Of several equilibria, the computer picks the one that suits it best."""
    if solution.strategies is not None:
        return solution.strategies
    if not solution.equilibria:
        raise UnsupportedError("The computer cannot play here, as no strategy is known that is best.")
    return max(solution.equilibria, key=lambda each: sum(each.value) - each.value[human]).strategies


def chances(solution: Solution) -> dict[str, Number]:
    """The probability of each move at a chance state."""
    stage = stage_of(solution)
    if is_symbolic([stage.probabilities or ()]):
        raise UnsupportedError("Dice cannot be rolled with a formula. Give the probabilities as numbers.")
    return dict(zip(labels_at(solution), stage.probabilities or (), strict=True))


def draw_label(mix: Mapping[str, Number], random: Random) -> str:
    return random.choices(list(mix), [float(chance) for chance in mix.values()])[0]
