"""Picking the solver for a problem."""

from collections.abc import Iterator
from time import process_time
from typing import Any

from gamesolve.errors import GameSolveError, InputError, UnsupportedError
from gamesolve.plugins import is_bundled, load_bundled_first, load_entry, load_plugin, registered
from gamesolve.rules.blame import blaming, plugin_exception
from gamesolve.rules.hooks import Claim, hook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Declined, Problem, Solver
from gamesolve.solvers.replay import must_be_solved_again
from gamesolve.solvers.verification import check_merges, check_shortcut

# Each is asked only for games that have its member, so that no other game pays to import it.
_BY_MEMBER: dict[Claim, str] = {"parts": "sprague-grundy"}
_GENERAL = ("induction", "markov", "minimax", "stochastic")


def run_solver(problem: Problem) -> tuple[str, Answers]:
    """The name of the solver that took a problem, and its answers."""
    began = process_time()
    name, answers = _first_answers(problem)
    if must_be_solved_again(problem, answers):
        name, answers = _first_answers(problem)
    if not hook(problem.game, "observe"):
        check_merges(problem, answers, process_time() - began)
    return name, answers


def _solve_plainly(problem: Problem) -> Answers:
    for name in _GENERAL:
        if isinstance(result := _attempt(_instance(load_bundled_first("solver", name)), problem), Answers):
            return result
    raise UnsupportedError(result)


def _first_answers(problem: Problem) -> tuple[str, Answers]:
    if hook(problem.game, "observe") or problem.settings.solver is not None:
        solver = _for_hidden_information(problem) if hook(problem.game, "observe") else _forced(problem)
        if isinstance(result := _attempt(solver, problem), str):
            raise UnsupportedError(
                f"The {solver.name} solver cannot take this game: {result}. Try it without --solver."
            )
        return solver.name, _as_to_values(problem, solver, result, None)
    reasons: dict[str, str] = {}
    for solver in _candidates(problem):
        if not isinstance(result := _attempt(solver, problem), str):
            return solver.name, _as_to_values(problem, solver, result, reasons.get("sums"))
        reasons[solver.name] = result
    # The last of the general solvers takes the most, so its reason is the one that stands in the way.
    raise UnsupportedError(f"This game cannot be solved soundly: {reasons[_GENERAL[-1]]}.")


def _attempt(solver: Solver, problem: Problem) -> Answers | str:
    """A solver's answers, or its reason for giving none."""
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
    if any(type(solver) is type(each) for each in _shortcuts(problem)):
        check_shortcut(problem, solver, answers, _solve_plainly)
    return answers


def _as_to_values(problem: Problem, solver: Solver, answers: Answers, reason: str | None) -> Answers:
    """A partizan game that another solver answered says that it has no value, and why `sums` left it."""
    if problem.rules.partizan is None or solver.name == "sums":
        return answers
    from gamesolve.solvers.sums.solver import without_values

    return without_values(answers, reason)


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
    return _instance(wanted)


def _candidates(problem: Problem) -> Iterator[Solver]:
    yield from _shortcuts(problem)
    if problem.rules.partizan is not None:
        yield _instance(load_bundled_first("solver", "sums"))
    for name in (*(name for member, name in _BY_MEMBER.items() if hook(problem.game, member)), *_GENERAL):
        yield _instance(load_bundled_first("solver", name))
    for entries in registered("solver").values():
        if len(entries) == 1 and not is_bundled(entries[0]):
            try:
                yield _instance(load_entry("solver", entries[0]))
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
