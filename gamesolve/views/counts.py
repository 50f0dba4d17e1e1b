"""The counts of a game's lines of play, as JSON, text and tables."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from gamesolve.analysis.counting import Counts
from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import verdict_of
from gamesolve.views.html_table import MOST_SHOWN, tables_html
from gamesolve.views.tables import TextTable
from gamesolve.views.terminal import one_line
from gamesolve.views.words import counted, decimal_text, joined, seat_name

_LONGEST_IN_FULL: Final = 10**40
_MOST_TURNS_SHOWN: Final = 30
_ENDLESS: Final = "The game has a cycle, so there is no end to its lines of play."


def counts_dict(counts: Counts) -> dict[str, Any]:
    """A count that takes more than the graph is left null if it is out of reach, with a note of why."""
    form = {name: getattr(counts, name) for name in ("complete_games", "tree_nodes", "longest", "lines")}
    notes = [_ENDLESS] * (counts.complete_games is None)
    for names in (("wins", "ties"), ("best_lines",)):
        try:
            form |= {name: getattr(counts, name) for name in names}
        except (LimitError, UnsupportedError) as error:
            form |= dict.fromkeys(names)
            notes.append(f"The {joined(names).replace('_', ' ')} are not counted. {error}")
    return form | {"notes": notes}


def counts_text(solution: Solution, form: dict[str, Any]) -> str:
    """From what `counts_dict` gives."""
    rows = []
    if (games := form["complete_games"]) is not None:
        rows.append(
            f"Complete games: {_count_text(games)}, the longest of {counted(form['longest'], 'move')}."
        )
        if form["wins"] and verdict_of(solution).has_winners:
            rows.append(one_line(f"Of those, {joined(_results(solution, form['wins'], form['ties']))}."))
        rows.append(f"Nodes in the game tree: {_count_text(form['tree_nodes'])}.")
    if shown := (form["lines"] or ())[:_MOST_TURNS_SHOWN]:
        rest = f"; and so on (--json lists {len(form['lines']):,} turns)" * (len(shown) < form["longest"])
        rows.append(f"Lines of play after each turn: {'; '.join(map(_count_text, shown))}{rest}.")
    if form["best_lines"] is not None:
        alone = "Shortest solutions" if verdict_of(solution).is_puzzle else "Shortest lines of best play"
        title = alone if solution.players == 1 else "Lines of quickest win, against the longest defence"
        rows.append(f"{title}: {_count_text(form['best_lines'])}.")
    return "\n".join([*rows, *form["notes"]])


def _results(solution: Solution, wins: Sequence[int], ties: int) -> Iterator[str]:
    verb = "solves" if verdict_of(solution).is_puzzle else "wins"
    for seat, games in enumerate(wins):
        yield f"{seat_name(solution, seat)} {verb} {_count_text(games)}"
    if ties and solution.players > 2:
        # Two may share the top because a third has lost, which nobody would call a tie.
        yield f"{_count_text(ties)} {'has' if ties == 1 else 'have'} no lone winner"
    elif ties and solution.players == 2:
        yield f"{_count_text(ties)} {'is a tie' if ties == 1 else 'are ties'}"


def counts_html(counts: Counts) -> str:
    return tables_html(*_tables(counts))


def _tables(counts: Counts) -> Iterator[TextTable]:
    """The counts that are slow to work out are left for the reader to ask for."""
    rows, notes = [["", "count"]], []
    try:
        if counts.complete_games is None or counts.tree_nodes is None:
            yield TextTable(rows, notes=[f"{_ENDLESS} The attribute best_lines counts the shortest."])
            return
        rows.append(["complete games", _count_text(counts.complete_games)])
        rows.append(["nodes in the game tree", _count_text(counts.tree_nodes)])
    except LimitError as error:
        notes.append(str(error))
    if not counts._is_small:
        notes.append("The counts named longest and lines take a while in this game, and are not shown.")
        yield TextTable(rows, notes=notes)
        return
    longest, shown = counts.longest or 0, counts._first_lines(MOST_SHOWN)
    yield TextTable([*rows, ["moves in the longest game", _count_text(longest)]], notes=notes)
    yield TextTable(
        [
            ["moves", "lines of play"],
            *([str(moves), _count_text(each)] for moves, each in enumerate(shown, 1)),
        ],
        notes=[f"These are the first {len(shown)}. The attribute lines has more."] * (len(shown) < longest),
    )


def _count_text(number: int) -> str:
    return f"{number:,}" if number < _LONGEST_IN_FULL else f"about {decimal_text(number)}"
