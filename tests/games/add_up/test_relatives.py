"""Counting down and steps that multiply, against a recursion written from the rules."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamesolve import InputError, UnsupportedError, load, solve
from gamesolve.games.add_up import AddUp
from gamesolve.rules.lines import as_said

added = st.sets(st.integers(1, 5), min_size=1, max_size=3).map(sorted)
factors = st.sets(st.sampled_from(["x2", "x3", "x5"]), max_size=2).map(sorted)
mixed = st.builds(list.__add__, added | st.just([]), factors).filter(bool)


@st.composite
def variants(draw):
    down = draw(st.booleans())
    sets = added if down else mixed
    options = {
        "count_down": down,
        "target": draw(st.integers(2, 24)),
        "steps": draw(sets),
        "misere": draw(st.booleans()),
        "overshoot": draw(st.sampled_from(["illegal", "wins", "loses"])),
        "no_repeat": draw(st.sampled_from([False, False, True])),
        "supply": draw(st.sampled_from([None, None, None, 1, 2, 6])),
        "opening": (draw(st.sampled_from([False, False, True])) and draw(sets)) or None,
        "second_steps": (draw(st.sampled_from([False, False, True])) and draw(sets)) or None,
    }
    only_multiplies = isinstance((options["opening"] or options["steps"])[0], str)
    return options | {"start_at": 0 if down else draw(st.integers(only_multiplies, 2))}


class Oracle:
    """A position is the number last said, the seat, the last step, and with a supply the steps played."""

    def __init__(self, options):
        vars(self).update(options)
        self.root = (self.target if self.count_down else self.start_at, 0, None, ())
        self.wins, self.games = cache(self.wins), cache(self.games)

    def distance(self, number):
        return number if self.count_down else self.target - number

    def moves(self, position):
        number, seat, last, played = position
        steps = self.second_steps if seat and self.second_steps else self.steps
        found = {}
        for step in (self.opening if last is None and self.opening else steps) * (self.distance(number) > 0):
            if isinstance(step, str):
                said = number * int(step[1:])
            else:
                said = number - step if self.count_down else number + step
            is_barred = (self.no_repeat and step == last) or played.count(step) == self.supply
            if not is_barred and said != number and (self.distance(said) >= 0 or self.overshoot != "illegal"):
                kept = tuple(sorted((*played, step), key=str)) if self.supply else ()
                found[step] = (said, 1 - seat, step, kept)
        return found

    def wins(self, position):
        if moves := self.moves(position):
            return not all(map(self.wins, moves.values()))
        return self.overshoot == "loses" if self.distance(position[0]) < 0 else self.misere

    def games(self, position):
        return sum(map(self.games, self.moves(position).values())) or 1

    def numbers(self):
        pending, seen = [self.root], set()
        while pending:
            if (position := pending.pop()) not in seen:
                seen.add(position)
                pending += self.moves(position).values()
        return {position[0] for position in seen}


@given(variants(), st.lists(st.integers(0, 9), max_size=5))
def test_against_a_recursion(options, choices):
    game, oracle = AddUp(**options), Oracle(options)
    root = solve(game)
    assert root.details["complete_games"] == oracle.games(oracle.root)
    assert bool(game.notes(root)) == (0 not in map(oracle.distance, oracle.numbers()))
    assert game.size_at_least(game.start(), frozenset())[0] <= root.states
    assert game.size_at_least(game.start(), frozenset([0]))[0] <= solve(game, fix={0: "greedy"}).states
    if game.decided_by_total and not game.supply:
        first = oracle.root[0]
        said = range(first - 1, -1, -1) if game.count_down else range(first + 1, game.target + 1)
        assert root.details["ladder"] == [number for number in said if not oracle.wins((number, 0, 0, ()))]
    solutions = [root]
    if game.multiplies or game.rationed:
        with pytest.raises(UnsupportedError):
            solve(game, solver="sieve")
    else:
        solutions.append(solve(game, solver="sieve"))
    for solution in solutions:
        position = oracle.root
        for choice in [*choices, 0]:
            moves = oracle.moves(position)
            assert [each.move for each in solution.moves] == list(moves)
            assert (solution.winner == position[1]) == oracle.wins(position)
            assert game.show(solution.state).splitlines()[0] == str(position[0])
            assert str(solution)
            if not moves:
                break
            step = list(moves)[choice % len(moves)]
            if [each[0] for each in moves.values()].count(moves[step][0]) == 1:
                assert game.read_move(solution.state, game.describe(solution.state, step)) == step
                assert moves[step][0] < 0 or game.read_move(solution.state, str(moves[step][0])) == step
            position, solution = moves[step], solution.after(step)


def test_thai_21_is_worded_as_taking(cli):
    text = cli.text("solve add-up --count-down")
    assert "take 1 and leave 20" in text
    assert "20, 16, 12, 8, 4, 0" in text
    assert not {"say", "says", "add", "total"} & set(text.split())
    assert solve(AddUp(count_down=True)).at(7, seat=0).best_moves == (3,)


@pytest.mark.parametrize("options", [{"count_down": True, "overshoot": "loses"}, {"steps": "+1,x2"}])
def test_compiled_or_saved_alike(options, tmp_path):
    game = AddUp(60, **options)
    assert (
        solve(game, compiled=True, save=tmp_path / "s").moves
        == solve(game).moves
        == load(tmp_path / "s").moves
    )


@pytest.mark.parametrize("typed", ["+1,x2,x3", "1, *2, *3", "+1 X2-3", "×2-×3,1", (1, "x3", "x2")])
def test_factors_as_typed(typed):
    assert str(AddUp(steps=typed).steps) == "1,x2,x3"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("--steps +1,x1", "2 or more"),
        ("--steps 1,2x", "write x2"),
        ("--steps x2,x3", "--start-at 1"),
        ("--steps 1,x2 --count-down", "cannot count down"),
        ("--count-down --start-at 21", "starts from --target"),
    ],
)
def test_bad_relatives(cli, line, reason):
    assert reason in cli.error(f"solve add-up {line}")


def test_a_game_as_it_was_said(cli):
    assert cli.json("solve add-up --said 3,5,8,9") == cli.json("solve add-up --after 3,2,3,1")
    assert solve(AddUp(), after=as_said("3,5,8,9")).history == ("3", "2", "3", "1")
    assert solve(AddUp(count_down=True), after=as_said("18, 16")).history == ("3", "2")
    assert solve(AddUp(steps="+1,x2"), after=as_said("1,2,4")).history == ("1", "1", "x2")
    with pytest.raises(InputError, match=r"'9' cannot be said at 3.*add 1 and say 4"):
        solve(AddUp(), after=as_said("3,9"))
    with pytest.raises(InputError, match="Give the step"):
        solve(AddUp(steps="1,2,x2", no_repeat=True, start_at=1), after=as_said("2"))
