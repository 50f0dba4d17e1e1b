"""Trying to compile costs little where it cannot help, and never costs the answer."""

import signal
import subprocess
import sys
from random import Random

import pytest
from compiler.test_rules import Climb

from gamesolve import Game, GameSolveWarning, solve
from gamesolve.compiler import budget, machine_code
from gamesolve.compiler.language import conversions, statements


@pytest.fixture
def compiled_early(monkeypatch):
    monkeypatch.setattr("gamesolve.graph.exploration.STATES_WORTH_COMPILING", 3000)
    monkeypatch.setattr("gamesolve.graph.exploration.WORK_WORTH_COMPILING", 0)
    monkeypatch.setattr(Climb, "compiled", None)


class Roads(Game):
    """A table of 100,000 lists, of which play meets a tenth."""

    def __init__(self):
        dice = Random(0)
        self.ways = [[dice.randrange(10_000) for _ in range(town % 5)] for town in range(100_000)]

    def start(self):
        return 4

    def moves(self, town):
        return range(len(self.ways[town]))

    def play(self, town, way):
        return self.ways[town][way]


@pytest.mark.usefixtures("compiled_early")
def test_a_constant_that_would_cost_more_than_it_saves_is_not_laid_out(monkeypatch):
    monkeypatch.setattr(conversions, "_container", lambda *_: pytest.fail("the table was laid out"))
    solution, plain = solve(Roads()), solve(Roads(), compiled=False)
    assert (solution.compiled, solution.states, solution.value) == (False, plain.states, plain.value)
    assert plain.states > 3000


class Clock:
    """Stands for the processor's, so that no test hangs on the speed of the machine."""

    now = 0.0

    def process_time(self):
        return self.now


def test_an_attempt_that_is_cut_short_waits_until_python_has_earned_twice_its_time(monkeypatch):
    monkeypatch.setattr(budget, "time", clock := Clock())
    allowance = budget.Budget(head_start=5)
    with pytest.raises(budget.OverBudget), allowance.spending():
        clock.now = 4.9
        allowance.check()
        clock.now = 6
        allowance.check()
    clock.now += 12
    assert not allowance.allows_attempt
    clock.now += 1
    assert allowance.allows_attempt


@pytest.mark.usefixtures("compiled_early")
@pytest.mark.parametrize(("top", "options"), [(200, {}), (40, {"solver": "search"})])
def test_a_game_that_goes_on_long_enough_is_compiled_after_all(top, options, monkeypatch):
    monkeypatch.setattr(budget, "time", clock := Clock())
    monkeypatch.setattr("gamesolve.compiler.lazy_compiler._HEAD_START", -1)
    monkeypatch.setattr("gamesolve.solvers.search.prover.VISITS_WORTH_COMPILING", 100)
    assert not solve(Climb(top), **options).compiled
    waits = budget.Budget.allows_attempt.fget

    def time_passes_in_python(self):
        clock.now += not waits(self)
        return waits(self)

    monkeypatch.setattr(budget.Budget, "allows_attempt", property(time_passes_in_python))
    solution = solve(Climb(top), **options)
    assert (solution.compiled, solution.plies) == (True, top)


@pytest.mark.usefixtures("compiled_early")
def test_any_exception_in_the_compiler_means_python_and_a_warning(monkeypatch):
    monkeypatch.setattr(statements, "run", lambda *_: [][0])
    with pytest.warns(GameSolveWarning, match=r"compiler failed \(IndexError"):
        solution = solve(Climb(100))
    assert (solution.compiled, solution.plies) == (False, 100)


@pytest.mark.usefixtures("compiled_early")
def test_a_system_that_forbids_machine_code_means_python_and_a_warning(monkeypatch):
    monkeypatch.setattr(machine_code, "system_allows_machine_code", lambda: False)
    with pytest.warns(GameSolveWarning, match="does not let a program run code"):
        solution = solve(Climb(100))
    assert (solution.compiled, solution.plies) == (False, 100)


STUCK = """
import itertools, os, signal, sys, threading
from gamesolve import Game, solve
from gamesolve.compiler.expander import Expander

def recursion(n): return n if n < 2 else recursion(n - 1) ^ recursion(n - 2)
def loop(n): return sum(each % 3 for each in range(n**9))
def library(n): return sum(each[0] for each in itertools.permutations(range(n)))

class Stuck(Game):
    def start(self): return 0, 0, 0
    def moves(self, at): return [] if sum(at) == 70 or (at == (68, 0, 1) and {}(at[0])) else [0, 1, 2]
    def play(self, at, way): return tuple(n + (place == way) for place, n in enumerate(at))

def ctrl_c_soon(*arguments, count=Expander._count):
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    return count(*arguments)

Expander._count = ctrl_c_soon
signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background would ignore it
try:
    solve(Stuck(), compiled=True, threads=2)
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
@pytest.mark.parametrize("slow", ["recursion", "loop", "library"])
def test_ctrl_c_stops_rules_that_are_stuck_in_another_thread(slow, tmp_path):
    """Machine code must first give the state up. Ctrl-C is pressed once Python has it."""
    (script := tmp_path / "stuck.py").write_text(STUCK.format(slow))
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("stopped\n", "")
