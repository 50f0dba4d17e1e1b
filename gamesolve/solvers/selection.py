"""Picking the solver for a problem."""

from collections.abc import Iterator
from typing import Any

from gamesolve.errors import GameSolveError, InputError, UnsupportedError
from gamesolve.plugins import is_bundled, load_bundled_first, load_entry, load_plugin, registered
from gamesolve.rules.blame import blaming, plugin_exception
from gamesolve.rules.rulebook import hook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Problem, Solver

# Each is asked only for games that have its member, so that no other game pays to import it.
_BY_MEMBER = {"parts": "sprague-grundy"}
_GENERAL = ("induction", "markov", "minimax", "stochastic")


def run_solver(problem: Problem) -> tuple[str, Answers]:
    """The name of the solver that took a problem, and its answers."""
    if hook(problem.game, "observe"):
        solver = _for_hidden_information(problem)
    else:
        solver = _forced(problem) if problem.settings.solver is not None else _first_to_accept(problem)
    answers = _guarded(solver, solver.solve, problem)
    if not isinstance(answers, Answers):
        raise InputError(
            f"The solver {solver.name} returned {type(answers).__name__}. It must return Answers."
        )
    return solver.name, answers


def _for_hidden_information(problem: Problem) -> Solver:
    """Every other solver, and every shortcut, would let the players see the whole state."""
    wanted = problem.settings.solver
    if (name := getattr(wanted, "name", wanted)) not in (None, "hidden"):
        raise UnsupportedError(
            f"The {name} solver cannot take this game: it would let the players see what `observe` hides. "
            "Try it without --solver."
        )
    return _instance(load_bundled_first("solver", "hidden"))


def _forced(problem: Problem) -> Solver:
    wanted = problem.settings.solver
    if isinstance(wanted, str):
        own = [shortcut for shortcut in _shortcuts(problem) if shortcut.name == wanted]
        wanted = own[0] if own else load_plugin("solver", wanted)
    solver = _instance(wanted)
    if (reason := _guarded(solver, solver.refusal, problem)) is not None:
        raise UnsupportedError(
            f"The {solver.name} solver cannot take this game: {reason}. Try it without --solver."
        )
    return solver


def _first_to_accept(problem: Problem) -> Solver:
    reasons: dict[str, list[str]] = {}
    for solver, general in _candidates(problem):
        reason = _guarded(solver, solver.refusal, problem)
        if reason is None:
            return solver
        if general:
            reasons.setdefault(reason, []).append(solver.name)
    listed = "; ".join(f"{reason} ({', '.join(names)})" for reason, names in reasons.items())
    raise UnsupportedError(f"No solver can answer this game soundly: {listed}.")


def _candidates(problem: Problem) -> Iterator[tuple[Solver, bool]]:
    for shortcut in _shortcuts(problem):
        yield shortcut, False
    for member, name in _BY_MEMBER.items():
        if hook(problem.game, member):
            yield _instance(load_bundled_first("solver", name)), False
    for name in _GENERAL:
        yield _instance(load_bundled_first("solver", name)), True
    for entries in registered("solver").values():
        if len(entries) == 1 and not is_bundled(entries[0]):
            try:
                yield _instance(load_entry("solver", entries[0])), True
            except InputError:
                continue  # `gamesolve list` reports a broken plugin; it must not hide the real refusal


def _shortcuts(problem: Problem) -> list[Solver]:
    shortcuts = hook(problem.game, "shortcuts")
    with blaming(problem.root.state):
        return list(map(_instance, shortcuts())) if shortcuts else []


def _instance(found: Any) -> Solver:
    solver = found() if isinstance(found, type) else found
    if not isinstance(solver, Solver):
        raise InputError(
            f"{found!r} is not a solver. A solver has name, refusal(problem) and solve(problem)."
        )
    return solver


def _guarded(solver: Solver, method: Any, problem: Problem) -> Any:
    try:
        return method(problem)
    except (GameSolveError, MemoryError, Warning):
        raise
    except Exception as error:
        raise GameSolveError(f"The {solver.name} solver raised {plugin_exception(error)}.") from error
