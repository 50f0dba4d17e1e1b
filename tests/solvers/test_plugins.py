"""A solver is known by what it declares, and never by its name."""

import json
import subprocess
import sys
from importlib.metadata import EntryPoint

import pytest

from gamesolve import InputError, UnsupportedError, load, solve, sweep
from gamesolve.plugins import load_plugin, registered
from gamesolve.solvers import selection
from gamesolve.solvers.induction.solver import Induction
from gamesolve.toolkit import Scope

QUESTIONS = {
    "hidden": [
        ("kuhn-poker", {}),
        ("kuhn-poker", {"fix": {0: "best"}}),
        ("centipede", {"fix": {0: "random"}}),
    ],
    "induction": [("nim", {}), ("toads-and-frogs", {})],
    "markov": [("penney", {})],
    "minimax": [("battle-of-the-sexes", {})],
    "search": [("tic-tac-toe", {"after": "1,2"}), ("tic-tac-toe", {"within": 2})],
    "sprague-grundy": [("nim", {}), ("octal", {})],
    "stochastic": [("pig", {"goal": 4})],
    "sums": [("domineering", {}), ("hackenbush", {})],
}


def renamed(name):
    return type("Renamed", (load_plugin("solver", name),), {"name": "renamed"})()


def test_every_bundled_solver_is_asked_something():
    assert QUESTIONS.keys() == registered("solver").keys()


@pytest.mark.parametrize(
    ("name", "game", "options"), [(name, *each) for name, own in QUESTIONS.items() for each in own]
)
def test_a_solver_gives_the_same_under_another_name(name, game, options):
    own, other = (solve(game, solver=each, **options) for each in (name, renamed(name)))
    assert other.to_dict() == own.to_dict() | {"solver": "renamed"}
    assert str(other) == str(own).replace(f" by {name}", " by renamed")


@pytest.mark.parametrize(("name", "game"), [("hidden", "kuhn-poker"), ("sums", "domineering")])
def test_so_does_its_save(name, game, tmp_path):
    solution = solve(game, solver=renamed(name), save=tmp_path)
    loaded = load(tmp_path)
    assert (loaded.game_value, loaded.behaviour) == (solution.game_value, solution.behaviour) != (None, None)


def test_a_search_under_another_name_leaves_things_unsettled(tmp_path):
    assert "not settled" in str(sweep("add-up", {"target": [30]}, solver=renamed("search"), within=1))
    with pytest.raises(InputError, match="renamed solver lists no positions"):
        solve("nim", solver=renamed("search"), save=tmp_path)


class Eager(Induction):
    name, scope = "eager", Scope(eagerness=45)


class Undeclared:
    name = "undeclared"
    refusal, solve = Induction.refusal, Induction.solve


@pytest.fixture
def install(monkeypatch):
    def add(*targets):
        more = {each: (EntryPoint(each, f"{__name__}:{each}", "gamesolve.solvers"),) for each in targets}
        monkeypatch.setattr(selection, "registered", lambda kind: registered(kind) | more)

    return add


def test_an_installed_solver_is_chosen_unasked_if_it_is_the_most_eager(install):
    install("Eager", "Undeclared", "NoSuchClass")
    assert solve("nim").solver == "eager"
    assert solve("penney").solver == "markov"
    assert solve("kuhn-poker").solver == "hidden"
    assert solve("nim", within=1).solver == "search"


def test_one_that_declares_nothing_comes_last_and_sees_no_secrets(install):
    install("Undeclared")
    assert solve("nim").solver == "induction"
    assert selection.installed_solvers()[-1].name == "undeclared"
    with pytest.raises(UnsupportedError, match="would let the players see"):
        solve("kuhn-poker", solver=Undeclared())


def test_a_small_game_imports_only_the_declarations_of_other_solvers():
    script = (
        "import gamesolve, json, sys; str(gamesolve.solve('add-up')); print(json.dumps(list(sys.modules)))"
    )
    modules = json.loads(
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    )
    inside_folders = [each.split(".")[2:] for each in modules if each.startswith("gamesolve.solvers.")]
    assert {folder for folder, *rest in inside_folders if rest not in ([], ["solver"])} == {"induction"}
