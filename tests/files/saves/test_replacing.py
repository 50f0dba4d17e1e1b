"""A save is lost only to another of the same question, or on request."""

from pathlib import Path

import pytest

from gamesolve import InputError, load, solve

GAME = """
class Take:
    def start(self): return 200
    def moves(self, heap): return [take for take in (1, 2) if take <= heap and heap != {stop}]
    def play(self, heap, take): return heap - take
"""


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("nim", "morra", "of nim, not of morra"),
        ("add-up", "add-up --target 22", "target = 21"),
        ("add-up", "add-up --after 1", "after = ()"),
        ("add-up", "add-up --float", "exact = None"),
        ("one.py", "two.py", "rules of Take have changed"),
        ("one.py", "nim", "of Take, not of nim"),
    ],
)
def test_another_question_needs_replace(cli, first, second, message):
    Path("one.py").write_text(GAME.format(stop=1))
    Path("two.py").write_text(GAME.format(stop=2))
    cli.text(f"solve {first} --save kept")
    saved = cli.json(f"solve {first} --save kept --threads 1")
    refusal = cli.error(f"solve {second} --save kept")
    assert message in refusal and "--replace" in refusal
    assert cli.json(f"query kept --game {first}") == saved
    assert cli.json(f"solve {second} --save kept --replace") == cli.json(
        f"query kept --game {second.split()[0]}"
    )


def test_a_damaged_save_needs_it_too_and_a_stranger_s_file_is_never_replaced(tmp_path):
    solve("nim", save=tmp_path)
    manifest = tmp_path / "gamesolve.json"
    manifest.write_text(manifest.read_text()[:-20])
    with pytest.raises(InputError, match="may be of another game"):
        solve("add-up", save=tmp_path)
    solve("add-up", save=tmp_path, replace=True)
    assert load(tmp_path).plies == 11
    manifest.write_text("{}")
    with pytest.raises(InputError, match="not written by gamesolve"):
        solve("add-up", save=tmp_path, replace=True)
