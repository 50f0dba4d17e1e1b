"""Time and memory against the number of states. The limits are scaled from those for ten times the states."""

from harness import Row
from processes import PURSUIT, solved

PAIRS = [
    ("Interpreted", PURSUIT, "--width 7 --height 6 --interpreted", "--width 10 --height 9 --interpreted"),
    ("Compiled graph", PURSUIT, "--width 12 --height 7", "--width 14 --height 13"),
    ("Compiled layers", "connect-four", "--width 5 --height 4", "--width 5 --height 5"),
]


def rows():
    for work, game, fewer, more in PAIRS:
        small, large = solved(game, fewer, repeats=2), solved(game, more, repeats=2)
        growth = large.result[0] / small.result[0]
        baseline = f"{small.result[0]:,} states"
        yield Row(
            f"{work}, {growth:.1f} times the states",
            large.seconds,
            baseline,
            small.seconds,
            round(1.3 * growth, 1),
        )
        megabytes = large.peak_bytes / 1e6, small.peak_bytes / 1e6
        yield Row("Its peak memory", megabytes[0], "", megabytes[1], round(1.1 * growth, 1), unit="MB")
