import pytest
from attrs import frozen

from gamesolve import CHANCE, TIE, Game, LimitError, solve
from gamesolve.compiler.budget import Budget
from gamesolve.compiler.compilation import Compilation
from gamesolve.games.connect_four import ConnectFour
from gamesolve.graph import exploration
from gamesolve.graph.sampled_size import check_compiled_size, check_interpreted_size
from gamesolve.rules.rulebook import Rulebook


@frozen
class Digits(Game):
    """The states grow tenfold with each move until there are `most` a move, and play lasts 16 moves."""

    most: int
    players: int = 2

    def start(self):
        return 0, 0

    def moves(self, state):
        return list(range(10))

    def play(self, state, digit):
        return state[0] + 1, (10 * state[1] + digit) % self.most

    def outcome(self, state):
        return TIE if state[0] == 16 else None


@frozen
class WithDice(Digits):
    def turn(self, state):
        return CHANCE if state[0] == 3 else state[0] % 2


def check(game, limit, *, compiled):
    rules = Rulebook(game)
    if not compiled:
        return check_interpreted_size(rules, rules.start(), limit)
    compilation = Compilation(rules, rules.start(), Budget())
    return compilation.run(lambda expander: check_compiled_size(expander, rules.start(), limit))


@pytest.mark.parametrize("compiled", [False, True])
def test_only_a_game_without_chance_that_is_past_the_limit_is_refused(compiled):
    # Growth that stops dead: 111,111 states in the first five moves, and 100,000 in each of eleven more.
    check(Digits(10**5), 1_211_111, compiled=compiled)
    check(WithDice(10**12), 1_211_111, compiled=compiled)
    with pytest.raises(LimitError, match=r"far more than 1,211,111 states.*--winner-only.*playtest"):
        check(Digits(10**12), 1_211_111, compiled=compiled)


def test_connect_four_is_not_refused_at_its_published_size():
    """The count is Tromp's."""
    check(ConnectFour(5, 5), 69_763_700, compiled=True)


def test_the_command_names_the_ways_on(cli):
    error = cli.error("solve connect-four --width 7 --height 6 --max-states 10^8", code=3)
    assert "too large to list" in error
    assert "--winner-only" in error


def test_rules_in_python_are_sampled_too_and_three_players_are_not_sent_to_the_search(monkeypatch):
    monkeypatch.setattr(exploration, "_WORTH_A_WARNING", 1000)
    with pytest.raises(LimitError, match="playtest") as refusal:
        solve(Digits(10**12, players=3), compiled=False, max_states=10**6)
    assert "--winner-only" not in str(refusal.value)
