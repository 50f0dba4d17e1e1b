"""A line for each cell: a move for each player, and then the payoffs.

The moves are a set of columns in which every combination of values comes just once.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import prod

from gamesolve.files.payoffs.cells import counts, label_in, values
from gamesolve.files.payoffs.grid import Arrangement, Grid, ReadingOptions, seat_named, words_of
from gamesolve.files.payoffs.listing import CellListing, Column, Columns, listing_of, names_of
from gamesolve.files.payoffs.questions import Misfit
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import check_table_size

_MOST_CANDIDATES = 12
_A_PLAYER = re.compile(r"(p|player) ?\d|(row|col(umn)?)( player)?", re.IGNORECASE)


def read_cell_lines(grid: Grid, options: ReadingOptions) -> Iterator[Arrangement]:
    """Moves that are words, or headings that name them, declare this layout. Numbers only hint at it."""
    _refuse_lines_on_their_side(grid)
    listing = listing_of(grid, is_given=bool(options.layout))
    moves = listing.named(options.move_columns) or next(_move_columns(listing, options), ())
    if not moves:
        return
    try:
        if not options.move_columns:
            _refuse_a_column_of_players(listing, moves)
        seated = _by_seat(listing, moves, _payoff_columns(listing, moves, options), options)
        found = _arranged(listing, *seated, options.blank)
    except Misfit as error:
        # Read as a table, a file with a line too few or too many would give a wrong answer.
        error.declared = True
        raise
    hint = f"{listing.spot(0, moves[0])}: every combination of values comes in {names_of(moves)}"
    is_worded = any(each.is_worded and each.place > moves[0].place for each in moves)
    yield found._replace(hint=hint, declared=is_worded or _headings_tell(listing, moves))


def _refuse_lines_on_their_side(grid: Grid) -> None:
    turned = [Column(0, row.cells[0], row.cells[1:]) for row in grid.rows[:_MOST_CANDIDATES]]
    moves = [each for each in turned if each.kind == "moves" and len(each.distinct) > 1]
    if len(moves) > 1 and any(each.kind == "payoffs" for each in turned) and _completeness(moves) == 1:
        fault = "this row seems to hold moves. Transpose the file, so that each cell has a line."
        raise grid.spot(grid.rows[turned.index(moves[0])]).misfit(fault, declared=True)


def _move_columns(listing: CellListing, options: ReadingOptions) -> Iterator[Columns]:
    """The candidates, best first: those that are headed as moves, hold words, or come first or last."""
    columns = [each for each in listing.columns if not each.is_index]
    usable = [
        each
        for each in columns
        if each.kind != "payoffs" and each not in listing.named(options.payoff_columns)
    ]
    varying = [each for each in usable if 1 < len(each.distinct) < len(each.cells)][:_MOST_CANDIDATES]
    headed, payoffs = [each for each in usable if each.kind == "moves"], len(columns) - len(usable)
    # A player may have only one move. But in a table, "strategy" heads labels that all differ.
    is_whole = len(headed) + payoffs == len(columns) and (len(headed), payoffs) in (
        (payoffs, payoffs),
        (2, 1),
    )
    if not options.layout and not is_whole:
        headed = [each for each in headed if each in varying]
    if len(headed) > 1 and (payoffs or (_completeness(headed) == 1 and _headings_tell(listing, headed))):
        yield tuple(headed)
    worded = tuple(each for each in varying if each.is_worded and all(each.distinct))
    for count in range(2, len(worded) + 1):
        yield from (some for some in combinations(worded, count) if _completeness(some) == 1)
    # A constant column, such as the game's name, may come before the moves.
    changing = tuple(each for each in columns if len(each.distinct) > 1)
    for count in range(2, len(varying) + 1):
        for some in (changing[:count], changing[-count:]):
            is_sorted = _are_counters(some) and _is_in_order(some) if some[0] is not changing[0] else True
            if (
                is_sorted
                and set(some) <= set(varying)
                and _completeness(some) == 1
                and (options.layout or _stand_out(listing, some))
            ):
                yield some
    # Lines may be missing or repeated. Then it is better to say which than to read a table.
    if len(worded) > 1 and _completeness(worded) > 0.5:
        yield worded
    first = changing[:2]
    if (
        len(listing.lines) > 6
        and first[1:]
        and _are_counters(first)
        and _completeness(first) >= 0.8
        and _stand_out(listing, first)
    ):
        yield first


def _completeness(moves: Sequence[Column]) -> float:
    """1 if every combination of values comes once, and less for each that is missing or repeated."""
    met = set(zip(*(each.cells for each in moves), strict=False))
    return len(met) / max(len(moves[0].cells), prod(len(each.distinct) for each in moves))


def _are_counters(moves: Columns) -> bool:
    return all(each.is_worded or counts(each.in_order) for each in moves)


def _is_in_order(moves: Columns) -> bool:
    """Whether numbers come as nested loops would write them, with either the first or the last outermost."""
    numbers = list(zip(*(values(each.cells) for each in moves), strict=False))
    return numbers in (sorted(numbers), sorted(numbers, key=lambda each: each[::-1]))


def _headings_tell(listing: CellListing, moves: Sequence[Column]) -> bool:
    """Whether the headings set these columns apart from the payoffs, as col1, col2, col3, col4 do not."""
    others = {each.kind for each in listing.numeric_besides(moves)}
    are_named = all(each.kind == "moves" for each in moves)
    return "payoffs" in others or (are_named and bool(others) and "moves" not in others)


def _stand_out(listing: CellListing, moves: Columns) -> bool:
    """Whether columns look like moves. In a table of a few small numbers, some are complete by chance."""
    if any(each.is_worded for each in moves) or _headings_tell(listing, moves):
        return True
    others = listing.numeric_besides(moves)
    is_varied = len({cell for each in (*moves, *others) for cell in each.distinct}) > 3
    is_unsigned = not any(cell.startswith("-") for each in moves for cell in each.distinct)
    return bool(others) and is_varied + is_unsigned + _is_in_order(moves) > 1


def _refuse_a_column_of_players(listing: CellListing, moves: Columns) -> None:
    """A line for each player's payoffs also has every combination, of moves and players."""
    headings = {each.heading for each in listing.columns if each not in moves}
    for column in moves:
        others_are_headings = any(set(each.distinct) == headings for each in moves if each is not column)
        headed = len(moves) > 2 and column.heading.casefold() in ("player", "seat", "agent")
        if others_are_headings or headed or all(map(_A_PLAYER.fullmatch, column.distinct)):
            raise listing.spot(0, column).misfit(
                "this column seems to name players, and not moves. Give each cell one line, with a column "
                f"for each player's payoff; or if they are moves, add --move-columns {_numbers(moves)}."
            )


