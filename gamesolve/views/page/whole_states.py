"""A page's views of a game in which everyone sees the state."""

from collections.abc import Sequence
from fractions import Fraction

from gamesolve.progress import report_progress
from gamesolve.results.positions import (
    afresh,
    line_to,
    move_of,
    reward_of,
    rules_of,
    shown,
    stage_of,
    state_of,
)
from gamesolve.results.records import MoveValue, Strategies
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.rules.numbers import Number
from gamesolve.views.diagram.annotations import Annotator
from gamesolve.views.diagram.boxes.labels import chance_label
from gamesolve.views.json_form import JsonObject
from gamesolve.views.move_phrases import described
from gamesolve.views.page.entries import Entries, move_entry, page_text
from gamesolve.views.page.size import check_fits
from gamesolve.views.play.coaching import judge, judge_options, odds_text
from gamesolve.views.terminal import printable


def write_states(solution: Solution, entries: Entries) -> None:
    """Every position that can follow this one, which comes first."""
    count = check_fits(rules_of(solution), line_to(solution).position)
    walk = _Walk(solution, entries)
    for here in walk.met:
        walk.write(here)
        report_progress("Writing the page", len(entries.nodes), count)


class _PupilsAnnotator(Annotator):
    """Says who wins, and how likely that is, in the words of the rest of the page."""

    names_conway_values = False

    def chance_text(self, number: Number) -> str:
        return odds_text(number)


class _Walk:
    """Writes a position, and adds to `met` the new positions that its moves lead to."""

    def __init__(self, root: Solution, entries: Entries) -> None:
        self._annotator, self._entries = _PupilsAnnotator(root), entries
        self.met = [afresh(root)]
        self._numbers = {line_to(root).position: 0}
        # A position is written once, however it is reached, so points already scored are not known.
        self._whole_game = not rules_of(root).reward

    def write(self, here: Solution) -> None:
        moves = here.moves or ()
        following = list(map(here.after, moves))
        self._entries.add_node(
            self._entries.views.number(self._view(here, following)),
            list(map(self._number, following)),
            stage_of(here).payoffs,
            [reward_of(here, move) for move in moves],
            [Fraction(line_to(each).weight, line_to(here).weight) for each in following],
        )

    def _view(self, here: Solution, following: Sequence[Solution]) -> JsonObject:
        annotation, moves = self._annotator.annotation(here), here.moves or ()
        entries = [self._move(here, move, after) for move, after in zip(moves, following, strict=True)]
        view: JsonObject = {
            "text": page_text(shown(here)),
            "mover": here.to_move,
            "verdict": list(map(printable, annotation.lines)),
            "fill": annotation.tone.fill,
            "moves": entries,
        }
        if here.options:
            strategies = here.strategies or (here.equilibria[0].strategies if here.equilibria else None)
            view["options"] = [list(map(printable, own)) for own in here.options]
            view["mixes"] = strategies and [self._mix(here, strategies, s) for s in range(here.players)]
            view["oneOfSeveral"] = bool(strategies and not here.strategies)
        elif isinstance(here.to_move, int):
            self._add_choice(here, here.to_move, moves, entries)
        return view

    def _add_choice(
        self, here: Solution, seat: int, moves: Sequence[MoveValue], entries: Sequence[JsonObject]
    ) -> None:
        """What a move has only where one seat chooses."""
        squares = self._entries.squares.of(state_of(here), [move_of(here, move) for move in moves])
        is_lost = self._is_lost(here, seat)
        for place, (move, entry) in enumerate(zip(moves, entries, strict=True)):
            if squares and squares[place]:
                entry["squares"] = squares[place]
            if move.rank is not None and not is_lost:
                entry["slower" if move.rank else "best"] = True
        if seat not in here.fixed_policies and len(equals := _equal_moves(moves)) > 1:
            for place in equals:
                entries[place]["chance"] = 1 / len(equals)

    def _move(self, here: Solution, move: MoveValue, following: Solution) -> JsonObject:
        phrase = move.label
        if not here.options:
            phrase = described(rules_of(here), state_of(here), move_of(here, move), move.label)
        entry = move_entry(move.label, phrase)
        if move.probability:
            entry["chance"] = float(move.probability)
        if here.to_move == "chance" or (move.probability and move.probability != 1):
            entry["odds"] = (
                chance_label(here, move) if move.probability is None else odds_text(move.probability)
            )
        if move.value and (here.options or self._annotator.points_only):
            entry["value"] = self._annotator.figures(move.value)
        if isinstance(seat := here.to_move, int) and move.rank is None and seat not in here.fixed_policies:
            entry |= self._entries.mistake(
                judge(here, following, seat, move.label, whole_game=self._whole_game)
            )
        return entry

    def _mix(self, here: Solution, strategies: Strategies, seat: int) -> list[JsonObject]:
        mix, mistakes = strategies[seat], judge_options(here, seat, strategies, whole_game=self._whole_game)
        is_lost, is_judged = self._is_lost(here, seat), all(move.value for move in here.moves or ())
        return [
            {"chance": float(mix.get(label, 0)), "odds": None if is_lost else odds_text(mix.get(label, 0))}
            | {"best": not is_lost and (label not in mistakes if is_judged else label in mix)}
            | self._entries.mistake(mistakes.get(label))
            for label in (here.options or ())[seat]
        ]

    def _is_lost(self, here: Solution, seat: int) -> bool:
        """Where points are scored or paid, there is more to play for than not to lose."""
        verdict = verdict_of(here)
        if verdict.result is Result.UNSOLVED:
            return True
        all_alike = len({move.value and move.value[seat] for move in here.moves or ()}) == 1
        no_margin = all_alike or (self._whole_game and (verdict.value_is_plain or not here.options))
        return no_margin and verdict.result_for(seat) is Result.LOSS

    def _number(self, following: Solution) -> int:
        position = line_to(following).position
        if position not in self._numbers:
            self._numbers[position] = len(self.met)
            self.met.append(afresh(following))
        return self._numbers[position]


def _equal_moves(moves: Sequence[MoveValue]) -> list[int]:
    """The places of the one move that is played, and of those that rank with it and pay every seat alike."""
    played = next((move for move in moves if move.probability == 1), None)
    if played is None or played.rank is None:
        return []
    return [
        place for place, move in enumerate(moves) if move.rank == played.rank and _pay_alike(move, played)
    ]


def _pay_alike(first: MoveValue, second: MoveValue) -> bool:
    pairs = zip(first.value or (), second.value or (), strict=False)
    return all(abs(a - b) <= 1e-12 if isinstance(a, float) else a == b for a, b in pairs)
