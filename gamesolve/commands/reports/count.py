"""`--count`: how many ways there are to play."""

import click

from gamesolve.commands.reports import Findings, Report
from gamesolve.results.solution import Solution
from gamesolve.views.words import counted, decimal_text

_MOST_SHOWN = 30
_LONGEST_IN_FULL = 10**40


def _run(solution: Solution, count: bool) -> Findings | None:
    if not count:
        return None
    from gamesolve.analysis import counting

    counts = counting.count(solution)
    data = {name: getattr(counts, name) for name in ("complete_games", "tree_nodes", "longest", "lines")}
    longest = counted(counts.longest, "move")
    rows = [
        f"Complete games: {_count_text(counts.complete_games)}, the longest of {longest}.",
        f"Nodes in the game tree: {_count_text(counts.tree_nodes)}.",
    ]
    if shown := counts.lines[:_MOST_SHOWN]:
        rest = (
            f"; and so on (--json lists {len(counts.lines):,} turns)" if len(shown) < counts.longest else ""
        )
        rows.append(f"Lines of play after each turn: {'; '.join(map(_count_text, shown))}{rest}.")
    return Findings(data, "\n".join(rows))


def _count_text(number: int) -> str:
    return f"{number:,}" if number < _LONGEST_IN_FULL else f"about {decimal_text(number)}"


REPORT = Report(
    "counts",
    [click.Option(["--count"], is_flag=True, help="Count the complete games, tree nodes and lines of play.")],
    _run,
)
