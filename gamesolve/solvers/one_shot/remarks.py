"""What there is to say of a solved one-shot game, beyond its strategies."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import Final

from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.solvers.answers import Remarks
from gamesolve.solvers.linear.effort import Effort, EffortSpent
from gamesolve.solvers.linear.matrix_games.tableau import made_positive
from gamesolve.solvers.nash.dominance import MOST_MOVES_COMPARED, Domination
from gamesolve.solvers.nash.elimination import Round, dominations, elimination_rounds
from gamesolve.solvers.nash.equilibria import MOST_EQUILIBRIA, Equilibria
from gamesolve.solvers.nash.vertex_enumeration import partners
from gamesolve.solvers.one_shot.game import OneShot, places_of_best

MOST_SADDLE_POINTS: Final = 1000
"""Only the first so many are listed, with a note."""

_MOST_CELLS_ELIMINATED = 500_000
"""Over the tables that remain after each round. Past it, `eliminated` is None."""
_UNIQUENESS_EFFORT = 3_000_000


def remarks_on(game: OneShot) -> Remarks:
    """The notes and the details of a table."""
    table = game.table
    details: dict[str, object] = dict.fromkeys(
        (
            "saddle_points",
            "pure_guarantees",
            "unique",
            "best_replies",
            "certificate",
            "dominated",
            "eliminated",
        )
    )
    # The table lacks the moves that a fixed seat never plays, and those may be its best, or save another's.
    if not game.fixed:
        dominated = dominations(table)
        details["dominated"] = [
            [_domination(labels, each) for each in own] if len(labels) <= MOST_MOVES_COMPARED else None
            for labels, own in zip(table.labels, dominated, strict=True)
        ]
        details["eliminated"] = _eliminated(table, dominated)
    best_replies = []
    if game.best_play:
        earnings = [table.earnings(seat, game.best_play[0]) for seat in range(len(table.shape))]
        best_replies = [places_of_best(earned) for earned, _ in earnings]
        details["certificate"] = [
            {label: Fraction(each, denominator) for label, each in zip(labels, earned, strict=True)}
            for labels, (earned, denominator) in zip(table.labels, earnings, strict=True)
        ]
        details["best_replies"] = [
            None if seat in game.fixed else [table.labels[seat][move] for move in moves]
            for seat, moves in enumerate(best_replies)
        ]
    if game.equilibria:
        notes = list(_equilibrium_notes(game, game.equilibria))
    elif len(game.free) == 2:
        points, guarantees = _saddle_points(table)
        unique = [_is_unique(game, seat, best_replies) for seat in (0, 1)]
        details |= {"saddle_points": points, "pure_guarantees": guarantees, "unique": unique}
        notes = list(_minimax_notes(len(points), unique))
    else:
        notes = list(_reply_notes(game))
    if not game.fixed and max(table.shape) > MOST_MOVES_COMPARED:
        notes.append(f"Dominated moves were not sought for a player with over {MOST_MOVES_COMPARED:,} moves.")
    return Remarks(notes=notes, details=details)


def _domination(labels: Sequence[str], domination: Domination) -> dict[str, object]:
    by = {labels[other]: Fraction(chance) for other, chance in domination.by.items()}
    return {"move": labels[domination.move], "by": by, "strictly": domination.strictly}


def _eliminated(table: PayoffTable, dominated: Round) -> list[list[list[dict[str, object]]]] | None:
    """For each round of strict elimination and each seat, the moves that go; None if that would take long."""
    rounds, cells = [], 0
    for before, struck, left in elimination_rounds(table, dominated):
        rounds.append(
            [
                [_domination(labels, each) for each in own]
                for labels, own in zip(before.labels, struck, strict=True)
            ]
        )
        if (cells := cells + left.cells) > _MOST_CELLS_ELIMINATED:
            return None
    return rounds


def _saddle_points(table: PayoffTable) -> tuple[list[list[str]], list[Fraction]]:
    """Their moves, and the most that each seat is sure of without mixing."""
    floors = [list(map(min, table.rows(seat))) for seat in (0, 1)]
    guarantees = [Fraction(max(own), table.denominator) for own in floors]
    safest = [[table.labels[seat][move] for move in places_of_best(floors[seat])] for seat in (0, 1)]
    points = islice(product(*safest), MOST_SADDLE_POINTS if sum(guarantees) == table.total else 0)
    return list(map(list, points)), guarantees


def _is_unique(game: OneShot, seat: int, best_replies: list[list[int]]) -> bool | None:
    """Whether a seat has no other optimal strategy; None if that would take long to settle."""
    assert game.best_play
    mixes = game.best_play[0]
    # The strategies come from a basis, which has no rival unless some unused move is as good as the used.
    if list(map(len, mixes)) == list(map(len, best_replies)):
        return True
    optimal = partners(
        made_positive(game.table.rows(1 - seat)),
        list(mixes[1 - seat]),
        best_replies[seat],
        Effort(_UNIQUENESS_EFFORT),
    )
    try:
        return len(list(islice(optimal, 2))) == 1
    except EffortSpent:
        return None


def _minimax_notes(count: int, unique: Sequence[bool | None]) -> Iterator[str]:
    """`count` is how many saddle points are listed."""
    if not count:
        yield "There is no pure equilibrium (no saddle point), so best play is a mix."
    elif count == 1:
        yield "There is a saddle point, so neither player needs to mix."
    elif count < MOST_SADDLE_POINTS:
        yield f"There are {count} saddle points, all of one value, so neither player needs to mix."
    else:
        yield f"There are at least {count:,} saddle points, all of one value. Only so many are listed."
    if False in unique:
        yield "Other strategies are optimal too. All have this value, but the chances of winning may differ."
    elif None in unique:
        yield "Other strategies may be optimal too. All would have this value."


def _reply_notes(game: OneShot) -> Iterator[str]:
    if not game.free or len(game.best_replies) == 1:
        return
    if game.table.total is not None or len(game.table.shape) == 1:
        yield "Several moves are equally good; the first of them is shown."
    else:
        how = "at random" if game.tie_break == "uniform" else f"by taking the {game.tie_break}"
        yield (
            f"Several replies are equally good, and the tie-break chooses among them {how}. "
            "What the fixed seats get may hang on that."
        )


def _equilibrium_notes(game: OneShot, equilibria: Equilibria) -> Iterator[str]:
    profiles = [mixes for mixes, _ in equilibria.found]
    has_pure = any(all(len(mixes[seat]) == 1 for seat in game.free) for mixes in profiles)
    if not has_pure:
        yield "There is no pure equilibrium."
    if equilibria.complete and len(profiles) == 1:
        yield "This is the only equilibrium."
    if equilibria.cut_short:
        yield f"There are more than {MOST_EQUILIBRIA:,} equilibria, and only so many are listed."
    if equilibria.regret:
        yield (
            "This equilibrium was not found in fractions, and may be irrational. Against the strategies "
            f"given, no player gains more than {game.error:.1e} by deviating."
        )
    if len(game.free) > 2 and not has_pure:
        yield "With three or more players only one mixed equilibrium is sought. There may be others."
    elif len(game.free) > 2:
        yield "With three or more players only pure equilibria are listed: mixed ones were not sought."
    elif not equilibria.complete and not equilibria.cut_short:
        yield (
            "The game is too large to list every extreme equilibrium. All the pure ones are listed, "
            "but mixed ones may be missing."
        )
    if len(game.free) == 2 and any(
        len({tuple(mixes[seat].items()) for mixes in profiles}) < len(profiles) for seat in game.free
    ):
        yield (
            "The game is degenerate: where two of these equilibria share one player's strategy, "
            "every blend of the two is an equilibrium too."
        )