def _payoff_columns(listing: CellListing, moves: Columns, options: ReadingOptions) -> Columns:
    numeric, players = listing.numeric_besides(moves), len(moves)
    headed = tuple(each for each in numeric if each.kind == "payoffs")
    tuples = tuple(each for each in numeric if each.parts(players))
    found = headed if len(headed) == players else tuples if len(tuples) == 1 else numeric
    # A heading such as "payoff" beside "count" says that the second column is something else.
    if found == numeric and (0 < len(headed) < len(numeric) or any(each.kind == "other" for each in found)):
        found = ()
    found = listing.named(options.payoff_columns) or found
    found = (len(found) == 1 and found[0].parts(players)) or found
    if len(found) == players or (len(found), players) == (1, 2):
        return found
    example = _numbers(headed if (len(headed), players) == (1, 2) else numeric[:players])
    advice = f"Name one for each player, as in --payoff-columns {example}; or one, for a zero-sum game."
    raise listing.spot(0, moves[0]).misfit(
        f"{names_of(moves)} hold the moves of {players} players, but it is not clear which columns hold "
        f"their payoffs. {advice if len(numeric) >= (players if players > 2 else 1) else 'Give each one.'}"
    )


def _by_seat(
    listing: CellListing, moves: Columns, payoffs: Columns, options: ReadingOptions
) -> tuple[Columns, Columns]:
    """Both in the order of the seats. Options decide it, or else headings, or else the order in the file."""
    seats, owners = [seat_named(each.heading) for each in moves], [_owner(each, moves) for each in payoffs]
    order = in_file = list(range(len(moves)))
    if not options.move_columns and len(payoffs) == 1 and owners[0] in in_file:
        order = sorted(in_file, key=lambda seat: seat != owners[0])
    elif not options.move_columns and set(seats) == set(in_file):
        order = [seats.index(seat) for seat in in_file]
    seated = tuple(moves[each] for each in order)
    if set(owners) == set(in_file) and (order != in_file or not options.payoff_columns):
        return seated, tuple(payoffs[owners.index(each)] for each in order)
    if order != in_file and len(payoffs) > 1:
        raise listing.spot(0, moves[0]).misfit(
            f"{names_of(moves)} are in another order, so it is not clear whose payoff comes first. "
            f"Name them in the order of the payoffs, as in --move-columns {_numbers(seated)}."
        )
    return seated, payoffs


