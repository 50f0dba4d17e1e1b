"""A solved game as the data that the page's script reads. The script plays from it, and solves nothing."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from gamesolve.progress import report_progress
from gamesolve.results.positions import (
    afresh,
    reward_of,
    rules_of,
    scored_by,
    shown,
    stage_of,
)
from gamesolve.results.records import MoveValue
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.rules.numbers import Number, number_text
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import hook
from gamesolve.views.diagram.annotations import Annotator, short_figure
from gamesolve.views.diagram.labels import chance_label
from gamesolve.views.page.size import check_fits
from gamesolve.views.terminal import printable
from gamesolve.views.words import move_phrase, seat_name


def contents_of(solution: Solution) -> dict[str, Any]:
    """Every position that can follow this one, which comes first. Moves name their targets by number."""
    rules, root = rules_of(solution), Position(solution.state, solution.seat)
    count = check_fits(rules, root)
    annotator, (scored, weight) = Annotator(solution), scored_by(solution)
    pending: list[Any] = [afresh(solution)]
    numbers, positions = {root: 0}, []

    def number_of(following: Solution) -> int:
        position = Position(following.state, following.seat)
        if position not in numbers:
            numbers[position] = len(pending)
            pending.append(afresh(following))
        return numbers[position]

    for here in pending:
        moves = [
            _move(here, move, annotator) | {"to": number_of(here.after(move))} for move in here.moves or ()
        ]
        positions.append(_position(here, annotator) | {"moves": moves})
        report_progress("Writing the page", len(positions), count)
    return {
        "seats": [printable(_name(solution, seat)) for seat in range(solution.players)],
        "shortNames": list(map(printable, annotator.names)),
        "fixed": list(solution.fixed_policies),
        "scored": _exact(scored) if rules.reward else None,
        "weight": number_text(weight),
        "discount": number_text(rules.discount),
        "endings": _endings(solution),
        "positions": positions,
    }


def _endings(solution: Solution) -> dict[str, Any] | None:
    """The words for each way to end: of you, and of a seat whose name goes in the braces.

    The script picks among them, since with rewards only it knows the score. None where nobody wins.
    """
    verdict = verdict_of(solution)
    if not verdict.has_winners:
        return None
    if verdict.is_puzzle:
        solved, unsolved = (f"the puzzle is {each.label}" for each in (Result.SOLVED, Result.UNSOLVED))
        return {"top": [solved] * 2, "bottom": [unsolved] * 2, "level": unsolved}
    top, bottom = ([f"you {each.your_verb}", f"{{}} {each.verb}"] for each in (Result.WIN, Result.LOSS))
    return {"top": top, "bottom": bottom, "level": Result.TIE.noun if solution.players > 1 else None}


def _name(solution: Solution, seat: int) -> str:
    """Numbered, unless the game names its seats, to match the "P1" of the hints."""
    named = hook(solution.rules, "seat_name") or solution.players == 1
    return seat_name(solution, seat) if named else f"player {seat + 1}"


def _position(here: Solution, annotator: Annotator) -> dict[str, Any]:
    annotation = annotator.annotation(here)
    entry: dict[str, Any] = {
        "text": printable(shown(here)).strip("\n"),
        "mover": here.to_move,
        "verdict": list(map(printable, annotation.lines)),
        "fill": annotation.tone.fill,
    }
    if here.finished:
        entry["payoffs"] = _exact(stage_of(here).payoffs or ())
    if here.options:
        strategies = here.strategies or (here.equilibria[0].strategies if here.equilibria else None)
        entry["options"] = [list(map(printable, own)) for own in here.options]
        entry["mixes"] = strategies and list(map(_mix, here.options, strategies))
        entry["oneOfSeveral"] = bool(strategies and not here.strategies)
    return entry


def _mix(labels: Sequence[str], mix: Mapping[str, Number]) -> list[dict[str, Any]]:
    return [{"chance": float(mix.get(label, 0)), "odds": short_figure(mix.get(label, 0))} for label in labels]


def _move(here: Solution, move: MoveValue, annotator: Annotator) -> dict[str, Any]:
    entry: dict[str, Any] = {"label": printable(move.label)}
    if move.probability:
        entry["chance"] = float(move.probability)
    if here.to_move == "chance" or (move.probability and move.probability != 1):
        entry["odds"] = chance_label(here, move)
    if move.rank is not None and verdict_of(here).result is not Result.UNSOLVED:
        entry["rank"] = move.rank
    if isinstance(here.to_move, int) and hook(here.rules, "describe"):
        entry["phrase"] = printable(move_phrase(here, move.move, move.label))
    if move.value and (here.options or annotator.points_only):
        entry["value"] = annotator.figures(move.value)
    if any(reward := reward_of(here, move)):
        entry["points"] = _exact(reward)
    return entry


def _exact(numbers: Iterable[Number]) -> list[str]:
    return [number_text(Fraction(number)) for number in numbers]
