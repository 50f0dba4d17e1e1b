"""`gamesolve check`."""

import warnings
from functools import partial

import click

from gamesolve.commands.game_command import GameChoice, GameCommand
from gamesolve.commands.printing import print_text
from gamesolve.commands.solving_options import WholeNumber
from gamesolve.errors import GameSolveWarning
from gamesolve.files.discovery import find_game
from gamesolve.rules.parameters import parameters_of
from gamesolve.rules.protocol import AnyGame
from gamesolve.testing.full import DEFAULT_STATES, check_made_game
from gamesolve.views.words import counted, joined


@click.command(cls=GameCommand)
@click.option(
    "--max-states",
    type=WholeNumber(),
    default=DEFAULT_STATES,
    show_default=True,
    help="Examine this many positions near the start, and as many on random lines of play.",
)
@click.option("--seed", type=WholeNumber(0), default=0, show_default=True, help="Picks the random lines.")
def check(game: GameChoice, max_states: int, seed: int) -> None:
    """Look for faults in GAME's rules.

    A fault is reported with the shortest line of play found that shows it, and the exit code is 2.
    """
    _warn_of_shadowed_fields(game)
    # A payoff file may be a pipe, which cannot be read again; a game in Python is loaded afresh in each run.
    is_table = isinstance(game.factory, partial)
    report = check_made_game(game.build if is_table else _Afresh(game), max_states, seed)
    states = counted(report.states, "state")
    if report.complete:
        print_text(f"No faults found in {game.spec}. Every state was examined: {states}.")
    else:
        print_text(
            f"No faults found in a sample of {game.spec}: {states}, near the start and on "
            f"{counted(report.lines, 'random line')} of play. Another --seed or --max-states tries others."
        )
    for note in report.notes:
        print_text(f"Note: {note}")


class _Afresh:
    """Makes the chosen game. In another process it loads the game as that process's own command would."""

    def __init__(self, choice: GameChoice) -> None:
        self._choice = choice

    def __call__(self) -> AnyGame:
        return self._choice.build()

    def __reduce__(self) -> tuple[object, ...]:
        return partial, (_load, self._choice.spec, dict(self._choice.values))


def _load(spec: str, values: dict[str, object]) -> AnyGame:
    return GameChoice(spec, find_game(spec), values).build()


def _warn_of_shadowed_fields(game: GameChoice) -> None:
    root = click.get_current_context().find_root()
    group = root.command
    if not isinstance(group, click.Group) or not (parameters := parameters_of(game.factory)):
        return
    takers: dict[str, list[str]] = {}
    for name in group.list_commands(root):
        if isinstance(command := group.get_command(root, name), GameCommand):
            for flag in {
                "--help",
                *(f for each in command.params for f in (*each.opts, *each.secondary_opts)),
            }:
                takers.setdefault(flag, []).append(name)
    for parameter in parameters.values():
        if parameter.flag in takers:
            warnings.warn(
                f"The field {parameter.name} is named like the option {parameter.flag} of "
                f"{joined(takers[parameter.flag])}. There, give it as --set {parameter.name}=VALUE.",
                GameSolveWarning,
                stacklevel=1,
            )
