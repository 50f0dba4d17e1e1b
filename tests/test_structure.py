"""The way from rules to picture runs in one direction, and the public names are the documented ones."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PUBLIC = ("gamesolve", "gamesolve.toolkit", "gamesolve.testing")
STAGES = ["rules", "graph", "solvers", "results", "views", "commands"]


def imports(folder, *, top_level=False):
    for path in sorted((ROOT / folder).rglob("*.py")):
        tree = ast.parse(path.read_text("utf-8"))
        for node in tree.body if top_level else ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "gamesolve":
                yield (
                    f"{path.relative_to(ROOT)}:{node.lineno}",
                    node.module,
                    [each.name for each in node.names],
                )


@pytest.mark.parametrize("folder", ["games", "docs/examples"])
def test_games_use_only_public_names(folder):
    found = list(imports(folder))
    assert found
    for place, module, names in found:
        assert module in PUBLIC and set(names) <= set(import_module(module).__all__), place


def test_the_engine_imports_no_game():
    assert [place for place, module, _ in imports("gamesolve") if module.startswith("gamesolve.games")] == []


@pytest.mark.parametrize("stage", STAGES[:-1])
def test_no_stage_imports_a_later_one(stage):
    later = tuple(f"gamesolve.{each}" for each in STAGES[STAGES.index(stage) + 1 :])
    assert [
        at for at, module, _ in imports(f"gamesolve/{stage}", top_level=True) if module.startswith(later)
    ] == []


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_name_exists_and_is_documented(module):
    manual = set(
        re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", (ROOT / "docs/api.md").read_text("utf-8"))))
    )
    names = import_module(module).__all__
    assert all(hasattr(import_module(module), name) for name in names)
    assert set(names) - manual == set()
