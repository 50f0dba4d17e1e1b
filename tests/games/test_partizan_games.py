"""Domineering, Hackenbush, Toads and Frogs, and add-up's outcome classes."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import GameValue, InputError, load, solve
from gamesolve.games.add_up import AddUp
from gamesolve.games.domineering import Domineering
from gamesolve.games.hackenbush import Hackenbush
from gamesolve.games.toads_and_frogs import ToadsAndFrogs

KNOWN = [
    (Domineering(2, 2), "+-1"),
    (Domineering(3, 3), "+-1"),
    (Domineering(2, 3), "{2|-1/2}"),
    (Domineering(2, 4), "Miny(2)"),
    (Domineering(2, 5), "1/2"),
    (Domineering(2, 7), "{3/2|-1/2}"),
    (Domineering(3, 4), "-3/2"),
    (Domineering(4, 4), "+-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}}"),
    (Domineering(4, 5), "1"),
    (ToadsAndFrogs("t.f"), "*"),
    (ToadsAndFrogs("tt.f"), "{1/2|0}"),
    (ToadsAndFrogs("T_TFF"), "^"),
    (ToadsAndFrogs("ttt..fff"), "+-1/8"),
    (Hackenbush("BR"), "1/2"),
    (Hackenbush("BRB"), "3/4"),
    (Hackenbush("RRBRB"), "-13/8"),
    (Hackenbush("BRBRRBBR"), "77/128"),
    (Hackenbush("GGG,GB"), "^*2"),
    # By the fusion principle, a green cycle is worth as many loops.
    (Hackenbush(edges="0-1:G, 1-2:G, 2-3:G, 3-1:G"), "*2"),
    (Hackenbush(edges=[("ground", "a", "blue"), ("a", "b", "red"), ("a", "b", "red")]), "1/4"),
]


@pytest.mark.parametrize("game, text", KNOWN, ids=[text for _, text in KNOWN])
def test_known_values(game, text):
    assert solve(game).details["canonical_form"] == text


@cache
def domineering(cells):
    pairs = ([{(r, c), (r + down, c + 1 - down)} for r, c in cells] for down in (1, 0))
    return GameValue.from_options(*([domineering(cells - p) for p in side if p <= cells] for side in pairs))


@settings(max_examples=25)
@given(st.sampled_from([(3, 4), (4, 3), (2, 6), (5, 2)]), st.sets(st.integers(1, 11), max_size=4))
def test_drawn_boards_agree_with_plain_rules(size, blocked):
    rows, columns = size
    board = [["#" if r * columns + c in blocked else "." for c in range(columns)] for r in range(rows)]
    cells = frozenset((r, c) for r, c in product(range(rows), range(columns)) if board[r][c] == ".")
    assert solve(Domineering(board="\n".join(map("".join, board)))).game_value == domineering(cells)


@cache
def hackenbush(edges):
    def after(cut):
        rest, reached = edges[:cut] + edges[cut + 1 :], {0}
        for _ in rest:
            reached |= {end for edge in rest if reached & {*edge[:2]} for end in edge[:2]}
        return hackenbush(tuple(edge for edge in rest if edge[0] in reached))

    return GameValue.from_options(*([after(n) for n, e in enumerate(edges) if e[2] != c] for c in "RB"))


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 4), st.sampled_from("BRG")), min_size=1, max_size=6)
)
def test_graphs_agree_with_plain_rules(drawn):
    ends, edges = [0], []
    for old, new, colour in drawn:
        edges.append((ends[old % len(ends)], new, colour))
        ends.append(new)
    assert solve(Hackenbush(edges=edges)).game_value == hackenbush(tuple(edges))


@pytest.mark.parametrize(
    "game",
    [Hackenbush(edges="0-1:B,1-2:R"), Domineering(board="..#/..."), ToadsAndFrogs("t.f,tt.f")],
    ids=str,
)
def test_a_save_holds_the_position(game, tmp_path):
    saved = solve(game, save=tmp_path)
    assert load(tmp_path).rules == game and load(tmp_path).game_value == saved.game_value


def test_a_long_stalk_is_an_exact_number():
    assert solve(Hackenbush("B" + "R" * 70)).game_value == Fraction(1, 2**70)


@pytest.mark.parametrize(
    "game, fields, cause",
    [
        (Domineering, {"board": "../..."}, "differ in length"),
        (Domineering, {"board": "##/##"}, "for a free cell"),
        (Domineering, {"board": "../..", "rows": 3}, "Leave out --rows"),
        (Domineering, {"rows": 0}, "no cells"),
        (Hackenbush, {"stalks": "BX"}, "not a stalk"),
        (Hackenbush, {"edges": "0-1"}, "not an edge"),
        (Hackenbush, {"edges": "0-1:B,2-3:R"}, "2-3 is not connected"),
        (ToadsAndFrogs, {"strip": "tt ff"}, "not a strip"),
    ],
)
def test_bad_positions_are_refused(game, fields, cause):
    with pytest.raises(InputError, match=cause):
        game(**fields)


@pytest.mark.parametrize(
    "first, second, more",
    [
        ("1,3", "2,3", {}),
        ("1,4", "1,2,6", {}),
        ("2,5", "1,6", {"misere": True}),
        ("1,3,4", "1,3,4", {}),
        ("2,3", "4", {"overshoot": "wins"}),
    ],
)
def test_add_up_s_outcome_classes_agree_with_induction_with_each_side_starting(first, second, more):
    details = solve(AddUp(10**18, first, second_steps=second, **more)).details
    classes, start, period = (details[f"outcome_{key}"] for key in ("classes", "preperiod", "period"))
    assert len(classes) == start + period
    assert details["outcome_class"] == classes[start + (10**18 - start) % period]
    for distance in range(start + 2 * period + 3):
        wins = tuple(
            solve(AddUp(distance, own, second_steps=other, **more), solver="induction").winner == 0
            for own, other in ((first, second), (second, first))
        )
        wanted = {(True, False): "L", (False, True): "R", (True, True): "N", (False, False): "P"}[wins]
        assert classes[distance if distance < start else start + (distance - start) % period] == wanted


def test_add_up_has_no_outcome_classes_where_more_than_the_distance_matters():
    assert solve(AddUp(second_steps="2,3", no_repeat=True)).details["outcome_classes"] is None
    assert solve(AddUp(second_steps="2,3", opening="1")).details["outcome_class"] is None
    assert solve(AddUp(30, "squares", second_steps="2,3")).details["outcome_period"] is None


def test_domineering_refuses_a_region_too_large_to_value(cli):
    assert "holds 49 squares" in cli.error("solve domineering --rows 8 --columns 8", code=3)
    assert "No win is forced" in cli.text("solve domineering --rows 8 --columns 8 --within 1")
    # As large a board, cut into 27 switches that are each +-1, and so cancel in pairs.
    strips = "/".join(["..#" * 9, "..#" * 9, "###" * 9] * 3)
    assert solve(Domineering(board=strips)).game_value == GameValue("+-1")
