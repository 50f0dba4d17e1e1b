from itertools import count

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gamesolve import solve
from gamesolve.games.octal import Octal, rules
from gamesolve.games.octal.sequence import grundy_sequence

codes = st.tuples(st.sampled_from([0, 0, 4]), *[st.integers(0, 7)] * 3)


def naive_values(digits, length):
    values = [0]
    for heap in range(1, length):
        options = set()
        for taken, digit in enumerate(digits[: heap + 1]):
            rest = heap - taken
            if digit & 1 and not rest:
                options.add(0)
            if digit & 2 and rest:
                options.add(values[rest])
            if digit & 4:
                options.update(values[a] ^ values[rest - a] for a in range(1, rest // 2 + 1))
        values.append(next(value for value in count() if value not in options))
    return values


@settings(max_examples=max(60, settings().max_examples // 5))
@example((0, 1, 6))
@example((0, 1, 5, 6))
@example((0, 0, 0, 7))
@example((0, *[3] * 40))
@given(codes)
def test_values_and_periods_agree_with_the_definition(digits):
    sequence, expected = grundy_sequence(digits, 250), naive_values(digits, 400)
    covered = [heap for heap in range(400) if sequence.covers(heap)]
    assert len(covered) > 250
    assert [sequence[heap] for heap in covered] == expected[: len(covered)]
    if sequence.repeat:
        preperiod, period = sequence.repeat
        assert period == next(p for p in count(1) if expected[200:-p] == expected[200 + p :])
        assert not preperiod or expected[preperiod - 1] != expected[preperiod - 1 + period]


@settings(max_examples=max(50, settings().max_examples // 5))
@given(codes, st.lists(st.integers(0, 7), min_size=1, max_size=3))
def test_every_solver_agrees(digits, heaps):
    game = Octal("{}.{}{}{}".format(*digits), heaps)
    general, *others = (solve(game, solver=name) for name in ("induction", "guy-smith", "sprague-grundy"))
    for solution in others:
        assert (solution.winner, solution.grundy) == (general.winner, general.grundy)
        assert set(solution.best_moves) == set(general.best_moves)
        assert [move.value for move in solution.moves] == [move.value for move in general.moves]


@pytest.mark.parametrize(
    ("code", "preperiod", "period"),
    [("0.77", 71, 12), ("0.137", 52, 34), ("0.156", 3479, 349), ("0.16", 105_351, 149_459), ("0.0", 0, 1)],
)
def test_published_periods(cli, code, preperiod, period):
    details = cli.json("solve octal --code", code)["details"]
    assert (details["preperiod"], details["period"]) == (preperiod, period)


def test_kayles(cli):
    assert cli.json("solve octal")["details"]["sequence"][:16] == [
        0,
        1,
        2,
        3,
        1,
        4,
        3,
        2,
        1,
        4,
        2,
        6,
        4,
        1,
        2,
        7,
    ]


def test_a_pattern_is_not_a_proof(cli):
    first, second = grundy_sequence((0, 1, 6, 1), 600), grundy_sequence((0, 3, 6), 600)
    assert next(heap for heap in count(1) if first[heap] != second[heap]) == 519
    details = cli.json("solve octal --code 0.161 --search-to 600")["details"]
    assert (details["period"], details["preperiod"], details["searched_to"]) == (None, None, 600)


def test_a_period_needs_the_whole_window():
    assert grundy_sequence((0, 7, 7), 2 * (71 + 12) + 2 - 2).repeat is None
    assert grundy_sequence((0, 7, 7), 2 * (71 + 12) + 2 - 1).repeat == (71, 12)


@pytest.mark.parametrize("heaps", [(10**18,), (10**18, 10**17 + 5, 12), (30_000, 7)])
def test_huge_heaps(heaps):
    game, values = Octal("0.77", heaps), naive_values((0, 7, 7), 84)

    def nim_sum(state):
        total = 0
        for size in state:
            total ^= values[size if size < 72 else 72 + size % 12]
        return total

    solution = solve(game)
    assert solution.grundy == nim_sum(heaps) > 0
    assert solution.best_moves
    assert not any(nim_sum(game.play(game.start(), move)) for move in solution.best_moves)


def test_a_heap_past_the_search(cli, monkeypatch):
    monkeypatch.setattr(rules, "MOST_SPLITS_UNASKED", 10_000)
    assert cli.json("solve octal --code 0.6 --heaps 10001")["details"]["searched_to"] == 10_001
    assert "--search-to" in cli.error("solve octal --code 0.6 --heaps 10^9", code=3)


@pytest.mark.parametrize("typed", [".77", "0.770", " 0.77 ", "·77", 0.77])
def test_codes_as_typed(typed):
    assert Octal(typed).code == "0.77"


@pytest.mark.parametrize("typed", ["0.78", "77", "2.7", "", ".", "kayles"])
def test_bad_codes(cli, typed):
    assert "not an octal code" in cli.error("solve octal --code", typed)
