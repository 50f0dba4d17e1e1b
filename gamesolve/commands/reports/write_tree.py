"""`--write-tree`: the game's tree, as a file for Gambit."""

from gamesolve import api
from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.reports import Findings, Report
from gamesolve.results.solution import Solution


def _run(solution: Solution, write_tree: str | None) -> Findings | None:
    if write_tree is None:
        return None
    api.write_tree(solution.rules, write_tree, after=solution.history or ())
    return Findings(write_tree, f"Wrote the tree to {write_tree}.")


REPORT = Report(
    "tree_file", [OutputOption(["--write-tree"], metavar="FILE", help="Write the game's tree as .efg.")], _run
)
