"""The public functions that take a game.

Whatever only some of them need is imported late, so that a small solve does not pay for it.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypedDict

from attrs import evolve

from gamesolve.errors import InputError, LimitError, UnsupportedError
from gamesolve.files.given_game import (
    FileName,
    GivenGame,
    factory_of,
    field_values,
    made_game,
    take_fields,
    takes_a_game,
)
from gamesolve.results.seats import by_seat_number
from gamesolve.results.solution import Solution, solution_at
from gamesolve.results.solving import solve_from
from gamesolve.rules.checks.quick import quick_check
from gamesolve.rules.checks.spelling import check_spelling
from gamesolve.rules.hooks import hook
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.mutable.seam import freezing_if_need_be
from gamesolve.rules.parameters import Factory, values_of, values_to_remake
from gamesolve.rules.policies import Policy
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.written_tree import written_nodes
from gamesolve.solvers.protocol import Settings, Solver, TieBreak

if TYPE_CHECKING:
    import graphviz
    from matplotlib.figure import Figure

    from gamesolve.analysis.counting import Counts
    from gamesolve.analysis.playtesting import Playtest
    from gamesolve.analysis.sweeps import Sweep
    from gamesolve.solvers.conway.game_value import GameValue
    from gamesolve.views.diagram.framing import Framing, Style, View
    from gamesolve.views.diagram.picture import Picture
    from gamesolve.views.plots.subject import Subject


class SolveOptions(TypedDict, total=False):
    """The keywords of `solve` that every command which solves a game passes on."""

    after: str | Iterable[object]
    fix: Mapping[int | str, Policy]
    solver: str | None
    exact: bool | None
    tolerance: float
    tie_break: TieBreak
    max_states: int | None
    threads: int | None
    compiled: bool | None
    memory: int | None
    scratch: str | None
    cluster: str | None
    within: int | None
    winner_only: bool


_PAGE_SUFFIXES = (".html", ".htm")


@takes_a_game
def solve(
    game: GivenGame,
    *,
    after: str | Iterable[object] = (),
    fix: Mapping[Any, Policy] | None = None,
    solver: str | Solver | None = None,
    exact: bool | None = None,
    tolerance: float = 1e-9,
    tie_break: TieBreak = "uniform",
    max_states: int | None = None,
    threads: int | None = None,
    compiled: bool | None = None,
    save: FileName | None = None,
    replace: bool = False,
    memory: int | None = None,
    scratch: FileName | None = None,
    cluster: str | None = None,
    within: int | None = None,
    winner_only: bool = False,
    **fields: object,
) -> Solution:
    """Solve a game, given as an object, a class, a name as on the command line, or a table of payoffs.

    `after` starts from where those moves or labels lead, and `fix` holds seats, by number or by name, to
    policies. `within` looks only so many moves ahead, for a forced win. `winner_only` proves only who wins,
    with one move that achieves it. `replace` lets `save` replace a save of another game. Any further keyword
    is a field of the game, as in `solve("add-up", target=23)`.
    """
    rules = Rulebook(made_game(game, fields, solve))
    settings = Settings(
        solver=solver,
        exact=exact,
        tolerance=tolerance,
        tie_break=tie_break,
        max_states=max_states,
        threads=threads,
        compiled=compiled,
        memory=memory,
        scratch=scratch and os.fspath(scratch),
        cluster=cluster,
        within=within,
        winner_only=winner_only,
    )
    line = follow(rules, Line.from_start(rules), after)
    if save is None:
        if replace:
            raise InputError("--replace is for replacing a save. Add --save DIR.")
        quick_check(rules.game, line)
        return solution_at(solve_from(rules, line, settings, _policies(rules, fix or {})), line)
    if fix:
        raise InputError("A solve with fixed seats cannot be saved. Leave out --fix or --save.")
    if within is not None:
        raise InputError("A look a few moves ahead solves too little to save. Leave out --within or --save.")
    if winner_only:
        raise InputError("A proof of who wins solves too little to save. Leave out --winner-only or --save.")
    from gamesolve.files.saves.writing import solve_and_save

    return solution_at(solve_and_save(os.fspath(save), rules, line, settings, replace=replace), line)


@takes_a_game
def count(
    game: Solution | GivenGame,
    *,
    after: str | Iterable[object] = (),
    max_states: int | None = None,
    **fields: object,
) -> "Counts":
    """Count the lines of play of a game, or those from a solution's position that its fixed seats allow.

    Any further keyword is a field of the game.
    """
    made = made_game(game, fields, count)
    from gamesolve.analysis import counting

    return counting.count(made, after=after, max_states=max_states)


@takes_a_game
def playtest(
    game: GivenGame,
    plays: int = 1000,
    *,
    seed: int = 0,
    fix: Mapping[Any, Policy] | None = None,
    after: str | Iterable[object] = (),
    max_moves: int = 10_000,
    rollouts: int | None = None,
    compiled: bool | None = None,
    **fields: object,
) -> "Playtest":
    """Play a game many times without solving it. A seat that `fix` does not hold plays at random.

    The same seed gives the same plays, compiled or not. One that has not ended after `max_moves` moves is
    stopped. The policy "mcts" makes 200 `rollouts` a move by default. Any further keyword is a field of the
    game.
    """
    made = made_game(game, fields, playtest)
    from gamesolve.analysis.playtesting import run_playtest

    if isinstance(made, Solution):
        raise InputError("playtest takes a game. To play a solution's strategies, use simulate.")
    rules = Rulebook(made)
    line = follow(rules, Line.from_start(rules), after)
    quick_check(rules.game, line)
    policies, settings = _policies(rules, fix or {}), Settings(compiled=compiled)
    return run_playtest(
        rules, line, policies, settings, plays=plays, seed=seed, max_moves=max_moves, rollouts=rollouts
    )


@takes_a_game
def draw(
    game: Solution | GivenGame,
    *,
    view: "View | None" = None,
    style: "Style | None" = None,
    answers: bool = True,
    after: str | Iterable[object] = (),
    depth: int | None = None,
    max_nodes: int | None = None,
    seat: int | None = None,
    equilibrium: int | None = None,
    title: str | None = None,
    output: FileName | None = None,
    **fields: object,
) -> "graphviz.Digraph":
    """Draw a game or a solution, as a `graphviz.Digraph` that renders, and shows in Jupyter, without `dot`.

    `view` is "graph" (each state once), "tree" (unrolled), "strategy" (one best move for the winner, or for
    `seat`, and every reply), "strip" (numbered states in order) or "table" (the payoff matrix). `style` is
    "boxes" or "textbook". Both are by default what suits the game. `answers=False` draws a worksheet, and
    solves nothing. `after` starts from where those moves lead; `depth` and `max_nodes` cut the picture short.
    `equilibrium` picks one, counted from 1. `output` is a file to write, as for `gamesolve draw -o`; for a
    .html page there is no diagram to return. Any further keyword is a field of the game.
    """
    made = made_game(game, fields, draw)
    from gamesolve.views.diagram.framing import Framing

    framing = Framing(
        view=view,
        style=style,
        answers=answers,
        depth=depth,
        max_nodes=max_nodes,
        seat=seat,
        equilibrium=equilibrium,
    )
    if output is None:
        return picture_for(made, framing, title, {"after": after}).diagram
    return write_drawing(made, framing, title, {"after": after}, output)[0]


def write_drawing(
    game: AnyGame | Solution, framing: "Framing", title: str | None, settings: SolveOptions, output: FileName
) -> "tuple[graphviz.Digraph | None, str | None]":
    """Write a picture or a page. It returns the picture's diagram, and what to tell the user."""
    from gamesolve.views.diagram.picture import LATEX_SUFFIX, write_picture
    from gamesolve.views.diagram.rendering import check_picture_path

    if check_picture_path(output, LATEX_SUFFIX, *_PAGE_SUFFIXES) not in _PAGE_SUFFIXES:
        picture = picture_for(game, framing, title, settings)
        return picture.diagram, write_picture(picture, output)
    from gamesolve.results.positions import followed
    from gamesolve.views.output import write_file
    from gamesolve.views.page.document import page_html
    from gamesolve.views.page.size import check_game_fits

    framing.refuse_for_a_page()
    if not (isinstance(game, Solution) or settings.get("fix") or hook(game, "observe")):
        check_game_fits(game, settings["after"])
    solution = followed(game, settings["after"]) if isinstance(game, Solution) else solve(game, **settings)
    write_file(output, page_html(solution, title, hints=framing.answers))
    return None, None


