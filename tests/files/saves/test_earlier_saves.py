"""What earlier releases saved of users' own games, in other Pythons, opens unless the rules have changed.

Never make the archive again: it stands for what users have saved. It holds the games too.
"""

from pathlib import Path
from zipfile import ZipFile

import pytest
from seeded_games import answers

from gamesolve import GameSolveWarning, InputError, RulesError, load, solve
from gamesolve.files.saves import audit

ARCHIVE = ZipFile(Path(__file__).with_name("own_games.zip"))
SAVES = sorted(name.removesuffix("/gamesolve.json") for name in ARCHIVE.namelist() if name.endswith(".json"))
GAMES = ARCHIVE.read("own_games.py").decode()
EDITED = GAMES.replace("LATE else 2", "LATE else 3")


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMESOLVE_CACHE", str(tmp_path / "cache"))

    def open_save(name, games):
        ARCHIVE.extractall(tmp_path, [each for each in ARCHIVE.namelist() if each.startswith(f"{name}/")])
        (tmp_path / "games.py").write_text(games)
        return load(tmp_path / name, f"{tmp_path}/games.py:{Path(name).name}")

    return open_save


@pytest.fixture
def no_solving(monkeypatch):
    return lambda: monkeypatch.setattr(audit, "solve_from", lambda *_: pytest.fail("solved again"))


@pytest.mark.parametrize("name", SAVES)
def test_it_opens_whole(opened, no_solving, name):
    if name.startswith("version-2") or name.endswith(("Plain", "3.11/Named", "3.11/CompiledTiers")):
        no_solving()
    saved = opened(name, f"# A new comment.\n{GAMES}")
    keys = ("value", "plies", "best_moves")
    assert answers(saved, keys) == answers(solve(saved.rules, after=saved.history, compiled=False), keys)


@pytest.mark.parametrize("name", SAVES)
def test_a_late_edit_is_noticed(opened, name):
    with pytest.raises(InputError, match=r"rules of \w+ have changed"):
        opened(name, EDITED)


def test_a_save_is_audited_only_once_for_the_same_rules(opened, no_solving):
    name = "version-1-python-3.11/ByName"
    first = opened(name, GAMES)
    with pytest.raises(InputError, match="they give other answers"):
        opened(name, EDITED)
    no_solving()
    assert opened(name, GAMES).to_dict() == first.to_dict()


def test_a_save_too_large_to_solve_again_is_sampled_and_says_so(opened, monkeypatch):
    monkeypatch.setattr(audit, "MOST_AUDITED_STATES", 10)
    monkeypatch.setattr(audit, "_PLAYS", 3)
    name = "version-1-python-3.11/ByName"
    with pytest.warns(GameSolveWarning, match="too large to check whole"):
        assert opened(name, GAMES).states == 42
    with pytest.raises(InputError, match="they give other answers"):
        opened(name, EDITED)


@pytest.mark.parametrize("claim", ["parts", "canonical"])
def test_a_false_claim_that_release_1_1_took_on_trust_is_named(tmp_path, claim):
    ZipFile(Path(__file__).with_name("wrong_claims_1_1.zip")).extractall(tmp_path)
    with pytest.raises(RulesError, match=f"`{claim}` gives"):
        load(tmp_path / f"wrong_{claim}", tmp_path / f"wrong_{claim}.py")


def test_values_that_release_1_1_got_wrong_in_floats_are_not_repeated(tmp_path):
    ZipFile(Path(__file__).with_name("wrong_totals_1_1.zip")).extractall(tmp_path)
    assert load(tmp_path / "coins", tmp_path / "coins.py").value == pytest.approx((4.5, 2.5))


def test_a_save_from_before_observe_had_a_meaning_says_how_to_open_it(tmp_path):
    ZipFile(Path(__file__).with_name("observe_version_1.zip")).extractall(tmp_path)
    game = tmp_path / "guess.py"
    with pytest.raises(InputError, match="solved with nothing hidden"):
        load(tmp_path / "guess", game)
    game.write_text(game.read_text().replace("def observe", "def _observe"))
    assert load(tmp_path / "guess", game).value == (1,)
