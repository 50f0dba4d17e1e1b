"""Hints during a game, and the naming of mistakes, in the terminal and on the page."""

from collections.abc import Mapping
from itertools import product
from math import inf, prod
from typing import NamedTuple

from gamesolve.results.decisions import Decision
from gamesolve.results.positions import finish_chance, knows_only_winner, rules_of
from gamesolve.results.records import Figure, Strategies
from gamesolve.results.scoring import PayoffKind
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.rules.numbers import Number
from gamesolve.views.play.known_moves import own_phrases
from gamesolve.views.play.opponent import strategies_against
from gamesolve.views.play.typed_moves import phrase_of
from gamesolve.views.words import (
    amount_text,
    counted,
    decimal_text,
    figure_text,
    joined,
    mix_text,
    percentage,
)

_LONGEST_FIGURE = 7
_LONGEST_ODDS = 5


class Outlook(NamedTuple):
    """What best play brings a seat."""

    text: str
    result: Result | None = None
    """None if the text is of a chance or a value."""


class Mistake(NamedTuple):
    """A move that lowered what its player could expect."""

    cost: Figure
    played: str
    reason: str
    """What was lost, and what was better. It follows a colon."""
    is_decisive: bool = False
    """Whether it changed a sure result."""

    def predicate(self, *, worst_of_several: bool = False) -> str:
        """What follows "Your 2nd move"."""
        effect = "cost the most" if worst_of_several else "was a mistake"
        return f"({self.played}) {'threw the game away' if self.is_decisive else effect}: {self.reason}"


def hint(solution: Solution, seat: int) -> str:
    if not finish_chance(solution):
        return "Hint: there is no way to finish from here."
    if solution.strategies is None and not solution.equilibria:
        return "Hint: no best move is known here."
    mix = strategies_against(solution, seat)[seat]
    advice = mix_text(mix) if solution.options else phrase_of(solution, next(iter(mix)))
    if (chance := finish_chance(solution)) < 1:
        return f"Hint: {advice}. Best play gives you {_finishing(chance).text}."
    if solution.value is None and not knows_only_winner(solution):
        return f"Hint: {advice}, which suits the equilibrium that the computer plays."
    text, result = outlook(solution, seat)
    if result is Result.UNSOLVED:
        return "Hint: the puzzle cannot be solved from here."
    length = f" in {counted(solution.plies, 'move')}" if solution.plies and not solution.options else ""
    return f"Hint: {advice}. Best play gives you {text}{length}."


def outlook(solution: Solution, seat: int) -> Outlook:
    """A sure result, such as "a win", where that says as much as the value; else a chance, or the value."""
    if solution.value is None:
        return _proved(solution, seat)
    verdict, value = verdict_of(solution), solution.value[seat]
    result, wins, losses = verdict.result_for(seat), verdict.wins, verdict.losses
    told = wins and losses and abs(float(value) - float(wins[seat] - losses[seat])) < 1e-6
    if result is Result.ENDLESS and not verdict.is_draw:
        result = None
    if result and (told or verdict.is_puzzle or (result, value) in ((Result.WIN, 1), (Result.LOSS, -1))):
        return Outlook(result.noun, result)
    if told and wins and 0 < wins[seat] < 1:
        return _winning(wins[seat])
    return _worth(value)


def judge(
    before: Solution, after: Solution, seat: int, label: str, *, whole_game: bool = True
) -> Mistake | None:
    """What a move gave away. Unless `whole_game`, the solutions leave out the points scored earlier."""
    if before.options:
        return judge_options(before, seat, strategies_against(before, seat), whole_game=whole_game).get(label)
    if not before.best_labels:
        return None
    cost: Figure = inf
    if _is_less(finish_chance(after), finish_chance(before), before):
        outlooks, whole_game = (_finishing(finish_chance(before)), _finishing(finish_chance(after))), True
    elif before.value and after.value:
        was, now = before.value[seat], after.value[seat]
        if not _is_less(now, was, before):
            return None
        cost, outlooks = was - now, (outlook(before, seat), outlook(after, seat))
        if outlooks[0] == outlooks[1] or not whole_game:
            outlooks = _worth(was), _worth(now)
    elif knows_only_winner(before) and _standing(after, seat) < _standing(before, seat):
        outlooks = _proved(before, seat), _proved(after, seat)
    else:
        return None
    played, better = phrase_of(before, label), phrase_of(before, before.best_labels[0])
    return _mistake(cost, played, better, outlooks, whole_game)


def judge_options(
    solution: Solution, seat: int, mixes: Strategies, *, whole_game: bool = True
) -> dict[str, Mistake]:
    """A seat's mistakes at a simultaneous move, by label: against the others' mixes, not against luck."""
    worths = _worths_against(mixes, solution, seat)
    better = max(worths, key=worths.__getitem__, default="")
    return {
        label: _mistake(
            worths[better] - worth, label, better, (_worth(worths[better]), _worth(worth)), whole_game
        )
        for label, worth in worths.items()
        if _is_less(worth, worths[better], solution)
    }


