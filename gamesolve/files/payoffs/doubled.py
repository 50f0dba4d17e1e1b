"""One table that has every move twice, once for each player's payoff: in two columns, or in two rows.

The two are neighbours, or else at the same place in the first and the second half, which makes two blocks.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product, takewhile

from gamesolve.files.payoffs.cells import is_marked_pair, is_payoff, tidied
from gamesolve.files.payoffs.grid import (
    Arrangement,
    Grid,
    LayoutName,
    ReadingOptions,
    Row,
    column_of,
    seat_named,
)
from gamesolve.files.payoffs.one_table import is_corner, read_table
from gamesolve.files.payoffs.spelling import MANY_PLAYERS_ADVICE
from gamesolve.files.payoffs.surroundings import sections_of
from gamesolve.rules.payoff_table import numbered

_PLAYER = re.compile(
    r"[\W_]*(?<![^\W_])(?:row|col(?:umn)?|me|you|(?:player|payoff|p|u)[ _]?[12])(?:[ _](?:player|payoff))?"
    r"(?![^\W_])[\W_]*",
    re.IGNORECASE,
)
_KINDS: tuple[LayoutName, LayoutName] = ("rows", "columns")
_MOST_ROWS_ABOVE = 25


def read_wide_headings(grid: Grid, options: ReadingOptions) -> Iterator[Arrangement]:
    """A header that names each move once for its two columns, perhaps above a row that names the players."""
    rows = grid.rows
    last = next((row for row in reversed(rows) if row.has_payoffs(4)), None)
    if last is None:
        return
    width, left = len(last.cells), last.indent
    start = left + (width - left) % 2
    for place, row in enumerate(rows[: min(_MOST_ROWS_ABOVE, rows.index(last))]):
        below, labels = rows[place + 1], column_of(rows[place + 1 :], left)
        if spread := _spread_headings(row, below, left, start, width):
            moves, is_declared = spread, True
        elif row.has_payoffs(2):
            return
        elif 2 * len(row.filled) == width - start and not row.has_payoffs() and below.has_payoffs(4):
            moves, is_declared = row.filled, row.filled == labels
            if not is_declared and not options.layout and (below.number > row.number + 1 or " " in moves[0]):
                continue  # a title
        else:
            continue
        sides = [] if below.has_payoffs() else below.filled[start - width :]
        if sides and not (_alternate(sides) and len(sides) == width - start):
            return
        # Two headings may be the players, each above a table of its own.
        are_over_moves = not all(map(_PLAYER.fullmatch, sides)) and not set(moves) <= set(labels)
        is_doubtful = len(moves) == 2 and (are_over_moves or all(map(_PLAYER.fullmatch, moves)))
        body = grid._replace(rows=rows[place + 1 + bool(sides) :])
        for table in read_table(body, options._replace(labels="rows" if start > left else "none")):
            hint = f"{grid.spot(row)}: there is one heading for every two columns"
            found = _regrouped(table, 1, "columns", moves, sides)
            yield found._replace(hint=hint, declared=is_declared and not is_doubtful)
        return


def _spread_headings(row: Row, below: Row, left: int, start: int, width: int) -> list[str]:
    """The headings in a row that has each twice, or in the first of two merged cells. Else none."""
    cells = [tidied(cell) for cell in [*row.cells, ""][start:width]]
    is_whole = len(row.cells) in (width - 1, width) and len(below.filled) >= width - start
    has_corner = row.indent > left or is_corner(row.filled[0], column_of([below], left))
    is_header = has_corner or not (below if all(cells) else row).has_payoffs()
    return cells[::2] if is_whole and is_header and _come_in_twos(cells) and len(set(cells)) > 1 else []


def read_doubled(grid: Grid, options: ReadingOptions) -> Iterator[Arrangement]:
    """Labels such as C, C, D, D declare this layout. Others that come in twos only hint at it."""
    # Above two halves, a row may say whose each is.
    owners = [cell for row in sections_of(grid).above[-2:-1] for cell in dict.fromkeys(row.filled)]
    for table in read_table(grid, options):
        if options.layout:
            axis = _halved_axis(table) if options.layout == "blocks" else _KINDS.index(options.layout)
            yield _by_labels(table, axis, options.layout, owners)
        elif not is_marked_pair(tidied(table.cells[0][0])):
            for axis, layout, is_declared in _signs(table):
                hint = f"{table.spot(0, 0)}: the labels of the {_KINDS[axis]} come in twos"
                yield _by_labels(table, axis, layout, owners)._replace(hint=hint, declared=is_declared)


def _signs(table: Arrangement) -> Iterator[tuple[int, LayoutName, bool]]:
    """Each side whose labels come twice, the layout that they suggest, and whether they declare it."""
    for axis in (1, 0):
        labels, moves = table.labels[axis], list(map(_move_in, table.labels[axis]))
        half, times = len(labels) // 2, Counter(labels)
        is_even = half > 1 and len(labels) == 2 * half
        if is_even and _come_in_twos(moves) and len(set(moves[::2])) == half:
            yield axis, _KINDS[axis], True
            return
        # One move that comes twice may be a slip, and surely is if the other side has one too.
        is_one_move = (
            len(moves) == 2
            and _come_in_twos(moves)
            and all(table.labels[1 - axis])
            and len(set(table.labels[1 - axis])) == table.shape[1 - axis]
        )
        in_twos = is_even and (_alternate(labels) or _shared_moves(labels[::2], labels[1::2]))
        in_halves = _repeats(labels) or (all(moves) and _repeats(moves))
        if in_twos or is_one_move:
            yield axis, _KINDS[axis], False
        if is_even and (in_halves or _shared_moves(labels[:half], labels[half:])):
            yield axis, "blocks", False
        elif not in_twos and all(times) and len(times) < len(labels) > 2 and len(set(times.values())) == 1:
            fault = f"every label of the {_KINDS[axis]} is repeated. {MANY_PLAYERS_ADVICE}"
            raise table.spot(0, 0).misfit(fault, declared=True)


def _halved_axis(table: Arrangement) -> int:
    """For two blocks with nothing between them. Where neither labels nor sizes tell, they are stacked."""
    (height, width), (rows, columns) = table.shape, table.labels
    if _repeats(columns) or _repeats(rows):
        return int(_repeats(columns))
    return int(height % 2 == 1 or width == 2 * height)


def _move_in(label: str) -> str:
    """A label without the player whose payoffs it heads, or the .1 that pandas adds to a repeat."""
    return label if is_payoff(label) else re.sub(r"\.1$|^Unnamed: \d+$", "", _PLAYER.sub(" ", label).strip())


def _come_in_twos(moves: Sequence[str]) -> bool:
    return all(moves[::2]) and (moves[::2] == moves[1::2] or not any(moves[1::2]))


def _alternate(labels: Sequence[str]) -> bool:
    return len(set(labels)) == 2 and list(labels) == list(labels[:2]) * (len(labels) // 2)


def _repeats(labels: Sequence[str]) -> bool:
    half = len(labels) // 2
    return half > 1 and labels[:half] == labels[half:] and len(set(labels)) > 1


def _shared_start(one: str, other: str) -> str:
    return "".join(a for a, _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))


def _shared_moves(firsts: Sequence[str], seconds: Sequence[str]) -> list[str]:
    """The moves in labels such as L1, R1 and L2, R2, or Ann L, Ann R and Bo L, Bo R. Else none."""
    for step in () if any(map(is_payoff, (*firsts, *seconds))) else (1, -1):
        twos = [(first[::step], second[::step]) for first, second in zip(firsts, seconds, strict=True)]
        stems = [_shared_start(*each) for each in twos]
        rests = {(a[len(stem) :], b[len(stem) :]) for stem, (a, b) in zip(stems, twos, strict=True)}
        moves = [stem[::step].strip(" _-:.,/()[]") for stem in stems]
        if len(rests) == 1 and all(moves) and len(set(moves)) == len(moves):
            (players,) = rests
            # Bid 10, Bid 15, Bid 20, Bid 25 are amounts; CC, CD, DC, DD are plans of one who moves second.
            splits_a_number = stems[0][-1].isdigit() and any(each[:1].isdigit() for each in players)
            if not splits_a_number and {each[::step] for each in players} != set(moves):
                return moves
    return []


def _by_labels(table: Arrangement, axis: int, layout: LayoutName, owners: Sequence[str]) -> Arrangement:
    """Regroup a table by what the labels of one side say of the moves and the players."""
    labels = table.labels[axis]
    firsts, seconds = ([labels[place] for place in own] for own in _shares(len(labels) // 2, layout))
    moves: Sequence[str] = list(map(_move_in, firsts))
    if moves == firsts:
        moves = _shared_moves(firsts, seconds) or moves
    if tuple(labels) == numbered(len(labels)) or len(set(moves)) == 1:
        moves = numbered(len(moves))
    sides = [found[0] if (found := _PLAYER.search(label)) else "" for label in labels]
    if layout == "blocks" and axis and len(owners) == 2 and not any(sides):
        sides = [owner for owner in owners for _ in moves]
    return _regrouped(table, axis, layout, moves, sides)


def _shares(count: int, layout: LayoutName) -> list[range]:
    """Each seat takes every other column or row, or else one half of them."""
    if layout == "blocks":
        return [range(count), range(count, 2 * count)]
    return [range(seat, 2 * count, 2) for seat in (0, 1)]


def _regrouped(
    table: Arrangement, axis: int, layout: LayoutName, moves: Sequence[str], sides: Sequence[str]
) -> Arrangement:
    """`sides` may name the player whose payoffs each column or row holds."""
    (height, width), shares = table.shape, _shares(len(moves), layout)
    if table.shape[axis] != 2 * len(moves):
        raise table.spot(0, 0).misfit(f"there are not two {_KINDS[axis]} of payoffs for each move.")
    seats = [{seat_named(sides[place]) for place in own if sides} for own in shares]
    if seats == [{1}, {0}]:
        shares.reverse()
    elif 1 in seats[0] or 0 in seats[1]:
        fault = f"the {_KINDS[axis]} name the players in changing order. Keep to one."
        raise table.spot(0, 0).misfit(fault, declared=True)
    spans = [(range(height), own) if axis else (own, range(width)) for own in shares]
    picks = [[row * width + column for row, column in product(*span)] for span in spans]
    which = "second" if shares[0][0] else "first"
    how = f"The {which} half of the" if layout == "blocks" else f"The {which} of each two"
    note = f"{how} {_KINDS[axis]} was read as the row player's payoffs, and the other as the column player's."
    return table._replace(
        labels=(table.labels[0], moves) if axis else (moves, table.labels[1]),
        cells=tuple([table.cells[0][pick] for pick in own] for own in picks),
        spot=lambda seat, cell: table.spot(0, picks[seat][cell]),
        layout=layout,
        notes=(note, *table.notes),
    )
