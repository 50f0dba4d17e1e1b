"""A real scheduler and two worker processes on the loopback interface."""

import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import distributed
import pytest

from gamesolve import GameSolveWarning, InputError, RulesError, load, load_game, solve
from gamesolve.progress import watch_progress
from gamesolve.rules import shipping
from gamesolve.solvers.cluster import connection
from gamesolve.solvers.cluster.layer_workers import cluster_workers
from gamesolve.solvers.cluster.mapping import cluster_map
from gamesolve.solvers.layers import listing

GAME = """
from attrs import frozen
from gamesolve import LAST_MOVER_LOSES
from rules_next_door import largest_take

@frozen
class Heaps:
    size: int = 14
    trap: int = -1
    compiled = True

    def start(self): return (self.size, self.size, self.size, self.size)
    def moves(self, heaps):
        return (4 * take + at for at in range(4) for take in range(1, largest_take(heaps[at]) + 1))
    def outcome(self, heaps): return LAST_MOVER_LOSES if not any(heap > 1 for heap in heaps) else None
    def tier(self, heaps): return -sum(heaps) + 0 // (sum(heaps) - self.trap)

    def play(self, heaps, move):
        take, at = divmod(move, 4)
        a, b, c, d = heaps
        return (a - take * (at == 0), b - take * (at == 1), c - take * (at == 2), d - take * (at == 3))
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            distributed.LocalCluster(
                n_workers=0,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            )
        )
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard"]
        elsewhere = tmp_path_factory.mktemp("workers")
        workers = [subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL) for _ in range(2)]
        for worker in workers:
            stack.callback(worker.wait)
            stack.callback(worker.kill)
        scheduler.wait_for_workers(2, timeout=120)
        yield scheduler.scheduler_address, workers


@pytest.fixture
def game_file(cli):
    Path("game").mkdir()
    Path("game/heaps.py").write_text(GAME)
    Path("game/rules_next_door.py").write_text("def largest_take(heap):\n    return min(heap, 2)\n")
    return "game/heaps.py"


@pytest.fixture
def small_shards(monkeypatch):
    """A layer of one shard would never leave this process."""
    monkeypatch.setattr(listing, "_ROWS_PER_PIECE", 200)


@pytest.fixture
def bundles(monkeypatch):
    """The number of Dask tasks in each batch that is sent."""
    sent, original = [], distributed.Client.map

    def counted(client, function, first, *rest, **options):
        sent.append(len(first))
        return original(client, function, first, *rest, **options)

    monkeypatch.setattr(distributed.Client, "map", counted)
    return sent


def test_a_game_of_chance_has_the_same_figures_as_on_threads(cluster, bundles):
    game = load_game(Path(__file__).parents[2] / "as_written/ur.py", pieces=2)
    shared, alone = solve(game, cluster=cluster[0]), solve(game, memory=10**9)
    assert bundles
    assert shared.win_probability[0] == pytest.approx(0.5185729075, abs=1e-10)
    assert (shared.value, shared.states) == (alone.value, alone.states)


def test_quick_calls_share_a_task_and_slow_ones_do_not(cluster, bundles, tmp_path, monkeypatch):
    def add(job, number, seconds):
        time.sleep(seconds)
        return job["base"] + number

    with cluster_workers({"base": 100}, cluster[0], None, str(tmp_path)) as workers:
        for calls, seconds in ((6, 0), (25, 0), (1, 0), (0, 0), (2, 0.02)):
            assert list(workers.run(add, [(n, seconds) for n in range(calls)])) == [*range(100, 100 + calls)]
        monkeypatch.setattr(connection, "SECONDS_WORTH_A_DASK_TASK", 0.01)
        assert list(workers.run(add, [(n, 0) for n in range(8)])) == [*range(100, 108)]
    assert bundles == [6, workers.count, workers.count, 8]


def test_a_worker_that_dies_within_a_bundle_loses_no_result(tmp_path):
    def square(flag, number):
        if number == 301 and not flag.exists():
            flag.touch()
            os._exit(1)
        return number * number

    with cluster_workers(tmp_path / "died", "local", 2, str(tmp_path)) as workers:
        assert list(workers.run(square, [(n,) for n in range(500)])) == [n * n for n in range(500)]
        assert workers.cluster.count == 1


def test_a_sweep_of_a_file_game_equals_the_local_one(cli, cluster, game_file):
    line = f"sweep {game_file} --vary size=1..2"
    assert cli.json(f"{line} --cluster {cluster[0]}") == cli.json(line)


def test_a_fault_on_a_worker_is_blamed_on_the_rules(cluster, game_file, small_shards):
    with pytest.raises(RulesError, match=r"ZeroDivisionError.*heaps.py, line 16.*after the moves"):
        solve(load_game(game_file, trap=45), cluster=cluster[0])


def test_killing_a_worker_midway_changes_nothing(cluster, game_file, small_shards, bundles):
    (address, workers), game = cluster, load_game(game_file, size=5)
    expected = solve(game, compiled=True)

    def kill_one(stage, done, total):
        if stage == "Solving states" and done > total / 2 and workers[0].poll() is None:
            workers[0].kill()
            workers[0].wait()
            bundles.clear()

    with watch_progress(kill_one):
        found = solve(game, cluster=address, save="kept")
    assert workers[0].poll() == -9 and workers[1].poll() is None and bundles
    for solution in (found, load("kept", game)):
        assert solution.to_dict() == expected.to_dict()
        assert solution.after(4, 9, 10).to_dict() == expected.after(4, 9, 10).to_dict()


def test_a_local_cluster_on_a_game_of_many_shards(cli):
    line = "solve connect-four --width 4 --height 4"
    assert cli.json(f"{line} --cluster local --threads 2 --save kept") == cli.json(line)
    assert list(Path("kept").glob("*/12-3.keys"))


def test_a_game_without_tiers_is_solved_here_with_a_warning():
    with pytest.warns(GameSolveWarning, match="cluster was not used"):
        assert solve("add-up", cluster="local").plies == 11


def test_an_address_where_nothing_answers(cli, monkeypatch):
    monkeypatch.setattr("gamesolve.solvers.cluster.connection._CONNECT_SECONDS", 0.5)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        assert f"No Dask scheduler answers at {address}" in cli.error(
            f"solve connect-four --cluster {address}"
        )


SCRIPT = """
import enum, sys
import gamesolve

