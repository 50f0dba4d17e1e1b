"""What is said of a position besides its figures: notes, details and an explanation.

They come from the solver, from the game's own hooks, and from patterns that are found in the answers. The
hooks are given the `Solution`, and may read one part of it to make another, so each part is made on its own.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import frozen

from gamesolve.errors import InputError
from gamesolve.results import ladder
from gamesolve.results.choices import MOST_LISTED_MOVES, Choices
from gamesolve.results.dead_ends import dead_end_note
from gamesolve.results.grundy_sequence import grundy_sequence
from gamesolve.rules.hooks import Claim, hook
from gamesolve.solvers.answers import Remarks

if TYPE_CHECKING:
    from gamesolve.solvers.conway.game_value import GameValue

_INEXACT_RULES = (
    "A float in the rules was taken at its binary value, or probabilities were rescaled to total 1, so the "
    "result is marked inexact. Write such numbers with fractions.Fraction."
)


@frozen(eq=False, slots=False)
class Commentary:
    _here: Choices

    def notes(self, solution: object) -> tuple[str, ...]:
        table = self._here.table
        notes = [
            *filter(None, [self.dead_end_note]),
            *table.answers.notes,
            *self._solvers.notes,
            *self.from_game("notes", solution),
        ]
        if not table.numbers_exact:
            notes.append(_INEXACT_RULES)
        if (count := len(self._here.stage.moves)) > MOST_LISTED_MOVES:
            notes.append(f"The {count:,} moves are not listed, being over {MOST_LISTED_MOVES:,}.")
        return tuple(dict.fromkeys(map(str, notes)))

    def details(self, solution: object) -> dict[str, object]:
        details = {"grundy": self._here.grundy, **self._solvers.details, **self._sequence(solution).details}
        if (rungs := self._ladder) is not None:
            details["ladder"] = rungs if len(rungs) <= ladder.MOST_LISTED else None
        if (chance := self._here.evaluation.finish_probability) not in (None, 1):
            details["finish_probability"] = self._here.table.figure_if_any(chance)
        return {**details, **self._games_details(solution)}

    def explanation(self, solution: object) -> tuple[str, ...]:
        rungs = self._ladder
        own = self.from_game("explain", solution) if rungs is None else [ladder.ladder_text(rungs)]
        return tuple(map(str, (*own, *self._solvers.explanation, *self._sequence(solution).explanation)))

    def from_game(self, name: Claim, solution: object) -> list[str]:
        """What the game's `notes` or `explain` says: one text, or several."""
        if not (method := hook(self._game, name)):
            return []

        def texts() -> list[str]:
            said = method(solution) or ()
            return [said] if isinstance(said, str) else list(map(str, said))

        return self._here.ask(texts)

    def game_value(self) -> "GameValue | None":
        table, line = self._here.table, self._here.line
        if table.problem.rules.partizan is None:
            return None
        if not table.answers.game_value:
            from gamesolve.solvers.conway.game_value import GameValue

            # A save holds only the text, which may have been cut short.
            if (text := self._solvers.details.get("canonical_form")) is None:
                return None
            with suppress(InputError):
                return GameValue(text)
            table = table.solve_from(line)
        return table.answers.game_value(line.position) if table.answers.game_value else None

    @cached_property
    def dead_end_note(self) -> str | None:
        return dead_end_note(self._here)

    @property
    def _game(self) -> object:
        return self._here.table.problem.game

    def _games_details(self, solution: object) -> Mapping[str, object]:
        method = hook(self._game, "details")
        return self._here.ask(lambda: dict(method(solution) or ())) if method else {}

    @cached_property
    def _solvers(self) -> Remarks:
        remark = self._here.table.answers.remark
        return remark(self._here.line.position) if remark else Remarks()

    @cached_property
    def _ladder(self) -> list[int] | None:
        """A game that explains itself has said all that it wants to."""
        return None if hook(self._game, "explain") else ladder.ladder_of(self._here)

    def _sequence(self, solution: object) -> Remarks:
        """The Grundy sequence, unless the game gives its own."""
        if self._here.line.labels != () or not hook(self._game, "parts") or self._here.grundy is None:
            return Remarks()
        return Remarks() if "sequence" in self._games_details(solution) else self._grundy_sequence

    @cached_property
    def _grundy_sequence(self) -> Remarks:
        return grundy_sequence(self._here.table, self._here.line.position.state)
