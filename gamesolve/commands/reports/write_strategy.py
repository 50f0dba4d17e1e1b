"""`--write-strategy`: what to do at every information set, as a file."""

from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.reports import Findings, Report
from gamesolve.errors import InputError
from gamesolve.results.solution import Solution


def _run(solution: Solution, write_strategy: str | None) -> Findings | None:
    if write_strategy is None:
        return None
    from gamesolve.files.trees import strategy_file

    if not write_strategy.lower().endswith(".csv"):
        raise InputError(f"Cannot tell the format of {write_strategy}. End its name in .csv.")
    if solution.information_sets is None:
        raise InputError("--write-strategy lists information sets, so it needs a tree. Add --solver hidden.")
    strategy_file.write_strategy(solution, write_strategy)
    return Findings(write_strategy, f"Wrote the strategies to {write_strategy}.")


REPORT = Report(
    "strategy_file",
    [OutputOption(["--write-strategy"], metavar="FILE", help="Write a tree's whole strategies as .csv.")],
    _run,
)
