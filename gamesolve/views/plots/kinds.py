"""The kinds of plot, and which suits a game."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from matplotlib.axes import Axes

from gamesolve.errors import GameSolveError, InputError, RulesError, UnsupportedError, did_you_mean
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import plugin_exception
from gamesolve.rules.hooks import hook
from gamesolve.solvers.conway.typed_game import CanonicalForm
from gamesolve.views.diagram.captions import circumstances, game_title
from gamesolve.views.plots.bars import plot_lengths, plot_moves, plot_strategies, plot_visits
from gamesolve.views.plots.best_responses import plot_best_responses
from gamesolve.views.plots.subject import Subject
from gamesolve.views.plots.sweeps import plot_sweep
from gamesolve.views.plots.thermograph import plot_thermograph

_Returned = TypeVar("_Returned")


class _Kind(NamedTuple):
    draw: Callable[[Axes, Solution], None]
    suits: Callable[[Solution], bool]
    needs: str


def _moves_have_values(solution: Solution) -> bool:
    return bool(solution.moves) and all(move.value for move in solution.moves or ())


# In order of preference.
_KINDS = {
    "thermograph": _Kind(
        plot_thermograph,
        lambda at: at.game_value is not None,
        "a partizan game that has a value: one with no cycle or fixed seat, and not misère",
    ),
    "responses": _Kind(
        plot_best_responses,
        lambda at: list(map(len, at.options or ())) == [2, 2] and _moves_have_values(at),
        "two players who move at once, with two moves each",
    ),
    "strategies": _Kind(
        plot_strategies,
        lambda at: bool(at.options and at.strategies),
        "players who move at once, and a single equilibrium",
    ),
    "moves": _Kind(
        plot_moves,
        lambda at: isinstance(at.to_move, int) and _moves_have_values(at),
        "one player to move, with few enough moves to list",
    ),
    "lengths": _Kind(
        plot_lengths,
        lambda at: at.value is not None and not at.finished and at.endless_probability != 1,
        "play that has a single value, is not over, and can end",
    ),
    "visits": _Kind(
        plot_visits,
        lambda at: at.value is not None and not at.finished,
        "play that has a single value, and is not over",
    ),
}


def draw_kind(axes: Axes, subject: Subject, kind: str | None, vary: Mapping[str, object] | None) -> str:
    """Draw the plot that is asked for, or else the natural one, and return its subtitle."""
    if vary or kind == "sweep":
        if kind not in (None, "sweep"):
            raise InputError(f"--vary makes a sweep, so it cannot go with --kind {kind}. Give one of them.")
        return _draw_sweep(axes, subject, vary or {})
    own = _by_game(lambda: dict(plots()) if (plots := hook(subject.game, "plots")) else {})
    if kind is None:
        kind = next(iter(own)) if own and subject.is_plain else _natural(subject.solution)
    if kind in own:
        return _draw_own(axes, subject, kind, own[kind])
    if kind not in _KINDS:
        known = list(dict.fromkeys([*own, *_KINDS, "sweep"]))
        raise InputError(
            f"There is no plot named {kind!r} for this game.{did_you_mean(kind, known)} "
            f"The kinds are {', '.join(known)}."
        )
    solution = subject.solution
    if not _KINDS[kind].suits(solution):
        others = ", ".join([*own, *(name for name, each in _KINDS.items() if each.suits(solution)), "sweep"])
        raise UnsupportedError(f"The {kind} plot needs {_KINDS[kind].needs}. Here there are: {others}.")
    _KINDS[kind].draw(axes, solution)
    if isinstance(solution.rules, CanonicalForm):
        return "\n".join(circumstances(solution))
    return "\n".join([game_title(solution), *circumstances(solution)])


def _natural(solution: Solution) -> str:
    for name, kind in _KINDS.items():
        if kind.suits(solution):
            return name
    why = "it is over" if solution.finished else "it has no single value"
    raise UnsupportedError(f"No plot suits this game, as {why}. Try `gamesolve draw`, or --vary a field.")


def _draw_sweep(axes: Axes, subject: Subject, vary: Mapping[str, object]) -> str:
    if len(vary) > 2:
        raise InputError(f"A plot can vary one field or two, not {len(vary)}. `gamesolve sweep` takes more.")
    if subject.solved and not subject.is_plain:
        raise InputError("A sweep solves the game afresh. Give plot the game, with `after` or `fix`.")
    found = subject.swept(vary)
    plot_sweep(axes, found, subject.seat_names(found))
    return subject.sweep_caption(found)


def _draw_own(
    axes: Axes, subject: Subject, kind: str, plot: Mapping[str, object] | Callable[[Axes], object]
) -> str:
    if isinstance(plot, Mapping):
        return _draw_sweep(axes, subject, plot)
    if not subject.is_plain:
        raise InputError(f"The {kind} plot is of the whole game. Leave out --after, --move and --fix.")
    subtitle = _by_game(lambda: plot(axes))
    return subtitle if isinstance(subtitle, str) else ""


def _by_game(call: Callable[[], _Returned]) -> _Returned:
    try:
        return call()
    except (GameSolveError, MemoryError):
        raise
    except Exception as error:
        raise RulesError(f"The game's `plots` raised {plugin_exception(error)}.") from error
