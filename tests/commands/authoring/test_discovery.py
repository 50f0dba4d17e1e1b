import json
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import pytest

from gamesolve import load_game, solve
from gamesolve.rules.source import definition_of

RACE = '''
class Race:
    """Count to a target."""
    def start(self): return 0
    def moves(self, total): return [1] if total < TARGET else []
    def play(self, total, step): return total + step
'''
SOUND = "TARGET = 3\n" + RACE


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


@pytest.mark.parametrize(
    ("source", "target", "problem"),
    [
        ("raise RuntimeError('boom')", "bad:Race", "RuntimeError: boom (in <module>"),
        ("import sys; sys.exit(1)", "bad:Race", "SystemExit"),
        ("def (", "bad:Race", "SyntaxError"),
        ("print('hello')", "bad:Race", "has no attribute 'Race'"),
        ("", "missing:Race", "No module named 'missing'"),
        ("Race = 3", "bad:Race", "is not a"),
    ],
)
@pytest.mark.parametrize("kind", ["game", "solver", "command"])
def test_a_broken_plugin_breaks_nothing_else(cli, site, kind, source, target, problem):
    site.add("bad", f"[gamesolve.{kind}s]\nbad = {target}", bad=source)
    site.add("good", "[gamesolve.games]\nrace = good:Race", good=SOUND)
    listed = cli("list --json")
    assert listed.exit_code == 0
    assert problem in listed.stderr
    assert {"name": "race", "summary": "Count to a target.", "problem": None} in json.loads(listed.stdout)[
        "games"
    ]
    assert cli.json("solve race")["plies"] == 3
    assert "solve" in cli.text("--help")
    use = {"game": "solve bad", "solver": "solve race --solver bad", "command": "bad"}[kind]
    assert problem in cli.error(use)


def test_damaged_metadata_breaks_nothing_else(cli, site):
    site.add("damaged", "[gamesolve.games]\nno equals sign")
    assert cli.json("solve add-up")["plies"] == 11
    assert "entry points of damaged cannot be read" in cli("list").stderr


def test_two_plugins_with_one_name(cli, site):
    site.add("one", "[gamesolve.games]\nrace = one:Race", one=SOUND)
    site.add("two", "[gamesolve.games]\nrace = two:Race", two=SOUND.replace("3", "4"))
    rivals = "one:Race from one and two:Race from two"
    assert rivals in cli.error("solve race")
    assert rivals in cli("list").stderr
    assert cli.json("solve two:Race")["plies"] == 4


def test_a_plugin_cannot_take_over_a_command_or_solver(cli, site):
    site.add("rival", "[gamesolve.commands]\nsolve = rival:x\n[gamesolve.solvers]\ninduction = rival:x")
    assert cli.json("solve add-up")["plies"] == 11
    assert cli("list").stderr.count("Two plugins") == 2


@pytest.mark.parametrize(
    ("neighbour", "statement"),
    [
        ("helpers.py", "from helpers import TARGET"),
        ("helpers.py", "from .helpers import TARGET"),
        ("games.py", "from games import TARGET"),
        ("games/__init__.py", "from games import TARGET"),
        ("games/sizes.py", "from games.sizes import TARGET"),
    ],
)
def test_each_game_file_gets_its_own_neighbours(cli, neighbour, statement):
    for target in (3, 4):
        write(f"folder{target}/{neighbour}", f"TARGET = {target}")
        write(f"folder{target}/race.py", statement + RACE)
    assert [solve(f"folder{target}/race.py").plies for target in (3, 4, 3)] == [3, 4, 3]


def test_a_bare_folder_comes_before_another_game_s_module(cli):
    write("one/boards.py", "TARGET = 3")
    write("one/race.py", "from boards import TARGET" + RACE)
    write("other/boards/sizes.py", "TARGET = 4")
    write("other/race.py", "from boards.sizes import TARGET" + RACE)
    assert [solve(f"{each}/race.py").plies for each in ("one", "other", "one")] == [3, 4, 3]


def test_a_neighbour_comes_before_an_installed_namesake(cli, site):
    site.add("sizes", "", sizes="TARGET = 9")
    write("folder/sizes.py", "TARGET = 3")
    write("folder/race.py", "from sizes import TARGET" + RACE)
    assert solve("folder/race.py").plies == 3


def test_a_neighbour_named_like_a_standard_module(cli):
    write("numbers.py", "TARGET = 3")
    write("race.py", "from numbers import TARGET" + RACE)
    assert "rename the numbers.py" in cli.error("solve race.py")


@pytest.mark.parametrize("own", ["games.py", "games/__init__.py"])
def test_a_users_own_games_shadows_nothing(shell, own):
    write(own, SOUND)
    assert "wins in 11 moves" in shell("python", "-m", "gamesolve", "solve", "add-up")
    assert "wins in 3 moves" in shell("gamesolve", "solve", "games:Race")


def test_neighbours_do_not_displace_what_the_engine_imports(shell):
    for name in ("random", "graphviz", "difflib", "cloudpickle"):
        write(f"{name}.py", "raise RuntimeError('shadowed')")
    write("race.py", SOUND)
    shell("gamesolve", "draw", "race.py", "-o", "race.dot")
    assert "digraph" in Path("race.dot").read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(cli, encoding):
    Path("RACE.PY").write_text(SOUND.replace("Count", "Cöunt"), encoding=encoding, newline="\r\n")
    assert load_game("RACE.PY").__doc__ == "Cöunt to a target."
    assert definition_of(load_game("RACE.PY").moves.__func__).name == "moves"


def test_version_and_typing_marker(shell):
    assert shell("python", "-m", "gamesolve", "--version") == f"gamesolve {version('gamesolve')}\n"
    assert files("gamesolve").joinpath("py.typed").is_file()


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("gamesolve so", "plain,solve"),
        ("gamesolve solve tic", "plain,tic-tac-toe"),
        ("gamesolve check add-up --tar", "plain,--target"),
        ("gamesolve solve ./my", "file,./my"),
        ("gamesolve solve nonesuch --js", "plain,--json"),
    ],
)
def test_shell_completion(cli, monkeypatch, words, offered):
    monkeypatch.setenv("_GAMESOLVE_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", words)
    monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
    assert cli.text("").split() == [offered]
