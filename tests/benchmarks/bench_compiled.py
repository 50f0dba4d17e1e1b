"""Compiled rules against C, against a cached recursion, and against themselves."""

import tempfile

from harness import GAMESOLVE, Row, timed_process
from processes import HERE, PURSUIT, by_recursion, in_c, solved

SMALL, LARGE = "--width 5 --height 4", "--width 5 --height 5"


def rows():
    cold, recursion = (
        solved("connect-four", SMALL, cold=True),
        by_recursion("connect-four", "width=5 height=4"),
    )
    assert cold.result == recursion.result == [3_945_711, 0, 20]
    yield Row(
        "Connect Four 5x4, compiling included",
        cold.seconds,
        "`functools.cache`",
        recursion.seconds,
        at_least=4,
    )

    baseline, cold = (
        in_c("connect_four.c", repeats=3, WIDTH=5, HEIGHT=5, BITS=27),
        solved("connect-four", LARGE, cold=True),
    )
    ours, alone = solved("connect-four", LARGE, repeats=3), solved("connect-four", f"{LARGE} --threads 1")
    assert baseline.result == cold.result == ours.result == alone.result == [69_763_700, 0, 25]
    yield Row("Connect Four 5x5, compiling included", cold.seconds, "C", baseline.seconds, at_most=1)
    yield Row("Connect Four 5x5, code kept", ours.seconds, "C", baseline.seconds, at_most=0.5)
    yield Row("The same with `--threads 1`", alone.seconds, "C", baseline.seconds)
    peak = max(cold.peak_bytes, ours.peak_bytes) / ours.result[0]
    yield Row("Its peak memory for each position", peak, "The limit", 16, at_most=1, unit="bytes")

    text = solved(HERE.parent / "as_written/connect_four.py", LARGE, repeats=2)
    assert text.result == ours.result
    yield Row("The same on a string, with no `tier`", text.seconds, "The bitboard", ours.seconds, at_most=4)
    peak = text.peak_bytes / text.result[0]
    yield Row("Its peak memory for each position", peak, "The limit", 32, at_most=1, unit="bytes")

    with tempfile.TemporaryDirectory() as folder:
        saving = solved("connect-four", f"{LARGE} --save {folder}")
        query = timed_process(GAMESOLVE, "query", folder, "--after", "2,2,1", "--json", repeats=3)
        assert query.json()["states"] == ours.result[0]
    yield Row("The same with `--save`", saving.seconds, "Without", ours.seconds)
    yield Row("`query --after 2,2,1` on that save", query.seconds, "The limit", 1, at_most=1)
    cluster = solved("connect-four", f"{LARGE} --cluster local", repeats=3)
    assert cluster.result == ours.result
    yield Row("The same solve with `--cluster local`", cluster.seconds, "Threads", ours.seconds, at_most=2)

    board = "--width 14 --height 13"
    cold, ours = solved(PURSUIT, board, cold=True), solved(PURSUIT, board, repeats=3)
    plain = solved(PURSUIT, f"{board} --interpreted")
    assert cold.result == ours.result == plain.result and ours.result[0] >= 10_000_000
    work = f"Fox and hounds, {ours.result[0]:,} states"
    yield Row(f"{work}, code kept", ours.seconds, "`--interpreted`", plain.seconds, at_least=20)
    yield Row("The same, compiling included", cold.seconds, "`--interpreted`", plain.seconds, at_least=20)
