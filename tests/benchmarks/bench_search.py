"""The search for the winner against the same search in C, and against itself."""

from harness import Row
from processes import HERE, in_c, solved

SMALL, LARGE = "--width 6 --height 5", "--width 6 --height 6 --symmetry"


def rows():
    bits = solved("connect-four", f"{SMALL} --winner-only --threads 1", repeats=2)
    text = solved(HERE.parent / "as_written/connect_four.py", f"{SMALL} --winner-only --threads 1", repeats=2)
    whole = solved("connect-four", f"{SMALL} --solver search", repeats=2)
    assert bits.result == text.result == [None, 0, None] and whole.result == [None, 0, 30]
    work = "Connect Four 6x5 on a string, `--winner-only`"
    yield Row(work, text.seconds, "The bitboard", bits.seconds, at_most=5)
    yield Row("Connect Four 6x5 by `--solver search`", whole.seconds)

    baseline = in_c("connect_four_winner.c", WIDTH=6, HEIGHT=6, BITS=24)
    alone = solved("connect-four", f"{LARGE} --winner-only --threads 1")
    shared = solved("connect-four", f"{LARGE} --winner-only")
    assert baseline.result[1] == alone.result[1] == shared.result[1] == -1
    work = "Connect Four 6x6, `--symmetry --winner-only --threads 1`"
    yield Row(work, alone.seconds, "C", baseline.seconds, at_most=1.5)
    yield Row("The same on every core", shared.seconds, "One thread", alone.seconds)
