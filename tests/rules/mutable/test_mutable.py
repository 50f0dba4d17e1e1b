import random
import re
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import pytest
import state_forms
from state_forms import FORMS, Heaps, KeyedHeaps, OnTuples, Plain

from gamesolve import CHANCE, SIMULTANEOUS, Game, Partizan, RulesError, load, solve
from gamesolve.rules.rulebook import Rulebook
from gamesolve.testing import check_game


def game(base=Game, **members):
    methods = {name: staticmethod(each) if callable(each) else each for name, each in members.items()}
    return type("Made", (base,), {"__module__": __name__, **methods})()


def figures(solution):
    return solution.value, solution.plies, solution.best_labels, solution.states, solution.line


@pytest.mark.parametrize("form", FORMS)
def test_every_kind_of_state_gives_the_answer_of_tuples(form, tmp_path):
    plain, heaps = solve(OnTuples()), Heaps(form)
    solution = solve(heaps)
    assert figures(solution) == figures(plain)
    assert heaps.sizes(solution.after([1, 0]).state) == [1, 0, 2]
    assert solution.best_moves == tuple(map(list, plain.best_moves))
    assert solution.after(solution.moves[1]).value == plain.after(plain.moves[1]).value
    assert figures(solution.at(FORMS[form]([1, 1, 0]), 1)) == figures(plain.at((1, 1, 0), 1))
    assert solve(heaps, solver="search").value == plain.value
    solve(heaps, save=tmp_path)
    assert figures(load(tmp_path, heaps).after("b1", "c0")) == figures(plain.after("b1", "c0"))


@pytest.mark.parametrize(
    "command",
    [
        "solve {} --count --line --boards",
        "solve {} --fix 1=random",
        "positions {}",
        "draw {} -o out.dot",
        "draw {} --view tree -o out.dot",
        "draw {} --view strategy -o out.dot",
        "draw {} -o out.html",
        "playtest {} --plays 20",
        "play {}",
    ],
)
def test_every_view_is_that_of_tuples(cli, tmp_path, command):
    def seen(name, *more):
        text = cli.text(
            command.format(f"{state_forms.__file__}:{name}"), *more, input="b0\nc0\nb0\nc0\nquit\n"
        )
        if command.endswith(".dot"):
            text = (tmp_path / "out.dot").read_text()
        # The heading names the game and its fields.
        return [
            re.sub(r"\(.*seconds\)", "", line)
            for line in text.splitlines()
            if not re.search(f"{name}|out.html", line)
        ]

    assert seen("Heaps", "--form", "Plain") == seen("KeyedHeaps", "--form", "numpy") == seen("OnTuples")


def test_check_passes_rules_that_change_their_copy(monkeypatch):
    monkeypatch.setattr("gamesolve.testing.other_runs.RUNS", 1)
    assert check_game(Heaps("Table")).states == 18


def test_a_policy_gets_a_copy_and_may_give_a_list():
    def first_heap(board):
        board.heaps.append(None)
        return [next(heap for heap in range(3) if board.heaps[heap]), 0]

    expected = solve(OnTuples(), fix={0: lambda sizes: (next(h for h in range(3) if sizes[h]), 0)})
    assert figures(solve(Heaps("Plain"), fix={0: first_heap})) == figures(expected)


def test_a_policy_may_give_a_move_that_is_a_dict():
    rules = game(
        start=lambda: 4,
        moves=lambda n: [{"take": k} for k in (1, 2) if k <= n],
        play=lambda n, m: n - m["take"],
    )
    assert solve(rules).best_moves == ({"take": 1},)
    assert solve(rules, fix={0: lambda n: {"take": min(n, 2)}}).winner == 1


def test_the_caller_cannot_change_a_solution():
    for heaps in (Heaps(), KeyedHeaps()):
        solution = solve(heaps)
        solution.state.clear()
        assert solution.state == [1, 2, 2]


def test_a_state_is_printed_as_its_author_made_it():
    rules = Rulebook(game(start=lambda: (Plain({"b": [1], "a": {2, 1}}), 3), moves=list, play=max))
    assert rules.show(rules.start().state) == "(Plain(heaps={'b': [1], 'a': {1, 2}}), 3)"


