"""The Royal Game of Ur, whose states are nearly all on one cycle: time and memory against its size."""

import tempfile

from harness import GAMESOLVE, Row, timed_process
from processes import HERE, solved


def rows():
    with tempfile.TemporaryDirectory() as empty:
        command, env = (
            (GAMESOLVE, "solve", HERE.parent / "as_written/ur.py", "--pieces", 2),
            {"GAMESOLVE_CACHE": empty},
        )
        first, second = (timed_process(*command, env=env).seconds for _ in range(2))
    yield Row("2 pieces, with nothing cached", first, "A second run", second, at_most=3)
    before = None
    for pieces in (2, 3, 4):
        run = solved(HERE.parent / "as_written/ur.py", f"--pieces {pieces}", repeats=1 if pieces == 4 else 2)
        states, each = run.result[0], 1e6 * run.seconds / run.result[0]
        yield Row(f"{pieces} pieces, {states:,} states", run.seconds)
        if before:
            yield Row("Its time for each state", each, "One piece fewer", before, at_most=2, unit="µs")
        before = each
    yield Row(
        "Its peak memory for each state", run.peak_bytes / states, "The limit", 300, at_most=1, unit="bytes"
    )
