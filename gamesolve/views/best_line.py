"""The line of best play, as text."""

from textwrap import fill, indent
from typing import Final

from gamesolve.results.best_line import Stop
from gamesolve.results.choosing import name_of_play
from gamesolve.results.positions import best_line_of, knows_only_winner, state_of, state_text, table_of
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.views.terminal import one_line
from gamesolve.views.words import counted, seat_name, separator_for

_LONGEST_UNASKED: Final = 1000
_WIDTH: Final = 100
_AFTERWARDS: Final = {
    Stop.CHANCE: "chance moves",
    Stop.SIMULTANEOUS: "the players move at once",
    Stop.REPEAT: "a position has come round again",
    Stop.MIX: "the mover draws from a mix of moves",
    Stop.UNKNOWN: "no best move is known",
}


def tells_line_unasked(solution: Solution) -> bool:
    """Whether this is a puzzle, whose moves are the answer."""
    is_short = solution.players == 1 and 0 < (solution.plies or 0) <= _LONGEST_UNASKED
    return is_short and verdict_of(solution).result is Result.SOLVED


def line_text(solution: Solution, *, boards: bool = False) -> str:
    plies, stop = best_line_of(solution)
    play = name_of_play(table_of(solution))
    if not plies:
        return f"There is no line of {play}: {_AFTERWARDS.get(stop, 'the game is over')} here."
    name = "The solution" if verdict_of(solution).result is Result.SOLVED else play.capitalize()
    name = "One line that keeps the result" if knows_only_winner(solution) else name
    title = f"{name}, in {counted(len(plies), 'move')}:" if stop is Stop.END else f"{name} begins:"
    ending = [f"Then {_AFTERWARDS[stop]}."] if stop in _AFTERWARDS else []
    if not boards:
        return "\n".join([title, _in_rows([one_line(ply.label) for ply in plies]), *ending])
    parts = [title, indent(state_text(solution, state_of(solution)), "  ")]
    for number, (mover, label, position) in enumerate(plies, 1):
        who = f" ({seat_name(solution, mover)})" if solution.players > 1 else ""
        parts += [one_line(f"{number}. {label}{who}"), indent(state_text(solution, position.state), "  ")]
    return "\n".join([*parts, *ending])


def _in_rows(labels: list[str]) -> str:
    """Rows break only between moves. No label holds a NUL by now, so that can stand for its spaces."""
    text = separator_for(labels).join(label.replace(" ", "\0") for label in labels)
    rows = fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
    return indent(rows.replace("\0", " "), "  ")
