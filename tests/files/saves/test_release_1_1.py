"""What release 1.1 saved in Python 3.11 opens, with the answers that it gave.

The archive holds a save of each small bundled game, of payoff files, and of users' own games, which are in it
too. Never make it again: it stands for what users have saved.
"""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from gamesolve.files.saves import audit

ARCHIVE = ZipFile(Path(__file__).with_name("release_1_1.zip"))
QUERIES = json.loads(ARCHIVE.read("queries.json"))


@pytest.fixture
def unpack(cli, monkeypatch):
    monkeypatch.setenv("GAMESOLVE_CACHE", "cache")
    return lambda name: ARCHIVE.extractall(
        members=[each for each in ARCHIVE.namelist() if "/" not in each or each.startswith(f"{name}/")]
    )


@pytest.mark.parametrize("name", QUERIES)
def test_it_answers_as_it_did(cli, unpack, monkeypatch, name):
    unpack(name)
    if "--game" not in QUERIES[name][0]["arguments"] or name in ("Two", "Discounted", "GivingUp"):
        monkeypatch.setattr(audit, "solve_from", lambda *_: pytest.fail("solved again"))
    for query in QUERIES[name]:
        found = cli.json("query", *query["arguments"])
        found["moves"] = found["moves"] and [[each["move"], each["value"]] for each in found["moves"]]
        assert {key: found[key] for key in query["answer"]} == query["answer"]


@pytest.mark.parametrize(
    ("name", "game", "file", "old", "new"),
    [
        ("Reads", "mine.py:Reads", "forbidden.txt", "397", "398"),
        ("table-csv", "table.csv", "table.csv", "D,0,1", "D,0,2"),
        ("Union", "mine.py:Union", "mine.py", "int | float", "str | float"),
        ("No13", "mine.py:No13", "mine.py", "!= 13", "!= 17"),
    ],
)
def test_a_change_is_noticed(cli, unpack, name, game, file, old, new):
    unpack(name)
    Path(file).write_text(Path(file).read_text().replace(old, new))
    assert "have changed" in cli.error(f"query {name} --game {game}")


def test_a_save_says_which_meaning_it_has_and_is_not_lost_to_the_other(cli, unpack):
    unpack("Discounted")
    query, solve = "query Discounted --game mine.py:Discounted", "solve mine.py:Discounted --save Discounted"
    assert cli.json(query)["value"] == ["100/19"]
    assert all("on every move" in cli.text(query + after) for after in ("", " --after invest,rich"))
    assert "on every move" in cli.error(solve)
    assert cli.json(solve, "--replace")["value"] == cli.json(query)["value"] == ["135/13"]
    assert "on every move" not in cli.text(query)


@pytest.mark.parametrize(("name", "game"), [("add-up", "add-up"), ("Two", "mine.py:Two --size 5")])
def test_where_the_meanings_agree_nothing_is_said(cli, unpack, name, game):
    unpack(name)
    assert "earlier" not in cli.text(f"query {name} --game {game.split()[0]}")
    cli.text(f"solve {game} --save {name}")


def test_an_inherited_symmetry_that_was_sound_keeps_the_save_whole(cli, unpack, monkeypatch):
    unpack("symmetry")
    query = "query symmetry --game inherits.py:NoCentre --after 9"
    found = cli.json(query)
    assert found["best_moves"] == cli.json("solve inherits.py:NoCentre --after 9")["best_moves"]
    monkeypatch.setattr("gamesolve.results.solving.run_solver", lambda _: pytest.fail("solved again"))
    assert cli.json(query) == found and found["states"] == 286


def test_a_wrong_answer_from_an_inherited_shortcut_is_not_repeated(cli, unpack):
    unpack("shortcut")
    assert cli.json("query shortcut --game inherits.py:No13")["winner"] == 1


def test_a_file_that_needs_an_option_today_is_read_as_it_was(cli, unpack):
    unpack("table-csv")
    value = cli.json("query table-csv --game table.csv")["value"]
    Path("table.csv").write_bytes(b"# \x81\x8d\n" + Path("table.csv").read_bytes())
    assert "--encoding" in cli.error("solve table.csv")
    assert cli.json("query table-csv --game table.csv")["value"] == value