def test_a_list_may_turn_up_late():
    def play(n, step):
        total = (n[0] if isinstance(n, list) else n) + step
        return [total] if total > 100 else total

    solution = solve(
        game(start=lambda: 0, moves=lambda n: [] if n == [104] else [1] if n == [103] else [1, 2], play=play)
    )
    assert (solution.winner, solution.states) == (0, 105)


def test_a_move_may_be_a_part_of_the_state():
    def play(hand, card):
        hand.remove(card)
        return hand

    for more in ({}, {"key": len}):
        cards = game(start=lambda: [Plain(n) for n in range(3)], moves=list, play=play, **more)
        solution = solve(cards)
        assert (solution.plies, solution.states) == (3, 4 if more else 8)
        assert [card.heaps for card in solution.after(solution.moves[1]).state] == [0, 2]


def test_an_instance_that_is_held_twice_stays_one():
    def start():
        first, second = Plain(0), Plain(0)
        return {"players": [first, second], "mover": first}

    def play(state, step):
        state["mover"].heaps += step
        state["mover"] = state["players"][state["mover"] is state["players"][0]]
        return state

    def outcome(state):
        scores = [each.heaps for each in state["players"]]
        return None if max(scores) < 4 else (1, -1) if scores[0] >= 4 else (-1, 1)

    solution = solve(game(start=start, moves=lambda _: [0, 2], play=play, outcome=outcome))
    assert (solution.winner, solution.plies) == (0, 3)


def test_a_constant_of_the_game_stays_itself():
    red, blue = Plain("red"), Plain("blue")
    rules = game(start=lambda: [red], moves=lambda s: [1] * (s[-1] is red), play=lambda s, _: [*s, blue])
    assert solve(rules).plies == 1


def test_a_first_state_that_the_game_keeps_is_not_changed():
    board = Plain([2])

    def play(state, _):
        state.heaps[0] -= 1
        return state

    for more in ({}, {"key": lambda state: state.heaps[0]}):
        rules = game(start=lambda: board, moves=lambda state: [1] * bool(state.heaps[0]), play=play, **more)
        assert (solve(rules).plies, board.heaps) == (2, [2])


def test_states_that_cannot_change_have_no_seam():
    @dataclass(unsafe_hash=True)
    class Total:
        total: int

    rules = game(start=lambda: Total(0), moves=lambda _: [1], play=lambda s, m: Total(s.total + m))
    assert Rulebook(rules).seam is Rulebook(OnTuples()).seam is None


def fills(empty, add, **members):
    return game(
        start=lambda: deepcopy(empty),
        moves=lambda s: [n for n in (0, 8, 16) if n not in s],
        play=add,
        **members,
    )


def first_wins(state):
    return None if len(state) < 3 else (1, -1) if next(iter(state)) else (-1, 1)


def shares_its_rows(rows, move):
    if not any(map(any, rows)) and len(rows) < 2:
        return [rows[0], rows[0] if move else [0]]
    rows[0][0] = 1
    return rows


