"""Further reports that `gamesolve solve` gives on request, in the order in which they are printed."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import click
from attrs import asdict

from gamesolve import api
from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.solving_options import WholeNumber
from gamesolve.errors import InputError
from gamesolve.results.positions import best_line_of, free_options, rules_of, state_text
from gamesolve.results.seats import by_seat_number
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import parse_integer
from gamesolve.views.best_line import line_text, tells_line_unasked
from gamesolve.views.json_form import plain

_STANDINGS = ("win_probability", "loss_probability", "tie_probability")


class Findings(NamedTuple):
    data: object
    """For `--json`."""
    text: str
    more: Mapping[str, object] = {}
    """Further keys for `--json`."""


Run = Callable[..., Findings | None]
"""Takes the solution, and a report's options by name. Returns None if they do not ask for it."""

REPORTS: dict[str, tuple[Sequence[click.Option], Run]] = {}
"""By their keys in the JSON, each of which is null when its report was not asked for."""


def _report(key: str, *options: click.Option) -> Callable[[Run], Run]:
    return lambda run: REPORTS.setdefault(key, (options, run))[1]


@_report(
    "counts",
    click.Option(
        ["--count"], is_flag=True, help="Count the complete games, the wins, and the lines of best play."
    ),
)
def _counts(solution: Solution, count: bool) -> Findings | None:
    if not count:
        return None
    from gamesolve.analysis import counting
    from gamesolve.views.counts import counts_dict, counts_text

    form = counts_dict(counting.count(solution))
    return Findings(form, counts_text(solution, form))


@_report("lengths", click.Option(["--lengths"], is_flag=True, help="Give the chance of each length of play."))
def _lengths(solution: Solution, lengths: bool) -> Findings | None:
    if not lengths:
        return None
    from gamesolve.analysis.lengths import length_distribution
    from gamesolve.views.lengths import lengths_dict, lengths_text

    found = length_distribution(solution)
    return Findings(lengths_dict(found), lengths_text(found))


@_report(
    "line",
    click.Option(["--line"], is_flag=True, help="Give the moves of best play."),
    click.Option(["--boards"], is_flag=True, help="Give them with the position after each."),
)
def _line(solution: Solution, line: bool, boards: bool) -> Findings | None:
    is_told = tells_line_unasked(solution)
    if boards:
        states = [solution.state, *(ply.position.state for ply in best_line_of(solution).plies)]
        shown = [state_text(solution, state) for state in states]
        return Findings(solution.line, line_text(solution, boards=True), {"boards": shown})
    return Findings(solution.line, "" if is_told else line_text(solution)) if line or is_told else None


@_report(
    "observed",
    click.Option(
        ["--observed"],
        metavar="SEAT=COUNTS",
        multiple=True,
        help="Test whether counts of a seat's moves, such as 0=H:30,T:20, fit the equilibrium.",
    ),
)
def _observed(solution: Solution, observed: tuple[str, ...]) -> Findings | None:
    if not observed:
        return None
    from gamesolve.analysis.goodness_of_fit import goodness_of_fit
    from gamesolve.views.fit import fit_text

    fits = [goodness_of_fit(solution, *_observed_counts(solution, text)) for text in observed]
    return Findings(list(map(asdict, fits)), "\n\n".join(fit_text(solution, fit) for fit in fits))


@_report(
    "scores",
    click.Option(["--scores"], is_flag=True, help="Give the chance of each final score, and of winning."),
)
def _scores(solution: Solution, scores: bool) -> Findings | None:
    if not scores:
        return None
    from gamesolve.analysis.scores import score_distribution
    from gamesolve.views.scores import scores_data, scores_text

    found = score_distribution(solution)
    missing = {name: getattr(found, name) for name in _STANDINGS if getattr(solution, name) is None}
    return Findings(scores_data(found), scores_text(solution, found), missing | {"scores_error": found.error})


@_report(
    "simulation",
    click.Option(["--simulate"], type=WholeNumber(), help="Also play this many games, and compare."),
    click.Option(["--seed"], type=WholeNumber(0), help="The seed of --simulate.  [default: 0]"),
)
def _simulation(solution: Solution, simulate: int | None, seed: int | None) -> Findings | None:
    if simulate is None:
        if seed is not None:
            raise InputError("--seed is the seed of --simulate. Add --simulate N.")
        return None
    from gamesolve.analysis import simulation
    from gamesolve.views.simulation import simulation_dict, simulation_text

    found = simulation.simulate(solution, simulate, seed or 0)
    return Findings(simulation_dict(found), simulation_text(solution, found))