class Size(enum.Enum):
    SMALL, LARGE = 20, 21

class Say:
    def __init__(self, size=Size.SMALL): self.size = size
    def start(self): return 0
    def moves(self, total): return [step for step in (1, 2, 3) if total + step <= self.size.value]
    def play(self, total, step): return total + step

points = gamesolve.sweep(Say, {"size": list(Size)}, cluster=sys.argv[1]).points
print([(point.parameters["size"] is size, point.winner) for point, size in zip(points, Size)])
"""


def test_a_script_sends_its_own_classes(cluster, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    done = subprocess.run(
        [sys.executable, "script.py", cluster[0]], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "[(True, 1), (True, 0)]\n", done.stderr


def test_a_tasks_own_timeout_is_raised(cluster, monkeypatch):
    def slow_disk(_):
        raise TimeoutError("the task's own")

    waits = iter([None])
    monkeypatch.setattr(connection.Cluster, "await_workers", lambda *_: next(waits))
    with pytest.raises(TimeoutError, match="the task's own"):
        list(cluster_map(cluster[0], None, slow_disk, [1]))


def test_another_python_is_refused_before_any_code_is_sent(cluster, monkeypatch):
    monkeypatch.setattr(connection, "PYTHON", "3.2")
    for way in ("run", "run_on_scheduler", "map"):
        monkeypatch.delattr(distributed.Client, way)
    with pytest.raises(InputError, match=rf"runs Python {shipping.PYTHON}, but this is Python 3\.2"):
        list(cluster_map(cluster[0], None, abs, [1]))


def test_a_worker_that_joins_later_does_not_run_code_from_another_python(cluster, monkeypatch):
    monkeypatch.setattr(shipping, "PYTHON", "3.2")
    with pytest.raises(InputError, match=r"was sent a game from Python 3\.2"):
        list(cluster_map(cluster[0], None, abs, [1]))
