"""The largest games that are solved from plain rules, against published results. It takes over an hour."""

from harness import GAMESOLVE, Row, timed_process
from processes import HERE

FOLDER = HERE.parent / "as_written"


def record(work, command, minutes, gigabytes):
    """Yields the rows, and gives the answer."""
    run = timed_process(GAMESOLVE, "solve", *command, "--json")
    yield Row(work, run.seconds / 60, "The limit", minutes, at_most=1, unit="minutes")
    yield Row("Its peak memory", run.peak_bytes / 1e9, "The limit", gigabytes, at_most=1, unit="GB")
    return run.json()


def rows():
    found = yield from record("Ur with 7 pieces", [FOLDER / "ur.py", "--pieces", 7], 30, 16)
    assert abs(float(found["win_probability"][0]) - 0.515404732509) < 1e-12  # Lamont and Olieslagers
    found = yield from record("Yahtzee", [FOLDER / "yahtzee_full.py"], 60, 4)
    assert abs(float(found["value"][0]) - 254.5896) < 1e-4  # Verhoeff
    board = ["connect-four", "--width", 7, "--height", 6, "--symmetry", "--winner-only"]
    found = yield from record("Connect Four 7x6, `--winner-only`", board, 10, 16)
    assert (found["winner"], found["best_moves"]) == (0, ["3"])  # Allen, and Allis
