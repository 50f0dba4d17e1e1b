"""An opponent that learns to predict a player over many rounds of a one-shot game."""

from fractions import Fraction
from math import sqrt
from operator import mul
from random import Random

from gamesolve.analysis.prediction import Predictor
from gamesolve.errors import InputError, UnsupportedError
from gamesolve.results.solution import Solution
from gamesolve.rules.lines import place_among
from gamesolve.solvers.matrix_game import solve_matrix_game

_ROUNDING = 1e-12


class Learner:
    """Plays the best reply to what it expects, but risks on that only what it has won and a small allowance.

    So whoever it plays, after n rounds it expects at least n times what its safest mix guarantees, less the
    square root of n times the range of its payoffs.
    """

    def __init__(self, solution: Solution, seat: int = 1, seed: int | None = None) -> None:
        own, other = _payoffs(solution, seat)
        assert solution.options
        self._labels, self._their_labels = solution.options[seat], solution.options[1 - seat]
        # Scaled to lie between 0 and 1, so that floats serve however large or close the payoffs are.
        least, most = min(map(min, own)), max(map(max, own))
        scaled = [[(payoff - least) / ((most - least) or 1) for payoff in row] for row in own]
        safest = solve_matrix_game(scaled)
        self._payoffs = [list(map(float, row)) for row in scaled]
        self._safe_mix, self._floor = list(map(float, safest.row)), float(safest.value)
        if solution.strategies:
            expected = [solution.strategies[1 - seat].get(label, 0) for label in self._their_labels]
        else:
            expected = list(solve_matrix_game(other).row)
        self._predictor = Predictor(list(map(float, expected)))
        self._random = Random(seed)
        self._rounds, self._surplus = 0, 0.0

    def choose(self) -> str:
        """The label of its move in the coming round."""
        return self._random.choices(self._labels, self._mix())[0]

    def observe(self, own: object, theirs: object) -> None:
        """Learn from a round, given the labels of both moves."""
        own_move, their_move = place_among(own, self._labels), place_among(theirs, self._their_labels)
        earned = sum(chance * row[their_move] for chance, row in zip(self._mix(), self._payoffs, strict=True))
        self._surplus += earned - self._floor
        self._rounds += 1
        self._predictor.observe(their_move, own_move)

    def habit(self) -> str | None:
        """A sentence on what it has noticed, addressed to the other player; None if nothing stands out."""
        pattern = self._predictor.strongest()
        if pattern is None:
            return None
        causes = [
            f"{who} played {' then '.join(labels[move] for move in moves)}"
            for who, labels, moves in (
                ("you", self._their_labels, pattern.theirs),
                ("I", self._labels, pattern.own),
            )
            if moves
        ]
        played = f"played {self._their_labels[pattern.move]} {pattern.times} times out of {pattern.out_of}."
        return f"After {' and '.join(causes)}, you {played}" if causes else f"You {played}"

    def _mix(self) -> list[float]:
        forecast = self._predictor.forecast()
        expected = [sum(map(mul, row, forecast)) for row in self._payoffs]
        best = expected.index(max(expected))
        if expected[best] <= sum(map(mul, self._safe_mix, expected)) + _ROUNDING:
            return self._safe_mix
        at_risk, allowed = self._floor - min(self._payoffs[best]), self._surplus + sqrt(self._rounds + 1)
        share = 1.0 if at_risk <= max(allowed, 0) else max(allowed, 0) / at_risk
        return [(1 - share) * chance + share * (move == best) for move, chance in enumerate(self._safe_mix)]


def _payoffs(solution: Solution, seat: int) -> tuple[list[list[Fraction]], list[list[Fraction]]]:
    """The learner's payoffs and the other player's, each with their own moves as rows."""
    if solution.players != 2 or not solution.options or "pure_guarantees" not in solution.details:
        raise UnsupportedError(
            "The opponent that learns needs a game in which two players move once, together."
        )
    if solution.moves is None:
        raise UnsupportedError("The opponent that learns needs a table of at most 10,000 cells.")
    if seat not in (0, 1):
        raise InputError(f"There is no seat {seat!r}. The seats are 0 and 1.")
    first, second = ([Fraction((move.value or ())[each]) for move in solution.moves] for each in (0, 1))
    width = len(solution.options[1])
    rows = [first[start : start + width] for start in range(0, len(first), width)]
    columns = [second[column::width] for column in range(width)]
    return (columns, rows) if seat else (rows, columns)