FAULTS = {
    "order of a dict": (fills({}, lambda s, n: s | {n: 1}, outcome=first_wins), "order of a set or a dict"),
    "order of a set": (fills(set(), lambda s, n: s | {n}, outcome=first_wins), "order of a set or a dict"),
    "key": (
        fills([], lambda s, n: [*s, n], outcome=first_wins, key=frozenset),
        "same `key`, yet have different",
    ),
    "changed with key": (
        fills([0], lambda s, n: s, key=len, outcome=lambda s: s.append(1)),
        "only `play` gets",
    ),
    "no return": (fills([], list.append), "returns None"),
    "generator": (
        fills([], lambda s, n: {"board": Plain([iter(s)])}),
        r"`\['board'\]\.heaps\[0\]`.*`key\(state\)`",
    ),
    "dice inside": (
        game(start=lambda: Plain(random.Random(1)), moves=list, play=max),
        "`heaps`.* a Random.*`key",
    ),
    "shared rows": (
        game(start=lambda: [[0]], moves=lambda s: [0, 1] * (not s[-1][0]), play=shares_its_rows),
        "in two places",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named(name):
    rules, message = FAULTS[name]
    with pytest.raises(RulesError, match=message):
        solve(rules)


def test_a_record_may_be_read_in_order():
    rules = game(
        start=lambda: {"ann": 0, "bob": 0},
        moves=lambda _: [1, 2],
        play=lambda s, n: s | {"ann": n},
        outcome=lambda s: tuple(s.values()) if s["ann"] else None,
    )
    assert solve(rules).value == (2, 0)


def test_a_helper_called_key_is_no_hook():
    class Sorts(OnTuples):
        def key(self, size):
            return -size

        def canonical(self, state):
            return tuple(sorted(state, key=self.key))

    assert solve(Sorts()).states == 9


def test_parts_and_symmetry():
    def play(heaps, move):
        heaps[move[0]] = move[1]
        return heaps

    rules = {"start": lambda: [3, 4, 5], "moves": OnTuples().moves, "play": play}
    assert solve(game(**rules, parts=lambda s: [[n] for n in s])).best_moves == ((0, 1),)
    assert solve(game(**rules, canonical=lambda s: s.sort() or s)).best_moves == ((0, 1),)
    sides = game(
        Partizan,
        start=lambda: [3, 1],
        moves_for=lambda s, seat: [(seat, s[seat] - 1)] * bool(s[seat]),
        play=play,
    )
    assert solve(sides).game_value == 2


def test_hidden_cards_and_joint_moves():
    def play(state, move):
        state.append(move)
        return state

    def outcome(state):
        return None if len(state) < 2 else (1, -1) if state[1][0] == state[1][1] == [state[0]] else (0, 0)

    rules = game(
        start=list,
        turn=lambda s: SIMULTANEOUS if s else CHANCE,
        moves=lambda s: product([[0], [1]], repeat=2) if s else [0, 1],
        play=play,
        outcome=outcome,
        observe=lambda s, seat: s[: 1 - seat],
    )
    assert solve(rules).value[0] == Fraction(1, 2)


def test_like_pieces_make_different_moves():
    def play(piles, pile):
        pile.pop()
        return piles

    rules = {"start": lambda: [[1], [1]], "moves": list, "play": play}
    rules["outcome"] = lambda piles: None if all(piles) else (len(piles[0]), len(piles[1]))
    assert [(each.label, each.value) for each in solve(game(**rules)).moves] == [
        ("[1]", (0, 1)),
        ("[1] #2", (1, 0)),
    ]
    assert solve(game(**rules, turn=lambda _: CHANCE)).value == (Fraction(1, 2),) * 2


def test_a_view_of_an_array_stays_one():
    def play(heaps, row):
        row[0] -= 1
        return heaps

    def start():
        return FORMS["numpy"]([[3, 0], [4, 9]])

    rows = game(start=start, moves=lambda heaps: [row for row in heaps if row[0]], play=play)
    assert solve(rows).plies == 7

    def with_top(order):
        return game(
            start=lambda: (
                {"all": (heaps := start()), "top": heaps[0]} if order else [(heaps := start())[0], heaps]
            ),
            moves=lambda state: [0] * bool(state["all"][0, 0]),
            play=lambda state, _: play(state, state["top"]),
        )

    assert solve(with_top(True)).plies == 3
    with pytest.raises(RulesError, match="shares its memory"):
        solve(with_top(False))


def test_an_order_that_seldom_matters_is_found_before_a_large_solve():
    rules = game(
        start=dict,
        moves=lambda marks: [n for n in range(8) if n not in marks],
        play=lambda marks, n: marks | {n: len(marks) % 2},
        outcome=lambda marks: None if len(marks) < 8 else (1, -1) if next(iter(marks)) == 5 else (-1, 1),
    )
    with pytest.raises(RulesError, match="order of a set or a dict"):
        solve(rules, max_states=100)
