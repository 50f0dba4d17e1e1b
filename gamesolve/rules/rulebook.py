"""A game as the engine reads it: defaults filled in, numbers made exact, every answer checked."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, product
from random import Random
from typing import Any, Final

from attrs import define

from gamesolve.errors import InputError, LimitError, RulesError
from gamesolve.rules.blame import Fault, blaming, brief, plugin_exception
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.hooks import Aid, Claim, Rule, hook
from gamesolve.rules.joint_moves import JointMoves
from gamesolve.rules.mutable.frozen import move_text
from gamesolve.rules.mutable.seam import LEFT_LAZY, Seam, Unfrozen, seam_for
from gamesolve.rules.number_reader import NumberReader
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.partizan import Partizan
from gamesolve.rules.probabilities import in_proportion, uniform
from gamesolve.rules.protocol import (
    CHANCE,
    SIMULTANEOUS,
    AnyGame,
    AnyMove,
    AnyState,
    Opening,
    Position,
    plain_text,
)
from gamesolve.rules.stages import (
    CHANCE_NODE,
    FINISHED_NODE,
    MOST_MOVES,
    SIMULTANEOUS_NODE,
    FixedPolicy,
    Stage,
    check_joint_moves,
    check_listable,
    joint_stage,
    possible_stage,
    refuse_repeats,
)
from gamesolve.rules.survey import survey

# Whoever asks a rulebook for a stage needs these to read it.
__all__ = [
    "CHANCE_NODE",
    "FINISHED_NODE",
    "MOST_PLAYERS",
    "ROLL_WITH_DICE",
    "SIMULTANEOUS_NODE",
    "FixedPolicy",
    "Rulebook",
    "Stage",
    "check_listable",
    "check_seat",
]

MOST_PLAYERS: Final = 10_000

ROLL_WITH_DICE: Final = (
    "Let `moves` return `gamesolve.dice(count, faces)`, which gives each sorted roll once with its chance, "
    "or your own mapping of results to chances."
)

# Eight dice, one by one, still fit.
_VERY_MANY_MOVES, _ROLLS_SAMPLED, _SHARE_THAT_SHOWS_REPEATS = 2_000_000, 5000, 0.8
_MOVES_SURVEYED, _MOST_OPENING_MOVES = 20_000, 2_000_000
_LATE_CHOICE = (
    f"No choice was found in {_MOVES_SURVEYED:,} moves from the start, so `discount` was charged on each, "
    "but there is one here. Say which moves are charged with a method, `discount(state, move)`."
)


@define
class Findings:
    """What the calls into a game have shown so far. A rulebook shares this with its variants."""

    has_gain: bool = False
    """A lone player has had a reward above 0."""
    has_dead_end: bool = False
    was_surveyed_for_gains: bool = False


class Rulebook(NumberReader):
    """Every call from the engine into a game. Methods raise `Fault`; the caller adds where it happened."""

    def __init__(
        self,
        game: AnyGame,
        *,
        symmetry: bool = True,
        fixed_policies: Mapping[int, FixedPolicy] = {},
        earlier_meaning: bool = False,
        like: "Rulebook | None" = None,
    ) -> None:
        """`earlier_meaning` is for a save from version 1.1 or before: see `earlier_meaning_notes`.

        `like` is another rulebook of the same game, which lends its seam.
        """
        _check_is_game(game)
        self.earlier_meaning = earlier_meaning
        self.game = game
        self.fixed_policies = fixed_policies
        super().__init__(_read_players(game))
        self.seam: Seam | None = like.seam if like else seam_for(game)
        """Where states or moves can change. All that goes in and out of a rulebook is then frozen."""
        self.offered = self._through_seam("moves", game.moves)
        """The game's `moves`, unchecked, for a loop that is in a hurry."""
        self.following = self._through_seam("play", game.play)
        """Its `play`, likewise."""
        self._discount_method = self.hook("discount")
        self.discount = None if self._discount_method else self._read_discount()
        """The game's number, or None if it has a method. `discount_on` says what a move is charged."""
        wish = getattr(game, "compiled", None)
        self.compiled = None if wish is None else bool(wish)
        self.outcome = self.hook("outcome")
        self.turn = self.hook("turn")
        self.probability = self.hook("probability")
        self.reward = self.hook("reward")
        self.canonical = self.hook("canonical") if symmetry else None
        self.tier = self.hook("tier")
        self._label = self.hook("label")
        self.findings, self._seems_choiceless = Findings(), False
        self.partizan = game if isinstance(game, Partizan) else None
        """The game, if its moves depend on the seat. Seats then rotate, but are not alike."""
        self.offered_to = self.hook("moves_for")
        if self.partizan is not None and (self.turn or self.players != 2):
            raise RulesError("In a Partizan game Left and Right alternate. Remove `turn` and `players`.")

    def hook(self, name: Rule | Claim | Aid) -> Callable[..., Any] | None:
        """An optional method, if the game has it, for states and moves as the engine holds them."""
        method = hook(self.game, name)
        return method and self._through_seam(name, method)

    def _through_seam(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        return self.seam.wrapped(name, method) if self.seam else method

    def own_copy(self, value: object) -> Any:
        """A state or a move as the author's own objects, which whoever gets them may change."""
        return self.seam.own_copy(value) if self.seam else value

    def held_state(self, state: object) -> Any:
        """A state that a caller gave, as the engine holds it."""
        return self.seam.given_state(state) if self.seam else state

    def held_move(self, move: object, among: Sequence[AnyMove] = ()) -> Any:
        """Likewise for a move. If it is `among` a stage's, it is that one, which may be part of the state."""
        if not self.seam or (held := self.seam.frozen(move)) is move:
            return move
        return among[among.index(held)] if held in among else held

    def check_hashable(self, value: object, what: str) -> None:
        try:
            hash(value)
        except TypeError as error:
            message = f"A {what} must be hashable here, but {brief(value)} is not ({error})."
            raise Unfrozen(self.game, message) from None

    def variant(self, *, symmetry: bool = True, fixed_policies: Mapping[int, FixedPolicy] = {}) -> "Rulebook":
        """Fresh rules of the same game, with the same meaning."""
        rules = Rulebook(
            self.game,
            symmetry=symmetry,
            fixed_policies=fixed_policies,
            earlier_meaning=self.earlier_meaning,
            like=self,
        )
        rules.findings = self.findings
        if "discounts_periods" in vars(self):
            rules.discounts_periods, rules._seems_choiceless = self.discounts_periods, self._seems_choiceless
        return rules

    def earlier_meaning_notes(self) -> list[str]:
        """What must be said of answers that these rules give under the earlier meaning."""
        now, notes = Rulebook(self.game, like=self), []
        if self.earlier_meaning and now.discounts_periods:
            notes.append(
                "This save is from an earlier version, and charges the discount on every move, chance's too. "
                "A new solve charges it once a period."
            )
        if self.earlier_meaning and now.is_cost_game:
            notes.append(
                "This save is from an earlier version, in which being stuck, or never finishing, cost "
                "nothing more. A new solve counts either as worse than any finish."
            )
        return notes

    @property
    def rotates(self) -> bool:
        return self.turn is None

    def _first_state(self) -> Any:
        try:
            state = self._through_seam("start", self.game.start)()
        except InputError:
            raise
        except Fault as fault:
            raise RulesError(f"{fault} This happened at the start.") from None
        except Exception as error:
            raise RulesError(f"The game raised {plugin_exception(error)}.") from error
        with blaming(state, list):
            self.check_hashable(state, "state")
        return state

    def start(self) -> Position:
        state = self._first_state()
        with blaming(state, list):
            if self.discounts_periods and self._is_chance(state):
                return Opening(state, None)
        return Position(state, 0 if self.rotates else None)

    def position_of(self, state: AnyState) -> Position:
        """In a game with `turn`, a state as play can first meet it: before the first choice, if it can be."""
        if self.discounts_periods and self._is_chance(state) and state in self._opening_states:
            return Opening(state, None)
        return Position(state, None)

    def next_seat(self, seat: int | None) -> int | None:
        return None if seat is None else (seat + 1) % self.players

    def play(self, position: Position, move: AnyMove) -> Position:
        state = self.following(position.state, move)
        self.check_hashable(state, "state")
        if type(position) is Opening and self._is_chance(state):
            return Opening(state, None)
        return Position(state, self.next_seat(position.seat))

    def representative(self, position: Position) -> Position:
        return position._replace(state=self.canonical(position.state)) if self.canonical else position

    def stage(self, state: AnyState, seat: int | None) -> Stage:
        if self.outcome and (outcome := self.outcome(state)) is not None:
            return Stage(FINISHED_NODE, (), self.payoffs(outcome, seat))
        mover = self.mover(state) if seat is None else seat
        if self.partizan is None or self.offered_to is None:
            moves = self._moves(state)
        else:
            moves = self._listed(state, self.offered_to(state, mover), "moves_for")
        if not moves:
            self.findings.has_dead_end = True
            return Stage(FINISHED_NODE, (), self.dead_end(mover))
        if mover == CHANCE_NODE:
            return self._chance_stage(state, moves)
        if isinstance(moves, dict):
            moves = tuple(moves)
        if mover == SIMULTANEOUS_NODE:
            return self._joint_stage(Position(state, seat), moves)
        if mover in self.fixed_policies:
            return possible_stage(mover, moves, self.fixed_policies[mover](Position(state, seat), moves))
        return Stage(mover, moves)

    def _chance_stage(self, state: AnyState, moves: Sequence[AnyMove] | dict[Any, Any]) -> Stage:
        if type(moves) is Counter and not self.probability and all(type(n) is int for n in moves.values()):
            # It stands for its elements, which are repeats.
            if not (counts := +moves):
                raise Fault("`moves` returned a Counter with no count above 0, at a CHANCE state.")
            return Stage(CHANCE_NODE, tuple(counts), None, in_proportion(tuple(counts.values())))
        if isinstance(moves, dict):
            try:
                return possible_stage(CHANCE_NODE, tuple(moves), self.distribution(list(moves.values())))
            except Fault as fault:
                # It may map the moves to something else, from which `probability` works out their chances.
                if not self.probability:
                    raise Fault(
                        f"`moves` returned a mapping, which gives each move's chance. {fault}"
                    ) from None
            moves = tuple(moves)
        if self.probability:
            chances = self.distribution([self.probability(state, move) for move in moves])
            return possible_stage(CHANCE_NODE, moves, chances)
        if type(moves) is tuple:
            self.check_hashable(moves, "move")
            if len(set(moves)) < len(moves):
                counts = Counter(moves)
                return Stage(CHANCE_NODE, tuple(counts), None, in_proportion(tuple(counts.values())))
        return Stage(CHANCE_NODE, moves, None, uniform(len(moves)))

    def dead_end(self, mover: int) -> Payoffs:
        if mover < 0:
            kind = "CHANCE" if mover == CHANCE_NODE else "SIMULTANEOUS"
            raise Fault(f"A {kind} state has no moves. Give it some, or let `outcome` finish it.")
        if self.reward:
            return STUCK if self.is_cost_game else self.nothing
        if self.partizan is not None and self.partizan.misere:
            return self._singling_out(mover, 1)
        if self.rotates and self.players > 1:
            return self._singling_out((mover - 1) % self.players, 1)
        return self._singling_out(mover, -1)

    def is_dead_end(self, position: Position) -> bool:
        """For a position where play is over: whether the game has `outcome`, which does not finish it."""
        return self.outcome is not None and not self._is_finished(position.state)

    @property
    def is_cost_game(self) -> bool:
        """Whether the question is the cheapest way to finish: one plays, with `outcome`, and no reward gains.

        That is judged by the first moves from the start and by all that have been met since. So it may turn
        False during a solve, and whoever has used it must then begin again.
        """
        if self.players > 1 or not (self.outcome and self.reward) or self.earlier_meaning:
            return False
        if not self.findings.was_surveyed_for_gains:
            self.findings.was_surveyed_for_gains = True
            self._survey_for_gains()
        return not self.findings.has_gain

    def _survey_for_gains(self) -> None:
        rules = self.variant()

        def children(position: Position) -> Iterator[Position]:
            stage = rules.stage(*position)
            for move in stage.moves:
                rules.scored_by(position.state, move, stage.mover)
                yield rules.play(position, move)

        for _ in survey(rules.start(), children, _MOVES_SURVEYED):
            if self.findings.has_gain:
                return

    def rewards(self, written: object, mover: int) -> Payoffs:
        """What `reward` returned, as points for each seat."""
        points = self._points(written, mover)
        if self.players == 1 and points[0] > 0:
            self.findings.has_gain = True
        return points

    def scored_by(self, state: AnyState, move: AnyMove, mover: int) -> Payoffs:
        return self.rewards(self.reward(state, move), mover) if self.reward else self.nothing

    def discount_on(self, position: Position, move: AnyMove, following: Position) -> Exact:
        """The factor on all that comes after a move. A number is charged on the last move of a period."""
        if self.discount is None:
            return self.written_discount(position.state, move)
        if self.discounts_periods and (type(position) is Opening or self._is_chance(following.state)):
            return 1
        return self.discount

    def written_discount(self, state: AnyState, move: AnyMove) -> Exact:
        """What the game's method gives."""
        assert self._discount_method
        discount = self._number(self._discount_method(state, move), "discount")
        if not 0 < discount <= 1:
            raise Fault(
                f"`discount` gave {discount} for {brief(move)}, but it must be above 0 and at most 1."
            )
        return discount

    @cached_property
    def discounts_periods(self) -> bool:
        """Whether `discount` is a number that some moves may be spared: there is `turn`, and some choice."""
        if self.discount in (1, None) or self.rotates or self.earlier_meaning:
            return False
        for position in self._before_any_choice(_MOVES_SURVEYED):
            with blaming(position.state):
                if (
                    not self._is_finished(position.state)
                    and self.turn
                    and self.turn(position.state) != CHANCE
                ):
                    return True
        self._seems_choiceless = True
        return False

    @cached_property
    def _opening_states(self) -> frozenset[Any]:
        return frozenset(position.state for position in self._before_any_choice(_MOST_OPENING_MOVES))

    def _before_any_choice(self, most_moves: int) -> Iterator[Position]:
        """The positions that chance alone leads to from the start."""
        rules = self.variant()

        def children(position: Position) -> Iterator[Position]:
            moves = rules.stage(*position).moves if rules._is_chance(position.state) else ()
            return (rules.play(position, move) for move in moves)

        return survey(Position(self._first_state(), None), children, most_moves)

    def _is_finished(self, state: AnyState) -> bool:
        return self.outcome is not None and self.outcome(state) is not None

    def _is_chance(self, state: AnyState) -> bool:
        return not self._is_finished(state) and self.mover(state) == CHANCE_NODE

    def check_tiers(self, state: AnyState, following: AnyState) -> None:
        """Hold a game to its promise that no move lowers the tier."""
        assert self.tier
        before, after = self.tier(state), self.tier(following)
        for tier in (before, after):
            if not hasattr(tier, "__index__"):
                raise Fault(f"`tier` returned {brief(tier)}. Return an integer that no move lowers.")
        if after < before:
            raise Fault(
                f"`tier` falls from {before} to {after} on the move to {brief(following)}. "
                "Return an integer that no move lowers, or remove `tier`."
            )

    def broken_symmetry(self, representative: AnyState) -> Fault:
        return Fault(
            f"`canonical` gives {brief(representative)}, whose moves lead elsewhere or score otherwise. "
            "A representative must be the same game as the state that it stands for."
        )

    def labels(self, state: AnyState, moves: Sequence[AnyMove]) -> tuple[str, ...]:
        """The names of one seat's moves, or of chance's."""
        check_listable(state, moves)
        if self._label:
            labels = tuple([str(self._label(state, move)) for move in moves])
        else:
            labels = tuple(map(move_text if self.seam else plain_text, moves))
        if len(set(labels)) < len(labels):
            refuse_repeats(moves, labels)
        return labels

    def stage_labels(self, state: AnyState, stage: Stage) -> tuple[str, ...]:
        """The names of a stage's moves. A joint move's name is those of its entries, joined by commas."""
        if stage.mover != SIMULTANEOUS_NODE:
            return self.labels(state, stage.moves)
        return tuple(map(",".join, product(*(self.labels(state, own) for own in stage.options))))

    def show(self, state: AnyState) -> str:
        show = self.hook("show")
        return str(show(state)) if show else plain_text(state)

    def _moves(self, state: AnyState) -> Sequence[AnyMove] | dict[Any, Any]:
        return self._listed(state, self.offered(state), "moves")

    def _listed(self, state: Any, written: Any, method: str) -> Sequence[AnyMove] | dict[Any, Any]:
        if (type(written) is tuple or type(written) is list) and len(written) <= _VERY_MANY_MOVES:
            return tuple(written)
        if isinstance(written, Mapping):
            return written if type(written) is Counter else dict(written)
        is_lazy = isinstance(written, Sequence) and type(written) not in (tuple, list)
        if type(written) is JointMoves or (is_lazy and len(written) > LEFT_LAZY):
            lazy: Sequence[Any] = written
            return lazy
        try:
            remaining = iter(written)
        except TypeError:
            raise Fault(
                f"`{method}` returned {brief(written)}. Return a list of moves, empty if there are none."
            ) from None
        moves = tuple(islice(remaining, _VERY_MANY_MOVES + 1))
        if len(moves) > _VERY_MANY_MOVES:
            self._refuse_rolls_one_by_one(state, moves)
            moves += tuple(islice(remaining, MOST_MOVES - _VERY_MANY_MOVES))
            check_listable(state, moves)
        return moves

    def _refuse_rolls_one_by_one(self, state: AnyState, moves: Sequence[AnyMove]) -> None:
        if not self.turn or self.mover(state) != CHANCE_NODE:
            return
        sample = Random(0).sample(moves, _ROLLS_SAMPLED)
        results = {self.play(Position(state, None), move) for move in sample}
        if len(results) < len(sample) * _SHARE_THAT_SHOWS_REPEATS:
            raise LimitError(
                f"Chance has over {_VERY_MANY_MOVES:,} moves at the state {brief(state)}, and they lead to "
                f"far fewer states: {len(sample):,} of them gave {len(results):,}. {ROLL_WITH_DICE}"
            )

    def mover(self, state: AnyState) -> int:
        assert self.turn
        written = self.turn(state)
        if written == CHANCE:
            return CHANCE_NODE
        if self._seems_choiceless:
            raise Fault(_LATE_CHOICE)
        if written == SIMULTANEOUS:
            return SIMULTANEOUS_NODE
        if hasattr(written, "__index__") and 0 <= written < self.players:
            return operator.index(written)
        raise Fault(
            f"`turn` returned {brief(written)}. "
            f"Return a seat from 0 to {self.players - 1}, CHANCE or SIMULTANEOUS."
        )

    def _joint_stage(self, position: Position, moves: Sequence[AnyMove]) -> Stage:
        check_joint_moves(moves, self.players)
        self.check_hashable(moves.options if isinstance(moves, JointMoves) else moves, "move")
        return joint_stage(position, moves, self.fixed_policies)

    def _read_discount(self) -> Exact:
        discount = self._number(getattr(self.game, "discount", 1), "discount")
        if not 0 < discount <= 1:
            raise RulesError(f"`discount` is {discount}, but it must be above 0 and at most 1.")
        return discount


def check_seat(seat: int, players: int) -> None:
    if seat not in range(players):
        raise InputError(f"There is no seat {seat!r}. The seats are 0 to {players - 1}.")


def _check_is_game(game: object) -> None:
    if isinstance(game, type):
        raise InputError(f"{game.__name__} is a class. Pass an instance of it: {game.__name__}().")
    missing = [name for name in ("start", "moves", "play") if not callable(getattr(game, name, None))]
    if missing:
        raise RulesError(
            f"{type(game).__name__} is not a game: it has no method {' or '.join(missing)}. "
            "A game needs start(), moves(state) and play(state, move)."
        )


def _read_players(game: object) -> int:
    players: Any = getattr(game, "players", 2)
    if not hasattr(players, "__index__") or not 1 <= players <= MOST_PLAYERS:
        raise RulesError(
            f"`players` is {brief(players)}, but it must be a whole number from 1 to {MOST_PLAYERS:,}."
        )
    return operator.index(players)
