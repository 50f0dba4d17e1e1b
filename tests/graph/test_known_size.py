"""A game's own count is never above the size of its graph, and refuses at once what cannot fit."""

import pytest
from attrs import frozen
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import LimitError, RulesError, load_game
from gamesolve.games.nim import Nim
from gamesolve.graph.known_size import check_known_size
from gamesolve.rules.rulebook import Rulebook

STEPS = st.sets(st.integers(1, 7), min_size=1, max_size=3) | st.just("squares")
HEAPS = st.lists(st.integers(0, 7), min_size=1, max_size=3)
JUMPS = st.dictionaries(st.integers(1, 14), st.integers(0, 15)).map(
    lambda jumps: {start: end for start, end in jumps.items() if start != end}
)
GAMES = {
    "goofspiel": {"cards": st.integers(1, 3)},
    "nim": {"heaps": HEAPS},
    "octal": {"heaps": HEAPS, "code": st.from_regex(r"[04]\.[0-7]{1,3}", fullmatch=True)},
    "pig": {"goal": st.integers(1, 10), "sides": st.integers(1, 4)},
    "snakes-and-ladders": {"squares": st.just(15), "sides": st.integers(1, 4), "jumps": JUMPS},
    "penney-pick": {
        "length": st.integers(1, 3),
        "secret": st.booleans(),
        "bias": st.sampled_from([None, 1]),
    },
    "add-up": {
        "target": st.integers(0, 25),
        "steps": STEPS,
        "no_repeat": st.booleans(),
        "overshoot": st.sampled_from(["illegal", "wins"]),
        "supply": st.none() | st.integers(1, 3),
        "opening": st.none() | STEPS,
        "second_steps": st.none() | STEPS,
    },
}


def listed_size(rules, root):
    positions, met, moves = [root], {root}, 0
    for position in positions:
        stage = rules.stage(*position)
        moves += len(stage.moves)
        new = {rules.play(position, move) for move in stage.moves} - met
        met |= new
        positions += new
    return len({position.state for position in met}), moves


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=max(25, settings().max_examples // 4))
@given(st.data())
def test_a_bound_is_never_above_the_truth(name, data):
    game = load_game(name, **data.draw(st.fixed_dictionaries(GAMES[name])))
    places = data.draw(st.dictionaries(st.integers(0, game.players - 1), st.sampled_from([0, -1])))

    def always(place):
        return lambda _, moves: tuple(int(each == place % len(moves)) for each in range(len(moves)))

    rules = Rulebook(game, fixed_policies={seat: always(place) for seat, place in places.items()})
    root = rules.start()
    for choice in data.draw(st.lists(st.integers(0, 20), max_size=3)):
        if moves := rules.stage(*root).moves:
            root = rules.play(root, moves[choice % len(moves)])
    states, moves = game.size_at_least(root.state, frozenset(places))
    true_states, true_moves = listed_size(rules, root)
    assert states <= true_states and moves <= true_moves


def test_goofspiel_is_counted_exactly():
    rules = Rulebook(load_game("goofspiel"))
    assert rules.game.size_at_least(rules.game.start(), frozenset()) == listed_size(rules, rules.start())


def check(game, max_states=None):
    check_known_size(Rulebook(game), game.start(), max_states)


def test_the_limit_on_states_is_exact():
    check(Nim((3, 4)), 20)
    with pytest.raises(LimitError, match=r"at least 20 states.*--max-states"):
        check(Nim((3, 4)), 19)


def test_a_subclass_with_other_rules_does_not_inherit_the_count():
    @frozen
    class WholeHeaps(Nim):
        def moves(self, heaps):
            return [(heap, size) for heap, size in enumerate(heaps, 1) if size]

    with pytest.raises(LimitError, match="GB"):
        check(Nim((10**9, 10**9)))
    check(WholeHeaps((10**9, 10**9)))


def test_a_count_of_the_wrong_form_is_a_fault():
    class Bare(Nim):
        def size_at_least(self, heaps, fixed):
            return 7

    with pytest.raises(RulesError, match="size_at_least"):
        check(Bare())
