"""What a policy costs the seat that is held to it. That takes solving the game again, with seats set free."""

from contextlib import suppress
from math import isclose

from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.results.choices import Choices
from gamesolve.results.records import FixedSeat
from gamesolve.results.table import Table
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Number
from gamesolve.solvers.evaluation import Evaluation, Numbers


def fixed_seats(here: Choices) -> tuple[FixedSeat, ...]:
    """Each against the game in which every seat is free."""
    value, free = here.in_all(here.evaluation.value), None
    # In a tree, what a seat believes after some moves hangs on the others' strategies, so no values compare.
    if not (here.tree_node and here.line.labels):
        with suppress(UnsupportedError, LimitError):
            unfixed = Choices.at(here.table.unfixed(), here.line)
            free = unfixed.in_all(unfixed.evaluation.value)
            value = value if _finish_alike(here.evaluation, unfixed.evaluation) else None
    return tuple(
        FixedSeat(
            seat=seat, policy=name, free_value=free, cost=free[seat] - value[seat] if free and value else None
        )
        for seat, name in sorted(here.table.policies.items())
    )


def gains_by_leaving(here: Choices) -> Numbers | None:
    """With every seat fixed in a graph, what each would gain if it alone were free to make its best reply.

    Raises the error of any best reply that cannot be found. A tree's are found as it is solved.
    """
    table, seats = here.table, range(here.table.problem.rules.players)
    if here.tree_node or len(table.policies) < len(seats):
        return None
    return tuple(here.line.weight * _gain(table, here.line, here.evaluation, seat) for seat in seats)


def _finish_alike(one: Evaluation, other: Evaluation) -> bool:
    """In a game of costs, failing is worse than any cost, so values compare only if this holds."""
    chances = one.finish_probability, other.finish_probability
    return isclose(*(1 if each is None else each for each in chances))


def _gain(table: Table, line: Line, held: Evaluation, seat: int) -> Number:
    freed, reply = table.freeing(seat, line).look_up(line)
    values = [reply.value] if reply.value else [value for _, value in reply.equilibria or ()]
    if held.value is None or not values:
        raise UnsupportedError("The policies, or a best reply to them, have no single value.")
    if not _finish_alike(held, reply):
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
