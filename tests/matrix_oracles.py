"""Naive ways to check one-shot games, which share no code with the solvers."""

from fractions import Fraction
from itertools import combinations

from hypothesis import strategies as st

SMALL = st.integers(-2, 2)
WIDE = st.builds(lambda digit, power: digit * Fraction(10) ** power, st.integers(-3, 3), st.integers(-30, 30))


def matrices(entries, most=4):
    def of_shape(shape):
        row = st.lists(entries, min_size=shape[1], max_size=shape[1])
        return st.lists(row, min_size=shape[0], max_size=shape[0])

    return st.tuples(st.integers(1, most), st.integers(1, most)).flatmap(of_shape)


def parsed(text):
    return [list(map(Fraction, row.split())) for row in text.split(";")]


def dot(first, second):
    return sum(Fraction(a) * b for a, b in zip(first, second, strict=True))


def assert_optimal(matrix, value, row, column):
    assert sum(row) == sum(column) == 1 and min(*row, *column) >= 0
    assert min(dot(own, row) for own in zip(*matrix, strict=True)) == value
    assert max(dot(own, column) for own in matrix) == value


def solve_square(augmented):
    """Gauss-Jordan elimination; None if there is no single solution."""
    rows = [list(map(Fraction, row)) for row in augmented]
    for column in range(len(rows)):
        pivot = next((place for place in range(column, len(rows)) if rows[place][column]), None)
        if pivot is None:
            return None
        rows[column], rows[pivot] = rows[pivot], rows[column]
        top = [entry / rows[column][column] for entry in rows[column]]
        rows = [[a - row[column] * b for a, b in zip(row, top, strict=True)] for row in rows]
        rows[column] = top
    return [row[-1] for row in rows]


def extreme_mixes(replies):
    """The vertices of the mixes with the best reply's payoff: every choice of tight inequalities is tried."""
    count = len(replies[0])
    bounds = [[*row, -1, 0] for row in replies]
    bounds += [[-(place == move) for place in range(count)] + [0, 0] for move in range(count)]
    points = (solve_square([*tight, [1] * count + [0, 1]]) for tight in combinations(bounds, count))
    return {tuple(each[:-1]) for each in points if each and all(dot(row[:-1], each) <= 0 for row in bounds)}


def is_best_reply(matrix, own, other):
    earned = [dot(row, other) for row in matrix]
    return dot(earned, own) == max(earned)


def naive_extreme_equilibria(first, second):
    by_column = list(zip(*second, strict=True))
    columns = extreme_mixes(first)
    return {
        (row, column)
        for row in extreme_mixes(by_column)
        for column in columns
        if is_best_reply(first, row, column) and is_best_reply(by_column, column, row)
    }


def dense(solution, strategies):
    return tuple(
        tuple(mix.get(label, 0) for label in labels)
        for mix, labels in zip(strategies, solution.options, strict=True)
    )
