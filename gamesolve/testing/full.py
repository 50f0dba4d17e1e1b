"""Every check, for `gamesolve check` and for the tests of a game's author."""

import os
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, takewhile
from typing import Any

from attrs import frozen

from gamesolve.compiler.lazy_compiler import LazyCompiler
from gamesolve.errors import GameSolveWarning, InputError
from gamesolve.files.discovery import load_game
from gamesolve.rules.blame import blaming, brief, line_text
from gamesolve.rules.checks.bounds import check_bound
from gamesolve.rules.checks.budget import Budget
from gamesolve.rules.checks.census import may_hide
from gamesolve.rules.checks.examination import examine_start
from gamesolve.rules.checks.merges import Merges
from gamesolve.rules.checks.sampling import sample_lines
from gamesolve.rules.checks.snapshot import Snapshot, vector_text
from gamesolve.rules.checks.spelling import check_spelling
from gamesolve.rules.checks.walk import Walk
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.hooks import changed_since, claims_left_behind, hook
from gamesolve.rules.lines import Line
from gamesolve.rules.mutable.seam import freezing_if_need_be
from gamesolve.rules.plays import random_plays
from gamesolve.rules.policies import named_policies
from gamesolve.rules.protocol import AnyGame, Position
from gamesolve.rules.rulebook import FINISHED_NODE, Rulebook
from gamesolve.rules.squares import SQUARES_HOOK, read_squares, squares_hook
from gamesolve.solvers.protocol import Checks, Problem, Settings, StateWithLine
from gamesolve.solvers.selection import installed_solvers
from gamesolve.solvers.verification import states_to_test
from gamesolve.testing.other_runs import check_other_runs, make_request
from gamesolve.testing.trees import check_tree

DEFAULT_STATES = 10_000
_ASKED_AGAIN = 1000
_MOVES_PER_STATE = 3
_SUSPICIOUSLY_LONG = 500


@frozen(kw_only=True)
class CheckReport:
    """How far a check went that found no fault."""

    states: int
    """The distinct states that were examined."""
    complete: bool
    """Whether those are all that play can reach."""
    lines: int
    """The random lines of play that were followed."""
    notes: tuple[str, ...]


def check_game(
    game: AnyGame | str | os.PathLike[str], *, max_states: int = DEFAULT_STATES, seed: int = 0
) -> CheckReport:
    """Raise a `RulesError` for a fault in a game's rules, with the shortest line found that shows it.

    The nearest `max_states` positions are examined, and then as many more on random lines of play.
    """
    if isinstance(game, str | os.PathLike):
        return check_made_game(partial(load_game, game), max_states, seed)
    return check_made_game(lambda: game, max_states, seed)


@freezing_if_need_be
def check_made_game(make_game: Callable[[], Any], max_states: int, seed: int) -> CheckReport:
    """`make_game` is called in other runs of Python too."""
    if max_states < 1:
        raise InputError(f"max_states is {max_states}, but it must be at least 1.")
    request = make_request(make_game)
    rules = Rulebook(make_game())
    check_spelling(rules.game)
    walk = Walk(rules, rules.start(), also=partial(_try_wording, rules, squares_hook(rules.game)))
    complete = walk.breadth_first(max_states)
    with blaming(walk.root.position.state, list):
        examine_start(rules)
        _try_seat_names(rules)
    named_policies(rules)
    lines = sample_lines(walk, min(max_states, _ASKED_AGAIN) if complete else max_states, seed)
    walk.ask_again(_ASKED_AGAIN)
    _check_merges(walk, max_states, seed)
    check_bound(rules, Line.from_start(rules), _MOVES_PER_STATE * max_states)
    _check_as_solvers_would(walk, max_states)
    if rules.compiled:
        _check_compiled(walk)
    notes = [*_dead_ends(walk), *(() if complete else _runaway(walk)), *_not_inherited(rules.game)]
    if hook(rules.game, SQUARES_HOOK) and not squares_hook(rules.game):
        notes.append(
            f"`{SQUARES_HOOK}` does not make the board clickable. It must take a state and a move, be unused "
            "by other code in the game's file, and be written anew in a subclass that changes a bundled "
            "game's board or moves."
        )
    if hook(rules.game, "observe"):
        notes += check_tree(rules.game, max_states)
    if not request or not check_other_runs(walk, request):
        notes.append("The game could not be made in another run of Python, so runs were not compared.")
    states = len({position.state for position in walk.records})
    return CheckReport(states=states, complete=complete, lines=lines, notes=tuple(notes))


