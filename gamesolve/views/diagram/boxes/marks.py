"""The mark that each node and edge of an outline gets."""

from enum import Enum

from gamesolve.results.positions import ending_payoffs, has_written_payoffs, rules_of, stage_of
from gamesolve.results.solution import Solution
from gamesolve.results.unsolved import is_unsolved
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.protocol import CHANCE, SIMULTANEOUS
from gamesolve.solvers.evaluation import standing
from gamesolve.views.diagram.annotations import PLAIN, Annotation, Annotator
from gamesolve.views.diagram.boxes.outline import BoxEdge, Outline
from gamesolve.views.diagram.colours import Tone, distinct_in_grey


class ArrowKind(Enum):
    """By what the legend says of it."""

    BEST = "best move"
    SLOWEST_LOSS = "slowest loss"
    RANDOM = "can happen"
    OTHER = "any other move"
    UNMARKED = "a move"


def annotations_of(outline: Outline, annotator: Annotator) -> list[Annotation]:
    if is_unsolved(outline.solution):
        endings = (_ending_text(node.solution, annotator) for node in outline.nodes)
        return [Annotation((text,) if text else (), PLAIN) for text in endings]
    annotations = [annotator.annotation(node.solution) for node in outline.nodes]
    verdict, seat = verdict_of(outline.solution), outline.seat
    if seat is not None and verdict.result is Result.WIN and verdict.winner == seat:
        # All of a winning strategy has one colour, so the states that it aims for are set apart.
        aim = Tone(annotator.colours[seat], 1, f"{annotator.names[seat]} has just moved, and wins")
        for edge in outline.edges:
            if edge.source.solution.to_move == seat != edge.target.solution.to_move:
                annotations[edge.target.number] = annotations[edge.target.number]._replace(tone=aim)
    tones = distinct_in_grey(each.tone for each in annotations)
    return [each._replace(tone=tones[each.tone]) for each in annotations]


def _ending_text(here: Solution, annotator: Annotator) -> str:
    """What a worksheet says at the end of play, which is only what the rules do. Empty if play goes on."""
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


def kind_of(here: Solution) -> str:
    return "choice" if isinstance(here.to_move, int) else str(here.to_move or "finished")


def arrow_of(edge: BoxEdge) -> ArrowKind:
    here = edge.source.solution
    if is_unsolved(here):
        return ArrowKind.UNMARKED
    # In a puzzle that cannot be solved, no move is best.
    if edge.best and verdict_of(here).result is not Result.UNSOLVED:
        return ArrowKind.SLOWEST_LOSS if _is_hopeless(here) else ArrowKind.BEST
    if here.to_move in (CHANCE, SIMULTANEOUS) and any(move.probability != 0 for move in edge.moves):
        return ArrowKind.RANDOM
    return ArrowKind.OTHER


def _is_hopeless(here: Solution) -> bool:
    """Whether the mover loses whatever is played, and has no points to play for."""
    loser = None if rules_of(here).reward else verdict_of(here).loser
    return loser is not None and loser == here.to_move and here.value is not None and here.value[loser] == -1
