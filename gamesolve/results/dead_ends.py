"""Saying so when best play fails to finish, or ends at a dead end: often an ending that was forgotten."""

from contextlib import suppress
from typing import Final

from gamesolve.errors import GameSolveError
from gamesolve.results.choices import Choices
from gamesolve.results.choosing import name_of_play
from gamesolve.results.seats import name_of_seat
from gamesolve.rules.numbers import number_text
from gamesolve.rules.rulebook import FINISHED_NODE

# How many moves are looked at: where the solve met a dead end, and where it may have met none of the states.
_MOST_MOVES, _MOST_MOVES_ON_SPEC = 300_000, 3000
_NO_RESULT: Final = "is left with no move, though the rules give no outcome there"


def dead_end_note(here: Choices) -> str | None:
    """A sentence for the first lines of the answer, if one is due."""
    table, chance = here.table, here.evaluation.finish_probability
    rules, answers = table.problem.rules, table.answers
    if not rules.outcome:
        return None
    if here.stage.mover == FINISHED_NODE:
        return (who := _stuck_player(here)) and f"That is a dead end: {who} {_NO_RESULT}."
    if chance is not None:
        verb = "The policy finishes" if rules.fixed_policies else "At best, play finishes"
        return (
            None
            if chance in (0, 1)
            else f"{verb} with probability {number_text(chance)}: otherwise it fails."
        )
    # A graph, a tree and a search have asked the rules about every ending that their answer rests on.
    has_looked = answers.graph is not None or table.is_tree or (answers.compiled and answers.states is None)
    if has_looked and not rules.findings.has_dead_end:
        return None
    with suppress(GameSolveError):
        return _along_best_play(here, _MOST_MOVES if rules.findings.has_dead_end else _MOST_MOVES_ON_SPEC)
    return None


def _along_best_play(start: Choices, most_moves: int) -> str | None:
    """Depth first, as one play that ends there is enough."""
    if (start.evaluation.plies or 0) > most_moves:
        return None
    is_one_of_many = start.table.problem.settings.winner_only
    waiting, met, has_branched = [(start, start.line)], {start.identity(start.line)}, is_one_of_many
    while waiting:
        before, line = waiting.pop()
        here = before.onward(line)
        if who := _stuck_player(here):
            play = "play" if start.table.policies or is_one_of_many else name_of_play(start.table)
            verb = "can end" if has_branched else "ends"
            return f"{play.capitalize()} {verb} at a dead end: {who} {_NO_RESULT}."
        if (most_moves := most_moves - len(here.stage.moves)) < 0:
            return None
        played = [place for place, chance in enumerate(here.chances) if chance]
        has_branched |= len(played) > 1
        for place in played:
            line = here.line_after(here.stage.moves[place], here.labels[place])
            if here.identity(line) not in met:
                met.add(here.identity(line))
                waiting.append((here, line))
    return None


def _stuck_player(here: Choices) -> str | None:
    rules, (state, seat) = here.table.problem.rules, here.line.position
    if here.stage.mover != FINISHED_NODE or not here.ask(rules.is_dead_end, here.line.position):
        return None
    return here.ask(
        name_of_seat, rules.game, rules.players, here.ask(rules.mover, state) if seat is None else seat
    )
