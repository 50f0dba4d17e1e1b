"""Hidden information against OpenSpiel. Ours is timed from rules in Python, growing the tree included."""

import time
from fractions import Fraction

from harness import GAMESOLVE, Row, installed, timed, timed_process

from gamesolve import solve

_REGRET = 1e-4
_LIARS_DICE_ROUNDS = 1100
"""About how many rounds CFR+ needs on six-faced Liar's dice to reach that regret."""
_ROUNDS_TIMED = 20


def against_linear_program():
    import pyspiel
    from open_spiel.python.algorithms.sequence_form_lp import solve_zero_sum_game

    ours = timed(lambda: solve("leduc-poker"))
    theirs = timed(lambda: solve_zero_sum_game(pyspiel.load_game("leduc_poker")))
    assert ours.result.exact and abs(theirs.result[0] - ours.result.value[0]) < 1e-5
    return Row("Leduc poker, exact", ours.seconds, "OpenSpiel's LP, floats", theirs.seconds, at_most=2)


def against_cfr_plus():
    """Theirs stops at a mean regret of 1e-4, and its checks are not timed. Ours needs that of both seats."""
    import pyspiel

    ours = timed(lambda: solve("leduc-poker", exact=False, tolerance=_REGRET))
    assert max(ours.result.regret) <= _REGRET
    game = pyspiel.load_game("leduc_poker")
    solver, seconds = pyspiel.CFRPlusSolver(game), 0.0
    while not seconds or pyspiel.exploitability(game, solver.average_policy()) > _REGRET:
        seconds += _rounds(solver, 50)
    return Row(
        "Leduc poker, to a regret of 1e-4", ours.seconds, "OpenSpiel's CFR+, C++", seconds, at_least=30
    )


def liars_dice():
    ours = timed_process(GAMESOLVE, "solve", "liars-dice", "--faces", 6, "--json")
    assert Fraction(ours.json()["value"][0]) == Fraction(-7, 258) and ours.json()["regret"] == ["0", "0"]
    work = "Liar's dice, six faces, exact"
    if installed("pyspiel"):
        import pyspiel

        seconds = _rounds(pyspiel.CFRPlusSolver(pyspiel.load_game("liars_dice")), _ROUNDS_TIMED)
        baseline = f"OpenSpiel's CFR+ to 1e-4: {_LIARS_DICE_ROUNDS:,} rounds, from {_ROUNDS_TIMED} timed"
        yield Row(work, ours.seconds, baseline, seconds * _LIARS_DICE_ROUNDS / _ROUNDS_TIMED, at_least=10)
    yield Row(f"{work}: peak memory", ours.peak_bytes / 1e6, "1 GB", 1000, at_most=1, unit="MB")


def _rounds(solver, count):
    began = time.perf_counter()
    for _ in range(count):
        solver.evaluate_and_update_policy()
    return time.perf_counter() - began


def rows():
    # First, while this process is small: a child's peak memory starts from its parent's.
    yield from liars_dice()
    if installed("pyspiel"):
        if installed("cvxpy"):
            yield against_linear_program()
        yield against_cfr_plus()
