"""Small games must not pay for big ones."""

import sys

from harness import GAMESOLVE, Row, timed_process

LINES = [
    ("add-up --target 21 --steps 1-3", 3, ["1", "-1"]),
    ("add-up --target 99 --steps 1-10", 3, ["-1", "1"]),
    ("penney --patterns HTH,HHT", 5, ["-1/3", "1/3"]),
    ("matching-pennies", 5, ["0", "0"]),
]


def rows():
    for line, most, value in LINES:
        command = [GAMESOLVE, "solve", *line.split()]
        assert timed_process(*command, "--json").json()["value"] == value
        bare = timed_process(sys.executable, "-c", "import attrs, click", repeats=20)
        ours = timed_process(*command, repeats=20)
        yield Row(f"`solve {line}`", ours.seconds, "`import attrs, click`", bare.seconds, at_most=most)
