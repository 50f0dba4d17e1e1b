"""Nothing outside `solvers/` imports from a solver's own folder, or knows a solver's name."""

import ast

from gamesolve.plugins import registered
from tests.test_structure import all_imports, files, imports_in

NAMES = set(registered("solver"))
FOLDERS = {entries[0].module.split(".")[2] for entries in registered("solver").values()}


def reaching_in(imports):
    return sorted(
        each.place
        for each in imports
        if each.source[0] != "solvers" and each.target[0] == "solvers" and each.target[1] in FOLDERS
    )


def names_known(text):
    """The lines that use a solver's name. A shortcut may give itself one, and a key may be any word."""
    nodes = list(ast.walk(ast.parse(text)))
    keys = {key for node in nodes if isinstance(node, ast.Dict) for key in node.keys}
    own = {
        node.value
        for node in nodes
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "name"
    }
    constants = {node for node in nodes if isinstance(node, ast.Constant)} - keys - own
    return sorted(node.lineno for node in constants if node.value in NAMES)


def test_nothing_outside_imports_from_a_solver_s_folder():
    assert reaching_in(imports_in("from gamesolve.solvers.sums.solver import Sums", ("views", "text")))
    assert reaching_in(all_imports()) == []


def test_nothing_outside_knows_a_solver_s_name():
    assert names_known("if solution.solver == 'search': pass") == [1]
    outside = (path for module, path in files().items() if module[0] != "solvers")
    assert {path.name: lines for path in outside if (lines := names_known(path.read_text("utf-8")))} == {}


def test_the_choice_of_a_solver_knows_no_name_either():
    shared = (path for module, path in files().items() if module[0] == "solvers" and len(module) == 2)
    assert [path.name for path in shared if names_known(path.read_text("utf-8"))] == []
