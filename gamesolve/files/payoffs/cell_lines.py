"""Files with a line for each cell: a move for each player, and then the payoffs.

The sign of one is a set of columns in which every combination of values comes just once. Those are the moves.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, product
from math import prod

from attrs import frozen

from gamesolve.errors import InputError
from gamesolve.files.payoffs.body import Body
from gamesolve.files.payoffs.grid import (
    Arrangement,
    Hints,
    Row,
    column_of,
    label_in,
    question,
    seat_named,
    values,
    words_of,
)
from gamesolve.files.payoffs.records import Column, HeadedColumns, records_in
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import check_table_size

_MOST_CANDIDATES = 12
_A_PLAYER = re.compile(r"(p|player) ?\d|(row|col(umn)?)( player)?", re.IGNORECASE)

Columns = tuple[Column, ...]


def read_cell_lines(rows: list[Row], hints: Hints) -> Arrangement | None:
    """None if there is no sign of this layout."""
    records = records_in(rows, hints)
    moves = _move_columns(records, hints) if records else None
    if not records or not moves:
        if hints.layout:
            raise InputError(
                f"{hints.source} has no columns that list every combination of moves once. "
                "Name those that hold the moves, as in --move-columns 1,2."
            )
        return None
    if not hints.layout and not _is_certain(moves, records):
        sign = f"every combination of values comes in {_names(moves)}, as moves would"
        raise question(hints.place(records.rows[0], moves[0].place), sign, "lines")
    if not hints.move_columns:
        _refuse_a_column_of_players(moves, records, hints)
    payoffs = _payoff_columns(records, moves, hints)
    return _Listing(records, *_by_seat(moves, payoffs, hints), hints).arrangement()


def refuse_lines_on_their_side(rows: list[Row], hints: Hints) -> None:
    """Raise `InputError` if each cell has a column, under rows that are headed as moves and as payoffs."""
    headings = [Column(0, heading, []) for heading in column_of(rows[:_MOST_CANDIDATES], 0)]
    moves = [row for row, each in zip(rows, headings, strict=False) if each.headed_as_moves]
    sizes = [len(set(row.cells[1:])) for row in moves]
    if len(moves) < 2 or min(sizes) < 2 or not any(each.headed_as_payoffs for each in headings):
        return
    if (
        prod(sizes)
        == len(set(zip(*(row.cells[1:] for row in moves), strict=False)))
        == len(moves[0].cells) - 1
    ):
        raise InputError(
            f"{hints.place(moves[0], 0)}: this row seems to hold moves, with a column for each cell. "
            "Transpose the file so that each cell has a line, or add --layout table if it is one table."
        )


def _move_columns(records: HeadedColumns, hints: Hints) -> Columns | None:
    if hints.move_columns:
        return records.named(hints.move_columns, hints)
    given = records.named(hints.payoff_columns, hints)
    usable = [each for each in records.columns if each not in given and each.could_be_moves]
    varying = [each for each in usable if 1 < len(each.distinct) < len(records.rows)]
    named = _headed_as_moves(records, usable, hints)
    # A constant column, such as the game's name, may come before the moves.
    leading = [each for each in records.columns if len(each.distinct) > 1 and not each.numbers_the_rows]

    def merit(columns: Columns) -> tuple[int, bool, bool, bool]:
        headed = sum(each.headed_as_moves for each in columns) * _header_tells(columns, records)
        worded = all(each.is_worded for each in columns)
        last = list(columns) == leading[-len(columns) :] and all(each.counts_its_values for each in columns)
        return headed, worded, list(columns) == leading[: len(columns)], last and _is_in_order(columns)

    products = [each for each in _products(varying[:_MOST_CANDIDATES], len(records.rows)) if any(merit(each))]
    if products:
        best = max(products, key=merit)
        if set(named) > set(best):
            return named
        if sum(merit(each) == merit(best) for each in products) > 1:
            raise InputError(
                f"{hints.place(records.rows[0], best[0].place)}: more than one set of columns could hold the "
                f"moves. Name them, as in --move-columns {','.join(str(each.place + 1) for each in best)}."
            )
        return best if hints.layout or any(merit(best)[:2]) or _stands_out(best, records) else None
    # Lines may be missing or repeated. Then it is better to say which than to read a table.
    worded = tuple(each for each in varying if each.is_worded)
    if named or len(worded) > 1:
        return named or worded
    first_two = tuple(leading[:2])
    return first_two if set(first_two) <= set(varying) and _is_nearly_a_product(first_two, records) else None


def _headed_as_moves(records: HeadedColumns, usable: Sequence[Column], hints: Hints) -> Columns:
    """The columns that the header alone shows to be moves, if it names payoffs too."""
    named = tuple(each for each in usable if each.headed_as_moves)
    payoffs = sum(each.headed_as_payoffs for each in records.columns)
    if not hints.layout and not len(named) == payoffs == len(records.columns) / 2:
        named = tuple(each for each in named if len(each.distinct) > 1)
        # In an ordinary table, a heading such as "strategy" stands over labels that all differ.
        if any(len(each.distinct) == len(records.rows) for each in named):
            return ()
    return named if len(named) > 1 and payoffs else ()


def _products(columns: Sequence[Column], lines: int) -> Iterator[Columns]:
    for size in range(2, len(columns) + 1):
        for some in combinations(columns, size):
            if prod(len(each.distinct) for each in some) == lines == len(set(_combinations(some))):
                yield some


def _combinations(columns: Columns) -> list[tuple[str, ...]]:
    return list(zip(*(each.cells for each in columns), strict=True))


def _header_tells(moves: Columns, records: HeadedColumns) -> bool:
    """Whether the headings set these columns apart from the payoffs, as col1, col2, col3, col4 do not."""
    others = [each for each in records.columns if each not in moves and each.is_numeric]
    if any(each.headed_as_payoffs for each in others):
        return True
    return all(each.headed_as_moves for each in moves) and not any(each.headed_as_moves for each in others)


def _is_certain(moves: Columns, records: HeadedColumns) -> bool:
    return any(each.is_worded and each.place > moves[0].place for each in moves) or _header_tells(
        moves, records
    )


def _stands_out(moves: Columns, records: HeadedColumns) -> bool:
    """Whether a product of numbers is more than the accident that it often is among a few small payoffs."""
    if any(each.is_worded for each in moves):
        return True
    if not any(each.is_numeric for each in records.columns if each not in moves):
        return False
    in_order = _is_in_order(moves)
    signed = any(number < 0 for each in moves for number in values(each.distinct))
    few = len(set().union(*(each.distinct for each in records.columns if not each.numbers_the_rows))) <= 3
    return not (signed or few) or (in_order and not (signed and few))


def _is_in_order(moves: Columns) -> bool:
    """Whether numbers come as nested loops would write them, with either the first or the last outermost."""
    numbers = list(zip(*(values(each.cells) for each in moves), strict=False))
    return numbers in (sorted(numbers), sorted(numbers, key=lambda each: each[::-1]))


def _is_nearly_a_product(moves: Columns, records: HeadedColumns) -> bool:
    if len(moves) < 2 or not all(each.is_worded or each.counts_its_values for each in moves):
        return False
    whole, lines = prod(len(each.distinct) for each in moves), len(records.rows)
    met = len(set(_combinations(moves)))
    return lines > 6 and 4 * max(whole, lines) <= 5 * met and _stands_out(moves, records)


def _refuse_a_column_of_players(moves: Columns, records: HeadedColumns, hints: Hints) -> None:
    """A line for each player's payoffs also makes a product, of moves and players."""
    headings = {each.heading for each in records.columns if each not in moves}
    for column in moves:
        others_are_headings = any(set(each.distinct) == headings for each in moves if each is not column)
        headed = len(moves) > 2 and column.heading.casefold() in ("player", "seat", "agent")
        if others_are_headings or headed or all(map(_A_PLAYER.fullmatch, column.distinct)):
            raise InputError(
                f"{hints.place(records.rows[0], column.place)}: this column seems to name players, and not "
                "moves. Give each cell one line, with a column for each player's payoff; or if they are "
                f"moves, add --move-columns {','.join(str(each.place + 1) for each in moves)}."
            )


