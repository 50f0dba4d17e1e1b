"""Plain Python rules against a cached recursion over the same methods."""

from harness import Row
from processes import by_recursion, solved

GAMES = [
    ("Connect Four 4x5", "connect-four", {"width": 4, "height": 5}),
    ("Add-up, one each of 1-20 to 200", "add-up", {"steps": "1-20", "supply": 1, "target": 200}),
]


def rows():
    for work, game, fields in GAMES:
        options = " ".join(f"--{name} {value}" for name, value in fields.items())
        ours = solved(game, f"{options} --interpreted", repeats=3)
        theirs = by_recursion(game, " ".join(f"{name}={value}" for name, value in fields.items()), repeats=3)
        assert ours.result == theirs.result
        yield Row(work, ours.seconds, "`functools.cache`", theirs.seconds, at_most=1)
        yield Row(
            "Its peak memory", ours.peak_bytes / 1e6, "", theirs.peak_bytes / 1e6, at_most=1.5, unit="MB"
        )
