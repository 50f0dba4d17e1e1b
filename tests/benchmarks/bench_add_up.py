"""Far targets and long periods, against the plain game and against the obvious Python loops."""

from itertools import count
from math import isqrt, log

from harness import GAMESOLVE, Row, timed, timed_process

from gamesolve import solve
from gamesolve.games.add_up import AddUp
from gamesolve.games.octal.sequence import grundy_sequence

SQUARES_TARGET = 10_000_000
HEAPS_FOR_THE_PROOF = 2 * (105_351 + 149_459) + 2


def command(line, repeats):
    return timed_process(GAMESOLVE, "solve", *line.split(), "--json", repeats=repeats)


def subtract_a_square(target):
    squares = [root * root for root in range(1, isqrt(target) + 1)]
    wins = [False] * (target + 1)
    for distance in range(1, target + 1):
        for square in squares:
            if square > distance:
                break
            if not wins[distance - square]:
                wins[distance] = True
                break
    return wins


def octal_016(heaps):
    """Take 1 as a whole heap; or take 2, and leave one heap or two."""
    values = [0, 1, 0]
    for heap in range(3, heaps):
        rest = heap - 2
        options = {values[piece] ^ values[rest - piece] for piece in range(rest // 2 + 1)}
        values.append(next(value for value in count() if value not in options))
    return values


def extrapolated(loop, small, large, wanted, steepest):
    """The time at `wanted`, by the power law through two smaller sizes, and the larger one's result."""
    first, second = (timed(lambda size=size: loop(size)) for size in (small, large))
    # Noise must not make the loop grow faster than its count of steps can.
    power = min(log(second.seconds / first.seconds) / log(large / small), steepest)
    return second.seconds * (wanted / large) ** power, second.result


def rows():
    plain = command("add-up", 9)
    far = command("add-up --target 10^18 --steps 1,8,31,38,39", 9)
    assert far.json()["details"]["period"] == 11_757
    assert far.json()["winner"] == solve(AddUp(10**18 % 11_757, "1,8,31,38,39"), solver="induction").winner
    yield Row("add-up to 10^18 with 1,8,31,38,39", far.seconds, "add-up to 21", plain.seconds, at_most=2)

    wide = command("add-up --target 10^18 --steps 1-1000000", 5)
    assert wide.json()["best_moves"] == [str(10**18 % 1_000_001)]
    yield Row("add-up to 10^18 with 1-1000000", wide.seconds, "add-up to 21", plain.seconds)

    squares = command(f"add-up --steps squares --target {SQUARES_TARGET}", 3)
    seconds, wins = extrapolated(subtract_a_square, 50_000, 400_000, SQUARES_TARGET, 1.5)
    solution = solve(AddUp(SQUARES_TARGET, "squares"))
    assert squares.json()["winner"] == solution.winner
    for distance in [*range(0, len(wins), 97), *(each for each, won in enumerate(wins) if not won)]:
        assert (solution.at(SQUARES_TARGET - distance, 0).winner == 0) == wins[distance]
    baseline = "a Python loop, extrapolated from 50,000 and 400,000"
    yield Row("add-up to 10,000,000 with squares", squares.seconds, baseline, seconds, at_least=50)

    octal = command("octal --code 0.16", 3)
    assert (octal.json()["details"]["preperiod"], octal.json()["details"]["period"]) == (105_351, 149_459)
    seconds, values = extrapolated(octal_016, 2000, 8000, HEAPS_FOR_THE_PROOF, 2)
    assert list(grundy_sequence((0, 1, 6), len(values) - 1).values) == values
    baseline = "a Python loop, extrapolated from 2,000 and 8,000 heaps"
    yield Row("the proof of octal 0.16's period", octal.seconds, baseline, seconds, at_least=50)
