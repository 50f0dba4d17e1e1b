"""A game whose states keep growing is refused early, with the way in which they grow."""

from dataclasses import dataclass, field
from fractions import Fraction

import pytest

from gamesolve import TIE, LimitError, solve
from gamesolve.rules.checks.sampling import sample_lines
from gamesolve.rules.checks.walk import Walk
from gamesolve.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Linked:
    parent: object


@dataclass(frozen=True)
class Logged:
    place: int
    log: tuple = field(compare=False)


class Growing:
    """It fails if the engine goes on for longer than a prompt refusal would take."""

    def __init__(self, first, grow, steps=(1, 2), is_over=lambda state: False):
        self.first, self.grow, self.steps, self.is_over = first, grow, steps, is_over
        self._plays = 0

    def start(self):
        return self.first

    def moves(self, state):
        return self.steps

    def play(self, state, step):
        self._plays += 1
        # pytest would rewrite an `assert`, and all of pytest would then count as part of the rules.
        if self._plays > 150_000:
            raise AssertionError
        return self.grow(state, step)

    def outcome(self, state):
        return TIE if self.is_over(state) else None


def square_or_add():
    return Growing(2, lambda n, step: n * n if step == 1 else n + 1, is_over=lambda n: n == 100)


@pytest.mark.parametrize(
    ("game", "how"),
    [
        (square_or_add(), "a number of"),
        (Growing(3, lambda n, _: n * n, [1]), "a number of"),
        (Growing(Fraction(1), lambda x, step: x / (1000 + step) + 1), "a number of"),
        (Growing("", lambda text, step: text + "HT"[step - 1]), "a text of"),
        (Growing((0, None), lambda state, _: (state[0] + 1, state), [1]), "values nested"),
        (Growing(Linked(None), lambda state, _: Linked(state), [1]), "values nested"),
        (Growing((), lambda past, step: past + (step,) * 5, (1, 2, 3), lambda past: 3 in past[-1:]), "items"),
    ],
)
def test_the_refusal_says_how_the_states_grow(game, how):
    with pytest.raises(LimitError, match=f"states keep growing.*{how}"):
        solve(game, compiled=False)


def test_a_check_is_not_led_on_for_ever():
    rules = Rulebook(Growing(3, lambda n, _: n * n, [1]))
    walk = Walk(rules, rules.start())
    assert not walk.breadth_first(18)
    sample_lines(walk, 18, seed=0)
    assert len(walk.records) == 16


def test_max_states_lifts_the_limit():
    game = Growing("", lambda text, _: text + "x" * 100, [1], lambda text: len(text) == 30_000)
    with pytest.raises(LimitError, match="raise --max-states"):
        solve(game, compiled=False)
    assert solve(game, max_states=40_000, compiled=False).plies == 300


@pytest.mark.parametrize(
    ("game", "states"),
    [
        (
            Growing((0, None), lambda state, _: (state[0] + 1, state), [1], lambda state: state[0] == 3000),
            3001,
        ),
        (Growing(Logged(0, ()), lambda s, _: Logged((s.place + 1) % 30, s.log + (0,) * 500), [1]), 30),
        (Growing((0, ""), lambda s, _: ((s[0] + 1) % 3000, "x" * 50_000), [1]), 3001),
    ],
    ids=["growth that ends", "a part that is not compared", "one jump"],
)
def test_what_does_not_keep_growing_is_solved(game, states):
    assert solve(game, compiled=False).states == states
