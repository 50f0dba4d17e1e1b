"""The ladder of any game whose state is a whole number, against a recursion."""

from functools import cache

import pytest
from attrs import frozen
from hypothesis import given
from hypothesis import strategies as st

from gamesolve import LAST_MOVER_LOSES, load, solve
from gamesolve.games.add_up import AddUp


@frozen
class Stones:
    """Take one of some numbers of stones, or half of an even pile."""

    pile: int = 20
    takes: frozenset = frozenset({1, 3})
    misere: bool = False

    def start(self):
        return self.pile

    def moves(self, pile):
        return sorted({take for take in (*self.takes, pile // 2 * (pile % 2 == 0)) if 0 < take <= pile})

    def play(self, pile, take):
        return pile - take

    def outcome(self, pile):
        return LAST_MOVER_LOSES if self.misere and not self.moves(pile) else None


@given(st.builds(Stones, st.integers(5, 40), st.frozensets(st.integers(1, 5), min_size=1), st.booleans()))
def test_the_rungs_are_the_numbers_from_which_the_mover_loses(game):
    reached = set()

    @cache
    def wins(pile):
        following = [pile - take for take in game.moves(pile)]
        reached.update(following)
        return not all(list(map(wins, following))) if following else game.misere

    wins(game.pile)
    assert solve(game).details["ladder"] == [each for each in sorted(reached)[::-1] if not wins(each)]


def test_it_is_the_same_for_either_seat_and_from_a_save(tmp_path):
    whole = solve(Stones(), save=tmp_path / "s")
    assert load(tmp_path / "s", game=Stones()).explanation == whole.explanation != ()
    assert whole.after(1).details["ladder"] == solve(Stones(19)).details["ladder"]


@pytest.mark.parametrize("options", [{"no_repeat": True}, {"players": 3}, {"second_steps": "2,3"}])
def test_there_is_none_where_the_number_shown_does_not_decide(options):
    class Same(AddUp):
        def moves(self, state):
            return super().moves(state)

    assert "ladder" not in solve(Same(**options)).details
