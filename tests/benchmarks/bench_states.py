"""States that can change against tuples, and small puzzles from cold against a plain search."""

from sys import executable

from harness import Row, timed_process
from processes import HERE, solved

FOLDER = HERE.parent / "as_written"


def plainly(method, name):
    run = timed_process(executable, HERE / "plain_searches.py", method, FOLDER / name, repeats=2)
    return run.seconds, run.json()


def rows():
    for name, options in (("Breakthrough", "--width 3 --height 6"), ("Sim", "--dots 6")):
        ours = solved(FOLDER / f"{name.lower()}.py", options, repeats=3)
        theirs = solved(f"{HERE / 'on_tuples.py'}:{name}", options, repeats=3)
        assert ours.result == theirs.result
        work = f"{name} as first written, {ours.result[0]:,} states"
        yield Row(work, ours.seconds, "The same on tuples", theirs.seconds, at_most=2)

    ours, (seconds, states) = solved(FOLDER / "quixo.py", repeats=2), plainly("on_bytes", "quixo.py")
    assert ours.result[0] == states
    yield Row("Quixo on a numpy array", ours.seconds, "A cached recursion on its bytes", seconds, at_most=2)

    ours, (seconds, moves) = solved(FOLDER / "klotski.py", cold=True), plainly("breadth_first", "klotski.py")
    assert ours.result[2] == moves
    yield Row("Klotski, from cold", ours.seconds, "A breadth-first search", seconds, at_most=1.5)

    ours, (seconds, cost) = solved(FOLDER / "amphipods.py", cold=True), plainly("dijkstra", "amphipods.py")
    assert ours.result[1] == cost
    yield Row("Amphipods, from cold", ours.seconds, "Dijkstra's method", seconds, at_most=1.5)
