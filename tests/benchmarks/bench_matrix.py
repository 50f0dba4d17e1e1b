"""One-shot games against pygambit and Nashpy. Ours is timed from the array to the strategies."""

from fractions import Fraction

import numpy as np
from harness import Row, installed, timed

from gamesolve import solve
from gamesolve.games.matrix import Matrix


def random_payoffs(*shape, most=100):
    return np.random.default_rng(0).integers(-most, most + 1, shape)


def solved(*payoffs):
    solution = solve(Matrix(*payoffs))
    assert solution.exact and (solution.strategies or solution.equilibria)
    return solution


def against_lp_solve(size):
    import pygambit

    payoffs = random_payoffs(size, size)
    game = pygambit.Game.from_arrays(payoffs, -payoffs)
    ours = timed(lambda: solved(payoffs))
    theirs = timed(lambda: pygambit.nash.lp_solve(game, rational=True), repeats=1)
    assert theirs.result.equilibria[0].payoff(next(iter(game.players))) == ours.result.value[0]
    work = f"Zero-sum, {size}x{size}, exact"
    return Row(work, ours.seconds, "pygambit `lp_solve`, rational", theirs.seconds, at_least=1000)


def against_linear_program(size):
    import nashpy

    payoffs = random_payoffs(size, size)
    ours, theirs = timed(lambda: solved(payoffs)), timed(nashpy.Game(payoffs).linear_program)
    row, column = theirs.result
    assert abs(row @ payoffs @ column - ours.result.value[0]) < 1e-6
    work = f"Zero-sum, {size}x{size}, exact"
    return Row(work, ours.seconds, "Nashpy `linear_program`, floats", theirs.seconds, at_most=2)


def against_enummixed(size, most):
    import pygambit

    first, second = random_payoffs(2, size, size, most=most)
    game = pygambit.Game.from_arrays(first, second)
    ours = timed(lambda: solved(first, second))
    theirs = timed(lambda: pygambit.nash.enummixed_solve(game, rational=True))
    moves = [(seat, move) for seat, player in enumerate(game.players) for move in player.strategies]
    labels = [(seat, label) for seat, own in enumerate(ours.result.options) for label in own]
    assert {tuple(Fraction(each[move]) for _, move in moves) for each in theirs.result.equilibria} == {
        tuple(each.strategies[seat].get(label, 0) for seat, label in labels)
        for each in ours.result.equilibria
    }
    work = f"Every extreme equilibrium, {size}x{size}, payoffs from {-most} to {most}"
    return Row(work, ours.seconds, "pygambit `enummixed_solve`, rational", theirs.seconds, at_most=1)


def rows():
    if installed("pygambit"):
        yield against_lp_solve(100)
        yield against_enummixed(8, 100)
        yield against_enummixed(8, 1)
    if installed("nashpy"):
        yield against_linear_program(500)
    payoffs = random_payoffs(2000, 2000)
    yield Row("Zero-sum, 2000x2000, exact", timed(lambda: solved(payoffs), repeats=1).seconds)
