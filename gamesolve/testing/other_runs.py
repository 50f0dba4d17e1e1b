"""Whether the rules say the same in other runs of Python, where strings hash differently.

Run as a module, this is such a run: it reads a request on standard input, and writes what the rules say.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from itertools import islice, takewhile
from typing import Any, NamedTuple

from gamesolve.rules.blame import Fault
from gamesolve.rules.checks.budget import Budget
from gamesolve.rules.checks.snapshot import Snapshot, ask, difference
from gamesolve.rules.checks.walk import FirstVisit, Walk
from gamesolve.rules.mutable.seam import freezing_if_need_be
from gamesolve.rules.plays import Visit
from gamesolve.rules.protocol import AnyGame, Position
from gamesolve.rules.rulebook import Rulebook

# A set of two strings keeps its order in half of all runs, so it takes several to see it change.
RUNS = 8
_POSITIONS_IN_FIRST_RUN = 4000
_POSITIONS_IN_OTHER_RUNS = 200
_DEEP_LINES = 50
_PATIENCE_SECONDS = 120
_INSIDE_A_RUN = "GAMESOLVE_CHECK_RUN"

Route = list[tuple[int, str]]
"""For each position after the start, the number of an earlier one and the label of a move from there."""


class Request(NamedTuple):
    path: list[str]
    files: dict[str, str]
    """Where this run's modules came from, for those that cannot be imported by name."""
    recipe: bytes
    """A pickled function that makes the game."""


def make_request(make_game: Callable[[], Any]) -> Request | None:
    """None if the game cannot be sent. Call it before the game is asked anything, and fills its caches."""
    import cloudpickle

    # The run imports the game's module, and that may itself call for a check.
    if os.environ.get(_INSIDE_A_RUN):
        return None
    try:
        recipe = cloudpickle.dumps(make_game)
    except Exception:
        return None
    files = {
        name: getattr(module, "__dict__", {}).get("__file__") for name, module in list(sys.modules.items())
    }
    return Request(
        [os.path.abspath(each) for each in sys.path], {n: f for n, f in files.items() if f}, recipe
    )


def check_other_runs(walk: Walk, request: Request) -> bool:
    """Raise for the nearest position at which another run differs. False if no other run could be made."""
    records, route = _route(walk)
    short_route = route[: _affordable(records, _POSITIONS_IN_OTHER_RUNS) - 1]

    def run(number: int) -> list[Snapshot]:
        return _run(request, short_route if number else route, hash_seed=number + 1)

    with ThreadPoolExecutor(min(RUNS, os.cpu_count() or 1)) as pool:
        runs = list(pool.map(run, range(RUNS)))
    for number, record in sorted(enumerate(records), key=lambda each: each[1].visit.depth):
        for theirs in (snapshots[number] for snapshots in runs if number < len(snapshots)):
            if found := difference(_without_states(record.snapshot), theirs, in_order=True):
                raise walk.blamed(_fault(record.snapshot, theirs, *found), record.visit)
    return any(runs)


def _fault(ours: Snapshot, theirs: Snapshot, subject: str, here: str, there: str) -> Fault:
    what = "The rules vary"
    if subject == "`moves`":
        what = "The order of the moves varies" if set(ours.steps) == set(theirs.steps) else "The labels vary"
    return Fault(
        f"{what} between runs: {subject} {here} in one run, and {there} in another. "
        "Sort whatever comes from a set, and use neither `hash`, `id` nor unseeded randomness."
    )


def _route(walk: Walk) -> tuple[list[FirstVisit], Route]:
    """The nearest positions, and then the deepest with those that lead to them."""
    first_visits = {record.visit: record for record in walk.records.values()}
    near = _affordable(list(first_visits.values()), _POSITIONS_IN_FIRST_RUN // 2)
    deep = sorted(first_visits, key=lambda visit: -visit.depth)[:_DEEP_LINES]
    numbers: dict[Visit, int] = {walk.root: 0}
    route: Route = []
    budget = Budget(_POSITIONS_IN_FIRST_RUN)
    for goal in (*islice(first_visits, near), *deep):
        missing, visit = [], goal
        while visit not in numbers and visit.parent:
            missing.append((visit.parent, visit))
            visit = visit.parent
        if len(numbers) + len(missing) > _POSITIONS_IN_FIRST_RUN:
            continue
        for parent, visit in takewhile(lambda _: budget, reversed(missing)):
            budget.spend(walk.records[visit.position].snapshot)
            route.append((numbers[parent], str(visit.label)))
            numbers[visit] = len(numbers)
    # Only a first visit has a snapshot of its own. Any other is asked now.
    return [
        first_visits.get(visit) or FirstVisit(visit, walk.examine(visit), None) for visit in numbers
    ], route


def _affordable(records: Sequence[FirstVisit], positions: int) -> int:
    """How many of the records a budget covers; at least one."""
    budget = Budget(positions)
    for count, record in enumerate(records, 1):
        budget.spend(record.snapshot)
        if not budget:
            return count
    return len(records)


def _without_states(snapshot: Snapshot) -> Snapshot:
    """The part of a snapshot that is plain data, and must be the same in every run."""
    nowhere = Position(None, None)
    steps = {label: step._replace(move=None, following=nowhere) for label, step in snapshot.steps.items()}
    return snapshot._replace(steps=steps, tier=None, representative=None)


def _run(request: Request, route: Route, hash_seed: int) -> list[Snapshot]:
    try:
        finished = subprocess.run(
            # -P keeps the working folder off the path until the engine is loaded.
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((tuple(request), route)),
            capture_output=True,
            env=os.environ | {"PYTHONHASHSEED": str(hash_seed), _INSIDE_A_RUN: "1"},
            timeout=_PATIENCE_SECONDS,
            check=True,
        )
        snapshots: list[Snapshot] = pickle.loads(finished.stdout)
    except (OSError, subprocess.SubprocessError, pickle.UnpicklingError, EOFError):
        return []
    return snapshots


class _FileFinder(NamedTuple):
    files: dict[str, str]

    def find_spec(self, name: str, _path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        if name in self.files:
            return spec_from_file_location(name, self.files[name])
        is_folder = any(each.startswith(f"{name}.") for each in self.files)
        return ModuleSpec(name, None, is_package=True) if is_folder else None


def _follow(rules: Rulebook, route: Route) -> Iterator[Snapshot]:
    snapshots = [ask(rules, rules.start())]
    yield snapshots[0]
    for earlier, label in route:
        if label not in snapshots[earlier].steps:
            return  # that snapshot differs already
        snapshots.append(ask(rules, snapshots[earlier].steps[label].following))
        yield snapshots[-1]


@freezing_if_need_be
def _snapshots(game: AnyGame, route: Route) -> list[Snapshot]:
    return list(map(_without_states, _follow(Rulebook(game), route)))


def _serve() -> None:
    # Whatever the game prints must not mix with the reply.
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as reply:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        (sys.path[:], files, recipe), route = pickle.load(sys.stdin.buffer)
        sys.meta_path.append(_FileFinder(files))
        pickle.dump(_snapshots(pickle.loads(recipe)(), route), reply)


if __name__ == "__main__":
    _serve()