def judge_decision(solution: Solution, decision: Decision) -> dict[str, Mistake]:
    """The mistakes at an information set, by label: by what could be expected, not by how they turn out."""
    labels, worths, chances = decision.own.labels, decision.worths, decision.finish_chances
    phrases, outlooks = own_phrases(decision.tree, decision.own), _outlooks(solution, decision)
    best = max(range(len(labels)), key=lambda place: (chances[place], worths[place]))
    mistakes = {}
    for label, phrase, worth, chance, left in zip(labels, phrases, worths, chances, outlooks, strict=True):
        if chance < chances[best]:
            finishes = _finishing(chances[best]), _finishing(chance)
            mistakes[label] = _mistake(inf, phrase, phrases[best], finishes, True)
        elif chance and (cost := worths[best] - worth) > (solution.error or 0) ** 0.5:
            mistakes[label] = _mistake(cost, phrase, phrases[best], (outlooks[best], left), True)
    return mistakes


def telling_chances(solution: Solution, decision: Decision) -> list[Figure] | None:
    """Each move's chance of winning, if that says all that its worth does: a win pays 1, and else 0 or -1."""
    if verdict_of(solution).kind is not PayoffKind.WIN_OR_LOSE or rules_of(solution).reward:
        return None
    pairs = list(zip(decision.worths, decision.win_chances, strict=True))
    tells = any(all(abs(win + (1 - win) * loss - worth) < 1e-9 for worth, win in pairs) for loss in (0, -1))
    return decision.win_chances if tells else None


def odds_text(chance: Number) -> str:
    """A percentage, after the fraction if that is short enough to take in."""
    figure, percent = figure_text(chance), percentage(chance, certain=chance == 1)
    return f"{figure} ({percent})" if "/" in figure and len(figure) <= _LONGEST_ODDS else percent


def review(mistakes: Mapping[int, Mistake]) -> str:
    """Names the costliest mistake, and of equals the first. The keys count the person's own moves from 1."""
    worst = max(mistakes, key=lambda number: mistakes[number].cost)
    text = f"Your {_ordinal(worst)} move {mistakes[worst].predicate(worst_of_several=len(mistakes) > 1)}"
    if others := [_ordinal(number) for number in mistakes if number != worst]:
        text += f" Your {joined(others)} gave something away too."
    return text


def _mistake(
    cost: Figure, played: str, better: str, outlooks: tuple[Outlook, Outlook], whole_game: bool
) -> Mistake:
    before, after = outlooks
    scope = "" if whole_game else ", counting only the points still to come"
    reason = f"it turned {before.text} into {after.text}{scope}. The best move was: {better}."
    return Mistake(cost, played, reason, bool(before.result and after.result))


def _worths_against(mixes: Strategies, solution: Solution, seat: int) -> dict[str, Figure]:
    worths: dict[str, Figure] = {}
    for labels, move in zip(product(*solution.options or ()), solution.moves or (), strict=False):
        if move.value is None:
            return {}
        chance = prod([mixes[other].get(label, 0) for other, label in enumerate(labels) if other != seat])
        worths[labels[seat]] = worths.get(labels[seat], 0) + chance * move.value[seat]
    return worths


def _is_less(got: Number, possible: Number, solution: Solution) -> bool:
    if solution.error is None:
        return got < possible
    # Mixes in floats are less accurate than the value that they guarantee.
    error = solution.error**0.5 if solution.options else solution.error
    return got < possible - 2 * error * max(1.0, abs(float(possible)))


def _outlooks(solution: Solution, decision: Decision) -> list[Outlook]:
    chances = telling_chances(solution, decision)
    return list(map(_winning, chances) if chances else map(_worth, decision.worths))


def _standing(solution: Solution, seat: int) -> int:
    """1, 0 or -1, where only the winner was proved. With neither winner nor value, a lone player has lost."""
    if solution.winner is not None:
        return 1 if solution.winner == seat else -1
    return 0 if solution.tie_probability == 1 else -1


def _proved(solution: Solution, seat: int) -> Outlook:
    result = (Result.LOSS, Result.TIE, Result.WIN)[_standing(solution, seat) + 1]
    return Outlook(result.noun, result)


def _winning(chance: Number) -> Outlook:
    return Outlook(f"a winning chance of {odds_text(chance)}")


def _finishing(chance: Number) -> Outlook:
    if chance in (0, 1):
        return Outlook("a sure finish", Result.SOLVED) if chance else Outlook("a failure", Result.UNSOLVED)
    return Outlook(f"a chance to finish of {odds_text(chance)}")


def _worth(value: Figure) -> Outlook:
    is_long = "/" in (figure := figure_text(value)) and len(figure) > _LONGEST_FIGURE
    return Outlook(f"a value of {decimal_text(value) if is_long else amount_text(value)}")


def _ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{suffix}"
