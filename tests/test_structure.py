"""Every import runs one way, and the public names are the documented ones."""

import ast
import inspect
import re
from collections import defaultdict
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pytest

from gamesolve.results import display

ROOT = Path(__file__).parents[1]
PUBLIC = ("gamesolve", "gamesolve.toolkit", "gamesolve.testing")

# Each imports only from itself and from those before it.
ROOMS = [
    *("errors", "progress", "lazy", "version", "cgroups", "cores", "collector"),
    *("atomic", "opened_files", "termination", "crossovers", "arrays"),
    *("rules", "plugins", "compiler", "backups", "graph", "solvers", "results", "analysis", "views"),
    *("files", "testing", "api", "commands", "toolkit", "__init__", "__main__", "games"),
]

# What the public functions return, besides the classes that the public modules name.
RECORDS = {
    "gamesolve.results.records": "MoveValue LocalStrategy Equilibrium FixedSeat PositionRow",
    "gamesolve.analysis.counting": "Counts",
    "gamesolve.analysis.goodness_of_fit": "Fit",
    "gamesolve.analysis.lengths": "Lengths",
    "gamesolve.analysis.playtesting": "Playtest",
    "gamesolve.analysis.scores": "Scores",
    "gamesolve.analysis.simulation": "Simulation",
    "gamesolve.analysis.intervals": "Estimate",
    "gamesolve.analysis.sweeps": "Sweep Point",
    "gamesolve.analysis.visiting": "Visits",
}


class Import(NamedTuple):
    """Files are given by their paths within the package, such as ("rules", "lines")."""

    place: str
    source: tuple[str, ...]
    target: tuple[str, ...]


def module_of(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    return parts[1:] if parts[0] == "gamesolve" else parts


@cache
def files():
    paths = [*(ROOT / "gamesolve").rglob("*.py"), *(ROOT / "games").rglob("*.py")]
    return {module_of(path): path for path in sorted(paths)}


def statements(tree):
    """Every import, wherever it stands."""
    return [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]


def imports_in(text, source):
    for node in statements(ast.parse(text)):
        base = []
        if isinstance(node, ast.ImportFrom):
            package = ["gamesolve", *source][: -node.level] if node.level else []
            base = [*package, *filter(None, (node.module or "").split("."))]
        for alias in node.names:
            first, *parts = *base, *alias.name.split(".")
            if first == "gamesolve":
                candidates = [(*parts,), (*parts, "__init__"), (*parts[:-1],), (*parts[:-1], "__init__")]
                target = next(each for each in candidates if each in files())
                yield Import(f"{'/'.join(source)}.py:{node.lineno}", source, target)


@cache
def all_imports():
    return [each for source, path in files().items() for each in imports_in(path.read_text("utf-8"), source)]


def against_the_order(imports):
    return sorted(
        {
            f"{each.place} imports {'.'.join(each.target)}"
            for each in imports
            if ROOMS.index(each.target[0]) > ROOMS.index(each.source[0])
        }
    )


def circles(imports):
    """A circle for each folder whose files and subfolders form one. A subfolder counts as one thing."""
    needs = defaultdict(lambda: defaultdict(set))
    for _, source, target in imports:
        if source != target:
            depth = next(depth for depth, name in enumerate(source) if name != target[depth])
            needs[source[:depth]][source[depth]].add(target[depth])
    found = []
    for folder, graph in needs.items():
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            found.append(f"{'/'.join(folder)}: {' -> '.join(reversed(error.args[1]))}")
    return found


def test_every_file_is_in_a_room():
    assert {module[0] for module in files()} == set(ROOMS)


def test_no_room_imports_a_later_one():
    assert against_the_order(all_imports()) == []


def test_no_files_or_folders_form_a_circle():
    assert circles(all_imports()) == []


@pytest.mark.parametrize(
    "text",
    [
        "import gamesolve.views.text",
        "from gamesolve.views import text",
        "from ..views.text import solution_text",
        "def f():\n    from gamesolve.views.text import solution_text",
        "if TYPE_CHECKING:\n    from gamesolve.views.text import solution_text",
    ],
)
def test_an_import_is_seen_however_it_is_written(text):
    planted = list(imports_in(text, ("results", "table")))
    assert [each.target for each in planted] == [("views", "text")]
    assert against_the_order(planted)
    assert circles([*planted, *imports_in("import gamesolve.results.records", ("views", "words"))])


def test_every_view_that_a_result_asks_for_is_registered():
    asked = {
        name
        for path in files().values()
        for name in re.findall(r"\bview\(.(\w+).\)", path.read_text("utf-8"))
    }
    assert asked == display._modules.keys()
    assert all(callable(display.view(name)) for name in asked)


def test_only_results_reach_into_a_solution():
    assert [
        path.name
        for module, path in files().items()
        if module[0] != "results"
        and re.search(r"(?<!self)\._(table|choices|line)\b", path.read_text("utf-8"))
    ] == []


@pytest.mark.parametrize("folder", ["games", "docs/examples"])
def test_games_use_only_public_names(folder):
    paths = sorted((ROOT / folder).rglob("*.py"))
    assert paths
    for path in paths:
        for node in statements(ast.parse(path.read_text("utf-8"))):
            names, place = {each.name for each in node.names}, f"{path.name}:{node.lineno}"
            if isinstance(node, ast.Import):
                assert {name for name in names if name.split(".")[0] == "gamesolve"} <= set(PUBLIC), place
            elif not node.level and node.module.split(".")[0] == "gamesolve":
                assert node.module in PUBLIC and names <= set(import_module(node.module).__all__), place


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_name_exists_and_is_documented(module):
    manual = set(
        re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", (ROOT / "docs/api.md").read_text("utf-8"))))
    )
    names = import_module(module).__all__
    assert all(hasattr(import_module(module), name) for name in names)
    assert set(names) - manual == set()


def undocumented(thing):
    """A class or function and its members, where `help()` would have nothing to say of them."""
    if not (inspect.isclass(thing) or inspect.isfunction(thing)) or not thing.__module__.startswith(
        "gamesolve."
    ):
        return
    home = thing.__module__.removeprefix("gamesolve.").replace(".", "/")
    # A named tuple's own docstring is its signature.
    if not thing.__doc__ or thing.__doc__.startswith(f"{thing.__name__}("):
        yield f"{home}: {thing.__name__}"
    for name, member in vars(thing).items() if inspect.isclass(thing) else ():
        has_code = inspect.isfunction(member) or isinstance(
            member, property | cached_property | classmethod | staticmethod
        )
        if has_code and not name.startswith("_") and not inspect.getdoc(getattr(thing, name)):
            yield f"{home}: {thing.__name__}.{name}"


@pytest.mark.parametrize("module", [*PUBLIC, *RECORDS])
def test_help_has_something_to_say_of_everything_public(module):
    found = import_module(module)
    names = RECORDS[module].split() if module in RECORDS else found.__all__
    assert [each for name in names for each in undocumented(getattr(found, name))] == []


@pytest.mark.parametrize("module", RECORDS)
def test_a_record_s_docstring_names_each_field(module):
    for name in RECORDS[module].split():
        record = getattr(import_module(module), name)
        fields = {each.name for each in getattr(record, "__attrs_attrs__", ()) if each.name[0] != "_"}
        assert fields - set(re.findall(r"\w+", record.__doc__)) == set(), name