def _payoff_columns(records: HeadedColumns, moves: Columns, hints: Hints) -> Columns:
    if hints.payoff_columns:
        found = records.named(hints.payoff_columns, hints)
    else:
        numeric = tuple(each for each in records.columns if each.is_numeric and each not in moves)
        numeric = tuple(
            each for each in numeric if not (each.numbers_the_rows and each.place < moves[0].place)
        )
        headed = tuple(each for each in numeric if each.headed_as_payoffs)
        tuples = [each for each in numeric if each.parts(len(moves))]
        found = headed if len(headed) == len(moves) else tuple(tuples) if len(tuples) == 1 else numeric
        # A heading such as "payoff" beside "count" says that the second column is something else.
        if found == numeric and (
            0 < len(headed) < len(numeric) or any(each.headed_as_other for each in found)
        ):
            found = ()
    if len(found) == 1 and (parts := found[0].parts(len(moves))):
        return parts
    if len(found) != len(moves) and (len(found), len(moves)) != (1, 2):
        example = ",".join(str(moves[-1].place + 2 + seat) for seat in range(len(moves)))
        raise InputError(
            f"{hints.place(records.rows[0], moves[0].place)}: {_names(moves)} hold the moves of {len(moves)} "
            "players, but it is not clear which columns hold their payoffs. Name one for each player, as in "
            f"--payoff-columns {example}{', or just one for a zero-sum game' * (len(moves) == 2)}."
        )
    return found


