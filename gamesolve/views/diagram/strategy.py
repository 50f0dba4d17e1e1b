"""One seat's strategy, cut down to as few moves as will do."""

from gamesolve.results.positions import move_of, stage_of
from gamesolve.results.records import MoveValue
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import verdict_of
from gamesolve.rules.protocol import SIMULTANEOUS
from gamesolve.rules.rulebook import check_seat
from gamesolve.views.diagram.move_order import moves_in_order


def strategist(solution: Solution, seat: int | None) -> int:
    """Whose strategy to draw: the seat that was asked for, or the winner, or the one to move."""
    if seat is None:
        return next(
            each for each in (verdict_of(solution).winner, solution.to_move, 0) if isinstance(each, int)
        )
    check_seat(seat, solution.players)
    return seat


def strategy_moves(here: Solution, seat: int) -> list[MoveValue]:
    """The moves that can be played while `seat` keeps to its strategy."""
    moves = moves_in_order(here)
    if here.to_move == SIMULTANEOUS and here.strategies and here.options:
        own = zip(stage_of(here).options[seat], here.options[seat], strict=True)
        played = {option for option, label in own if label in here.strategies[seat]}
        return [move for move in moves if move_of(here, move)[seat] in played]
    chosen = [move for move in moves if move.probability]
    if here.to_move != seat or not chosen:
        return moves
    # A mix that is imposed, or on which the others' payoffs hang, cannot be cut down to one move.
    if stage_of(here).probabilities or any(move.value != chosen[0].value for move in chosen):
        return chosen
    if here.plies is None:
        return chosen
    alike = (0, here.plies, chosen[0].value)
    return [move for move in moves if (move.rank, move.plies, move.value) == alike][:1] or chosen
