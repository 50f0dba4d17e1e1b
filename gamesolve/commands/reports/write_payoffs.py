"""`--write-payoffs`: a one-shot game's table, as a file."""

from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.reports import Findings, Report
from gamesolve.results.solution import Solution


def _run(solution: Solution, write_payoffs: str | None) -> Findings | None:
    if write_payoffs is None:
        return None
    from gamesolve.files.payoffs import writing

    writing.write_payoffs(solution.rules, write_payoffs, after=solution.history or ())
    return Findings(write_payoffs, f"Wrote the payoffs to {write_payoffs}.")


REPORT = Report(
    "payoffs_file",
    [
        OutputOption(
            ["--write-payoffs"],
            metavar="FILE",
            help="Write the game's table, reduced for a tree, as .csv, .tsv or .nfg.",
        )
    ],
    _run,
)