def _by_seat(moves: Columns, payoffs: Columns, hints: Hints) -> tuple[Columns, Columns]:
    """Both in the order of the seats. Headings decide it where they can, and else the order in the file."""
    seats = [seat_named(each.heading) for each in moves]
    if len(payoffs) == 1:
        owner = _owner(payoffs[0], moves)
        is_reversed = seats == [1, 0] if owner is None else owner == 1
        return (moves[::-1] if is_reversed and not hints.move_columns else moves), payoffs
    owners = [_owner(each, moves) for each in payoffs]
    in_file = list(range(len(moves)))
    are_owned = set(owners) == set(in_file)
    if not hints.move_columns and set(seats) == set(in_file) and seats != in_file:
        order = [seats.index(seat) for seat in in_file]
        moves = tuple(moves[each] for each in order)
        if not are_owned:
            raise InputError(
                f"{hints.source} has {_names(moves)} in another order, so it is not clear whose payoff comes "
                "first. Name them in the order of the payoffs, as in "
                f"--move-columns {','.join(str(each.place + 1) for each in moves)}."
            )
        return moves, tuple(payoffs[owners.index(each)] for each in order)
    if are_owned and not hints.payoff_columns:
        return moves, tuple(payoffs[owners.index(each)] for each in in_file)
    return moves, payoffs


def _owner(payoffs: Column, moves: Columns) -> int | None:
    """The one column of moves whose heading names the same player."""
    words, seat = set(words_of(payoffs.heading)), seat_named(payoffs.heading)
    own = [set(words_of(each.heading)) for each in moves]
    shared = set.intersection(*own)
    by_word = [place for place, each in enumerate(own) if words & (each - shared)]
    if len(by_word) == 1 or seat is None:
        return by_word[0] if len(by_word) == 1 else None
    seats = [seat_named(each.heading) for each in moves]
    return seats.index(seat) if seats.count(seat) == 1 else seat if set(seats) == {None} else None


def _names(columns: Columns) -> str:
    *others, last = dict.fromkeys(
        brief(each.heading, 40) if each.heading else str(each.place + 1) for each in columns
    )
    return f"the columns {', '.join(others)} and {last}" if others else f"the column {last}"


@frozen(slots=False)
class _Listing:
    records: HeadedColumns
    moves: Columns
    payoffs: Columns
    hints: Hints

    @cached_property
    def _labels(self) -> list[list[str]]:
        """Numbers go in rising order, and words in the order of their first lines."""
        return [
            [label for _, label in sorted(zip(numbers, each.distinct, strict=True))]
            if (numbers := values(each.distinct))
            else each.distinct
            for each in self.moves
        ]

    def arrangement(self) -> Arrangement:
        hints, rows = self.hints, self.records.rows
        check_table_size(list(map(len, self._labels)), hints.source)
        lines = self._line_of_each_cell()
        blank = hints.blank or ""
        body = Body(
            [
                [blank if line is None else each.cells[line] or blank for line in lines]
                for each in self.payoffs
            ],
            lambda seat, cell: hints.place(rows[lines[cell] or 0], self.payoffs[seat].place),
        )
        used = {each.place for each in (*self.moves, *self.payoffs)}
        unused = tuple(
            each for each in self.records.columns if each.place not in used and not each.numbers_the_rows
        )
        whose = "their payoffs, in that order" if len(self.payoffs) > 1 else "the payoffs"
        note = (
            f"Each line was read as one cell, with the players' moves in {_names(self.moves)}, and {whose}, "
            f"in {_names(self.payoffs)}."
        )
        if len(self.payoffs) == 1:
            note += " A single number is the first of those players' payoff in a zero-sum game."
        if unused:
            note += f" Nothing was taken from {_names(unused)}."
        notes = [note]
        if missing := lines.count(None):
            notes.append(f"Cells with no line, {missing:,} in all, were given the payoff {blank}.")
        labels = tuple(list(map(label_in, own)) for own in self._labels)
        return Arrangement(labels, body, tuple(notes), by_seat=len(self.payoffs) > 1)

    def _line_of_each_cell(self) -> list[int | None]:
        hints, rows = self.hints, self.records.rows
        lines: dict[tuple[str, ...], int] = {}
        for line, cell in enumerate(_combinations(self.moves)):
            if "" in cell:
                place = hints.place(rows[line], self.moves[cell.index("")].place)
                raise InputError(
                    f"{place}: the cell is empty. Give every line a move for each player, and delete any "
                    "totals."
                )
            if lines.setdefault(cell, line) != line:
                raise InputError(
                    f"{hints.place(rows[line], self.moves[0].place)}: the moves {brief(', '.join(cell))} are "
                    f"in row {rows[lines[cell]].number} too. Give each cell one line; or if another column "
                    "holds moves too, name them all with --move-columns."
                )
        if hints.blank is None and (
            cell := next((each for each in product(*self._labels) if each not in lines), ())
        ):
            raise InputError(
                f"{hints.source} has a line for each cell, but none for the moves {brief(', '.join(cell))}. "
                "Add it, or give --blank VALUE for every cell that is left out."
            )
        return list(map(lines.get, product(*self._labels)))