@freezing_if_need_be
def picture_for(
    game: AnyGame | Solution, framing: "Framing", title: str | None, settings: SolveOptions
) -> "Picture":
    """The picture of a game or a solution. `settings` are keywords of `solve`."""
    from gamesolve.results.positions import followed
    from gamesolve.views.diagram.pictures import solution_picture

    if isinstance(game, Solution):
        return solution_picture(followed(game, settings["after"]), framing, title)
    if not framing.answers:
        return solution_picture(_unsolved(game, settings), framing, title)
    if framing.view in ("strip", "table") and not settings.get("fix"):
        # A game that does not suit the view is refused by its worksheet, before a solve that may be long.
        solution_picture(_unsolved(game, settings), evolve(framing, answers=False))
    if written_nodes(game) and framing.view in (None, "graph", "tree"):
        from gamesolve.graph.trees.growth import grow_tree

        if grow_tree(Rulebook(game)).forgetting:
            caveat = "The game lacks perfect recall, so it is drawn with no solution."
            return solution_picture(_unsolved(game, settings), framing, title, caveat)
    try:
        solution = solve(game, **settings)
    except (LimitError, UnsupportedError) as error:
        error.args = (f"{error} With --no-answers, the start of the game can be drawn without solving it.",)
        raise
    return solution_picture(solution, framing, title)


def _unsolved(game: AnyGame, settings: SolveOptions) -> Solution:
    from gamesolve.results.unsolved import unsolved

    rules = Rulebook(game)
    check_spelling(game, rules_only=True)
    line = follow(rules, Line.from_start(rules), settings["after"])
    how = Settings(tie_break=settings.get("tie_break", "uniform"))
    return unsolved(rules, line, how, _policies(rules, settings.get("fix") or {}))


