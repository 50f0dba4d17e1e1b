"""What each seat would gain by leaving its policy, when every seat is fixed.

Each is set free in turn, and the game is solved again for its best reply to the others.
"""

from math import isclose

from gamesolve.errors import UnsupportedError
from gamesolve.results.table import Table
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Number
from gamesolve.solvers.evaluation import Evaluation, Numbers


def gains_by_leaving(table: Table, line: Line, held: Evaluation) -> Numbers:
    """`held` is what the policies come to. Raises the error of any best reply that cannot be found."""
    return tuple(line.weight * _gain(table, line, held, seat) for seat in range(table.problem.rules.players))


def finish_alike(one: Evaluation, other: Evaluation) -> bool:
    """In a game of costs, failing is worse than any cost, so values compare only if this holds."""
    chances = one.finish_probability, other.finish_probability
    return isclose(*(1 if each is None else each for each in chances))


def _gain(table: Table, line: Line, held: Evaluation, seat: int) -> Number:
    freed, reply = table.freeing(seat, line).look_up(line)
    values = [reply.value] if reply.value else [value for _, value in reply.equilibria or ()]
    if held.value is None or not values:
        raise UnsupportedError("The policies, or a best reply to them, have no single value.")
    if not finish_alike(held, reply):
        raise UnsupportedError("A best reply finishes more often, which is worth more than any cost.")
    best, own, graph = max(value[seat] for value in values), held.value[seat], freed.answers.graph
    if (
        held.endless_probability
        and graph
        and graph.discount == 1
        and (share := graph.endless_payoffs(0)[seat])
    ):
        # Endless play pays nothing where nobody chooses, but opposed players who do choose split their total.
        if graph.has_rewards:
            raise UnsupportedError("Play may never end, and what that pays hangs on who is free to choose.")
        own += held.endless_probability * share
    doubt = sum(each.answers.error or 0 for each in (table, freed)) * max(
        1, abs(float(best)), abs(float(own))
    )
    return best - own if best - own > doubt else 0
