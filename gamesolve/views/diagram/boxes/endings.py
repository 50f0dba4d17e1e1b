"""What a worksheet says at the end of play: only what the rules do."""

from gamesolve.results.positions import ending_payoffs, has_written_payoffs, rules_of, stage_of
from gamesolve.results.solution import Solution
from gamesolve.rules.dead_ends import STUCK
from gamesolve.solvers.evaluation import standing
from gamesolve.views.diagram.annotations import Annotator


def ending_text(here: Solution, annotator: Annotator) -> str:
    """Empty if play goes on."""
    if not (payoffs := ending_payoffs(here)):
        return ""
    if stage_of(here).payoffs is STUCK:
        return "a dead end"
    is_scored = bool(rules_of(here).reward)
    if has_written_payoffs(here) or (is_scored and any(payoffs)):
        return f"payoff{'s' * (here.players > 1)} {annotator.figures(annotator.in_order(here, payoffs))}"
    if is_scored:
        return "the end"
    winner, loser = standing(payoffs)
    if here.players == 1:
        return "the goal" if winner == 0 else "a dead end"
    if winner is None and loser is None:
        return "level"
    if annotator.relative:
        return f"{'won' if payoffs[(here.seat or 0) - 1] > 0 else 'lost'} by last mover"
    return f"lost by {annotator.names[loser or 0]}" if winner is None else f"won by {annotator.names[winner]}"