def _owner(payoffs: Column, moves: Columns) -> int | None:
    """The one column of moves whose heading names the same player."""
    words, seat = set(words_of(payoffs.heading)), seat_named(payoffs.heading)
    own = [set(words_of(each.heading)) for each in moves]
    by_word = [place for place, each in enumerate(own) if words & (each - set.intersection(*own))]
    if len(by_word) == 1 or seat is None:
        return by_word[0] if len(by_word) == 1 else None
    seats = [seat_named(each.heading) for each in moves]
    return seats.index(seat) if seats.count(seat) == 1 else seat if set(seats) == {None} else None


def _numbers(columns: Columns) -> str:
    return ",".join(str(each.place + 1) for each in columns)


def _arranged(listing: CellListing, moves: Columns, payoffs: Columns, blank: str | None) -> Arrangement:
    labels, source = [each.in_order for each in moves], listing.grid.source
    check_table_size(list(map(len, labels)), source)
    line_of: dict[tuple[str, ...], int] = {}
    for line, cell in enumerate(zip(*(each.cells for each in moves), strict=True)):
        if "" in cell:
            fault = "the cell is empty. Give every line a move for each player, and delete any totals."
            raise listing.spot(line, moves[cell.index("")]).misfit(fault)
        if line_of.setdefault(cell, line) != line:
            fault = f"the moves {brief(', '.join(cell))} are in row {listing.lines[line_of[cell]].number} too"
            raise listing.spot(line, moves[0]).misfit(f"{fault}. Give each cell one line.")
    picks = list(map(line_of.get, product(*labels)))
    if None in picks and blank is None:
        missing = ", ".join(next(each for each in product(*labels) if each not in line_of))
        raise Misfit(f"{source} has a line for each cell, but none for the moves {brief(missing)}.")
    whose = "their payoffs, in that order" if len(payoffs) > 1 else "the payoffs, the first player's first"
    note = (
        f"Each line was read as one cell, with the players' moves in {names_of(moves)}, and {whose}, "
        f"in {names_of(payoffs)}."
    )
    used = {each.place for each in (*moves, *payoffs)}
    if unused := tuple(each for each in listing.columns if each.place not in used and not each.is_index):
        note += f" Nothing was taken from {names_of(unused)}."
    if None in picks:
        note += f" Cells with no line, {picks.count(None):,} in all, were given the payoff {blank}."
    return Arrangement(
        tuple(list(map(label_in, own)) for own in labels),
        tuple([(line is not None and each.cells[line]) or blank or "" for line in picks] for each in payoffs),
        lambda seat, cell: listing.spot(picks[cell] or 0, payoffs[seat]),
        layout="lines",
        labelled="both",
        notes=(note,),
    )
