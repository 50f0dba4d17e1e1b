"""The steps that win from each total, by backward induction on the rules themselves.

They do not depend on the step just played, which only bars some of them. So one row for each distance holds a
whole strategy: play any step of the row that is allowed.

Beyond the greatest step, a row follows from the window of rows within that step below it. So a window that
occurs twice proves a period, unless a step multiplies or a total is forbidden.
"""

from functools import lru_cache

from attrs import frozen

from gamesolve.toolkit import Repeat

from .rules import AddUpRules

MOST_MOVES = 1_000_000

Row = tuple[tuple[int | str, ...], ...]
"""For each seat that has its own steps, those that win if they may be played."""


@frozen
class WinningSteps:
    """For two players, with no supply. The opening is left aside."""

    game: AddUpRules
    rows: list[Row]
    """By distance, from 0."""
    repeat: Repeat | None

    @staticmethod
    @lru_cache(maxsize=2)
    def of(game: AddUpRules, farthest: int) -> "WinningSteps":
        """As far as a period, or a distance, or `MOST_MOVES` allows."""
        seats = range(1 + game.partizan)
        found = WinningSteps(game, [((),) * len(seats)], None)
        greatest = max((step for seat in seats for step in game.offered(seat)[-1:]), default=1)
        may_repeat = game.by_distance and all(each.finite for each in game.step_sets)
        choices = sum(len(game.offered(seat)) + len(game.step_sets[seat].factors) for seat in seats)
        # Where a step is barred, finding out whether the reply has another takes as many looks again.
        work = max(choices, 1) ** (1 + game.bars_steps) + greatest * may_repeat
        windows: dict[tuple[Row, ...], int] = {}
        for distance in range(1, min(farthest, game.reach - bool(game.opening), MOST_MOVES // work) + 1):
            states = (game.state_at(game.last_total - distance, seat) for seat in seats)
            found.rows.append(tuple(map(found._winning, states)))
            if may_repeat and distance >= 2 * greatest:
                earlier = windows.setdefault(tuple(found.rows[-greatest:]), distance)
                if earlier < distance:
                    return WinningSteps(game, found.rows, Repeat(earlier - greatest + 1, distance - earlier))
        return found

    def covers(self, distance: int) -> bool:
        """Whether the row at a distance is known."""
        return self.repeat is not None or distance < len(self.rows)

    def row(self, distance: int) -> Row:
        """That of any distance that is covered."""
        return self.rows[self.repeat.fold(distance) if self.repeat else distance]

    def mover_wins(self, state: int) -> bool:
        """At a state after the opening."""
        game = self.game
        distance = game.last_total - game.total(state)
        if distance < 0:
            return game.overshoot == "loses"
        winning = self.row(distance)[game.seat(state)]
        if not distance or not (game.bars_steps or game.misere):
            return bool(winning) if distance else game.misere
        legal = game.steps_at(state)
        return any(step in legal for step in winning) if legal else game.misere

    def _winning(self, state: int) -> tuple[int | str, ...]:
        game = self.game
        return tuple(step for step in game.steps_at(state) if not self.mover_wins(game.added(state, step)))
