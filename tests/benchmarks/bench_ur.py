"""The Royal Game of Ur, as first written, against C that plays nothing else."""

import tempfile

from harness import GAMESOLVE, Row, timed_process
from processes import HERE, in_c, solved


def rows():
    with tempfile.TemporaryDirectory() as empty:
        command, env = (
            (GAMESOLVE, "solve", HERE.parent / "as_written/ur.py", "--pieces", 2),
            {"GAMESOLVE_CACHE": empty},
        )
        first, second = (timed_process(*command, env=env).seconds for _ in range(2))
    yield Row("2 pieces, with nothing cached", first, "A second run", second, at_most=3)
    for pieces, gigabytes in ((4, 1), (5, 3)):
        # The first run leaves its machine code for the second.
        run = solved(HERE.parent / "as_written/ur.py", f"--pieces {pieces}", repeats=2 if pieces == 4 else 1)
        baseline = in_c("ur.c", PIECES=pieces)
        assert abs((1 + run.result[1]) / 2 - baseline.result) < 1e-10
        yield Row(
            f"{pieces} pieces, {run.result[0]:,} states", run.seconds, "C", baseline.seconds, at_most=2.5
        )
        yield Row("Its peak memory", run.peak_bytes / 1e9, "The limit", gigabytes, at_most=1, unit="GB")
