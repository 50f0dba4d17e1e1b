import pytest
from compiler import changing_games as games

from gamesolve import GameSolveWarning, load, solve


def everything(solution):
    rows = solution.positions()
    return solution.states, sorted((str(each.value), len(each.best_moves or ())) for each in rows)


@pytest.mark.parametrize(
    "kind", [games.Rows, games.Record, games.Objects, games.Collections, games.FrozenOutside]
)
def test_machine_code_agrees_with_python(kind):
    compiled, plain = solve(kind(), compiled=True), solve(kind(), compiled=False)
    assert compiled.compiled
    assert everything(compiled) == everything(plain)
    for row in plain.positions():
        assert compiled.at(*row.position).value == row.value


def test_layers_are_saved_and_read_without_machine_code(tmp_path):
    solve(games.FrozenOutside(), compiled=True, memory=10**9, save=tmp_path)
    plain, loaded = solve(games.FrozenOutside(), compiled=False), load(tmp_path, games.FrozenOutside())
    assert loaded.after(1, 0).best_labels == plain.after(1, 0).best_labels


@pytest.mark.parametrize(
    "kind, cause, plies",
    [(games.SharesLate, "in two places", 44), (games.MovesItsPieces, "part of the state", 6)],
)
def test_shared_objects_stay_in_python(kind, cause, plies):
    with pytest.warns(GameSolveWarning, match=cause):
        assert solve(kind(), compiled=True).plies == plies