@_report(
    "visits",
    click.Option(["--visits"], is_flag=True, help="Give each state's expected visits, or long-run share."),
    OutputOption(["--write-visits"], metavar="FILE", help="Write them all, as .csv, .json, .md or .tex."),
)
def _visits(solution: Solution, visits: bool, write_visits: str | None) -> Findings:
    if not visits and write_visits is None:
        return Findings(None, "", {"long_run": None})
    from gamesolve.analysis import visiting
    from gamesolve.commands.table_output import table_output
    from gamesolve.views.visits import figures_of, visits_rows, visits_table, visits_text

    output = write_visits and table_output(False, False, write_visits)
    found = visiting.visits(solution)
    paragraphs = [visits_text(found)] * visits
    if output:
        if output.is_for_people:
            output.typeset(visits_table(found))
        else:
            output.write(visits_rows(found), figures_of(found))
        paragraphs.append(f"Wrote the visits to {write_visits}.")
    more = {"long_run": plain(found.long_run), "visits_error": plain(found.error)}
    return Findings(plain(found.expected), "\n\n".join(paragraphs), more)


@_report(
    "payoffs_file",
    OutputOption(
        ["--write-payoffs"],
        metavar="FILE",
        help="Write the game's table, reduced for a tree, as .csv, .tsv or .nfg.",
    ),
)
def _payoffs_file(solution: Solution, write_payoffs: str | None) -> Findings | None:
    if write_payoffs is None:
        return None
    from gamesolve.files.payoffs import writing

    writing.write_payoffs(solution.rules, write_payoffs, after=solution.history or ())
    return Findings(write_payoffs, f"Wrote the payoffs to {write_payoffs}.")


@_report(
    "strategy_file",
    OutputOption(["--write-strategy"], metavar="FILE", help="Write a tree's whole strategies as .csv."),
)
def _strategy_file(solution: Solution, write_strategy: str | None) -> Findings | None:
    if write_strategy is None:
        return None
    from gamesolve.files.trees import strategy_file

    if not write_strategy.lower().endswith(".csv"):
        raise InputError(f"Cannot tell the format of {write_strategy}. End its name in .csv.")
    if solution.information_sets is None:
        raise InputError("--write-strategy lists information sets, so it needs a tree. Add --solver hidden.")
    strategy_file.write_strategy(solution, write_strategy)
    return Findings(write_strategy, f"Wrote the strategies to {write_strategy}.")


@_report("tree_file", OutputOption(["--write-tree"], metavar="FILE", help="Write the game's tree as .efg."))
def _tree_file(solution: Solution, write_tree: str | None) -> Findings | None:
    if write_tree is None:
        return None
    api.write_tree(solution.rules, write_tree, after=solution.history or ())
    return Findings(write_tree, f"Wrote the tree to {write_tree}.")


def _observed_counts(solution: Solution, text: str) -> tuple[dict[str, int], int]:
    name, equals, counted = text.partition("=")
    # The seat may be left out, and the sign may then belong to a label of the first player's.
    in_label = bool(solution.options) and any("=" in label for label in free_options(solution, 0))
    if not equals or (in_label and not name.strip().isdecimal()):
        name, counted = "0", text
    # A label may hold commas or colons, so an entry ends only at a comma that follows a count.
    entries = list(
        re.finditer(r"(.+?):\s*([-+]?\d[\d_.^/e]*(?:,\d{3}(?=,|$))*)\s*(?:,|$)", counted, re.DOTALL)
    )
    if not entries or "".join(entry[0] for entry in entries) != counted:
        raise InputError(f"--observed {text} should be SEAT=MOVE:COUNT,..., as in --observed 0=H:30,T:20.")
    counts = {entry[1].strip(): parse_integer(entry[2]) for entry in entries}
    if len(counts) < len(entries):
        raise InputError(f"--observed {text} names a move twice. Give each move one count.")
    (seat,) = by_seat_number(rules_of(solution), {name: None})
    return counts, seat
