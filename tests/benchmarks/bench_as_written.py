"""Games as people first write them, at a million states or more, against plain Python over the same rules.

A baseline that would take over `GAMESOLVE_PATIENCE` seconds is not run. In its place stands a lower bound:
the time that the rules alone take in Python on a random sample of the game's states, scaled to them all.
Where that bound is too low to show that the target is met, the baseline is run however long it takes.
"""

import os
import tempfile
import time
from fractions import Fraction
from random import Random
from statistics import geometric_mean
from sys import executable

from harness import GAMESOLVE, Row, timed_process
from processes import HERE, solved

from gamesolve import load_game
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, Rulebook
from gamesolve.solvers.protocol import Problem, Settings

FOLDER = HERE.parent / "as_written"
PATIENCE = float(os.environ.get("GAMESOLVE_PATIENCE", 12))
TARGET = 8
GAMES = {
    "cantstop": "sides=3 shortest=2",
    "chomp": "rows=10 cols=13",
    "domineering": "rows=5 cols=6",
    "dots": "rows=2 cols=4",
    "hanoi": "discs=10",
    "hex": "n=4",
    "hexapawn": "cols=8",
    "kalah": "seeds=3",
    "krk": "size=10",
    "othello": "cols=5",
    "risk": "attackers=1500 defenders=1500",
    "ur": "pieces=3",
    "yahtzee": "boxes=1,2,3,4,5,6,house,small,large,chance",
}
WITH_CYCLES = {"cantstop", "hanoi", "krk", "ur"}


def rules_alone(path, fields):
    """Python's time to call each method once for each state and move, and to hash the children."""
    rules = Rulebook(game := load_game(path, **fields))
    graph = Problem(rules, Line.from_start(rules), Settings(compiled=True)).merged_graph
    sample = [(graph.states[node], graph.movers[node]) for node in Random(0).sample(range(len(graph)), 5000)]
    began = time.perf_counter()
    for state, mover in sample:
        for method in filter(None, (rules.outcome, mover != FINISHED_NODE and rules.turn)):
            method(state)
        for move in game.moves(state) if mover != FINISHED_NODE else ():
            hash(game.play(state, move))
            for method in filter(None, (rules.reward, mover == CHANCE_NODE and rules.probability)):
                method(state, move)
    return (time.perf_counter() - began) * len(graph) / len(sample)


def lead(found):
    first, *others = map(Fraction, found["value"])
    return float(first - sum(others))


def rows():
    ratios, added = [], []
    for name, settings in GAMES.items():
        path, fields = FOLDER / f"{name}.py", dict(each.split("=") for each in settings.split())
        command = GAMESOLVE, "solve", path, *(f"--{each}" for each in settings.split()), "--json"
        first, ours = solved_afresh(command)
        found = ours.json()
        assert found["compiled"] and found["states"] >= 10**6, (name, found["states"])
        baseline, theirs = "The rules alone, sampled", rules_alone(path, fields)
        is_run = theirs <= max(PATIENCE, TARGET * ours.seconds)
        if is_run and name in WITH_CYCLES:
            baseline, run = "`--interpreted`", timed_process(*command, "--interpreted")
            theirs, value = run.seconds, lead(run.json())
        elif is_run:
            run = timed_process(executable, HERE / "general_recursion.py", path, *settings.split())
            baseline, theirs, value = "`functools.cache`", run.seconds, run.json()[1]
        assert baseline.startswith("The rules") or abs(value - lead(found)) < 1e-7, name
        ratios.append(theirs / ours.seconds)
        added.append(first.seconds - ours.seconds)
        yield Row(f"{name}, {found['states']:,} states", ours.seconds, baseline, theirs, at_least=TARGET)
    yield Row("The geometric mean of those ratios", 1, "", geometric_mean(ratios), at_least=15, unit="")
    yield Row("The most that a first run adds", max(added), "The limit", 4, at_most=1)
    yield from not_compiled()


def solved_afresh(command):
    """A run with no code kept, not even the engine's own, and then the quicker of two more."""
    with tempfile.TemporaryDirectory() as empty:
        env = {"GAMESOLVE_CACHE": empty}
        return timed_process(*command, env=env), timed_process(*command, env=env, repeats=2)


def not_compiled():
    options = "--rows 2 --cols 3 --goal 256"
    tried, plain = (solved(FOLDER / "g2048.py", f"{options} {more}") for more in ("", "--interpreted"))
    assert tried.result == plain.result
    work = f"g2048, which calls numpy and stays interpreted, {tried.result[0]:,} states"
    yield Row(work, tried.seconds, "`--interpreted`", plain.seconds, at_most=1.1)
