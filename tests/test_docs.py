"""Every example in the manual runs and prints what the manual says, and the manual leaves out no public name.

A `python` block that begins `# name.py` is saved under that name, and any other is run. A `pycon` block is a
doctest. In a `console` block each `$ ` line is run and its output compared, with `...` matching anything.
"""

import doctest
import re
import shutil
from importlib.metadata import distribution
from pathlib import Path

import pytest
from other_libraries import need

from gamesolve import Solution
from gamesolve.commands.solve import solve
from gamesolve.rules.hooks import MEMBERS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name_of(page):
    return page.name


def run_console(cli, block):
    for entry in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        line, _, expected = entry.partition("\n")
        if shown := re.fullmatch(r"cat (\S+)", line):
            Path(shown[1]).write_text(expected, encoding="utf-8")
            continue
        program, _, arguments = line.partition(" ")
        assert program == "gamesolve", line
        result = cli(re.sub(r"\s+# .*", "", arguments))
        assert (result.exit_code != 0) == ("Error:" in expected), f"{line}\n{result.output}"
        if expected:
            matches = doctest.OutputChecker().check_output(expected, result.output, FLAGS)
            assert matches, f"$ {line}\n{result.output}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=name_of
)
def test_examples_run(page, cli, monkeypatch):
    for library in ("chess", "easyAI", "pyspiel") if page.name == "bringing-a-game.md" else ():
        need(library)
    shutil.copytree(ROOT / "docs" / "examples", "docs/examples")
    monkeypatch.syspath_prepend(Path.cwd())
    names = {"__name__": "__main__"}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "python" and (saved := re.match(r"# (\w+\.py)\n", block)):
            Path(saved[1]).write_text(block, encoding="utf-8")
        elif language == "python":
            exec(compile(block, page.name, "exec"), names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, page.name, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names.update(test.globs)
        elif language == "console":
            run_console(cli, block)


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(
            r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text("utf-8"))
        ):
            target = page.parent / path if path else page
            headings = (
                re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                if anchor and target.is_file()
                else []
            )
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append((page.name, path, anchor))
    assert not broken


def words_of_code(*pages):
    """The names and options that stand between backquotes, outside the examples."""
    text = BLOCK.sub("", "".join(page.read_text("utf-8") for page in pages))
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`[^`]+`", text))))


def test_the_readme_links_to_every_page():
    linked = set(re.findall(r"\]\(docs/([\w-]+\.md)", PAGES[0].read_text("utf-8")))
    assert linked == set(map(name_of, PAGES[1:]))


def test_every_hook_is_documented():
    pages = (ROOT / "docs" / name for name in ("writing-a-game.md", "partizan-games.md"))
    assert {name for name in MEMBERS if not name.startswith("_")} - words_of_code(*pages) == set()


def test_every_member_and_key_of_a_solution_is_documented(cli):
    names = {*cli.json("solve add-up"), *(name for name in dir(Solution) if not name.startswith("_"))}
    assert names - words_of_code(ROOT / "docs/api.md", ROOT / "docs/command.md") == set()


def test_every_option_of_solve_is_documented():
    options = {flag for each in solve.params for flag in each.opts + each.secondary_opts if flag[0] == "-"}
    assert options - words_of_code(ROOT / "docs/command.md") == set()


def test_a_bundled_games_class_follows_its_name():
    for entry in distribution("gamesolve").entry_points.select(group="gamesolve.games"):
        module = "penney" if entry.name == "penney-pick" else entry.name.replace("-", "_")
        assert entry.value == f"gamesolve.games.{module}:{entry.name.title().replace('-', '')}"


def test_each_heading_of_figures_names_its_benchmarks():
    benchmarks = {path.stem.removeprefix("bench_") for path in ROOT.glob("tests/benchmarks/bench_*.py")}
    for heading in re.findall(r"^## .*", (ROOT / "docs/performance.md").read_text("utf-8"), re.M):
        named = set(re.findall(r"`(\w+)`", heading))
        assert named and named <= benchmarks, heading
