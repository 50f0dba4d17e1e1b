"""`gamesolve play`."""

import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import click

from gamesolve import api
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.printing import print_text
from gamesolve.commands.solving_options import WholeNumber, solving_options
from gamesolve.errors import InputError, LimitError, UnsupportedError
from gamesolve.results.seats import by_seat_number
from gamesolve.results.solution import Solution
from gamesolve.results.solving import held_seats
from gamesolve.rules.checks.quick import quick_check
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.policies import names_mcts
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.settings import Settings

if TYPE_CHECKING:
    from gamesolve.views.play.viewpoints import Viewpoint

_ROLLOUTS, _TRIAL_ROLLOUTS = 2000, 10


@click.command(cls=GameCommand)
@click.option("--seat", type=WholeNumber(0), default=0, show_default=True, help="Your seat, counted from 0.")
@click.option(
    "--rounds",
    type=WholeNumber(),
    default=1,
    show_default=True,
    help="Play this many games. In a one-shot game for two, the computer then learns your habits.",
)
@click.option("--seed", type=WholeNumber(0), help="Make the dice and the computer's mixing repeatable.")
@click.option(
    "--rollouts",
    type=WholeNumber(),
    help=f"Play against mcts, with so many a move. [default: {_ROLLOUTS}, in a game too large to solve]",
)
@solving_options
def play(
    game: GameChoice,
    seat: int,
    rounds: int,
    seed: int | None,
    rollouts: int | None,
    settings: api.SolveOptions,
) -> None:
    """Play GAME against the computer.

    Type a move, or hint, undo or quit. Afterwards you are told which move, if any, threw the game away. In a
    game that is too large to solve, the computer searches for its moves (mcts), and is not perfect.
    """
    from gamesolve.views.play.match import Match

    rules = game.build()
    if seat >= (players := Rulebook(rules).players):
        seats = f"seats are 0 to {players - 1}" if players > 1 else "only seat is 0"
        raise InputError(f"There is no seat {seat}. The {seats}.")
    if seat in by_seat_number(Rulebook(rules), settings["fix"]):
        raise InputError(f"Seat {seat} is yours, so it cannot be fixed. Fix another, or take another --seat.")
    if settings["within"] is not None:
        raise InputError("The computer needs a move for every position. Leave out --within.")
    # This cannot be changed once a payoff file has been read from there.
    with suppress(AttributeError, ValueError):
        sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
    unsolved = partial(_unsolved, rules, settings, seat, seed, rollouts or _ROLLOUTS)
    if rollouts or any(names_mcts(Rulebook(rules), policy) for policy in settings["fix"].values()):
        if settings["solver"]:
            raise InputError("Against mcts the game is not solved. Leave out --solver.")
        start, view = unsolved("")
    else:
        try:
            start, view = api.solve(rules, **settings), None
        except (LimitError, UnsupportedError) as refusal:
            if settings["solver"]:
                raise
            why = "is too large to solve" if isinstance(refusal, LimitError) else "could not be solved"
            try:
                start, view = unsolved(f"This game {why}.")
            except UnsupportedError as error:
                raise type(refusal)(f"{refusal} {error}") from None
    Match(start, seat=seat, rounds=rounds, seed=seed, say=print_text, ask=_ask, view=view).play()


def _unsolved(
    game: AnyGame, settings: api.SolveOptions, seat: int, seed: int | None, rollouts: int, why: str
) -> tuple[Solution, "Viewpoint"]:
    from gamesolve.analysis.mcts.player import TreeSearch
    from gamesolve.results.unsolved import unsolved
    from gamesolve.views.play.unsolved_game import UnsolvedGame

    rules = Rulebook(game)
    line = follow(rules, Line.from_start(rules), settings["after"])
    quick_check(game, line)
    search, how = (
        TreeSearch(game, line, rollouts, settings["compiled"]),
        Settings(max_states=settings["max_states"]),
    )
    held = held_seats(rules, line, how, by_seat_number(rules, settings["fix"]), search.policy)
    start = unsolved(rules, line, how, {})
    view = UnsolvedGame(start, seat, search, held.fixed_policies, seed=seed, why=why)
    # A game that cannot be searched is refused now, and not halfway through the match.
    TreeSearch(game, line, _TRIAL_ROLLOUTS, False).grown(line.position)
    return start, view


def _ask() -> str | None:
    click.echo("> ", nl=False)
    line = sys.stdin.readline() if sys.stdin else ""
    typed = line.strip("\ufeff\r\n")
    # A terminal echoes what is typed. For piped moves, the transcript should read the same.
    if not line or not sys.stdin.isatty():
        print_text(typed)
    return typed if line else None