@takes_a_game
def sweep(
    game: GivenGame,
    vary: Mapping[str, str | Iterable[object]],
    *,
    cluster: str | None = None,
    details: str | Iterable[str] = (),
    **settings: Any,
) -> "Sweep":
    """Solve a game, its class or its name for each combination in `vary`. `settings` go to `solve`.

    Fields that stay the same are further keywords. `cluster` shares out the points. `vary` may name a letter
    in a mix, as `p` is in `fix={1: "best:p,random:1-p"}`. `details` names entries of each solution's
    `details` to keep. A point that fails gives a warning, unless all do.
    """
    factory = factory_of(game)
    constant = {} if factory else values_to_remake(game)
    factory = factory or type(game)
    constant |= field_values(factory, take_fields(settings), sweep, vary)
    return sweep_fields(factory, constant, vary, cluster=cluster, details=details, **settings)


def sweep_fields(
    factory: Factory,
    constant: Mapping[str, object],
    vary: Mapping[str, str | Iterable[object]],
    *,
    cluster: str | None = None,
    details: str | Iterable[str] = (),
    **settings: Any,
) -> "Sweep":
    """As `sweep`, once the fields that stay the same have been told from the keywords of `solve`."""
    from gamesolve.analysis.sweeps import run_sweep

    mapper: Callable[..., Any] = map
    if cluster:
        from gamesolve.solvers.cluster.mapping import cluster_map

        mapper = partial(cluster_map, cluster, settings.pop("threads", None))
    wanted = [name.strip() for name in details.split(",")] if isinstance(details, str) else list(details)
    fix = settings.pop("fix", None) or {}
    return run_sweep(partial(solve, **settings), factory, constant, vary, mapper, fix, wanted)


@takes_a_game
def plot(
    game: "Solution | GivenGame | GameValue",
    *,
    kind: str | None = None,
    vary: Mapping[str, str | Iterable[object]] | None = None,
    title: str | None = None,
    **settings: Any,
) -> "Figure":
    """Plot a game, or a solution of one. `kind` picks another plot than the natural one.

    `vary` sweeps one field or two, as in `sweep`. `settings` are keywords of `solve`, or fields of the game.
    """
    from gamesolve.solvers.conway.game_value import GameValue
    from gamesolve.solvers.conway.typed_game import CanonicalForm
    from gamesolve.views.plots.plotting import figure_for

    if isinstance(game, GameValue):
        game = CanonicalForm(game)
    if isinstance(game, Solution) and settings:
        raise InputError(
            f"The game is solved already, so {next(iter(settings))} cannot apply. Give the game."
        )
    fields = take_fields(settings)
    if factory := factory_of(game):
        values = field_values(factory, fields, plot, vary or ())
        return figure_for(plot_subject(factory, values, settings), kind, vary, title)
    made, solved = (game.rules, game) if isinstance(game, Solution) else (made_game(game, fields, plot), None)
    subject = plot_subject(type(made), values_of(made), settings, made=made, solved=solved)
    return figure_for(subject, kind, vary, title)


@takes_a_game
def write_payoffs(
    game: GivenGame, path: FileName, *, after: str | Iterable[object] = (), **fields: object
) -> None:
    """Write the table of a one-shot game, or the reduced table of a tree, as .csv, .tsv or .nfg.

    The path's ending picks the format. Any further keyword is a field of the game.
    """
    made = made_game(game, fields, write_payoffs)
    if os.fspath(path).lower().endswith(".efg"):
        write_tree(made, path, after=after)
        return
    from gamesolve.files.payoffs import writing

    writing.write_payoffs(made, path, after=after)


@takes_a_game
def write_tree(
    game: GivenGame, path: FileName, *, after: str | Iterable[object] = (), **fields: object
) -> None:
    """Write a game's whole tree, with its information sets, as a .efg file for Gambit.

    Any further keyword is a field of the game.
    """
    made = made_game(game, fields, write_tree)
    from gamesolve.files.trees import writing

    writing.write_tree(made, path, after=after)


def plot_subject(
    factory: Factory, values: Mapping[str, object], settings: Mapping[str, Any], **known: Any
) -> "Subject":
    """A game to plot, with the means to solve it and to sweep it."""
    from gamesolve.views.plots.subject import Subject

    return Subject(
        solve=solve, sweep=sweep_fields, factory=factory, values=values, settings=settings, **known
    )


def _policies(rules: Rulebook, fix: Mapping[Any, Policy]) -> dict[int, Any]:
    """By seat's number. The name of a file stands for the strategy in it."""
    policies: dict[int, Any] = by_seat_number(rules, fix)
    for seat, policy in policies.items():
        if isinstance(policy, os.PathLike) or (isinstance(policy, str) and _names_a_file(policy)):
            from gamesolve.files.trees.strategy_file import read_strategy

            policies[seat] = read_strategy(os.fspath(policy), seat)
    return policies


def _names_a_file(policy: str) -> bool:
    ending = os.path.splitext(policy)[1].lower()
    return ending == ".csv" or (bool(ending) and os.path.isfile(policy))
