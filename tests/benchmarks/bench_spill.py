"""A billion positions, spilling to disk. It needs 12 GB of free disk, so it is run only by name."""

from harness import Row
from processes import solved


def rows():
    small = solved("connect-four", "--width 5 --height 5", repeats=2)
    large = solved("connect-four", "--width 5 --height 6 --memory 5GB")
    assert large.result == [1_044_334_437, 0, 30]
    yield Row("Connect Four 5x6", large.seconds)
    per_million = [1000 * run.seconds / (run.result[0] / 1e6) for run in (large, small)]
    yield Row(
        "Its time for each million positions", per_million[0], "5x5", per_million[1], at_most=2, unit="ms"
    )
    yield Row("Its peak memory", large.peak_bytes / 1e9, "`--memory`", 5, at_most=1.25, unit="GB")
