"""Every example in the manual runs, and prints what the manual says.

A `python` block that begins `# name.py` is saved under that name, and any other is run. A `pycon` block is a
doctest. In a `console` block each `$ ` line is run and its output compared, with `...` matching anything.
"""

import doctest
import re
import shutil
from pathlib import Path

import pytest
from other_libraries import need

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
        assert result.exit_code == 0 or expected, f"{line}\n{result.output}"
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