def _check_merges(walk: Walk, positions: int, seed: int) -> None:
    rules, merges = walk.rules, Merges(walk)
    is_whole = merges.breadth_first(Budget(2 * positions))
    if not rules.canonical and not may_hide([position.state for position in walk.records]):
        return
    budget = Budget(min(positions, _ASKED_AGAIN) if is_whole else positions)
    merges.sample(islice(random_plays(rules, walk.root.position, positions, seed), positions), budget)
    for visit, snapshot, _ in walk.records.values():
        merges.symmetry.add(visit, snapshot)
    for visit in merges.symmetry.settle(positions)[:1]:
        _warn(
            f"`canonical` gives {brief(rules.representative(visit.position).state)} for "
            f"{brief(visit.position.state)}, {line_text(visit.labels())}, but their moves lead to different "
            "representatives. Either it misses a symmetry or the two are different games; there are too many "
            "states to tell which."
        )


def _try_wording(
    rules: Rulebook, squares: Callable[[Any, Any], Any] | None, position: Position, snapshot: Snapshot
) -> None:
    """The methods that only views call must not raise either."""
    if show := rules.hook("show"):
        show(position.state)
    describe = rules.hook("describe")
    if describe and snapshot.mover >= 0:
        for step in snapshot.steps.values():
            describe(position.state, step.move)
    if squares and snapshot.mover >= 0:
        shown = rules.show(position.state)
        for step in snapshot.steps.values():
            read_squares(squares(*map(rules.own_copy, (position.state, step.move))), shown)


def _try_seat_names(rules: Rulebook) -> None:
    if seat_name := hook(rules.game, "seat_name"):
        for seat in range(rules.players):
            seat_name(seat)


def _check_as_solvers_would(walk: Walk, positions: int) -> None:
    """A solver knows best how to test the hooks that only it uses. The simplest states come first."""
    problem, budget = Problem(walk.rules, Line.from_start(walk.rules), Settings()), Budget(positions)
    states: list[StateWithLine] = []
    records = sorted(walk.records.values(), key=lambda record: -record.visit.depth)
    for visit, snapshot, _ in takewhile(lambda _: budget, records):
        budget.spend(snapshot)
        states.append((visit.position.state, visit.labels))
    if hook(walk.rules.game, "parts"):
        states += states_to_test(problem, 0)
    for solver in installed_solvers():
        if isinstance(solver, Checks):
            solver.check_hooks(problem, states)


def _check_compiled(walk: Walk) -> None:
    """For a game that asks to be compiled: warn, as a solve would, if it cannot be."""
    positions = [record.visit.position for record in walk.records.values()]
    LazyCompiler(walk.rules, Line.from_start(walk.rules).position).attempt(
        lambda compilation: compilation.compare(positions)
    )


def _dead_ends(walk: Walk) -> Iterator[str]:
    """In a game that has `outcome`, a dead end is often an ending that its author forgot."""
    outcome = walk.rules.outcome if walk.rules.partizan is None else None
    for visit, snapshot, _ in walk.records.values():
        if outcome and snapshot.mover == FINISHED_NODE and outcome(visit.position.state) is None:
            result = f"Such a dead end pays {vector_text(snapshot.payoffs or ())}."
            if snapshot.payoffs is STUCK:
                result = "In a game of costs that is failure, worse than any finish."
            yield (
                f"There is no move at the state {brief(visit.position.state)}, {line_text(visit.labels())}, "
                f"though `outcome` does not end it. {result}"
            )
            return


def _runaway(walk: Walk) -> Iterator[str]:
    """Play that steps over its ending, as 23 does over `total == 21`, has endlessly many states."""
    visit = max((record.visit for record in walk.records.values()), key=lambda visit: visit.depth)
    if visit.depth >= _SUSPICIOUSLY_LONG:
        yield (
            f"One line of play was still meeting new states after {visit.depth:,} moves, such as "
            f"{brief(visit.position.state)}. If the game should be over by then, `outcome` misses an ending."
        )


def _not_inherited(game: object) -> Iterator[str]:
    if claims := claims_left_behind(game):
        changes = sorted({name for claim in claims for name in changed_since(game, claim)})
        yield (
            f"{type(game).__name__} changes `{'`, `'.join(changes)}`, and so does not inherit "
            f"`{'`, `'.join(claims)}`. Name again any that still holds, "
            f"as in `{claims[0]} = Base.{claims[0]}`."
        )


def _warn(message: str) -> None:
    warnings.warn(message, GameSolveWarning, stacklevel=5)
