"""`gamesolve play`."""

import sys
from contextlib import suppress

import click

from gamesolve import api
from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.printing import print_text
from gamesolve.commands.solving_options import WholeNumber, solving_options
from gamesolve.errors import InputError
from gamesolve.results.seats import by_seat_number
from gamesolve.rules.rulebook import Rulebook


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
@solving_options
def play(game: GameChoice, seat: int, rounds: int, seed: int | None, settings: api.SolveOptions) -> None:
    """Play GAME against the computer.

    Type a move, or hint, undo or quit. Afterwards you are told which move, if any, threw the game away.
    """
    from gamesolve.views.play.match import Match

    rules = game.build()
    if seat >= (players := Rulebook(rules).players):
        seats = f"seats are 0 to {players - 1}" if players > 1 else "only seat is 0"
        raise InputError(f"There is no seat {seat}. The {seats}.")
    if seat in by_seat_number(Rulebook(rules), settings["fix"]):
        raise InputError(f"Seat {seat} is yours, so it cannot be fixed. Fix another, or take another --seat.")
    # This cannot be changed once a payoff file has been read from there.
    with suppress(AttributeError, ValueError):
        sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
    solution = api.solve(rules, **settings)
    Match(solution, seat=seat, rounds=rounds, seed=seed, say=print_text, ask=_ask).play()


def _ask() -> str | None:
    click.echo("> ", nl=False)
    line = sys.stdin.readline() if sys.stdin else ""
    typed = line.strip("\ufeff\r\n")
    # A terminal echoes what is typed. For piped moves, the transcript should read the same.
    if not line or not sys.stdin.isatty():
        print_text(typed)
    return typed if line else None
