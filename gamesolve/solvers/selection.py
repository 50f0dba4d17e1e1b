"""Picking the solver for a problem, by what each declares and what it says when asked."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.metadata import EntryPoint
from time import process_time
from typing import TypeVar, cast

from gamesolve.errors import GameSolveError, InputError, UnsupportedError
from gamesolve.plugins import is_bundled, load_entry, load_plugin, registered
from gamesolve.rules.blame import blaming, plugin_exception
from gamesolve.rules.hooks import hook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Amends, Declined, Problem, Scope, Settings, Solver, scope_of
from gamesolve.solvers.replay import must_be_solved_again
from gamesolve.solvers.verification import check_merges, check_shortcut

Result = TypeVar("Result")


def run_solver(problem: Problem) -> tuple[Solver, Answers]:
    """The solver that took a problem, and its answers, once they have been held against the plain rules."""
    began, shortcuts = process_time(), _shortcuts(problem)
    solver, answers = _first_to_answer(problem, _candidates(problem, shortcuts))
    if must_be_solved_again(problem, answers):
        solver, answers = _first_to_answer(problem, _candidates(problem, shortcuts))
    if not scope_of(solver).trees:
        check_merges(problem, answers, process_time() - began)
    if any(solver is each for each in shortcuts):
        check_shortcut(
            problem, solver, answers, lambda small: _first_to_answer(small, _candidates(small, []))[1]
        )
    return solver, answers


def installed_solvers() -> list[Solver]:
    """The most eager first. No rival can take the name of a bundled one."""
    found = [_loaded(entries) for entries in registered("solver").values()]
    solvers = [each() if isinstance(each, type) else each for each in found if each is not None]
    return sorted(solvers, key=lambda solver: -(scope_of(solver).eagerness or 0))


@cache
def _loaded(rivals: tuple[EntryPoint, ...]) -> type[Solver] | Solver | None:
    """`gamesolve list` reports a broken plugin. It must not stop a solve that has no need of it."""
    if len(entries := tuple(filter(is_bundled, rivals)) or rivals) > 1:
        return None
    try:
        _instance(found := load_entry("solver", entries[0]))
    except Exception:
        if is_bundled(entries[0]):
            raise
        return None
    return cast("type[Solver] | Solver", found)


def scope_asked_for(settings: Settings) -> Scope:
    """That of the solver which the settings name. The default if they name none, or a game's shortcut."""
    wanted = settings.solver
    if isinstance(wanted, str) and wanted in registered("solver"):
        wanted = load_plugin("solver", wanted)
    return scope_of(wanted)


def _candidates(problem: Problem, shortcuts: list[Solver]) -> Iterator[Solver]:
    if (wanted := problem.settings.solver) is not None:
        if isinstance(wanted, str):
            wanted = next((each for each in shortcuts if each.name == wanted), None) or load_plugin(
                "solver", wanted
            )
        yield _instance(wanted)
    elif problem.settings.within is not None or problem.settings.winner_only:
        yield from (each for each in (*shortcuts, *installed_solvers()) if not _option_beyond(each, problem))
    elif hook(problem.game, "observe"):
        yield from (each for each in (*shortcuts, *installed_solvers()) if scope_of(each).trees)
    else:
        yield from shortcuts
        yield from (each for each in installed_solvers() if scope_of(each).eagerness is not None)


def _first_to_answer(problem: Problem, candidates: Iterable[Solver]) -> tuple[Solver, Answers]:
    refusals: list[tuple[Solver, str]] = []
    for solver in candidates:
        if isinstance(result := _attempt(solver, problem), Answers):
            return solver, _amended(problem, result, {each.name: reason for each, reason in refusals})
        refusals.append((solver, result))
    # The least eager of the general solvers takes the most, so its reason is the one that stands in the way.
    general = [reason for solver, reason in refusals if (scope_of(solver).eagerness or 0) > 0]
    if general and problem.settings.solver is None:
        raise UnsupportedError(f"This game cannot be solved soundly: {general[-1]}.")
    solver, reason = refusals[-1]
    option = "--winner-only" if problem.settings.winner_only else "--solver"
    raise UnsupportedError(
        f"The {solver.name} solver cannot take this game: {reason}. Try it without {option}."
    )


def _option_beyond(solver: Solver, problem: Problem) -> str | None:
    """An option that was given, and that the solver cannot honour."""
    if problem.settings.within is not None and not scope_of(solver).horizon:
        return "--within"
    return "--winner-only" if problem.settings.winner_only and not scope_of(solver).winner_only else None


def _attempt(solver: Solver, problem: Problem) -> Answers | str:
    """A solver's answers, or its reason for giving none."""
    if option := _option_beyond(solver, problem):
        able = " or ".join(each.name for each in installed_solvers() if not _option_beyond(each, problem))
        raise InputError(
            f"{option} is answered by the {able} solver, not by {solver.name}. Leave out --solver."
        )
    if hook(problem.game, "observe") and not scope_of(solver).trees:
        return "it would let the players see what `observe` hides"
    if (reason := _guarded(solver, solver.refusal, problem)) is not None:
        return str(reason)
    try:
        answers = _guarded(solver, solver.solve, problem)
    except Declined as declined:
        return str(declined)
    if not isinstance(answers, Answers):
        raise InputError(
            f"The solver {solver.name} returned {type(answers).__name__}. It must return Answers."
        )
    return answers


def _amended(problem: Problem, answers: Answers, reasons: dict[str, str]) -> Answers:
    for solver in installed_solvers():
        if isinstance(solver, Amends):
            answers = solver.amend_answers(problem, answers, reasons.get(solver.name))
    return answers


def _shortcuts(problem: Problem) -> list[Solver]:
    shortcuts = hook(problem.game, "shortcuts")
    with blaming(problem.root.state):
        return list(map(_instance, shortcuts())) if shortcuts else []


def _instance(found: object) -> Solver:
    solver = found() if isinstance(found, type) else found
    if not isinstance(solver, Solver):
        raise InputError(
            f"{found!r} is not a solver. A solver has name, refusal(problem) and solve(problem)."
        )
    return solver


def _guarded(solver: Solver, method: Callable[[Problem], Result], problem: Problem) -> Result:
    try:
        return method(problem)
    except (GameSolveError, MemoryError, Warning):
        raise
    except Exception as error:
        raise GameSolveError(f"The {solver.name} solver raised {plugin_exception(error)}.") from error
