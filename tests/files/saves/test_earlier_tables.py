"""Saves of payoff files that an earlier release read in another way than they are read today.

Those releases wrote the archives. Never make them again: they stand for what users have saved.
"""

import json
import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from gamesolve import InputError, load, load_game

ARCHIVE = ZipFile(Path(__file__).with_name("payoff_files_1_1.zip"))
ANSWERS = json.loads(ARCHIVE.read("answers.json"))
OF_BOTH_VERSIONS = ZipFile(Path(__file__).with_name("misread_payoff_files.zip"))
TABLES = json.loads(OF_BOTH_VERSIONS.read("tables.json"))


@pytest.fixture(autouse=True)
def unpacked(cli, monkeypatch):
    monkeypatch.setenv("GAMESOLVE_CACHE", "cache")
    ARCHIVE.extractall()


@pytest.mark.parametrize("name", ANSWERS)
def test_it_opens_with_the_table_that_was_solved(name):
    solution = load(f"{name}.save", name)
    assert str(solution.value) == ANSWERS[name]["value"]
    assert list(map(list, solution.rules.table.labels)) == ANSWERS[name]["labels"]
    assert any("an earlier release took" in note for note in solution.notes)


@pytest.mark.parametrize("name", TABLES)
def test_it_opens_whatever_the_layout_until_a_payoff_is_edited(name):
    OF_BOTH_VERSIONS.extractall(
        members=[each for each in OF_BOTH_VERSIONS.namelist() if each.startswith(name)]
    )
    table = load(f"{name}.save", name).rules.table
    assert list(map(list, table.labels)) == TABLES[name]["labels"]
    assert [list(map(str, table.payoffs(cell))) for cell in range(table.cells)] == TABLES[name]["payoffs"]
    body, gap, source = Path(name).read_bytes().partition(b"\n\nSource")
    Path(name).write_bytes(re.sub(rb"\d(\D*)$", rb"77\1", body) + gap + source)
    with pytest.raises(InputError):
        load(f"{name}.save", name)


def test_its_cells_answer_to_their_old_labels(cli):
    assert cli.json("query units.csv.save --game units.csv --after", "Open, EUR (2)")["value"] == ["7", "-7"]
    assert "an earlier release took units.csv" in cli.text("query units.csv.save --game units.csv")
    assert load("units.csv.save", load_game("units.csv")).rules.table.labels[1] == ("EUR", "EUR (2)")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        *((name, "7", "8") for name in ANSWERS if not name.endswith(".xlsx")),
        ("units.csv", "Open", "Shut"),
        ("units.csv", "Tent,4,1\nOpen", "Open,4,1\nTent"),
        ("units.csv", "Tent", "Hall,0,3\nTent"),
        ("units.csv", "7\n", "7\nHall,0,3\n"),
        ("units.csv", "Tent,4,1\n", ""),
        ("units.csv", "4,1", "1,4"),
        ("index.csv", "0,5", "9,9,9\n0,5"),
        ("blocks.csv", "A\n", "Player 2\n"),
    ],
)
def test_a_file_that_was_edited_does_not_open_it(name, old, new):
    text = Path(name).read_text().replace(old, new)
    Path(name).write_text(text.replace("B\n", "Player 1\n") if "Player" in new else text)
    with pytest.raises(InputError):
        load(f"{name}.save", name)
