"""The computer's side: the solution's strategies, and the dice."""

from collections.abc import Mapping
from random import Random

from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.records import Figure, Strategies
from gamesolve.results.solution import Solution


def strategies_against(solution: Solution, human: int) -> Strategies:
    """Every seat's strategy. Of several equilibria, the computer picks the one that suits it best."""
    if solution.strategies is not None:
        return solution.strategies
    if not solution.equilibria:
        raise UnsupportedError("The computer cannot play here, as no strategy is known that is best.")
    return max(solution.equilibria, key=lambda each: sum(each.value) - each.value[human]).strategies


def chances(solution: Solution) -> dict[str, Figure]:
    """The probability of each move at a chance state."""
    if solution.moves is None:
        raise LimitError(f"Chance has over {MOST_LISTED_MOVES:,} moves here, which is the limit in play.")
    known = {each.label: each.probability for each in solution.moves if each.probability is not None}
    if len(known) < len(solution.moves):
        raise UnsupportedError("Dice cannot be rolled with a formula. Give the probabilities as numbers.")
    return known


def draw_label(mix: Mapping[str, Figure], random: Random) -> str:
    return random.choices(list(mix), [float(chance) for chance in mix.values()])[0]
